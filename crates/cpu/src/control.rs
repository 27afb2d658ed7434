//! What the chip holds besides its registers, as a byte that can be saved.

use crate::interrupts::Latches;
use crate::{Cpu, State};

impl Cpu {
    /// The sequencer and the interrupt latches. Every release encodes them the same way.
    ///
    /// | Bits | Meaning |
    /// |---|---|
    /// | 0-1 | 0 running, 1 about to reset, 2 jammed, 3 waiting after WAI |
    /// | 2 | NMI was low in the last cycle |
    /// | 3 | NMI has fallen and has not been served |
    /// | 4 | An interrupt was wanted in the last cycle |
    /// | 5 | An interrupt comes next |
    #[doc(hidden)]
    pub fn control(&self) -> u8 {
        let state = match self.state {
            State::Running => 0,
            State::Resetting => 1,
            State::Jammed => 2,
            State::Waiting => 3,
        };
        state
            | u8::from(self.latches.nmi_low) << 2
            | u8::from(self.latches.nmi_edge) << 3
            | u8::from(self.latches.wanted) << 4
            | u8::from(self.latches.interrupt_next) << 5
    }

    /// Puts back what [`control`](Self::control) gave.
    #[doc(hidden)]
    pub fn set_control(&mut self, byte: u8) {
        let bit = |n: u8| byte >> n & 1 != 0;
        self.state = match byte & 3 {
            0 => State::Running,
            1 => State::Resetting,
            2 => State::Jammed,
            _ => State::Waiting,
        };
        self.latches = Latches {
            nmi_low: bit(2),
            nmi_edge: bit(3),
            wanted: bit(4),
            interrupt_next: bit(5),
        };
    }
}
