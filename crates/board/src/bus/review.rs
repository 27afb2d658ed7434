//! What becomes of an access that finds its gate shut.
//!
//! The gate stays shut if a trap, the diagnoser, single step or an awaited store must see the next
//! such access too. Otherwise it opens, and from then on the access costs the fast loop nothing.

use crate::board::Board;
use crate::observe::symptom::{Decimal, JMP, JMP_INDIRECT, JSR, RTS, Suspect};
use crate::{Device, Use};

impl Board {
    /// Has the run loop stop before and after each instruction at a decoded address, or no longer.
    pub(crate) fn mark(&mut self, address: u16, marked: bool) {
        self.marks.retain(|&other| other != address);
        self.marks.extend(marked.then_some(address));
        self.memory.shut(address, Use::Run);
    }

    /// Takes note of an access that found its gate shut, and says whether the gate could open.
    #[inline(always)]
    pub(super) fn review(&mut self, address: u16, how: Use, data: u8) -> bool {
        let (device, at) = self.memory.decode(address);
        self.memory.leave_footprint(at, how);
        let wants_next = match how {
            Use::Run => self.check_fetch(device, at, data) || self.single_steps(address),
            Use::Read => false,
            Use::Write => self.awaited_store.is_some_and(|(awaited, _)| awaited == at),
        };
        !wants_next && self.memory.can_open(address, how)
    }

    /// Pauses after an instruction that is to be diagnosed, and says whether it is one.
    fn check_fetch(&mut self, device: Device, at: u16, opcode: u8) -> bool {
        if self.marks.contains(&at) || device == Device::Nothing && self.checks.empty_fetches {
            self.pause_for(Suspect::Fetch);
        } else if self.checks.decimal && Decimal::of(opcode).is_some() {
            self.pause_for(Suspect::Decimal);
        } else {
            if self.checks.flow && (self.has_returned_oddly() || self.may_enter_rom(at, opcode)) {
                self.pause_for(Suspect::Flow);
            }
            return false;
        }
        true
    }

    /// Whether an RTS led to the latest instruction, which is outside the ROM and follows no JSR.
    pub(crate) fn has_returned_oddly(&self) -> bool {
        self.peek(self.previous_instruction) == RTS
            && self.peek(self.instruction.wrapping_sub(3)) != JSR
            && self.memory.decode(self.instruction).0 != Device::Rom
    }

    /// Whether the instruction `at` this address is outside the ROM, and may jump into it.
    pub(crate) fn may_enter_rom(&self, at: u16, opcode: u8) -> bool {
        let is_rom = |address| self.memory.decode(address).0 == Device::Rom;
        let page = || u16::from(self.peek(at.wrapping_add(2))) << 8;
        (opcode == JMP_INDIRECT || matches!(opcode, JMP | JSR) && is_rom(page())) && !is_rom(at)
    }
}
