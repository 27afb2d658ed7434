//! The circuit board, after the real one but with a larger display and keypad.
//!
//! Coordinates are units from the board's top left. The wiring is a likeness, not a schematic.

mod copper;
mod parts;
mod placement;
mod wiring;

use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK, Colour, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Point, Rect, rect};

pub(crate) const WIDTH: f32 = 520.0;
pub(crate) const HEIGHT: f32 = 612.0;

/// How far the two connector tabs stand out from the left edge.
const TAB: f32 = 20.0;

const MOUNTING_HOLES: [Point; 3] = [(34.0, 16.0), (WIDTH - 15.0, 16.0), (34.0, HEIGHT - 16.0)];

const TIN: Colour = rgb(0xc4ccc6);

/// An edge connector of 22 fingers.
#[derive(Clone, Copy)]
struct Connector {
    first: f32,
}

const EXPANSION: Connector = Connector { first: 56.0 };
const APPLICATION: Connector = Connector { first: 346.0 };

impl Connector {
    const FINGERS: usize = 22;

    /// The inner end of a finger, counted from the top.
    fn finger(self, index: usize) -> Point {
        (25.0, self.first + 10.0 * index as f32)
    }

    fn tab(self) -> Rect {
        rect(0.0, self.first - 9.0, TAB, 228.0)
    }

    fn paint(self, canvas: &mut Canvas) {
        let gold = [
            (0.0, rgb(0xb88a2c)),
            (0.3, rgb(0xf6dc88)),
            (0.6, rgb(0xdcb450)),
            (1.0, rgb(0xc09434)),
        ];
        for (x, y) in (0..Connector::FINGERS).map(|index| self.finger(index)) {
            let finger = rect(2.0, y - 3.2, x, 6.4);
            canvas.slab(finger.moved(0.3, 0.7), 1.5, BLACK.faded(0.35));
            canvas.grade(&Shape::rounded(finger, 1.5), (2.0, y), (x, y + 5.0), &gold);
            // The socket's contact has left its mark.
            canvas.line((4.0, y), (15.0, y), 0.7, rgb(0x80601c).faded(0.3));
        }
    }
}

/// Paints all of the board but its display and keypad.
pub(crate) fn paint(canvas: &mut Canvas) {
    paint_laminate(canvas);
    let parts = placement::parts();
    wiring::copper().paint(canvas);
    EXPANSION.paint(canvas);
    APPLICATION.paint(canvas);
    paint_lettering(canvas);
    for (name, centre) in placement::LEGENDS {
        canvas.label(name, centre, Face::SansBold.style(7.0, TIN.faded(0.8)));
    }
    for centre in MOUNTING_HOLES {
        canvas.disc(centre, 7.5, TIN);
        canvas.disc(centre, 4.8, rgb(0x7c7a52));
        canvas.disc((centre.0 + 0.2, centre.1 + 0.4), 4.2, rgb(0x120d0a));
    }
    for part in &parts {
        part.paint_pads(canvas);
    }
    for part in &parts {
        part.paint(canvas);
    }
}

fn paint_laminate(canvas: &mut Canvas) {
    let mut corners = vec![(TAB, 0.0), (WIDTH, 0.0), (WIDTH, HEIGHT), (TAB, HEIGHT)];
    canvas.shadow(rect(TAB, 0.0, WIDTH - TAB, HEIGHT), 3.0, 7.0);
    for tab in [APPLICATION.tab(), EXPANSION.tab()] {
        canvas.shadow(tab, 3.0, 7.0);
        let (top, bottom) = (tab.y, tab.bottom());
        corners.extend([(TAB, bottom), (0.0, bottom), (0.0, top), (TAB, top)]);
    }
    let outline = Shape::polygon(&corners, 3.0);
    // The cut edge shows the pale glass fibre under the solder mask.
    canvas.at((0.3, 0.9)).stroke(&outline, 1.6, rgb(0x55603a));
    let mask = [
        (0.0, rgb(0x196244)),
        (0.45, rgb(0x125038)),
        (1.0, rgb(0x0b3c2a)),
    ];
    canvas.grade(&outline, (0.0, 0.0), (WIDTH * 0.8, HEIGHT), &mask);
    canvas.stroke(&outline, 0.9, WHITE.faded(0.16));
}

/// The name, etched in copper and tinned like the pads.
fn paint_lettering(canvas: &mut Canvas) {
    const HEIGHT: f32 = 26.0;
    #[rustfmt::skip]
    const LETTERS: [&[Point]; 5] = [
        &[(0., 0.), (7., 0.), (7., 10.), (18., 0.), (27.5, 0.), (13.5, 12.6), (28., 26.), (18., 26.), (7., 15.6), (7., 26.), (0., 26.)],
        &[(32., 0.), (39., 0.), (39., 26.), (32., 26.)],
        &[(45., 0.), (54., 0.), (62., 16.), (70., 0.), (79., 0.), (79., 26.), (72.4, 26.), (72.4, 9.6), (64.4, 26.), (59.6, 26.), (51.6, 9.6), (51.6, 26.), (45., 26.)],
        &[(84., 11.5), (97., 11.5), (97., 17.5), (84., 17.5)],
        &[(100., 4.), (107., 0.), (113., 0.), (113., 26.), (106., 26.), (106., 7.4), (100., 10.)],
    ];
    let tinned = [
        (0.0, rgb(0xf6f8f2)),
        (0.55, rgb(0xd4dad2)),
        (1.0, rgb(0xaab4ac)),
    ];
    let canvas = &mut canvas.at((372.0, 17.0));
    for letter in LETTERS {
        let letter = Shape::polygon(letter, 0.6);
        canvas.at((0.6, 1.0)).fill(&letter, BLACK.faded(0.4));
        canvas.grade(&letter, (0.0, 0.0), (0.0, HEIGHT), &tinned);
    }
    canvas.label(
        "KEYBOARD INPUT MONITOR",
        (56.5, HEIGHT + 8.5),
        Face::SansBold.style(7.3, TIN),
    );
}
