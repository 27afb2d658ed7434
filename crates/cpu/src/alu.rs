//! Arithmetic and its flags. Nothing here takes a cycle.

use core::hint::cold_path;

use crate::Bus;
use crate::cycles::Core;

impl<B: Bus> Core<'_, B> {
    /// Sets N and Z from a value, and returns the value.
    #[inline(always)]
    pub(crate) fn nz(&mut self, value: u8) -> u8 {
        self.p.set_result(value);
        value
    }

    /// ADC. In decimal mode each half of a byte is a digit, and 6 is added to one that passes 9.
    #[inline(always)]
    pub(crate) fn add(&mut self, operand: u8) {
        let (a, carry) = (self.a, u8::from(self.p.c));
        self.add_binary(operand);
        if !self.p.d {
            return;
        }
        cold_path();
        // Z stays that of the binary sum. N and V are taken between the two digits' corrections.
        let mut low = (a & 0x0F) + (operand & 0x0F) + carry;
        if low > 9 {
            low = (low + 6) & 0x0F | 0x10;
        }
        let sum = u16::from(a & 0xF0) + u16::from(operand & 0xF0) + u16::from(low);
        self.p.set_nz(sum & 0x80 != 0, self.p.z());
        self.p.v = overflows(a, operand, sum as u8);
        self.p.c = sum >= 0xA0;
        self.a = (sum + if self.p.c { 0x60 } else { 0 }) as u8;
    }

    /// SBC, which adds the operand's complement. So a set carry means that there is no borrow.
    #[inline(always)]
    pub(crate) fn subtract(&mut self, operand: u8) {
        let half_borrow = self.a & 0x0F < (operand & 0x0F) + u8::from(!self.p.c);
        self.add_binary(!operand);
        if !self.p.d {
            return;
        }
        cold_path();
        // All four flags stay those of the binary difference.
        if half_borrow {
            self.a = self.a & 0xF0 | self.a.wrapping_sub(6) & 0x0F;
        }
        if !self.p.c {
            self.a = self.a.wrapping_sub(0x60);
        }
    }

    #[inline(always)]
    fn add_binary(&mut self, operand: u8) {
        let sum = u16::from(self.a) + u16::from(operand) + u16::from(self.p.c);
        self.p.c = sum > 0xFF;
        self.p.v = overflows(self.a, operand, sum as u8);
        self.a = self.nz(sum as u8);
    }

    /// Subtracts without borrow or decimal mode, setting N, Z and C.
    #[inline(always)]
    pub(crate) fn difference(&mut self, register: u8, operand: u8) -> u8 {
        self.p.c = register >= operand;
        self.nz(register.wrapping_sub(operand))
    }

    #[inline(always)]
    pub(crate) fn asl(&mut self, value: u8) -> u8 {
        self.p.c = value & 0x80 != 0;
        self.nz(value << 1)
    }

    #[inline(always)]
    pub(crate) fn lsr(&mut self, value: u8) -> u8 {
        self.p.c = value & 0x01 != 0;
        self.nz(value >> 1)
    }

    #[inline(always)]
    pub(crate) fn rol(&mut self, value: u8) -> u8 {
        let rotated = value << 1 | u8::from(self.p.c);
        self.p.c = value & 0x80 != 0;
        self.nz(rotated)
    }

    #[inline(always)]
    pub(crate) fn ror(&mut self, value: u8) -> u8 {
        if self.lacks_ror {
            cold_path();
            return self.nz(value << 1);
        }
        let rotated = value >> 1 | u8::from(self.p.c) << 7;
        self.p.c = value & 0x01 != 0;
        self.nz(rotated)
    }

    #[inline(always)]
    pub(crate) fn inc(&mut self, value: u8) -> u8 {
        self.nz(value.wrapping_add(1))
    }

    #[inline(always)]
    pub(crate) fn dec(&mut self, value: u8) -> u8 {
        self.nz(value.wrapping_sub(1))
    }
}

/// Whether two addends of one sign gave a sum of the other.
#[inline(always)]
fn overflows(a: u8, b: u8, sum: u8) -> bool {
    (a ^ sum) & (b ^ sum) & 0x80 != 0
}
