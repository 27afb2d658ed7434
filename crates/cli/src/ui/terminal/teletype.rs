//! The teletype's screen. What the guest prints stops at this parser; only its cells go further.

use super::grid::{Area, Grid, Style};

pub(super) const COLUMNS: usize = 80;
pub(super) const ROWS: usize = 24;
const SCROLLBACK: usize = 1000;

pub(super) struct Teletype(vt100::Parser<Missing>);

impl Teletype {
    pub(super) fn new() -> Teletype {
        let (rows, columns) = (ROWS as u16, COLUMNS as u16);
        Teletype(vt100::Parser::new_with_callbacks(
            rows,
            columns,
            SCROLLBACK,
            Missing(None),
        ))
    }

    pub(super) fn feed(&mut self, printed: &[u8]) {
        for byte in printed.chunks(1) {
            self.0.process(byte);
            if let Some(equivalent) = self.0.callbacks_mut().0.take() {
                self.0.process(equivalent.as_bytes());
            }
        }
    }

    /// Looks this many lines further on, or back if it is negative.
    pub(super) fn scroll(&mut self, lines: isize) {
        let back = self.scrolled().saturating_add_signed(-lines);
        self.0.screen_mut().set_scrollback(back);
    }

    /// How many lines back the view is.
    pub(super) fn scrolled(&self) -> usize {
        self.0.screen().scrollback()
    }

    /// How many rows at the bottom hold neither a mark nor the cursor.
    pub(super) fn free_rows(&self) -> usize {
        let screen = self.0.screen();
        let is_blank = |cell: &vt100::Cell| {
            cell.contents().trim().is_empty()
                && cell.bgcolor() == vt100::Color::Default
                && !cell.inverse()
        };
        let is_free = |&row: &u16| {
            row > screen.cursor_position().0
                && (0..COLUMNS as u16).all(|column| screen.cell(row, column).is_none_or(is_blank))
        };
        (0..ROWS as u16).rev().take_while(is_free).count()
    }

    /// In a place too small for all of it, the part with the cursor is shown.
    pub(super) fn draw(&self, grid: &mut Grid, place: Area) {
        let screen = self.0.screen();
        let (row, column) = screen.cursor_position();
        // After the last column is filled, the cursor waits on it.
        let (row, column) = (usize::from(row), usize::from(column).min(COLUMNS - 1));
        let left = (column + 1).saturating_sub(place.width);
        let top = (row + 1).saturating_sub(place.height);
        for y in 0..place.height {
            for x in 0..place.width {
                let Some(cell) = screen.cell((top + y) as u16, (left + x) as u16) else {
                    continue;
                };
                let style = Style {
                    ink: grid.palette.nearest(cell.fgcolor()),
                    paper: grid.palette.nearest(cell.bgcolor()),
                    bold: cell.bold(),
                    dim: cell.dim(),
                    underline: cell.underline(),
                    inverse: cell.inverse(),
                };
                let glyph = cell.contents().chars().next().unwrap_or(' ');
                grid.put(place.x + x, place.y + y, glyph, style);
            }
        }
        if !screen.hide_cursor() && self.scrolled() == 0 && place.width * place.height > 0 {
            grid.cursor = Some((place.x + column - left, place.y + row - top));
        }
    }
}

/// Holds the equivalent of a sequence that the parser lacks.
struct Missing(Option<String>);

impl vt100::Callbacks for Missing {
    fn unhandled_escape(
        &mut self,
        _: &mut vt100::Screen,
        mark: Option<u8>,
        _: Option<u8>,
        end: u8,
    ) {
        self.0 = match (mark, end) {
            (None, b'D') => Some("\n".into()),
            (None, b'E') => Some("\r\n".into()),
            _ => None,
        };
    }

    fn unhandled_csi(
        &mut self,
        _: &mut vt100::Screen,
        mark: Option<u8>,
        _: Option<u8>,
        numbers: &[&[u16]],
        end: char,
    ) {
        let [row, column] = [0, 1].map(|at| numbers.get(at).and_then(|n| n.first()).unwrap_or(&1));
        self.0 = match (mark, end) {
            (None, 'f') => Some(format!("\x1B[{row};{column}H")),
            (None, 's') => Some("\x1B7".into()),
            (None, 'u') => Some("\x1B8".into()),
            _ => None,
        };
    }
}
