//! Running, stopping and the call stack.

use kim1_board::Cycles;
use kim1_desk::{DebugAction, Desk, Grain, RunState};
use kim1_workbench::Stop;
use serde::Deserialize;
use serde_json::{Value, json};

use super::client::{self, Client};
use super::messages::{Answer, Request};
use super::{Adapter, Phase};

const THREAD: u8 = 1;

/// What the editor believes of the machine.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    /// With what to call its stop, if that is the one that was asked for.
    Running(&'static str),
    Stopped {
        time: Cycles,
        pc: u16,
        edition: u64,
    },
}

impl Default for Shown {
    fn default() -> Shown {
        Shown::Running("step")
    }
}

impl Adapter {
    pub(super) fn drive(
        &mut self,
        action: DebugAction,
        request: &Request,
        desk: &mut Desk,
    ) -> Answer {
        let grain = match request.arguments["granularity"] == "instruction" {
            true => Grain::Instruction,
            false => Grain::Line,
        };
        let (reason, body) = match action {
            DebugAction::Continue => ("step", json!({"allThreadsContinued": true})),
            DebugAction::Reverse => ("entry", json!({})),
            _ => ("step", json!({})),
        };
        desk.drive(action, grain)?;
        (self.phase, self.shown) = (Phase::Begun, Shown::Running(reason));
        Ok(body)
    }

    pub(super) fn pause(&mut self, desk: &mut Desk) -> Answer {
        desk.pause()?;
        (self.phase, self.shown) = (Phase::Begun, Shown::Running("pause"));
        Ok(json!({}))
    }

    /// Tells the editor if the machine has stopped, moved or changed, whoever has made it.
    pub(super) fn report(&mut self, desk: &mut Desk) {
        let view = desk.view();
        let (time, pc, edition) = (
            view.machine.now(),
            view.machine.registers().pc,
            view.edition,
        );
        let reason = match (self.shown, view.state == RunState::Paused) {
            (Shown::Running(_), false) => return self.shown = Shown::default(),
            (Shown::Stopped { time: then, .. }, false) if then == time => return,
            (Shown::Stopped { .. }, false) => return self.show_running(),
            (Shown::Running(reason), true) => Some(reason),
            (Shown::Stopped { time: then, .. }, true) if then != time => Some("step"),
            (Shown::Stopped { pc: was, .. }, true) if was != pc => {
                self.show_stop(json!({"reason": "goto"}));
                None
            }
            (Shown::Stopped { edition: was, .. }, true) => {
                if was != edition && self.client.can_refresh() {
                    (self.outbox).event("invalidated", json!({"areas": ["variables"]}));
                }
                None
            }
        };
        if let Some(reason) = reason {
            let why = self.why(desk, reason);
            self.show_stop(why);
        }
        self.shown = Shown::Stopped { time, pc, edition };
    }

    /// Helix steps only a thread that it has seen start.
    pub(super) fn show_thread(&mut self) {
        (self.outbox).event("thread", json!({"reason": "started", "threadId": THREAD}));
    }

    pub(super) fn show_running(&mut self) {
        if let Shown::Stopped { .. } = std::mem::take(&mut self.shown) {
            let body = json!({"threadId": THREAD, "allThreadsContinued": true});
            self.outbox.event("continued", body);
        }
    }

    fn show_stop(&mut self, mut body: Value) {
        (body["threadId"], body["allThreadsStopped"]) = (THREAD.into(), true.into());
        self.outbox.event("stopped", body);
    }

    /// `asked_for` is the reason for a stop at the goal.
    fn why(&self, desk: &mut Desk, asked_for: &str) -> Value {
        let hit = |reason, number| json!({"reason": reason, "hitBreakpointIds": self.breakpoints.ids_of(number)});
        match desk.stop() {
            None => json!({"reason": "pause"}),
            Some(Stop::Goal) => json!({"reason": asked_for}),
            Some(Stop::Breakpoint { number, .. }) => hit(self.breakpoints.kind_of(number), number),
            Some(stop @ Stop::Watchpoint { number, .. }) => {
                let mut body = hit("data breakpoint", number);
                body["text"] = desk.debugger().describe(&stop).into();
                body
            }
            Some(Stop::Diagnosis) => json!({
                "reason": "exception",
                "description": "Paused on a diagnosis",
                "text": desk.diagnosis().map(self.outbox.word),
            }),
        }
    }

    pub(super) fn exception_info(&self, desk: &Desk) -> Answer {
        let diagnosis = desk
            .diagnosis()
            .ok_or("no diagnosis has stopped the machine")?;
        let description = (self.outbox.word)(diagnosis);
        Ok(json!({"exceptionId": "diagnosis", "description": description, "breakMode": "always"}))
    }
}

pub(super) fn threads() -> Value {
    json!({"threads": [{"id": THREAD, "name": "KIM-1"}]})
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Levels {
    start_frame: Option<usize>,
    /// Zero is all.
    levels: Option<usize>,
}

pub(super) fn stack_trace(wanted: Levels, desk: &mut Desk, client: &Client) -> Answer {
    let pc = desk.bench().machine().registers().pc;
    let callers = desk.debugger().frames().into_iter();
    let callers = callers.map(|frame| (frame.from, frame.is_interrupt));
    let all = Vec::from_iter([(pc, false)].into_iter().chain(callers));
    let frame = |(depth, &(address, is_interrupt)): (usize, &(u16, bool))| {
        let note = if is_interrupt { " (interrupted)" } else { "" };
        let mut frame = json!({
            "id": depth + 1,
            "name": desk.bench().symbols().place(address) + note,
            "instructionPointerReference": client::reference(address),
            "line": 0,
            "column": 0,
        });
        match desk.debugger().code(address).source {
            Some(line) => {
                frame["source"] = client::source(&line.file, desk);
                frame["line"] = client.its_line(line.number).into();
                frame["column"] = client.first_column().into();
            }
            None => frame["presentationHint"] = "subtle".into(),
        }
        frame
    };
    let shown = all.iter().enumerate().skip(wanted.start_frame.unwrap_or(0));
    let shown = shown.take(wanted.levels.filter(|&n| n > 0).unwrap_or(usize::MAX));
    Ok(json!({"stackFrames": Vec::from_iter(shown.map(frame)), "totalFrames": all.len()}))
}
