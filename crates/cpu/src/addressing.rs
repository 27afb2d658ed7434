//! Addressing modes: the cycles between an opcode and its operand.

use crate::cycles::Core;
use crate::{Bus, Purpose};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// `A`
    Acc,
    /// `#nn`
    Imm,
    /// `nn`
    Zp,
    /// `nn,X`
    ZpX,
    /// `nn,Y`
    ZpY,
    /// `nnnn`
    Abs,
    /// `nnnn,X`
    AbsX,
    /// `nnnn,Y`
    AbsY,
    /// `(nn,X)`
    IndX,
    /// `(nn),Y`
    IndY,
}

/// Indexing adds to the low byte first and reads there while the carry is still on its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FixUp {
    /// A load keeps that byte if there was no carry.
    IfCarry,
    /// A write can't be taken back, so it always waits the cycle.
    Always,
}

/// `address` as it stands before the carry out of its low byte has reached `base`'s page.
#[inline(always)]
pub(crate) fn before_carry(base: u16, address: u16) -> u16 {
    base & 0xFF00 | address & 0x00FF
}

#[inline(always)]
pub(crate) fn crosses_page(base: u16, address: u16) -> bool {
    base ^ address > 0xFF
}

impl<B: Bus> Core<'_, B> {
    /// Reads an instruction's operand.
    #[inline(always)]
    pub(crate) fn load(&mut self, mode: Mode) -> u8 {
        if mode == Mode::Imm {
            return self.fetch();
        }
        let address = self.address(mode, FixUp::IfCarry);
        self.read(address, Purpose::Data)
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, mode: Mode, data: u8) {
        let address = self.address(mode, FixUp::Always);
        self.write(address, data, Purpose::Data);
    }

    /// Read, modify, write. The old value is written back while the ALU makes the new one.
    #[inline(always)]
    pub(crate) fn modify(&mut self, mode: Mode, change: impl FnOnce(&mut Self, u8) -> u8) -> u8 {
        if mode == Mode::Acc {
            self.idle();
            self.a = change(self, self.a);
            return self.a;
        }
        let address = self.address(mode, FixUp::Always);
        let old = self.read(address, Purpose::Data);
        self.write(address, old, Purpose::Dummy);
        let new = change(self, old);
        self.write(address, new, Purpose::Data);
        new
    }

    /// Makes the cycles that work out where the operand is, and returns that address.
    #[inline(always)]
    fn address(&mut self, mode: Mode, fix_up: FixUp) -> u16 {
        match mode {
            Mode::Zp => self.fetch().into(),
            Mode::ZpX => self.zero_page_indexed(self.x).into(),
            Mode::ZpY => self.zero_page_indexed(self.y).into(),
            Mode::Abs => self.fetch_address(),
            Mode::IndX => {
                let pointer = self.zero_page_indexed(self.x);
                self.read_pointer(pointer.into())
            }
            Mode::AbsX | Mode::AbsY | Mode::IndY => {
                let (base, index) = self.base_and_index(mode);
                self.indexed(base, index, fix_up)
            }
            Mode::Acc | Mode::Imm => unreachable!("these modes have no address"),
        }
    }

    /// The two halves of an `AbsX`, `AbsY` or `IndY` address.
    #[inline(always)]
    pub(crate) fn base_and_index(&mut self, mode: Mode) -> (u16, u8) {
        let base = if mode == Mode::IndY {
            let pointer = self.fetch();
            self.read_pointer(pointer.into())
        } else {
            self.fetch_address()
        };
        (base, if mode == Mode::AbsX { self.x } else { self.y })
    }

    #[inline(always)]
    pub(crate) fn indexed(&mut self, base: u16, index: u8, fix_up: FixUp) -> u16 {
        let address = base.wrapping_add(index.into());
        if fix_up == FixUp::Always || crosses_page(base, address) {
            self.idle_read(before_carry(base, address));
        }
        address
    }

    #[inline(always)]
    fn zero_page_indexed(&mut self, index: u8) -> u8 {
        let base = self.fetch();
        self.idle_read(base.into());
        base.wrapping_add(index)
    }

    #[inline(always)]
    pub(crate) fn fetch_address(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    /// A pointer never crosses a page: one at xxFF has its high byte at xx00.
    #[inline(always)]
    pub(crate) fn read_pointer(&mut self, at: u16) -> u16 {
        let low = self.read(at, Purpose::Data);
        let high = self.read(before_carry(at, at.wrapping_add(1)), Purpose::Data);
        u16::from_le_bytes([low, high])
    }
}
