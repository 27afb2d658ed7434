//! The opcodes that the workbench's tools look out for, and decoding what a machine would run.

use kim1_asm::{Cpu, Instruction};
use kim1_board::{Kim1, Processor};

pub(crate) const BRK: u8 = 0x00;
pub(crate) const JSR: u8 = 0x20;
pub(crate) const RTI: u8 = 0x40;
pub(crate) const RTS: u8 = 0x60;
pub(crate) const JMP_INDIRECT: u8 = 0x6C;
/// Only the 65C02 has these two.
pub(crate) const JMP_INDIRECT_X: u8 = 0x7C;
pub(crate) const WAI: u8 = 0xCB;

/// BIT and NOP absolute, which programs use to hop over the next two bytes. Those then make an
/// address that means nothing.
pub(crate) const SKIPS: [u8; 2] = [0x2C, 0x0C];

/// Whether it halts an NMOS 6502. Those that end in 2 do, but for LDX # and three NOPs.
pub(crate) fn is_jam(opcode: u8) -> bool {
    opcode & 0x0F == 0x02 && opcode & 0x90 != 0x80
}

/// Whether it reaches memory through an index or a pointer.
pub(crate) fn is_indexed(opcode: u8) -> bool {
    matches!(opcode & 0x1F, 0x01 | 0x03 | 0x11..=0x17 | 0x19 | 0x1B..)
}

/// All that this machine's processor can run.
pub(crate) fn instruction_set(kim: &Kim1) -> Cpu {
    match kim.processor() {
        Processor::Cmos => Cpu::Cmos,
        _ => Cpu::Undocumented,
    }
}

/// The part of an instruction set that its maker documented.
pub(crate) fn documented(cpu: Cpu) -> Cpu {
    match cpu {
        Cpu::Undocumented => Cpu::Nmos,
        other => other,
    }
}

/// The instruction that begins with this opcode, and has its operand in memory.
pub(crate) fn decode(kim: &Kim1, address: u16, opcode: u8) -> Instruction {
    let [low, high] = [1, 2].map(|n| kim.peek(address.wrapping_add(n)));
    Instruction::decode(instruction_set(kim), address, [opcode, low, high])
}
