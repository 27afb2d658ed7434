//! The command line.

pub(crate) mod mistakes;

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use kim1_formats::{Format, Image};
use kim1_workbench::notation;

use crate::commands::Tool;
use crate::pacer::Speed;
use crate::program::Named;
use crate::ram::{K1008_SIZE, Ram};

pub(crate) const EXAMPLES: &str = "\
Addresses and bytes are hex. Try:
  kim1 play kimdle
  kim1 --load kimdle.bin --at 0200
  kim1 kimdle.bin --go -e 'keys 0; display'
  kim1 -e help";

/// A cycle-exact KIM-1: keypad, LEDs, teletype and cassette
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Program files, assembly sources or bundled programs to load
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    loads: Loads,

    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Set up the machine for a bundled program, show how to play, and start it
    #[command(after_help = "Example: kim1 play cryptogram --tape games.wav")]
    Play {
        /// One of the names that `kim1 list` shows
        name: String,

        #[command(flatten)]
        loads: Loads,

        #[command(flatten)]
        options: Box<Options>,
    },
    #[command(flatten)]
    Tool(Tool),
}

/// Files, and the options that go with the file before them.
#[derive(Args)]
#[command(next_help_heading = "Loading")]
struct Loads {
    /// Load a file, as a bare FILE does
    #[arg(long, value_name = "FILE")]
    load: Vec<PathBuf>,

    /// Where the file before it goes
    #[arg(long, value_name = "ADDR", value_parser = mistakes::address)]
    at: Vec<u16>,

    /// Its format: raw prg kimplement ptp ihex srec dump kim tap wav [default: told from content]
    #[arg(long, value_name = "NAME")]
    format: Vec<Format>,

    /// Take only its cassette records with this ID
    #[arg(long, value_name = "ID", value_parser = notation::byte)]
    from_id: Vec<u8>,
}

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
    pub machine: Machine,

    #[command(flatten)]
    pub commands: Commands,

    /// Stop the machine and open the debugger's prompt, after any script
    #[arg(long, help_heading = "Running")]
    pub debug: bool,

    /// Name addresses from a label file of ld65, VICE or 64tass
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

    /// Record them instead, or as well
    #[arg(long, value_name = "FILE.wav", help_heading = "Running")]
    pub record_sound: Option<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Loading")]
pub(crate) struct Start {
    /// Where the program begins [default: what the file says, or a guess]
    #[arg(long = "start", value_name = "ADDR", value_parser = mistakes::address)]
    pub address: Option<u16>,

    /// Store bytes after loading, as in 17FA=6003
    #[arg(long, value_name = "ADDR=BYTES", value_parser = poke)]
    pub poke: Vec<Image>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "The machine")]
pub(crate) struct Machine {
    /// Fitted RAM: 1k, 5k, 64k, or ranges such as 2000-9FFF [default: what the files need]
    #[arg(long, value_name = "SIZE")]
    pub ram: Option<Ram>,

    /// The processor in the socket
    #[arg(long, default_value = "6502", ignore_case = true)]
    pub cpu: Chip,

    /// Another monitor: one 2K image or, given twice, two of 1K
    #[arg(long, value_name = "FILE")]
    pub rom: Vec<PathBuf>,

    /// Close the teletype jumper and send the first RUBOUT
    #[arg(long)]
    pub tty: bool,

    /// The teletype's speed, from 110 to 9600; implies --tty [default: 2400]
    #[arg(long, value_name = "N", value_parser = baud)]
    pub baud: Option<NonZeroU32>,

    /// Send lower case to the teletype line as it is, not as capitals
    #[arg(long)]
    pub lower_case: bool,

    /// Mount a cassette that plays when the machine listens and records when it writes
    #[arg(long, value_name = "FILE")]
    pub tape: Option<PathBuf>,

    /// Wire the user timer's output to an interrupt line
    #[arg(long, value_name = "LINE", ignore_case = true)]
    pub timer_to: Option<Line>,

    /// Fit the MTU K-1008 display card here: 2000, 4000 and so on to C000
    #[arg(long, value_name = "ADDR", value_parser = k1008)]
    pub k1008: Option<u16>,

    /// Power on as the real board does, with noise in RAM and no vectors set
    #[arg(long)]
    pub cold: bool,

    /// Choose that noise; implies --cold [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Serve SCANDS and GETKEY from the host, which is faster and otherwise the same
    #[arg(long)]
    pub traps: bool,

    /// Whether the window's map is to be kept.
    #[arg(skip)]
    pub mapped: bool,

    /// Whether the diagnoses that cost speed are wanted.
    #[arg(skip)]
    pub strict: bool,

