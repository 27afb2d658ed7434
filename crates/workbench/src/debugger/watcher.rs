//! The probe that stops the machine.
//!
//! It only looks addresses up in a table. Conditions are tested afterwards, with the machine still.

use std::ops::ControlFlow;

use kim1_board::{Access, Kim1, Probe, Purpose};

use super::{BRK, JSR, Points, Trigger};
use crate::Symbols;
use crate::addresses::mirrors;

/// RTI, RTS and JMP indirect: the last is how a routine returns past arguments that follow its call.
const RETURNS: [u8; 3] = [0x40, 0x60, 0x6C];

/// Where a command wants the machine to get to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    None,
    /// The end of this many instructions.
    Steps(u64),
    /// The end of the next instruction or, if that is a call, of the routine. `slot` is S.
    Over {
        slot: u8,
    },
    /// The return that follows a pull from this place in the stack page, or from above it.
    Return {
        slot: u8,
    },
    Address(u16),
}

/// Why the machine has stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    Goal,
    Breakpoint(usize),
    Watchpoint {
        number: usize,
        access: Access,
        by: u16,
    },
}

impl Stop {
    /// A sentence, unless the stop is just what was asked for.
    pub(crate) fn describe(self, kim: &Kim1, symbols: &Symbols) -> Option<String> {
        match self {
            Stop::Goal => None,
            Stop::Breakpoint(number) => {
                let place = symbols.place(kim.registers().pc);
                Some(format!("breakpoint {number}: reached {place}"))
            }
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

pub(crate) struct Watcher {
    /// The triggers at each address, as bits.
    triggers: Box<[u8; 0x1_0000]>,
    goal: Goal,
    /// Where the latest step began, and its opcode. An interrupt counts as BRK.
    instruction: u16,
    opcode: u8,
    /// Whether the pull that [`Goal::Return`] waits for has come.
    unwound: bool,
    /// What the latest step did to watched addresses.
    accesses: Vec<Access>,
    arrived: bool,
    stopped: bool,
}

impl Watcher {
    pub(super) fn new(points: &Points, kim: &Kim1, goal: Goal) -> Watcher {
        let mut triggers = Box::new([0; 0x1_0000]);
        for point in points.iter() {
            for address in point.range.clone() {
                for alias in mirrors(kim, address) {
                    triggers[usize::from(alias)] |= point.trigger as u8;
                }
            }
        }
        Watcher {
            triggers,
            goal,
            instruction: 0,
            opcode: 0,
            unwound: false,
            accesses: Vec::new(),
            arrived: false,
            stopped: false,
        }
    }

    /// Says whether the run that has just ended was stopped for good reason.
    pub(super) fn take_stop(&mut self, points: &Points, kim: &Kim1) -> Option<Stop> {
        if !std::mem::take(&mut self.stopped) {
            return None;
        }
        let by = self.instruction;
        let watchpoint = self.accesses.drain(..).find_map(|access| {
            let number = points.hit(kim, trigger(access), access.address, access.data)?;
            Some(Stop::Watchpoint { number, access, by })
        });
        let breakpoint = || {
            let number = points.hit(kim, Trigger::Run, kim.registers().pc, 0);
            number.filter(|_| !kim.is_jammed()).map(Stop::Breakpoint)
        };
        watchpoint
            .or_else(breakpoint)
            .or(self.arrived.then_some(Stop::Goal))
    }

    fn has_arrived(&mut self, pc: u16) -> bool {
        match &mut self.goal {
            Goal::None => false,
            Goal::Steps(left) => {
                *left = left.saturating_sub(1);
                *left == 0
            }
            &mut Goal::Over { slot } if self.opcode == JSR => {
                self.goal = Goal::Return { slot };
                false
            }
            Goal::Over { .. } => true,
            Goal::Return { .. } => self.unwound && RETURNS.contains(&self.opcode),
            Goal::Address(address) => *address == pc,
        }
    }
}

fn trigger(access: Access) -> Trigger {
    if access.is_write {
        Trigger::Write
    } else {
        Trigger::Read
    }
}

impl Probe for Watcher {
    fn access(&mut self, access: Access) {
        match access.purpose {
            Purpose::Opcode => (self.instruction, self.opcode) = (access.address, access.data),
            Purpose::Preempted => (self.instruction, self.opcode) = (access.address, BRK),
            Purpose::Operand | Purpose::Dummy => {}
            Purpose::Data | Purpose::Stack | Purpose::Vector => {
                if let Goal::Return { slot } = self.goal {
                    let is_pull = access.purpose == Purpose::Stack && !access.is_write;
                    self.unwound |= is_pull && access.address as u8 >= slot;
                }
                if self.triggers[usize::from(access.address)] & trigger(access) as u8 != 0 {
                    self.accesses.push(access);
                }
            }
        }
    }

    fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
        self.arrived = self.has_arrived(pc);
        let is_marked = self.triggers[usize::from(pc)] & Trigger::Run as u8 != 0;
        self.stopped = self.arrived || is_marked || !self.accesses.is_empty();
        if self.stopped {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
