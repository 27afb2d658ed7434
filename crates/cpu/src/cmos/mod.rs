//! The 65C02, with Rockwell's and WDC's additions.
//!
//! The `mos6502` crate decodes and executes each instruction. It knows how many cycles one takes
//! but not what is on the bus in each, so the accesses come first, and idle cycles make up the
//! time. Interrupts and reset are the NMOS chip's, except that they clear decimal mode.

mod adapter;
mod chip;

use crate::cycles::Core;
use crate::{Bus, Cpu, State};
use chip::Chip;

impl Cpu {
    /// As [`run_while`](Self::run_while), with a 65C02 in the socket. STP counts as a jam. The bus
    /// needs [`Bus::INTERRUPTS`] for anything to end a WAI.
    pub fn run_as_65c02_while<B: Bus>(
        &mut self,
        bus: &mut B,
        mut proceed: impl FnMut(&mut B, u16) -> bool,
    ) {
        let (mut core, mut decoded) = (Core::new(self, bus), [None; 256]);
        loop {
            let proceeds;
            if self.state == State::Running && !core.latches.interrupt_next {
                let mut chip = Chip::take_over(core);
                proceeds = chip.run_while(&mut decoded, &mut proceed);
                (core, self.state) = chip.hand_back();
            } else {
                self.state = core.sequence_65c02(self.state);
                proceeds = proceed(core.bus, core.pc);
            }
            if !proceeds {
                break;
            }
        }
        core.store_in(self);
    }
}

impl<B: Bus> Core<'_, B> {
    /// A step that is no instruction.
    fn sequence_65c02(&mut self, state: State) -> State {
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
            State::Running => self.interrupt(),
            State::Resetting => self.reset(),
        }
        self.p.d = false;
        State::Running
    }
}
