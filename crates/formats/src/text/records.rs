//! What paper tape, Intel HEX and S-records have in common: a mark, then a count, more bytes and a
//! checksum in hex.
//!
//! A right checksum proves a record, so one is accepted wherever it stands: after a prompt, with
//! spaces in it, or wrapped over two lines. All other text is then searched for failed records.

use super::clean::Text;
use super::{has_word, ihex, is_hex, is_nearly_hex, longest_hex_run, ptp, quote, srec};
use crate::{Format, Place, ReadError};

const SYNTAXES: [&Syntax; 3] = [&ptp::SYNTAX, &ihex::SYNTAX, &srec::SYNTAX];

/// No record with data in it has fewer digits.
const SHORTEST_RECORD: usize = 10;

/// Prose has no number longer than a date and time, unless it quotes an MD5 or SHA hash.
const LONGEST_NUMBER: usize = 14;
const HASH_DIGITS: [usize; 3] = [32, 40, 64];
/// Between one record and the next, there is less reason to give a number the benefit of doubt.
const LONGEST_AMONG_RECORDS: usize = 7;

pub(super) struct Syntax {
    pub(super) format: Format,
    pub(super) mark: char,
    /// Whether a digit for the record's type follows the mark.
    pub(super) typed_mark: bool,
    /// How many bytes a record has beyond those that its count counts.
    pub(super) uncounted: usize,
    /// Checks all the bytes of a record against the checksum at their end.
    pub(super) verify: fn(&[u8]) -> Result<(), Mismatch>,
}

pub(super) struct Mismatch {
    pub(super) stated: u16,
    pub(super) actual: u16,
}

pub(super) struct HexRecord {
    /// The digit after the mark, if there is one.
    pub(super) kind: u8,
    /// From the count to the checksum.
    pub(super) bytes: Vec<u8>,
    /// Whether it is all digits and capitals.
    pub(super) is_plain: bool,
}

enum Fault<'a> {
    NotHex(&'a str),
    Short { found: usize, needed: usize },
    Long,
    Checksum(Mismatch),
}

enum Piece<'a> {
    Record(HexRecord),
    /// A line, or the part of one that lies outside its records.
    Other(&'a str),
}

/// Which of the three formats a text is in, be it sound or damaged.
pub(crate) fn recognise(text: &str, is_textual: bool) -> Option<Format> {
    let (evidence, format) = SYNTAXES
        .map(|syntax| (syntax.evidence(text), syntax.format))
        .into_iter()
        .max_by_key(|&(evidence, _)| evidence)?;
    let (with_data, digits) = evidence;
    // A binary may hold a short string that looks like a record, but hardly a long or a true one.
    (with_data > 0 || digits > if is_textual { 0 } else { 2 * SHORTEST_RECORD }).then_some(format)
}

impl Syntax {
    /// Passes each record to `take`, and refuses any other line that should have been one.
    /// `take` says whether more records must follow, and its last answer is returned.
    pub(super) fn read(
        &self,
        text: &Text,
        mut take: impl FnMut(Place, &HexRecord) -> Result<bool, ReadError>,
    ) -> Result<bool, ReadError> {
        let (mut unfinished, mut last_words) = (false, None);
        for (place, piece) in self.pieces(&text.content) {
            match piece {
                Piece::Record(record) => (unfinished, last_words) = (take(place, &record)?, None),
                Piece::Other(other) => match self.diagnose(other, unfinished) {
                    Some(cause) => return Err(place.damaged(cause)),
                    None => last_words = Some((place, other)),
                },
            }
        }
        match last_words {
            Some((place, other)) if unfinished && self.after_mark(other) == Some("") => {
                Err(place.damaged("the file ends at the start of a record"))
            }
            _ if unfinished && text.junk_bytes > 0 => {
                let place = Place::Line(text.content.matches('\n').count() + 1);
                Err(place.damaged("a Ctrl-Z ends the file here, before its end record"))
            }
            _ => Ok(unfinished),
        }
    }

    pub(super) fn line(&self, kind: u8, bytes: &[u8]) -> String {
        let kind = if self.typed_mark {
            kind.to_string()
        } else {
            String::new()
        };
        let digits: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        format!("{}{kind}{digits}\r\n", self.mark)
    }

