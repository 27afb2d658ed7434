//! From the bytes of a file to the text that its author meant, with `\n` for every line end.

use vte::Perform;

use super::punched::hex_text;

const CPM_END: u8 = 0x1A;
const CPM_SECTOR: usize = 128;

pub(crate) struct Text {
    pub(crate) content: String,
    /// Whether the file could have been saved as text, rather than being binary.
    pub(crate) is_textual: bool,
    /// Whether the file can hardly be anything but text.
    pub(crate) is_plain: bool,
    /// How many bytes of junk were left out, after CP/M's end-of-file mark.
    pub(crate) junk_bytes: usize,
}

impl Text {
    pub(crate) fn of(file: &[u8]) -> Self {
        let (decoded, junk_bytes) = match kim1_text::decode_wide(file) {
            Some(decoded) => (decoded, 0),
            None => {
                let (text, junk) = file.split_at(cpm_end(file));
                let is_padding = |byte: &&u8| matches!(**byte & 0x7F, 0 | CPM_END);
                (
                    hex_text(text),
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

/// Leaves what a terminal would show.
fn tidy(text: &str) -> String {
    let mut shown = Shown(String::with_capacity(text.len()));
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        let after = &rest[length..];
        match c {
            '\r' => {
                // CR, CR LF and CR CR LF are each one line end, with or without padding.
                if after.chars().take(8).find(|&c| c != '\r' && c != '\0') != Some('\n') {
                    shown.print('\n');
                }
            }
            '\n' => {
                length += usize::from(after.starts_with('\r'));
                shown.print('\n');
            }
            // Colours, cursor moves and window titles. Other escapes may be damage, so what
            // follows them is left for the readers to judge.
            '\x1B' if after.starts_with(['[', ']', '(', '=', '>']) => {
                // A sequence that was cut short must not swallow data, so it gets one word, or for
                // a title one line.
                let is_title = after.starts_with(']');
                let ends = |c: char| c.is_control() || !is_title && !c.is_ascii_graphic();
                length += after.find(ends).unwrap_or(after.len());
                vte::Parser::new().advance(&mut shown, &rest.as_bytes()[..length]);
            }
            _ => shown.print(c),
        }
        rest = &rest[length..];
    }
    shown.0
}

struct Shown(String);

impl Perform for Shown {
    fn print(&mut self, c: char) {
        let Shown(text) = self;
        match c {
            '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
            '\x08' if !text.ends_with('\n') => drop(text.pop()),
            // Blank tape, RUBOUT, the bell, flow control, and marks of the end of a file.
            '\0' | '\x7F' | '\x07' | '\x08' | '\x11'..='\x14' | '\x03' | '\x04' | '\x1A' => {}
            // A lone ESC, byte order marks, soft hyphens and spaces of no width.
            '\x1B' | '\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => {}
            '\u{2010}'..='\u{2015}' => text.push('-'),
            '\t' => text.push('\t'),
            _ if c.is_whitespace() => text.push(' '),
            _ => text.push(c),
        }
    }
}
