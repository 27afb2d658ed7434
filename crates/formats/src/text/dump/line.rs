//! What one line of a dump is, seen alone.

use super::bytes::{Bytes, LONG_RUN};
use super::words::{
    count_pairs, first_word, is_pair, is_separator, marked_digits, without_comment, words,
};
use crate::text::{has_word, is_hex, is_nearly_hex, longest_hex_run, quote};

/// Mail quotes, bullets, monitor prompts and table borders.
pub(super) const MARGIN: [char; 8] = ['>', '*', '|', '"', '-', '.', ' ', '\t'];
/// What may stand between an address and its bytes.
const ADDRESS_MARKS: [char; 6] = [':', '-', '=', '|', '>', '/'];
/// Dates and times, which would pass for bytes. A 9 is any digit.
const DATE_SHAPES: &str =
    "9999-99-99 9999/99/99 99/99/9999 99.99.9999 99-99-9999 99/99/99 99:99:99";

pub(super) enum Line {
    /// An address, bytes, or both.
    Bytes(Option<Address>, Bytes),
    /// A number that could be an address, a year, or bytes that lost their space.
    Number(Address),
    /// The `*` with which hexdump and od leave out lines that are the same.
    Repeat,
    /// `0200 G` for the KIM-1, or `0200R` for Wozmon.
    Run(u64),
    /// Marked as a comment.
    Comment,
    Prose,
    /// Prose that begins with an address, unless it is a line whose bytes are past reading.
    Doubtful(u64),
    Damaged(String),
}

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) value: u64,
    pub(super) digits: usize,
    /// Whether a colon, a `$` or the like shows that it is one.
    pub(super) is_marked: bool,
}

impl Line {
    pub(super) fn of(text: &str) -> Self {
        if text.trim() == "*" {
            return Self::Repeat;
        }
        let text = text.trim_end().trim_start_matches(MARGIN);
        let uncommented = without_comment(text);
        if !uncommented.contains(char::is_alphanumeric) {
            return if uncommented == text {
                Self::Prose
            } else {
                Self::Comment
            };
        }
        if is_date(text) {
            return Self::Prose;
        }
        if let Some(address) = run_command(uncommented) {
            return Self::Run(address);
        }
        let (address, rest) = split_address(text).unzip();
        let after_mark = address.is_some_and(|address| address.is_marked) || text.starts_with(':');
        match (address, Bytes::parse(rest.unwrap_or(text), after_mark)) {
            (Some(address), Ok(bytes)) if bytes.values.is_empty() && !address.is_marked => {
                Self::Number(address)
            }
            (_, Ok(bytes)) => Self::Bytes(address, bytes),
            (None, Err(_)) if has_garbled_address(uncommented) => {
                Self::bad_address(first_word(text))
            }
            (_, Err(word)) if is_damaged(uncommented, address) => {
                Self::Damaged(format!("{} is not a hex byte", quote(word)))
            }
            (Some(address), Err(_)) if rest.is_some_and(begins_with_hex) => {
                Self::Doubtful(address.value)
            }
            (_, Err(_)) => Self::Prose,
        }
    }

    pub(super) fn bad_address(word: &str) -> Self {
        Self::Damaged(format!("{} is not a hex address", quote(word)))
    }

    pub(super) fn address(&self) -> Option<Address> {
        match *self {
            Self::Bytes(address, _) => address,
            _ => None,
        }
    }
}

/// Whether this is the `00 01 02 ...` above the columns of a hex editor.
pub(super) fn is_column_heading(text: &str) -> bool {
    let is_number = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
    let numbers = words(text).filter(is_number).take(8);
    let values = numbers.map(|word| u8::from_str_radix(word, 16).ok());
    values.eq((0..8).map(Some))
}

fn is_date(text: &str) -> bool {
    let first = text.split([' ', '\t']).next().unwrap_or(text);
    let shape = || {
        first
            .chars()
            .map(|c| if c.is_ascii_digit() { '9' } else { c })
    };
    DATE_SHAPES.split(' ').any(|date| date.chars().eq(shape())) && words(text).count() <= 7
}

