//! Text from paper tape, which has blank leader, padding and perhaps a parity bit.

use kim1_text::{decode, decode_narrow, decode_wide};

const BLANK: u8 = 0x00;
const RUBOUT: u8 = 0x7F;

/// The text of a text file or a punched tape, with `\n` between its lines. `None` if it is binary.
pub fn plain_text(file: &[u8]) -> Option<String> {
    // Prose has no hex digits to tell parity by, but accents are seldom a quarter of it.
    let is_mostly_ascii = count(file, |byte| byte >= 0x80) * 4 <= file.len();
    let is_saved = is_mostly_ascii || str::from_utf8(file).is_ok() || decode_wide(file).is_some();
    decode(file).filter(|_| is_saved).or_else(|| {
        let mut marks = without_parity(file);
        marks.retain(|mark| !matches!(*mark, BLANK | RUBOUT));
        let is_odd = |mark: u8| mark.is_ascii_control() && !mark.is_ascii_whitespace();
        decode(&marks).filter(|text| count(text.as_bytes(), is_odd) * 20 <= text.len())
    })
}

/// Decodes records or a dump in UTF-8, in ASCII with a parity bit, or else in some code page, of
/// which only ASCII matters.
pub(super) fn hex_text(file: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(file) {
        return text.into();
    }
    if has_parity(file) {
        let file = file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file);
        return decode_narrow(&without_parity(file));
    }
    let character = |c: char| match c {
        // A punch may set bit 7 in LF, CR, space and RUBOUT alone.
        '\u{8A}' | '\u{8D}' | '\u{A0}' | '\u{FF}' => char::from(c as u8 & 0x7F),
        '\u{80}'..'\u{C0}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    decode_narrow(file).chars().map(character).collect()
}

/// Parity sets bit 7 in half of all characters or more. So may a code page, but not by any rule,
/// and not in what would otherwise be hex digits.
fn has_parity(file: &[u8]) -> bool {
    let all = count(file, |byte| byte != BLANK);
    let high = count(file, |byte| byte >= 0x80);
    let even = count(file, |byte| byte >= 0x80 && byte.count_ones() % 2 == 0);
    let digits = count(file, |byte| {
        byte >= 0x80 && (byte & 0x7F).is_ascii_hexdigit()
    });
    let nearly_all = |part: usize, whole: usize| part * 16 >= whole * 15;
    let is_by_rule = nearly_all(even.max(high - even), high) || nearly_all(high, all);
    high * 8 > all && (is_by_rule || digits * 2 >= high)
}

fn without_parity(file: &[u8]) -> Vec<u8> {
    file.iter().map(|byte| byte & 0x7F).collect()
}

fn count(file: &[u8], test: impl Fn(u8) -> bool) -> usize {
    file.iter().filter(|&&byte| test(byte)).count()
}
