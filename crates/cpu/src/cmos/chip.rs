//! The `mos6502` crate's processor, and our corrections to it.

use core::hint::cold_path;

use mos6502::Variant;
use mos6502::cpu::{CPU, WaitState};
use mos6502::instruction::{AddressingMode, Instruction, OpInput, W65C02S};
use mos6502::registers::{StackPointer, Status};

use super::adapter::Adapter;
use crate::addressing::crosses_page;
use crate::cycles::Core;
use crate::{Bus, Purpose, State};

/// The crate's processor, which holds the registers for as long as instructions follow each other.
pub(super) struct Chip<'a, B: Bus>(CPU<Adapter<'a, B>, W65C02S>);

impl<'a, B: Bus> Chip<'a, B> {
    #[inline(always)]
    pub(super) fn take_over(core: Core<'a, B>) -> Self {
        let ours = core.registers();
        let adapter = Adapter {
            core,
            cycles: 0,
            uses_stack: false,
            data: 0,
        };
        let mut chip = CPU::new(adapter, W65C02S);
        let its = &mut chip.registers;
        (its.accumulator, its.index_x, its.index_y) = (ours.a, ours.x, ours.y);
        (its.program_counter, its.stack_pointer) = (ours.pc, StackPointer(ours.s));
        its.status = Status::from_bits_retain(ours.p.into());
        Chip(chip)
    }

    #[inline(always)]
    pub(super) fn hand_back(self) -> (Core<'a, B>, State) {
        let state = match self.0.wait_state() {
            WaitState::Running => State::Running,
            WaitState::WaitingForInterrupt => State::Waiting,
            WaitState::WaitingForReset => State::Jammed,
        };
        let (its, mut core) = (self.0.registers, self.0.memory.core);
        (core.a, core.x, core.y) = (its.accumulator, its.index_x, its.index_y);
        (core.pc, core.s) = (its.program_counter, its.stack_pointer.0);
        core.p.set_byte(its.status.bits());
        (core, state)
    }

    /// Runs until something other than an instruction comes next. Returns the last answer of
    /// `proceed`. Opcodes are `decoded` as they are met.
    #[inline(always)]
    pub(super) fn run_while(
        &mut self,
        decoded: &mut [Option<Decoded>; 256],
        proceed: &mut impl FnMut(&mut B, u16) -> bool,
    ) -> bool {
        loop {
            self.execute(decoded);
            let core = &mut self.0.memory.core;
            if !proceed(core.bus, self.0.registers.program_counter) {
                return false;
            }
            if B::INTERRUPTS && core.latches.interrupt_next
                || self.0.wait_state() != WaitState::Running
            {
                return true;
            }
        }
    }

    #[inline(always)]
    fn execute(&mut self, decoded: &mut [Option<Decoded>; 256]) {
        let chip = &mut self.0;
        let (adapter, registers) = (&mut chip.memory, &mut chip.registers);
        let start = registers.program_counter;
        if B::INTERRUPTS {
            adapter.core.p.i = registers.status.contains(Status::PS_DISABLE_INTERRUPTS);
        }
        let mut pc = start;
        let opcode = adapter.fetch(&mut pc, Purpose::Opcode);
        let it = *decoded[usize::from(opcode)].get_or_insert_with(|| Decoded::new(opcode));
        adapter.cycles = 0;
        let input = adapter.input(it.mode, &mut pc, registers);
        registers.program_counter = pc;
        adapter.uses_stack = it.uses_stack;
        chip.cycles = 0;
        if it.needs_correction {
            cold_path();
            self.execute_and_correct(it, input);
        } else {
            chip.execute_instruction((it.instruction, it.mode, input));
        }
        let length = pc.wrapping_sub(start) as u8;
        let idle_cycles = self.0.cycles as u8 - length - self.0.memory.cycles;
        let core = &mut self.0.memory.core;
        if B::INTERRUPTS {
            core.pc = start;
            (0..idle_cycles).for_each(|_| core.idle());
        } else {
            core.bus.idle(start, idle_cycles);
        }
    }

    /// Mends what the crate gets wrong or doesn't tell.
    #[inline(never)]
    fn execute_and_correct(&mut self, it: Decoded, input: OpInput) {
        use Instruction::*;
        let chip = &mut self.0;
        let before = chip.registers;
        chip.execute_instruction((it.instruction, it.mode, input));
        let operand = match input {
            OpInput::UseImmediate(byte) => byte,
            _ => chip.memory.data,
        };
        match it.instruction {
            // The crate counts a taken branch twice, and times indexed shifts as on the NMOS chip.
            BRA | ASL | LSR | ROL | ROR => chip.cycles -= 1,
            // These take no longer across a page.
            INC | DEC | NOPAX | NOPAX8 => chip.cycles -= u64::from(input.page_crossed()),
            // These take longer if taken, like any branch.
            BBR(bit) | BBS(bit)
                if (operand >> bit & 1 != 0) == matches!(it.instruction, BBS(_)) =>
            {
                let far = crosses_page(before.program_counter, chip.registers.program_counter);
                chip.cycles += 1 + u64::from(far);
            }
            // V is the NMOS chip's.
            ADC if before.status.contains(Status::PS_DECIMAL_MODE) => {
                let core = &mut chip.memory.core;
                core.a = before.accumulator;
                core.p.set_byte(before.status.bits());
                core.add(operand);
                chip.registers.status.set(Status::PS_OVERFLOW, core.p.v);
            }
            TXS => chip.memory.core.bus.stack_moved(before.index_x),
            _ => {}
        }
    }
}

/// What an opcode means.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Decoded {
    instruction: Instruction,
    mode: AddressingMode,
    uses_stack: bool,
    /// Whether [`Chip::execute_and_correct`] has anything to do.
    needs_correction: bool,
}

impl Decoded {
    #[cold]
    fn new(opcode: u8) -> Decoded {
        use Instruction::*;
        let (instruction, mode) = W65C02S::decode(opcode).expect("every opcode is defined");
        let is_indexed = matches!(mode, AddressingMode::AbsoluteX);
        Decoded {
            instruction,
            mode,
            uses_stack: matches!(
                instruction,
                BRKcld | JSR | RTS | RTI | PHA | PHP | PHX | PHY | PLA | PLP | PLX | PLY
            ),
            needs_correction: match instruction {
                ASL | LSR | ROL | ROR | INC | DEC | NOPAX | NOPAX8 => is_indexed,
                _ => matches!(instruction, BRA | BBR(_) | BBS(_) | ADC | TXS),
            },
        }
    }
}
