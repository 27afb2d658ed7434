//! What can be told of bytes by reading them as code, without running them.

use std::collections::BTreeSet;
use std::iter::successors;

use kim1_asm::{Cpu, Instruction};
use kim1_board::Processor;
use kim1_board::monitor::ROM;
use kim1_formats::Image;

pub(super) const BRK: u8 = 0x00;
const JSR: u8 = 0x20;
pub(super) const RTI: u8 = 0x40;
const JMP: u8 = 0x4C;
pub(super) const RTS: u8 = 0x60;

/// So many sound instructions in a row are code, however they end.
const LONG_STRETCH: usize = 64;

/// Every place that looks like a JSR or JMP, and where it leads. Data can look like one too.
pub(in crate::load) fn jump_targets(image: &Image) -> impl Iterator<Item = u16> {
    let jumps = image.iter().filter(|(_, byte)| matches!(*byte, JSR | JMP));
    jumps.filter_map(|(address, _)| {
        let operand = |offset| image.get(address.checked_add(offset)?);
        Some(u16::from_le_bytes([operand(1)?, operand(2)?]))
    })
}

/// An image, as a processor would read it.
pub(super) struct Code {
    bytes: Vec<Option<u8>>,
    cpu: Cpu,
}

/// All that some entries lead to, whichever way their branches go.
#[derive(Default)]
pub(super) struct Reach {
    /// Whether an instruction begins at each address.
    instructions: Vec<bool>,
    /// Whether a jump or call leads to where there is neither a loaded byte nor ROM.
    pub has_loose_end: bool,
    /// The addresses in operands that are read and never stored to, as tables are.
    pub tables: BTreeSet<u16>,
    /// Where jumps, calls and branches lead.
    pub targets: BTreeSet<u16>,
    /// Where calls do.
    pub calls: BTreeSet<u16>,
}

impl Reach {
    pub(super) fn has(&self, address: u16) -> bool {
        self.instructions[usize::from(address)]
    }
}

impl Code {
    pub(super) fn new(images: &[&Image], processor: Processor) -> Code {
        let mut bytes = vec![None; 0x1_0000];
        for (address, byte) in images.iter().flat_map(|image| image.iter()) {
            bytes[usize::from(address)] = Some(byte);
        }
        let cpu = match processor {
            Processor::Cmos => Cpu::Cmos,
            _ => Cpu::Nmos,
        };
        Code { bytes, cpu }
    }

    pub(super) fn byte(&self, address: u16) -> Option<u8> {
        self.bytes[usize::from(address)]
    }

    pub(super) fn has(&self, address: u16) -> bool {
        self.byte(address).is_some()
    }

    pub(super) fn is_documented(&self, opcode: u8) -> bool {
        let instruction = Instruction::decode(self.cpu, 0, [opcode, 0, 0]);
        instruction.mnemonic().is_some()
    }

    /// Whether a program could begin with the instruction here. Few do with one that needs a
    /// register or a flag to have been set. Text can begin with a JSR, which is a space.
    pub(super) fn opens_well(&self, address: u16) -> bool {
        const OPENINGS: [&str; 18] = [
            "cld", "sed", "sei", "cli", "clc", "sec", "nop", "lda", "ldx", "ldy", "jmp", "jsr",
            "inc", "dec", "sta", "stz", "tsx", "bra",
        ];
        let mnemonic = self.instruction(address).and_then(|first| first.mnemonic());
        let is_letter = |n| matches!(self.byte(address.wrapping_add(n)), Some(b' '..=b'~'));
        mnemonic.is_some_and(|mnemonic| OPENINGS.contains(&mnemonic)) && !(0..8).all(is_letter)
    }

    /// Whether the code before this address can't run on into it, so that a routine may begin here.
    pub(super) fn follows_an_end(&self, address: u16) -> bool {
        let before = |distance| self.byte(address.wrapping_sub(distance));
        matches!(before(1), None | Some(RTS | RTI)) || before(3) == Some(JMP)
    }