    /// Don't explain crashes, lost stores and failed tapes
    #[arg(long)]
    pub no_diagnoses: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(crate) struct Commands {
    /// Run a file of commands, then exit; `kim1 -e help` lists them
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,

    /// Run commands such as 'keys AD 0 2 0 0; display', then exit
    #[arg(short = 'e', value_name = "COMMANDS")]
    pub inline: Vec<String>,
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

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Line {
    Nmi,
    Irq,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Chip {
    /// The NMOS 6502
    #[value(name = "6502")]
    Nmos,
    /// One from before June 1976, without ROR
    #[value(name = "6502-no-ror")]
    NoRor,
    /// The CMOS one, timed by the instruction
    #[value(name = "65c02")]
    Cmos,
}

pub(crate) enum Request {
    Run(Box<Run>),
    Tool(Tool),
}

pub(crate) struct Run {
    /// The bundled program of `kim1 play`.
    pub game: Option<String>,
    pub files: Vec<Named>,
    pub options: Options,
}

pub(crate) fn command() -> clap::Command {
    Cli::command()
}

/// Reads the arguments. For `--help` and for mistakes of form, clap exits by itself.
pub(crate) fn parse() -> Result<Request> {
    let matches = command().try_get_matches().or_else(|error| {
        // After a mistyped subcommand, its options are not what is wrong.
        let is_unknown =
            |word: &OsString| command().find_subcommand(word).is_none() && word != "help";
        let first = std::env::args_os()
            .nth(1)
            .filter(|word| error.use_stderr() && is_unknown(word));
        match first.and_then(|word| mistakes::not_a_file(word.as_ref())) {
            Some(advice) => bail!(advice),
            None => mistakes::explain(error).exit(),
        }
    })?;
    let cli = Cli::from_arg_matches(&matches)?;
    let (game, files, options) = match cli.command {
        Some(Command::Tool(tool)) => return Ok(Request::Tool(tool)),
        Some(Command::Play {
            name,
            loads,
            options,
        }) => {
            let matches = matches
                .subcommand()
                .map_or(&matches, |(_, matches)| matches);
            (Some(name), loads.pair_up(Vec::new(), matches)?, *options)
        }
        None => {
            if let Some(advice) = cli.files.iter().find_map(|path| mistakes::not_a_file(path)) {
                bail!(advice);
            }
            let bare = placed(cli.files, "files", &matches);
            (None, cli.loads.pair_up(bare, &matches)?, cli.options)
        }
    };
    Ok(Request::Run(Box::new(Run {
        game,
        files,
        options,
    })))
}

/// An argument's values, each with its place on the command line.
fn placed<T>(values: Vec<T>, id: &str, matches: &ArgMatches) -> Vec<(usize, T)> {
    matches
        .indices_of(id)
        .into_iter()
        .flatten()
        .zip(values)
        .collect()
}

impl Loads {
    fn pair_up(self, mut paths: Vec<(usize, PathBuf)>, matches: &ArgMatches) -> Result<Vec<Named>> {
        paths.extend(placed(self.load, "load", matches));
        paths.sort();
        let mut files: Vec<_> = paths
            .into_iter()
            .map(|(place, path)| {
                (
                    place,
                    Named {
                        path,
                        ..Named::default()
                    },
                )
            })
            .collect();
        attach(&mut files, "--at", placed(self.at, "at", matches), |file| {
            &mut file.at
        })?;
        attach(
            &mut files,
            "--format",
            placed(self.format, "format", matches),
            |file| &mut file.format,
        )?;
        attach(
            &mut files,
            "--from-id",
            placed(self.from_id, "from_id", matches),
            |file| &mut file.tape_id,
        )?;
        Ok(files.into_iter().map(|(_, file)| file).collect())
    }
}

/// Gives each value to the file before it or, if there is only one file, to that.
fn attach<T>(
    files: &mut [(usize, Named)],
    option: &str,
    values: Vec<(usize, T)>,
    field: fn(&mut Named) -> &mut Option<T>,
) -> Result<()> {
    let only = files.len() == 1;
    for (place, value) in values {
        let Some((_, file)) = files
            .iter_mut()
            .rfind(|(file_place, _)| only || *file_place < place)
        else {
            bail!("{option} must follow the file that it is for, as in `kim1 FILE {option} ...`");
        };
        if field(file).replace(value).is_some() {
            bail!("{option} is given twice for {}", file.path.display());
        }
    }
    Ok(())
}

fn poke(text: &str) -> Result<Image> {
    let Some((address, bytes)) = text.split_once('=') else {
        bail!("use an address, = and bytes, as in 17FA=6003");
    };
    Ok(Image::from_bytes(
        notation::address(address.trim())?,
        &notation::bytes(bytes)?,
    )?)
}

fn baud(text: &str) -> Result<NonZeroU32, &'static str> {
    let in_range = |baud: &NonZeroU32| (110..=9600).contains(&baud.get());
    text.parse()
        .ok()
        .filter(in_range)
        .ok_or("the monitor can time from 110 to 9600 baud")
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.25..=6.0).contains(scale))
        .ok_or("use a number from 0.25 to 6")
}

fn k1008(text: &str) -> Result<u16> {
    let base = notation::address(text)?;
    if !(0x2000..=0xC000).contains(&base) || !base.is_multiple_of(K1008_SIZE) {
        bail!("the card's jumpers allow 2000, 4000, 6000, 8000, A000 and C000");
    }
    Ok(base)
}
