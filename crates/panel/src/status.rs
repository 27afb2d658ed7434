//! The status line under the board.

use crate::button::{Make, PUTTY};
use crate::canvas::Canvas;
use crate::colour::rgb;
use crate::font::{Face, Style};
use crate::geometry::{Rect, rect};
use crate::piece::{Arrangement, Piece};
use crate::{Button, Scene};

const STYLE: Style = Face::Sans.style(13.0, rgb(0xeee4d2));

/// The type for a text, and how many lines of it fit.
#[derive(Clone, Copy)]
struct Setting(Style, usize);

const USUAL: Setting = Setting(STYLE, 3);
const SMALL: Setting = Setting(STYLE.face.style(10.8, STYLE.colour), 4);

pub(crate) fn arrange(all: &mut Arrangement, mut place: Rect, scene: &Scene) {
    if let Some(label) = scene.offer {
        let label = PUTTY.fit(label, place.w / 3.0);
        let width = PUTTY.width(&label).round() + 18.0;
        let button = rect(place.right() - width, place.y + 12.0, width, 28.0);
        all.button(button, (Button::Offer, &label), Make::Putty, scene);
        place.w -= width + 4.0;
    }
    all.show(place, Piece::Status(scene.status.to_owned()));
}

pub(crate) fn paint(canvas: &mut Canvas, place: Rect, status: &str) {
    let (Setting(style, room), lines) = set(status, place.w - 4.0);
    let pitch = (place.h - 2.0) / room as f32;
    let (x, middle) = place.centre();
    let first = middle - (lines.len() as f32 - 1.0) * pitch / 2.0;
    for (index, line) in lines.iter().enumerate() {
        canvas.label(line, (x, first + index as f32 * pitch), style);
    }
}

/// The lines, in small type if they would otherwise be cut short.
fn set(text: &str, width: f32) -> (Setting, Vec<String>) {
    let cut = is_cut(&wrap(text, width, USUAL));
    let setting = if cut { SMALL } else { USUAL };
    (setting, balance(text, width, setting))
}

fn is_cut(lines: &[String]) -> bool {
    lines.last().is_some_and(|last| last.ends_with('…'))
}

/// Wraps as narrowly as the same number of lines allows, so that no word is left on its own.
fn balance(text: &str, width: f32, setting: Setting) -> Vec<String> {
    let widest = wrap(text, width, setting);
    if is_cut(&widest) {
        return widest;
    }
    let words = |lines: &[String]| lines.join(" ");
    (10..20)
        .map(|twentieths| wrap(text, width * twentieths as f32 / 20.0, setting))
        .find(|lines| lines.len() == widest.len() && words(lines) == words(&widest))
        .unwrap_or(widest)
}

/// Breaks text at newlines, between words, and within a word that is longer than a line.
fn wrap(text: &str, width: f32, Setting(style, room): Setting) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut characters = text.trim().chars().filter_map(|character| match character {
        '\t' => Some(' '),
        '\n' => Some('\n'),
        _ => (!character.is_control()).then_some(character),
    });
    while lines.len() < room {
        let Some(character) = characters.next() else {
            lines.push(line);
            return lines;
        };
        let overflows = style.width(&line) + style.advance(character) > width;
        if character == '\n' || character == ' ' && overflows {
            lines.push(std::mem::take(&mut line));
            continue;
        }
        if overflows {
            // The last line is about to be cut short, so it may as well be full.
            let space = line.rfind(' ').filter(|_| lines.len() + 1 < room);
            let rest = line.split_off(space.map_or(line.len(), |space| space + 1));
            lines.push(line.trim_end().to_owned());
            line = rest;
        }
        // Marks that take no room could otherwise pile up without end.
        if line.len() < 1024 {
            line.push(character);
        }
    }
    let last = &mut lines[room - 1];
    while style.width(last) + style.advance('…') > width && last.pop().is_some() {}
    last.push('…');
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrap_like(text: &str, longest: &str) -> Vec<String> {
        wrap(text, STYLE.width(longest) + 0.1, USUAL)
    }

    #[test]
    fn lines_break_between_words_and_at_newlines() {
        assert_eq!(
            wrap_like("12 34 567 8\n9", "00 00"),
            ["12 34", "567 8", "9"]
        );
        assert_eq!(wrap_like("12 3456", "00 00"), ["12", "3456"]);
    }

    #[test]
    fn lines_are_evened_out_without_splitting_words() {
        let width = STYLE.width("00 00 00") + 0.1;
        assert_eq!(balance("11 22 33 44", width, USUAL), ["11 22", "33 44"]);
        assert_eq!(balance("1234567 8", width, USUAL), ["1234567", "8"]);
    }

    #[test]
    fn a_diagnosis_is_shown_whole() {
        let text =
            "The 6502 met a BRK at 0203, and IRQV (17FE) holds 0000, so WHAT NOW? ".repeat(4);
        let (_, lines) = set(&text, crate::layout::STATUS.w - 4.0);
        assert_eq!(lines.join(" "), text.trim());
    }

    #[test]
    fn a_long_word_is_split() {
        assert_eq!(wrap_like("123456789012", "0000"), ["1234", "5678", "9012"]);
    }

    #[test]
    fn too_much_text_ends_in_an_ellipsis_that_fits() {
        assert_eq!(wrap_like("1234567890123", "0000"), ["1234", "5678", "90…"]);
        assert_eq!(wrap_like("1\n2\n3\n4", "0000"), ["1", "2", "3…"]);
    }

    #[test]
    fn control_characters_are_dropped() {
        assert_eq!(wrap("a\x1b\0\r\u{9b}b\tc\n", 500.0, USUAL), ["ab c"]);
    }
}
