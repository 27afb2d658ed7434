//! The NMOS 6502, one bus access a cycle.
//!
//! ```text
//!            +--------+
//!     IRQ -->|        |--> A0-A15
//!     NMI -->|  6502  |<-> D0-D7
//!     RES -->|        |--> R/W, SYNC
//!            +--------+
//! ```
//!
//! The chip reads or writes in every cycle, even when it has no use for the result, and so does
//! this model: each call of [`Bus::read`] or [`Bus::write`] is one cycle, and the bus keeps the
//! clock. All 256 opcodes are here. Execution stops only between instructions.
//!
//! ```
//! use kim1_cpu::{Bus, Cpu, Purpose};
//!
//! struct Ram([u8; 256]);
//!
//! impl Bus for Ram {
//!     fn read(&mut self, address: u16, _: Purpose) -> u8 {
//!         self.0[usize::from(address as u8)]
//!     }
//!     fn write(&mut self, address: u16, data: u8, _: Purpose) {
//!         self.0[usize::from(address as u8)] = data;
//!     }
//! }
//!
//! let mut ram = Ram([0; 256]);
//! ram.0[..4].copy_from_slice(&[0xA9, 0x2A, 0x85, 0x10]); // LDA #$2A, STA $10
//! Cpu::default().run_while(&mut ram, |_, pc| pc != 4);
//! assert_eq!(ram.0[0x10], 0x2A);
//! ```
//!
//! # How it works
//!
//! A processor is emulated by a loop: fetch the opcode at the program counter, `match` on it, and
//! do what the chip would. Here each instruction is ordinary code that makes the chip's accesses
//! in the chip's order. `LDA $1234,X` is these:
//!
//! | Cycle | Reads | Why |
//! |---|---|---|
//! | 1 | PC | The opcode, BD |
//! | 2 | PC + 1 | The address's low byte, 34 |
//! | 3 | PC + 2 | Its high byte, 12. Meanwhile X is added to the low byte |
//! | 4 | 12xx | The operand, unless that sum carried |
//! | 5 | 13xx | Only if it did: the operand, from the next page |
//!
//! So there is no table of cycle counts. An instruction takes as long as its accesses do, and a
//! device sees each one in the cycle in which the real one would.
//!
//! # Reading the source
//!
//! 1. `registers.rs` has what a program sees, and `bus.rs` what the rest of the machine sees.
//! 2. `cycles.rs` has `step`, which runs one instruction, and the cycles that all are made of.
//! 3. `opcodes.rs` is the `match`. Follow opcode BD from there to `lda` in `instructions.rs`, and
//!    on to `load` in `addressing.rs`.
//! 4. `alu.rs` does the arithmetic, and `flags.rs` keeps its flags.
//! 5. `interrupts.rs` has IRQ, NMI, BRK and reset.
//! 6. This file has the loop round `step`.
//!
//! The rest can wait: `undocumented.rs` has the opcodes that MOS left undefined, `control.rs` saves
//! the state that is in no register, and `cmos/` is the 65C02. Every `#[inline]` and `cold_path` is
//! only for speed.

#![no_std]

mod addressing;
mod alu;
mod bus;
mod cmos;
mod control;
mod cycles;
mod flags;
mod instructions;
mod interrupts;
mod opcodes;
mod registers;
mod undocumented;

use core::hint::cold_path;
use core::mem::take;

pub use bus::{Bus, Lines, Purpose};
pub use registers::{Registers, Status};

use cycles::Core;
use interrupts::Latches;

/// A 6502 between two instructions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cpu {
    /// The registers that a program sees.
    pub registers: Registers,
    latches: Latches,
    state: State,
    lacks_ror: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Running,
    /// RES has been low; the reset sequence comes next.
    Resetting,
    /// A JAM opcode has stopped the sequencer.
    Jammed,
    /// A 65C02 has met WAI.
    Waiting,
}

impl Cpu {
    /// A chip from before June 1976. Its ROR shifts left, brings in 0 and leaves the carry alone.
    pub fn without_ror() -> Cpu {
        Cpu {
            lacks_ror: true,
            ..Cpu::default()
        }
    }

    /// Pulses RES. The next step is the seven-cycle reset sequence.
    pub fn reset(&mut self) {
        self.latches = Latches::default();
        self.state = State::Resetting;
    }

    /// Whether a JAM opcode has halted the chip. Only a reset restarts it.
    pub fn is_jammed(&self) -> bool {
        self.state == State::Jammed
    }

    /// Whether the chip is running, with no interrupt seen or waiting to be served. Only then may
    /// it move to a bus without [`Bus::INTERRUPTS`].
    #[doc(hidden)]
    pub fn is_undisturbed(&self) -> bool {
        self.state == State::Running && self.latches == Latches::default()
    }

    /// Whether a 65C02 is waiting after WAI.
    #[doc(hidden)]
    pub fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    /// Makes up for one of the last cycles of the latest instruction, which ran on a bus without
    /// [`Bus::INTERRUPTS`] although these lines were asserted. The I flag must not have changed since.
    #[doc(hidden)]
    pub fn sample_late(&mut self, lines: Lines) {
        self.latches.sample(lines, self.registers.p.i);
    }

    /// Runs one instruction, one interrupt or reset sequence, or one cycle of a jam.
    pub fn step(&mut self, bus: &mut impl Bus) {
        self.run_while(bus, |_, _| false);
    }

    /// Takes one step, then more for as long as `proceed` allows. It is given the bus and the
    /// program counter after each.
    #[inline(always)]
    pub fn run_while<B: Bus>(&mut self, bus: &mut B, mut proceed: impl FnMut(&mut B, u16) -> bool) {
        let mut is_first = true;
        self.run_asking_first(bus, |bus, pc| take(&mut is_first) || proceed(bus, pc));
    }

    /// As [`run_while`](Self::run_while), but `proceed` is asked before the first step too. The loop
    /// then has one way in, so the compiler can join that test to the jump to each opcode.
    // Inlined so that the registers, and the caller's bus, can live in the host's registers.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_asking_first<B: Bus>(
        &mut self,
        bus: &mut B,
        mut proceed: impl FnMut(&mut B, u16) -> bool,
    ) {
        let mut core = Core::new(self, bus);
        'run: {
            if self.state == State::Resetting {
                cold_path();
                if !proceed(core.bus, core.pc) {
                    break 'run;
                }
                core.reset();
                self.state = State::Running;
            }
            if self.state == State::Running {
                loop {
                    if !proceed(core.bus, core.pc) {
                        cold_path();
                        break 'run;
                    }
                    if core.step().is_break() {
                        break;
                    }
                }
                self.state = State::Jammed;
            }
            cold_path();
            while proceed(core.bus, core.pc) {
                core.idle_read(0xFFFF);
            }
        }
        core.store_in(self);
    }
}
