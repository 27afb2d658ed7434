//! The command language of scripts, `-e` and the debugger.

mod command;
mod debug;
mod expect;
mod help;
mod runner;
mod words;

use kim1_board::Cycles;

use crate::{Symbols, Workbench};
use command::Command;
pub use runner::{Audience, Failure, Progress, Runner};

/// Commands that have been read and found well formed.
#[derive(Clone, Debug, Default)]
pub struct Script {
    statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
struct Statement {
    line: usize,
    command: Command,
}

/// A mistake in a script or a label file. Nothing of such a script is run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct SyntaxError {
    line: usize,
    cause: String,
}

impl SyntaxError {
    pub(crate) fn new(line: usize, cause: String) -> SyntaxError {
        SyntaxError { line, cause }
    }

    /// What is wrong, without saying where.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl Script {
    /// Reads commands. They end at `;` or any kind of line end, and `#` starts a comment.
    pub fn parse(text: &str) -> Result<Script, SyntaxError> {
        Script::parse_with(text, &Symbols::default())
    }

    /// The same, with a program's names allowed for addresses as well as the monitor's.
    pub fn parse_with(text: &str, symbols: &Symbols) -> Result<Script, SyntaxError> {
        let mut statements = Vec::new();
        for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
            let at_line = |cause| SyntaxError { line, cause };
            for words in words::split(text).map_err(at_line)? {
                statements.push(Statement {
                    line,
                    command: Command::parse(words, symbols).map_err(at_line)?,
                });
            }
        }
        Ok(Script { statements })
    }

    /// What starts the program that the monitor is showing: GO, or `G` on the teletype.
    pub fn go(bench: &Workbench) -> Script {
        let command = if bench.machine().jumper() {
            Command::Type(b"G".to_vec())
        } else {
            Command::Keys(vec![kim1_board::Key::Go])
        };
        Script {
            statements: vec![Statement { line: 1, command }],
        }
    }

    /// Whether it has any of the debugger's commands.
    pub fn debugs(&self) -> bool {
        self.statements
            .iter()
            .any(|statement| matches!(statement.command, Command::Debug(_)))
    }

    /// Runs to the end, as fast as the host can.
    pub fn run(self, bench: &mut Workbench) -> Result<(), Failure> {
        Runner::new(self).advance(bench, Cycles::FOREVER).map(drop)
    }
}
