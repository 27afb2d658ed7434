//! The probe that stops the machine.
//!
//! It only looks addresses up in a table, and asks the board to show it little but those.
//! Conditions are tested afterwards, when the machine stands still.

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use kim1_board::{Access, Interest, Kim1, Probe, Purpose, Use, Whereabouts};

use super::points::Index;
use super::{Goal, Point, Points, Symbols, Trigger};
use crate::opcodes::BRK;

/// Why the machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Stop {
    /// It has reached its goal.
    Goal,
    /// It has come to the breakpoint of this `number`, `at` this address.
    Breakpoint { number: usize, at: u16 },
    /// An `access` `by` the instruction at this address has set off the watchpoint of this `number`.
    Watchpoint {
        number: usize,
        access: Access,
        by: u16,
    },
    /// It has gone back to the instruction that a diagnosis blames. The latest notice is that one.
    Diagnosis,
}

impl Stop {
    /// A sentence, unless the stop is just what was asked for, or has a notice.
    pub(crate) fn describe(self, symbols: &Symbols) -> Option<String> {
        match self {
            Stop::Goal | Stop::Diagnosis => None,
            Stop::Breakpoint { number, at } => Some(format!(
                "breakpoint {number}: reached {}",
                symbols.place(at)
            )),
            Stop::Watchpoint { number, access, by } => {
                let (by, cell, data) =
                    (symbols.place(by), symbols.cell(access.address), access.data);
                Some(match access.is_write {
                    true => format!("watchpoint {number}: {by} wrote {data:02X} to {cell}"),
                    false => format!("watchpoint {number}: {by} read {data:02X} from {cell}"),
                })
            }
        }
    }
}

pub(crate) struct Stopper<'a> {
    points: &'a Points,
    index: &'a Index,
    goal: &'a mut Goal,
    selection: Option<u64>,
    /// Where the latest step began, and its opcode. An interrupt counts as BRK.
    instruction: u16,
    opcode: u8,
    /// What the latest step did to watched addresses.
    accesses: Vec<Access>,
    arrived: bool,
    stopped: bool,
}

impl<'a> Stopper<'a> {
    pub(super) fn new(points: &'a Points, index: &'a Index, goal: &'a mut Goal) -> Self {
        let mut digest = index.digest.clone();
        if let Goal::Reach(addresses) = goal {
            addresses.hash(&mut digest);
        }
        let is_selective = matches!(goal, Goal::AnyStop | Goal::Reach(_));
        Stopper {
            selection: is_selective.then(|| digest.finish()),
            points,
            index,
            goal,
            instruction: 0,
            opcode: 0,
            accesses: Vec::new(),
            arrived: false,
            stopped: false,
        }
    }

    /// Says whether the run that has just ended was stopped for good reason.
    pub(crate) fn take_stop(&mut self, kim: &Kim1) -> Option<Stop> {
        if !std::mem::take(&mut self.stopped) {
            return None;
        }
        let hit = |trigger, address, value| {
            let is_hit = |point: &Point| point.is_hit(kim, trigger, address, value);
            let mut numbers = self.index.candidates(address).iter().copied();
            numbers.find(|&number| self.points.get(number).is_some_and(is_hit))
        };
        let (by, at) = (self.instruction, kim.registers().pc);
        let watchpoint = self.accesses.drain(..).find_map(|access| {
            let number = hit(trigger(access), access.address, access.data)?;
            Some(Stop::Watchpoint { number, access, by })
        });
        let breakpoint = || {
            let number = hit(Trigger::Run, at, 0).filter(|_| !kim.is_jammed())?;
            Some(Stop::Breakpoint { number, at })
        };
        let goal = self.arrived.then_some(Stop::Goal);
        watchpoint.or_else(breakpoint).or(goal)
    }
}

fn trigger(access: Access) -> Trigger {
    if access.is_write {
        Trigger::Write
    } else {
        Trigger::Read
    }
}

impl Probe for Stopper<'_> {
    fn access(&mut self, access: Access) {
        match access.purpose {
            Purpose::Opcode => (self.instruction, self.opcode) = (access.address, access.data),
            Purpose::Preempted => (self.instruction, self.opcode) = (access.address, BRK),
            Purpose::Operand | Purpose::Dummy => {}
            Purpose::Data | Purpose::Stack | Purpose::Vector => {
                if access.purpose == Purpose::Stack {
                    self.goal.follow_stack(access, self.opcode);
                }
                if self.index.has(access.address, trigger(access)) {
                    self.accesses.push(access);
                }
            }
        }
    }

    fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
        self.arrived = self.goal.is_reached(self.opcode, pc);
        let is_marked = self.index.has(pc, Trigger::Run);
        self.stopped = self.arrived || is_marked || !self.accesses.is_empty();
        if self.stopped {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn selection(&self) -> Option<u64> {
        self.selection
    }

    fn interest(&self, address: u16, how: Use) -> Interest {
        let is_goal = matches!(&*self.goal, Goal::Reach(goals) if goals.contains(&address));
        match self.index.has(address, Trigger::of(how)) || is_goal && how == Use::Run {
            true => Interest::Stop,
            false => Interest::None,
        }
    }

    fn skip_to(&mut self, whereabouts: Whereabouts) {
        (self.instruction, self.opcode) = (whereabouts.instruction, whereabouts.bytes[0]);
    }
}
