//! Writing down what was done to the machine, as a script that does it again.

use std::fmt::Write;

use kim1_board::{Cycles, Pace, Registers};

use crate::notation::spaced;
use crate::printable::plain_text;
use crate::timeline::Input;
use crate::{Snapshot, Workbench};

/// Where the script begins.
pub(crate) struct Recording {
    /// The machine then, if the one that it was started on has been replaced or wound back past.
    snapshot: Option<Snapshot>,
    time: Cycles,
    inputs: usize,
}

impl Workbench {
    /// Starts keeping everything that is done to the machine, for [`recorded_script`](Self::recorded_script).
    pub fn start_recording(&mut self) {
        self.abandon_future();
        self.kim.keeps_all_inputs = true;
        self.recording = Some(self.beginning_here(None));
    }

    fn beginning_here(&self, snapshot: Option<Snapshot>) -> Recording {
        Recording {
            snapshot,
            time: self.kim.now(),
            inputs: self.kim.here().inputs,
        }
    }

    /// Has any recording begin again from here, since what it holds no longer leads here.
    pub(crate) fn restart_recording(&mut self) {
        if self.recording.is_some() {
            self.kim.keeps_all_inputs = true;
            self.recording = Some(self.beginning_here(Some(self.snapshot())));
        }
    }

    pub(crate) fn is_before_recording(&self) -> bool {
        self.recording
            .as_ref()
            .is_some_and(|recording| self.kim.now() < recording.time)
    }

    /// A script that takes the machine, as it was at [`start_recording`](Self::start_recording),
    /// to where it stands now. What has been wound back is not in it.
    pub fn recorded_script(&self) -> Option<String> {
        let here = self
            .is_before_recording()
            .then(|| self.beginning_here(Some(self.snapshot())));
        let recording = here.as_ref().or(self.recording.as_ref())?;
        let mut script = String::new();
        if let Some(snapshot) = &recording.snapshot {
            script += "restore inline ";
            snapshot
                .to_bytes()
                .iter()
                .for_each(|byte| _ = write!(script, "{byte:02X}"));
            script += "\n";
        }
        let mut then = recording.time;
        let mut wait = |until: Cycles| match until - std::mem::replace(&mut then, until) {
            Cycles(0) => String::new(),
            time => format!("wait {time}; "),
        };
        for (time, input) in self.kim.inputs(recording.inputs) {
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
        Some(script + &wait(self.kim.now()) + &self.last_look())
    }

    /// The check that makes the script a test.
    fn last_look(&self) -> String {
        let mut lines = format!("expect segments {}", spaced(self.kim.display().0));
        let shown = self.kim.display().to_string();
        if !shown.trim().is_empty() {
            lines = format!("expect display {}", quoted(shown.as_bytes()));
        }
        // Left to the user, because a match would use up the paper before it.
        let paper = plain_text(self.paper.all());
        if let Some(line) = paper.lines().map(str::trim).rfind(|line| !line.is_empty()) {
            _ = write!(lines, "\n# expect tty {}", quoted(line.as_bytes()));
        }
        lines + "\n"
    }
}

fn command(input: &Input) -> Option<String> {
    let position = |on| if on { "on" } else { "off" };
    Some(match *input {
        Input::Key(key, true) => format!("hold {key}"),
        Input::Key(key, false) => format!("release {key}"),
        Input::Sst(on) => format!("sst {}", position(on)),
        Input::Jumper(on) => format!("jumper {}", position(on)),
        Input::Reset => "reset".into(),
        Input::Type(ref text, Pace::Impatient(time)) => {
            format!("send {} within {time}", quoted(text))
        }
        Input::Type(ref text, _) => format!("send {}", quoted(text)),
        Input::CancelTyping => "unsend".into(),
        Input::Poke(address, ref bytes) => {
            format!("poke {address:04X} {}", spaced(bytes.iter().copied()))
        }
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
        // A replay writes no files.
        Input::Recording(_) => return None,
    })
}

fn quoted(text: &[u8]) -> String {
    format!("\"{}\"", text.escape_ascii()).replace("\\'", "'")
}
