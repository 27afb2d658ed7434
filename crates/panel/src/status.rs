//! The status line under the board.

use crate::canvas::Canvas;
use crate::colour::rgb;
use crate::font::{Face, Style};
use crate::geometry::Rect;

const STYLE: Style = Face::Sans.style(13.0, rgb(0xeee4d2));
const LINES: usize = 3;
const LINE_HEIGHT: f32 = 16.0;

pub(crate) fn paint(canvas: &mut Canvas, place: Rect, status: &str) {
    let lines = balance(status, place.w - 4.0);
    let (x, middle) = place.centre();
    let first = middle - (lines.len() as f32 - 1.0) * LINE_HEIGHT / 2.0;
    for (index, line) in lines.iter().enumerate() {
        canvas.label(line, (x, first + index as f32 * LINE_HEIGHT), STYLE);
    }
}

/// Wraps as narrowly as the same number of lines allows, so that no word is left on its own.
fn balance(text: &str, width: f32) -> Vec<String> {
    let widest = wrap(text, width);
    if widest[widest.len() - 1].ends_with('…') {
        return widest;
    }
    let words = |lines: &[String]| lines.join(" ");
    (10..20)
        .map(|twentieths| wrap(text, width * twentieths as f32 / 20.0))
        .find(|lines| lines.len() == widest.len() && words(lines) == words(&widest))
        .unwrap_or(widest)
}

/// Breaks text at newlines, between words, and within a word that is longer than a line.
fn wrap(text: &str, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut characters = text.trim().chars().filter_map(|character| match character {
        '\t' => Some(' '),
        '\n' => Some('\n'),
        _ => (!character.is_control()).then_some(character),
    });
    while lines.len() < LINES {
        let Some(character) = characters.next() else {
            lines.push(line);
            return lines;
        };
        let overflows = STYLE.width(&line) + STYLE.advance(character) > width;
        if character == '\n' || character == ' ' && overflows {
            lines.push(std::mem::take(&mut line));
            continue;
        }
        if overflows {
            // The last line is about to be cut short, so it may as well be full.
            let space = line.rfind(' ').filter(|_| lines.len() + 1 < LINES);
            let rest = line.split_off(space.map_or(line.len(), |space| space + 1));
            lines.push(line.trim_end().to_owned());
            line = rest;
        }
        // Marks that take no room could otherwise pile up without end.
        if line.len() < 1024 {
            line.push(character);
        }
    }
    let last = &mut lines[LINES - 1];
    while STYLE.width(last) + STYLE.advance('…') > width && last.pop().is_some() {}
    last.push('…');
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrap_like(text: &str, longest: &str) -> Vec<String> {
        wrap(text, STYLE.width(longest) + 0.1)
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
        assert_eq!(balance("11 22 33 44", width), ["11 22", "33 44"]);
        assert_eq!(balance("1234567 8", width), ["1234567", "8"]);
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
        assert_eq!(wrap("a\x1b\0\r\u{9b}b\tc\n", 500.0), ["ab c"]);
    }
}
