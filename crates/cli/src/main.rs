//! The `kim1` command: arguments, files, the window, the terminal and the wall clock.

mod args;
mod commands;
mod console;
mod files;
mod host;
mod launch;
mod pacer;
mod program;
mod prompt;
#[cfg(unix)]
mod pty;
mod ram;
mod session;
mod sound;
mod typing;
mod ui;

use std::process::ExitCode;

use anyhow::Result;
use kim1_workbench::Failure;

use args::Request;

/// How a run ended, when nothing was wrong with what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Success,
    /// A `check` has said no.
    DoesNotFit,
    /// A signal, with its number.
    Interrupted(u8),
}

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const SIGNALLED: u8 = 128;

fn main() -> ExitCode {
    ui::window::prepare_environment();
    ExitCode::from(match run() {
        Ok(Outcome::Success) => 0,
        Ok(Outcome::DoesNotFit) => FAILED,
        Ok(Outcome::Interrupted(signal)) => SIGNALLED + signal,
        Err(error) => {
            console::error(&error);
            match error.downcast_ref() {
                Some(Failure::Unmet { .. }) => FAILED,
                _ => BAD_INPUT,
            }
        }
    })
}

fn run() -> Result<Outcome> {
    match args::parse()? {
        Request::Run(run) => launch::run(*run),
        Request::Tool(tool) => commands::run(tool),
    }
}
