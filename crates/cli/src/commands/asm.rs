//! `kim1 asm` and `kim1 disasm`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use kim1_asm::{Assembler, Cpu, Disassembler, Syntax};
use kim1_formats::{Format, Segment};

use super::Input;
use super::convert::{Writing, format_for};
use crate::program::{self, Program};
use crate::{console, files};

#[derive(Args)]
pub(crate) struct Asm {
    /// The source, for ca65, for xa65 or in MOS style
    #[arg(value_name = "SRC")]
    source: PathBuf,

    /// The file to write: .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The dialect [default: told from each file's text]
    #[arg(long)]
    syntax: Option<Dialect>,

    #[command(flatten)]
    instructions: Instructions,

    /// Define a constant: decimal, or hex after $ or 0x [default value: 1]
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]", value_parser = definition)]
    define: Vec<(String, i64)>,

    /// Also write a listing, with bytes and cycle counts
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,

    /// Also write the labels, in VICE's format
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,

    #[command(flatten)]
    writing: Writing,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dialect {
    Ca65,
    #[value(alias = "xa65", alias = "mos")]
    Xa,
}

#[derive(Args)]
struct Instructions {
    /// Allow the NMOS 6502's undocumented opcodes
    #[arg(long)]
    undocumented: bool,

    /// Allow the 65C02's opcodes
    #[arg(long = "65c02", conflicts_with = "undocumented")]
    cmos: bool,
}

impl Instructions {
    fn cpu(&self) -> Cpu {
        match (self.undocumented, self.cmos) {
            (true, _) => Cpu::Undocumented,
            (_, true) => Cpu::Cmos,
            _ => Cpu::Nmos,
        }
    }
}

impl Asm {
    pub(super) fn run(self) -> Result<()> {
        let format = format_for(&self.output)?;
        let mut sources = Vec::new();
        let assembly = program::assemble(&self.assembler(), &self.source, &mut sources)?;
        assembly.warnings().iter().for_each(console::diagnostic);

        let mut outputs = Vec::new();
        outputs.extend(
            self.listing
                .iter()
                .map(|path| (path, assembly.listing().into_bytes())),
        );
        outputs.extend(
            self.symbols
                .iter()
                .map(|path| (path, assembly.vice_labels().into_bytes())),
        );
        let mut image = Program::assembled(self.source.display().to_string(), assembly)?.image;
        let made = format!(
            "{} bytes at {}",
            image.len(),
            Segment::list(&image.segments())
        );
        if matches!(format, Format::Raw | Format::Prg) {
            image.fill_gaps(self.writing.fill.unwrap_or(0));
        }
        outputs.push((
            &self.output,
            self.writing.encode(image, &self.output, format)?,
        ));

        let sources: Vec<PathBuf> = sources.iter().flat_map(fs::canonicalize).collect();
        for (path, _) in &outputs {
            if fs::canonicalize(path).is_ok_and(|path| sources.contains(&path)) {
                bail!(
                    "{} is part of the source, and would be lost; choose another name",
                    path.display()
                );
            }
            files::check_writable(path)?;
        }
        outputs
            .iter()
            .try_for_each(|(path, bytes)| files::write(path, bytes))?;
        console::notice(format_args!("{}: {made}", self.output.display()));
        Ok(())
    }

    fn assembler(&self) -> Assembler {
        let syntax = self.syntax.map(|dialect| match dialect {
            Dialect::Ca65 => Syntax::Ca65,
            Dialect::Xa => Syntax::Xa,
        });
        let assembler = Assembler::new().syntax(syntax).cpu(self.instructions.cpu());
        self.define
            .iter()
            .fold(assembler, |assembler, (name, value)| {
                assembler.define(name, *value)
            })
    }
}

fn definition(text: &str) -> Result<(String, i64)> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    let value = match value.strip_prefix('$').or(value.strip_prefix("0x")) {
        Some(hex) => i64::from_str_radix(hex, 16)?,
        None => value.parse()?,
    };
    Ok((name.into(), value))
}

#[derive(Args)]
pub(crate) struct Disasm {
    #[command(flatten)]
    input: Input,

    /// An address where code is known to begin. Repeatable
    #[arg(long, value_name = "ADDR", value_parser = kim1_workbench::notation::address)]
    start: Vec<u16>,

    #[command(flatten)]
    instructions: Instructions,
}

impl Disasm {
    pub(super) fn run(self) -> Result<()> {
        let image = Program::open(&self.input.into())?.image;
        let entries = self
            .start
            .into_iter()
            .chain(image.start.or_else(|| program::guess_start(&image)));
        let disassembler = entries.fold(
            Disassembler::new().cpu(self.instructions.cpu()),
            Disassembler::entry,
        );
        let segments = image.segments();
        console::print(
            &disassembler.disassemble(
                segments
                    .iter()
                    .map(|segment| (segment.address(), segment.bytes())),
            ),
        )
    }
}
