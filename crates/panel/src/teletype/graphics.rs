//! Code page 437's blocks and lines. A font's don't fill the cell, so theirs would not join up.

use crate::canvas::Canvas;
use crate::colour::Colour;
use crate::geometry::{Rect, rect};

/// The width of one line, and of the gap in a double one.
const RULE: f32 = 1.0;

/// The characters that have a single line, and a double one, from the centre to each side.
const UP: [&str; 2] = ["│┤╡╛└┴├┼╞╧╘╪┘", "╢╣║╝╜╟╚╩╠╬╨╙╫"];
const DOWN: [&str; 2] = ["│┤╡╕┐┬├┼╞╤╒╪┌", "╢╖╣║╗╟╔╦╠╬╥╓╫"];
const LEFT: [&str; 2] = ["┤╢╖╜┐┴┬─┼╨╥╫┘", "╡╕╣╗╝╛╩╦═╬╧╤╪"];
const RIGHT: [&str; 2] = ["└┴┬├─┼╟╨╥╙╓╫┌", "╞╚╔╩╦╠═╬╧╤╘╒╪"];

/// Returns whether the character is one of them.
pub(super) fn paint(
    canvas: &mut Canvas,
    cell: Rect,
    glyph: char,
    ink: Colour,
    paper: Colour,
) -> bool {
    let Rect { x, y, w, h } = cell;
    let (place, share) = match glyph {
        '░' => (cell, 0.25),
        '▒' => (cell, 0.5),
        '▓' => (cell, 0.75),
        '█' => (cell, 1.0),
        '▀' => (rect(x, y, w, h / 2.0), 1.0),
        '▄' => (rect(x, y + h / 2.0, w, h / 2.0), 1.0),
        '▌' => (rect(x, y, w / 2.0, h), 1.0),
        '▐' => (rect(x + w / 2.0, y, w / 2.0, h), 1.0),
        '─'..='╬' => {
            paint_lines(canvas, cell, glyph, ink, paper);
            return true;
        }
        _ => return false,
    };
    canvas.block(place, paper.towards(ink, share));
    true
}

/// A double line is a wide one with its middle painted out. Single ones go on top.
fn paint_lines(canvas: &mut Canvas, cell: Rect, glyph: char, ink: Colour, paper: Colour) {
    let lines = |sets: [&str; 2]| {
        sets.iter()
            .position(|set| set.contains(glyph))
            .map_or(0, |n| n + 1)
    };
    let arms = [UP, LEFT, DOWN, RIGHT].map(lines);
    for (wanted, width, colour) in [(2, 3.0 * RULE, ink), (2, RULE, paper), (1, RULE, ink)] {
        for side in (0..4).filter(|&side| arms[side] == wanted) {
            let [one, opposite, other] = [1, 2, 3].map(|turns| arms[(side + turns) % 4]);
            let past_centre = match (wanted, one.max(other)) {
                (1, 2) if one == other && opposite == 0 => -RULE / 2.0,
                (_, 2) if colour == ink => 1.5 * RULE,
                _ => RULE / 2.0,
            };
            canvas.block(arm(cell, side, width, past_centre), colour);
        }
    }
}

/// From the top, left, bottom or right of a cell to a little past its centre.
fn arm(cell: Rect, side: usize, width: f32, past_centre: f32) -> Rect {
    let (x, y) = cell.centre();
    let (across, down) = (cell.w / 2.0 + past_centre, cell.h / 2.0 + past_centre);
    match side {
        0 => rect(x - width / 2.0, cell.y, width, down),
        1 => rect(cell.x, y - width / 2.0, across, width),
        2 => rect(x - width / 2.0, y - past_centre, width, down),
        _ => rect(x - past_centre, y - width / 2.0, across, width),
    }
}
