//! From tones to bits, characters and records, at one speed.

use std::ops::Range;
use std::time::Duration;

use super::slicer::{Slicer, Tone};
use super::{END, Record, START, SYNC, Speed, checksum};

/// A leader is recognised by this many sync characters in a row.
const LOCK_CHARACTERS: usize = 4;
/// This many hex digits in a row are no accident, even in hours of noise.
const STRAY_DIGITS: usize = 12;
/// A leader is over when no sync character has come for this long.
const LEADER_PATIENCE_MICROS: u64 = 1_500_000;
/// Bit times, as multiples of the nominal, that belong to this speed and to no other.
const OWN_PACE: Range<f32> = 0.8..1.2;
/// A bit that takes this many times the nominal is a hole in the signal.
const DROPOUT_PACE: f32 = 3.0;
/// ID, address and data.
const LONGEST_RECORD: usize = 3 + 0x1_0000;

/// A stretch of tape with a record on it, or part of one.
pub(super) struct Finding {
    /// From when it was recognised to when it ended or failed.
    pub(super) micros: Range<u64>,
    pub(super) speed: Speed,
    pub(super) outcome: Outcome,
}

pub(super) enum Outcome {
    Intact(Record),
    Damaged {
        id: Option<u8>,
        cause: String,
    },
    /// Something that LOADT would pass over, such as the tail of a record that was taped over.
    Fragment(&'static str),
}

enum State {
    Hunting,
    /// Hunting, through the rest of a record that has been reported already.
    Skipping,
    Leader {
        start: u64,
        last_sync: u64,
    },
    Record {
        start: u64,
        bits: u32,
        body: Body,
    },
}

/// What has come since the `*`.
#[derive(Default)]
struct Body {
    /// ID, address, data and at last the checksum.
    bytes: Vec<u8>,
    high_digit: Option<u8>,
    /// How many bytes came before the `/`.
    end: Option<usize>,
}

pub(super) struct Framer {
    speed: Speed,
    slicer: Slicer,
    now: u64,
    high_micros: u64,
    low_micros: u64,
    /// The recent bit time, as a multiple of the nominal.
    pace: f32,
    /// The last 16 characters' worth of bits, with the newest on top.
    bits: u128,
    state: State,
    findings: Vec<Finding>,
}

impl Framer {
    pub(super) fn new(speed: Speed) -> Self {
        Self {
            speed,
            slicer: Slicer::new(speed),
            now: 0,
            high_micros: 0,
            low_micros: 0,
            pace: 1.0,
            bits: 0,
            state: State::Hunting,
            findings: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, micros: u32) {
        let (micros, tone) = self.slicer.push(micros);
        // A bit ends when the next high tone begins.
        if tone == Tone::High && self.low_micros > 0 {
            self.end_bit();
        }
        match tone {
            Tone::High => self.high_micros += u64::from(micros),
            Tone::Low => self.low_micros += u64::from(micros),
        }
        self.now += u64::from(micros);
    }

    pub(super) fn finish(mut self) -> Vec<Finding> {
        self.break_off();
        self.findings
    }

    fn end_bit(&mut self) {
        let pace = (self.high_micros + self.low_micros) as f32 / self.speed.bit_micros() as f32;
        self.pace += (pace.min(DROPOUT_PACE) - self.pace) / 8.0;
        self.bits = self.bits >> 1 | u128::from(self.low_micros > self.high_micros) << 127;

        match &mut self.state {
            State::Record { .. } if pace > DROPOUT_PACE => self.break_off(),
            State::Record { start, bits, body } => {
                *bits += 1;
                if *bits % 8 == 0
                    && let Some(mut outcome) = body.push(ascii(self.bits.to_be_bytes()[0]))
                {
                    let start = *start;
                    if let Outcome::Intact(record) = &mut outcome {
                        let unrecognised = 8 * LOCK_CHARACTERS as u64 * self.speed.bit_micros();
                        record.time =
                            Some(Duration::from_micros(start.saturating_sub(unrecognised)));
                        record.speed = Some(self.speed);
                    }
                    self.report(start..self.now, outcome);
                }
            }
            State::Leader { last_sync, .. } if self.now - *last_sync > LEADER_PATIENCE_MICROS => {
                self.break_off();
            }
            _ if OWN_PACE.contains(&self.pace) => self.hunt(),
            _ => {}
        }
        (self.high_micros, self.low_micros) = (0, 0);
    }

    /// Looks for a leader, its end, or data that has neither. Any bit may end a character.
    fn hunt(&mut self) {
        let (now, newest_first) = (self.now, self.bits.to_be_bytes());
        let synced = |from: usize| newest_first[from..].starts_with(&[SYNC; LOCK_CHARACTERS]);
        let in_data = || {
            newest_first[..STRAY_DIGITS]
                .iter()
                .all(|&c| digit(c).is_some())
        };
        match self.state {
            State::Leader { start, .. } if synced(0) => {
                self.state = State::Leader {
                    start,
                    last_sync: now,
                };
            }
            _ if synced(0) => {
                self.state = State::Leader {
                    start: now,
                    last_sync: now,
                }
            }
            State::Leader { start, .. } if ascii(newest_first[0]) == START && synced(1) => {
                self.state = State::Record {
                    start,
                    bits: 0,
                    body: Body::default(),
                };
            }
            State::Leader { start, .. } if in_data() => {
                let cause = "the start of a record is unreadable".into();
                self.report(start..now, Outcome::Damaged { id: None, cause });
            }
            State::Hunting if in_data() => {
                self.report(
                    now..now,
                    Outcome::Fragment("part of a record, without its start"),
                );
            }
            _ => {}
        }
    }

    /// Reports whatever was under way when the signal stopped.
    fn break_off(&mut self) {
        match self.state {
            State::Hunting | State::Skipping => {}
            State::Leader { start, last_sync } => {
                self.report(
                    start..last_sync,
                    Outcome::Fragment("a leader with no record after it"),
                );
            }
            State::Record {
                start, ref body, ..
            } => {
                let last_bit = self.now - self.high_micros - self.low_micros;
                self.report(start..last_bit, body.damaged("breaks off"));
            }
        }
    }

    fn report(&mut self, micros: Range<u64>, outcome: Outcome) {
        let whole = matches!(outcome, Outcome::Intact(_));
        self.state = if whole {
            State::Hunting
        } else {
            State::Skipping
        };
        // The record's last digits must not count towards stray data.
        self.bits = 0;
        self.findings.push(Finding {
            micros,
            speed: self.speed,
            outcome,
        });
    }
}

impl Body {
    /// Takes a character, and says how the record turned out once that is known.
    fn push(&mut self, character: u8) -> Option<Outcome> {
        let may_end = self.end.is_none() && self.bytes.len() >= 3;
        match (self.high_digit.take(), digit(character)) {
            (None, Some(high)) => self.high_digit = Some(high),
            (Some(high), Some(low)) => self.bytes.push(high << 4 | low),
            (None, None) if character == END && may_end => self.end = Some(self.bytes.len()),
            (_, None) => return Some(self.damaged("becomes unreadable")),
        }
        match self.end {
            Some(end) if self.bytes.len() == end + 2 => Some(self.check(end)),
            None if self.bytes.len() > LONGEST_RECORD => Some(self.damaged("has no end")),
            _ => None,
        }
    }

