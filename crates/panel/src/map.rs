//! The map of the 1K: a square for each byte, 64 to a row and four rows to a page.

use crate::canvas::Canvas;
use crate::colour::{AMBER, Colour, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Point, Rect, rect};

const BYTES: u16 = 1024;
const COLUMNS: u16 = 64;
const ROW_HEIGHT: f32 = 7.0;
const PAGE_GAP: f32 = 4.0;

/// From the right edge, the width kept for the count and the legend.
const LEGEND: f32 = 108.0;

const PRINT: Colour = rgb(0xa8b0b4);

/// What the map shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// 0000 to 03FF.
    pub bytes: [ByteUse; BYTES as usize],
    /// How many of the program's 768 bytes are in use.
    pub used: usize,
    /// Whether nobody knows that, so that no figure is shown.
    #[doc(hidden)]
    pub is_unknown: bool,
    /// Whether the program has also used memory outside those.
    pub strays: bool,
    /// A line to go under the squares.
    pub caption: String,
}

impl Default for Map {
    fn default() -> Map {
        Map {
            bytes: [ByteUse::Free; BYTES as usize],
            used: 0,
            is_unknown: false,
            strays: false,
            caption: String::new(),
        }
    }
}

/// The colour of a byte on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ByteUse {
    /// The program's, and unused.
    Free,
    /// Not the program's: the monitor's cells, and the unused part of the stack's page.
    Reserved,
    /// Loaded, and not yet touched.
    Loaded,
    /// Run as part of an instruction.
    Run,
    /// Read as data.
    Read,
    /// Written.
    Written,
    /// Pushed.
    Stack,
}

impl ByteUse {
    fn colour(self) -> Colour {
        rgb(match self {
            ByteUse::Free => 0x2a3135,
            ByteUse::Reserved => 0x191d20,
            ByteUse::Loaded => 0x7c8890,
            ByteUse::Run => 0x4cd07c,
            ByteUse::Read => 0x4c9cf4,
            ByteUse::Written => 0xffa83c,
            ByteUse::Stack => 0xc88cf0,
        })
    }
}

fn cell(case: Rect, address: u16) -> Rect {
    let left = 44.0;
    let width = ((case.w - left - LEGEND) / f32::from(COLUMNS)).floor();
    let [column, row, page] = [address % COLUMNS, address / COLUMNS, address >> 8].map(f32::from);
    let y = 14.0 + row * ROW_HEIGHT + page * PAGE_GAP;
    rect(
        case.x + left + column * width,
        case.y + y,
        width,
        ROW_HEIGHT,
    )
}

pub(crate) fn byte_at(case: Rect, (x, y): Point) -> Option<u16> {
    (0..BYTES).find(|&address| {
        let cell = cell(case, address);
        (cell.x..cell.right()).contains(&x) && (cell.y..cell.bottom()).contains(&y)
    })
}

/// The middle of the space to the right of the squares.
fn legend_middle(case: Rect) -> f32 {
    (cell(case, COLUMNS - 1).right() + case.right() - 4.0) / 2.0
}

/// Dark glass in a thin metal rim.
pub(crate) fn paint_glass(canvas: &mut Canvas, case: Rect) {
    canvas.shadow(case, 8.0, 6.0);
    let rim = [
        (0.0, rgb(0x707478)),
        (6.5 / case.h, rgb(0x3a3d40)),
        (1.0, rgb(0x222426)),
    ];
    canvas.shaded(case, 8.0, &rim);
    canvas.slab(case.inset(3.0), 5.5, rgb(0x0e1113));
}

pub(crate) fn paint_case(canvas: &mut Canvas, case: Rect) {
    paint_glass(canvas, case);
    for page in (0..BYTES).step_by(256) {
        let first = cell(case, page);
        let end = (first.x - 6.0, first.y + 4.0);
        canvas.text_to(&format!("{page:04X}"), end, Face::Mono.style(10.5, PRINT));
    }
    let x = legend_middle(case).round() - 30.0;
    let legend = [
        (ByteUse::Loaded, "loaded"),
        (ByteUse::Run, "run"),
        (ByteUse::Read, "read"),
        (ByteUse::Written, "written"),
        (ByteUse::Stack, "stack"),
    ];
    for (row, (what, name)) in legend.into_iter().enumerate() {
        let y = case.y + 80.0 + 16.0 * row as f32;
        canvas.slab(rect(x, y - 4.0, 8.0, 8.0), 1.5, what.colour());
        canvas.text_from(name, (x + 15.0, y), Face::Sans.style(11.5, PRINT));
    }
}

pub(crate) fn paint(canvas: &mut Canvas, case: Rect, map: &Map) {
    // A whole number of pixels, or the grid would look like tartan.
    let gap = (canvas.scale() * 0.8).round() / canvas.scale();
    for (address, what) in (0..).zip(map.bytes) {
        let Rect { x, y, w, h } = cell(case, address);
        canvas.block(rect(x, y, w - gap, h - gap), what.colour());
    }
    let x = legend_middle(case);
    let colour = if map.strays { AMBER } else { WHITE };
    let count = Face::SansBold.style(28.0, colour);
    let used = match map.is_unknown {
        true => "?".into(),
        false => map.used.to_string(),
    };
    canvas.label(&used, (x, case.y + 29.0), count);
    let whole = Face::Sans.style(12.0, rgb(0xdce0e2));
    canvas.label("of 768 bytes", (x, case.y + 53.0), whole);
    let (first, last) = (cell(case, 0), cell(case, BYTES - 1));
    let style = Face::Sans.style(11.0, if map.strays { AMBER } else { PRINT });
    let caption = style.fit(&map.caption, last.right() - first.x);
    canvas.text_from(&caption, (first.x, last.bottom() + 11.0), style);
}
