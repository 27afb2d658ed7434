//! IRQ, NMI, BRK and reset: one seven-cycle sequence, entered four ways.
//!
//! The timing follows traces of a transistor-level simulation of the chip.

use crate::cycles::Core;
use crate::registers::BREAK;
use crate::{Bus, Lines, Purpose};

const NMI_VECTOR: u16 = 0xFFFA;
const RESET_VECTOR: u16 = 0xFFFC;
const IRQ_VECTOR: u16 = 0xFFFE;

/// What the chip remembers of its interrupt inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Latches {
    /// NMI was low in the last cycle.
    pub nmi_low: bool,
    /// NMI has fallen and has not been served.
    pub nmi_edge: bool,
    /// An interrupt was wanted in the last cycle.
    pub wanted: bool,
    /// What `wanted` was a cycle earlier. This is the one that counts when an instruction ends.
    pub interrupt_next: bool,
}

impl Latches {
    #[inline(always)]
    pub(crate) fn sample(&mut self, lines: Lines, irq_is_masked: bool) {
        self.nmi_edge |= lines.nmi & !self.nmi_low;
        self.nmi_low = lines.nmi;
        self.interrupt_next = self.wanted;
        self.wanted = self.nmi_edge | (lines.irq & !irq_is_masked);
    }
}

impl<B: Bus> Core<'_, B> {
    /// Ends a cycle, by looking at IRQ and NMI.
    #[inline(always)]
    pub(crate) fn sample_lines(&mut self) {
        if B::INTERRUPTS {
            self.latches.sample(self.bus.lines(), self.p.i);
        }
    }

    #[inline(always)]
    pub(crate) fn brk(&mut self) {
        self.idle();
        self.pc = self.pc.wrapping_add(1);
        self.enter_handler(BREAK);
    }

    #[inline(always)]
    pub(crate) fn interrupt(&mut self) {
        self.read(self.pc, Purpose::Preempted);
        self.idle();
        self.enter_handler(0);
    }

    #[inline(always)]
    fn enter_handler(&mut self, break_bit: u8) {
        self.push_pc();
        // The vector is chosen only now, so a late NMI takes over a BRK or an IRQ.
        let nmi = B::INTERRUPTS && self.latches.nmi_edge;
        let vector = if nmi { NMI_VECTOR } else { IRQ_VECTOR };
        let nmi_was_low = self.latches.nmi_low;
        self.push(self.p.byte() | break_bit);
        self.p.i = true;
        let low = self.read(vector, Purpose::Vector);
        // Edges up to here are lost. That is why the KIM-1's single step, which pulls NMI again
        // in this sequence's first cycle, stops only once. If this is no NMI, one that came too
        // late to take over is found again as long as the pin stays low.
        self.latches.nmi_edge = false;
        if !nmi {
            self.latches.nmi_low &= nmi_was_low;
        }
        let high = self.read(vector + 1, Purpose::Vector);
        self.pc = u16::from_le_bytes([low, high]);
        // A handler's first instruction always runs.
        self.latches.interrupt_next = false;
    }

    /// The interrupt sequence with R/W held high, so the three pushes store nothing.
    #[inline(always)]
    pub(crate) fn reset(&mut self) {
        self.read(self.pc, Purpose::Preempted);
        self.idle();
        for _ in 0..3 {
            self.idle_on_stack();
            self.s = self.s.wrapping_sub(1);
        }
        self.p.i = true;
        let low = self.read(RESET_VECTOR, Purpose::Vector);
        self.latches.nmi_edge = false;
        let high = self.read(RESET_VECTOR + 1, Purpose::Vector);
        self.pc = u16::from_le_bytes([low, high]);
        self.latches.interrupt_next = false;
    }
}
