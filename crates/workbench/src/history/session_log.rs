//! Writing down what was done to the machine, as a script that does it again.

use std::fmt::Write;

use kim1_board::{Cycles, Kim1, Pace, Registers};

use super::{Input, Timeline};
use crate::change::Change;
use crate::notation::spaced;
use crate::printable::{escaped, plain_text};
use crate::snapshot::Snapshot;

/// Where the script begins. The timeline holds the inputs that follow.
pub(crate) struct SessionLog {
    /// The machine then, if the one that it was started on has been replaced or wound back past.
    snapshot: Option<Snapshot>,
    time: Cycles,
    inputs: usize,
}

impl SessionLog {
    pub(crate) fn start(timeline: &mut Timeline) -> SessionLog {
        timeline.keep_all_inputs();
        SessionLog::at(timeline, None)
    }

    fn at(timeline: &Timeline, snapshot: Option<Snapshot>) -> SessionLog {
        let (time, inputs) = (timeline.now(), timeline.here().inputs);
        SessionLog {
            snapshot,
            time,
            inputs,
        }
    }

    /// Begins again from a snapshot, if what has been logged no longer leads to the machine.
    pub(crate) fn follow(
        &mut self,
        change: Change<'_>,
        timeline: &Timeline,
        snapshot: impl FnOnce() -> Snapshot,
    ) {
        let snapshot = match change {
            Change::Restarted { .. } => snapshot(),
            // The key's release will be logged, and a replay records no sound.
            Change::Restored(_) => Snapshot {
                held_key: None,
                unsaved_sound: Vec::new(),
                ..snapshot()
            },
            Change::Branched { .. } if timeline.now() < self.time => snapshot(),
            Change::Branched { .. } | Change::Wound => return,
        };
        *self = SessionLog::at(timeline, Some(snapshot));
    }

    /// The script that leads to where the machine stands. `snapshot` gives that moment.
    pub(crate) fn script(&self, timeline: &Timeline, snapshot: Snapshot) -> String {
        let check = final_check(timeline.kim(), &snapshot.paper);
        if timeline.now() < self.time {
            SessionLog::at(timeline, Some(snapshot)).commands(timeline) + &check
        } else {
            self.commands(timeline) + &check
        }
    }

    fn commands(&self, timeline: &Timeline) -> String {
        let mut script = String::new();
        if let Some(snapshot) = &self.snapshot {
            script += "restore inline ";
            snapshot
                .to_bytes()
                .iter()
                .for_each(|byte| _ = write!(script, "{byte:02X}"));
            script += "\n";
        }
        let mut then = self.time;
        let mut wait = |until: Cycles| match until - std::mem::replace(&mut then, until) {
            Cycles(0) => String::new(),
            time => format!("wait {time}; "),
        };
        for (time, input) in timeline.inputs(self.inputs) {
            if let Some(command) = command(input) {
                // A key's press and release share a line.
                let end = if matches!(input, Input::Key(_, true)) {
                    "; "
                } else {
                    "\n"
                };
                _ = write!(script, "{}{command}{end}", wait(*time));
            }
        }
        script + &wait(timeline.now())
    }
}

/// The `expect` that makes the script a test.
fn final_check(kim: &Kim1, paper: &[u8]) -> String {
    let shown = kim.display().to_string();
    let mut lines = match shown.trim() {
        "" => format!("expect segments {}\n", spaced(kim.display().0)),
        _ => format!("expect display {}\n", quoted(shown.as_bytes())),
    };
    // The teletype's check is left to the user, because a match would use up the paper before it.
    let paper = plain_text(paper);
    if let Some(line) = paper.lines().map(str::trim).rfind(|line| !line.is_empty()) {
        let text = escaped(line.as_bytes()).replace("\\'", "'");
        _ = writeln!(lines, "# expect tty \"{text}\"");
    }
    lines
}

fn command(input: &Input) -> Option<String> {
    let position = |on| if on { "on" } else { "off" };
    Some(match *input {
        Input::Key(key, true) => format!("hold {key}"),
        Input::Key(key, false) => format!("release {key}"),
        Input::Sst(on) => format!("sst {}", position(on)),
        Input::Jumper(on) => format!("jumper {}", position(on)),
        Input::Pin(pin, pull) => format!("pin {pin} {pull}"),
        Input::Reset => "reset".into(),
        Input::Type(ref text, Pace::Impatient(time)) => {
            format!("send {} within {time}", quoted(text))
        }
        Input::Type(ref text, _) if text.starts_with(b"\x1B[") && has_small_letter(text) => {
            format!("report {}", quoted(text))
        }
        Input::Type(ref text, _) => format!("send {}", quoted(text)),
        Input::Stream(ref text, two) => format!("stream {} {}", 1 + u8::from(two), quoted(text)),
        Input::CancelTyping => "unsend".into(),
        Input::Poke(address, ref bytes) => {
            format!("poke {address:04X} {}", spaced(bytes.iter().copied()))
        }
        Input::Push { ref bytes, .. } => format!("push {}", spaced(bytes.iter().copied())),
        Input::Registers(Registers { pc, a, x, y, s, p }) => {
            let p = u8::from(p);
            format!("set pc {pc:04X} a {a:02X} x {x:02X} y {y:02X} s {s:02X} p {p:02X}")
        }
        Input::Play { ref path, from, .. } => {
            let name = path
                .to_string_lossy()
                .replace('\\', "\\\\")
                .replace('"', "\\\"");
            let name = name.replace(|c: char| c.is_control() || "“”".contains(c), "?");
            format!("tape play \"{name}\" from {from}")
        }
        Input::StopPlaying => "tape stop".into(),
        Input::CountAfresh => "fits afresh".into(),
        // A replay writes no files.
        Input::Recording(_) => return None,
    })
}

/// Whether `send` might change this text.
fn has_small_letter(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_lowercase)
}

fn quoted(text: &[u8]) -> String {
    format!("\"{}\"", text.escape_ascii()).replace("\\'", "'")
}
