//! What one line of a dump is, seen alone.

use crate::text::{is_hex, is_mistaken_digit, is_nearly_hex, longest_hex_run, quote};

/// The width of the addresses that od writes.
pub(super) const OD_DIGITS: usize = 7;

/// What people put between bytes, besides spaces.
const SEPARATORS: &str = ",;:.-|_/\\\"'`{}[]()";
/// What may stand between an address and its bytes.
const ADDRESS_MARKS: [char; 6] = [':', '-', '=', '|', '>', '/'];
/// A run of this many digits is bytes without spaces, as `xxd -p` writes them.
const LONG_RUN: usize = 10;

pub(super) enum Line {
    /// An address, bytes, or both.
    Bytes {
        address: Option<Address>,
        bytes: Bytes,
    },
    /// A number that could be an address, a year, or bytes that lost their space.
    Number(Address),
    /// The `*` with which hexdump and od leave out lines that are the same.
    Repeat,
    /// `0200R` for Wozmon or `0200 G` for the KIM-1.
    Run(u64),
    /// Marked as a comment, or no more than punctuation.
    Comment,
    Prose,
    Damaged(String),
}

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) value: u64,
    pub(super) digits: usize,
    /// Whether a colon, a `$` or the like shows that it is one.
    pub(super) is_marked: bool,
}

#[derive(Default)]
pub(super) struct Bytes {
    pub(super) values: Vec<u8>,
    pub(super) single_digits: usize,
    pub(super) ends_in_single_digit: bool,
}

impl Line {
    pub(super) fn of(text: &str) -> Self {
        if text.trim() == "*" {
            return Self::Repeat;
        }
        // Mail quotes, bullets, monitor prompts and table borders.
        let text = text
            .trim()
            .trim_start_matches(['>', '*', '|', '"', '-', '.', ' ', '\t']);
        if !without_comment(text).contains(char::is_alphanumeric) {
            return Self::Comment;
        }
        if is_date(text) {
            return Self::Prose;
        }
        if let Some(address) = run_command(without_comment(text)) {
            return Self::Run(address);
        }
        let (address, rest) =
            split_address(text).map_or((None, text), |(at, rest)| (Some(at), rest));
        let after_colon = address.is_some_and(|address| address.is_marked) || text.starts_with(':');
        match (address, parse_bytes(rest, after_colon)) {
            (Some(address), Ok(bytes)) if bytes.values.is_empty() && !address.is_marked => {
                // With a leading zero it is no year, and the rest of the dump will vouch for it.
                if address.digits == 4 && text.starts_with('0') && address.value < 0x400 {
                    let address = Some(Address {
                        is_marked: true,
                        ..address
                    });
                    return Self::Bytes { address, bytes };
                }
                Self::Number(address)
            }
            (address, Ok(bytes)) => Self::Bytes { address, bytes },
            (_, Err(word)) if is_damaged(without_comment(text), address.map(|_| rest)) => {
                Self::Damaged(format!("{} is not a hex byte", quote(word)))
            }
            (_, Err(_)) => Self::Prose,
        }
    }
}

/// The cause for refusing a line that may or may not be data.
pub(super) fn unclear(text: &str) -> String {
    let text = quote(text.trim());
    format!(
        "can't tell whether {text} is data; end an address with a colon, or begin a comment with ;"
    )
}

/// How many words are exactly one byte.
pub(super) fn count_pairs(text: &str) -> usize {
    words(text).filter(|word| is_pair(word)).count()
}

/// Whether a line is too short to be a sentence.
pub(super) fn is_terse(text: &str) -> bool {
    words(text).count() <= 3 || words(text).next().is_some_and(is_pair)
}

