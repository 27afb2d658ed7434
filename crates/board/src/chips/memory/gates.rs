//! Two bits for each [`Use`] of each address. They are not hardware, and no program can see them.
//!
//! One is the gate, whose test is all that the fast loop pays. If it is open, the access goes
//! straight to memory. If it is shut, the access is shown to everyone who may care, such as a
//! breakpoint, and the gate opens if none of them cares about the next. So shutting a gate is always
//! safe, and costs only time.
//!
//! The other is the footprint, which the first such access leaves to show that there has been one.

use super::{Memory, Tag};
use crate::Use;

impl Tag {
    const GATES: u8 = 0b111 << 2;
    const FOOTPRINTS: u8 = 0b111 << 5;

    #[inline(always)]
    fn gate(how: Use) -> u8 {
        1 << 2 << how as u8
    }

    fn footprint(how: Use) -> u8 {
        1 << 5 << how as u8
    }

    fn set(&mut self, bits: u8, on: bool) {
        self.0 = self.0 & !bits | if on { bits } else { 0 };
    }
}

impl Memory {
    /// A byte of the instruction at `start`, whose gate is open.
    #[inline(always)]
    pub(crate) fn code(&self, start: u16, offset: u16) -> u8 {
        self.slots[usize::from(start) + usize::from(offset % 4)].byte
    }

    /// Stores the byte, if the gate is open.
    #[inline(always)]
    pub(crate) fn try_write(&mut self, address: u16, data: u8) -> bool {
        let is_open = self.is_open(address, Use::Write);
        if is_open {
            self.slots[usize::from(address)].byte = data;
        }
        is_open
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, address: u16, how: Use) -> bool {
        self.tag(address).has(Tag::gate(how))
    }

    /// Whether such an access needs nothing but the bytes at this very address.
    #[inline]
    pub(crate) fn can_open(&self, address: u16, how: Use) -> bool {
        match how {
            // In a card at the very top, an instruction's bytes would run on to 0000.
            Use::Run => address <= 0xFFFD && (0..3).all(|offset| self.is_plain(address + offset)),
            Use::Read => self.is_plain(address),
            Use::Write => self.tag(address).kind() == Tag::RAM,
        }
    }

    /// An address is never open for both running and writing. So if a program changes an opcode,
    /// the new one finds the gate shut.
    pub(crate) fn open(&mut self, address: u16, how: Use) {
        self.set_bits(address, Tag::gate(how), true);
        match how {
            Use::Run => self.shut(address, Use::Write),
            Use::Write => self.shut(address, Use::Run),
            Use::Read => {}
        }
    }

    pub(crate) fn shut(&mut self, address: u16, how: Use) {
        self.set_bits(address, Tag::gate(how), false);
    }

    pub(crate) fn shut_all(&mut self) {
        self.clear(Tag::GATES);
    }

    /// Notes a use of a decoded address.
    pub(crate) fn leave_footprint(&mut self, address: u16, how: Use) {
        self.set_bits(address, Tag::footprint(how), true);
    }

    pub(crate) fn has_footprint(&self, address: u16, how: Use) -> bool {
        self.tag(address).has(Tag::footprint(how))
    }

    pub(crate) fn wipe_footprints(&mut self) {
        self.clear(Tag::GATES | Tag::FOOTPRINTS);
    }

    fn set_bits(&mut self, address: u16, bits: u8, on: bool) {
        self.slots[usize::from(address)].tag.set(bits, on);
    }

    fn clear(&mut self, bits: u8) {
        for slot in &mut self.slots {
            slot.tag.set(bits, false);
        }
    }
}
