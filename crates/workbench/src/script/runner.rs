//! Carries out a script, in slices of time of the front end's choosing.
//!
//! What happens never depends on where the slices fall, so a script does the same in a window as
//! it does at full speed.

mod debugging;
mod effects;
mod memory;
mod testing;

use std::collections::VecDeque;

use kim1_board::{Cycles, Key, Pace, Processor};

use super::command::Command;
use super::expect::Expectation;
use super::{Script, Statement, pins, show, table};
use crate::debug::{Call, Goal, Stop, Trace};
use crate::history::Input;
use crate::host::HostError;
use crate::notation::spaced;
use crate::notice::{Notice, Remedy};
use crate::printable::plain_text;
use crate::workbench::Workbench;

/// `keys` holds each key this long, and waits as long again.
const KEY_TIME: Cycles = Cycles::millis(60);

/// How long `type` lets a program glance at the line before a character goes anyway. A lone one
/// is probably meant to interrupt; text is probably meant for a prompt that is still to come.
const KEY_PATIENCE: Cycles = Cycles::seconds(2);
const TEXT_PATIENCE: Cycles = Cycles::seconds(120);

/// `type` fails if the program takes nothing for this long.
const TYPING_PATIENCE: Cycles = Cycles::seconds(130);
const TYPING_INTERVAL: Cycles = Cycles::millis(1);

/// How often `continue` looks whether the processor has halted.
const RUNNING_INTERVAL: Cycles = Cycles::millis(100);

/// A trace is printed in pieces of this length.
const TRACE_INTERVAL: Cycles = Cycles::millis(10);

/// Whom commands are carried out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// Only what was asked for is printed.
    Script,
    /// A person who can see and work the machine elsewhere. Each stop is shown, and `continue`
    /// has no limit.
    PromptBesideView,
    /// A person with only the prompt. Each stop is shown, and so is what the teletype prints.
    PromptAlone,
    /// A person at an editor's console. That is a prompt beside a view, but a stop that was not
    /// being run to ends all the commands, so that the machine stays there.
    #[doc(hidden)]
    Editor,
}

/// Why a script stopped early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The machine did not do what the script was waiting for.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Unmet {
        /// The command's line, from 1.
        line: usize,
        /// What was wanted, and what happened instead.
        cause: String,
    },
    /// A command could not be carried out.
    #[error("line {line}: {error}")]
    #[non_exhaustive]
    Host {
        /// The command's line, from 1.
        line: usize,
        /// What went wrong.
        error: HostError,
    },
}

/// Whether a script has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The slice of time ran out first.
    Running,
    /// Every command has been carried out.
    Finished,
}

/// A script in progress.
#[derive(Debug)]
pub struct Runner {
    statements: VecDeque<Statement>,
    line: usize,
    task: Option<Task>,
    /// The task needs no attention before this.
    due: Cycles,
    audience: Audience,
    /// Whether the teletype's output has left a line unfinished.
    mid_line: bool,
    has_quit: bool,
    latest_stop: Option<Stop>,
}

/// A command that takes time.
#[derive(Debug)]
enum Task {
    Wait,
    /// Until the debugger stops the machine.
    Run {
        goal: Goal,
        /// The call whose return is the goal, if it is one's.
        call: Option<Call>,
        within: Cycles,
        give_up: Cycles,
    },
    Fail(String),
    Keys(VecDeque<(Key, bool)>),
    Type {
        unsent: usize,
        give_up: Cycles,
    },
    Expect {
        expectation: Expectation,
        within: Cycles,
        give_up: Cycles,
    },
}

impl Runner {
    /// Stands ready at the script's first command.
    pub fn new(script: Script) -> Runner {
        Runner::for_audience(Audience::Script, script)
    }

    /// The same, for somebody in particular.
    pub fn for_audience(audience: Audience, script: Script) -> Runner {
        Runner {
            audience,
            mid_line: false,
            has_quit: false,
            latest_stop: None,
            statements: script.statements.into(),
            line: 0,
            task: None,
            due: Cycles(0),
        }
    }

    /// Goes on until the script ends or the machine's clock reaches `until`.
    pub fn advance(&mut self, bench: &mut Workbench, until: Cycles) -> Result<Progress, Failure> {
        let progress = self.proceed(bench, until);
        if !matches!(progress, Ok(Progress::Running)) {
            let line = self.line;
            self.print("", bench)
                .map_err(|error| Failure::Host { line, error })?;
        }
        progress
    }

    /// Gives up the rest of the script, as a breakpoint gives up the rest of a command.
    pub fn interrupt(mut self, bench: &mut Workbench) -> Result<(), HostError> {
        self.task.take_if(|task| matches!(task, Task::Run { .. }));
        self.stop(Stop::Goal, bench)
    }

