//! The score sheet on paper: the guesses, the tally beside them, and a keyboard below.

use super::{LETTERS, Mark, Move, Score, TRIES, Tally, Tile};
use crate::Control;
use crate::button::INK;
use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK, BLACK_INK, Colour, GREY_INK, PAPER, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};
use crate::piece::{Arrangement, Piece};

const GREEN: Colour = rgb(0x2f7d46);

const GAP: f32 = 8.0;
const BUTTON_HEIGHT: f32 = 30.0;
/// The most keys in a row of the keyboard, and the most rows.
const KEYS: (f32, f32) = (10.0, 3.0);

/// All that is needed to paint one place on the sheet.
#[derive(PartialEq)]
pub(crate) enum Part {
    Guess([Tile; LETTERS]),
    /// With whether the mouse is over it.
    Key(Tile, bool),
    Button(Move, bool),
    Margin(&'static [Mark], Tally, Option<String>),
}

/// `place` is the paper below the title.
pub(crate) fn arrange(all: &mut Arrangement, place: Rect, score: &Score, pointed: Option<Control>) {
    let place = place.inset(GAP);
    let pitch = ((place.h - BUTTON_HEIGHT - 3.0 * GAP) / (TRIES as f32 + 0.85 * KEYS.1)).floor();
    let grid = rect(place.x, place.y, LETTERS as f32 * pitch, pitch);
    for (row, &tiles) in score.rows.iter().enumerate() {
        let slot = grid.moved(0.0, row as f32 * pitch);
        all.show(slot, Piece::Score(Part::Guess(tiles)));
    }
    let left = grid.right() + 3.0 * GAP;
    let margin = rect(left, grid.y, place.right() - left, TRIES as f32 * pitch);
    let notes = Part::Margin(score.marks, score.tally, score.answer.clone());
    all.show(margin, Piece::Score(notes));

    let mut offer = |slot, wanted: Move, part: &dyn Fn(bool) -> Part| {
        let control = Control::Move(wanted);
        all.offer(slot, Piece::Score(part(pointed == Some(control))), control);
    };
    let (w, h) = ((place.w / KEYS.0).floor(), (0.85 * pitch).floor());
    let top = margin.bottom() + 2.0 * GAP + (KEYS.1 - score.keyboard.len() as f32) * h / 2.0;
    for (row, tiles) in score.keyboard.iter().enumerate() {
        let left = place.centre().0 - tiles.len() as f32 * w / 2.0;
        for (column, &tile) in tiles.iter().enumerate() {
            let slot = rect(left + column as f32 * w, top + row as f32 * h, w, h);
            let letter = Move::Letter(tile.letter.unwrap_or_default());
            offer(slot, letter, &|pointed| Part::Key(tile, pointed));
        }
    }
    let width = |button: &Move| INK.width(button.label()).round() + 44.0;
    let mut x = place.centre().0 - score.buttons.iter().map(width).sum::<f32>() / 2.0;
    let y = place.bottom() - BUTTON_HEIGHT;
    for &button in &score.buttons {
        let slot = rect(x, y, width(&button), BUTTON_HEIGHT);
        offer(slot, button, &|pointed| Part::Button(button, pointed));
        x = slot.right();
    }
}

impl Part {
    pub(crate) fn paint(&self, canvas: &mut Canvas, place: Rect) {
        match self {
            Part::Guess(tiles) => {
                for (column, &tile) in tiles.iter().enumerate() {
                    let square = rect(place.x + column as f32 * place.h, place.y, place.h, place.h);
                    paint_tile(canvas, square.inset(3.0), tile, 0.55);
                }
            }
            Part::Key(tile, pointed) => {
                if *pointed {
                    canvas.slab(place, 6.0, INK.colour.faded(0.35));
                }
                paint_tile(canvas, place.inset(3.0), *tile, 0.45);
            }
            Part::Button(button, pointed) => {
                let pill = rect(place.x + 4.0, place.y + 1.0, place.w - 8.0, place.h - 2.0);
                let ink = INK.colour.towards(BLACK, if *pointed { 0.3 } else { 0.0 });
                canvas.slab(pill, pill.h / 2.0, ink);
                canvas.label(button.label(), pill.centre(), INK.face.style(12.5, PAPER));
            }
            Part::Margin(marks, tally, answer) => {
                paint_margin(canvas, place, marks, tally, answer.as_deref());
            }
        }
    }
}

/// A misplaced letter's tile is round, so that the hints can be read without their colours.
fn paint_tile(canvas: &mut Canvas, square: Rect, tile: Tile, type_share: f32) {
    let (radius, paper, ink) = match tile.mark {
        Mark::Unmarked => (4.0, PAPER, BLACK_INK),
        Mark::NotHere | Mark::Absent => (4.0, rgb(0xb9b09c), rgb(0x554e42)),
        Mark::Misplaced => (square.h / 2.0, rgb(0xeab238), BLACK_INK),
        Mark::Right => (4.0, GREEN, PAPER),
    };
    let is_empty = tile.letter.is_none() && tile.mark == Mark::Unmarked;
    canvas.slab(
        square,
        radius,
        paper.faded(if is_empty { 0.4 } else { 1.0 }),
    );
    if tile.mark == Mark::Unmarked {
        let rule = GREY_INK.faded(if is_empty { 0.3 } else { 0.7 });
        canvas.stroke(&Shape::rounded(square, radius), 1.2, rule);
    }
    if let Some(letter) = tile.letter {
        let style = Face::SansBold.style((square.h * type_share).round(), ink);
        canvas.label(&letter.to_string(), square.centre(), style);
    }
}

/// What the marks mean, or else the word that was missed; and below that, the tally.
fn paint_margin(
    canvas: &mut Canvas,
    place: Rect,
    marks: &[Mark],
    tally: &Tally,
    answer: Option<&str>,
) {
    let pitch = (place.h / 14.0).floor();
    let line = |row: f32| (place.x, place.y + (row + 0.6) * pitch);
    let small = Face::Sans.style(12.5, GREY_INK);
    if let Some(answer) = answer {
        canvas.text_from("The word was", line(0.0), small);
        canvas.text_from(answer, line(1.3), Face::SansBold.style(26.0, INK.colour));
    } else {
        for (row, &mark) in marks.iter().enumerate() {
            let (x, y) = line(row as f32);
            let sample = Rect::around((x + 8.0, y), 14.0, 14.0);
            paint_tile(canvas, sample, Tile { letter: None, mark }, 0.0);
            canvas.text_from(mark.meaning(), (x + 24.0, y), small);
        }
    }
    if tally.played == 0 {
        return;
    }
    let won = format!("Won {} of {}", tally.won, tally.played);
    canvas.text_from(&won, line(4.5), Face::SansBold.style(15.0, BLACK_INK));
    let streak = format!("Streak {}, best {}", tally.streak, tally.best);
    canvas.text_from(&streak, line(5.5), small);
    canvas.text_from("Wins, by guesses", line(7.0), small);
    let most = tally.by_guesses.into_iter().max().unwrap_or(0).max(1) as f32;
    for (row, wins) in tally.by_guesses.into_iter().enumerate() {
        let (x, y) = line(8.0 + row as f32);
        canvas.text_from(&(row + 1).to_string(), (x, y), small);
        if wins > 0 {
            let bar = rect(
                x + 16.0,
                y - 5.0,
                (place.w - 56.0) * wins as f32 / most,
                10.0,
            );
            canvas.block(bar, GREEN);
            canvas.text_from(&wins.to_string(), (bar.right() + 5.0, y), small);
        }
    }
}