    fn check(&self, end: usize) -> Outcome {
        let word = |at: usize| u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]);
        let (id, address, data) = (self.bytes[0], word(1), &self.bytes[3..end]);
        let (stated, actual) = (word(end), checksum(address, data));
        if stated == actual {
            return Outcome::Intact(Record::new(id, address, data));
        }
        let cause = format!(
            "record {id:02X} has the checksum {stated:04X}, but its bytes add up to {actual:04X}"
        );
        Outcome::Damaged {
            id: Some(id),
            cause,
        }
    }

    fn damaged(&self, what: &str) -> Outcome {
        let cause = match self.bytes[..] {
            [id, ..] if self.end.is_some() => format!("record {id:02X} {what} in its checksum"),
            [id, _, _, ref data @ ..] => {
                format!("record {id:02X} {what} after {} bytes", data.len())
            }
            _ => format!("a record {what} in its ID or address"),
        };
        Outcome::Damaged {
            id: self.bytes.first().copied(),
            cause,
        }
    }
}

/// LOADT ignores bit 7, so some writers may have put parity there.
fn ascii(character: u8) -> u8 {
    character & 0x7F
}

fn digit(character: u8) -> Option<u8> {
    match character {
        b'0'..=b'9' => Some(character - b'0'),
        b'A'..=b'F' => Some(character - b'A' + 10),
        _ => None,
    }
}