    /// How many sound records have data, and how many digits look like records at all.
    fn evidence(&self, text: &str) -> (usize, usize) {
        let (mut with_data, mut digits) = (0, 0);
        for (index, (_, piece)) in self.pieces(text).enumerate() {
            match piece {
                Piece::Record(HexRecord { bytes, .. }) => {
                    with_data += usize::from(bytes[0] > 0);
                    digits += 2 * bytes.len();
                }
                // Records without their marks would pass for a dump.
                Piece::Other(other) if index == 0 && is_hex(other) && self.has_data(other) => {
                    digits += other.len();
                }
                Piece::Other(other) => {
                    let word = self.after_mark(other.trim()).map_or("", first_word);
                    if is_long_hex(word) {
                        digits += word.len();
                    }
                }
            }
        }
        (with_data, digits)
    }

    /// Cuts a text into records and what lies between, leaving out what is blank.
    fn pieces<'a>(&self, mut rest: &'a str) -> impl Iterator<Item = (Place, Piece<'a>)> {
        let mut line = 1;
        std::iter::from_fn(move || {
            let mut advance = |from: &'a str, to: &'a str| {
                line += from[..from.len() - to.len()].matches('\n').count();
                line
            };
            let start = rest.trim_start();
            let place = Place::Line(advance(rest, start));
            let piece;
            (piece, rest) = self.next_piece(start)?;
            advance(start, rest);
            Some((place, piece))
        })
    }

    fn next_piece<'a>(&self, text: &'a str) -> Option<(Piece<'a>, &'a str)> {
        let ends_piece = |&(at, c): &(usize, char)| c == '\n' || self.record_at(text, at).is_some();
        if let Some((record, rest)) = self.record_at(text, 0) {
            return Some((Piece::Record(record), rest));
        }
        let end = text
            .char_indices()
            .find(ends_piece)
            .map_or(text.len(), |(at, _)| at);
        (end > 0).then(|| (Piece::Other(text[..end].trim_end()), &text[end..]))
    }

    fn record_at<'a>(&self, text: &'a str, at: usize) -> Option<(HexRecord, &'a str)> {
        let body = self.after_mark(&text[at..])?;
        // A dump has colons too, and now and then its bytes will pass an 8-bit checksum.
        let as_in_a_dump = || {
            text[..at].ends_with(|c: char| c.is_ascii_hexdigit())
                || !body
                    .as_bytes()
                    .windows(4)
                    .take(5)
                    .any(|run| run.iter().all(u8::is_ascii_hexdigit))
        };
        if self.mark == ':' && as_in_a_dump() {
            return None;
        }
        self.parse(body).ok().or_else(|| ptp::short_end(self, body))
    }

    fn after_mark<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.strip_prefix(|c: char| c.eq_ignore_ascii_case(&self.mark))
    }

    /// Reads what follows a mark, and returns the text after the record.
    fn parse<'a>(&self, body: &'a str) -> Result<(HexRecord, &'a str), Fault<'a>> {
        let mut digits = Digits {
            rest: body,
            found: 0,
            needed: 2 * self.uncounted,
        };
        digits.needed += usize::from(self.typed_mark);
        let kind = if self.typed_mark { digits.digit()? } else { 0 };
        let mut bytes = vec![digits.byte()?];
        digits.needed += 2 * usize::from(bytes[0]);
        while digits.found < digits.needed {
            bytes.push(digits.byte()?);
        }
        // The monitor sends no line end after a tape, so whatever is typed next joins on.
        let ends_paper_tape = self.format == Format::Ptp && bytes[0] == 0;
        if digits.rest.starts_with(|c: char| c.is_ascii_hexdigit()) && !ends_paper_tape {
            return Err(Fault::Long);
        }
        (self.verify)(&bytes).map_err(Fault::Checksum)?;
        let mut written = body[..body.len() - digits.rest.len()].bytes();
        let is_plain = written.all(|c| c.is_ascii_digit() || c.is_ascii_uppercase());
        Ok((
            HexRecord {
                kind,
                bytes,
                is_plain,
            },
            digits.rest,
        ))
    }

    /// Whether a mark in front would make this a sound record, other than an end record.
    fn has_data(&self, body: &str) -> bool {
        self.parse(body)
            .is_ok_and(|(record, _)| record.bytes[0] > 0)
    }

    /// What is wrong with a piece of text, unless it is harmless prose.
    fn diagnose(&self, text: &str, among_records: bool) -> Option<String> {
        let unquoted = text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != self.mark);
        if let Some(Err(fault)) = self.attempted_record(unquoted).map(|body| self.parse(body)) {
            return Some(fault.to_string());
        }
        self.is_unmarked_data(unquoted, among_records).then(|| {
            let (text, mark) = (quote(text), self.mark);
            format!("{text} looks like data, but is not a record that begins with {mark:?}")
        })
    }

    /// What follows the mark of something that was meant as a record. Prose has such marks too,
    /// so it takes more digits to be sure in the middle of a line than at its start.
    fn attempted_record<'a>(&self, text: &'a str) -> Option<&'a str> {
        let has_address = |body: &str| body.get(..6).is_some_and(is_hex);
        let at_start = self.after_mark(text);
        let mut within = text
            .split(|c: char| c.eq_ignore_ascii_case(&self.mark))
            .skip(1);
        at_start
            .filter(|body| is_hex(body) || has_address(body) || is_long_hex(body))
            .or_else(|| {
                within.find(|body| {
                    is_long_hex(first_word(body)) || has_address(body) && is_long_hex(body)
                })
            })
    }

    /// Whether text is what remains of a record that lost its mark.
    fn is_unmarked_data(&self, text: &str, among_records: bool) -> bool {
        let run = longest_hex_run(text);
        let is_hash = HASH_DIGITS.contains(&run) && text.contains(' ');
        run >= SHORTEST_RECORD && !has_word(text)
            || is_long_hex(text) && (among_records || !text.contains(' '))
            || run > LONGEST_AMONG_RECORDS && among_records
            || run > LONGEST_NUMBER && !is_hash
            || self.has_data(text)
            || text
                .split(|c: char| !c.is_ascii_hexdigit())
                .any(|run| self.has_data(run))
    }
}

