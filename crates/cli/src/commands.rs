//! The subcommands that don't open a machine for the user.

mod about;
mod asm;
mod check;
mod convert;
mod info;
mod list;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use kim1_formats::Format;
use kim1_workbench::notation;

use crate::Outcome;
use crate::args::mistakes;
use crate::program::Named;

#[derive(Subcommand)]
pub(crate) enum Tool {
    /// List the bundled programs
    #[command(after_help = "`kim1 play NAME` starts one.")]
    List,
    /// Write a bundled program, or the monitor, to a file
    #[command(after_help = "Example: kim1 export kimdle -o kimdle.wav")]
    Export(convert::Export),
    /// Find out whether a program fits in a stock KIM-1's 768 bytes
    #[command(after_help = "Example: kim1 check game.s -e 'keys 1 2 GO'")]
    Check(Box<check::Check>),
    /// Assemble a source
    #[command(after_help = "Example: kim1 asm game.s -o game.ptp --listing game.lst")]
    Asm(asm::Asm),
    /// Print source that assembles back to the same bytes
    #[command(after_help = "Example: kim1 disasm game.bin --at 0200 > game.s")]
    Disasm(asm::Disasm),
    /// Describe a program file
    #[command(after_help = "Example: kim1 info tape.wav")]
    Info(Input),
    /// Rewrite a program file in another format
    #[command(after_help = "Example: kim1 convert game.bin game.ptp --at 0200")]
    Convert(convert::Convert),
    /// Print a script that completes these arguments in a shell
    #[command(after_help = "Example: source <(kim1 completions bash)")]
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
    /// Print the licence, and the notices of the fonts and word lists
    #[command(alias = "licenses")]
    Licences,
}

pub(crate) fn run(tool: Tool) -> Result<Outcome> {
    match tool {
        Tool::List => list::run()?,
        Tool::Export(export) => export.run()?,
        Tool::Check(check) => return check.run(),
        Tool::Asm(asm) => asm.run()?,
        Tool::Disasm(disasm) => disasm.run()?,
        Tool::Info(input) => info::run(&input.into())?,
        Tool::Convert(convert) => convert.run()?,
        Tool::Completions { shell } => about::completions(shell)?,
        Tool::Man => about::man()?,
        Tool::Licences => about::licences()?,
    }
    Ok(Outcome::Success)
}

/// One program to read.
#[derive(Args)]
pub(crate) struct Input {
    /// A program file, an assembly source or a bundled program
    #[arg(value_name = "FILE")]
    path: PathBuf,

    /// Where it goes in memory
    #[arg(long, value_name = "ADDR", value_parser = mistakes::address)]
    at: Option<u16>,

    /// Its format: raw prg kimplement ptp ihex srec dump kim tap wav [default: told from content]
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,

    /// Take only its cassette records with this ID
    #[arg(long, value_name = "ID", value_parser = notation::byte)]
    from_id: Option<u8>,
}

impl From<Input> for Named {
    fn from(
        Input {
            path,
            at,
            format,
            from_id,
        }: Input,
    ) -> Named {
        Named {
            path,
            at,
            format,
            tape_id: from_id,
        }
    }
}
