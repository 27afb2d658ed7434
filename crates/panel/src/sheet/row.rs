//! One row of a sheet.

use super::Choice;
use super::setting::{self, Setting};
use super::typed::COLUMNS;
use crate::button::INK;
use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK_INK, Colour, GREY_INK, PAPER, rgb};
use crate::font::Face;
use crate::geometry::{Point, Rect, rect};

const RULING: Colour = rgb(0x5a8cb4).faded(0.17);

/// The width of the column of keys.
const KEYS: f32 = 170.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Row {
    /// With the margin of the rows under it.
    Title(String, f32),
    Typed(String),
    Keys(String, String),
    /// With whether it is marked.
    Choice(Choice, bool),
    /// With which of its choices are.
    Setting(Setting, Vec<usize>),
    /// Some lines of a command, and whether they are its first.
    Command(Vec<String>, bool),
}

/// What is left at each end of a row of this width when the type is no larger than it need be.
pub(super) fn margin(width: f32) -> f32 {
    ((width - 8.0 * COLUMNS as f32) / 2.0).max(6.0)
}

/// A row's place, without its margins.
pub(super) fn text_area(place: Rect) -> Rect {
    Rect::around(place.centre(), place.w - 2.0 * margin(place.w), place.h)
}

/// Where a click ticks a choice in this place.
pub(super) fn tick_box(place: Rect) -> Rect {
    rect(text_area(place).x - 5.0, place.y, 24.0, place.h)
}

/// Where the button of a choice in this place lies.
pub(super) fn button(place: Rect, label: &str) -> Rect {
    let width = INK.width(label).round() + 24.0;
    rect(
        place.right() - margin(place.w) - width,
        place.centre().1,
        width,
        21.0,
    )
}

impl Row {
    pub(crate) fn paint(&self, canvas: &mut Canvas, place: Rect) {
        let mut line = text_area(place);
        let middle = place.centre().1;
        let ruling = rect(place.x, place.bottom() - 1.0, place.w, 1.0);
        match self {
            Row::Title(title, margin) => {
                let style = Face::SansBold.style(15.0, BLACK_INK);
                let title = style.fit(title, place.w - margin);
                canvas.text_from(&title, (place.x + margin, middle), style);
            }
            Row::Typed(text) => {
                canvas.block(ruling, RULING);
                let size = line.w / COLUMNS as f32 / Face::Mono.style(1.0, BLACK_INK).advance(' ');
                canvas.text_from(
                    text,
                    (line.x, middle - 0.5),
                    Face::Mono.style(size, BLACK_INK),
                );
            }
            Row::Keys(keys, heading) if keys.is_empty() => {
                let style = Face::SansBold.style(11.5, INK.colour);
                canvas.text_from(heading, (line.x, middle + 1.5), style);
            }
            Row::Keys(keys, what) => {
                paint_keys(canvas, line, keys);
                let style = Face::Sans.style(12.5, BLACK_INK);
                canvas.text_from(
                    &style.fit(what, line.w - KEYS),
                    (line.x + KEYS, middle),
                    style,
                );
            }
            Row::Setting(setting, marked) => {
                canvas.block(ruling, RULING);
                setting.paint(canvas, line, marked);
            }
            Row::Command(lines, is_first) => setting::paint_command(canvas, line, lines, *is_first),
            Row::Choice(choice, marked) => {
                canvas.block(ruling, RULING);
                if *marked {
                    canvas.slab(place.inset(1.0), 4.0, rgb(0xf0b040).faded(0.35));
                }
                if let Some(is_ticked) = choice.tick {
                    paint_tick(canvas, tick_box(place).centre(), is_ticked);
                    (line.x, line.w) = (line.x + 22.0, line.w - 22.0);
                }
                let button = choice.button.map(|label| (label, button(place, label)));
                paint_choice(
                    canvas,
                    line,
                    choice,
                    button.map_or(0.0, |(_, pill)| pill.w + 6.0),
                );
                if let Some((label, pill)) = button {
                    canvas.slab(pill, pill.h / 2.0, INK.colour);
                    canvas.label(label, pill.centre(), INK.face.style(12.0, PAPER));
                }
            }
        }
    }
}

fn paint_tick(canvas: &mut Canvas, (x, y): Point, is_ticked: bool) {
    let square = Rect::around((x, y), 13.0, 13.0);
    canvas.stroke(&Shape::rounded(square, 2.5), 1.0, GREY_INK.faded(0.7));
    if is_ticked {
        canvas.slab(square.inset(-0.5), 3.0, INK.colour);
        let tick = [(x - 3.5, y), (x - 1.0, y + 3.0), (x + 3.8, y - 3.2)];
        canvas.stroke(&Shape::route(&tick, 0.0), 1.7, PAPER);
    }
}

fn paint_keys(canvas: &mut Canvas, line: Rect, keys: &str) {
    let style = Face::Sans.style(10.5, BLACK_INK);
    let mut x = line.x;
    for key in keys.split(' ') {
        let cap = rect(
            x,
            line.centre().1 - 8.0,
            style.width(key).round() + 12.0,
            15.0,
        );
        canvas.slab(cap.inset(-0.8).moved(0.0, 0.5), 3.5, rgb(0xa89c80));
        canvas.slab(cap, 3.0, PAPER);
        canvas.label(key, cap.centre(), style);
        x = cap.right() + 5.0;
    }
}

/// `taken` is the width at the end of the second line that the summary must leave.
fn paint_choice(canvas: &mut Canvas, line: Rect, choice: &Choice, taken: f32) {
    let middle = line.centre().1;
    let (size, y) = if choice.summary.is_empty() {
        (13.0, middle)
    } else {
        (15.0, middle - 9.0)
    };
    let note = Face::Sans.style(11.0, GREY_INK);
    canvas.text_to(&choice.note, (line.right(), y), note);
    let face = if choice.bold {
        Face::SansBold
    } else {
        Face::Sans
    };
    let style = face.style(size, BLACK_INK);
    let name = style.fit(&choice.name, line.w - note.width(&choice.note) - 12.0);
    canvas.text_from(&name, (line.x, y), style);
    let style = Face::Sans.style(12.5, rgb(0x484034));
    canvas.text_from(
        &style.fit(&choice.summary, line.w - taken),
        (line.x, middle + 10.0),
        style,
    );
}
