//! The machine's only clock.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Sub};

/// A length of time, or the time since power-on, in cycles of the 1 MHz crystal: microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cycles(pub u64);

impl Cycles {
    /// Longer than any machine runs.
    pub const FOREVER: Cycles = Cycles(u64::MAX);

    /// This many emulated milliseconds.
    pub const fn millis(millis: u64) -> Cycles {
        Cycles(millis.saturating_mul(1_000))
    }

    /// This many emulated seconds.
    pub const fn seconds(seconds: u64) -> Cycles {
        Cycles(seconds.saturating_mul(1_000_000))
    }
}

/// Stops at [`Cycles::FOREVER`].
impl Add for Cycles {
    type Output = Cycles;

    fn add(self, other: Cycles) -> Cycles {
        Cycles(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Cycles {
    fn add_assign(&mut self, other: Cycles) {
        *self = *self + other;
    }
}

/// Stops at zero.
impl Sub for Cycles {
    type Output = Cycles;

    fn sub(self, other: Cycles) -> Cycles {
        Cycles(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Cycles {
    type Output = Cycles;

    fn mul(self, times: u64) -> Cycles {
        Cycles(self.0.saturating_mul(times))
    }
}

/// As a script would write it: `2s`, `500ms` or `40us`.
impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            n if n.is_multiple_of(1_000_000) => write!(f, "{}s", n / 1_000_000),
            n if n.is_multiple_of(1_000) => write!(f, "{}ms", n / 1_000),
            n => write!(f, "{n}us"),
        }
    }
}