    /// The opcodes from here on, with no branch or call taken, to the first jump or return.
    pub(super) fn opcodes_from(&self, start: u16) -> impl Iterator<Item = u8> {
        let addresses = successors(Some(start), |&at| next(at, &self.instruction(at)?));
        addresses.filter_map(|address| self.byte(address))
    }

    pub(super) fn reach(&self, entries: impl IntoIterator<Item = u16>) -> Reach {
        let (mut reach, mut stored) = (Reach::default(), BTreeSet::new());
        reach.instructions = vec![false; self.bytes.len()];
        let mut waiting = Vec::from_iter(entries);
        while let Some(address) = waiting.pop() {
            let Some(instruction) = self.instruction(address).filter(|_| !reach.has(address))
            else {
                continue;
            };
            reach.instructions[usize::from(address)] = true;
            let operand = instruction.operand_address();
            match (destination(&instruction), instruction.mnemonic()) {
                (Some(target), mnemonic) => {
                    reach.has_loose_end |= self.is_loose(target);
                    reach
                        .calls
                        .extend((mnemonic == Some("jsr")).then_some(target));
                }
                (_, Some("sta" | "stx" | "sty" | "stz" | "inc" | "dec")) => stored.extend(operand),
                _ => reach.tables.extend(operand),
            }
            let branch = instruction.branch_target().map(|target| target as u16);
            let target = destination(&instruction).or(branch);
            reach.targets.extend(target);
            waiting.extend(target.into_iter().chain(next(address, &instruction)));
        }
        reach.tables.retain(|address| !stored.contains(address));
        reach
    }

    /// Each address that opens well and begins a stretch of sound code which nothing runs on into.
    pub(super) fn stretches(&self) -> Vec<u16> {
        let (mut found, mut code_until) = (Vec::new(), 0);
        for address in 0..=u16::MAX {
            if address >= code_until
                && self.opens_well(address)
                && let Some(end) = self.end_of_stretch(address)
            {
                found.push(address);
                code_until = end.max(address);
            }
        }
        found
    }

    fn end_of_stretch(&self, mut address: u16) -> Option<u16> {
        // Data may follow a branch that is always taken, or a call that prints it.
        let mut possible_end = None;
        for count in 0..self.bytes.len() {
            let is_sound = |instruction: &Instruction| {
                instruction.bytes() != [BRK]
                    && !destination(instruction).is_some_and(|target| self.is_loose(target))
            };
            let Some(instruction) = self.instruction(address).filter(is_sound) else {
                return possible_end.or((count >= LONG_STRETCH).then_some(address));
            };
            let goes_on = next(address, &instruction).is_some();
            address = address.saturating_add(instruction.bytes().len() as u16);
            if !goes_on {
                break;
            }
            if instruction.branch_target().is_some() || destination(&instruction).is_some() {
                possible_end = Some(address);
            }
        }
        Some(address)
    }

    fn is_loose(&self, target: u16) -> bool {
        !self.has(target) && !ROM.contains(&target)
    }

    /// The documented instruction that is loaded here, if there is one.
    fn instruction(&self, address: u16) -> Option<Instruction> {
        let operand = |offset| self.byte(address.wrapping_add(offset)).unwrap_or_default();
        let bytes = [self.byte(address)?, operand(1), operand(2)];
        Some(Instruction::decode(self.cpu, address, bytes)).filter(|it| it.mnemonic().is_some())
    }
}

/// Where a JSR or a plain JMP leads.
fn destination(instruction: &Instruction) -> Option<u16> {
    let is_jump = matches!(instruction.bytes()[0], JSR | JMP);
    instruction.operand_address().filter(|_| is_jump)
}

/// The instruction that this one can run on into.
fn next(address: u16, instruction: &Instruction) -> Option<u16> {
    match instruction.mnemonic()? {
        "jmp" | "rts" | "rti" | "brk" | "bra" => None,
        _ => address.checked_add(instruction.bytes().len() as u16),
    }
}
