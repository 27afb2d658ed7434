//! `kim1 link` and `kim1 web`: a program and its machine, for the browser.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use kim1_desk::load::{self, Opening, Order, Source};
use kim1_desk::{Puzzle, Speed};

use super::with_loader;
use crate::console;
use crate::options::{CommandLine, Loads, MachineOptions, Start};
use crate::system::{DISK, output, state};

const PAGE: &str = include_str!("../../../../docs/kim1.html");

/// The page opens the fragment that follows this.
const SLOT: &str = r#"<script id="program" type="text/plain">"#;

#[derive(Args)]
#[command(mut_arg("files", |files| files.required_unless_present_any(["load", "rom_card"])))]
pub(crate) struct Link {
    #[command(flatten)]
    contents: Contents,

    /// The address of the page
    #[arg(long, value_name = "URL", default_value = "kim1.html", help_heading = None)]
    base: String,
}

impl Link {
    pub(super) fn run(self) -> Result<()> {
        let (base, _) = self.base.split_once('#').unwrap_or((&self.base, ""));
        console::print(&format!("{base}#{}\n", self.contents.fragment()?))
    }
}

#[derive(Args)]
pub(crate) struct Web {
    #[command(flatten)]
    contents: Contents,

    /// Write the page here, and don't open it
    #[arg(short, long, value_name = "PAGE.html", help_heading = None)]
    output: Option<PathBuf>,
}

impl Web {
    pub(super) fn run(self) -> Result<()> {
        // A fragment has no character that means anything in HTML but &, which a script's text may have.
        let fragment = self.contents.fragment()?;
        let page = PAGE.replacen(SLOT, &format!("{SLOT}{fragment}"), 1);
        if let Some(path) = &self.output {
            return output::write(path, page.as_bytes());
        }
        // Firefox keeps each file's storage apart, so the page must always have the same name.
        let folder = std::path::absolute(state::folder()?)?;
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let path = folder.join("kim1.html");
        output::write_with(&path, |file| Ok(file.write_all(page.as_bytes())?))?;
        console::notice(format_args!("the page is {}", path.display()));
        open::that_detached(&path).context("can't start a browser; open that file in one")
    }
}

/// What a link or a page carries.
#[derive(Args)]
struct Contents {
    // This is first, since each of the others takes its values out of what clap has matched.
    #[command(flatten)]
    line: CommandLine,

    /// The files, sources or bundled programs that make up one program
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Start the program as soon as the page opens
    #[arg(long)]
    go: bool,

    /// Show only the machine, as for an iframe
    #[arg(long)]
    bare: bool,

    /// Open stopped, with the debugger showing
    #[arg(long)]
    debug: bool,

    /// Open with the sound on
    #[arg(long)]
    sound: bool,

    /// A multiple of 1 MHz, or max
    #[arg(long, value_name = "N|max")]
    speed: Option<Speed>,

    /// Start a game at this puzzle, or at the day's
    #[arg(long, value_name = "N|today")]
    puzzle: Option<Puzzle>,

    /// Leave the source out, and carry only the bytes
    #[arg(long)]
    no_source: bool,

    #[command(flatten)]
    loads: Loads,

    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    machine: MachineOptions,
}

impl Contents {
    /// Empty if nothing is asked for.
    fn fragment(self) -> Result<String> {
        ensure!(
            self.machine.tape.is_none(),
            "a link can't carry a tape; to load the program that is on it, name it without --tape"
        );
        let files = self.loads.with(self.files, &self.line.0)?;
        if let Some(file) = files
            .iter()
            .find(|file| file.format.is_none() && DISK.is_snapshot(&file.path))
        {
            let name = file.path.display();
            bail!(
                "{name}: a link can't carry a snapshot; `kim1 convert {name} program.hex` takes the program out of it"
            );
        }
        let wishes = self.machine.wishes(&self.start)?;
        let order = Order::new(files.into_iter().map(Source::File), wishes);
        let mut link = with_loader(|loader| {
            let mut link = load::Link::of(&loader.plan(&order)?);
            if !self.no_source {
                link.enclose(&loader.assembled, DISK);
            }
            Ok(link)
        })?;
        if !link.sources.is_empty() && !order.wishes.assembler.given().1.is_empty() {
            console::notice(
                "-D does not travel: the bytes will run, but to be assembled again the source must define those names",
            );
        }
        link.opening = Opening {
            go: self.go,
            bare: self.bare,
            debug: self.debug,
            sound: self.sound,
            speed: self.speed,
            puzzle: self.puzzle,
            lesson: None,
        };
        Ok(match link.is_blank() {
            true => String::new(),
            false => link.fragment()?,
        })
    }
}
