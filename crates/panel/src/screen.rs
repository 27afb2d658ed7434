//! The teletype's screen: what a VT100 makes of the bytes sent to it.

use std::fmt;

pub(crate) const ROWS: usize = 24;
pub(crate) const COLUMNS: usize = 80;

const NUL: u8 = 0x00;
const RUBOUT: u8 = 0x7f;

/// An 80 x 24 VT100 screen with colour.
///
/// ```
/// let mut screen = kim1_panel::Screen::new();
/// screen.feed(b"\r\n\0\0\x1b[1mKIM\x1b[m\r\n0200 A9 ");
/// assert_eq!(screen.text(), "\nKIM\n0200 A9");
/// ```
pub struct Screen {
    parser: vt100::Parser<Synonyms>,
}

impl Screen {
    /// A blank screen with the cursor at its top left.
    pub fn new() -> Screen {
        let (rows, columns) = (ROWS as u16, COLUMNS as u16);
        Screen {
            parser: vt100::Parser::new_with_callbacks(rows, columns, 0, Synonyms::default()),
        }
    }

    /// Prints bytes. Bit 7 is ignored, and NUL and RUBOUT, which are padding, do nothing.
    /// CR only returns the cursor and LF only lowers it.
    pub fn feed(&mut self, bytes: &[u8]) {
        for byte in bytes.iter().map(|byte| byte & 0x7f) {
            if byte != NUL && byte != RUBOUT {
                self.parser.process(&[byte]);
                if let Some(synonym) = self.parser.callbacks_mut().0.take() {
                    self.parser.process(synonym.as_bytes());
                }
            }
        }
    }

    /// The rows, joined by newlines, without trailing spaces or trailing empty rows.
    pub fn text(&self) -> String {
        let rows = self.parser.screen().rows(0, COLUMNS as u16);
        let text: String = rows.map(|row| row.trim_end().to_owned() + "\n").collect();
        text.trim_end().to_owned()
    }

    pub(crate) fn lines(&self) -> Vec<Line> {
        let screen = self.parser.screen();
        let (cursor_row, cursor_column) = screen.cursor_position();
        let line = |row| Line {
            cells: (0..COLUMNS as u16)
                .filter_map(|column| screen.cell(row, column).cloned())
                .collect(),
            // After the last column is filled, the cursor waits on it.
            cursor: (row == cursor_row && !screen.hide_cursor())
                .then(|| usize::from(cursor_column).min(COLUMNS - 1)),
        };
        (0..ROWS as u16).map(line).collect()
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
#[derive(PartialEq)]
pub(crate) struct Line {
    pub(crate) cells: Vec<vt100::Cell>,
    /// The cursor's column, if it shows in this row.
    pub(crate) cursor: Option<usize>,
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
            _ => None,
        };
    }
}
