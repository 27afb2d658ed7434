//! Text as keys for the teletype, where every kind of line end is one RETURN.

const RETURN: u8 = b'\r';
const CTRL_Z: u8 = 0x1A;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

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
/// `None` if it is not text.
pub fn file_keys(file: &[u8]) -> Option<Vec<u8>> {
    let mut keys = text_keys(&kim1_formats::plain_text(file)?);
    if !keys.is_empty() {
        keys.push(RETURN);
    }
    Some(keys)
}

/// Gives a paper tape back the line feed between each two records. The monitor passes over it, and
/// without it their echoes print over each other.
pub(crate) fn with_line_feeds(keys: &[u8]) -> Vec<u8> {
    let is_record = |line: &[u8]| match line.trim_ascii_end() {
        [b';', digits @ ..] => digits.len() >= 6 && digits.iter().all(u8::is_ascii_hexdigit),
        _ => false,
    };
    let mut lines = keys.split_inclusive(|&key| key == RETURN).peekable();
    let mut fed = Vec::with_capacity(keys.len());
    while let Some(line) = lines.next() {
        fed.extend(line);
        if is_record(line) && lines.peek().is_some_and(|next| is_record(next)) {
            fed.push(b'\n');
        }
    }
    fed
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
        assert!(file_keys(b"\xA9\x00\x85\x01\x4C\x00\x02").is_none());
    }
}
