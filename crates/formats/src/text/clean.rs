//! From the bytes of a file to the text that its author meant, with `\n` for every line end.

use std::iter::Peekable;
use std::str::Chars;

const CPM_END: u8 = 0x1A;
const CPM_SECTOR: usize = 128;

pub(crate) struct Text {
    pub(crate) content: String,
    /// Whether the file could have been saved as text, rather than being binary.
    pub(crate) is_textual: bool,
    /// Whether it can hardly be anything else.
    pub(crate) is_plain: bool,
    /// How many bytes of junk were left out, after CP/M's end-of-file mark.
    pub(crate) junk_bytes: usize,
}

impl Text {
    pub(crate) fn of(file: &[u8]) -> Self {
        let (decoded, junk_bytes) = match decode_wide(file) {
            Some(decoded) => (decoded, 0),
            None => {
                let (text, junk) = file.split_at(cpm_end(file));
                let is_padding = |byte: &&u8| matches!(**byte & 0x7F, 0 | CPM_END);
                (
                    decode_narrow(text),
                    junk.len() - junk.iter().filter(is_padding).count(),
                )
            }
        };
        let content = tidy(&decoded);
        let length = content.chars().count();
        let odd = content.chars().filter(|&c| is_odd(c)).count();
        let is_textual = odd * 50 <= length && junk_bytes <= 4 * length;
        let is_plain = is_textual && odd == 0 && is_prose(&content);
        Self {
            content,
            is_textual,
            is_plain,
            junk_bytes,
        }
    }
}

/// Tables and short routines can be free of control characters, but they aren't made of words.
fn is_prose(text: &str) -> bool {
    let is_wordy = |c: &u8| c.is_ascii_alphanumeric() || c.is_ascii_whitespace();
    let shortest = if text.contains('\n') { 16 } else { 64 };
    let wordy = text.bytes().filter(is_wordy).count();
    text.len() >= shortest && text.contains(' ') && 3 * wordy > 2 * text.len()
}

fn is_odd(c: char) -> bool {
    c.is_control() && !c.is_whitespace()
}

/// CP/M ends a file's last sector with Ctrl-Z and whatever the buffer held before, which can be
/// stale records. But after any other Ctrl-Z, text is a second file joined to the first.
fn cpm_end(file: &[u8]) -> usize {
    let last_sector = file.len().saturating_sub(CPM_SECTOR);
    let Some(end) = (last_sector..file.len()).find(|&at| file[at] == CPM_END) else {
        return file.len();
    };
    let is_text = |&byte: &u8| matches!(byte, 0 | CPM_END | b'\t' | b'\n' | b'\r' | b' '..=b'~');
    let binary = file[end..].iter().filter(|byte| !is_text(byte)).count();
    let is_junk = file.len().is_multiple_of(CPM_SECTOR) || binary * 4 > file.len() - end;
    let mut after_digit = file[..end]
        .iter()
        .map(|byte| byte & 0x7F)
        .skip_while(|c| !c.is_ascii_digit());
    let follows_text = after_digit.any(|c| c == b'\r' || c == b'\n');
    if is_junk && follows_text {
        end
    } else {
        file.len()
    }
}

/// UTF-16 and UTF-32, known by the byte order mark or by where the zeros are.
fn decode_wide(file: &[u8]) -> Option<String> {
    let (pairs, quads) = (file.as_chunks::<2>().0, file.as_chunks::<4>().0);
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = char::decode_utf16(pairs.iter().copied().map(unit));
        units
            .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    let utf32 = |unit: fn([u8; 4]) -> u32| {
        let units = quads.iter().copied().map(unit).map(char::from_u32);
        units
            .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    let mostly_ascii = |low: usize| {
        let is_ascii = |pair: &&[u8; 2]| pair[1 - low] == 0 && (1..0x80).contains(&pair[low]);
        pairs.iter().filter(is_ascii).count() * 4 > pairs.len() * 3
    };
    Some(match file {
        [0xFF, 0xFE, 0, 0, ..] => utf32(u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] => utf32(u32::from_be_bytes),
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes),
        _ if mostly_ascii(0) => utf16(u16::from_le_bytes),
        _ if mostly_ascii(1) => utf16(u16::from_be_bytes),
        _ => return None,
    })
}

/// UTF-8, ASCII with a parity bit, or else some code page, of which only ASCII matters.
fn decode_narrow(file: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(file) {
        return text.into();
    }
    let has_parity = has_parity(file);
    let character = |&byte: &u8| match byte {
        _ if has_parity => char::from(byte & 0x7F),
        0x8A | 0x8D | 0xA0 | 0xFF => char::from(byte & 0x7F),
        0x80..0xC0 => char::REPLACEMENT_CHARACTER,
        _ => char::from(byte),
    };
    file.strip_prefix("\u{FEFF}".as_bytes())
        .unwrap_or(file)
        .iter()
        .map(character)
        .collect()
}

/// Parity sets bit 7 in half of all characters or more. So may a code page, but not by any rule,
/// and not in what would otherwise be hex digits.
fn has_parity(file: &[u8]) -> bool {
    let count = |test: fn(u8) -> bool| file.iter().filter(|&&byte| test(byte)).count();
    let (all, high) = (count(|byte| byte != 0), count(|byte| byte >= 0x80));
    let even = count(|byte| byte >= 0x80 && byte.count_ones() % 2 == 0);
    let digits = count(|byte| byte >= 0x80 && (byte & 0x7F).is_ascii_hexdigit());
    let nearly_all = |part: usize, whole: usize| part * 16 >= whole * 15;
    let is_by_rule = nearly_all(even.max(high - even), high) || nearly_all(high, all);
    high * 8 > all && (is_by_rule || digits * 2 >= high)
}

/// Leaves what a terminal would show.
fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        match c {
            '\r' => {
                // CR, CR LF and CR CR LF are each one line end, with or without padding.
                let mut ahead = rest.clone().take(8);
                if ahead.find(|&c| c != '\r' && c != '\0') != Some('\n') {
                    tidy.push('\n');
                }
            }
            '\n' => {
                rest.next_if_eq(&'\r');
                tidy.push('\n');
            }
            '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
            '\x08' if !tidy.ends_with('\n') => drop(tidy.pop()),
            '\x1B' => skip_escape_sequence(&mut rest),
            // Blank tape, RUBOUT, the bell, flow control, and marks of the end of a file.
            '\0' | '\x7F' | '\x07' | '\x08' | '\x11'..='\x14' | '\x03' | '\x04' | '\x1A' => {}
            // Byte order marks, soft hyphens and spaces of no width.
            '\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => {}
            '\u{2010}'..='\u{2015}' => tidy.push('-'),
            '\t' => tidy.push('\t'),
            _ if c.is_whitespace() => tidy.push(' '),
            _ => tidy.push(c),
        }
    }
    tidy
}

/// Skips colours, cursor moves and window titles. Other escapes are left, as they may be damage.
fn skip_escape_sequence(rest: &mut Peekable<Chars>) {
    match rest.next_if(|c| "[](=>".contains(*c)) {
        Some('[') => {
            while rest.next_if(|c| ('0'..='?').contains(c)).is_some() {}
            rest.next_if(|c| ('@'..='~').contains(c));
        }
        Some(']') => while rest.next_if(|c| !c.is_control()).is_some() {},
        Some('(') => drop(rest.next_if_eq(&'B')),
        _ => {}
    }
}