fn run_command(text: &str) -> Option<u64> {
    let address = text.trim_end().strip_suffix(['R', 'r', 'G', 'g'])?;
    // `FADER` is a word.
    let is_word = address.chars().all(char::is_alphabetic);
    let digits = address.trim_end();
    let is_address = !is_word && (3..=4).contains(&digits.len()) && is_hex(digits);
    u64::from_str_radix(digits, 16).ok().filter(|_| is_address)
}

fn split_address(text: &str) -> Option<(Address, &str)> {
    let end = text.find(|c| is_separator(c) || ADDRESS_MARKS.contains(&c));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    let prefixed = marked_digits(word);
    let digits = prefixed.unwrap_or(word);
    let after_mark = rest.trim_start().strip_prefix(ADDRESS_MARKS);
    // The slash may be the start of a comment.
    let after_mark = after_mark.filter(|rest| !rest.starts_with(['/', '*']));
    let is_address = match digits.len() {
        _ if !is_hex(digits) => false,
        // `F1: 00` has an address, but `D8:A2:02` hasn't.
        1..=2 => rest.starts_with(": ") && !rest[1..].contains(':'),
        // `Added:` is a word, and so is `FACE` with no bytes after it.
        _ if word.chars().all(char::is_alphabetic) && count_pairs(rest) == 0 => false,
        // `0200-03FF` is a range.
        _ if rest.trim_start().starts_with('-')
            && !rest.starts_with("-  ")
            && first_word(rest).len() == word.len()
            && count_pairs(rest) == 0 =>
        {
            false
        }
        // `0D8h` is a byte.
        3 => !word.ends_with(['h', 'H']) || after_mark.is_some(),
        length => length <= 8,
    };
    // Alone on a line, `0200` is neither a year nor likely to be two bytes.
    let is_heading = rest.is_empty() && word.len() == 4 && word < "0400";
    let address = Address {
        value: u64::from_str_radix(digits, 16).ok()?,
        digits: digits.len(),
        is_marked: after_mark.is_some() || prefixed.is_some() || is_heading,
    };
    is_address.then_some((address, after_mark.unwrap_or(rest)))
}

fn begins_with_hex(text: &str) -> bool {
    let word = first_word(text);
    is_pair(word) || word.len() > 2 && is_nearly_hex(word)
}

/// Whether a line begins as `O2O3 85` does.
fn has_garbled_address(text: &str) -> bool {
    let mut words = words(text);
    let is_garbled = |word: &str| word.len() == 4 && is_nearly_hex(word) && !is_hex(word);
    words.next().is_some_and(is_garbled) && words.next().is_some_and(is_pair)
}

/// Whether a line that can't be read as bytes was meant to be, rather than being prose.
fn is_damaged(text: &str, address: Option<Address>) -> bool {
    let (count, pairs) = (words(text).count(), count_pairs(text));
    let leading_pairs = words(text)
        .skip(address.iter().len())
        .take_while(|w| is_pair(w))
        .count();
    // Two numbers are not enough if they are decimal, as in `12 Dec 76`.
    let has_hex = words(text).any(|word| is_pair(word) && word.parse::<u8>().is_err());
    let is_mostly_bytes =
        2 * pairs >= count && (pairs >= 3 || pairs == 2 && has_hex) || leading_pairs >= 2;
    // A title may well begin with 1976 or 6502.
    let is_addressed = address.is_some_and(|address| address.is_marked || text.starts_with('0'));
    if is_mostly_bytes || is_addressed && (leading_pairs > 0 || pairs > 0 && count <= 4) {
        return true;
    }
    if has_word(text) {
        return false;
    }
    // With no word in it, anything is suspect but a range or a version.
    let numbers = words(text)
        .filter(|w| w.len() > 1 && is_nearly_hex(w))
        .count();
    let is_range = numbers == 2 && count == 2 && text.contains('-');
    let is_scraps = text
        .split_whitespace()
        .all(|word| word.chars().count() <= 3)
        && text.contains(|c: char| c.is_ascii_hexdigit());
    let is_numeric = address.is_some() || numbers == count || numbers >= 3;
    pairs > 0 || is_scraps || is_numeric && !is_range || longest_hex_run(text) >= LONG_RUN
}
