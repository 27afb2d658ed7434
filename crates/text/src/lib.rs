//! The one place where kim1 turns the bytes of a file into text.
//!
//! This crate is for kim1's own crates, and outside the API promise.

const UTF_16LE: Unit = u16::from_le_bytes;
const UTF_16BE: Unit = u16::from_be_bytes;

/// A byte order.
type Unit = fn([u8; 2]) -> u16;

/// Decodes UTF-8, UTF-16, UTF-32 or Latin-1 into text whose lines end in `\n`. `None` if it is not
/// text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = decode_wide(bytes).unwrap_or_else(|| match bytes {
        // Narrow text has no NUL so early, so this is UTF-16 with much in it that is not ASCII.
        [1..=0x7F, 0, _, 0, ..] => utf16(bytes, UTF_16LE),
        [0, 1..=0x7F, 0, _, ..] => utf16(bytes, UTF_16BE),
        _ => decode_narrow(bytes),
    });
    // CP/M and DOS end a file with Ctrl-Z, and paper tape with blank leader.
    let text = text.trim_end_matches(['\x1A', '\0', '\r', '\n']);
    (!text.contains('\0')).then(|| {
        text.replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{FEFF}', "")
    })
}

/// Decodes UTF-16 or UTF-32, if the byte order mark or the places of the zeros show it to be that.
pub fn decode_wide(bytes: &[u8]) -> Option<String> {
    let pairs = bytes.as_chunks::<2>().0;
    let mostly_ascii = |low: usize| {
        let is_ascii = |pair: &&[u8; 2]| pair[1 - low] == 0 && (1..0x80).contains(&pair[low]);
        pairs.iter().filter(is_ascii).count() * 4 > pairs.len() * 3
    };
    Some(match bytes {
        // Up to U+FFFF, UTF-32 is UTF-16 with a NUL beside each character.
        [0xFF, 0xFE, 0, 0, ..] => utf16(bytes, UTF_16LE).replace('\0', ""),
        [0, 0, 0xFE, 0xFF, ..] => utf16(bytes, UTF_16BE).replace('\0', ""),
        [0xFF, 0xFE, ..] => utf16(bytes, UTF_16LE),
        [0xFE, 0xFF, ..] => utf16(bytes, UTF_16BE),
        _ if mostly_ascii(0) => utf16(bytes, UTF_16LE),
        _ if mostly_ascii(1) => utf16(bytes, UTF_16BE),
        _ => return None,
    })
}

/// Decodes UTF-8, and whatever in it is not UTF-8 as Latin-1.
pub fn decode_narrow(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

fn utf16(bytes: &[u8], unit: Unit) -> String {
    // An odd last byte is a Ctrl-Z or line end, from a program that took the file for ASCII.
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    String::from_utf16_lossy(&Vec::from_iter(units))
}
