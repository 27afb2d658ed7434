//! A word game's score sheet.

use kim1_desk::Action;
use kim1_panel::score::{LETTERS, Mark, Move, Score, TRIES, Tile};

use crate::cards;
use crate::grid::{Area, Grid, Style, area};
use crate::palette::{CARD, GREEN, INK, LEGEND, PIN, PRESSED, RED_INK};

/// With the smallest board that has tall keys, this fills 80 columns.
pub(crate) const WIDTH: usize = 28;

/// The rows that are not guesses: the edges, the title, the keyboard, the last line and the gaps.
const OTHER_ROWS: usize = 9;

pub(crate) const LOWEST: usize = OTHER_ROWS + TRIES;

const TILE: usize = 4;

pub(crate) fn draw(grid: &mut Grid, room: Area, score: &Score) {
    let pitch = if room.height >= OTHER_ROWS + 2 * TRIES {
        2
    } else {
        1
    };
    let card = room.centred(WIDTH, OTHER_ROWS + pitch * TRIES);
    let plain = grid.style(INK, CARD);
    cards::draw_paper(grid, card);
    let left = |width: usize| card.centred(width, 1).x;
    let heading = grid.style(RED_INK, CARD).bold();
    grid.text(left(score.title.len()), card.y + 1, &score.title, heading);

    for (row, tiles) in score.rows.iter().enumerate() {
        for (column, &tile) in tiles.iter().enumerate() {
            let letter = tile.letter.unwrap_or('_');
            let text = match tile.mark {
                Mark::Right => format!("[{letter}]"),
                Mark::Misplaced => format!("({letter})"),
                Mark::Unmarked => format!(" {letter} "),
                Mark::Absent | Mark::NotHere => format!(" {} ", letter.to_ascii_lowercase()),
            };
            let x = left(LETTERS * TILE - 1) + column * TILE;
            grid.text(x, card.y + 3 + row * pitch, &text, style(grid, tile));
        }
    }

    let top = card.y + 5 + pitch * TRIES - pitch;
    for (y, tiles) in (top..).zip(&score.keyboard) {
        let places = (left(2 * tiles.len() - 1)..).step_by(2);
        for (x, (&tile, letter)) in places.zip(tiles.iter().filter_map(|it| Some((it, it.letter?))))
        {
            match tile.mark {
                Mark::Absent => grid.put(x, y, '.', plain),
                Mark::NotHere => grid.put(x, y, letter.to_ascii_lowercase(), style(grid, tile)),
                _ => grid.put(x, y, letter, style(grid, tile)),
            }
            grid.offer(area(x, y, 2, 1), Action::Game(Move::Letter(letter)));
        }
    }

    let tally = &score.tally;
    let last = match &score.answer {
        Some(answer) => format!("The word was {answer}"),
        None if tally.played > 0 => {
            format!(
                "Won {} of {}, streak {}",
                tally.won, tally.played, tally.streak
            )
        }
        None if score.marks.contains(&Mark::Misplaced) => "[right]  (somewhere else)".into(),
        None => "[right place]".into(),
    };
    grid.text(left(last.len()), card.bottom() - 2, &last, plain);
}

fn style(grid: &Grid, tile: Tile) -> Style {
    match tile.mark {
        Mark::Right => grid.standout(LEGEND, GREEN).bold(),
        Mark::Misplaced => grid.standout(INK, PRESSED).bold(),
        Mark::Absent | Mark::NotHere if grid.palette.has_pixels() => grid.style(INK, PIN),
        _ => grid.style(INK, CARD),
    }
}
