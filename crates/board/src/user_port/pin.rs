//! The user port's pins, one at a time and in sets.

use std::fmt;

/// PB6 has no pin: the 6530 uses it for a chip select.
const PB6: u8 = 14;

/// One of PA0-PA7, PB0-PB5 and PB7 on the user's 6530. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pin(u8);

impl Pin {
    /// The one that the timer also drives.
    pub const PB7: Pin = Pin(15);

    /// All fifteen, from PA0 to PB7.
    pub fn all() -> impl DoubleEndedIterator<Item = Pin> + Clone {
        (0..16).filter(|&number| number != PB6).map(Pin)
    }

    /// The pin of this name, in either case.
    pub fn named(name: &str) -> Option<Pin> {
        Pin::all().find(|pin| pin.to_string().eq_ignore_ascii_case(name))
    }

    /// `A` or `B`.
    pub fn port(self) -> char {
        if self.0 < 8 { 'A' } else { 'B' }
    }

    /// Its bit in that port, from 0 to 7.
    pub fn bit(self) -> u8 {
        self.0 % 8
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "P{}{}", self.port(), self.bit())
    }
}

/// What is done to a pin from outside. It displays as `open`, `low` or `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pull {
    /// Nothing, so that as an input it reads 1.
    Open,
    /// It is tied to 0 V.
    Low,
    /// It is tied to 5 V.
    High,
}

impl fmt::Display for Pull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Pull::Open => "open",
            Pull::Low => "low",
            Pull::High => "high",
        })
    }
}

/// How a pin stands, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PinState {
    /// Its level.
    pub is_high: bool,
    /// Whether the program drives it.
    pub is_output: bool,
    /// What is done to it from outside.
    pub pull: Pull,
}

/// A bit for each pin, with port A in the low byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pins {
    pub bits: u16,
}

impl Pins {
    pub(crate) fn of(ports: [u8; 2]) -> Pins {
        let bits = u16::from_le_bytes(ports) & !(1 << PB6);
        Pins { bits }
    }

    pub(crate) fn ports(self) -> [u8; 2] {
        self.bits.to_le_bytes()
    }

    pub(crate) fn contains(self, pin: Pin) -> bool {
        self.bits >> pin.0 & 1 != 0
    }

    pub(crate) fn set(&mut self, pin: Pin, is_in: bool) {
        self.bits = self.bits & !(1 << pin.0) | u16::from(is_in) << pin.0;
    }
}
