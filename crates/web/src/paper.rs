//! The teletype's screen as runs of coloured text, folded if it is too wide for a phone.

use std::ops::Range;

use kim1_panel::{Cell, Screen};
use serde::Serialize;
use tsify::Tsify;

const ROWS: usize = 24;
const COLUMNS: usize = 80;

/// A screen is two panels if so many rows from the top have a gap in the same columns.
const PANEL_ROWS: usize = 14;

/// A row of the screen, or the part of one that is in a panel.
#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Row {
    /// Where it begins on the screen.
    row: usize,
    column: usize,
    runs: Vec<Run>,
}

/// Characters that look alike.
#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Run {
    text: String,
    look: Look,
}

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
pub(crate) struct Look {
    /// As `0xRRGGBB`.
    ink: u32,
    /// Unless it is the glass.
    paper: Option<u32>,
    bold: bool,
    underline: bool,
}

/// The rows for a page with room for this many columns. If a program has a second panel that would
/// not fit beside its first, that comes above, where a phone's keyboard hides it and not the prompt.
/// Other long rows are left for the page to wrap.
pub(crate) fn rows(screen: &Screen, room: usize) -> Vec<Row> {
    let grid = Grid::of(screen);
    let whole = |row| grid.row(row, 0..COLUMNS);
    let Some((gutter, height)) = grid.gutter(room) else {
        return (0..ROWS).map(whole).collect();
    };
    let left = (0..height).map(|row| grid.row(row, 0..gutter));
    let margin = (gutter..COLUMNS).find(|&at| (0..height).any(|row| grid.is_inked(row, at)));
    let right = (0..height).map(|row| grid.row(row, margin.unwrap_or(gutter)..COLUMNS));
    let right = right.filter(|row| !row.runs.is_empty());
    right.chain(left).chain((height..ROWS).map(whole)).collect()
}

struct Grid(Vec<(char, Look)>);

impl Grid {
    fn of(screen: &Screen) -> Grid {
        let (row, column) = screen.cursor();
        let cursor = (!screen.hides_cursor()).then_some((row + screen.scrolled(), column));
        let places = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        let cells = places.filter_map(|(row, column)| {
            let cell = screen.cell(row, column)?;
            let [ink, paper] = cell.colours(cursor == Some((row, column)));
            let look = Look {
                ink,
                paper: (paper != Cell::GLASS).then_some(paper),
                bold: cell.bold,
                underline: cell.underline,
            };
            Some((cell.character, look))
        });
        Grid(cells.collect())
    }

    fn is_inked(&self, row: usize, column: usize) -> bool {
        let (character, look) = self.0[row * COLUMNS + column];
        character != ' ' || look.paper.is_some() || look.underline
    }

    /// The column at which to fold, and how many rows from the top are folded.
    fn gutter(&self, room: usize) -> Option<(usize, usize)> {
        let has_ink = |row, mut columns: Range<usize>| columns.any(|at| self.is_inked(row, at));
        let height = |at: usize| {
            (0..ROWS)
                .take_while(|&row| !has_ink(row, at..at + 2))
                .count()
        };
        let is_panel = |&(at, height): &(usize, usize)| {
            let overflows = |&row: &usize| has_ink(row, room.max(at)..COLUMNS);
            height >= PANEL_ROWS && (0..height).filter(overflows).count() >= 2
        };
        let candidates = (room / 2..=room).filter(|at| at + 2 <= COLUMNS);
        let candidates = candidates.map(|at| (at, height(at)));
        candidates
            .filter(is_panel)
            .max_by_key(|&(_, height)| height)
    }

    fn row(&self, row: usize, columns: Range<usize>) -> Row {
        let end = columns.clone().rfind(|&at| self.is_inked(row, at));
        let end = end.map_or(columns.start, |last| last + 1);
        let cells = &self.0[row * COLUMNS..][columns.start..end];
        let runs = cells.chunk_by(|a, b| a.1 == b.1).map(|run| Run {
            text: run.iter().map(|cell| cell.0).collect(),
            look: run[0].1,
        });
        Row {
            row,
            column: columns.start,
            runs: runs.collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(printed: &str, room: usize) -> Vec<String> {
        let mut screen = Screen::new();
        screen.feed(format!("\x1b[?25l{printed}").as_bytes());
        let text = |row: Row| String::from_iter(row.runs.into_iter().map(|run| run.text));
        let all = rows(&screen, room).into_iter().map(text);
        all.filter(|text| !text.is_empty()).collect()
    }

    #[test]
    fn a_second_panel_goes_above_the_first_only_if_it_has_no_room() {
        let (left, right) = ("L".repeat(46), "R".repeat(28));
        let printed = format!("{left}    {right}\r\n").repeat(15) + &"W".repeat(80);
        let folded = [vec![right; 15], vec![left; 15], vec!["W".repeat(80)]];
        assert_eq!(texts(&printed, 52), folded.concat());
        assert_eq!(texts(&printed, 80).len(), 16);
    }

    #[test]
    fn prose_is_not_taken_for_panels() {
        let line = "THE WUMPUS LIVES IN A CAVE OF TWENTY ROOMS AND EACH ROOM HAS THREE TUNNELS";
        assert_eq!(texts(&format!("{line}\r\n").repeat(20), 52), [line; 20]);
    }
}
