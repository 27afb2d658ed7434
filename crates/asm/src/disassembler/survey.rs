//! Tells code from data. A wrong guess makes the source harder to read, but never changes a byte.

use crate::instruction::Instruction;
use crate::names::monitor_name;
use crate::opcodes::{Cpu, Mode};
use crate::output::ADDRESS_SPACE;

/// How many instructions must run cleanly to a jump or return for unreached bytes to pass as code.
const CONVINCING_RUN: usize = 3;
/// How many printable bytes in a row pass as text.
pub(super) const SHORTEST_TEXT: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Data,
    Opcode,
    Operand,
}

pub(super) struct Survey {
    pub(super) cpu: Cpu,
    /// `None` where the image has no byte.
    pub(super) memory: Vec<Option<u8>>,
    pub(super) uses: Vec<Use>,
}

impl Survey {
    pub(super) fn of(memory: Vec<Option<u8>>, cpu: Cpu, entries: &[u16]) -> Self {
        let mut survey = Self {
            cpu,
            memory,
            uses: vec![Use::Data; ADDRESS_SPACE],
        };
        for &entry in entries {
            survey.follow(entry.into());
        }
        // Code that only a vector or a table of addresses leads to.
        for (address, run) in survey.runs().into_iter().enumerate() {
            if run.is_some_and(|run| run >= CONVINCING_RUN) && !survey.starts_text(address) {
                survey.follow(address);
            }
        }
        survey
    }

    /// The instruction at an address, if it is whole and would assemble back to the same bytes.
    pub(super) fn instruction(&self, address: usize) -> Option<Instruction> {
        let byte = |offset| self.memory.get(address + offset).copied().flatten();
        let instruction = Instruction::decode(
            self.cpu,
            address as u16,
            [byte(0)?, byte(1).unwrap_or(0), byte(2).unwrap_or(0)],
        );
        let is_whole = (0..instruction.bytes().len()).all(|offset| byte(offset).is_some());
        let wraps = instruction
            .branch_target()
            .is_some_and(|target| u16::try_from(target).is_err());
        let is_usual = self.cpu.instructions().is_preferred(instruction.opcode?);
        (is_whole && is_usual && !wraps).then_some(instruction)
    }

    /// As [`instruction`](Self::instruction), if none of its bytes is taken as code yet.
    fn unclaimed(&self, address: usize) -> Option<Instruction> {
        let is_free = |instruction: &Instruction| {
            self.uses[address..][..instruction.bytes().len()]
                .iter()
                .all(|&byte| byte == Use::Data)
        };
        self.instruction(address).filter(is_free)
    }

    /// Marks all the code that can be reached from an address.
    fn follow(&mut self, entry: usize) {
        let mut pending = vec![entry];
        while let Some(address) = pending.pop() {
            let Some(instruction) = self.unclaimed(address) else {
                continue;
            };
            let next = address + instruction.bytes().len();
            self.uses[address..next].fill(Use::Operand);
            self.uses[address] = Use::Opcode;
            pending.extend(destination(&instruction));
            pending.extend((!instruction.ends_flow()).then_some(next));
        }
    }

    /// For each address, how many instructions lead from it to a jump, a return or known code.
    fn runs(&self) -> Vec<Option<usize>> {
        let mut runs = vec![None; ADDRESS_SPACE];
        for address in (0..ADDRESS_SPACE).rev() {
            let Some(instruction) = self
                .unclaimed(address)
                .filter(|found| self.is_plausible(found))
            else {
                continue;
            };
            let next = address + instruction.bytes().len();
            runs[address] = if instruction.ends_flow() || self.uses.get(next) == Some(&Use::Opcode)
            {
                Some(1)
            } else {
                runs.get(next).copied().flatten().map(|run: usize| run + 1)
            };
        }
        runs
    }

    /// Whether bytes that nothing leads to look more like this instruction than like data.
    fn is_plausible(&self, instruction: &Instruction) -> bool {
        let is_padding = instruction.bytes()[0] == 0;
        let goes_nowhere = destination(instruction)
            .is_some_and(|to| self.memory[to].is_none() && monitor_name(to as u16).is_none());
        !is_padding && !goes_nowhere
    }

    fn starts_text(&self, address: usize) -> bool {
        let ahead = self.memory[address..].first_chunk::<SHORTEST_TEXT>();
        ahead.is_some_and(|bytes| bytes.iter().all(|byte| byte.as_ref().is_some_and(is_text)))
    }
}

/// Whether a byte can go in a string as it is.
pub(super) fn is_text(byte: &u8) -> bool {
    matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')
}

/// Where a branch, jump or call goes.
fn destination(instruction: &Instruction) -> Option<usize> {
    let opcode = instruction.opcode?;
    match (opcode.mnemonic, opcode.mode) {
        ("jmp" | "jsr", Mode::Absolute) => instruction.operand_address().map(usize::from),
        _ => instruction.branch_target()?.try_into().ok(),
    }
}
