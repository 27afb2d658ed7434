//! Reads the command line: a run, or a subcommand.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use crate::commands::Tool;
use crate::launch::Run;
use crate::options::{EXAMPLES, Loads, Options, scale};
use crate::{console, mistakes, summary};

pub(crate) enum Request {
    Run(Box<Run>),
    Lessons,
    Dap,
    Tool(Tool),
}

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
    /// Take a lesson of five minutes on the KIM-1, or list the lessons
    #[command(after_help = "Example: kim1 learn 1 --ui terminal")]
    Learn {
        /// Its number or its name [default: list them]
        #[arg(value_name = "N|NAME")]
        lesson: Option<String>,

        /// Where to show the machine [default: window, else terminal]
        #[arg(long, value_parser = ["window", "terminal"])]
        ui: Option<String>,

        /// Open the window this many times its usual size
        #[arg(long, value_name = "N", value_parser = scale)]
        scale: Option<f32>,

        /// Another monitor: one 2K image or, given twice, two of 1K
        #[arg(long, value_name = "FILE")]
        rom: Vec<PathBuf>,
    },
    /// Start a bundled program on the machine it needs, and show how to play
    #[command(after_help = "Example: kim1 play cryptogram --tape games.wav")]
    Play {
        /// One of the names that `kim1 list` shows
        name: String,

        /// Key in this puzzle's number, or the day's, for a game that has numbered puzzles
        #[arg(long, value_name = "N|today", conflicts_with = "restore")]
        puzzle: Option<kim1_desk::Puzzle>,

        #[command(flatten)]
        loads: Loads,

        #[command(flatten)]
        options: Box<Options>,
    },
    #[command(flatten)]
    Tool(Tool),
    /// Be an editor's debugger: a debug adapter on standard input and output
    #[command(
        after_help = "The editor starts this. docs/editor-debugging.md says how to set one up."
    )]
    Dap,
}

pub(crate) fn command() -> clap::Command {
    Cli::command()
}

/// Reads the arguments. For `--help` and for mistakes of form, clap exits by itself.
pub(crate) fn parse() -> Result<Request> {
    let matches = command().try_get_matches().or_else(|error| {
        if error.kind() == ErrorKind::DisplayHelp && std::env::args_os().any(|word| word == "-h") {
            return Ok(summary::of(command()).get_matches());
        }
        // After a mistyped subcommand, its options are not what is wrong.
        let is_unknown =
            |word: &OsString| command().find_subcommand(word).is_none() && word != "help";
        let first = std::env::args_os()
            .nth(1)
            .filter(|word| error.use_stderr() && is_unknown(word));
        match first.and_then(|word| mistakes::not_a_file(word.as_ref(), command)) {
            Some(advice) => bail!(advice),
            None => console::exit_with(&mistakes::explain(error, &command())),
        }
    })?;
    request(&matches, std::env::args_os().skip(1).collect())
}

/// Reads the arguments of a run that an editor has asked for. They begin with a file.
pub(crate) fn parse_run(words: Vec<OsString>) -> Result<Run> {
    let line = [OsString::from("kim1")].into_iter().chain(words.clone());
    let matches = command().try_get_matches_from(line).map_err(|error| {
        let text = mistakes::explain(error, &command()).render().to_string();
        let parts = text.trim_start_matches("error: ").split("\n\n");
        let causes =
            parts.take_while(|part| !part.starts_with("Usage") && !part.starts_with("For more"));
        anyhow!("args: {}", Vec::from_iter(causes.map(str::trim)).join("; "))
    })?;
    match request(&matches, words)? {
        Request::Run(run) => Ok(*run),
        _ => bail!("args: a subcommand can't be debugged"),
    }
}

fn request(matches: &ArgMatches, words: Vec<OsString>) -> Result<Request> {
    let innermost = matches.subcommand().map_or(matches, |(_, own)| own);
    if let Ok(Some(&format)) = innermost.try_get_one("message_format") {
        console::set_message_format(format);
    }
    let cli = Cli::from_arg_matches(matches)?;
    let mut lesson = None;
    let (game, puzzle, files, options) = match cli.command {
        Some(Command::Tool(tool)) => return Ok(Request::Tool(tool)),
        Some(Command::Dap) => return Ok(Request::Dap),
        Some(Command::Learn { lesson: None, .. }) => return Ok(Request::Lessons),
        Some(Command::Learn {
            lesson: Some(word),
            ui,
            scale,
            rom,
        }) => {
            let mut options = cli.options;
            options.ui = ui.and_then(|name| ValueEnum::from_str(&name, false).ok());
            (options.scale, options.machine.rom) = (scale, rom);
            lesson = Some(kim1_desk::find_lesson(&word)?.name);
            (None, None, Vec::new(), options)
        }
        Some(Command::Play {
            name,
            puzzle,
            loads,
            options,
        }) => (
            Some(name),
            puzzle,
            loads.with(Vec::new(), innermost)?,
            *options,
        ),
        None => {
            if let Some(advice) = cli
                .files
                .iter()
                .find_map(|path| mistakes::not_a_file(path, command))
            {
                bail!(advice);
            }
            (None, None, cli.loads.with(cli.files, matches)?, cli.options)
        }
    };
    Ok(Request::Run(Box::new(Run {
        game,
        puzzle,
        lesson,
        files,
        options,
        words,
        is_for_editor: false,
    })))
}
