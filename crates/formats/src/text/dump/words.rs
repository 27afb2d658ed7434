//! The words of a dump line, and where its comment begins.

use crate::text::is_hex;

/// What people put between bytes, besides spaces.
const SEPARATORS: &str = ",;:.-|_/\\\"'`{}[]()";
const HEX_PREFIXES: [&str; 8] = ["$", "0x", "0X", "x", "&H", "&h", "&", "@"];
const COMMENT_MARKS: [&str; 4] = [";", "#", "//", "/*"];

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(c)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn first_word(text: &str) -> &str {
    words(text).next().unwrap_or("")
}

/// The digits of `$D8`, `0xD8`, `&HD8`, `D8h` and so on, if the word has such a mark.
pub(super) fn marked_digits(word: &str) -> Option<&str> {
    // `x8` and `0H` are more likely slips for a digit.
    if word.len() <= 2 && !word.starts_with('$') {
        return None;
    }
    let prefixed = HEX_PREFIXES.iter().find_map(|mark| word.strip_prefix(mark));
    let digits = prefixed.or_else(|| word.strip_suffix(['h', 'H']))?;
    is_hex(digits).then_some(digits)
}

fn unmarked(word: &str) -> &str {
    marked_digits(word).unwrap_or(word)
}

/// Whether a word is one byte, written in full.
pub(super) fn is_pair(word: &str) -> bool {
    let digits = unmarked(word);
    digits.len() == 2 && is_hex(digits)
}

pub(super) fn count_pairs(text: &str) -> usize {
    words(text).filter(|word| is_pair(word)).count()
}

pub(super) fn without_comment(text: &str) -> &str {
    let marks = COMMENT_MARKS.iter().filter_map(|mark| text.find(mark));
    match marks.min().map(|at| text.split_at(at)) {
        Some((before, comment)) if !is_false_comment(before, comment) => before,
        _ => text,
    }
}

/// In `D8;A2;02` the marks part the bytes, and in `D8 #2 02` one has taken a digit's place.
fn is_false_comment(before: &str, comment: &str) -> bool {
    let body = &comment[1..];
    if words(body).any(|word| unmarked(word).len() > 2) {
        return false;
    }
    let is_tight = !body.starts_with([' ', '\t', '/', '*']);
    if before.is_empty() {
        // But `;D8 A2 02` is a line that someone has commented out.
        return is_tight && count_pairs(body) >= 3 && !is_pair(first_word(body));
    }
    is_tight || before.ends_with(char::is_alphanumeric) || body.contains(';')
}
