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

/// How a run ended, when there is no error left to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Success,
    /// A `check` has said no.
    DoesNotFit,
    /// Commands piped to the debugger have failed, and this is the worst of their statuses.
    Failed(u8),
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
        Ok(Outcome::Failed(status)) => status,
        Ok(Outcome::Interrupted(signal)) => SIGNALLED + signal,
        Err(error) => {
            console::error(&error);
            status_of(error.downcast_ref())
        }
    })
}

/// The exit status for an error, given the script's failure that it is, if it is one.
fn status_of(failure: Option<&Failure>) -> u8 {
    match failure {
        Some(Failure::Unmet { .. }) => FAILED,
        _ => BAD_INPUT,
    }
}

fn run() -> Result<Outcome> {
    match args::parse()? {
        Request::Run(run) => launch::run(*run),
        Request::Tool(tool) => commands::run(tool),
    }
}
