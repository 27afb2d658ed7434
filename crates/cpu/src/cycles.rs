//! The chip at work, and the single cycles that instructions are made of.
//!
//! Every method of [`Core`] is inlined into one run loop. If any were not, the registers would
//! have to live in memory.

use core::ops::ControlFlow;

use crate::flags::Flags;
use crate::interrupts::Latches;
use crate::{Bus, Cpu, Purpose, Registers};

/// A [`Cpu`] while it runs: a working copy of its registers, and the bus that it is plugged into.
pub(crate) struct Core<'a, B> {
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    pub p: Flags,
    pub latches: Latches,
    pub lacks_ror: bool,
    pub bus: &'a mut B,
}

impl<'a, B: Bus> Core<'a, B> {
    #[inline(always)]
    pub(crate) fn new(cpu: &Cpu, bus: &'a mut B) -> Self {
        let Cpu {
            registers,
            latches,
            lacks_ror,
            ..
        } = *cpu;
        let Registers { pc, a, x, y, s, p } = registers;
        Core {
            pc,
            a,
            x,
            y,
            s,
            p: Flags::new(p),
            latches,
            lacks_ror,
            bus,
        }
    }

    #[inline(always)]
    pub(crate) fn registers(&self) -> Registers {
        let Core { pc, a, x, y, s, .. } = *self;
        Registers {
            pc,
            a,
            x,
            y,
            s,
            p: self.p.status(),
        }
    }

    #[inline(always)]
    pub(crate) fn store_in(&self, cpu: &mut Cpu) {
        cpu.registers = self.registers();
        cpu.latches = self.latches;
    }

    /// One instruction, or the interrupt that displaces it. Breaks on a JAM.
    #[inline(always)]
    pub(crate) fn step(&mut self) -> ControlFlow<()> {
        if B::INTERRUPTS && self.latches.interrupt_next {
            self.interrupt();
            return ControlFlow::Continue(());
        }
        let opcode = self.read_code(Purpose::Opcode);
        self.pc = self.pc.wrapping_add(1);
        self.execute(opcode)
    }

    #[inline(always)]
    pub(crate) fn read(&mut self, address: u16, purpose: Purpose) -> u8 {
        let data = self.bus.read(address, purpose);
        self.sample_lines();
        data
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, address: u16, data: u8, purpose: Purpose) {
        self.bus.write(address, data, purpose);
        self.sample_lines();
    }

    /// Reads at the program counter, while that is still in or just after this instruction.
    #[inline(always)]
    pub(crate) fn read_code(&mut self, purpose: Purpose) -> u8 {
        let data = self.bus.read_code(self.pc, purpose);
        self.sample_lines();
        data
    }

    /// Reads the next byte of the instruction.
    #[inline(always)]
    pub(crate) fn fetch(&mut self) -> u8 {
        let data = self.read_code(Purpose::Operand);
        self.pc = self.pc.wrapping_add(1);
        data
    }

    /// A cycle of internal work, with this left on the address bus.
    #[inline(always)]
    pub(crate) fn idle_read(&mut self, address: u16) {
        self.read(address, Purpose::Dummy);
    }

    /// A cycle of internal work, with the program counter on the address bus.
    #[inline(always)]
    pub(crate) fn idle(&mut self) {
        self.read_code(Purpose::Dummy);
    }

    /// A cycle of internal work, with the stack pointer on the address bus.
    #[inline(always)]
    pub(crate) fn idle_on_stack(&mut self) {
        self.idle_read(self.stack_address());
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, data: u8) {
        self.write(self.stack_address(), data, Purpose::Stack);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    pub(crate) fn pull(&mut self) -> u8 {
        self.s = self.s.wrapping_add(1);
        self.read(self.stack_address(), Purpose::Stack)
    }

    #[inline(always)]
    pub(crate) fn move_stack(&mut self, s: u8) {
        self.s = s;
        self.bus.stack_moved(s);
    }

    #[inline(always)]
    pub(crate) fn push_pc(&mut self) {
        let [low, high] = self.pc.to_le_bytes();
        self.push(high);
        self.push(low);
    }

    #[inline(always)]
    pub(crate) fn pull_pc(&mut self) {
        self.pc = u16::from_le_bytes([self.pull(), self.pull()]);
    }

    #[inline(always)]
    fn stack_address(&self) -> u16 {
        0x0100 | u16::from(self.s)
    }
}
