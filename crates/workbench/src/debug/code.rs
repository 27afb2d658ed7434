//! Instructions in memory, and a line of text as an instruction.

use kim1_asm::{Assembler, Instruction};
use kim1_board::Kim1;

use super::{SourceLine, Symbols};
use crate::opcodes::{decode, documented, instruction_set};

/// An instruction in memory.
#[derive(Clone, Debug)]
pub struct Code {
    /// Where it begins.
    pub address: u16,
    /// Its bytes, decoded.
    pub instruction: Instruction,
    /// The line that it was assembled from, unless another opcode has taken its place.
    pub source: Option<SourceLine>,
}

impl Code {
    pub(crate) fn at(kim: &Kim1, symbols: &Symbols, address: u16) -> Code {
        let opcode = kim.peek(address);
        let source = symbols
            .line(address)
            .filter(|line| line.opcode.is_none_or(|it| it == opcode));
        Code {
            address,
            instruction: decode(kim, address, opcode),
            source: source.cloned(),
        }
    }
}

/// Where the instruction that ends just before an address begins. Without a source, that is the
/// last of the longest run of documented instructions that leads there.
pub(crate) fn instruction_before(kim: &Kim1, symbols: &Symbols, address: u16) -> u16 {
    const LONGEST_RUN: u16 = 24;
    let cpu = documented(instruction_set(kim));
    let last_of_run = |mut left: u16| loop {
        let at = address.wrapping_sub(left);
        let instruction = Instruction::decode(cpu, at, [kim.peek(at), 0, 0]);
        instruction.mnemonic()?;
        left = left.checked_sub(instruction.bytes().len() as u16)?;
        if left == 0 {
            return Some(at);
        }
    };
    let assembled = (1..=3).filter(|&back| symbols.line(address.wrapping_sub(back)).is_some());
    let mut runs = assembled.chain((1..=LONGEST_RUN).rev());
    runs.find_map(last_of_run)
        .unwrap_or(address.wrapping_sub(1))
}

/// The bytes of a line of source, which may use every known name.
pub(crate) fn assemble(
    kim: &Kim1,
    symbols: &Symbols,
    address: u16,
    line: &str,
) -> Result<Vec<u8>, String> {
    let with = |names: &mut dyn Iterator<Item = (&str, u16)>| {
        let define = |with: Assembler, (name, value): (&str, u16)| with.define(name, value.into());
        let assembler = names.fold(Assembler::new().cpu(instruction_set(kim)), define);
        assembler.assemble_line(address, line)
    };
    // Defining every name is slow, and is needed only for an odd one or to suggest a spelling.
    let bytes = with(&mut symbols.values_in(line)).or_else(|_| with(&mut symbols.values()));
    bytes.map_err(|errors| {
        let first = errors.diagnostics().iter().find(|found| found.is_error());
        let message = first.map_or("it can't be assembled", |first| first.message());
        match first.and_then(|first| first.help()) {
            Some(help) => format!("{message}; {help}"),
            None => message.into(),
        }
    })
}
