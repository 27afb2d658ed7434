//! The paper card that carries a program's manual.

use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};

const COLUMNS: usize = 60;
const LINES: usize = 30;
const TAB: usize = 8;

/// A tall place gets one ruled page. A wide one gets a folded card, opened flat.
pub(crate) fn paint(canvas: &mut Canvas, place: Rect, manual: &str) {
    let lines = lines(manual);
    canvas.shadow(place, 3.0, 4.0);
    canvas.shaded(place, 3.0, &[(0.0, rgb(0xf3ebd6)), (1.0, rgb(0xe6dbc0))]);
    if place.h > place.w {
        let page = rect(
            place.x + 30.0,
            place.y + 21.0,
            place.w - 60.0,
            19.0 * LINES as f32,
        );
        for line in 1..=LINES {
            let ink = if line == 1 {
                rgb(0xc8503c).faded(0.7)
            } else {
                rgb(0x5a8cb4).faded(0.17)
            };
            let y = page.y + line as f32 * 19.0 - 1.0;
            canvas.block(rect(place.x, y, place.w, 1.0), ink);
        }
        write(canvas, page, LINES, &lines, true);
    } else {
        let (fold, _) = place.centre();
        let crease = [
            (0.0, BLACK.faded(0.0)),
            (0.5, rgb(0x503c14).faded(0.2)),
            (0.52, WHITE.faded(0.4)),
            (1.0, WHITE.faded(0.0)),
        ];
        let strip = Shape::rounded(Rect::around(place.centre(), 20.0, place.h), 0.0);
        canvas.grade(&strip, (fold - 10.0, 0.0), (fold + 10.0, 0.0), &crease);
        let page = rect(
            place.x + 9.0,
            place.y + 7.0,
            place.w / 2.0 - 18.0,
            place.h - 14.0,
        );
        let (left, right) = lines.split_at(page_break(&lines));
        write(canvas, page, LINES / 2, left, true);
        write(
            canvas,
            page.moved(place.w / 2.0, 0.0),
            LINES / 2,
            right,
            false,
        );
    }
}

/// Types lines on a page that has room for `rows` of them. The first may be a title, in bold.
fn write(canvas: &mut Canvas, page: Rect, rows: usize, lines: &[String], titled: bool) {
    let ink = rgb(0x221d18);
    let size = page.w / COLUMNS as f32 / Face::Mono.style(1.0, ink).advance(' ');
    for (row, line) in lines.iter().enumerate() {
        let face = if titled && row == 0 {
            Face::MonoBold
        } else {
            Face::Mono
        };
        let baseline = page.y + (row as f32 + 0.75) * page.h / rows as f32;
        canvas.text(line, (page.x, baseline), face.style(size, ink));
    }
}

/// How many lines go on the left page: up to a blank line, if the rest then fits on the right.
fn page_break(lines: &[String]) -> usize {
    let page = LINES / 2;
    if lines.len() <= page {
        return lines.len();
    }
    let mut fitting = (lines.len() - page..=page).rev();
    fitting
        .find(|&count| lines[count - 1].is_empty())
        .unwrap_or(page)
}

/// As much of the manual as fits, with tabs expanded and other control characters dropped.
fn lines(manual: &str) -> Vec<String> {
    let mut source = manual.trim_start_matches('\u{feff}').trim_end().lines();
    let mut lines: Vec<String> = source.by_ref().take(LINES).map(line).collect();
    if source.next().is_some() {
        lines[LINES - 1] = "…".to_owned();
    }
    lines
}

fn line(text: &str) -> String {
    let mut line = Vec::new();
    for character in text.trim_end().chars() {
        if character == '\t' {
            line.resize((line.len() / TAB + 1) * TAB, ' ');
        } else if !character.is_control() {
            line.push(character);
        }
        if line.len() > COLUMNS {
            line.truncate(COLUMNS - 1);
            line.push('…');
            break;
        }
    }
    line.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_card_is_whole_and_more_is_marked_as_cut() {
        let full = "x".repeat(60);
        assert_eq!(
            lines(&format!("{full}\n").repeat(30)),
            vec![full.clone(); 30]
        );
        let cut = lines(&format!("{full}y\n").repeat(31));
        assert_eq!(cut.len(), 30);
        assert_eq!(cut[0], format!("{}…", &full[1..]));
        assert_eq!(cut[29], "…");
    }

    #[test]
    fn tabs_line_up_and_other_controls_vanish() {
        assert_eq!(
            lines("\u{feff}GO\tplay\x07\r\nb\r\n"),
            ["GO      play", "b"]
        );
    }

    #[test]
    fn the_fold_falls_between_paragraphs_where_it_can() {
        let manual = |first, second| lines(&("a\n".repeat(first) + "\n" + &"b\n".repeat(second)));
        assert_eq!(page_break(&manual(10, 15)), 11);
        assert_eq!(page_break(&manual(10, 16)), 15);
        assert_eq!(page_break(&manual(3, 3)), 7);
    }
}
