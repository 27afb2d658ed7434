//! The 65C02, with Rockwell's and WDC's additions.
//!
//! The `mos6502` crate works out each instruction, and it knows how many cycles one takes but not
//! what is on the bus in each. So its accesses come first, and idle cycles make up the time.
//! Interrupts and reset are the NMOS chip's, except that they clear decimal mode.

use mos6502::Variant;
use mos6502::cpu::{CPU, WaitState};
use mos6502::instruction::{Instruction, W65C02S};
use mos6502::registers::{StackPointer, Status};

use crate::cycles::Core;
use crate::{Bus, Cpu, Purpose, State};

impl Cpu {
    /// As [`run_while`](Self::run_while), with a 65C02 in the socket. STP counts as a jam. The bus
    /// needs [`Bus::INTERRUPTS`] for anything to end a WAI.
    pub fn run_as_65c02_while<B: Bus>(
        &mut self,
        bus: &mut B,
        mut proceed: impl FnMut(&mut B, u16) -> bool,
    ) {
        let mut core = Core::new(self, bus);
        loop {
            self.state = core.step_65c02(self.state);
            if !proceed(core.bus, core.pc) {
                break;
            }
        }
        core.store_in(self);
    }
}

impl<B: Bus> Core<'_, B> {
    fn step_65c02(&mut self, state: State) -> State {
        match state {
            State::Jammed => {
                self.idle();
                return State::Jammed;
            }
            State::Waiting => {
                self.idle();
                let woken = self.latches.interrupt_next || self.bus.lines().irq && self.p.i;
                return if woken {
                    State::Running
                } else {
                    State::Waiting
                };
            }
            State::Running if !self.latches.interrupt_next => return self.execute_65c02(),
            State::Running => self.interrupt(),
            State::Resetting => self.reset(),
        }
        self.p.d = false;
        State::Running
    }

    fn execute_65c02(&mut self) -> State {
        let before = self.registers();
        let mut chip = CPU::new(
            Adapter {
                core: self,
                cycles: 0,
                length: 1,
                uses_stack: false,
            },
            W65C02S,
        );
        let registers = &mut chip.registers;
        (registers.accumulator, registers.index_x, registers.index_y) =
            (before.a, before.x, before.y);
        (registers.program_counter, registers.stack_pointer) = (before.pc, StackPointer(before.s));
        registers.status = Status::from_bits_retain(before.p.into());

        let instruction = chip
            .fetch_next_and_decode()
            .expect("the 65C02 has no undefined opcode");
        chip.execute_instruction(instruction);

        let state = match chip.wait_state() {
            WaitState::Running => State::Running,
            WaitState::WaitingForInterrupt => State::Waiting,
            WaitState::WaitingForReset => State::Jammed,
        };
        let (after, idle_cycles) = (
            chip.registers,
            chip.cycles.saturating_sub(chip.memory.cycles.into()),
        );
        (0..idle_cycles).for_each(|_| self.idle());
        (self.a, self.x, self.y) = (after.accumulator, after.index_x, after.index_y);
        (self.pc, self.s) = (after.program_counter, after.stack_pointer.0);
        self.p.set_byte(after.status.bits());
        state
    }
}

/// Our bus as the crate wants it, for one instruction.
struct Adapter<'a, 'b, B> {
    core: &'a mut Core<'b, B>,
    cycles: u16,
    /// The instruction's bytes, which the crate reads before anything else.
    length: u16,
    uses_stack: bool,
}

impl<B> Adapter<'_, '_, B> {
    fn next_purpose(&mut self, address: u16) -> Purpose {
        self.cycles += 1;
        match self.cycles {
            1 => Purpose::Opcode,
            n if n <= self.length => Purpose::Operand,
            _ if !self.uses_stack => Purpose::Data,
            _ if address >> 8 == 1 => Purpose::Stack,
            _ => Purpose::Vector,
        }
    }
}

impl<B: Bus> mos6502::memory::Bus for Adapter<'_, '_, B> {
    fn get_byte(&mut self, address: u16) -> u8 {
        use Instruction::*;
        let purpose = self.next_purpose(address);
        let data = self.core.read(address, purpose);
        if purpose == Purpose::Opcode
            && let Some((instruction, mode)) = W65C02S::decode(data)
        {
            self.length += mode.extra_bytes();
            self.uses_stack = matches!(
                instruction,
                BRKcld | JSR | RTS | RTI | PHA | PHP | PHX | PHY | PLA | PLP | PLX | PLY
            );
        }
        data
    }

    fn set_byte(&mut self, address: u16, data: u8) {
        let purpose = self.next_purpose(address);
        self.core.write(address, data, purpose);
    }
}