/// Whether this is the `00 01 02 ...` above the columns of a hex editor.
pub(super) fn is_column_heading(text: &str) -> bool {
    let mut numbers = words(text).filter(|word| word.len() <= 2 || word.starts_with('+'));
    let counts = (0..8).all(|n| {
        numbers
            .next()
            .is_some_and(|w| u8::from_str_radix(w, 16) == Ok(n))
    });
    counts
        && !words(text)
            .next()
            .is_some_and(|first| first.len() > 2 && is_nearly_hex(first))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The digits of `$D8`, `0xD8`, `&HD8`, `D8h` and so on, if the word has such a mark.
fn marked_digits(word: &str) -> Option<&str> {
    let prefixes = ["$", "0x", "0X", "x", "&H", "&h", "&", "@"];
    let prefixed = prefixes.iter().find_map(|prefix| word.strip_prefix(prefix));
    // A suffix needs two digits, or 0H could be a slip for 0B.
    let suffixed = || {
        word.strip_suffix(['h', 'H'])
            .filter(|digits| digits.len() >= 2)
    };
    prefixed
        .or_else(suffixed)
        .filter(|digits| is_hex(digits) && (word.len() > 2 || word.starts_with('$')))
}

fn is_pair(word: &str) -> bool {
    let digits = marked_digits(word).unwrap_or(word);
    digits.len() == 2 && is_hex(digits)
}

fn without_comment(text: &str) -> &str {
    let Some(at) = [";", "#", "//", "/*"]
        .iter()
        .filter_map(|mark| text.find(mark))
        .min()
    else {
        return text;
    };
    let (before, comment) = text.split_at(at);
    let all_short =
        || words(&comment[1..]).all(|word| marked_digits(word).unwrap_or(word).len() <= 2);
    // In `D8;A2;02` the marks part the bytes, and in `D8 #2 02` one has taken a digit's place.
    let is_glued =
        !comment[1..].starts_with([' ', '\t', '/', '*']) || before.ends_with(char::is_alphanumeric);
    let is_data = at > 0 && (is_glued || comment.matches(';').count() > 1) && all_short();
    let opens_data = at == 0
        && is_glued
        && count_pairs(comment) >= 3
        && !is_pair(words(&comment[1..]).next().unwrap_or(""));
    if is_data || opens_data && all_short() {
        text
    } else {
        before
    }
}

fn is_date(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or(text);
    let shape: String = first
        .chars()
        .take(11)
        .map(|c| if c.is_ascii_digit() { '9' } else { c })
        .collect();
    let shapes = [
        "9999-99-99",
        "9999/99/99",
        "99/99/9999",
        "99.99.9999",
        "99-99-9999",
        "99/99/99",
    ];
    shapes.contains(&shape.as_str()) && words(text).count() <= 7
}

fn run_command(text: &str) -> Option<u64> {
    let address = text
        .trim_end()
        .strip_suffix(['R', 'r', 'G', 'g'])?
        .trim_end();
    let is_address = (3..=4).contains(&address.len())
        && address.starts_with(|c: char| c.is_ascii_digit())
        || address.len() == 4 && address.ends_with(|c: char| c.is_ascii_digit());
    u64::from_str_radix(address, 16)
        .ok()
        .filter(|_| is_address && is_hex(address))
}

fn split_address(text: &str) -> Option<(Address, &str)> {
    let (word, rest) = text.split_at(
        text.find(|c| is_separator(c) || c == '=' || c == '>')
            .unwrap_or(text.len()),
    );
    let prefixed = marked_digits(word);
    let digits = prefixed.unwrap_or(word);
    if !is_hex(digits) || digits.len() > 8 {
        return None;
    }
    let after_mark = rest
        .trim_start()
        .strip_prefix(ADDRESS_MARKS)
        .filter(|rest| !rest.starts_with(['/', '*']));
    let is_address = match digits.len() {
        // `F1: 00` has an address, but `D8:A2:02` hasn't.
        ..=2 => rest.starts_with(": ") && !rest[1..].contains(':'),
        // `0D8h` is a byte, as Intel's assemblers want it.
        3 => !word.ends_with(['h', 'H']) || after_mark.is_some(),
        _ => true,
    };
    let address = Address {
        value: u64::from_str_radix(digits, 16).ok()?,
        digits: digits.len(),
        is_marked: after_mark.is_some() || prefixed.is_some(),
    };
    // `Added:` is a word, and so is `FACE` with no bytes after it.
    let is_word =
        !word.contains(|c: char| c.is_ascii_digit()) && digits.len() > 2 && count_pairs(rest) == 0;
    (is_address && !is_word).then_some((address, after_mark.unwrap_or(rest)))
}

/// Reads all that follows the address, or returns the first word that is no byte.
fn parse_bytes(text: &str, after_colon: bool) -> Result<Bytes, &str> {
    let text = text.trim_start();
    let directive = |name: &&str| {
        text.get(..name.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(name))
    };
    let text = ["byte ", "byte\t", "byt ", "db $", "db 0x"]
        .into_iter()
        .find(directive)
        .map_or(text, |name| &text[name.find([' ', '\t']).unwrap_or(0)..]);

    // A wide gap or a bar may part the bytes from their characters, or from a remark.
    const WIDEST_ROW: usize = 256;
    let gaps = text.char_indices().take(WIDEST_ROW).filter(|&(at, _)| {
        let (before, after) = text.split_at(at);
        before.ends_with(|c: char| c.is_ascii_alphanumeric())
            && ["  ", "\t", " \t", " |", " ;", " >"]
                .iter()
                .any(|gap| after.starts_with(gap))
    });
    let mut remarked = None;
    for (before, after) in gaps.map(|(at, _)| text.split_at(at)) {
        let Ok(bytes) = parse_words(before, after_colon) else {
            break;
        };
        if shows_as(&bytes.values, after) {
            return Ok(bytes);
        }
        remarked = is_remark(after).then_some(bytes).or(remarked);
    }
    let whole = parse_words(without_comment(text), after_colon);
    whole.or_else(|word| remarked.ok_or(word))
}

fn parse_words(text: &str, after_colon: bool) -> Result<Bytes, &str> {
    let mut bytes = Bytes::default();
    // xxd joins bytes in twos or fours; but one such word among single bytes is a slip.
    let first_length = words(text).next().map_or(0, str::len);
    let is_grouped = first_length >= LONG_RUN
        || after_colon && first_length >= 4 && words(text).nth(1).is_some();
    for word in words(text) {
        let marked = marked_digits(word);
        let digits = marked.map_or(word, |digits| {
            digits
                .strip_prefix('0')
                .filter(|rest| rest.len() == 2)
                .unwrap_or(digits)
        });
        let fits = match digits.len() {
            1 => after_colon && !is_grouped || marked.is_some(),
            2 => true,
            length => is_grouped && marked.is_none() && length.is_multiple_of(2),
        };
        if !fits || !is_hex(digits) {
            return Err(word);
        }
        let value = |digits: &[u8]| {
            digits.iter().fold(0, |value, &c| {
                value << 4 | char::from(c).to_digit(16).unwrap_or(0) as u8
            })
        };
        bytes.values.extend(digits.as_bytes().chunks(2).map(value));
        bytes.ends_in_single_digit = digits.len() == 1;
        bytes.single_digits += usize::from(bytes.ends_in_single_digit);
    }
    Ok(bytes)
}

/// Whether `column` is these bytes as characters, with anything at all for the unprintable ones.
fn shows_as(bytes: &[u8], column: &str) -> bool {
    let matches = |shown: &str| {
        // Spaces at either end get trimmed away.
        let leading = bytes.iter().take_while(|&&byte| byte == b' ').count();
        let mut shown = shown.trim_matches(' ').chars();
        let agrees = |&byte: &u8| match shown.next() {
            Some(c) if (b' '..=b'~').contains(&byte) => c.eq_ignore_ascii_case(&byte.into()),
            Some(c) => !c.is_ascii_alphanumeric() || c == char::from(byte & 0x7F),
            None => byte == b' ',
        };
        bytes[leading..].iter().all(agrees) && shown.next().is_none()
    };
    let column = column.trim();
    let fenced = column
        .strip_prefix(['|', '>', ';'])
        .map(|rest| rest.strip_suffix(['|', '<']).unwrap_or(rest));
    // `33 33  33` could be two bytes and their characters, but is three bytes.
    (matches(column) && !is_pair(column)) || fenced.is_some_and(matches)
}

/// Whether the text after a gap is such as a listing has there, and not more bytes.
fn is_remark(text: &str) -> bool {
    let text = without_comment(text);
    let first = words(text).next().unwrap_or("");
    let is_name =
        first.len() >= 3 && first.starts_with(char::is_alphabetic) && !is_nearly_hex(first);
    is_name && count_pairs(text) <= 1
}

/// Whether a line that is no line of bytes was meant to be one.
fn is_damaged(text: &str, after_address: Option<&str>) -> bool {
    let (count, pairs) = (words(text).count(), count_pairs(text));
    let first_is_byte = |rest| words(rest).next().is_some_and(is_pair);
    if pairs >= 3 && 2 * pairs >= count || after_address.is_some_and(first_is_byte) && pairs >= 2 {
        return true;
    }
    if longest_hex_run(text) >= LONG_RUN && is_nearly_hex(text) {
        return true;
    }
    // Prose has a word in it that can't be mistyped hex.
    let is_word = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic());
        let unlike_hex = letters
            .clone()
            .any(|c| !c.is_ascii_hexdigit() && !is_mistaken_digit(c));
        unlike_hex && letters.count() >= 3 || ["ID", "by", "of", "to", "at"].contains(&word)
    };
    if words(text).any(is_word) {
        return after_address.is_some_and(|rest| first_is_byte(rest) && text.starts_with('0'));
    }
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let all_short = text
        .split_whitespace()
        .all(|word| word.chars().count() <= 2);
    let numbers = words(text)
        .filter(|word| word.len() > 1 && is_nearly_hex(word))
        .count();
    pairs > 0
        || after_address.is_some_and(|rest| !rest.trim().is_empty() && numbers != 2 || count > 2)
        || all_short && text.contains(|c: char| c.is_ascii_hexdigit())
        || has_digit && (numbers >= 3 || count == 1 && numbers == 1)
}
