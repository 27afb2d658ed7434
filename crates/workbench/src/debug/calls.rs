//! The routines that `call` has run, so that their cycles go back and forth with the machine.

use kim1_board::{Cycles, Kim1};

use super::{Frame, Goal};
use crate::change::Change;

/// A call from outside the machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    /// When the routine's first instruction began.
    began: Cycles,
    /// PC and S before the call, and so after it.
    pc: u16,
    s: u8,
    /// When it returned, if it has in this history.
    ended: Option<Cycles>,
}

impl Call {
    /// One from where the machine stands.
    pub(crate) fn from(kim: &Kim1) -> Call {
        Call {
            began: kim.now(),
            pc: kim.registers().pc,
            s: kim.registers().s,
            ended: None,
        }
    }

    /// What a JSR would push, in that order.
    pub(crate) fn return_address(self) -> [u8; 2] {
        self.pc.wrapping_sub(1).to_be_bytes()
    }

    /// Whether a frame is one of the routine's own making.
    pub(crate) fn has_made(self, frame: &Frame) -> bool {
        frame.slot < self.s
    }

    pub(crate) fn goal(self) -> Goal {
        Goal::return_from(self.s)
    }
}

/// In the order that they were made.
#[derive(Default)]
pub(crate) struct Calls(Vec<Call>);

impl Calls {
    pub(crate) fn follow(&mut self, change: Change<'_>, now: Cycles) {
        match change {
            Change::Restarted { .. } | Change::Restored(_) => self.0.clear(),
            Change::Branched { .. } => {
                self.0.retain(|call| call.began <= now);
                for call in &mut self.0 {
                    call.ended.take_if(|ended| *ended > now);
                }
            }
            Change::Wound => {}
        }
    }

    pub(crate) fn add(&mut self, call: Call) {
        self.0.push(call);
    }

    fn latest(&self, now: Cycles) -> Option<usize> {
        self.0.iter().rposition(|call| call.began <= now)
    }

    /// The cycles of the latest call, once it has returned.
    pub(crate) fn cycles(&self, now: Cycles) -> Option<Cycles> {
        let call = self.0[self.latest(now)?];
        Some(call.ended.filter(|&ended| ended <= now)? - call.began)
    }

    /// The latest call, if the machine is still within it.
    pub(crate) fn under_way(&self, kim: &Kim1) -> Option<Call> {
        let call = self.0[self.latest(kim.now())?];
        let stacked = [call.s, call.s.wrapping_sub(1)].map(|s| kim.peek(0x0100 | u16::from(s)));
        let is_stacked = kim.registers().s < call.s && stacked == call.return_address();
        (is_stacked && self.cycles(kim.now()).is_none()).then_some(call)
    }

    /// The cycles of a call, if the machine has just returned from it.
    pub(crate) fn finish(&mut self, call: Call, kim: &Kim1) -> Option<Cycles> {
        let (now, registers) = (kim.now(), kim.registers());
        let known = self.0.iter_mut().rfind(|it| it.began == call.began)?;
        // In a replay, the next command may have moved the registers on already.
        if known.ended != Some(now) && (registers.pc, registers.s) != (call.pc, call.s) {
            return None;
        }
        known.ended = Some(now);
        Some(now - call.began)
    }
}
