//! The options for assembling, which go wherever a source can be named.

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use kim1_asm::{Assembler, Cpu, Syntax};

use crate::console::MessageFormat;

#[derive(Args)]
#[command(next_help_heading = "Sources")]
pub(crate) struct SourceOptions {
    /// The dialect [default: told from the text]
    #[arg(long, value_name = "NAME", value_parser = Dialects)]
    pub syntax: Option<Syntax>,

    /// Define a constant: decimal, or hex after $ or 0x [default value: 1]
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]", value_parser = definition)]
    define: Vec<(String, i64)>,

    /// Seek includes in this folder too
    #[arg(short = 'I', long, value_name = "DIR")]
    include_dir: Vec<PathBuf>,

    /// Allow the NMOS 6502's undocumented opcodes
    #[arg(long)]
    undocumented: bool,

    /// Allow the 65C02's opcodes
    #[arg(long = "65c02", conflicts_with = "undocumented")]
    cmos: bool,

    /// How the assembler's errors and warnings are shown
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    message_format: MessageFormat,
}

impl SourceOptions {
    pub(crate) fn cpu(&self) -> Cpu {
        match (self.undocumented, self.cmos) {
            (true, _) => Cpu::Undocumented,
            (_, true) => Cpu::Cmos,
            _ => Cpu::Nmos,
        }
    }

    pub(crate) fn assembler(&self) -> Assembler {
        let plain = Assembler::new().syntax(self.syntax).cpu(self.cpu());
        let seeking = self
            .include_dir
            .iter()
            .fold(plain, Assembler::include_folder);
        (self.define.iter()).fold(seeking, |it, (name, value)| it.define(name, *value))
    }
}

/// Takes the name of a dialect, and has advice for one that we know and don't read.
#[derive(Clone)]
struct Dialects;

impl TypedValueParser for Dialects {
    type Value = Syntax;

    fn parse_ref(
        &self,
        command: &clap::Command,
        option: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<Syntax, clap::Error> {
        let name = word.to_str().unwrap_or_default();
        if let Some(title) = Syntax::foreign(name) {
            let advice = format!(
                "the dialect of {title} is not supported; assemble it there, and open the result\n"
            );
            return Err(clap::Error::raw(ErrorKind::InvalidValue, advice));
        }
        Syntax::named(name).map(Ok).unwrap_or_else(|| {
            let names = PossibleValuesParser::new(Syntax::ALL.map(Syntax::name));
            (names.try_map(|name| Syntax::named(&name).context("no such dialect")))
                .parse_ref(command, option, word)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Syntax::ALL.into_iter().map(|it| it.name().into())))
    }
}

fn definition(text: &str) -> Result<(String, i64)> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    ensure!(!name.is_empty(), "a name goes before the =");
    let value = match value.strip_prefix('$').or(value.strip_prefix("0x")) {
        Some(hex) => i64::from_str_radix(hex, 16)?,
        None => value.parse()?,
    };
    Ok((name.into(), value))
}
