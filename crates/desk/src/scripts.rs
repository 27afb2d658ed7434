//! The commands that are waiting to be carried out: the press of GO, scripts, the prompt's line.

use std::collections::VecDeque;

use kim1_board::Cycles;
use kim1_workbench::{
    Audience, Failure, Goal, HostError, Notice, Progress, Runner, Script, Stop, SyntaxError,
    Workbench,
};

use crate::error::notice_of;

/// A script, or a line at the debugger's prompt, has failed.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ScriptFailure {
    /// Where and why.
    pub cause: Notice,
    /// Whether the command was sound, and the machine did not do what it waited for.
    pub is_unmet: bool,
}

impl ScriptFailure {
    /// The failure of the script of this name or, with none, of a line at the prompt.
    pub fn new(name: Option<&str>, failure: Failure) -> ScriptFailure {
        let is_unmet = matches!(failure, Failure::Unmet { .. });
        let (line, cause) = match failure {
            Failure::Unmet { line, cause, .. } => (line, Notice::error(cause)),
            Failure::Host { line, error, .. } => (line, notice_of(error)),
            other => (0, Notice::error(other.to_string())),
        };
        let cause = match name {
            Some(name) => cause.about(format_args!("{name}: line {line}")),
            None => cause,
        };
        ScriptFailure { cause, is_unmet }
    }
}

impl From<SyntaxError> for ScriptFailure {
    fn from(mistake: SyntaxError) -> ScriptFailure {
        ScriptFailure {
            cause: mistake.notice(),
            is_unmet: false,
        }
    }
}

enum Origin {
    Go,
    /// A puzzle's number, which follows GO.
    Puzzle,
    /// With its name, for messages.
    Script(String),
    Prompt,
}

/// How far the scripts have got.
#[derive(PartialEq, Eq)]
pub(crate) enum Reached {
    /// The end of the slice of time.
    Deadline,
    /// With why the debugger stopped the last command, if it did.
    End(Option<Stop>),
    Quit,
}

#[derive(Default)]
pub(crate) struct Scripts(VecDeque<(Origin, Runner)>);

impl Scripts {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn runners(&self) -> impl Iterator<Item = &Runner> {
        self.0.iter().map(|(_, runner)| runner)
    }

    /// Whether GO is still being pressed, or G typed, or a puzzle's number keyed in.
    pub(crate) fn is_starting(&self) -> bool {
        matches!(self.0.front(), Some((Origin::Go | Origin::Puzzle, _)))
    }

    /// Whether a line of the debugger's is being carried out.
    pub(crate) fn has_line(&self) -> bool {
        (self.0.iter()).any(|(origin, _)| matches!(origin, Origin::Prompt))
    }

    /// Starts the program that the monitor is showing, before anything else is done.
    pub(crate) fn go(&mut self, bench: &Workbench) {
        self.0
            .push_front((Origin::Go, Runner::new(Script::go(bench))));
    }

    pub(crate) fn key_in(&mut self, number: Script) {
        let place = usize::from(self.is_starting());
        self.0.insert(place, (Origin::Puzzle, Runner::new(number)));
    }

    /// Returns whether there was a press of GO to cancel. A puzzle's number goes with it.
    pub(crate) fn cancel_go(&mut self) -> bool {
        let was_starting = self.is_starting();
        while self.is_starting() {
            self.0.pop_front();
        }
        was_starting
    }

    pub(crate) fn add(&mut self, name: String, script: Script) {
        self.0
            .push_back((Origin::Script(name), Runner::new(script)));
    }

    pub(crate) fn add_line(&mut self, audience: Audience, line: Script) {
        self.0
            .push_back((Origin::Prompt, Runner::for_audience(audience, line)));
    }

    /// A failure or a `quit` gives up all that is left.
    pub(crate) fn advance(
        &mut self,
        bench: &mut Workbench,
        until: Cycles,
    ) -> Result<Reached, ScriptFailure> {
        let mut stop = None;
        while let Some((origin, mut runner)) = self.0.pop_front() {
            let result = runner.advance(bench, until);
            if matches!(result, Ok(Progress::Running)) {
                self.0.push_front((origin, runner));
                return Ok(Reached::Deadline);
            }
            if result.is_err() || runner.has_quit() {
                self.0.clear();
                let name = match &origin {
                    Origin::Go | Origin::Puzzle => Some("GO"),
                    Origin::Script(name) => Some(name.as_str()),
                    Origin::Prompt => None,
                };
                result.map_err(|failure| ScriptFailure::new(name, failure))?;
                return Ok(Reached::Quit);
            }
            stop = runner.latest_stop();
        }
        Ok(Reached::End(stop))
    }

    /// Gives up the last command, if it only runs to a goal, and returns that.
    pub(crate) fn take_open_goal(&mut self, bench: &mut Workbench) -> Option<Goal> {
        let (_, last) = self.0.front().filter(|_| self.0.len() == 1)?;
        last.open_goal(bench).inspect(|_| self.0.clear())
    }

    /// Gives up everything, and has the command that was running say where the machine stands.
    pub(crate) fn interrupt(&mut self, bench: &mut Workbench) -> Result<(), HostError> {
        let running = self.0.drain(..).next();
        running.map_or(Ok(()), |(_, runner)| runner.interrupt(bench))
    }
}
