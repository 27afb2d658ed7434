//! The rule of docs/check.md at its plainest, on another 6502 and a board of its own.
//!
//! It knows no monitor, so its programs must not call one, and must end by jumping to themselves.

use std::collections::{BTreeMap, BTreeSet};

use kim1_asm::{Assembly, Content};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::registers::StackPointer;

/// PHA, PLA, JSR and RTS.
const STACKERS: [u8; 4] = [0x48, 0x68, 0x20, 0x60];
const TXS: u8 = 0x9A;
/// LDA, STA, INC and JSR, absolute.
const ABSOLUTE: [u8; 4] = [0xAD, 0x8D, 0xEE, 0x20];

#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub inside: BTreeSet<u16>,
    pub outside: BTreeSet<u16>,
    pub overflows: bool,
}

/// 1K that comes round again every 8K, and a log of addresses, each with whether it was written.
struct Board([u8; 0x400], Vec<(u16, bool)>);

impl mos6502::memory::Bus for Board {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.1.push((address, false));
        *self.0.get(usize::from(address % 0x2000)).unwrap_or(&0)
    }

    fn set_byte(&mut self, address: u16, data: u8) {
        self.1.push((address, true));
        if let Some(cell) = self.0.get_mut(usize::from(address % 0x2000)) {
            *cell = data;
        }
    }
}

impl Findings {
    fn keep(&mut self, address: u16) {
        match address {
            ..=0xEE | 0x200..=0x3FF => self.inside.insert(address),
            _ => self.outside.insert(address),
        };
    }
}

pub(crate) fn judge(assembly: &Assembly) -> Findings {
    let (mut found, mut board) = (Findings::default(), Board([0; 0x400], Vec::new()));
    let mut names = BTreeMap::<u16, BTreeSet<u16>>::new();
    for region in assembly.regions() {
        (region.address..)
            .take(region.length)
            .for_each(|address| found.keep(address));
    }
    for segment in assembly.segments() {
        for (address, &byte) in (segment.address..0x400).zip(&segment.bytes) {
            board.0[usize::from(address)] = byte;
            names.entry(address).or_default().insert(address);
        }
    }

    let mut cpu = CPU::new(board, Nmos6502);
    (cpu.registers.program_counter, cpu.registers.stack_pointer) = (0x200, StackPointer(0xFF));
    let (mut ran, mut stack) = (BTreeSet::new(), Vec::new());
    loop {
        let pc = cpu.registers.program_counter;
        let opcode = cpu.memory.0[usize::from(pc)];
        cpu.single_step();
        ran.insert(pc);
        for (address, is_write) in std::mem::take(&mut cpu.memory.1) {
            let cell = address % 0x2000;
            if STACKERS.contains(&opcode) && cell >> 8 == 1 {
                match is_write {
                    true => stack.push(cell),
                    false => _ = stack.pop(),
                }
                found.overflows |= stack.len() > 256;
            } else if !stack.contains(&cell) {
                found.keep(cell);
                names
                    .entry(cell)
                    .or_default()
                    .extend(is_write.then_some(address));
            }
        }
        if opcode == TXS {
            stack.retain(|&cell| cell > 0x100 + u16::from(cpu.registers.index_x));
        }
        if cpu.registers.program_counter == pc {
            break;
        }
    }

    for (cell, names) in names.into_iter().filter(|(_, names)| names.len() > 1) {
        found
            .outside
            .extend(names.into_iter().filter(|&name| name != cell));
    }
    for region in assembly
        .regions()
        .iter()
        .filter(|it| it.content == Content::Code)
    {
        let bytes = &cpu.memory.0[usize::from(region.address)..];
        if !ran.contains(&region.address) && ABSOLUTE.contains(&bytes[0]) {
            found.keep(u16::from_le_bytes([bytes[1], bytes[2]]));
        }
    }
    found
}
