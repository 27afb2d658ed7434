//! Being debugged from an editor, which shows what the pane would.

use std::path::{Path, PathBuf};

use kim1_board::Cycles;
use kim1_workbench::{Audience, Debugger, Goal, History, Notice, Point, Register, Script, Stop};

use super::debugging::AT_ONCE;
use super::{Desk, Request};
use crate::controls::{DebugAction, Grain};
use crate::debugger::{self, CodeRow};
use crate::error::Error;
use crate::keeping::Cause;
use crate::scripts::{Reached, ScriptFailure};
use crate::view::RunState;

/// Even at 110 baud, the monitor has taken its G within this.
const TIME_TO_START: Cycles = Cycles::seconds(2);

pub(super) struct Remote {
    /// Whether the program is started, as it is unless it is under way in a snapshot.
    goes: bool,
    /// What is carried out each time that it has been.
    script: Option<Script>,
    /// Whether the machine runs on when the commands in hand are over.
    runs_on: bool,
    /// The latest diagnosis that blames an instruction.
    pub diagnosis: Option<Notice>,
}

/// Starting.
impl Desk {
    /// Hands the machine to an editor, standing at the program's first instruction if it `goes`.
    /// The teletype's output comes as [`Request::Print`], and a failed command ends nothing.
    pub fn attach_editor(&mut self, goes: bool, scripts: Vec<Script>) -> Result<(), Error> {
        self.bench.keep_history(History::Dense);
        self.attach_line();
        self.remote = Some(Remote {
            goes,
            script: (!scripts.is_empty()).then(|| Script::joined(scripts)),
            runs_on: true,
            diagnosis: None,
        });
        self.come_to_entry()
    }

    /// Reads the program's files again, and stands at its first instruction. If they have mistakes,
    /// the machine stays as it is.
    pub fn start_over(&mut self) -> Result<(), Error> {
        match (&self.work.loaded, self.snapshot.clone()) {
            (Some(loaded), _) => {
                let (plan, remarks) = self.plan(&loaded.order);
                self.requests.extend(remarks.into_iter().map(Request::Tell));
                let plan = plan.inspect_err(|error| self.complain(error.clone()))?;
                self.switch_on(plan, Cause::Reloaded);
            }
            (None, Some(path)) => self.restore(&path)?,
            (None, None) => return Err(Error::new("no program is loaded")),
        }
        self.come_to_entry()
    }

    fn come_to_entry(&mut self) -> Result<(), Error> {
        self.scripts = Default::default();
        let goes = self.remote.as_ref().is_some_and(|remote| remote.goes);
        if let Some(keying) = debugger::keying(&mut self.bench).filter(|_| goes) {
            self.start_from_monitor(keying.address);
            let mut goal = Goal::Reach(vec![keying.address]);
            let limit = self.bench.machine().now() + TIME_TO_START;
            // What stops the machine on its way is the monitor's doing.
            while self
                .bench
                .debugger()
                .advance_to(&mut goal, limit)?
                .is_some()
                && self.bench.machine().registers().pc != keying.address
            {}
        }
        self.debugging.entry = self.bench.machine().now();
        self.acting(|desk| desk.halt(Stop::Goal));
        Ok(())
    }

    /// Lets the program go from its first instruction, unless that `stays` or has a breakpoint.
    pub fn begin(&mut self, stays: bool) {
        if let Some(remote) = &mut self.remote {
            remote.runs_on = true;
            if let Some(script) = remote.script.clone() {
                self.scripts.add_line(Audience::Editor, script);
            }
        }
        match self.bench.debugger().stop_here() {
            _ if stays => {}
            Some(stop) => self.acting(|desk| desk.halt(stop)),
            None => self.acting(|desk| desk.set_state(RunState::Running)),
        }
    }
}

/// Running and stopping.
impl Desk {
    /// Steps or continues, forwards or backwards. With no breakpoint to go back to, it goes to the
    /// program's first instruction.
    pub fn drive(&mut self, action: DebugAction, grain: Grain) -> Result<(), Error> {
        self.acting(|desk| {
            desk.leave_the_monitor_be();
            match action {
                DebugAction::Back => desk.step_back(grain),
                DebugAction::Reverse => desk.reverse_to_entry(),
                DebugAction::Continue => {
                    desk.run_on();
                    Ok(())
                }
                _ => desk.step(&action, grain),
            }
        })
    }

    /// Stops the machine, and gives up any command that it was running for.
    pub fn pause(&mut self) -> Result<(), Error> {
        self.acting(|desk| {
            desk.take_over()?;
            desk.halt(Stop::Goal);
            Ok(())
        })
    }

