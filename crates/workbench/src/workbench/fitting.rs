//! What the program does with memory, and whether it fits in 768 bytes.

use std::ops::{ControlFlow, RangeInclusive};

use kim1_board::monitor::{GOEXEC, ROM};
use kim1_board::{Cycles, Key, Pace, Probe};

use super::Workbench;
use crate::addresses::ranges;
use crate::diagnose::{Basis, Usage};
use crate::fit::{Savings, Verdict};
use crate::history::Input;

impl Workbench {
    /// What the program has done with memory, if the set-up asked for that to be noted. It ends
    /// when a snapshot of another program is restored.
    pub fn usage(&self) -> Option<&Usage> {
        self.any_usage()
            .filter(|usage| usage.basis != Basis::Unknown)
    }

    fn any_usage(&self) -> Option<&Usage> {
        self.timeline.here().observers.usage()
    }

    /// Whether the program fits in 768 bytes, as far as that is known at this moment.
    #[doc(hidden)]
    pub fn verdict(&self) -> Verdict {
        let judge = |usage| Verdict::new(self.machine(), usage, &self.symbols);
        self.any_usage().map_or_else(Verdict::unwatched, judge)
    }

    /// Where to look for room, if the program has bytes outside the 768.
    #[doc(hidden)]
    pub fn savings(&self) -> Option<Savings> {
        Savings::new(self.machine(), self.any_usage()?, &self.symbols)
    }

    /// Has the verdict forget the run so far, as it should once a fault has been mended.
    #[doc(hidden)]
    pub fn count_afresh(&mut self) {
        self.input(Input::CountAfresh);
    }

    /// The bytes that were seen to be loaded or keyed in, together with these others.
    #[doc(hidden)]
    pub fn program_ranges(&self, others: &[RangeInclusive<u16>]) -> Vec<RangeInclusive<u16>> {
        let seen = self.any_usage().into_iter().flat_map(Usage::program);
        let seen = seen.map(|(address, _)| address);
        let mut all: Vec<u16> = seen.chain(others.iter().cloned().flatten()).collect();
        all.sort();
        ranges(all)
    }

    /// Whether the monitor has the machine, so that GO would start a program.
    #[doc(hidden)]
    pub fn awaits_go(&self) -> bool {
        struct Trial(bool);
        impl Probe for Trial {
            fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
                self.0 = pc == GOEXEC;
                match !self.0 && ROM.contains(&pc) {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            }
        }
        let (mut kim, mut trial) = (self.machine().clone(), Trial(false));
        // The monitor takes a key only after it has seen none.
        let is_in_monitor = kim.run_probed(kim.now() + Cycles::millis(20), &mut trial);
        match kim.jumper() {
            true => kim.teletype_mut().send(b'G', Pace::WhenAwaited),
            false => kim.press(Key::Go),
        }
        if is_in_monitor.is_continue() {
            _ = kim.run_probed(kim.now() + Cycles::seconds(1), &mut trial);
        }
        trial.0
    }
}