    /// Whether it has come to a `quit`.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Why the debugger last stopped one of its commands, if it has.
    #[doc(hidden)]
    pub fn latest_stop(&self) -> Option<Stop> {
        self.latest_stop
    }

    fn proceed(&mut self, bench: &mut Workbench, until: Cycles) -> Result<Progress, Failure> {
        loop {
            if self.task.is_none() {
                let Some(Statement { line, command }) = self.statements.pop_front() else {
                    return Ok(Progress::Finished);
                };
                (self.line, self.due) = (line, bench.machine().now());
                self.begin(command, bench)
                    .map_err(|error| Failure::Host { line, error })?;
            } else if bench.machine().now() >= self.due {
                self.check(bench).map_err(|cause| Failure::Unmet {
                    line: self.line,
                    cause,
                })?;
            } else if bench.machine().now() < until {
                self.run(bench, until).map_err(|error| Failure::Host {
                    line: self.line,
                    error,
                })?;
            } else {
                return Ok(Progress::Running);
            }
        }
    }

    fn run(&mut self, bench: &mut Workbench, until: Cycles) -> Result<(), HostError> {
        // An `expect` is never cut short, since it would then have checked nothing.
        let (goal, store, pin) = match &mut self.task {
            Some(Task::Expect { expectation, .. }) => {
                (None, expectation.missing_store(bench), expectation.pin())
            }
            Some(Task::Run { goal, .. }) => (Some(goal), None, None),
            _ => (Some(&mut Goal::AnyStop), None, None),
        };
        bench.await_change(store, pin);
        // A snapshot may have brought a 65C02 since the trace was asked for.
        let tracing = (*bench.trace()).map(|trace| match bench.machine().processor() {
            Processor::Cmos => Trace::Instructions,
            _ => trace,
        });
        let tracing = tracing.map(|trace| (bench.timeline().here().unobserved(), trace));
        let pause = tracing
            .as_ref()
            .map_or(until, |_| bench.machine().now() + TRACE_INTERVAL);
        let stop = bench.run_towards(self.due.min(until).min(pause), goal);
        bench.await_change(None, None);
        if store.is_some_and(|(address, byte)| bench.machine().peek(address) == byte)
            || pin.is_some_and(|(pin, is_high)| bench.machine().pin(pin).is_high == is_high)
        {
            self.due = bench.machine().now();
        }
        if let Some((before, trace)) = tracing {
            self.print(&show::trace(bench, before, trace), bench)?;
        }
        if self.audience == Audience::PromptAlone {
            self.echo_paper(bench)?;
        }
        stop?.map_or(Ok(()), |stop| self.stop(stop, bench))
    }

    /// Ends the command. Keys and text that it still owes go in when the machine next runs.
    fn stop(&mut self, stop: Stop, bench: &mut Workbench) -> Result<(), HostError> {
        let is_wanted = matches!(self.task, Some(Task::Run { .. })) && stop != Stop::Diagnosis;
        if self.audience == Audience::Editor && !is_wanted {
            self.statements.clear();
        }
        match self.task.take() {
            Some(Task::Keys(moves)) => {
                let down = moves.front().filter(|(_, down)| !down).map(|&(key, _)| key);
                let rest = moves.iter().filter(|(_, down)| *down).map(|&(key, _)| key);
                bench.key_queue().take_over(down, rest, self.due);
            }
            Some(Task::Run {
                call: Some(call), ..
            }) => self.end_call(call, stop, bench)?,
            _ => {}
        }
        self.report(stop, bench)
    }

    fn echo_paper(&mut self, bench: &mut Workbench) -> Result<(), HostError> {
        let printed = bench.take_printed();
        if printed.is_empty() {
            return Ok(());
        }
        let text = plain_text(printed);
        if !text.is_empty() {
            self.mid_line = !text.ends_with('\n');
        }
        bench.host().print(&text)
    }

    /// Prints a result, on a line of its own.
    fn print(&mut self, text: &str, bench: &mut Workbench) -> Result<(), HostError> {
        if std::mem::take(&mut self.mid_line) {
            bench.host().print("\n")?;
        }
        if text.is_empty() {
            Ok(())
        } else {
            bench.host().print(text)
        }
    }