    /// Why the machine stands, unless it is by the Pause key.
    pub fn stop(&self) -> Option<Stop> {
        self.debugging.stop
    }

    /// What it stands at, if that is a [`Stop::Diagnosis`].
    pub fn diagnosis(&self) -> Option<&Notice> {
        let latest = self.remote.as_ref()?.diagnosis.as_ref();
        latest.filter(|_| self.stop() == Some(Stop::Diagnosis))
    }

    /// This changes whenever another machine takes this one's place.
    pub fn machine_number(&self) -> u64 {
        self.debugging.machine_number
    }

    /// The pane takes a pause in the monitor for the program that GO would start. An editor shows
    /// the processor as it is.
    fn leave_the_monitor_be(&mut self) {
        let stopped = &mut self.debugging.inspector.stopped;
        if self.state == RunState::Paused {
            stopped.get_or_insert_with(|| "Paused".into());
        }
    }

    fn reverse_to_entry(&mut self) -> Result<(), Error> {
        self.take_over()?;
        let stop = self.bench.debugger().reverse().unwrap_or_else(|| {
            self.bench.debugger().go_back_to(self.debugging.entry);
            Stop::Goal
        });
        self.halt(stop);
        Ok(())
    }
}

/// Commands.
impl Desk {
    /// Begins a line of commands. A machine that was running runs on afterwards, unless they stop it.
    pub fn carry_out_line(&mut self, line: &str) -> Result<(), ScriptFailure> {
        let script = Script::parse_with(line, self.bench.symbols())?;
        let runs_on = self.state == RunState::Running;
        self.remote.iter_mut().for_each(|it| it.runs_on = runs_on);
        self.scripts.add_line(Audience::Editor, script);
        self.acting(|desk| {
            // Commands that leave a standing machine where it is leave it its reason, too.
            let (now, stop) = (desk.bench.machine().now(), desk.stop());
            if !runs_on {
                desk.set_state(RunState::Running);
            }
            desk.follow_scripts(now + AT_ONCE);
            let has_stayed = desk.state == RunState::Paused && desk.bench.machine().now() == now;
            if let Some(stop) = stop.filter(|_| has_stayed) {
                desk.halt(stop);
            }
        });
        Ok(())
    }

    /// Returns whether the machine is free to run, after its scripts have got this far.
    pub(super) fn follow_editors_scripts(
        &mut self,
        reached: Result<Reached, ScriptFailure>,
        had_line: bool,
    ) -> bool {
        let mut stop = None;
        match reached {
            // A last `continue` is over as a command, and leaves the console free.
            Ok(Reached::Deadline) => {
                let goal = self.scripts.take_open_goal(&mut self.bench);
                self.debugging.goal = goal.or(self.debugging.goal.take());
                return self.scripts.is_empty();
            }
            Ok(Reached::End(last)) => stop = last,
            Ok(Reached::Quit) => self.requests.push(Request::Quit),
            Err(failure) => self.requests.push(Request::Fail(failure)),
        }
        let was_standing = had_line && self.remote.as_ref().is_some_and(|it| !it.runs_on);
        let runs_on = !was_standing && stop.is_none();
        if !runs_on {
            self.halt(stop.unwrap_or(Stop::Goal));
        }
        runs_on
    }
}

/// Looking and changing.
impl Desk {
    /// The debugger. The pane does not notice what is changed through it.
    pub fn debugger(&mut self) -> Debugger<'_> {
        self.bench.debugger()
    }

    /// Sets a breakpoint or watchpoint, and returns its number.
    pub fn set_point(&mut self, point: Point) -> usize {
        self.debugging.due = Default::default();
        self.bench.debugger().set_point(point)
    }

    /// Removes the breakpoint or watchpoint of this number.
    pub fn delete_point(&mut self, number: usize) {
        self.debugging.due = Default::default();
        self.bench.debugger().delete_point(number);
    }

    /// Sets a register or a flag.
    pub fn assign(&mut self, register: Register, value: u16) -> Result<(), Error> {
        self.leave_the_monitor_be();
        self.acting(|desk| desk.set_register(register, value))
    }

    /// Stores bytes, all or none.
    pub fn store(&mut self, address: u16, bytes: &[u8]) -> Result<(), Error> {
        self.acting(|desk| desk.poke(address, bytes))
    }

    /// So many instructions, from `offset` instructions after an address. There is none for a place
    /// beyond either end of memory.
    pub fn listing(&mut self, address: u16, offset: i32, count: u16) -> Vec<Option<CodeRow>> {
        debugger::listing_round(&mut self.bench, address, offset, count)
    }

    /// A file's path, whole.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.files.resolve(path)
    }
}
