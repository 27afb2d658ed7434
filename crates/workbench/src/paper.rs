//! What the teletype has printed, and how much of it is fit for a real terminal.

use std::fmt::Write;

/// The roll is cut back to this length whenever it reaches twice that.
const KEPT: usize = 1 << 20;

/// How much of it a front end is given when it must draw it again.
const REDRAWN: usize = 1 << 16;

/// The roll of paper: seven-bit characters, without the NULs and RUBOUTs that print nothing.
#[derive(Debug, Default)]
pub(crate) struct Paper {
    roll: Vec<u8>,
    /// How much has been cut off its beginning.
    cut: usize,
    /// How much of it has been printed by now: less than all, if time has been wound back.
    end: usize,
    /// Whether the front end has been given something that is no longer there.
    stale: bool,
    /// How much of the roll the front end has been given.
    shown: usize,
    /// Where the last search's match ended.
    matched: usize,
}

pub(crate) fn marks(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes
        .iter()
        .map(|byte| byte & 0x7F)
        .filter(|byte| !matches!(byte, 0x00 | 0x7F))
}

impl Paper {
    pub(crate) fn print(&mut self, bytes: &[u8]) {
        if self.roll.len() >= 2 * KEPT {
            let cut = self.roll.len() - KEPT;
            self.roll.drain(..cut);
            self.cut += cut;
            self.shown = self.shown.saturating_sub(cut);
            self.matched = self.matched.saturating_sub(cut);
        }
        self.roll.extend(marks(bytes));
        self.end = self.roll.len();
    }

    /// A roll that takes the place of another, with this much of it not yet matched.
    pub(crate) fn replacement(printed: &[u8], unmatched: usize) -> Paper {
        let mut paper = Paper::default();
        paper.print(printed);
        paper.matched = paper.end.saturating_sub(unmatched);
        paper.shown = paper.end.saturating_sub(REDRAWN);
        paper.stale = true;
        paper
    }

    /// How much has ever been printed.
    pub(crate) fn length(&self) -> usize {
        self.cut + self.end
    }

    /// Hides what was printed after this length, or uncovers it again.
    pub(crate) fn wind_to(&mut self, length: usize) {
        self.end = length.saturating_sub(self.cut).min(self.roll.len());
        self.stale |= self.shown > self.end;
        self.matched = self.matched.min(self.end);
    }

    /// Throws away what is hidden.
    pub(crate) fn tear_off_future(&mut self) {
        self.roll.truncate(self.end);
        self.shown = self.shown.min(self.end);
    }

    /// Whether the front end must start again. If so, it is given the end of the roll anew.
    pub(crate) fn take_staleness(&mut self) -> bool {
        if self.stale {
            self.shown = self.end.saturating_sub(REDRAWN);
        }
        std::mem::take(&mut self.stale)
    }

    pub(crate) fn all(&self) -> &[u8] {
        &self.roll[..self.end]
    }

    pub(crate) fn take_new(&mut self) -> &[u8] {
        let from = self.shown.min(self.end);
        self.shown = self.shown.max(self.end);
        &self.roll[from..self.end]
    }

    /// What has been printed since the last match.
    pub(crate) fn unmatched(&self) -> &[u8] {
        &self.roll[self.matched..self.end]
    }

    /// Looks for text after the last match, and moves past it. `searched` counts the places that
    /// earlier calls for the same text have ruled out.
    pub(crate) fn find(&mut self, text: &[u8], searched: &mut usize) -> bool {
        let unmatched = self.unmatched();
        let places = (unmatched.len() + 1).saturating_sub(text.len());
        // The roll has been cut if there are fewer places than before.
        let first = if *searched <= places { *searched } else { 0 };
        let found = (first..places).find(|&at| unmatched[at..].starts_with(text));
        *searched = places;
        found
            .inspect(|at| self.matched += at + text.len())
            .is_some()
    }
}

/// Printed characters as plain lines, without carriage returns or escape sequences.
pub(crate) fn plain_text(printed: &[u8]) -> String {
    let mut sieve = Sieve {
        text: String::new(),
        keep_controls: false,
    };
    vte::Parser::new().advance(&mut sieve, printed);
    sieve.text
}

/// Passes on only what prints, moves the cursor or sets colours. A guest program must not reach the
/// title, clipboard or keyboard of the user's terminal.
#[derive(Default)]
pub struct Printable(vte::Parser);

impl Printable {
    /// The harmless part of some more output. A sequence may be split between calls.
    pub fn filter(&mut self, printed: &[u8]) -> String {
        let mut sieve = Sieve {
            text: String::new(),
            keep_controls: true,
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
        let numbers: Vec<String> = params.iter().flatten().map(u16::to_string).collect();
        let numbers = numbers.join(";");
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
    fn each_match_comes_after_the_last() {
        let mut paper = Paper::default();
        let mut searched = 0;
        paper.print(b"O\0\xCB\r\nO");
        assert!(paper.find(b"OK", &mut 0));
        assert!(!paper.find(b"OK", &mut searched));
        paper.print(b"K");
        assert!(paper.find(b"OK", &mut searched));
    }

    #[test]
    fn the_roll_does_not_grow_for_ever() {
        let mut paper = Paper::default();
        (0..5000).for_each(|_| paper.print(&[b'x'; 1000]));
        assert!((KEPT..3 * KEPT).contains(&paper.all().len()));
    }
}
