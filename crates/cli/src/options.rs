//! The options of a run, some of which the subcommands share.

mod loads;
mod machine;
mod rom;
mod scripts;
mod sources;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kim1_desk::Speed;

pub(crate) use loads::{CommandLine, Loads};
pub(crate) use machine::{MachineOptions, Start, address, baud};
pub(crate) use scripts::{Commands, REPLAY_WITH};
pub(crate) use sources::SourceOptions;

pub(crate) const EXAMPLES: &str = "\
Addresses and bytes are hex. Try:
  kim1 play kimdle
  kim1 --load kimdle.bin --at 0200
  kim1 kimdle.bin --go -e \"keys 0; display\"
  kim1 -e help";

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    pub start: Start,

    /// Press GO, or type G, once the monitor is up
    #[arg(long, help_heading = "Loading")]
    pub go: bool,

    /// Assemble, load and run again whenever a source is saved
    #[arg(long, help_heading = "Loading")]
    pub watch: bool,

    /// Continue from a snapshot, which holds the whole machine
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "watch",
        help_heading = "Loading"
    )]
    pub restore: Option<PathBuf>,

    #[command(flatten)]
    pub machine: MachineOptions,

    #[command(flatten)]
    pub commands: Commands,

    /// Stop at the debugger's prompt, after any script
    #[arg(long, help_heading = "Running")]
    pub debug: bool,

    /// Take names from a label file, or names and lines from ld65's debug file
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    pub symbols: Vec<PathBuf>,

    /// Write what you do as a script that does it again
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    pub record: Option<PathBuf>,

    /// Where to show the machine [default: none with a script, else window, else terminal]
    #[arg(long, help_heading = "Running")]
    pub ui: Option<Ui>,

    /// Also offer the teletype to minicom or screen, on a pseudo-terminal; implies --tty
    #[arg(long, help_heading = "Running")]
    pub pty: bool,

    /// A multiple of 1 MHz, or max
    #[arg(long, value_name = "N|max", help_heading = "Running")]
    pub speed: Option<Speed>,

    /// Open the window this many times its usual size
    #[arg(long, value_name = "N", value_parser = scale, help_heading = "Running")]
    pub scale: Option<f32>,

    /// Play the speaker pins, PA0, PB0 and the cassette output, aloud
    #[arg(long, help_heading = "Running")]
    pub sound: bool,

    /// Record the speaker pins in a WAV file
    #[arg(long, value_name = "FILE.wav", help_heading = "Running")]
    pub record_sound: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Ui {
    /// The board, and the teletype when its jumper is closed
    Window,
    /// The same, drawn in this terminal
    Terminal,
    /// The teletype on standard input and output
    Stdio,
    /// Nothing but what a script prints
    None,
}

pub(crate) fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.25..=6.0).contains(scale))
        .ok_or("use a number from 0.25 to 6")
}
