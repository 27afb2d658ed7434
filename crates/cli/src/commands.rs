//! The subcommands that don't open a machine for the user.

mod about;
mod asm;
mod board;
mod check;
mod convert;
mod info;
pub(crate) mod lessons;
mod list;
mod lsp;
mod pack;
mod web;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};
use kim1_desk::load::{self, Loader, Named};
use kim1_formats::{Format, Image};
use kim1_programs::Bundled;
use kim1_workbench::notation;

use crate::outcome::Outcome;
use crate::system::{DISK, output};
use crate::{console, options};

#[derive(Subcommand)]
pub(crate) enum Tool {
    /// List the bundled programs
    #[command(after_help = "`kim1 play NAME` starts one.")]
    List,
    /// Write a bundled program, a source, the monitor or kim1.inc to a file
    #[command(
        after_help = "Example: kim1 export kimdle -o kimdle.wav, or -o kimdle.s for its source"
    )]
    Export(convert::Export),
    /// Find out whether a program fits in a stock KIM-1's 768 bytes
    #[command(after_help = "Example: kim1 check game.s -e \"keys 1 2 GO\"")]
    Check(Box<check::Check>),
    /// Assemble a source
    #[command(after_help = "Example: kim1 asm game.s -o game.ptp --listing game.lst")]
    Asm(asm::Asm),
    /// Print source that assembles back to the same bytes
    #[command(after_help = "Example: kim1 disasm game.bin --at 0200 > game.s")]
    Disasm(asm::Disasm),
    /// Describe a program, and the machine that it would get
    #[command(after_help = "Example: kim1 info tape.wav")]
    Info(Box<info::Info>),
    /// Rewrite a program file in another format
    #[command(after_help = "Example: kim1 convert game.bin game.ptp --at 0200")]
    Convert(convert::Convert),
    /// Open the KIM-1 in a browser, or write it as a page with a program in it
    #[command(after_help = "Example: kim1 web game.s --go -o game.html")]
    Web(Box<web::Web>),
    /// Print a link that opens a program, on its machine, in the browser's page
    #[command(after_help = "Example: kim1 link game.s --go --base https://example.org/kim1.html")]
    Link(Box<web::Link>),
    /// Make a pack of phrases for cryptogram-screen
    #[command(after_help = "Example: kim1 pack mine.txt -o mine.ptp, and then kim1 mine.ptp --go")]
    Pack(pack::Pack),
    /// Be a language server for an editor, on standard input and output
    #[command(after_help = "Your editor starts it: docs/editors.md says how.")]
    Lsp(lsp::Lsp),
    #[command(flatten)]
    Board(board::Board),
    /// Print a script that completes these arguments in a shell
    #[command(after_help = "Example: source <(kim1 completions bash)")]
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
    /// Print the licence, and the notices of the fonts, word lists and libraries
    #[command(alias = "licenses")]
    Licences,
}

/// `command` is the whole command line, for those that describe it.
pub(crate) fn run(tool: Tool, command: fn() -> clap::Command) -> Result<Outcome> {
    match tool {
        Tool::List => list::run()?,
        Tool::Export(export) => export.run()?,
        Tool::Check(check) => return check.run(),
        Tool::Asm(asm) => asm.run()?,
        Tool::Disasm(disasm) => disasm.run()?,
        Tool::Info(info) => info.run()?,
        Tool::Convert(convert) => convert.run()?,
        Tool::Web(web) => web.run()?,
        Tool::Link(link) => link.run()?,
        Tool::Pack(pack) => pack.run()?,
        Tool::Lsp(lsp) => return lsp.run(),
        Tool::Board(board) => return board.run(),
        Tool::Completions { shell } => about::completions(shell, command())?,
        Tool::Man => about::man(command())?,
        Tool::Licences => about::licences()?,
    }
    Ok(Outcome::Success)
}

/// Has a loader read something, and prints its remarks.
fn with_loader<T>(read: impl FnOnce(&mut Loader) -> Result<T, kim1_desk::Error>) -> Result<T> {
    let mut loader = Loader::new(DISK);
    let result = read(&mut loader);
    loader.remarks.iter().for_each(console::remark);
    protect_sources(&loader);
    Ok(result?)
}

fn read_image(named: &Named, sources: &options::SourceOptions) -> Result<Image> {
    let program = with_loader(|loader| {
        loader.assembler = sources.assembler();
        loader.program(named)
    });
    Ok(program?.image)
}

/// Keeps outputs off what has been assembled. Binaries are left out, since a script may well save
/// the table that its program is built with.
pub(crate) fn protect_sources(loader: &Loader) {
    let is_text = |path: &&PathBuf| Format::from_extension(path) != Ok(Format::Raw);
    output::protect_sources(loader.assembled.iter().filter(is_text));
}

/// `for_a_file` is the command to suggest if the name turns out to be a file's.
pub(crate) fn find_game(name: &str, for_a_file: &str) -> Result<&'static Bundled> {
    if load::bundled(name).is_none() && Path::new(name).is_file() {
        bail!("{name} is a file, not a bundled program; use `{for_a_file}`");
    }
    let names: Vec<&str> = load::every_bundled().map(|game| game.name).collect();
    let names = names.join(", ");
    load::bundled(name)
        .with_context(|| format!("no bundled program is called {name}; there are: {names}"))
}

/// One program to read.
#[derive(Args)]
pub(crate) struct Input {
    /// A program file, an assembly source or a bundled program
    #[arg(value_name = "FILE")]
    path: PathBuf,

    /// Where it goes in memory
    #[arg(long, value_name = "ADDR", value_parser = options::address)]
    at: Option<u16>,

    /// Its format: raw prg kimplement ptp ihex srec dump kim tap wav [default: told from content]
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,

    /// Take only its cassette records with this ID
    #[arg(long, value_name = "ID", value_parser = notation::byte)]
    from_id: Option<u8>,
}

impl Input {
    fn named(self) -> Named {
        Named {
            path: self.path,
            at: self.at,
            format: self.format,
            tape_id: self.from_id,
            is_card: false,
        }
    }

    fn image(self, sources: &options::SourceOptions) -> Result<Image> {
        read_image(&self.named(), sources)
    }
}
