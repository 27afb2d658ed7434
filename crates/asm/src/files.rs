//! Where source comes from, and how its bytes become text.

use std::io;
use std::path::Path;

/// Supplies the main source and whatever it includes.
///
/// A closure will do: `|path: &Path| std::fs::read(path)`.
pub trait Files {
    /// Returns a file's bytes. More than 8 MB is refused, so reading can stop past that.
    ///
    /// On [`io::ErrorKind::NotFound`], an include is sought in the next
    /// place: beside the file that names it, beside the main file, then among the built-in ones.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;
}

impl<F: FnMut(&Path) -> io::Result<Vec<u8>>> Files for F {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// Decodes UTF-8, UTF-16 or Latin-1 into text whose lines end in `\n`. `None` if it is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, _, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8_or_latin1(bytes),
    };
    // CP/M and DOS end a file with Ctrl-Z, and paper tape with blank leader.
    let text = text.trim_end_matches(['\x1A', '\0', '\r', '\n']);
    (!text.contains('\0')).then(|| {
        text.replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{FEFF}', "")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}
