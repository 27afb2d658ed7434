//! The teletype: a video terminal in a putty-coloured case.

mod graphics;

use crate::button::Make;
use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK, Colour, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};
use crate::piece::{Arrangement, Piece};
use crate::screen::{COLUMNS, Line, ROWS};
use crate::scrollbar::Thumb;
use crate::{Button, Cell, Control, Scene, Screen, Tint};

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

/// Room at each end of a row for letters that overhang.
const OVERHANG: f32 = 2.0;

struct Parts {
    glass: Rect,
    /// The 80 x 24 cells.
    grid: Rect,
    /// The strip under the glass, for the name, the note and the buttons.
    chin: Rect,
}

impl Parts {
    /// Fills a place, with shorter rows and a thinner case if the place is low.
    fn of(case: Rect) -> Parts {
        let (rim, padding, chin, row) = if case.h < 600.0 {
            (10.0, 6.0, 34.0, 16.0)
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
        let (x, _) = glass.centre();
        let middle = ((glass.bottom() + 2.0 + case.bottom()) / 2.0).floor();
        Parts {
            glass,
            grid: rect(x - width / 2.0, glass.y + padding, width, ROWS as f32 * row),
            chin: Rect::around((x, middle), width, 24.0),
        }
    }
}

pub(crate) fn paint_case(canvas: &mut Canvas, case: Rect) {
    let Parts { glass, chin, .. } = Parts::of(case);
    canvas.shadow(case, 14.0, 8.0);
    let edge = [
        (0.0, rgb(0xf2ead8)),
        (0.03, rgb(0xd0c6b0)),
        (1.0, rgb(0x857c68)),
    ];
    canvas.shaded(case, 14.0, &edge);
    let putty = [(0.0, rgb(0xd8cfba)), (1.0, rgb(0xc0b69f))];
    canvas.shaded(case.inset(2.0), 12.0, &putty);
    let bevel = [
        (0.0, rgb(0x7c7462)),
        (0.97, rgb(0xa89f8a)),
        (1.0, rgb(0xece4d0)),
    ];
    canvas.shaded(glass.inset(-4.0), 16.0, &bevel);
    canvas.slab(glass, 12.0, GLASS);
    canvas.stroke(&Shape::rounded(glass, 12.0), 2.0, BLACK);
    let (x, y) = (chin.x + 5.0, chin.centre().1);
    let lamp = rgb(0x38e060);
    canvas.disc((x, y), 7.5, lamp.faded(0.25));
    canvas.disc((x, y), 5.0, PRINT);
    canvas.disc((x, y), 3.9, lamp);
    canvas.disc((x - 1.1, y - 1.3), 1.2, WHITE.faded(0.85));
    let name = Face::SansBold.style(11.0, PRINT);
    canvas.text_from("T E L E T Y P E", (x + 14.0, y), name);
}

pub(crate) fn arrange(all: &mut Arrangement, case: Rect, screen: &Screen, scene: &Scene) {
    let Parts { grid, chin, .. } = Parts::of(case);
    all.controls.push((case, Control::Teletype));
    let height = grid.h / ROWS as f32;
    for (row, line) in screen.lines().iter().enumerate() {
        let (x, y) = (grid.x - OVERHANG, grid.y + row as f32 * height);
        let place = rect(x, y, grid.w + 2.0 * OVERHANG, height);
        all.show(place, Piece::TeletypeRow(line.clone()));
        if screen.takes_clicks() {
            all.controls.extend((0..COLUMNS).map(|column| {
                let place = rect(grid.x + column as f32 * CELL_WIDTH, y, CELL_WIDTH, height);
                (place, Control::TeletypeCell(row, column))
            }));
        }
    }
    let (back, history) = (screen.scrolled(), screen.history());
    if let Some(thumb) = Thumb::new(history - back, ROWS, history + ROWS, PHOSPHOR) {
        let place = rect(grid.right() + OVERHANG, grid.y, 10.0, grid.h);
        all.offer(place, Piece::Scrollbar(thumb), Control::TeletypeScrollbar);
    }
    let strip = |from: f32, width| rect(chin.x + from, chin.y, width, chin.h);
    let note = Piece::TeletypeNote(scene.teletype_note.to_owned());
    all.show(strip(130.0, 320.0), note);
    if scene.toolbar {
        let sending = scene.lit.contains(&Button::Send);
        let send = (
            Button::Send,
            if sending {
                "Stop sending"
            } else {
                "Send a file…"
            },
        );
        all.button(
            strip(458.0, 72.0),
            (Button::Reset, "RS"),
            Make::Putty,
            scene,
        );
        all.button(
            strip(534.0, 74.0),
            (Button::Paste, "Paste"),
            Make::Putty,
            scene,
        );
        all.button(strip(612.0, 108.0), send, Make::Putty, scene);
    }
}

pub(crate) fn paint_note(canvas: &mut Canvas, place: Rect, note: &str) {
    let style = Face::Sans.style(12.0, PRINT);
    canvas.label(&style.fit(note, place.w), place.centre(), style);
}

pub(crate) fn paint_row(canvas: &mut Canvas, row: Rect, line: &Line) {
    let cells = line.cells.iter().enumerate().map(|(column, cell)| {
        let x = row.x + OVERHANG + column as f32 * CELL_WIDTH;
        let colours = colours(cell, line.cursor == Some(column));
        (rect(x, row.y, CELL_WIDTH, row.h), cell, colours)
    });
    for (place, _, (_, paper)) in cells.clone().filter(|(.., (_, paper))| *paper != GLASS) {
        canvas.block(place, paper);
    }
    let baseline = row.y + (row.h / 2.0).ceil() + 4.0;
    for (place, cell, (ink, paper)) in cells {
        let face = if cell.bold {
            Face::MonoBold
        } else {
            Face::Mono
        };
        // The font's underscore is a hairline that hangs out of a short row.
        let underscore = cell.character == '_';
        let is_graphic = graphics::paint(canvas, place, cell.character, ink, paper);
        if !underscore && !is_graphic && cell.character != ' ' {
            let style = face.style(FONT_SIZE, ink);
            canvas.text(
                cell.character.encode_utf8(&mut [0; 4]),
                (place.x, baseline),
                style,
            );
        }
        if underscore || cell.underline {
            canvas.block(rect(place.x, baseline + 2.0, place.w, 1.0), ink);
        }
    }
}

impl Cell {
    /// The colour of a cell that has none of its own, as `0xRRGGBB`.
    #[doc(hidden)]
    pub const GLASS: u32 = PALETTE[0];

