//! The teletype's screen: what a VT100 makes of the bytes sent to it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use vt100::{MouseProtocolEncoding, MouseProtocolMode};

use crate::Cell;

pub(crate) const ROWS: usize = 24;
pub(crate) const COLUMNS: usize = 80;

/// How many lines are kept after they leave the top.
const HISTORY: usize = 2000;

const NUL: u8 = 0x00;
const RUBOUT: u8 = 0x7f;

/// An 80 x 24 VT100 screen with colour, and the last 2000 lines that left it.
///
/// ```
/// let mut screen = kim1_panel::Screen::new();
/// screen.feed(b"\r\n\0\0\x1b[1mKIM\x1b[m\r\n0200 A9 ");
/// assert_eq!(screen.text(), "\nKIM\n0200 A9");
/// assert!(screen.cell(1, 0).unwrap().bold);
/// assert_eq!(screen.cursor(), (2, 8));
/// ```
pub struct Screen {
    parser: vt100::Parser<Synonyms>,
    sequence: Sequence,
    history: usize,
    /// The rows in sight, once they have been asked for.
    lines: OnceLock<Vec<Arc<Line>>>,
}

impl Screen {
    /// A blank screen with the cursor at its top left.
    pub fn new() -> Screen {
        let (rows, columns) = (ROWS as u16, COLUMNS as u16);
        Screen {
            parser: vt100::Parser::new_with_callbacks(rows, columns, HISTORY, Synonyms::default()),
            sequence: Sequence::None,
            history: 0,
            lines: OnceLock::new(),
        }
    }

    /// Prints bytes. Bit 7 is ignored, and NUL and RUBOUT, which are padding, do nothing.
    /// CR only returns the cursor and LF only lowers it.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.feed_paper(&Vec::from_iter(bytes.iter().map(|byte| byte & 0x7f)));
    }

    /// The same for the workbench's paper, which is UTF-8.
    #[doc(hidden)]
    pub fn feed_paper(&mut self, paper: &[u8]) {
        if paper.is_empty() {
            return;
        }
        for &byte in paper {
            if byte != NUL && byte != RUBOUT && self.sequence.admits(byte) {
                self.parser.process(&[byte]);
                if let Some(synonym) = self.parser.callbacks_mut().0.take() {
                    self.parser.process(synonym.as_bytes());
                }
            }
        }
        // The parser tells how much it has kept only by refusing to go further back.
        let back = self.scrolled();
        self.scroll_to(usize::MAX);
        self.history = self.scrolled();
        self.scroll_to(back);
    }

    /// How many lines there are above the screen.
    pub fn history(&self) -> usize {
        self.history
    }

    /// How many lines back the view is. It stays with its text as more is printed.
    pub fn scrolled(&self) -> usize {
        self.parser.screen().scrollback()
    }

    /// Puts the view this many lines back, or as far as it will go.
    pub fn scroll_to(&mut self, back: usize) {
        self.parser.screen_mut().set_scrollback(back);
        self.lines.take();
    }

    /// The rows in sight, joined by newlines, without trailing spaces or trailing empty rows.
    pub fn text(&self) -> String {
        let rows = self.parser.screen().rows(0, COLUMNS as u16);
        let text: String = rows.map(|row| row.trim_end().to_owned() + "\n").collect();
        text.trim_end().to_owned()
    }

    /// What is in sight at a place, counted from 0 at the top left.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        let (row, column) = (row.try_into().ok()?, column.try_into().ok()?);
        self.parser.screen().cell(row, column).map(Cell::of)
    }

    /// The row and column where the next character goes, however far back the view is.
    pub fn cursor(&self) -> (usize, usize) {
        let (row, column) = self.parser.screen().cursor_position();
        // After the last column is filled, the cursor waits on it.
        (row.into(), usize::from(column).min(COLUMNS - 1))
    }

    /// Whether the program has turned the cursor off.
    pub fn hides_cursor(&self) -> bool {
        self.parser.screen().hide_cursor()
    }

    /// Whether the program has asked for the mouse, and what it drew is in sight.
    #[doc(hidden)]
    pub fn takes_clicks(&self) -> bool {
        self.parser.screen().mouse_protocol_mode() != MouseProtocolMode::None
            && self.scrolled() == 0
    }

    /// What xterm would send for a click of the left button on a cell, counted from 0.
    #[doc(hidden)]
    pub fn click_report(&self, row: usize, column: usize) -> Option<String> {
        if !self.takes_clicks() || row >= ROWS || column >= COLUMNS {
            return None;
        }
        let (screen, x, y) = (self.parser.screen(), column + 1, row + 1);
        let [press, release] = match screen.mouse_protocol_encoding() {
            MouseProtocolEncoding::Sgr => ['M', 'm'].map(|end| format!("\x1b[<0;{x};{y}{end}")),
            // The UTF-8 encoding differs only beyond column 95.
            _ => [0, 3].map(|button| {
                let numbers = [button, x, y].map(|number| char::from(b' ' + number as u8));
                format!("\x1b[M{}", String::from_iter(numbers))
            }),
        };
        Some(match screen.mouse_protocol_mode() {
            MouseProtocolMode::Press => press,
            _ => press + &release,
        })
    }

    pub(crate) fn lines(&self) -> &[Arc<Line>] {
        self.lines.get_or_init(|| self.copy_lines())
    }

    fn copy_lines(&self) -> Vec<Arc<Line>> {
        let (cursor_row, cursor_column) = self.cursor();
        let has_cursor = |row| row == cursor_row + self.scrolled() && !self.hides_cursor();
        let line = |row| Line {
            cells: (0..COLUMNS)
                .filter_map(|column| self.cell(row, column))
                .collect(),
            cursor: has_cursor(row).then_some(cursor_column),
        };
        (0..ROWS).map(line).map(Arc::new).collect()
    }
}

