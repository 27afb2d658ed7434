//! The teletype. What the guest prints stops at its [`Screen`]; only the cells go further.

use kim1_panel::{Cell, Screen, Tint};

use super::grid::{Area, Grid, Style};
use super::palette::Colour;

pub(super) const COLUMNS: usize = 80;
pub(super) const ROWS: usize = 24;

#[derive(Default)]
pub(super) struct Teletype {
    pub screen: Screen,
}

impl Teletype {
    /// Looks this many lines further on, or back if it is negative.
    pub(super) fn scroll(&mut self, lines: isize) {
        let back = self.screen.scrolled().saturating_add_signed(-lines);
        self.screen.scroll_to(back);
    }

    /// How many rows at the bottom hold neither a mark nor the cursor.
    pub(super) fn free_rows(&self) -> usize {
        let screen = &self.screen;
        let is_blank =
            |cell: Cell| cell.character == ' ' && cell.paper == Tint::Default && !cell.inverse;
        let is_free = |&row: &usize| {
            row > screen.cursor().0
                && (0..COLUMNS).all(|column| screen.cell(row, column).is_none_or(is_blank))
        };
        (0..ROWS).rev().take_while(is_free).count()
    }

    /// In a place too small for all of it, the part with the cursor is shown.
    pub(super) fn draw(&self, grid: &mut Grid, place: Area) {
        let screen = &self.screen;
        let (row, column) = screen.cursor();
        let left = (column + 1).saturating_sub(place.width);
        let top = (row + 1).saturating_sub(place.height);
        for y in 0..place.height {
            for x in 0..place.width {
                let Some(cell) = screen.cell(top + y, left + x) else {
                    continue;
                };
                let style = Style {
                    ink: grid.palette.nearest(colour(cell.ink)),
                    paper: grid.palette.nearest(colour(cell.paper)),
                    bold: cell.bold,
                    dim: cell.dim,
                    underline: cell.underline,
                    inverse: cell.inverse,
                };
                grid.put(place.x + x, place.y + y, cell.character, style);
            }
        }
        if !screen.hides_cursor() && screen.scrolled() == 0 && place.width * place.height > 0 {
            grid.cursor = Some((place.x + column - left, place.y + row - top));
        }
    }
}

fn colour(tint: Tint) -> Colour {
    match tint {
        Tint::Indexed(index) => Colour::Idx(index),
        Tint::Rgb(red, green, blue) => Colour::Rgb(red, green, blue),
        _ => Colour::Default,
    }
}
