//! The `kim1` command: arguments, and the adapters between the desk and this computer.
//!
//! Each module uses only those in the rows below it:
//!
//! ```text
//! arguments, mistakes,   the command line, and its short help
//!   summary
//! launch, commands       a run; the subcommands
//! ui                     the window, the terminal, standard input and output
//! session, options       the desk by the wall clock, with its prompt, signals and sound
//! system                 files, signals, terminals, the sound card
//! console, outcome       messages; the exit status
//! ```

mod arguments;
mod commands;
mod console;
mod launch;
mod mistakes;
mod options;
mod outcome;
mod session;
mod summary;
mod system;
mod ui;

use std::process::ExitCode;

use arguments::Request;
use outcome::Outcome;

fn main() -> ExitCode {
    ui::window::prepare_environment();
    let result = arguments::parse().and_then(|request| match request {
        Request::Run(run) => launch::run(*run),
        Request::Lessons => commands::lessons::list().map(|()| Outcome::Success),
        Request::Dap => launch::dap::serve(arguments::parse_run),
        Request::Tool(tool) => commands::run(tool, arguments::command),
    });
    let outcome = result.unwrap_or_else(|error| {
        console::error(&error);
        Outcome::of_error(&error)
    });
    outcome.status().into()
}
