//! A row of a sheet of settings: a part of the machine and its choices, or the command for them all.

use crate::button::INK;
use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK_INK, GREY_INK, PAPER, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};

/// What a row has room for of a command.
pub(super) const COMMAND_COLUMNS: usize = 58;
pub(super) const COMMAND_LINES: usize = 2;

const PILL_HEIGHT: f32 = 22.0;
const GAP: f32 = 5.0;
const PADDING: f32 = 18.0;

/// A part of the machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    /// What it is called.
    pub name: String,
    /// Small print.
    pub about: String,
    /// The number of its first [`Control::Choice`](crate::Control::Choice).
    pub first: usize,
    /// Each label, and whether it is the present choice.
    pub choices: Vec<(String, bool)>,
}

impl Setting {
    /// Where each choice lies in a row, with its number. Long labels share what the rest leave.
    pub(super) fn pills(&self, line: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let wanted = |(label, _): &(String, bool)| INK.width(label).round() + PADDING;
        let widths = |most: f32| self.choices.iter().map(move |it| wanted(it).min(most));
        let fits = |&most: &f32| widths(most).map(|width| width + GAP).sum::<f32>() <= line.w;
        let most = (2..60).rev().map(|tens| tens as f32 * 10.0).find(fits);
        let (mut x, y) = (line.x, line.centre().1 - 2.0);
        let pill = move |width: f32| {
            x += width + GAP;
            rect(x - width - GAP, y, width, PILL_HEIGHT)
        };
        (self.first..).zip(widths(most.unwrap_or(PADDING)).map(pill))
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, line: Rect, marked: &[usize]) {
        let y = line.centre().1 - 12.0;
        paint_heading(canvas, line, y, &self.name, &self.about);
        for ((index, pill), (label, is_chosen)) in self.pills(line).zip(&self.choices) {
            let radius = pill.h / 2.0;
            if marked.contains(&index) {
                canvas.slab(pill.inset(-2.0), radius + 2.0, rgb(0xf0b040).faded(0.55));
            }
            match is_chosen {
                true => canvas.slab(pill, radius, INK.colour),
                false => canvas.stroke(&Shape::rounded(pill, radius), 1.0, INK.colour.faded(0.45)),
            }
            let style = INK
                .face
                .style(INK.size, if *is_chosen { PAPER } else { INK.colour });
            canvas.label(&style.fit(label, pill.w - 10.0), pill.centre(), style);
        }
    }
}

fn paint_heading(canvas: &mut Canvas, line: Rect, y: f32, name: &str, about: &str) {
    let (bold, small) = (
        Face::SansBold.style(13.0, BLACK_INK),
        Face::Sans.style(11.0, GREY_INK),
    );
    canvas.text_from(name, (line.x, y), bold);
    let about = small.fit(about, line.w - bold.width(name) - 12.0);
    canvas.text_to(&about, (line.right(), y), small);
}

/// Only the first row of a command has a heading.
pub(super) fn paint_command(canvas: &mut Canvas, line: Rect, lines: &[String], is_first: bool) {
    let y = line.centre().1 - 14.0;
    if is_first {
        paint_heading(canvas, line, y, "Command line", "This would do the same");
    }
    for (row, text) in (1..).zip(lines) {
        let at = (line.x, y + 2.0 + 14.0 * row as f32);
        canvas.text_from(text, at, Face::Mono.style(12.5, BLACK_INK));
    }
}
