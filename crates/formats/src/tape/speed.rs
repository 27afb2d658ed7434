//! How bits become tones, at the monitor's speed and at Hypertape's.
//!
//! A bit is three bursts of about equal length: high, high, low for a 0 and high, low, low for a 1.
//! Hypertape keeps the tones and shortens the bursts.

use std::fmt;
use std::str::FromStr;

/// A recording speed. The monitor's LOADT reads them all.
///
/// It parses from `rom`, `2x`, `3x` and `6x`; also from `1x`, and from `hypertape` for `6x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Speed {
    /// As the monitor's DUMPT writes: about 8 bytes a second.
    #[default]
    Rom,
    /// Twice that.
    Hypertape2x,
    /// Three times.
    Hypertape3x,
    /// Six times: what "Hypertape" usually means.
    Hypertape6x,
}

/// A name that stands for no speed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no tape speed {0:?}; the speeds are rom, 2x, 3x and 6x (or hypertape)")]
pub struct UnknownSpeed(String);

/// A third of a bit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burst {
    pub(super) halves: usize,
    pub(super) half_micros: u32,
}

impl Speed {
    /// Every speed, the slowest first.
    pub const ALL: &[Self] = &[
        Self::Rom,
        Self::Hypertape2x,
        Self::Hypertape3x,
        Self::Hypertape6x,
    ];

    pub(super) fn high(self) -> Burst {
        Burst {
            halves: 18 / self.factor(),
            half_micros: if self == Self::Rom { 136 } else { 138 },
        }
    }

    pub(super) fn low(self) -> Burst {
        Burst {
            halves: 12 / self.factor(),
            half_micros: if self == Self::Rom { 206 } else { 207 },
        }
    }

    /// How long a bit takes, be it a 0 or a 1, to within 1%.
    pub(super) fn bit_micros(self) -> u64 {
        7_400 / self.factor() as u64
    }

    fn factor(self) -> usize {
        match self {
            Self::Rom => 1,
            Self::Hypertape2x => 2,
            Self::Hypertape3x => 3,
            Self::Hypertape6x => 6,
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rom => f.write_str("rom"),
            _ => write!(f, "{}x", self.factor()),
        }
    }
}

impl FromStr for Speed {
    type Err = UnknownSpeed;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "rom" | "1x" | "1" => Ok(Self::Rom),
            "2x" | "2" => Ok(Self::Hypertape2x),
            "3x" | "3" => Ok(Self::Hypertape3x),
            "6x" | "6" | "hypertape" => Ok(Self::Hypertape6x),
            _ => Err(UnknownSpeed(name.into())),
        }
    }
}
