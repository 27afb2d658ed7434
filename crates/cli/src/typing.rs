//! Text as keys for the teletype, where every kind of line end is one RETURN.

use anyhow::{Context, Result};

pub(crate) const CTRL_C: u8 = 0x03;
const RETURN: u8 = b'\r';
const CTRL_Z: u8 = 0x1A;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// A VT100's cursor keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrow {
    Up,
    Down,
    Right,
    Left,
}

impl Arrow {
    pub(crate) fn keys(self) -> &'static [u8] {
        match self {
            Arrow::Up => b"\x1B[A",
            Arrow::Down => b"\x1B[B",
            Arrow::Right => b"\x1B[C",
            Arrow::Left => b"\x1B[D",
        }
    }
}

/// Types bytes that arrive in pieces, as from a pipe.
#[derive(Default)]
pub(crate) struct Typist {
    last_byte: Option<u8>,
}

impl Typist {
    pub(crate) fn keys(&mut self, chunk: &[u8]) -> Vec<u8> {
        let chunk = chunk
            .strip_prefix(BYTE_ORDER_MARK)
            .filter(|_| self.last_byte.is_none())
            .unwrap_or(chunk);
        let key = |&byte: &u8| match (self.last_byte.replace(byte), byte) {
            // Ctrl-Z after the last line is how DOS ends a file.
            (Some(b'\r'), b'\n') | (Some(b'\r' | b'\n'), CTRL_Z) => None,
            (_, b'\n') => Some(RETURN),
            _ => Some(byte),
        };
        chunk.iter().filter_map(key).collect()
    }
}

/// The keys for pasted text. A word processor's quotes, dashes and spaces become plain ones, and
/// any other character that ASCII lacks becomes `?`.
pub(crate) fn text_keys(text: &str) -> Vec<u8> {
    let mut ascii = Vec::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if character.is_ascii() => ascii.push(character as u8),
            '\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => {}
            '\u{85}' | '\u{2028}' | '\u{2029}' => ascii.push(b'\n'),
            '‘' | '’' => ascii.push(b'\''),
            '“' | '”' => ascii.push(b'"'),
            '\u{2010}'..='\u{2015}' | '−' => ascii.push(b'-'),
            '…' => ascii.extend(b"..."),
            _ if character.is_whitespace() => ascii.push(b' '),
            _ => ascii.push(b'?'),
        }
    }
    Typist::default().keys(&ascii)
}

/// The keys for a whole text file, in any common encoding. Its last line ends with a RETURN.
pub(crate) fn file_keys(file: &[u8]) -> Result<Vec<u8>> {
    let text = kim1_asm::decode_text(file)
        .filter(|_| !has_parity(file))
        .or_else(|| punched_text(file))
        .context("this is not a text file")?;
    let mut keys = text_keys(&text);
    if !keys.is_empty() {
        keys.push(RETURN);
    }
    Ok(keys)
}

/// Parity sets bit 7 in about half of all characters or more, which accents seldom do.
fn has_parity(file: &[u8]) -> bool {
    let high = file.iter().filter(|byte| !byte.is_ascii()).count();
    let is_wide = matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    high * 4 > file.len() && !is_wide && str::from_utf8(file).is_err()
}

/// Text from paper tape, which has blank leader, padding and perhaps a parity bit.
fn punched_text(file: &[u8]) -> Option<String> {
    let marks = file.iter().map(|byte| byte & 0x7F);
    let marks: Vec<u8> = marks.filter(|mark| !matches!(mark, 0x00 | 0x7F)).collect();
    let is_odd = |mark: &&u8| mark.is_ascii_control() && !mark.is_ascii_whitespace();
    kim1_asm::decode_text(&marks)
        .filter(|text| text.as_bytes().iter().filter(is_odd).count() * 20 <= text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_end_split_between_pieces_is_one_return() {
        let mut typist = Typist::default();
        let pieces: [&[u8]; 3] = [b"\xEF\xBB\xBFA\r", b"\nB\nC\r\n", b"\x1A"];
        assert_eq!(
            pieces.map(|piece| typist.keys(piece)).concat(),
            b"A\rB\rC\r"
        );
    }

    #[test]
    fn pasted_text_becomes_ascii() {
        assert_eq!(text_keys("“é”\u{A0}–\r\n\n"), b"\"?\" -\r\r");
    }

    #[test]
    fn a_file_types_the_same_however_it_was_saved() {
        let text = "\u{FEFF}10 PRINT\r\nRUN\r\n";
        let files: [Vec<u8>; 7] = [
            text.into(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            b"10 PRINT\nRUN".into(),
            b"10 PRINT\rRUN\r\x1A\x1A".into(),
            b"\0\x0010 PRINT\r\n\0\0RUN\r\n\0".into(),
            b"10 PRINT\r\nRUN\r\n".map(|byte| byte | 0x80).into(),
        ];
        for file in files {
            assert_eq!(file_keys(&file).unwrap(), b"10 PRINT\rRUN\r", "{file:?}");
        }
        assert!(file_keys(b"\xA9\x00\x85\x01\x4C\x00\x02").is_err());
    }
}
