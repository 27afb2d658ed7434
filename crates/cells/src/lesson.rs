//! A lesson's step, on a card beside the board.

use kim1_desk::{Action, LessonAction, wrap};
use kim1_panel::lesson::{Page, Paragraph};

use crate::grid::{Area, Grid, Style, area};
use crate::palette::{CARD, INK, KEY, LEGEND, PRESSED, RED_INK};

/// Beside the smallest board that has tall keys, the narrowest card fills 80 columns.
pub(crate) const NARROWEST: usize = 43;
pub(crate) const WIDEST: usize = 60;
/// A card that is any taller only parts the text from the keys.
pub(crate) const TALLEST: usize = 24;

type Line = (String, Style);

pub(crate) fn draw(grid: &mut Grid, card: Area, page: &Page) {
    let (plain, red) = (grid.style(INK, CARD), grid.style(RED_INK, CARD).bold());
    let width = card.width.saturating_sub(2);
    let set = |text: &str, style| wrap(text, width).into_iter().map(move |line| (line, style));
    let blank = || (String::new(), plain);

    let progress = format!("{}/{}", page.progress.0, page.progress.1);
    let room = width.saturating_sub(progress.len());
    let head = [
        (format!("{:room$.room$}{progress}", page.title), red),
        (
            page.heading.into(),
            Style {
                underline: true,
                ..plain.bold()
            },
        ),
    ];
    let mut text: Vec<Line> = Vec::new();
    for paragraph in &page.text {
        match paragraph {
            Paragraph::Prose(prose) => text.extend(set(prose, plain)),
            Paragraph::Listing(rows) => {
                text.extend(
                    rows.iter()
                        .map(|row| (format!("  {row:.*}", width.saturating_sub(2)), plain.bold())),
                );
            }
        }
        text.push(blank());
    }
    let slip = set(&page.slip, red).filter(|_| !page.slip.is_empty());
    let guide: Vec<Line> = slip.chain(set(&page.prompt, plain.bold())).collect();

    // The gaps go first, and then the text's beginning, since its end says what to do.
    let room = card.height.saturating_sub(head.len() + guide.len() + 1);
    if text.len() > room {
        text.retain(|(line, _)| !line.is_empty());
    }
    if text.len() > room {
        text.splice(..=text.len() - room.max(1), [("[...]".into(), plain)]);
    }
    text.resize(room, blank());
    grid.fill(card, plain);
    let lines = Vec::from_iter(head.into_iter().chain(text).chain(guide));
    let lines = &lines[lines.len().saturating_sub(card.height.saturating_sub(1))..];
    for (y, (line, style)) in (card.y..).zip(lines) {
        grid.text(card.x + 1, y, line, *style);
    }

    let (mut x, y) = (card.x + 1, card.y + lines.len());
    for (index, label) in page.keys.iter().chain(&page.onward).enumerate() {
        let style = match index {
            0 => grid.standout(INK, PRESSED).bold(),
            _ => grid.style(LEGEND, KEY),
        };
        if x + label.len() + 2 >= card.right() {
            break;
        }
        x = grid.text(x, y, &format!(" {label} "), style) + 1;
    }
    if page.onward.is_some() {
        grid.offer(
            area(card.x, y, x - card.x, 1),
            Action::Lesson(LessonAction::Onward),
        );
    }
}
