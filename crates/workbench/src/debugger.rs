//! Stopping the machine, looking at it, and looking into its past.

mod backtrace;
mod condition;
mod listing;
mod points;
mod profile;
mod riots;
mod search;
mod trace;
mod watcher;

pub(crate) use condition::{Comparison, Condition, Operand, Register};
pub(crate) use listing::registers;
pub(crate) use points::{Point, Points, Trigger};
pub(crate) use riots::riots;
pub(crate) use trace::Trace;
pub(crate) use watcher::{Goal, Stop, Watcher};

use kim1_board::Cycles;

use crate::{Symbols, Workbench};

const BRK: u8 = 0x00;
const JSR: u8 = 0x20;

/// No instruction takes longer than this.
pub(crate) const LONGEST_STEP: Cycles = Cycles(8);

#[derive(Default)]
pub(crate) struct Debugger {
    pub symbols: Symbols,
    pub points: Points,
    /// It is here only while a command that can be stopped is running.
    pub watcher: Option<Watcher>,
    pub trace: Option<Trace>,
}

impl Workbench {
    /// The names that the debugger shows. Pass them to [`Script::parse_with`](crate::Script::parse_with).
    pub fn symbols(&self) -> &Symbols {
        &self.debugger.symbols
    }

    /// Replaces those names.
    pub fn set_symbols(&mut self, symbols: Symbols) {
        self.debugger.symbols = symbols;
    }

    /// Has the coming runs stop at the breakpoints and watchpoints, and at this goal.
    pub(crate) fn watch_for(&mut self, goal: Goal) {
        let points = &self.debugger.points;
        let needed = goal != Goal::None || !points.is_empty();
        self.debugger.watcher = needed.then(|| Watcher::new(points, &self.kim, goal));
    }

    /// Why the last run should be the last, if it should.
    pub(crate) fn take_stop(&mut self) -> Option<Stop> {
        let watcher = self.debugger.watcher.as_mut()?;
        watcher.take_stop(&self.debugger.points, &self.kim)
    }

    /// The end of the coming instruction, or of the routine that it calls.
    pub(crate) fn goal_over(&self) -> Goal {
        Goal::Over {
            slot: self.kim.registers().s,
        }
    }
}
