//! `kim1 asm` and `kim1 disasm`.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kim1_asm::Disassembler;
use kim1_desk::Remark;
use kim1_desk::load::{Program, guess_start};
use kim1_formats::{Format, Segment};
use kim1_workbench::Notice;

use super::convert::{Writing, format_for};
use super::{Input, with_loader};
use crate::console;
use crate::options::SourceOptions;
use crate::system::output::{self, Reserved};

#[derive(Args)]
pub(crate) struct Asm {
    /// The source, for ca65, xa65, 64tass, AS65, easy6502 or MTU, or in MOS style
    #[arg(value_name = "SRC")]
    source: PathBuf,

    /// The file to write: .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Also write a listing, with bytes and cycle counts
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,

    /// Also write the labels, in VICE's format
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    writing: Writing,
}

impl Asm {
    pub(super) fn run(self) -> Result<()> {
        let format = format_for(&self.output)?;
        let (assembly, sources) = with_loader(|loader| {
            let assembly = loader.assemble(&self.sources.assembler(), &self.source)?;
            let note = assembly.syntax_note().map(Notice::note);
            let note = note.map(|note| note.about(self.source.display()).into());
            loader.remarks.extend(note);
            loader
                .remarks
                .extend(assembly.warnings().iter().cloned().map(Remark::Assembly));
            Ok((assembly, std::mem::take(&mut loader.tried)))
        })?;
        output::protect_sources(sources.iter().map(|(path, _)| path));

        let mut outputs = Vec::new();
        if let Some(path) = &self.listing {
            outputs.push((
                Reserved::new(path, "--listing")?,
                assembly.listing().into_bytes(),
            ));
        }
        if let Some(path) = &self.symbols {
            outputs.push((
                Reserved::new(path, "--symbols")?,
                assembly.vice_labels().into_bytes(),
            ));
        }
        let mut image = Program::assembled(self.source.display().to_string(), assembly)?.image;
        let made = format!(
            "{} bytes at {}",
            image.len(),
            Segment::list(&image.segments())
        );
        if matches!(format, Format::Raw | Format::Prg) {
            image.fill_gaps(self.writing.fill.unwrap_or(0));
        }
        let program = self.writing.encode(image, &self.output, format)?;
        outputs.push((Reserved::new(&self.output, "-o")?, program));

        for (output, bytes) in outputs {
            output.write(&mut Cursor::new(bytes))?;
        }
        console::notice(format_args!("{}: {made}", self.output.display()));
        Ok(())
    }
}

#[derive(Args)]
pub(crate) struct Disasm {
    #[command(flatten)]
    input: Input,

    /// An address where code is known to begin. Repeatable
    #[arg(long, value_name = "ADDR", value_parser = kim1_workbench::notation::address)]
    start: Vec<u16>,

    #[command(flatten)]
    sources: SourceOptions,
}

impl Disasm {
    pub(super) fn run(self) -> Result<()> {
        let image = self.input.image(&self.sources)?;
        let entries = self
            .start
            .into_iter()
            .chain(image.start.or_else(|| guess_start(&image)));
        let disassembler = entries.fold(
            Disassembler::new().cpu(self.sources.cpu()),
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
