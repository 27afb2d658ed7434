//! Keeps emulated time in step with the wall clock.

use std::str::FromStr;
use std::time::{Duration, Instant};

use kim1_board::Cycles;

/// The machine makes up delays as short as this. A longer one is a stall, and is written off.
const LONGEST_DELAY: Duration = Duration::from_millis(150);

/// A value of `--speed`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    Megahertz(f64),
    Max,
}

impl Speed {
    pub(crate) const TRUE: Speed = Speed::Megahertz(1.0);
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Speed, Self::Err> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Speed::Max);
        }
        let megahertz = text
            .parse()
            .ok()
            .filter(|megahertz| (0.001..=10_000.0).contains(megahertz));
        megahertz
            .map(Speed::Megahertz)
            .ok_or("use a number from 0.001 to 10000, or max")
    }
}

/// Every target is measured from one anchor, so rounding never adds up to drift.
#[derive(Default)]
pub(crate) struct Pacer {
    anchor: Option<(Instant, Cycles, Speed)>,
}

impl Pacer {
    /// Where the machine's clock, now at `emulated`, ought to be.
    pub(crate) fn target(&mut self, wall: Instant, emulated: Cycles, speed: Speed) -> Cycles {
        if let Speed::Megahertz(megahertz) = speed {
            let cycles = |time: Duration| Cycles((time.as_secs_f64() * megahertz * 1e6) as u64);
            if let Some((then, base, _)) = self.anchor.filter(|anchor| anchor.2 == speed) {
                let target = base + cycles(wall - then);
                if target - emulated <= cycles(LONGEST_DELAY) {
                    return target;
                }
                // Some way is still made, or a host too slow for this speed would make none.
                self.anchor = Some((wall, emulated + cycles(LONGEST_DELAY / 8), speed));
                return emulated + cycles(LONGEST_DELAY / 8);
            }
        }
        self.anchor = Some((wall, emulated, speed));
        if speed == Speed::Max {
            Cycles::FOREVER
        } else {
            emulated
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_of_uneven_frames_does_not_drift() {
        let (mut pacer, began) = (Pacer::default(), Instant::now());
        let (mut wall, mut emulated) = (began, Cycles(0));
        for frame in 0..200_000 {
            // A run ends a few cycles past its target.
            emulated = pacer.target(wall, emulated, Speed::TRUE) + Cycles(frame % 7);
            wall += Duration::from_nanos(16_666_667 + frame % 5 * 1_000_003);
        }
        let micros = (wall - began).as_micros() as u64;
        assert!(pacer.target(wall, emulated, Speed::TRUE).0.abs_diff(micros) <= 1);
    }

    #[test]
    fn a_stall_is_not_made_up() {
        let (mut pacer, began) = (Pacer::default(), Instant::now());
        pacer.target(began, Cycles(0), Speed::TRUE);
        let woke = began + Duration::from_secs(10);
        let first = pacer.target(woke, Cycles(0), Speed::TRUE);
        assert!(first < Cycles::millis(20));
        let later = pacer.target(woke + Duration::from_millis(125), first, Speed::TRUE);
        assert_eq!(later - first, Cycles::millis(125));
    }

    #[test]
    fn a_burst_of_speed_is_not_paid_back() {
        let (mut pacer, began) = (Pacer::default(), Instant::now());
        pacer.target(began, Cycles(0), Speed::TRUE);
        assert_eq!(pacer.target(began, Cycles(0), Speed::Max), Cycles::FOREVER);
        let ahead = Cycles::seconds(60);
        assert_eq!(pacer.target(began, ahead, Speed::TRUE), ahead);
        assert_eq!(
            pacer.target(began + Duration::from_millis(125), ahead, Speed::TRUE),
            ahead + Cycles::millis(125)
        );
    }
}
