//! Where the cycles went, routine by routine.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use kim1_board::monitor::ROM;
use kim1_board::{Access, Cycles, Probe, Purpose};

use super::frames::likely_frames;
use crate::history::Timeline;
use crate::opcodes::{BRK, JSR};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Routine {
    /// Code that nothing called, in RAM or in ROM.
    Program,
    Monitor,
    At(u16),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub own: Cycles,
    /// With what it called.
    pub total: Cycles,
    pub calls: u64,
}

struct Call {
    routine: Routine,
    /// Where in the stack page the high byte of its return address is.
    slot: u8,
    began: Cycles,
}

struct Profiler {
    tallies: BTreeMap<Routine, Tally>,
    calls: Vec<Call>,
    /// What is running, and since when.
    current: (Routine, Cycles),
    now: Cycles,
    is_call: bool,
    /// The highest place on the stack that this instruction has used.
    slot: Option<u8>,
}

impl Profiler {
    /// Ends the calls whose return addresses lie at or below this place.
    fn unwind(&mut self, slot: u8) {
        while let Some(call) = self.calls.pop_if(|call| call.slot <= slot) {
            // The outermost call of a recursion covers the others.
            if self.calls.iter().all(|outer| outer.routine != call.routine) {
                self.tallies.entry(call.routine).or_default().total += self.now - call.began;
            }
        }
    }

    fn routine_at(&self, pc: u16) -> Routine {
        match self.calls.last() {
            Some(call) => call.routine,
            None if ROM.contains(&pc) => Routine::Monitor,
            None => Routine::Program,
        }
    }

    fn change_to(&mut self, routine: Routine) {
        let (last, since) = std::mem::replace(&mut self.current, (routine, self.now));
        self.tallies.entry(last).or_default().own += self.now - since;
    }
}

impl Probe for Profiler {
    fn access(&mut self, access: Access) {
        self.now = Cycles(access.cycle.0 + 1);
        match access.purpose {
            Purpose::Opcode => self.is_call = matches!(access.data, JSR | BRK),
            Purpose::Preempted => self.is_call = true,
            Purpose::Stack => self.slot = self.slot.max(Some(access.address as u8)),
            _ => {}
        }
    }

    fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
        if let Some(slot) = self.slot.take() {
            // A push that high means that the stack has been set afresh.
            self.unwind(slot);
            if self.is_call {
                let (routine, began) = (Routine::At(pc), self.now);
                self.calls.push(Call {
                    routine,
                    slot,
                    began,
                });
                self.tallies.entry(routine).or_default().calls += 1;
            }
        }
        let routine = self.routine_at(pc);
        if routine != self.current.0 {
            self.change_to(routine);
        }
        ControlFlow::Continue(())
    }
}

/// The routines of this much of the latest history, the busiest first.
pub(crate) fn profile(timeline: &Timeline, time: Cycles) -> Vec<(Routine, Tally)> {
    let mut moment = timeline.moment_at(timeline.now() - time);
    let (kim, began) = (&moment.kim, moment.kim.now());
    let calls = likely_frames(kim).into_iter().rev().map(|frame| {
        let target = [1, 2].map(|n| kim.peek(frame.from.wrapping_add(n)));
        let (routine, slot) = (Routine::At(u16::from_le_bytes(target)), frame.slot);
        Call {
            routine,
            slot,
            began,
        }
    });
    let mut profiler = Profiler {
        tallies: BTreeMap::new(),
        calls: calls.collect(),
        current: (Routine::Program, began),
        now: began,
        is_call: false,
        slot: None,
    };
    profiler.current.0 = profiler.routine_at(kim.registers().pc);
    _ = timeline.replay(&mut moment, timeline.now(), Some(&mut profiler));
    profiler.change_to(Routine::Program);
    profiler.unwind(0xFF);

    let mut rows: Vec<_> = profiler.tallies.into_iter().collect();
    rows.retain(|(_, tally)| tally.own.max(tally.total) > Cycles(0));
    rows.sort_by_key(|(_, tally)| Reverse(tally.own));
    rows
}
