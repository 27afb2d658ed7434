//! Three 6502s on flat RAM. Each runs from one address until it reaches another.

use kim1_cpu::Cpu;
use mos6502::instruction::Nmos6502;
use robo6502::Cpu as _;

use crate::support::Flat;

pub(crate) type Core = fn(&mut [u8; 0x1_0000], u16, u16);

/// Returns the cycles taken, which are the same for any exact core.
#[inline(never)]
pub(crate) fn count_cycles(ram: &mut [u8; 0x1_0000], start: u16, end: u16) -> u64 {
    let (mut cpu, mut bus) = (Cpu::default(), Flat { ram, cycles: 0 });
    cpu.registers.pc = start;
    cpu.run_while(&mut bus, |_, pc| pc != end);
    bus.cycles
}

pub(crate) fn ours(ram: &mut [u8; 0x1_0000], start: u16, end: u16) {
    std::hint::black_box(count_cycles(ram, start, end));
}

struct Ram<'a>(&'a mut [u8; 0x1_0000]);

impl mos6502::memory::Bus for Ram<'_> {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn set_byte(&mut self, address: u16, data: u8) {
        self.0[usize::from(address)] = data;
    }
}

pub(crate) fn mos6502(ram: &mut [u8; 0x1_0000], start: u16, end: u16) {
    let mut cpu = mos6502::cpu::CPU::new(Ram(ram), Nmos6502);
    cpu.registers.program_counter = start;
    while cpu.registers.program_counter != end {
        cpu.single_step();
    }
    std::hint::black_box(cpu.cycles);
}

impl robo6502::Sys for Ram<'_> {
    fn read(&mut self, address: u16) -> Option<u8> {
        Some(self.0[usize::from(address)])
    }

    fn write(&mut self, address: u16, data: u8) -> Option<()> {
        self.0[usize::from(address)] = data;
        Some(())
    }
}

pub(crate) fn robo6502(ram: &mut [u8; 0x1_0000], start: u16, end: u16) {
    let (mut cpu, mut ram) = (robo6502::Nmos::standard(), Ram(ram));
    cpu.set_pc(start);
    while cpu.pc() != end {
        cpu.run_instruction(&mut ram);
    }
}
