//! The opcodes that MOS left undefined, under their usual names. Most are two instructions that
//! the decoder starts at once.

use crate::addressing::{FixUp, Mode, crosses_page};
use crate::cycles::Core;
use crate::{Bus, Purpose};

/// The bits of A that ANE and LXA read as 1. It varies from chip to chip; this is the commonest.
const MAGIC: u8 = 0xEE;

impl<B: Bus> Core<'_, B> {
    /// ASL, then ORA.
    #[inline(always)]
    pub(crate) fn slo(&mut self, mode: Mode) {
        let result = self.modify(mode, Self::asl);
        self.a = self.nz(self.a | result);
    }

    /// ROL, then AND.
    #[inline(always)]
    pub(crate) fn rla(&mut self, mode: Mode) {
        let result = self.modify(mode, Self::rol);
        self.a = self.nz(self.a & result);
    }

    /// LSR, then EOR.
    #[inline(always)]
    pub(crate) fn sre(&mut self, mode: Mode) {
        let result = self.modify(mode, Self::lsr);
        self.a = self.nz(self.a ^ result);
    }

    /// ROR, then ADC.
    #[inline(always)]
    pub(crate) fn rra(&mut self, mode: Mode) {
        let result = self.modify(mode, Self::ror);
        self.add(result);
    }

    /// DEC, then CMP.
    #[inline(always)]
    pub(crate) fn dcp(&mut self, mode: Mode) {
        let result = self.modify(mode, Self::dec);
        self.difference(self.a, result);
    }

    /// INC, then SBC.
    #[inline(always)]
    pub(crate) fn isc(&mut self, mode: Mode) {
        let result = self.modify(mode, Self::inc);
        self.subtract(result);
    }

    /// LDA and LDX.
    #[inline(always)]
    pub(crate) fn lax(&mut self, mode: Mode) {
        self.lda(mode);
        self.x = self.a;
    }

    /// A, X and S all become the operand AND S.
    #[inline(always)]
    pub(crate) fn las(&mut self) {
        let operand = self.load(Mode::AbsY);
        self.move_stack(self.s & operand);
        self.a = self.nz(self.s);
        self.x = self.s;
    }

    /// AND, with N copied to C.
    #[inline(always)]
    pub(crate) fn anc(&mut self) {
        self.and(Mode::Imm);
        self.p.c = self.p.n();
    }

    /// AND, then LSR.
    #[inline(always)]
    pub(crate) fn alr(&mut self) {
        self.and(Mode::Imm);
        self.a = self.lsr(self.a);
    }

    /// AND, then ROR, with the adder's flags and decimal correction.
    #[inline(always)]
    pub(crate) fn arr(&mut self) {
        let masked = self.a & self.fetch();
        self.a = self.ror(masked);
        self.p.c = masked & 0x80 != 0;
        self.p.v = (masked ^ self.a) & 0x40 != 0;
        if self.p.d {
            if masked & 0x0F >= 0x05 {
                self.a = self.a & 0xF0 | self.a.wrapping_add(6) & 0x0F;
            }
            self.p.c = masked >= 0x50;
            if self.p.c {
                self.a = self.a.wrapping_add(0x60);
            }
        }
    }

    /// TXA and AND, fighting over the internal bus.
    #[inline(always)]
    pub(crate) fn ane(&mut self) {
        self.a = (self.a | MAGIC) & self.x;
        self.and(Mode::Imm);
    }

    /// LAX immediate, with the same fight.
    #[inline(always)]
    pub(crate) fn lxa(&mut self) {
        self.a |= MAGIC;
        self.and(Mode::Imm);
        self.x = self.a;
    }

    /// X becomes (A AND X) minus the operand, with the flags of CMP.
    #[inline(always)]
    pub(crate) fn sbx(&mut self) {
        let operand = self.fetch();
        self.x = self.difference(self.a & self.x, operand);
    }

    /// SHA, SHX and SHY. The register meets the base's page number plus one on the internal bus,
    /// so both the byte stored and, across a page, the page stored to are their AND.
    #[inline(always)]
    pub(crate) fn store_and_high(&mut self, mode: Mode, register: u8) {
        let (base, index) = self.base_and_index(mode);
        let mut address = self.indexed(base, index, FixUp::Always);
        let data = register & ((base >> 8) as u8).wrapping_add(1);
        if crosses_page(base, address) {
            address = u16::from_le_bytes([address as u8, data]);
        }
        self.write(address, data, Purpose::Data);
    }

    /// SHA, with A AND X left in S.
    #[inline(always)]
    pub(crate) fn tas(&mut self) {
        self.move_stack(self.a & self.x);
        self.store_and_high(Mode::AbsY, self.s);
    }

    /// The cycles in which the sequencer runs down. From then on the address bus stays at FFFF.
    #[inline(always)]
    pub(crate) fn jam(&mut self) {
        self.idle();
        self.idle_read(0xFFFF);
        self.idle_read(0xFFFE);
        self.idle_read(0xFFFE);
    }
}
