//! Reading seven-segment shapes as text.
//!
//! ```text
//!     aaa
//!    f   b
//!     ggg
//!    e   c
//!     ddd
//! ```

use std::fmt::{self, Write};

/// The shapes of the hex digits, with segment `a` as bit 0.
pub(crate) const HEX_SHAPES: [u8; 16] = [
    0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71,
];
const HEX_NAMES: &str = "0123456789AbCdEF";

/// Other shapes that programs use for letters and signs.
#[rustfmt::skip]
const OTHER_SHAPES: [(u8, char); 36] = [
    (0x5F, 'a'), (0x58, 'c'), (0x7B, 'e'), (0x3D, 'G'), (0x76, 'H'), (0x74, 'h'),
    (0x30, 'I'), (0x04, 'i'), (0x10, 'i'), (0x1E, 'J'), (0x0E, 'J'), (0x75, 'K'),
    (0x38, 'L'), (0x55, 'M'), (0x37, 'N'), (0x54, 'n'), (0x5C, 'o'), (0x73, 'P'),
    (0x67, 'q'), (0x50, 'r'), (0x31, 'r'), (0x78, 't'), (0x3E, 'U'), (0x1C, 'u'),
    (0x6E, 'y'), (0x27, '7'), (0x40, '-'), (0x08, '_'), (0x01, '~'), (0x48, '='),
    (0x53, '?'), (0x22, '"'), (0x02, '\''), (0x20, '\''), (0x0F, ']'), (0x63, '*'),
];

/// What the eye sees: the segments of each digit from the left, with `a` as bit 0.
///
/// It prints as seven characters, such as `0200 A9`. A dark digit is a space, and a shape that is
/// no character prints as the nearest one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Display(pub [u8; 6]);

impl fmt::Display for Display {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (digit, &segments) in self.0.iter().enumerate() {
            if digit == 4 {
                f.write_char(' ')?;
            }
            f.write_char(nearest_character(segments))?;
        }
        Ok(())
    }
}

fn nearest_character(segments: u8) -> char {
    let shapes = HEX_SHAPES
        .into_iter()
        .zip(HEX_NAMES.chars())
        .chain(OTHER_SHAPES);
    let nearest = shapes.min_by_key(|(shape, _)| (shape ^ segments).count_ones());
    nearest
        .filter(|_| segments != 0)
        .map_or(' ', |(_, name)| name)
}
