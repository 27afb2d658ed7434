//! What the processor did, step by step.

use kim1_asm::Instruction;
use kim1_board::{Access, Cycles, Probe, Registers};

use crate::history::{Moment, Timeline};
use crate::opcodes::decode;

/// Whether a trace has a line for each instruction, or for each cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trace {
    Instructions,
    Bus,
}

/// One instruction, interrupt or idle cycle.
pub(crate) struct Step {
    pub began: Cycles,
    pub before: Registers,
    /// What stood at the program counter.
    pub instruction: Instruction,
    /// The instruction with the opcode that crossed the bus, which differs if no memory is there.
    pub fetched: Instruction,
    pub accesses: Vec<Access>,
    pub next_pc: u16,
}

impl Probe for Step {
    fn access(&mut self, access: Access) {
        self.accesses.push(access);
    }
}

/// From an earlier moment up to now. It works on that copy, so the machine is not disturbed.
pub(crate) fn steps_since(timeline: &Timeline, mut moment: Moment) -> impl Iterator<Item = Step> {
    std::iter::from_fn(move || {
        // Inputs come first, since they may change the instruction.
        let began = Some(moment.kim.now()).filter(|&then| then < timeline.now())?;
        _ = timeline.replay(&mut moment, began, None);
        let before = moment.kim.registers();
        let instruction = decode(&moment.kim, before.pc, moment.kim.peek(before.pc));
        let mut step = Step {
            began,
            before,
            instruction,
            fetched: instruction,
            accesses: Vec::new(),
            next_pc: 0,
        };
        _ = timeline.replay(&mut moment, began + Cycles(1), Some(&mut step));
        step.next_pc = moment.kim.registers().pc;
        if let Some(first) = step.accesses.first() {
            step.fetched = decode(&moment.kim, first.address, first.data);
        }
        Some(step)
    })
}