impl Default for Screen {
    fn default() -> Screen {
        Screen::new()
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Screen").field(&self.text()).finish()
    }
}

/// One row of the screen.
#[derive(PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) cells: Vec<Cell>,
    /// The cursor's column, if it shows in this row.
    pub(crate) cursor: Option<usize>,
}

/// How far into a control sequence the bytes have got.
enum Sequence {
    None,
    Escape,
    Count(u16),
}

impl Sequence {
    /// Refuses the fourth and later digits of a count. The parser repeats some commands that many
    /// times, which can take seconds, and no count needs to be larger than the screen.
    fn admits(&mut self, byte: u8) -> bool {
        const CANCEL: u8 = 0x18;
        const SUBSTITUTE: u8 = 0x1a;
        const ESCAPE: u8 = 0x1b;
        *self = match (&*self, byte) {
            (_, ESCAPE) => Sequence::Escape,
            (_, CANCEL | SUBSTITUTE) => Sequence::None,
            // Other controls act in the middle of a sequence without ending it.
            (_, ..b' ') => return true,
            (Sequence::Escape, b'[') | (Sequence::Count(_), b';' | b':') => Sequence::Count(0),
            (Sequence::Count(100..), b'0'..=b'9') => return false,
            (Sequence::Count(n), b'0'..=b'9') => Sequence::Count(n * 10 + u16::from(byte - b'0')),
            _ => Sequence::None,
        };
        true
    }
}

/// Turns a common sequence that the parser lacks into one that it has.
#[derive(Default)]
struct Synonyms(Option<String>);

impl vt100::Callbacks for Synonyms {
    fn unhandled_escape(
        &mut self,
        _: &mut vt100::Screen,
        mark: Option<u8>,
        _: Option<u8>,
        end: u8,
    ) {
        self.0 = match (mark, end) {
            (None, b'D') => Some("\n".into()),   // IND
            (None, b'E') => Some("\r\n".into()), // NEL
            _ => None,
        };
    }

    fn unhandled_csi(
        &mut self,
        _: &mut vt100::Screen,
        mark: Option<u8>,
        _: Option<u8>,
        parameters: &[&[u16]],
        end: char,
    ) {
        let number = |index: usize| parameters.get(index).and_then(|p| p.first()).unwrap_or(&1);
        self.0 = match (mark, end) {
            (None, 'f') => Some(format!("\x1b[{};{}H", number(0), number(1))), // HVP
            (None, 's') => Some("\x1b7".into()),                               // save the cursor
            (None, 'u') => Some("\x1b8".into()),                               // restore it
            // A colour with the empty place for its colour space, as in 38:2::255:0:0.
            (None, 'm')
                if parameters
                    .iter()
                    .any(|parts| matches!(parts, [38 | 48, 2, _, _, _, _])) =>
            {
                let numbers = parameters.iter().flat_map(|parts| match **parts {
                    [layer, 2, _, red, green, blue] => vec![layer, 2, red, green, blue],
                    [38 | 48, ..] => parts.to_vec(),
                    _ => parts[..1].to_vec(),
                });
                let numbers = Vec::from_iter(numbers.map(|number| number.to_string()));
                Some(format!("\x1b[{}m", numbers.join(";")))
            }
            _ => None,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_counts_lose_digits() {
        let admitted = |text: &str| {
            let mut sequence = Sequence::None;
            let admitted = text.chars().filter(|&c| sequence.admits(c as u8));
            admitted.collect::<String>()
        };
        assert_eq!(admitted("\x1b[65\r535;0012345@"), "\x1b[65\r5;00123@");
        let harmless = "65535\x1b7[65535\x1b[?1049h\x1b[38;5;255m65535\x1b[\x1865535";
        assert_eq!(admitted(harmless), harmless);
    }
}
