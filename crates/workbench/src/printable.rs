//! How much of what the teletype prints is fit for a real terminal.

use std::fmt::Write;

/// Printed characters as plain lines, without carriage returns or escape sequences.
pub(crate) fn plain_text(printed: &[u8]) -> String {
    Printable::default().plain(printed)
}

/// Some of the paper as it would be written between a script's quotation marks.
pub(crate) fn escaped(paper: &[u8]) -> String {
    let escape = |c: char| match c.is_ascii() {
        true => (c as u8).escape_ascii().to_string(),
        false => c.to_string(),
    };
    String::from_utf8_lossy(paper).chars().map(escape).collect()
}

/// Some of the paper, with each escape sequence cut down to its ESC.
pub(crate) fn outline(paper: &[u8]) -> String {
    struct Outline(String);

    impl vte::Perform for Outline {
        fn print(&mut self, c: char) {
            self.0.push(c);
        }

        fn execute(&mut self, byte: u8) {
            self.0.push(byte.into());
        }

        fn csi_dispatch(&mut self, _: &vte::Params, _: &[u8], _: bool, _: char) {
            self.0.push('\x1B');
        }

        fn esc_dispatch(&mut self, _: &[u8], _: bool, _: u8) {
            self.0.push('\x1B');
        }
    }

    let mut outline = Outline(String::new());
    vte::Parser::new().advance(&mut outline, paper);
    outline.0
}

/// Passes on only what prints, moves the cursor or sets colours. A guest program must not reach the
/// title, clipboard or keyboard of the user's terminal.
#[derive(Default)]
pub struct Printable(vte::Parser);

impl Printable {
    /// The harmless part of some more output. A sequence may be split between calls.
    pub fn filter(&mut self, printed: &[u8]) -> String {
        self.sift(printed, true)
    }

    /// The same as plain lines, without carriage returns or escape sequences.
    #[doc(hidden)]
    pub fn plain(&mut self, printed: &[u8]) -> String {
        self.sift(printed, false)
    }

    fn sift(&mut self, printed: &[u8], keep_controls: bool) -> String {
        let mut sieve = Sieve {
            text: String::new(),
            keep_controls,
        };
        self.0.advance(&mut sieve, printed);
        sieve.text
    }
}

struct Sieve {
    text: String,
    keep_controls: bool,
}

impl vte::Perform for Sieve {
    fn print(&mut self, c: char) {
        if !c.is_control() {
            self.text.push(c);
        }
    }

    fn execute(&mut self, byte: u8) {
        if matches!(byte, b'\n' | b'\t')
            || self.keep_controls && matches!(byte, b'\r' | 0x07 | 0x08)
        {
            self.text.push(byte.into());
        }
    }

    fn csi_dispatch(&mut self, params: &vte::Params, marks: &[u8], ignore: bool, action: char) {
        // Colons join the parts of one parameter, as in 38:2::255:0:0 for red.
        let parameter = |parts: &[u16]| Vec::from_iter(parts.iter().map(u16::to_string)).join(":");
        let numbers = Vec::from_iter(params.iter().map(parameter)).join(";");
        let prefix = match (marks, action, numbers.as_str()) {
            // 3J would erase the user's scrollback.
            ([], 'A'..='H' | 'K' | 'f' | 'm', _) | ([], 'J', "0" | "1" | "2") => "",
            (b"?", 'h' | 'l', "25") => "?",
            _ => return,
        };
        if self.keep_controls && !ignore {
            _ = write!(self.text, "\x1B[{prefix}{numbers}{action}");
        }
    }

    fn esc_dispatch(&mut self, marks: &[u8], _: bool, action: u8) {
        // Save and restore the cursor.
        if self.keep_controls && marks.is_empty() && matches!(action, b'7' | b'8') {
            self.text.extend(['\x1B', action.into()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cursor_and_colour_get_through() {
        let mut printable = Printable::default();
        let mut shown =
            printable.filter(b"A\x1B]0;title\x07\x1B]52;c;eA==\x1B\\\x1B[6n\x05\x1B[3J\x1B[1;3");
        shown += &printable.filter(b"1mB\x1B[2;5H\x1B[?1049h\x1B[?25l\x1Bc\r\n");
        assert_eq!(shown, "A\x1B[1;31mB\x1B[2;5H\x1B[?25l\r\n");
        assert_eq!(plain_text(shown.as_bytes()), "AB\n");
    }

    #[test]
    fn a_colour_that_is_written_with_colons_keeps_them() {
        let shown = Printable::default().filter(b"\x1B[1;38:2::255:0:0m\x1B[4:3m");
        assert_eq!(shown, "\x1B[1;38:2:0:255:0:0m\x1B[4:3m");
    }
}
