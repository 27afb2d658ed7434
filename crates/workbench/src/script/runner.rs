//! Carries out a script, in slices of time of the front end's choosing.
//!
//! What happens never depends on where the slices fall, so a script does the same in a window as
//! it does at full speed.

mod debugging;
mod memory;

use std::collections::VecDeque;

use kim1_board::{Cycles, Key, Pace, Processor};

use super::command::Command;
use super::expect::Condition;
use super::help::help;
use super::{Script, Statement};
use crate::debugger::{self, Goal, Stop, Trace};
use crate::notation::spaced;
use crate::printable::plain_text;
use crate::timeline::Input;
use crate::{HostError, Sight, Workbench};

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
}

/// A command that takes time.
#[derive(Debug)]
enum Task {
    Wait,
    /// Until the debugger stops the machine.
    Run {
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
        condition: Condition,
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
            bench.debugger.watcher = None;
            let line = self.line;
            self.print("", bench)
                .map_err(|error| Failure::Host { line, error })?;
        }
        progress
    }

    /// Gives up the rest of the script, as a breakpoint gives up the rest of a command.
    pub fn interrupt(mut self, bench: &mut Workbench) -> Result<(), HostError> {
        self.stop(Stop::Goal, bench)
    }

    /// Whether it has come to a `quit`.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn proceed(&mut self, bench: &mut Workbench, until: Cycles) -> Result<Progress, Failure> {
        loop {
            if self.task.is_none() {
                bench.debugger.watcher = None;
                let Some(Statement { line, command }) = self.statements.pop_front() else {
                    return Ok(Progress::Finished);
                };
                (self.line, self.due) = (line, bench.kim.now());
                self.task = self
                    .begin(command, bench)
                    .map_err(|error| Failure::Host { line, error })?;
            } else if bench.kim.now() >= self.due {
                self.attend(bench).map_err(|cause| Failure::Unmet {
                    line: self.line,
                    cause,
                })?;
            } else if bench.kim.now() < until {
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
        let store = match &self.task {
            Some(Task::Expect { condition, .. }) => condition.missing_store(bench),
            _ => None,
        };
        bench.kim.observers().await_store(store);
        let tracing = bench
            .debugger
            .trace
            // A snapshot may have brought a 65C02 since the trace was asked for.
            .map(|trace| match bench.kim.processor() {
                Processor::Cmos => Trace::Instructions,
                _ => trace,
            })
            .map(|trace| (bench.kim.here().clone(), trace));
        let pause = tracing
            .as_ref()
            .map_or(until, |_| bench.kim.now() + TRACE_INTERVAL);
        let result = bench.run_towards(self.due.min(until).min(pause));
        bench.kim.observers().await_store(None);
        if store.is_some_and(|(address, byte)| bench.kim.peek(address) == byte) {
            self.due = bench.kim.now();
        }
        if let Some((before, trace)) = tracing {
            self.print(&bench.trace(before, trace), bench)?;
        }
        if self.audience == Audience::PromptAlone {
            self.echo_paper(bench)?;
        }
        if let Some(stop) = bench.take_stop() {
            self.stop(stop, bench)?;
        }
        result
    }

    /// Ends the command. Keys and text that it still owes go in when the machine next runs.
    fn stop(&mut self, stop: Stop, bench: &mut Workbench) -> Result<(), HostError> {
        bench.debugger.watcher = None;
        if let Some(Task::Keys(moves)) = self.task.take() {
            let down = moves.front().filter(|(_, down)| !down).map(|&(key, _)| key);
            let rest = moves.iter().filter(|(_, down)| *down).map(|&(key, _)| key);
            bench.fingers.finish(down, rest, self.due);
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
        bench.host.print(&text)
    }

    /// Prints a result, on a line of its own.
    fn print(&mut self, text: &str, bench: &mut Workbench) -> Result<(), HostError> {
        if std::mem::take(&mut self.mid_line) {
            bench.host.print("\n")?;
        }
        if text.is_empty() {
            Ok(())
        } else {
            bench.host.print(text)
        }
    }

    /// Does a command, or starts it.
    fn begin(
        &mut self,
        command: Command,
        bench: &mut Workbench,
    ) -> Result<Option<Task>, HostError> {
        let now = bench.kim.now();
        // An `expect` is never cut short, since it would then have checked nothing.
        if matches!(
            command,
            Command::Wait(_) | Command::Keys(_) | Command::Type(_)
        ) {
            bench.watch_for(Goal::None);
        }
        match command {
            Command::Wait(time) => {
                self.due = now + time;
                return Ok(Some(Task::Wait));
            }
            Command::Keys(keys) => {
                bench.abandon_future();
                let moves = keys.into_iter().flat_map(|key| [(key, true), (key, false)]);
                return Ok(Some(Task::Keys(moves.collect())));
            }
            Command::Type(text) => {
                start_typing(bench, &text);
                return Ok(Some(Task::Type {
                    unsent: usize::MAX,
                    give_up: now,
                }));
            }
            Command::Expect { condition, within } => {
                return Ok(Some(Task::Expect {
                    condition,
                    within,
                    give_up: now + within,
                }));
            }
            Command::Hold(key) => bench.move_key(key, true),
            Command::Release(key) => bench.move_key(key, false),
            Command::Sst(on) => bench.set_sst(on),
            Command::Poke(image) => memory::poke(bench, &image),
            Command::Jumper(closed) => bench.input(Input::Jumper(closed)),
            Command::Reset => bench.input(Input::Reset),
            Command::Send(text, pace) => bench.send(&text, pace),
            Command::Unsend => bench.input(Input::CancelTyping),
            Command::Display => self.print(&format!("{}\n", bench.kim.display()), bench)?,
            Command::Segments => self.print(&(spaced(bench.kim.display().0) + "\n"), bench)?,
            Command::Mem(range) => self.print(&memory::dump(bench, range), bench)?,
            Command::Regs => self.print(&registers(bench), bench)?,
            Command::Tty => {
                let text = plain_text(bench.paper.all());
                self.print(
                    &format!("{}\n", text.strip_suffix('\n').unwrap_or(&text)),
                    bench,
                )?;
            }
            Command::Help(command) => self.print(&help(command), bench)?,
            Command::Quit => {
                self.statements.clear();
                self.has_quit = true;
            }
            Command::Debug(command) => return self.debug(command, bench),
            Command::RestoreInline(snapshot) => bench.restore(&snapshot)?,
            Command::Save(request) => memory::save(bench, request)?,
            Command::TapePlay(path, from) => bench.play_tape(&path, from)?,
            Command::TapeRecord(path) => bench.record_tape(&path)?,
            Command::TapeStop => bench.stop_tape()?,
            Command::Snapshot(path) => bench.save_snapshot(&path)?,
            Command::Restore(path) => bench.restore_snapshot(&path)?,
            Command::Screenshot(path) => {
                let sight = Sight {
                    machine: &bench.kim,
                    paper: bench.paper.all(),
                    k1008: bench.k1008,
                };
                bench.host.screenshot(&path, sight)?
            }
        }
        Ok(None)
    }

    /// Takes the task's next step, and says when the one after is due.
    fn attend(&mut self, bench: &mut Workbench) -> Result<(), String> {
        let now = bench.kim.now();
        let next = match &mut self.task {
            None | Some(Task::Wait) => None,
            Some(Task::Fail(cause)) => return Err(std::mem::take(cause)),
            Some(Task::Run { within, give_up }) => {
                if bench.kim.is_jammed() {
                    return Err(
                        "the processor has halted; `back` goes to the instruction that did it"
                            .into(),
                    );
                } else if now >= *give_up {
                    return Err(format!("nothing stopped the machine within {within}"));
                }
                Some((now + RUNNING_INTERVAL).min(*give_up))
            }
            // Presses that a stop held up come first.
            Some(Task::Keys(_)) if bench.fingers.busy_until(now).is_some() => {
                bench.fingers.busy_until(now)
            }
            Some(Task::Keys(moves)) => moves.pop_front().map(|(key, down)| {
                bench.move_key(key, down);
                now + KEY_TIME
            }),
            Some(Task::Type { unsent, give_up }) => {
                let left = bench.kim.teletype().unsent();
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
                condition,
                within,
                give_up,
            }) => {
                if condition.holds(bench) {
                    None
                } else if now < *give_up {
                    Some((now + condition.interval()).min(*give_up))
                } else {
                    let seen = condition.seen(bench);
                    return Err(format!(
                        "expected {condition} within {within}, but saw {seen}"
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
    if !bench.kim.jumper() {
        bench.notices.push(
            "typing with the teletype jumper open, so the monitor won't listen; add --tty".into(),
        );
    }
    let patience = if text.len() == 1 {
        KEY_PATIENCE
    } else {
        TEXT_PATIENCE
    };
    bench.send(text, Pace::Impatient(patience));
}

fn registers(bench: &Workbench) -> String {
    let (all, cycles) = (bench.kim.registers(), bench.kim.now().0);
    format!(
        "PC={:04X} {} cycles={cycles}\n",
        all.pc,
        debugger::registers(all)
    )
}