/// The value of some bytes, the highest first.
pub(super) fn number(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn is_long_hex(text: &str) -> bool {
    text.len() >= SHORTEST_RECORD && is_nearly_hex(text)
}

fn first_word(text: &str) -> &str {
    text.split([' ', '\t']).next().unwrap_or(text)
}

/// The digits of one record.
struct Digits<'a> {
    rest: &'a str,
    found: usize,
    needed: usize,
}

impl<'a> Digits<'a> {
    fn digit(&mut self) -> Result<u8, Fault<'a>> {
        let text = self.rest.trim_start();
        let c = text.chars().next().ok_or(Fault::Short {
            found: self.found,
            needed: self.needed,
        })?;
        let (this, rest) = text.split_at(c.len_utf8());
        let digit = c.to_digit(16).ok_or(Fault::NotHex(this))?;
        (self.rest, self.found) = (rest, self.found + 1);
        Ok(digit as u8)
    }

    fn byte(&mut self) -> Result<u8, Fault<'a>> {
        Ok(self.digit()? << 4 | self.digit()?)
    }
}

impl Mismatch {
    pub(super) fn check(stated: impl Into<u16>, actual: impl Into<u16>) -> Result<(), Self> {
        let (stated, actual) = (stated.into(), actual.into());
        if stated == actual {
            Ok(())
        } else {
            Err(Self { stated, actual })
        }
    }
}

impl std::fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::NotHex(text) => write!(f, "{} is not a hex digit", quote(text)),
            Self::Short { found, needed } => {
                write!(
                    f,
                    "the record is cut short: it has {found} digits and needs {needed}"
                )
            }
            Self::Long => f.write_str("the record is longer than its count says"),
            Self::Checksum(Mismatch { stated, actual }) => {
                let width = if stated.max(actual) > 0xFF { 4 } else { 2 };
                write!(
                    f,
                    "the checksum is {stated:0width$X}, but the bytes give {actual:0width$X}"
                )
            }
        }
    }
}
