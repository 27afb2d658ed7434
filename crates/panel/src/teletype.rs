//! The teletype: a video terminal in a putty-coloured case.

use vt100::{Cell, Color};

use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK, Colour, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};
use crate::screen::{COLUMNS, Line, ROWS};

const GLASS: Colour = rgb(0x0c100f);
const PHOSPHOR: Colour = rgb(0xd2e0d8);
const PRINT: Colour = rgb(0x3a352c);

/// The eight ANSI colours, then their bright forms.
#[rustfmt::skip]
const PALETTE: [u32; 16] = [
    0x0c100f, 0xe0483e, 0x3cb454, 0xdcb830, 0x4a7ce8, 0xc05cc8, 0x38b8c0, 0xd0d4d0,
    0x6c7470, 0xff7468, 0x6ce880, 0xffe45c, 0x80a8ff, 0xec8cf0, 0x6ce8ec, 0xffffff,
];

const CELL_WIDTH: f32 = 9.0;
const FONT_SIZE: f32 = 15.0;

pub(crate) struct Teletype {
    case: Rect,
    glass: Rect,
    /// The 80 x 24 cells.
    grid: Rect,
}

impl Teletype {
    /// Fills a place, with shorter rows and a thinner case if the place is low.
    pub(crate) fn at(case: Rect) -> Teletype {
        let (rim, padding, chin, row) = if case.h < 600.0 {
            (11.0, 8.0, 29.0, 16.0)
        } else {
            (20.0, 18.0, 52.0, 21.0)
        };
        let glass = rect(
            case.x + 18.0,
            case.y + rim,
            case.w - 36.0,
            case.h - rim - chin,
        );
        let width = COLUMNS as f32 * CELL_WIDTH;
        let left = glass.centre().0 - width / 2.0;
        let grid = rect(left, glass.y + padding, width, ROWS as f32 * row);
        Teletype { case, glass, grid }
    }

    pub(crate) fn paint_case(&self, canvas: &mut Canvas) {
        let Teletype { case, glass, .. } = *self;
        canvas.shadow(case, 14.0, 8.0);
        let edge = [
            (0.0, rgb(0xf2ead8)),
            (0.03, rgb(0xd0c6b0)),
            (1.0, rgb(0x857c68)),
        ];
        canvas.shaded(case, 14.0, &edge);
        canvas.shaded(
            case.inset(2.0),
            12.0,
            &[(0.0, rgb(0xd8cfba)), (1.0, rgb(0xc0b69f))],
        );
        let bevel = [
            (0.0, rgb(0x7c7462)),
            (0.97, rgb(0xa89f8a)),
            (1.0, rgb(0xece4d0)),
        ];
        canvas.shaded(glass.inset(-4.0), 16.0, &bevel);
        canvas.slab(glass, 12.0, GLASS);
        canvas.stroke(&Shape::rounded(glass, 12.0), 2.0, BLACK);
        let name = Face::SansBold.style(11.0, PRINT);
        let baseline = self.hint().centre().1 + name.cap_height() / 2.0;
        canvas.text("T E L E T Y P E", (self.grid.x, baseline), name);
    }

    /// The strip of the case that says where typing goes.
    pub(crate) fn hint(&self) -> Rect {
        let middle = (self.glass.bottom() + 2.0 + self.case.bottom()) / 2.0;
        rect(self.glass.right() - 460.0, middle - 10.0, 460.0, 20.0)
    }

    pub(crate) fn paint_hint(&self, canvas: &mut Canvas, focused: bool) {
        let (words, lamp) = if focused {
            ("Typing goes to the teletype", rgb(0x38e060))
        } else {
            (
                "Typing goes to the keypad. Click here to type",
                rgb(0x4a5044),
            )
        };
        let (x, y) = (self.grid.right() - 6.0, self.hint().centre().1);
        if focused {
            canvas.disc((x, y), 8.5, lamp.faded(0.25));
        }
        canvas.disc((x, y), 5.8, PRINT);
        canvas.disc((x, y), 4.6, lamp);
        canvas.disc(
            (x - 1.3, y - 1.5),
            1.4,
            WHITE.faded(if focused { 0.85 } else { 0.3 }),
        );
        let style = Face::Sans.style(12.0, PRINT);
        let start = (x - 14.0 - style.width(words), y + style.cap_height() / 2.0);
        canvas.text(words, start, style);
    }

    /// A row of cells, with room at its ends for letters that overhang.
    pub(crate) fn row(&self, row: usize) -> Rect {
        let Rect { x, y, w, h } = self.grid;
        let height = h / ROWS as f32;
        rect(x - 2.0, y + row as f32 * height, w + 4.0, height)
    }

    /// The cursor is solid when typing comes here, and hollow when it doesn't.
    pub(crate) fn paint_row(&self, canvas: &mut Canvas, row: usize, line: &Line, focused: bool) {
        let Rect { y, h, .. } = self.row(row);
        let place =
            |column: usize| rect(self.grid.x + column as f32 * CELL_WIDTH, y, CELL_WIDTH, h);
        let solid_cursor = line.cursor.filter(|_| focused);
        let cells = line.cells.iter().enumerate();
        let cells = cells.map(|(column, cell)| {
            (
                place(column),
                cell,
                colours(cell, solid_cursor == Some(column)),
            )
        });
        for (place, _, (_, paper)) in cells.clone().filter(|(.., (_, paper))| *paper != GLASS) {
            canvas.block(place, paper);
        }
        let baseline = y + (h / 2.0).ceil() + 4.0;
        for (place, cell, (ink, _)) in cells {
            let face = if cell.bold() {
                Face::MonoBold
            } else {
                Face::Mono
            };
            // The font's underscore is a hairline that hangs out of a short row.
            let underscore = cell.contents() == "_";
            if !underscore {
                let style = face.style(FONT_SIZE, ink);
                canvas.text(cell.contents(), (place.x, baseline), style);
            }
            if underscore || cell.underline() {
                canvas.block(rect(place.x, baseline + 2.0, place.w, 1.0), ink);
            }
        }
        if let Some(column) = line.cursor.filter(|_| !focused) {
            let outline = Shape::rounded(place(column).inset(0.5), 0.0);
            canvas.stroke(&outline, 1.0, PHOSPHOR.faded(0.6));
        }
    }
}

/// A cell's ink and paper.
fn colours(cell: &Cell, under_cursor: bool) -> (Colour, Colour) {
    let paper = colour(cell.bgcolor(), GLASS);
    let ink = match cell.fgcolor() {
        Color::Default if cell.bold() => WHITE,
        // Bold black is the usual way to ask for grey.
        Color::Idx(0) if cell.bold() && paper == GLASS => rgb(PALETTE[8]),
        other => colour(other, PHOSPHOR),
    };
    let ink = if cell.dim() {
        ink.towards(paper, 0.4)
    } else {
        ink
    };
    if cell.inverse() == under_cursor {
        (ink, paper)
    } else {
        (paper, ink)
    }
}

fn colour(colour: Color, default: Colour) -> Colour {
    let mixed = |[red, green, blue]: [u8; 3]| rgb(u32::from_be_bytes([0, red, green, blue]));
    match colour {
        Color::Default => default,
        Color::Idx(index @ 0..16) => rgb(PALETTE[usize::from(index)]),
        // xterm's 6 x 6 x 6 cube, and then its greys.
        Color::Idx(index @ 16..232) => mixed(
            [36, 6, 1]
                .map(|weight| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / weight % 6)]),
        ),
        Color::Idx(index) => mixed([8 + 10 * (index - 232); 3]),
        Color::Rgb(red, green, blue) => mixed([red, green, blue]),
    }
}
