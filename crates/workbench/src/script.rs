//! The command language of scripts, `-e` and the debugger.

mod arguments;
mod command;
mod expect;
mod list;
mod pins;
mod runner;
mod show;
mod table;
mod words;

use kim1_board::Cycles;

use crate::debug::Symbols;
use crate::history::Input;
use crate::syntax_error::SyntaxError;
use crate::workbench::Workbench;
use command::Command;
use expect::Expectation;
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

impl Script {
    /// Reads commands. They end at `;` or any kind of line end, and `#` starts a comment.
    pub fn parse(text: &str) -> Result<Script, SyntaxError> {
        Script::parse_with(text, &Symbols::default())
    }

    /// The same, with a program's names allowed for addresses as well as the monitor's.
    pub fn parse_with(text: &str, symbols: &Symbols) -> Result<Script, SyntaxError> {
        let mut statements = Vec::new();
        for (line, text) in (1..).zip(lines(text)) {
            let commands = words::split(text, symbols);
            for words in commands.map_err(|cause| SyntaxError::new(line, cause))? {
                let command = table::parse(words).map_err(|cause| SyntaxError::new(line, cause))?;
                statements.push(Statement { line, command });
            }
        }
        Ok(Script { statements })
    }

    /// Whether any of these commands works the keypad or the jumper, or waits for the LEDs. That can
    /// be told before the program's names are known.
    #[doc(hidden)]
    pub fn needs_keypad(text: &str) -> bool {
        let no_names = Symbols::default();
        let commands = lines(text).flat_map(|line| words::split(line, &no_names));
        commands.flatten().flat_map(table::parse).any(|command| {
            matches!(
                command,
                Command::Keys(_)
                    | Command::Input(Input::Key(..) | Input::Jumper(_))
                    | Command::Expect(Expectation::Display(_) | Expectation::Segments(_), _)
            )
        })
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

    /// These scripts as one.
    #[doc(hidden)]
    pub fn joined(scripts: impl IntoIterator<Item = Script>) -> Script {
        let statements = scripts.into_iter().flat_map(|script| script.statements);
        Script {
            statements: statements.collect(),
        }
    }

    /// Whether it has any of the debugger's commands.
    pub fn debugs(&self) -> bool {
        self.statements
            .iter()
            .any(|statement| matches!(statement.command, Command::Debug(_)))
    }

    /// Whether it has a `fits`, which needs [`Setup::note_usage`](crate::Setup::note_usage).
    #[doc(hidden)]
    pub fn asks_for_verdict(&self) -> bool {
        (self.statements.iter()).any(|statement| matches!(statement.command, Command::Fits))
    }

    /// Runs to the end, as fast as the host can.
    pub fn run(self, bench: &mut Workbench) -> Result<(), Failure> {
        Runner::new(self).advance(bench, Cycles::FOREVER).map(drop)
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\r', '\n']))
}
