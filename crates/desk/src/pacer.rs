//! Keeps emulated time in step with the wall clock.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use kim1_board::Cycles;

/// How often a front end gets its turn.
pub const FRAME: Duration = Duration::from_micros(16_667);

/// The machine makes up delays as short as this. A longer one is a stall, and is written off.
const LONGEST_DELAY: Duration = Duration::from_millis(150);

/// How fast the machine runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// By the wall clock.
    Megahertz(f64),
    /// As fast as the host can.
    Max,
}

impl Speed {
    /// A real KIM-1's.
    pub const TRUE: Speed = Speed::Megahertz(1.0);

    /// The MHz at which to sound a frame of so many cycles. A machine that stands still, runs flat
    /// out or has jumped in time is not heard.
    pub fn heard_as(self, frame: Cycles) -> Option<f64> {
        const LONGEST_FRAME: Duration = Duration::from_millis(500);
        let Speed::Megahertz(megahertz) = self else {
            return None;
        };
        let seconds = frame.0 as f64 / 1e6 / megahertz;
        (seconds > 0.0 && seconds < LONGEST_FRAME.as_secs_f64()).then_some(megahertz)
    }

    /// The next that the speed key goes to. From any unusual speed that is the true one.
    pub(crate) fn next(self) -> Speed {
        match self {
            Speed::TRUE => Speed::Megahertz(2.0),
            Speed::Megahertz(2.0) => Speed::Megahertz(10.0),
            Speed::Megahertz(10.0) => Speed::Max,
            Speed::Max => Speed::Megahertz(0.5),
            Speed::Megahertz(_) => Speed::TRUE,
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Speed::Megahertz(megahertz) => write!(f, "{megahertz} MHz"),
            Speed::Max => f.write_str("Max"),
        }
    }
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
    anchor: Option<(Duration, Cycles, Speed)>,
}

impl Pacer {
    /// Where the machine's clock, now at `emulated`, ought to be.
    pub(crate) fn target(&mut self, wall: Duration, emulated: Cycles, speed: Speed) -> Cycles {
        if let Speed::Megahertz(megahertz) = speed {
            let cycles = |time: Duration| Cycles((time.as_secs_f64() * megahertz * 1e6) as u64);
            if let Some((then, base, _)) = self.anchor.filter(|anchor| anchor.2 == speed) {
                let target = base + cycles(wall.saturating_sub(then));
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
        let (mut pacer, began) = (Pacer::default(), Duration::from_secs(7));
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
        let (mut pacer, began) = (Pacer::default(), Duration::from_secs(7));
        pacer.target(began, Cycles(0), Speed::TRUE);
        let woke = began + Duration::from_secs(10);
        let first = pacer.target(woke, Cycles(0), Speed::TRUE);
        assert!(first < Cycles::millis(20));
        let later = pacer.target(woke + Duration::from_millis(125), first, Speed::TRUE);
        assert_eq!(later - first, Cycles::millis(125));
    }

    #[test]
    fn a_burst_of_speed_is_not_paid_back() {
        let (mut pacer, began) = (Pacer::default(), Duration::from_secs(7));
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
