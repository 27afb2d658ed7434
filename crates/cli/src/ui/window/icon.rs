//! The window's icon: the digits 65, lit, on a green board.

use tiny_skia::{LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// The ends of segments a to g, in a digit whose sides are 1 wide and 2 high.
const SEGMENTS: [[(f32, f32); 2]; 7] = [
    [(0.0, 0.0), (1.0, 0.0)],
    [(1.0, 0.0), (1.0, 1.0)],
    [(1.0, 1.0), (1.0, 2.0)],
    [(0.0, 2.0), (1.0, 2.0)],
    [(0.0, 1.0), (0.0, 2.0)],
    [(0.0, 0.0), (0.0, 1.0)],
    [(0.0, 1.0), (1.0, 1.0)],
];

/// The left edge of each digit, and its lit segments with a in the lowest bit.
const DIGITS: [(f32, u8); 2] = [(17.5, 0x7D), (38.5, 0x6D)];

/// It is designed in a square of 64, and drawn in one of `side` pixels.
pub(super) fn draw(side: u32) -> Pixmap {
    let mut pixmap = Pixmap::new(side, side).expect("an icon is never empty");
    let scale = Transform::from_scale(side as f32 / 64.0, side as f32 / 64.0);
    let mut line = |points: &[(f32, f32)], width: f32, [red, green, blue, alpha]: [u8; 4]| {
        let (mut path, mut paint) = (PathBuilder::new(), Paint::default());
        path.move_to(points[0].0, points[0].1);
        points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        paint.set_color_rgba8(red, green, blue, alpha);
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: tiny_skia::LineJoin::Round,
            ..Stroke::default()
        };
        let path = path.finish().expect("a line has two points");
        pixmap.stroke_path(&path, &paint, &stroke, scale, None);
    };
    // A square outline, in a line so thick that it leaves no hole, is a slab with round corners.
    let square = |near: f32, far: f32| {
        [
            (near, near),
            (far, near),
            (far, far),
            (near, far),
            (near, near),
            (far, far),
        ]
    };
    line(&square(14.0, 50.0), 24.0, [0x2F, 0x7A, 0x4A, 0xFF]);
    line(&square(17.0, 47.0), 20.0, [0x26, 0x06, 0x07, 0xFF]);
    for (width, colour) in [
        (8.0, [0xFF, 0x20, 0x10, 0x28]),
        (4.5, [0xFF, 0x45, 0x30, 0xFF]),
    ] {
        for (left, lit) in DIGITS {
            for segment in (0..7).filter(|segment| lit >> segment & 1 == 1) {
                let slanted = |(x, y): (f32, f32)| (left + 11.5 * x - 1.8 * y, 18.0 + 14.0 * y);
                line(&SEGMENTS[segment].map(slanted), width, colour);
            }
        }
    }
    pixmap
}
