//! `--debug`: the machine runs only when a command at the prompt makes it.

use std::sync::atomic::Ordering;

use anyhow::{Result, anyhow};
use kim1_board::{Cycles, Device};
use kim1_workbench::{Audience, Failure, Progress, Runner, Script};
use signal_hook::consts::SIGINT;

use super::{FRAME, Session};
use crate::console;
use crate::pacer::{Pacer, Speed};
use crate::prompt::{Prompt, Reply};

const GREETING: &str =
    "the machine stands still; `help` lists the commands, and Ctrl-C interrupts one";
const HOW_TO_START: &str = "to stop at a program's start, use `break ADDR` and then";
const STANDING: &str = "The debugger has stopped the machine. Keys go in when it next runs.";
const RUNNING: &str = "Running. Ctrl-C at the debugger's prompt stops it.";

pub(super) struct Debugging {
    prompt: Prompt,
    audience: Audience,
    /// The line that is being carried out.
    runner: Option<Runner>,
    has_greeted: bool,
    /// Whether nothing, not even `--go`, runs before the prompt opens.
    is_fresh: bool,
    /// The highest exit status that any command has earned.
    worst: Option<u8>,
}

impl Session {
    /// Opens the prompt once the scripts are over, instead of ending with them.
    pub(crate) fn debug(&mut self, audience: Audience) -> Result<()> {
        self.debugging = Some(Debugging {
            prompt: Prompt::open()?,
            audience,
            runner: None,
            has_greeted: false,
            is_fresh: !self.is_scripted(),
            worst: None,
        });
        self.ends_with_scripts = false;
        Ok(())
    }

    /// Carries on without the window that the prompt was to stand beside, if there is a prompt.
    pub(crate) fn debug_alone(&mut self) -> bool {
        let Some(debugging) = &mut self.debugging else {
            return false;
        };
        debugging.audience = Audience::PromptAlone;
        if self.speed == Speed::TRUE {
            self.speed = Speed::Max;
        }
        true
    }

    /// Whether the machine stands still, waiting for a command.
    pub(super) fn is_at_prompt(&self) -> bool {
        let is_idle = |debugging: &Debugging| debugging.runner.is_none();
        !self.is_scripted() && self.debugging.as_ref().is_some_and(is_idle)
    }

    pub(super) fn is_prompt_showing(&self) -> bool {
        self.debugging
            .as_ref()
            .is_some_and(|debugging| debugging.prompt.is_showing())
    }

    /// Notes a command's failure or, with `None`, a mistake in writing one.
    pub(super) fn note_failure(&mut self, failure: Option<&Failure>) {
        if let Some(debugging) = &mut self.debugging {
            debugging.worst = debugging.worst.max(Some(crate::status_of(failure)));
        }
    }

    /// A person has seen the errors and dealt with them, but a pipe has only the exit status.
    pub(super) fn piped_failure(&self) -> Option<u8> {
        let debugging = self.debugging.as_ref()?;
        debugging
            .worst
            .filter(|_| !debugging.prompt.is_for_a_person())
    }

    /// Waits a frame for a command.
    pub(super) fn listen(&mut self) -> Result<()> {
        self.pacer = Pacer::default();
        self.bench.move_fingers();
        let Some(debugging) = &mut self.debugging else {
            return Ok(());
        };
        let reply = if std::mem::replace(&mut debugging.has_greeted, true) {
            debugging.prompt.ask(FRAME)?
        } else if debugging.prompt.is_for_a_person() {
            console::notice(GREETING);
            let kim = self.bench.machine();
            if debugging.is_fresh && kim.decode(kim.registers().pc).0 == Device::Rom {
                let go = if kim.jumper() {
                    "type \"G\""
                } else {
                    "keys GO"
                };
                console::notice(format_args!("{HOW_TO_START} `{go}`"));
            }
            Reply::Line("where".into())
        } else {
            Reply::NotYet
        };
        match reply {
            Reply::Line(line) => match Script::parse_with(&line, self.bench.symbols()) {
                Ok(script) => {
                    debugging.runner = Some(Runner::for_audience(debugging.audience, script));
                    self.status = RUNNING.into();
                }
                Err(error) => {
                    console::error(&anyhow!("{}", error.cause()));
                    self.note_failure(None);
                }
            },
            Reply::NotYet => {}
            Reply::Ended => self.has_quit = true,
        }
        Ok(())
    }

    /// Goes on with the prompt's command. Its failure ends only that line.
    pub(super) fn obey(&mut self, until: Cycles) {
        let Some(slot) = self
            .debugging
            .as_mut()
            .map(|debugging| &mut debugging.runner)
        else {
            return;
        };
        let Some(runner) = slot else { return };
        let failure = match runner.advance(&mut self.bench, until) {
            Ok(Progress::Running) => return,
            ended => ended.err(),
        };
        self.has_quit |= slot.take().is_some_and(|runner| runner.has_quit());
        if self.status == RUNNING {
            self.status = STANDING.into();
        }
        self.pass_on_notices();
        if let Some(failure) = failure {
            self.note_failure(Some(&failure));
            console::error(&match failure {
                Failure::Unmet { cause, .. } => anyhow!(cause),
                Failure::Host { error, .. } => anyhow!("{error}"),
                other => anyhow!("{other}"),
            });
        }
    }

    /// Has Ctrl-C stop whatever is running. Only at a prompt that reads a pipe does it end the
    /// session.
    pub(super) fn heed_interrupt(&mut self) -> Result<()> {
        let is_running = !self.is_at_prompt();
        let Some(debugging) = &mut self.debugging else {
            return Ok(());
        };
        let is_for_a_person = debugging.prompt.is_for_a_person();
        if !(is_running || is_for_a_person)
            || self.signal.load(Ordering::Relaxed) != SIGINT as usize
        {
            return Ok(());
        }
        self.signal.store(0, Ordering::Relaxed);
        let script = self.scripts.drain(..).next().map(|(_, runner)| runner);
        if let Some(runner) = script.or(debugging.runner.take()) {
            if is_for_a_person {
                // The terminal has echoed ^C.
                console::aside("");
            }
            self.status = STANDING.into();
            runner
                .interrupt(&mut self.bench)
                .map_err(|error| anyhow!(error))?;
        }
        Ok(())
    }

    /// Whether Ctrl-C has come and has not been heeded yet.
    pub(super) fn is_interrupting(&self) -> bool {
        self.debugging.as_ref().is_some_and(|debugging| {
            debugging.runner.is_some() || self.is_scripted() || debugging.prompt.is_for_a_person()
        }) && self.signal.load(Ordering::Relaxed) == SIGINT as usize
    }
}
