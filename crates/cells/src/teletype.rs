//! The teletype. What the guest prints stops at its [`Screen`]; only the cells go further.

use kim1_desk::Action;
use kim1_panel::{Cell, Screen, Tint};

use crate::grid::{Area, Grid, Style, area};
use crate::palette::Colour;

pub(crate) const COLUMNS: usize = 80;
pub(crate) const ROWS: usize = 24;

/// How many rows at the bottom hold neither a mark nor the cursor.
pub(crate) fn free_rows(screen: &Screen) -> usize {
    let is_blank =
        |cell: Cell| cell.character == ' ' && cell.paper == Tint::Default && !cell.inverse;
    let is_free = |&row: &usize| {
        row > screen.cursor().0
            && (0..COLUMNS).all(|column| screen.cell(row, column).is_none_or(is_blank))
    };
    (0..ROWS).rev().take_while(is_free).count()
}

/// In a place too small for all of it, the part with the cursor is shown, and as many of the last
/// rows in use as can be.
pub(crate) fn draw(grid: &mut Grid, screen: &Screen, place: Area) {
    let (row, column) = screen.cursor();
    let left = (column + 1).saturating_sub(place.width);
    let top = (ROWS - free_rows(screen))
        .saturating_sub(place.height)
        .min(row);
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
            if screen.takes_clicks() {
                let click = Action::Click(top + y, left + x);
                grid.offer(area(place.x + x, place.y + y, 1, 1), click);
            }
        }
    }
    if !screen.hides_cursor() && screen.scrolled() == 0 && place.width * place.height > 0 {
        grid.cursor = Some((place.x + column - left, place.y + row - top));
    }
}

fn colour(tint: Tint) -> Colour {
    match tint {
        Tint::Indexed(index) => Colour::Idx(index),
        Tint::Rgb(red, green, blue) => Colour::Rgb(red, green, blue),
        _ => Colour::Default,
    }
}
