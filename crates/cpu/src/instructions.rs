//! The documented instructions, each as its cycles after the opcode fetch, in bus order.

use core::hint::cold_path;

use crate::addressing::{Mode, before_carry, crosses_page};
use crate::cycles::Core;
use crate::registers::BREAK;
use crate::{Bus, Purpose};

impl<B: Bus> Core<'_, B> {
    /// A one-byte, two-cycle instruction.
    #[inline(always)]
    pub(crate) fn implied(&mut self, work: impl FnOnce(&mut Self)) {
        self.idle();
        work(self);
    }

    #[inline(always)]
    pub(crate) fn lda(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.a = self.nz(operand);
    }

    #[inline(always)]
    pub(crate) fn ldx(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.x = self.nz(operand);
    }

    #[inline(always)]
    pub(crate) fn ldy(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.y = self.nz(operand);
    }

    #[inline(always)]
    pub(crate) fn ora(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.a = self.nz(self.a | operand);
    }

    #[inline(always)]
    pub(crate) fn and(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.a = self.nz(self.a & operand);
    }

    #[inline(always)]
    pub(crate) fn eor(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.a = self.nz(self.a ^ operand);
    }

    #[inline(always)]
    pub(crate) fn adc(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.add(operand);
    }

    #[inline(always)]
    pub(crate) fn sbc(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.subtract(operand);
    }

    #[inline(always)]
    pub(crate) fn compare(&mut self, mode: Mode, register: u8) {
        let operand = self.load(mode);
        self.difference(register, operand);
    }

    #[inline(always)]
    pub(crate) fn bit(&mut self, mode: Mode) {
        let operand = self.load(mode);
        self.p.set_nz(operand & 0x80 != 0, operand & self.a == 0);
        self.p.v = operand & 0x40 != 0;
    }

    #[inline(always)]
    pub(crate) fn pha(&mut self) {
        self.idle();
        self.push(self.a);
    }

    #[inline(always)]
    pub(crate) fn php(&mut self) {
        self.idle();
        self.push(self.p.byte() | BREAK);
    }

    #[inline(always)]
    pub(crate) fn pla(&mut self) {
        self.idle();
        self.idle_on_stack();
        let pulled = self.pull();
        self.a = self.nz(pulled);
    }

    #[inline(always)]
    pub(crate) fn plp(&mut self) {
        self.idle();
        self.idle_on_stack();
        let pulled = self.pull();
        self.p.set_byte(pulled);
    }

    #[inline(always)]
    pub(crate) fn branch(&mut self, taken: bool) {
        let offset = self.fetch() as i8;
        if !taken {
            return;
        }
        // A taken branch looks for an interrupt in its first cycle, and again only if it crosses
        // a page.
        let seen_early = self.latches.interrupt_next;
        self.idle();
        let target = self.pc.wrapping_add_signed(offset.into());
        if !crosses_page(self.pc, target) {
            self.latches.interrupt_next = seen_early;
        } else {
            cold_path();
            self.idle_read(before_carry(self.pc, target));
            self.latches.interrupt_next |= seen_early;
        }
        self.pc = target;
    }

    #[inline(always)]
    pub(crate) fn jmp(&mut self) {
        self.pc = self.fetch_address();
    }

    #[inline(always)]
    pub(crate) fn jmp_indirect(&mut self) {
        let pointer = self.fetch_address();
        self.pc = self.read_pointer(pointer);
    }

    /// The push comes between the target's two bytes, so what is pushed is JSR's last address.
    #[inline(always)]
    pub(crate) fn jsr(&mut self) {
        let low = self.fetch();
        self.idle_on_stack();
        self.push_pc();
        let high = self.read_code(Purpose::Operand);
        self.pc = u16::from_le_bytes([low, high]);
    }

    #[inline(always)]
    pub(crate) fn rts(&mut self) {
        self.idle();
        self.idle_on_stack();
        self.pull_pc();
        self.idle_read(self.pc);
        self.pc = self.pc.wrapping_add(1);
    }

    #[inline(always)]
    pub(crate) fn rti(&mut self) {
        self.plp();
        self.pull_pc();
    }
}
