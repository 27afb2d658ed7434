//! Carries out a script, in slices of time of the front end's choosing.
//!
//! What happens never depends on where the slices fall, so a script does the same in a window as
//! it does at full speed.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use kim1_board::{Cycles, Device, Key, Pace};
use kim1_formats::Image;

use super::command::{Command, Save};
use super::expect::Condition;
use super::{Script, Statement};
use crate::notation::spaced;
use crate::timeline::Input;
use crate::{HostError, Workbench, paper};

/// `keys` holds each key this long, and waits as long again.
const KEY_TIME: Cycles = Cycles::millis(60);

/// How long `type` lets a program glance at the line before a character goes anyway. A lone one
/// is probably meant to interrupt; text is probably meant for a prompt that is still to come.
const KEY_PATIENCE: Cycles = Cycles::seconds(2);
const TEXT_PATIENCE: Cycles = Cycles::seconds(120);

/// `type` fails if the program takes nothing for this long.
const TYPING_PATIENCE: Cycles = Cycles::seconds(130);
const TYPING_INTERVAL: Cycles = Cycles::millis(1);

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
}

/// A command that takes time.
#[derive(Debug)]
enum Task {
    Wait,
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
        Runner {
            statements: script.statements.into(),
            line: 0,
            task: None,
            due: Cycles(0),
        }
    }

    /// Goes on until the script ends or the machine's clock reaches `until`.
    pub fn advance(&mut self, bench: &mut Workbench, until: Cycles) -> Result<Progress, Failure> {
        loop {
            if self.task.is_none() {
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
        let result = bench.run_towards(self.due.min(until));
        bench.kim.observers().await_store(None);
        if store.is_some_and(|(address, byte)| bench.kim.peek(address) == byte) {
            self.due = bench.kim.now();
        }
        result
    }

    /// Does a command, or starts it.
    fn begin(
        &mut self,
        command: Command,
        bench: &mut Workbench,
    ) -> Result<Option<Task>, HostError> {
        let now = bench.kim.now();
        match command {
            Command::Wait(time) => {
                self.due = now + time;
                return Ok(Some(Task::Wait));
            }
            Command::Keys(keys) => {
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
            Command::Poke(image) => poke(bench, &image),
            Command::Display => bench.host.print(&format!("{}\n", bench.kim.display()))?,
            Command::Segments => bench.host.print(&(spaced(bench.kim.display().0) + "\n"))?,
            Command::Mem(range) => bench.host.print(&dump(bench, range))?,
            Command::Regs => bench.host.print(&registers(bench))?,
            Command::Tty => {
                let text = paper::plain_text(bench.paper.all());
                bench
                    .host
                    .print(&format!("{}\n", text.strip_suffix('\n').unwrap_or(&text)))?;
            }
            Command::Save(request) => save(bench, request)?,
            Command::TapePlay(path) => bench.play_tape(&path)?,
            Command::TapeRecord(path) => bench.record_tape(&path)?,
            Command::TapeStop => bench.stop_tape()?,
            Command::Snapshot(path) => bench.save_snapshot(&path)?,
            Command::Restore(path) => bench.restore_snapshot(&path)?,
            Command::Screenshot(path) => {
                bench
                    .host
                    .screenshot(&path, &bench.kim, bench.paper.all())?
            }
        }
        Ok(None)
    }

    /// Takes the task's next step, and says when the one after is due.
    fn attend(&mut self, bench: &mut Workbench) -> Result<(), String> {
        let now = bench.kim.now();
        let next = match &mut self.task {
            None | Some(Task::Wait) => None,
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

fn poke(bench: &mut Workbench, image: &Image) {
    let is_lost = |&(address, _): &(u16, u8)| {
        matches!(bench.kim.decode(address).0, Device::Rom | Device::Nothing)
    };
    if let Some((address, _)) = image.iter().find(is_lost) {
        bench.notices.push(format!(
            "poke: there is no RAM at {address:04X}, so nothing was stored there"
        ));
    }
    for segment in image.segments() {
        bench.input(Input::Poke(segment.address(), segment.bytes().to_vec()));
    }
}

fn dump(bench: &Workbench, range: RangeInclusive<u16>) -> String {
    let line = |first: u16| {
        let addresses = first..=first.saturating_add(15).min(*range.end());
        format!(
            "{first:04X}: {}\n",
            spaced(addresses.map(|address| bench.kim.peek(address)))
        )
    };
    range.clone().step_by(16).map(line).collect()
}

fn registers(bench: &Workbench) -> String {
    let kim1_board::Registers { pc, a, x, y, s, p } = bench.kim.registers();
    let p = u8::from(p);
    let flag = |(n, name): (usize, char)| {
        if p << n & 0x80 != 0 {
            name
        } else {
            name.to_ascii_lowercase()
        }
    };
    let flags: String = "NV--DIZC".chars().enumerate().map(flag).collect();
    let cycles = bench.kim.now().0;
    format!(
        "PC={pc:04X} A={a:02X} X={x:02X} Y={y:02X} S={s:02X} P={p:02X} {flags} cycles={cycles}\n"
    )
}

fn save(bench: &mut Workbench, request: Save) -> Result<(), HostError> {
    let Save {
        path,
        format,
        range,
        options,
    } = request;
    let bytes: Vec<u8> = range
        .clone()
        .map(|address| bench.kim.peek(address))
        .collect();
    let image = Image::from_bytes(*range.start(), &bytes)?;
    let file = kim1_formats::write(&image, format, &options);
    bench.host.write_file(
        &path,
        &file.map_err(|error| format!("{}: {error}", path.display()))?,
    )
}
