//! Letting time pass.

use std::path::Path;
use std::time::Duration;

use kim1_board::Cycles;
use kim1_panel::Screen;
use kim1_workbench::{Audience, Goal, Runner, Script, Stop};

use super::{Afterwards, Desk, Request};
use crate::controls::Front;
use crate::error::Error;
use crate::pacer::{Pacer, Speed};
use crate::scripts::Reached;
use crate::status::{STOPPED, While};
use crate::view::RunState;

/// The longest run between two looks at the wall clock.
const SLICE: Cycles = Cycles::millis(100);

const RUNNING: &str = "Running. Ctrl-C at the debugger's prompt stops it.";

/// When the desk wants its next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    /// At once: the machine is behind the clock, or runs flat out.
    Now,
    /// In a [`FRAME`](crate::FRAME).
    NextFrame,
    /// Only after an action, or now and then to look at the files that it watches.
    Seldom,
}

impl Desk {
    /// Brings the machine towards this time on the wall clock, by a tenth of an emulated second at
    /// most. The time may be counted from any moment before the first tick.
    pub fn tick(&mut self, now: Duration) -> Wake {
        self.now = now;
        self.reload_if_saved();
        let wake = match self.state {
            RunState::Running => self.run_slice(),
            RunState::Paused => {
                self.bench.move_fingers();
                Wake::Seldom
            }
            RunState::Rewinding { .. } => {
                self.wind_back();
                Wake::NextFrame
            }
        };
        self.look_at_machine();
        self.autosave_if_due();
        let folder = self.keeper.folder.as_deref();
        let chore = folder.and_then(|folder| self.recent.chore(folder, &*self.files));
        self.requests.extend(chore.map(Request::Store));
        wake
    }

    /// The speed that was chosen, unless a tape is moving.
    pub fn current_speed(&self) -> Speed {
        match self.bench.is_tape_busy() {
            true => Speed::Max,
            false => self.speed,
        }
    }

    /// The files that the scripts have yet to write, each with the command that writes it.
    pub fn scripted_outputs(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        self.scripts.runners().flat_map(Runner::outputs)
    }

    /// Whether a script is running that has no more to write or to check.
    pub fn only_prints(&self) -> bool {
        self.is_scripted() && self.scripts.runners().all(Runner::only_prints)
    }

    /// Does as `trace off`. Returns whether there was a trace.
    pub fn end_trace(&mut self) -> bool {
        self.bench.end_trace()
    }

    /// The machine takes up its speed afresh, so call this too when it has jumped to another time.
    pub(super) fn set_state(&mut self, state: RunState) {
        (self.state, self.pacer) = (state, Pacer::default());
        (self.debugging.goal, self.debugging.inspector.stopped) = (None, None);
        (self.debugging.stop, self.debugging.due) = (None, Duration::ZERO);
        self.edition += 1;
        self.doubt_verdict();
    }

    pub(super) fn wind_back(&mut self) {
        let sentence = self.rewind.step(&mut self.bench, self.now);
        self.say(sentence);
    }

    /// Takes a line from the debugger's prompt, or from a box that stands in for it.
    pub(super) fn command(&mut self, line: &str) {
        let audience = match self.afterwards {
            Afterwards::Prompt(audience) => audience,
            Afterwards::RunOn => Audience::PromptBesideView,
            Afterwards::Quit => return,
        };
        match Script::parse_with(line, self.bench.symbols()) {
            Ok(script) => {
                self.scripts.add_line(audience, script);
                self.set_state(RunState::Running);
                if self.afterwards != Afterwards::RunOn {
                    self.say(RUNNING);
                }
            }
            Err(mistake) => self.requests.push(Request::Fail(mistake.into())),
        }
    }

    pub(super) fn interrupt(&mut self) -> Result<(), Error> {
        self.halt(Stop::Goal);
        self.say_while(While::Paused, STOPPED);
        Ok(self.scripts.interrupt(&mut self.bench)?)
    }

    /// Tells somebody who has pressed a key why nothing comes of it.
    pub(super) fn mention_pause(&mut self) {
        if self.state == RunState::Paused {
            let why = match self.front {
                _ if self.is_debugging() || matches!(self.afterwards, Afterwards::Prompt(_)) => {
                    STOPPED
                }
                Front::Page => "The KIM-1 gets your keys when Pause is off.",
                _ => "The KIM-1 gets your keys when Pause (F6) is off.",
            };
            self.say_while(While::Paused, why);
        }
    }

    fn run_slice(&mut self) -> Wake {
        let (before, speed) = (self.bench.machine().now(), self.current_speed());
        let target = self.pacer.target(self.now, before, speed);
        let until = target.min(before + SLICE);
        // What is sent waits for the G that starts the program.
        if !self.scripts.is_starting() {
            self.teletype.feed(&mut self.bench, speed);
        }
        self.run_watched(until);
        let after = self.bench.machine().now();
        if !(before..before + SLICE * 2).contains(&after) {
            // A command has taken the machine to another time.
            self.pacer = Pacer::default();
        }
        match self.state == RunState::Running && after < target {
            true => Wake::Now,
            false => Wake::NextFrame,
        }
    }

