//! The 6530's interval timer.
//!
//! A write of N with divider k starts it. It counts down once every k cycles, beginning in the
//! next one, and passes zero after Nk + 1. That sets the flag, and from then on it falls by one
//! every cycle, so that a program can tell how late it is.
//!
//! Nothing here ticks: the count follows from the clock and the cycle of the underflow.

use crate::Cycles;

/// Cycles per count, as address bits 1 and 0 choose them.
pub(crate) const DIVIDERS: [u64; 4] = [1, 8, 64, 1024];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timer {
    pub underflow: Cycles,
    pub divider: u64,
}

impl Timer {
    /// The chip powers on counting. Tape output needs that: it waits for the flag before it first
    /// writes the timer.
    pub(crate) fn power_on(count: u8) -> Timer {
        Timer::start(Cycles(0), count, 3)
    }

    pub(crate) fn start(now: Cycles, count: u8, divider_select: u8) -> Timer {
        let divider = DIVIDERS[usize::from(divider_select & 3)];
        let underflow = now + Cycles(u64::from(count) * divider + 1);
        Timer { underflow, divider }
    }

    pub(crate) fn flag(&self, now: Cycles) -> bool {
        now >= self.underflow
    }

    pub(crate) fn count(&self, now: Cycles) -> u8 {
        if self.flag(now) {
            !((now - self.underflow).0 as u8)
        } else {
            (((self.underflow - now).0 - 1) / self.divider) as u8
        }
    }

    /// Reading the count clears the flag, unless it is being set in this very cycle, and brings
    /// the divider back (KIM Hints). The data sheet is silent on its phase; as in Stella's 6532,
    /// it keeps that of the last write.
    pub(crate) fn acknowledge(&mut self, now: Cycles) {
        if now > self.underflow {
            let to_next_count = self.divider - (now - self.underflow).0 % self.divider;
            let remaining = u64::from(self.count(now)) * self.divider;
            self.underflow = now + Cycles(to_next_count + remaining);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_data_sheets_example() {
        let timer = Timer::start(Cycles(0), 52, 1);
        let seen =
            [213, 415, 416, 417, 444, 500].map(|p| (timer.count(Cycles(p)), timer.flag(Cycles(p))));
        assert_eq!(
            seen,
            [
                (25, false),
                (0, false),
                (0, false),
                (0xFF, true),
                (0xE4, true),
                (0xAC, true)
            ]
        );
    }

    /// The timer as counters and flip-flops.
    struct Ticking {
        count: u8,
        divider: u64,
        prescaler: u64,
        flag: bool,
        flag_is_new: bool,
    }

    impl Ticking {
        fn start(count: u8, select: u8) -> Ticking {
            let divider = [1, 8, 64, 1024][usize::from(select)];
            Ticking {
                count,
                divider,
                prescaler: 0,
                flag: false,
                flag_is_new: false,
            }
        }

        fn tick(&mut self) {
            self.flag_is_new = false;
            if self.flag || self.prescaler == 0 {
                self.flag_is_new = self.count == 0 && !self.flag;
                self.flag |= self.count == 0;
                self.count = self.count.wrapping_sub(1);
            }
            self.prescaler = (self.prescaler + 1) % self.divider;
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6530), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_a_timer_that_ticks(
            count in prop_oneof![0..4_u8, any::<u8>()],
            select in 0..4_u8,
            gaps in prop::collection::vec(prop_oneof![1..10_u64, 1..3000_u64], 1..40),
        ) {
            let mut now = Cycles(7);
            let mut lazy = Timer::start(now, count, select);
            let mut plain = Ticking::start(count, select);
            for gap in gaps {
                for _ in 0..gap {
                    now += Cycles(1);
                    plain.tick();
                    prop_assert_eq!((lazy.count(now), lazy.flag(now)), (plain.count, plain.flag));
                }
                lazy.acknowledge(now);
                plain.flag = plain.flag_is_new;
            }
        }
    }
}
