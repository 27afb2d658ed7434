//! The black keypad: 23 keys and the single-step switch.

use kim1_board::Key;

use crate::Control;
use crate::canvas::{Canvas, Shape};
use crate::colour::{AMBER, BLACK, Colour, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};
use crate::score::Legend;

/// The case, on the board.
pub(crate) const CASE: Rect = rect(266.0, 307.0, 242.0, 294.0);

/// The recess that holds the keys, shared evenly among them.
const WELL: Rect = CASE.inset(9.0);

/// The keypad as it is laid out, from the top left.
#[rustfmt::skip]
pub const KEYPAD: [[Control; 4]; 6] = {
    use {Control::{Key as K, Sst}, Key::*};
    [
        [K(Go), K(St), K(Rs), Sst],
        [K(Ad), K(Da), K(Pc), K(Plus)],
        [K(C),  K(D),  K(E),  K(F)],
        [K(N8), K(N9), K(A),  K(B)],
        [K(N4), K(N5), K(N6), K(N7)],
        [K(N0), K(N1), K(N2), K(N3)],
    ]
};

/// Each control's share of the keypad, on the board. Cells touch, so no click falls between keys.
pub(crate) fn cells() -> impl Iterator<Item = (Rect, Control)> {
    let (w, h) = (WELL.w / 4.0, WELL.h / 6.0);
    let controls = KEYPAD.into_iter().flatten().enumerate();
    controls.map(move |(index, control)| {
        let (column, row) = ((index % 4) as f32, (index / 4) as f32);
        (rect(WELL.x + column * w, WELL.y + row * h, w, h), control)
    })
}

pub(crate) fn paint_case(canvas: &mut Canvas) {
    canvas.shadow(CASE, 8.0, 8.0);
    let rim = [
        (0.0, rgb(0x606164)),
        (0.02, rgb(0x303133)),
        (1.0, rgb(0x0c0c0d)),
    ];
    canvas.shaded(CASE, 8.0, &rim);
    canvas.shaded(
        CASE.inset(1.4),
        7.0,
        &[(0.0, rgb(0x28292b)), (1.0, rgb(0x18181a))],
    );
    let well = WELL.inset(-2.0);
    canvas.slab(well.moved(0.3, 0.9), 5.0, rgb(0x3a3b3e));
    canvas.slab(well, 5.0, rgb(0x0d0d0e));
}

pub(crate) fn paint_key(
    canvas: &mut Canvas,
    cell: Rect,
    key: Key,
    down: bool,
    game: Option<&Legend>,
) {
    let hole = cell.inset(3.0);
    canvas.slab(hole.inset(-1.0), 5.5, BLACK);
    // Seen from a little in front, a raised key shows its skirt, and a pressed one sinks over it.
    let (drop, light, legend) = if down {
        (4.2, 0.62, AMBER)
    } else {
        (0.0, 1.0, rgb(0xf4f1e8))
    };
    let lit = |colour| BLACK.towards(rgb(colour), light);
    let skirt = rect(hole.x, hole.y + drop, hole.w, hole.h - drop);
    let sides = [
        (0.0, lit(0x38393c)),
        (0.8, lit(0x242527)),
        (1.0, lit(0x151516)),
    ];
    canvas.shaded(skirt, 4.5, &sides);
    let top = rect(hole.x + 1.6, skirt.y, hole.w - 3.2, hole.h - 5.2);
    let edge = [
        (0.0, lit(0x85878c)),
        (0.12, lit(0x505256)),
        (1.0, lit(0x46484b)),
    ];
    canvas.shaded(top, 4.0, &edge);
    let dish = [
        (0.0, lit(0x2c2d30)),
        (0.5, lit(0x35363a)),
        (1.0, lit(0x3e4044)),
    ];
    canvas.shaded(top.inset(1.0), 3.2, &dish);
    if let Some(game) = game {
        return paint_meaning(canvas, top, game, legend);
    }
    let size = if key.legend().len() == 2 { 17.0 } else { 21.0 };
    // The font's plus sign is centred lower than its capitals.
    let (x, y) = top.centre();
    let y = if key == Key::Plus { y - 1.0 } else { y };
    canvas.label(
        key.legend(),
        (x, y - 0.8),
        Face::SansBold.style(size, BLACK.faded(0.5)),
    );
    canvas.label(key.legend(), (x, y), Face::SansBold.style(size, legend));
}

/// A game's meaning takes the middle of the key, and the key's own legend moves to a corner.
fn paint_meaning(canvas: &mut Canvas, top: Rect, game: &Legend, ink: Colour) {
    let ((x, y), own) = (top.centre(), game.key.legend());
    let faint = rgb(0x9a9890);
    if game.meaning.is_empty() {
        return canvas.label(own, (x, y), Face::SansBold.style(15.0, faint.faded(0.45)));
    }
    if game.meaning != own {
        canvas.text_from(
            own,
            (top.x + 4.0, top.y + 8.0),
            Face::Sans.style(9.5, faint),
        );
    }
    match game.meaning.len() {
        1 => canvas.label(&game.meaning, (x, y), Face::SansBold.style(21.0, ink)),
        _ => canvas.label(&game.meaning, (x, y + 5.0), Face::SansBold.style(11.5, ink)),
    }
    if let Some(letter) = game.shifted {
        let corner = (top.right() - 9.0, top.y + 9.0);
        canvas.label(
            &letter.to_string(),
            corner,
            Face::SansBold.style(11.5, AMBER),
        );
    }
}

pub(crate) fn paint_switch(canvas: &mut Canvas, cell: Rect, on: bool) {
    let plate = cell.inset(3.0);
    canvas.shaded(plate, 4.0, &[(0.0, rgb(0x252628)), (1.0, rgb(0x1c1c1e))]);
    let (x, y) = plate.centre();
    let print = rgb(0xe4e1d8);
    canvas.label("SST", (x, plate.y + 8.0), Face::SansBold.style(10.0, print));
    let slot = Rect::around((x, y + 7.0), 42.0, 17.0);
    canvas.slab(slot.moved(0.0, 0.8), 3.0, WHITE.faded(0.18));
    canvas.slab(slot, 3.0, rgb(0x050505));
    // The slider uncovers the word for its position.
    let (side, word, ink) = if on {
        (-1.0, "ON", AMBER)
    } else {
        (1.0, "OFF", rgb(0x96948e))
    };
    canvas.label(
        word,
        (x - side * 9.0, y + 7.0),
        Face::SansBold.style(8.0, ink),
    );
    let slider = Rect::around((x + side * 11.0, y + 6.6), 17.0, 15.0);
    let plastic = [
        (0.0, rgb(0xa4a6aa)),
        (0.12, rgb(0x6a6c70)),
        (1.0, rgb(0x3c3d40)),
    ];
    canvas.shaded(slider, 2.0, &plastic);
    for ridge in 1..=4 {
        let x = slider.x + ridge as f32 * slider.w / 5.0;
        let groove = Shape::route(&[(x, slider.y + 3.0), (x, slider.bottom() - 2.5)], 0.0);
        canvas.stroke(&groove, 1.2, BLACK.faded(0.55));
    }
}
