//! As much of the machine as decides which key comes next.

use kim1_board::monitor::ROM;
use kim1_workbench::{Answer, Workbench};

use super::lesson::{Bytes, Step};
use crate::debugger::{self, Keying};

#[derive(Clone, PartialEq)]
pub(super) struct Sight {
    /// What the monitor is doing, unless a program has the machine.
    pub monitor: Option<Keying>,
    /// Whether the processor is neither in the lesson's program nor in the ROM.
    pub is_astray: bool,
    /// The address that the PC key would open.
    pub saved_pc: u16,
    pub sst: bool,
    pub jumper: bool,
    /// What the addresses that matter to the step hold.
    pub memory: Bytes,
    /// Whether the program is to fit, and the verdict holds an earlier run against it.
    pub is_blamed: bool,
}

impl Sight {
    pub(super) fn of(bench: &mut Workbench, step: &Step) -> Sight {
        let monitor = debugger::keying(bench);
        let (kim, mut memory) = (bench.machine(), step.wanted());
        memory
            .iter_mut()
            .for_each(|(&at, byte)| *byte = kim.peek(at));
        let pc = kim.registers().pc;
        Sight {
            monitor,
            is_astray: !memory.contains_key(&pc) && !ROM.contains(&pc),
            saved_pc: debugger::saved_registers(kim).pc,
            sst: kim.sst(),
            jumper: kim.jumper(),
            memory,
            is_blamed: step.must_fit() && bench.verdict().answer == Answer::DoesNotFit,
        }
    }

    /// Those of these bytes that memory does not hold.
    pub(super) fn lacks(&self, mut bytes: Bytes) -> Bytes {
        bytes.retain(|at, byte| self.memory.get(at) != Some(byte));
        bytes
    }
}
