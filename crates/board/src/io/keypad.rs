//! The keypad: 21 keys in a matrix of three rows by seven columns, and ST and RS beside it.
//!
//! ```text
//!            PA6 PA5 PA4 PA3 PA2 PA1 PA0
//!   row 0     0   1   2   3   4   5   6
//!   row 1     7   8   9   A   B   C   D
//!   row 2     E   F   AD  DA  +   GO  PC
//! ```

use std::fmt;

pub(crate) const ROWS: u8 = 3;
pub(crate) const COLUMNS: u8 = 7;

/// One of the 23 keys. The matrix keys stand in the order of the monitor's key codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each key is named for its legend")]
#[rustfmt::skip]
pub enum Key {
    N0, N1, N2, N3, N4, N5, N6,
    N7, N8, N9, A, B, C, D,
    E, F, Ad, Da, Plus, Go, Pc,
    St, Rs,
}

impl Key {
    /// Every key, in the order of declaration.
    #[rustfmt::skip]
    pub const ALL: [Key; 23] = {
        use Key::*;
        [
            N0, N1, N2, N3, N4, N5, N6,
            N7, N8, N9, A, B, C, D,
            E, F, Ad, Da, Plus, Go, Pc,
            St, Rs,
        ]
    };

    /// What is printed on the key: `0` to `F`, `AD`, `DA`, `+`, `GO`, `PC`, `ST` or `RS`.
    #[rustfmt::skip]
    pub fn legend(self) -> &'static str {
        [
            "0", "1", "2", "3", "4", "5", "6",
            "7", "8", "9", "A", "B", "C", "D",
            "E", "F", "AD", "DA", "+", "GO", "PC",
            "ST", "RS",
        ][self as usize]
    }

    /// The key with this legend, in either case.
    pub fn from_legend(legend: &str) -> Option<Key> {
        Key::ALL
            .into_iter()
            .find(|key| key.legend().eq_ignore_ascii_case(legend))
    }

    /// The key for a hex digit, in either case.
    pub fn from_hex_digit(digit: char) -> Option<Key> {
        digit.to_digit(16).map(|value| Key::ALL[value as usize])
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.legend())
    }
}

/// A set of keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u32);

impl Keys {
    /// Whether this key is down.
    pub fn contains(self, key: Key) -> bool {
        self.0 & (1 << key as u32) != 0
    }

    /// Puts a key down or lets it up.
    pub fn set(&mut self, key: Key, down: bool) {
        self.0 = self.0 & !(1 << key as u32) | u32::from(down) << key as u32;
    }

    /// The closed keys of one matrix row, as the bits of port A that they pull low.
    pub(crate) fn row(self, row: u8) -> u8 {
        ((self.0 >> (row * COLUMNS)) as u8).reverse_bits() >> 1
    }
}
