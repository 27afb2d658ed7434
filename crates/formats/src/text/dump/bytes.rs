//! The part of a dump line that follows its address.

use super::words::{count_pairs, first_word, is_pair, marked_digits, without_comment, words};
use crate::text::{is_hex, is_nearly_hex};

/// A run of this many digits is bytes without spaces, as `xxd -p` writes them.
pub(super) const LONG_RUN: usize = 10;

/// What may part the bytes from a column of their characters, or from a remark.
const GAPS: [&str; 7] = ["  ", "\t", " \t", " |", " ;", " >", " #"];
/// What may stand on either side of that column.
const FENCES: [(&str, &str); 5] = [("|", "|"), (">", "<"), ("|", ""), (";", ""), ("#", "")];
/// No table has its gap further along than this.
const WIDEST_ROW: usize = 256;

#[derive(Default)]
pub(super) struct Bytes {
    pub(super) values: Vec<u8>,
    pub(super) single_digits: usize,
    pub(super) ends_in_single_digit: bool,
}

impl Bytes {
    /// Reads the bytes, or returns the first word that is none. After an address that is marked as
    /// one, they may also be single digits or be joined in groups.
    pub(super) fn parse(text: &str, after_mark: bool) -> Result<Self, &str> {
        let text = without_directive(text.trim_start());
        let mut before_remark = None;
        for (before, after) in splits_at_gaps(text) {
            let Ok(bytes) = Self::of_words(before, after_mark) else {
                break;
            };
            if is_character_column(after.trim(), &bytes.values) {
                return Ok(bytes);
            }
            if is_remark(without_comment(after)) {
                before_remark = Some(bytes);
            }
        }
        Self::of_words(without_comment(text), after_mark).or_else(|word| before_remark.ok_or(word))
    }

    fn of_words(text: &str, after_mark: bool) -> Result<Self, &str> {
        // xxd joins bytes in twos or fours; but one such word among single bytes is a slip.
        let is_grouped = first_word(text).len() >= if after_mark { 4 } else { LONG_RUN };
        let mut bytes = Self::default();
        for word in words(text) {
            let marked = marked_digits(word);
            let digits = marked.unwrap_or(word);
            match digits.len() {
                _ if !is_hex(digits) => return Err(word),
                1 if marked.is_some() || after_mark && !is_grouped => bytes.push(digits),
                2 => bytes.push(digits),
                // `0D8h`, as Intel's assemblers want it.
                3 if marked.is_some() && digits.starts_with('0') => bytes.push(&digits[1..]),
                even if is_grouped && marked.is_none() && even % 2 == 0 => bytes.push(digits),
                _ => return Err(word),
            }
        }
        Ok(bytes)
    }

    /// Reads an even number of hex digits.
    pub(super) fn of_run(digits: &str) -> Self {
        let mut bytes = Self::default();
        bytes.push(digits);
        bytes
    }

    fn push(&mut self, digits: &str) {
        let value = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
        self.values
            .extend(digits.as_bytes().chunks(2).filter_map(value));
        self.ends_in_single_digit = digits.len() == 1;
        self.single_digits += usize::from(self.ends_in_single_digit);
    }
}

/// Passes over an assembler's `.byte`, whose dot is gone already. `db` might be a byte itself.
fn without_directive(text: &str) -> &str {
    let (name, rest) = text.split_once([' ', '\t']).unwrap_or_default();
    let is = |directive: &str| name.eq_ignore_ascii_case(directive);
    let has_marks = marked_digits(first_word(rest)).is_some();
    if has_marks && (is("byte") || is("byt") || is("db")) {
        rest
    } else {
        text
    }
}

fn splits_at_gaps(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let splits = text
        .char_indices()
        .take(WIDEST_ROW)
        .map(|(at, _)| text.split_at(at));
    splits.filter(|(before, after)| {
        before.ends_with(char::is_alphanumeric) && GAPS.iter().any(|gap| after.starts_with(gap))
    })
}

fn is_character_column(column: &str, bytes: &[u8]) -> bool {
    let inside = |(open, close)| column.strip_prefix(open)?.strip_suffix(close);
    // `33 33  33` could be two bytes and their characters, but is three bytes.
    let unfenced = (!is_pair(column)).then_some(column);
    let mut candidates = FENCES.into_iter().filter_map(inside).chain(unfenced);
    candidates.any(|shown| shows(shown, bytes))
}

/// Whether these are the bytes as characters, with any symbol for the unprintable ones.
fn shows(shown: &str, bytes: &[u8]) -> bool {
    // Spaces at either end may have been trimmed away.
    let mut shown = shown.trim_matches(' ').chars();
    let agrees = |&byte: &u8| match shown.next() {
        Some(c) if (b' '..=b'~').contains(&byte) => c.eq_ignore_ascii_case(&byte.into()),
        Some(c) => !c.is_ascii_alphanumeric() || c == char::from(byte & 0x7F),
        None => byte == b' ',
    };
    bytes.iter().skip_while(|&&byte| byte == b' ').all(agrees) && shown.next().is_none()
}

/// Whether the text after a gap is a label or a mnemonic, as in a listing, and not more bytes.
fn is_remark(text: &str) -> bool {
    let name = first_word(text);
    let is_name = name.len() >= 3 && name.starts_with(char::is_alphabetic);
    is_name && !is_nearly_hex(name) && count_pairs(text) <= 1
}