    /// Runs to this time, with a glance at a game's LEDs as often as its score sheet or a lesson needs.
    fn run_watched(&mut self, until: Cycles) {
        loop {
            let (before, stop) = (self.bench.machine().now(), self.next_glance(until));
            if self.follow_scripts(stop) {
                self.run_freely(stop);
            }
            self.glance();
            self.follow_lesson(false);
            let is_on_course = (before + Cycles(1)..until).contains(&self.bench.machine().now());
            if stop == until || !is_on_course || self.state != RunState::Running {
                return;
            }
        }
    }

    /// Has the press of GO that starts a program end now, since a key that met it would be lost.
    pub(super) fn finish_pressing_go(&mut self) {
        while self.scripts.is_starting() && !self.jumper && self.state == RunState::Running {
            self.follow_scripts(self.next_glance(self.bench.machine().now() + Cycles::millis(10)));
            self.glance();
        }
    }

    /// Returns whether the machine is free to run for the rest of the time.
    pub(super) fn follow_scripts(&mut self, until: Cycles) -> bool {
        if self.scripts.is_empty() && self.afterwards != Afterwards::Quit {
            return true;
        }
        let is_prompting =
            self.scripts.has_line() || matches!(self.afterwards, Afterwards::Prompt(_));
        let reached = self.scripts.advance(&mut self.bench, until);
        self.pass_on_notices();
        if self.remote.is_some() {
            return self.follow_editors_scripts(reached, is_prompting);
        }
        let stop = match reached {
            Ok(Reached::End(Some(stop))) => stop,
            _ => Stop::Goal,
        };
        let quits = match reached {
            Ok(Reached::Deadline) => return false,
            // A breakpoint may come while GO is still down.
            Ok(Reached::End(stop)) if self.afterwards == Afterwards::RunOn && !is_prompting => {
                stop.into_iter().for_each(|stop| self.halt_and_say_so(stop));
                return stop.is_none();
            }
            Ok(reached) => reached == Reached::Quit || !is_prompting,
            Err(failure) => {
                self.requests.push(Request::Fail(failure));
                // A failed script is just what there is to debug.
                !is_prompting
            }
        };
        self.requests.extend(quits.then_some(Request::Quit));
        self.halt(stop);
        if self.status.text == RUNNING {
            self.say_while(While::Paused, STOPPED);
        }
        false
    }

    pub(super) fn run_freely(&mut self, until: Cycles) {
        let mut nowhere = Goal::AnyStop;
        let goal = self.debugging.goal.as_mut().unwrap_or(&mut nowhere);
        match self.bench.debugger().advance_to(goal, until) {
            Ok(None) => {}
            Ok(Some(stop)) => self.halt_and_say_so(stop),
            // With no script to fail, a tape that can't be written is no reason to lose the machine.
            Err(error) => self.complain(error.into()),
        }
    }

    /// Brings the desk up to date with whatever the machine has done, or has had done to it.
    pub(super) fn look_at_machine(&mut self) {
        let has_screen = self.front.has_screen();
        // A line alone can't erase, and is given nothing twice as long as nobody asks.
        let is_reprinted = has_screen && self.bench.take_paper_change();
        if is_reprinted {
            self.teletype.screen = Screen::new();
            self.requests
                .extend(self.has_line.then_some(Request::ClearLine));
            self.edition += 1;
        }
        // With neither, the paper is left for a debugger's prompt to show.
        if has_screen || self.has_line {
            let printed = self.bench.take_printed().to_vec();
            if has_screen && !printed.is_empty() {
                self.teletype.print(&printed);
                if !is_reprinted {
                    self.read_paper(&printed);
                }
                self.edition += 1;
            }
            if self.has_line && !printed.is_empty() {
                self.requests.push(Request::Print(printed));
            }
        }
        self.follow_jumper();
        self.follow_verdict();
        self.follow_game();
        self.follow_lesson(self.state != RunState::Running);
        self.review_advice();
        self.pass_on_notices();
        self.follow_debugger();
    }

    pub(super) fn follow_jumper(&mut self) {
        let jumper = self.bench.machine().jumper();
        if std::mem::replace(&mut self.jumper, jumper) != jumper {
            self.at_teletype = jumper || self.front == Front::Line;
            self.edition += 1;
        }
        self.dialogs.set_crowded(self.is_crowded());
    }

    /// Whether a screen, the debugger, a score sheet or a lesson is where a window's dialog would lie.
    pub(super) fn is_crowded(&self) -> bool {
        let has_sheet = self.keeps_score() || self.work.course.is_some();
        self.jumper || self.bench.k1008().is_some() || self.is_debugging() || has_sheet
    }
}
