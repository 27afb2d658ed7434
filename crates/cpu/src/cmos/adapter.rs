//! The 65C02's bus cycles. The `mos6502` crate could fetch and address for itself, but takes half as
//! long again, and would not say what each access is for.

use mos6502::instruction::{AddressingMode, OpInput};
use mos6502::registers::Registers;

use crate::addressing::crosses_page;
use crate::cycles::Core;
use crate::{Bus, Purpose};

/// Our bus as `mos6502` wants it.
pub(super) struct Adapter<'a, B> {
    pub core: Core<'a, B>,
    /// The accesses that this instruction has made, other than to fetch itself.
    pub cycles: u8,
    pub uses_stack: bool,
    /// The last byte that the crate has read.
    pub data: u8,
}

impl<B: Bus> Adapter<'_, B> {
    /// Fetches the rest of an instruction, and follows any pointer.
    #[inline(always)]
    pub(super) fn input(
        &mut self,
        mode: AddressingMode,
        pc: &mut u16,
        registers: &Registers,
    ) -> OpInput {
        use AddressingMode::*;
        let (x, y) = (registers.index_x, registers.index_y);
        if matches!(mode, Accumulator | Implied) {
            return OpInput::UseImplied;
        }
        let first = self.fetch(pc, Purpose::Operand);
        let mut word = || u16::from_le_bytes([first, self.fetch(pc, Purpose::Operand)]);
        let (base, index) = match mode {
            Immediate => return OpInput::UseImmediate(first),
            Relative => return OpInput::UseRelative(first as i8 as u16),
            ZeroPageRelative => {
                let (zp_address, relative) = (first, (word() as i16 >> 8) as u16);
                return OpInput::UseBitBranch {
                    zp_address,
                    relative,
                };
            }
            ZeroPage => (first.into(), 0),
            ZeroPageX => (first.wrapping_add(x).into(), 0),
            ZeroPageY => (first.wrapping_add(y).into(), 0),
            Absolute => (word(), 0),
            AbsoluteX => (word(), x),
            AbsoluteY => (word(), y),
            ZeroPageIndirect => (self.zero_page_pointer(first), 0),
            IndexedIndirectX => (self.zero_page_pointer(first.wrapping_add(x)), 0),
            IndirectIndexedY => (self.zero_page_pointer(first), y),
            Indirect | AbsoluteIndexedIndirect => {
                let at = word().wrapping_add(if matches!(mode, Indirect) {
                    0
                } else {
                    x.into()
                });
                (self.pointer([at, at.wrapping_add(1)]), 0)
            }
            _ => unreachable!("only other processors have this mode"),
        };
        let address = base.wrapping_add(index.into());
        let page_crossed = crosses_page(base, address);
        OpInput::UseAddress {
            address,
            page_crossed,
        }
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self, pc: &mut u16, purpose: Purpose) -> u8 {
        let byte = self.core.bus.read_code(*pc, purpose);
        self.core.sample_lines();
        *pc = pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    fn zero_page_pointer(&mut self, at: u8) -> u16 {
        self.pointer([at.into(), at.wrapping_add(1).into()])
    }

    #[inline]
    fn pointer(&mut self, halves: [u16; 2]) -> u16 {
        self.cycles += 2;
        u16::from_le_bytes(halves.map(|at| self.core.read(at, Purpose::Data)))
    }

    #[inline(always)]
    fn purpose(&self, address: u16) -> Purpose {
        match self.uses_stack {
            false => Purpose::Data,
            true if address >> 8 == 1 => Purpose::Stack,
            true => Purpose::Vector,
        }
    }
}

impl<B: Bus> mos6502::memory::Bus for Adapter<'_, B> {
    #[inline(always)]
    fn get_byte(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.data = self.core.read(address, self.purpose(address));
        self.data
    }

    #[inline(always)]
    fn set_byte(&mut self, address: u16, data: u8) {
        self.cycles += 1;
        self.core.write(address, data, self.purpose(address));
    }
}