    /// Its ink and paper as the teletype shows them, each as `0xRRGGBB`.
    #[doc(hidden)]
    pub fn colours(&self, under_cursor: bool) -> [u32; 2] {
        let colours: [Colour; 2] = colours(self, under_cursor).into();
        colours
            .map(|Colour { channels, .. }| channels.iter().fold(0, |n, &c| n << 8 | u32::from(c)))
    }
}

/// A cell's ink and paper.
fn colours(cell: &Cell, under_cursor: bool) -> (Colour, Colour) {
    let paper = colour(cell.paper, GLASS);
    let ink = match cell.ink {
        Tint::Default if cell.bold => WHITE,
        // Bold black is the usual way to ask for grey.
        Tint::Indexed(0) if cell.bold && paper == GLASS => rgb(PALETTE[8]),
        other => colour(other, PHOSPHOR),
    };
    let ink = if cell.dim {
        ink.towards(paper, 0.4)
    } else {
        ink
    };
    if cell.inverse == under_cursor {
        (ink, paper)
    } else {
        (paper, ink)
    }
}

fn colour(colour: Tint, default: Colour) -> Colour {
    let mixed = |[red, green, blue]: [u8; 3]| rgb(u32::from_be_bytes([0, red, green, blue]));
    match colour {
        Tint::Default => default,
        Tint::Indexed(index @ 0..16) => rgb(PALETTE[usize::from(index)]),
        // xterm's 6 x 6 x 6 cube, and then its greys.
        Tint::Indexed(index @ 16..232) => mixed(
            [36, 6, 1]
                .map(|weight| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / weight % 6)]),
        ),
        Tint::Indexed(index) => mixed([8 + 10 * (index - 232); 3]),
        Tint::Rgb(red, green, blue) => mixed([red, green, blue]),
    }
}