    /// Does a command, or starts it.
    fn begin(&mut self, command: Command, bench: &mut Workbench) -> Result<(), HostError> {
        let now = bench.machine().now();
        match command {
            Command::Wait(time) => {
                self.due = now + time;
                self.task = Some(Task::Wait);
            }
            Command::Keys(keys) => {
                bench.abandon_future();
                let moves = keys.into_iter().flat_map(|key| [(key, true), (key, false)]);
                self.task = Some(Task::Keys(moves.collect()));
            }
            Command::Type(text) => {
                start_typing(bench, &text);
                let (unsent, give_up) = (usize::MAX, now);
                self.task = Some(Task::Type { unsent, give_up });
            }
            Command::Expect(expectation, within) => {
                self.task = Some(Task::Expect {
                    expectation,
                    within,
                    give_up: now + within,
                });
            }
            Command::Input(input) => bench.input(input),
            Command::Poke(image) => memory::poke(bench, &image),
            Command::Push(bytes) => bench.push(bytes),
            Command::Send(text, pace) => bench.send(&text, pace),
            Command::Display => self.print(&format!("{}\n", bench.machine().display()), bench)?,
            Command::Segments => {
                self.print(&(spaced(bench.machine().display().0) + "\n"), bench)?
            }
            Command::Mem(range) => self.print(&show::memory(bench.machine(), range), bench)?,
            Command::Pins => self.print(&pins::list(bench.machine()), bench)?,
            Command::Regs => self.print(&show::regs(bench.machine()), bench)?,
            Command::Tty => {
                let text = plain_text(bench.printout().all());
                let text = text.strip_suffix('\n').unwrap_or(&text);
                self.print(&format!("{text}\n"), bench)?;
            }
            Command::Fits => self.print(&format!("{}\n", bench.verdict()), bench)?,
            Command::Help(command) => self.print(&table::help(command), bench)?,
            Command::Quit => {
                self.statements.clear();
                self.has_quit = true;
            }
            Command::Debug(command) => self.debug(command, bench)?,
            Command::RestoreInline(snapshot) => bench.restore(&snapshot)?,
            Command::Save(request) => memory::save(bench, request)?,
            Command::TapePlay(path, from) => bench.play_tape(&path, from)?,
            Command::TapeRecord(path) => bench.record_tape(&path)?,
            Command::TapeStop => bench.stop_tape()?,
            Command::Snapshot(path) => bench.save_snapshot(&path)?,
            Command::Restore(path) => bench.restore_snapshot(&path)?,
            Command::Screenshot(path) => bench.screenshot(&path)?,
        }
        Ok(())
    }

    /// Takes the task's next step, and says when the one after is due.
    fn check(&mut self, bench: &mut Workbench) -> Result<(), String> {
        let now = bench.machine().now();
        let next = match &mut self.task {
            None | Some(Task::Wait) => None,
            Some(Task::Fail(cause)) => return Err(std::mem::take(cause)),
            Some(Task::Run {
                call,
                within,
                give_up,
                ..
            }) => {
                if bench.machine().is_jammed() {
                    return Err(
                        "the processor has halted; `back` goes to the instruction that did it"
                            .into(),
                    );
                } else if now >= *give_up && call.is_some() {
                    let pc = bench.machine().registers().pc;
                    let place = match kim1_board::monitor::ROM.contains(&pc) {
                        true => "in the monitor".into(),
                        false => format!("at {}", bench.symbols().place(pc)),
                    };
                    return Err(format!(
                        "call: the routine did not return within {within}, and is {place}"
                    ));
                } else if now >= *give_up {
                    return Err(format!("nothing stopped the machine within {within}"));
                }
                Some((now + RUNNING_INTERVAL).min(*give_up))
            }
            // Presses that a stop held up come first.
            Some(Task::Keys(_)) if bench.key_queue().busy_until(now).is_some() => {
                bench.key_queue().busy_until(now)
            }
            Some(Task::Keys(moves)) => moves.pop_front().map(|(key, down)| {
                bench.input(Input::Key(key, down));
                now + KEY_TIME
            }),
            Some(Task::Type { unsent, give_up }) => {
                let left = bench.machine().teletype().unsent();
                if std::mem::replace(unsent, left) != left {
                    *give_up = now + TYPING_PATIENCE;
                } else if now >= *give_up {
                    return Err(format!(
                        "type: the program did not read the teletype for {TYPING_PATIENCE}"
                    ));
                }
                (left > 0).then_some(now + TYPING_INTERVAL)
            }
            Some(Task::Expect {
                expectation,
                within,
                give_up,
            }) => {
                if expectation.holds(bench) {
                    None
                } else if now < *give_up {
                    Some((now + expectation.interval()).min(*give_up))
                } else {
                    let seen = expectation.seen(bench);
                    return Err(format!(
                        "expected {expectation} within {within}, but saw {seen}"
                    ));
                }
            }
        };
        match next {
            Some(due) => self.due = due,
            None => self.task = None,
        }
        Ok(())
    }
}

fn start_typing(bench: &mut Workbench, text: &[u8]) {
    if !bench.machine().jumper() {
        bench.notify(
            Notice::note("typing with the teletype jumper open, so the monitor won't listen; ")
                .then(Remedy::ConnectTeletype),
        );
    }
    let patience = if text.len() == 1 {
        KEY_PATIENCE
    } else {
        TEXT_PATIENCE
    };
    bench.send(text, Pace::Impatient(patience));
}
