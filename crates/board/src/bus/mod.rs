//! The 6502's [`Bus`](kim1_cpu::Bus), in two versions that leave the machine in the same state.
//!
//! The slow one samples IRQ and NMI in every cycle, and shows every cycle to a probe. The fast one
//! does neither, and runs only code whose gate in the memory map is open.

pub(crate) mod fast;
mod review;
pub(crate) mod slow;

use crate::{Cycles, Probe};

/// No instruction has a cycle later than this after its first.
pub(crate) const LAST_CYCLE: Cycles = Cycles(7);

/// The probe, if there is one.
pub(crate) type Probing<'a, 'probe> = Option<&'a mut (dyn Probe + 'probe)>;
