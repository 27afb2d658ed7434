//! `--debug`: where the desk's commands come from, and what a pipe of them earns as its status.

use std::time::Duration;

use anyhow::Result;
use kim1_board::Device;
use kim1_desk::{Action, Desk};

use crate::console;
use crate::outcome::Outcome;
use crate::system::prompt::{Prompt, Reply};

const GREETING: &str =
    "the machine stands still; `help` lists the commands, and Ctrl-C interrupts one";
const HOW_TO_START: &str = "to stop at a program's start, use `break ADDR` and then";

/// So many commands are still carried out once standard output has closed, since one may save a
/// file. A pipe that has more is taken to be endless, as `yes step` is.
const MOST_UNREAD_COMMANDS: usize = 10_000;

pub(super) struct Debugger {
    prompt: Prompt,
    has_greeted: bool,
    /// Whether nothing, not even `--go`, runs before the prompt opens.
    is_fresh: bool,
    /// The highest exit status that any command has earned.
    worst: u8,
    /// How many commands have come since standard output closed.
    unread_commands: usize,
}

impl Debugger {
    pub(super) fn open(desk: &Desk) -> Result<Debugger> {
        Ok(Debugger {
            prompt: Prompt::open()?,
            has_greeted: false,
            is_fresh: !desk.is_scripted(),
            worst: 0,
            unread_commands: 0,
        })
    }

    pub(super) fn is_for_a_person(&self) -> bool {
        self.prompt.is_for_a_person()
    }

    /// Whether somebody may be in the middle of a line.
    pub(super) fn is_asking(&self) -> bool {
        self.prompt.is_showing()
    }

    /// Waits this long for a command.
    pub(super) fn ask(&mut self, desk: &Desk, time: Duration) -> Result<Option<Action>> {
        if !std::mem::replace(&mut self.has_greeted, true) && self.is_for_a_person() {
            console::notice(GREETING);
            let kim = desk.bench().machine();
            if self.is_fresh && kim.decode(kim.registers().pc).0 == Device::Rom {
                let go = if kim.jumper() {
                    "type \"G\""
                } else {
                    "keys GO"
                };
                console::notice(format_args!("{HOW_TO_START} `{go}`"));
            }
            return Ok(Some(Action::Command("where".into())));
        }
        Ok(match self.prompt.ask(time)? {
            Reply::Line(_) if self.unread_commands == MOST_UNREAD_COMMANDS => {
                console::warning(format_args!(
                    "standard output closed {MOST_UNREAD_COMMANDS} commands ago, so the rest are dropped"
                ));
                Some(Action::Quit)
            }
            Reply::Line(line) => {
                self.unread_commands += usize::from(console::has_lost_reader());
                Some(Action::Command(line))
            }
            Reply::NotYet => None,
            Reply::Ended => Some(Action::Quit),
        })
    }

    pub(super) fn report(&mut self, failure: &anyhow::Error) {
        console::error(failure);
        self.worst = self.worst.max(Outcome::of_error(failure).status());
    }

    /// A person has seen the errors and dealt with them, but a pipe has only the exit status.
    pub(super) fn outcome(&self) -> Outcome {
        match self.worst {
            worst @ 1.. if !self.is_for_a_person() => Outcome::Failed(worst),
            _ => Outcome::Success,
        }
    }
}
