//! A lesson's step on a sheet of paper, and the mark on the key that comes next.

use crate::button::{INK, Make};
use crate::canvas::{Canvas, Shape};
use crate::colour::{AMBER, BLACK, BLACK_INK, GREY_INK, PAPER, rgb};
use crate::font::{Face, Style};
use crate::geometry::{Rect, rect};
use crate::piece::{Arrangement, Piece};
use crate::{Button, Scene};

/// From the paper's sides to the text.
pub(crate) const MARGIN: f32 = 22.0;
const BUTTON_HEIGHT: f32 = 28.0;
/// Two lines about a slip, the prompt, and a row of keys.
const GUIDE_HEIGHT: f32 = 132.0;

/// What is written for one step of a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The lesson's number and name.
    pub title: String,
    /// The step's number, and how many there are.
    pub progress: (usize, usize),
    /// What the step is called.
    pub heading: &'static str,
    /// What it teaches.
    pub text: Vec<Paragraph>,
    /// What went wrong at the last key, or nothing.
    pub slip: String,
    /// What to press next, and why.
    pub prompt: String,
    /// The legends of the keys to come. The first is marked on the keypad.
    pub keys: Vec<&'static str>,
    /// The label of the button that leads on, when no key of the KIM-1's does.
    pub onward: Option<&'static str>,
}

/// A part of a step's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paragraph {
    /// Sentences, to be wrapped.
    Prose(String),
    /// Lines that keep their columns.
    Listing(Vec<String>),
}

/// All that is needed to paint one place on the sheet.
#[derive(PartialEq)]
pub(crate) enum Part {
    Text(&'static str, (usize, usize), Vec<Paragraph>),
    /// The slip, the prompt and the keys.
    Guide(String, String, Vec<&'static str>),
}

/// `place` is the paper below the title.
pub(crate) fn arrange(all: &mut Arrangement, place: Rect, page: &Page, scene: &Scene) {
    let (x, w) = (place.x + MARGIN, place.w - 2.0 * MARGIN);
    let buttons = rect(x, place.bottom() - BUTTON_HEIGHT - 6.0, w, BUTTON_HEIGHT);
    let guide = rect(x, buttons.y - 8.0 - GUIDE_HEIGHT, w, GUIDE_HEIGHT);
    let text = Part::Text(page.heading, page.progress, page.text.clone());
    all.show(rect(x, place.y, w, guide.y - place.y), Piece::Lesson(text));
    let next = Part::Guide(page.slip.clone(), page.prompt.clone(), page.keys.clone());
    all.show(guide, Piece::Lesson(next));

    let pill = |x, label| rect(x, buttons.y, INK.width(label).round() + 26.0, buttons.h);
    let mut left = x;
    for button in [
        (Button::UndoStep, "Undo this step"),
        (Button::StartOver, "Start over"),
        (Button::Leave, "Leave"),
    ] {
        all.button(pill(left, button.1), button, Make::Ink, scene);
        left = pill(left, button.1).right() + 6.0;
    }
    if let Some(label) = page.onward {
        let place = pill(buttons.right() - pill(0.0, label).w, label);
        all.button(place, (Button::Onward, label), Make::Putty, scene);
    }
}

impl Part {
    pub(crate) fn paint(&self, canvas: &mut Canvas, place: Rect) {
        match self {
            Part::Text(heading, (step, steps), text) => {
                let y = place.y + 24.0;
                canvas.text_from(
                    heading,
                    (place.x, y),
                    Face::SansBold.style(18.0, INK.colour),
                );
                let progress = format!("Step {step} of {steps}");
                canvas.text_to(
                    &progress,
                    (place.right(), y),
                    Face::Sans.style(12.0, GREY_INK),
                );
                paint_text(
                    canvas,
                    rect(place.x, y + 20.0, place.w, place.h - 44.0),
                    text,
                );
            }
            Part::Guide(slip, prompt, keys) => paint_guide(canvas, place, slip, prompt, keys),
        }
    }
}

/// The type is as large as leaves room for it all.
fn paint_text(canvas: &mut Canvas, place: Rect, text: &[Paragraph]) {
    let set = |size: f32| {
        let (mut lines, mut y) = (Vec::new(), 0.0);
        for paragraph in text {
            let (style, indent, own) = match paragraph {
                Paragraph::Prose(prose) => {
                    let style = Face::Sans.style(size, BLACK_INK);
                    (style, 0.0, wrap(prose, style, place.w))
                }
                Paragraph::Listing(rows) => {
                    (Face::MonoBold.style(size, BLACK_INK), 24.0, rows.clone())
                }
            };
            for line in own {
                lines.push((line, (place.x + indent, place.y + y + 0.7 * size), style));
                y += 1.45 * size;
            }
            y += 0.7 * size;
        }
        (lines, y)
    };
    let mut sizes = [16.0, 14.0, 12.5, 11.0].into_iter().map(set);
    let (lines, _) = (sizes.find(|(_, height)| *height <= place.h)).unwrap_or_else(|| set(9.5));
    for (line, start, style) in lines {
        canvas.text_from(&line, start, style);
    }
}

fn paint_guide(canvas: &mut Canvas, place: Rect, slip: &str, prompt: &str, keys: &[&str]) {
    let (x, w) = (place.x + 14.0, place.w - 28.0);
    if !slip.is_empty() {
        let style = Face::Sans.style(14.0, rgb(0x8c2412));
        canvas.slab(rect(place.x, place.y, place.w, 46.0), 6.0, rgb(0xf6d9c8));
        let lines = wrap(slip, style, w);
        let first = place.y + 32.0 - 9.0 * lines.len() as f32;
        for (row, line) in lines.iter().enumerate() {
            canvas.text_from(line, (x, first + 18.0 * row as f32), style);
        }
    }
    let card = rect(place.x, place.y + 50.0, place.w, place.h - 50.0);
    canvas.slab(card, 6.0, PAPER);
    let styles = [15.0, 13.0].map(|size| Face::SansBold.style(size, BLACK_INK));
    let style = styles[usize::from(styles[0].width(prompt) > w)];
    let y = if keys.is_empty() {
        card.centre().1
    } else {
        card.y + 20.0
    };
    canvas.text_from(&style.fit(prompt, w), (x, y), style);
    for (index, legend) in keys.iter().enumerate() {
        let cap = rect(x + 44.0 * index as f32, card.y + 40.0, 39.0, 30.0);
        let (face, ink) = match index {
            0 => (rgb(0x2c2d30), AMBER),
            _ => (rgb(0xddd3ba), BLACK_INK),
        };
        canvas.slab(cap, 5.0, face);
        canvas.label(legend, cap.centre(), Face::SansBold.style(14.0, ink));
    }
}

/// A ring round a key's cell, with a pointer at each side, so that it shows without colour.
pub(crate) fn paint_mark(canvas: &mut Canvas, cell: Rect) {
    let ring = cell.inset(2.2);
    canvas.stroke(&Shape::rounded(ring, 6.0), 4.2, BLACK);
    canvas.stroke(&Shape::rounded(ring, 6.0), 3.0, AMBER);
    let y = ring.centre().1 - 2.0;
    for (edge, tip) in [(ring.x, ring.x + 8.0), (ring.right(), ring.right() - 8.0)] {
        let pointer = [(edge, y - 7.0), (tip, y), (edge, y + 7.0)];
        canvas.fill(&Shape::polygon(&pointer, 0.0), AMBER);
    }
}

fn wrap(text: &str, style: Style, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if style.width(&format!("{line} {word}")) <= width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
