//! The teletype's printer: it samples the line in the middle of each bit.

use crate::Cycles;

const START_BIT: u8 = 0;
pub(crate) const STOP_BIT: u8 = 9;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Printer {
    pub line_is_low: bool,
    pub character: Option<Character>,
    pub printed: Vec<u8>,
}

/// A character on its way in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Character {
    pub next_bit: u8,
    pub sample_at: Cycles,
    pub data: u8,
}

impl Printer {
    pub(super) fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.printed)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.character.is_none()
    }

    pub(super) fn set_line(&mut self, now: Cycles, level: bool, bit: Cycles) {
        self.catch_up(now, bit);
        if !level && !self.line_is_low && self.is_idle() {
            let sample_at = now + Cycles(bit.0 / 2);
            self.character = Some(Character {
                next_bit: START_BIT,
                sample_at,
                data: 0,
            });
        }
        self.line_is_low = !level;
    }

    pub(super) fn catch_up(&mut self, now: Cycles, bit: Cycles) {
        while let Some(character) = self.character.filter(|c| c.sample_at < now) {
            let level = !self.line_is_low;
            self.character = match character.next_bit {
                // Too short for a start bit. The monitor makes such a pulse at every reset.
                START_BIT if level => None,
                STOP_BIT => {
                    // A line held low is a break, which is how programs hide the echo.
                    if level || character.data != 0 {
                        self.printed.push(character.data);
                    }
                    None
                }
                _ => Some(Character {
                    next_bit: character.next_bit + 1,
                    sample_at: character.sample_at + bit,
                    data: character.data >> 1 | u8::from(level) << 7,
                }),
            };
        }
    }
}
