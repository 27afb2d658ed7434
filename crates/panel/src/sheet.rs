//! A sheet of paper: a manual, a table of keys, or a list to choose from.

mod row;
mod setting;
mod typed;

use crate::button::{INK, Make};
use crate::canvas::Canvas;
use crate::colour::{BLACK_INK, rgb};
use crate::geometry::{Rect, rect};
use crate::lesson::{self, Page};
use crate::piece::{Arrangement, Piece};
use crate::score::{self, Score};
use crate::scrollbar::Thumb;
use crate::{Button, Control, Scene};
pub(crate) use row::Row;
pub use setting::Setting;

/// The height of the title, down to the red line.
const HEAD: f32 = 42.0;
const FOOT: f32 = 6.0;
/// From each side to the rows. The scrollbar is in the right one.
const EDGE: f32 = 12.0;

/// What is written on a sheet, and how far it is scrolled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// The first row in sight. The sheet is never shown scrolled past its end.
    pub first_row: usize,
    /// The choice that the keyboard has picked out.
    pub selected: Option<usize>,
    /// The label of [`Button::Turn`], if the sheet has another side.
    pub other_side: Option<String>,
    /// Whether it has a [`Button::Close`].
    pub closable: bool,
    title: String,
    rows: Vec<Row>,
    score: Option<Score>,
    lesson: Option<Page>,
}

/// Something on a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What it is called.
    pub name: String,
    /// A second line, if it needs one.
    pub summary: String,
    /// Small print for the right margin.
    pub note: String,
    /// Whether it stands out, as a folder does among files.
    pub bold: bool,
    /// The label of a button at the end of its second line.
    #[doc(hidden)]
    pub button: Option<&'static str>,
    /// Whether the box before its name is ticked, if it has one. That is its button then.
    #[doc(hidden)]
    pub tick: Option<bool>,
}

impl Sheet {
    /// Typed text, whose first line is its title. Lines are cut at 60 columns.
    pub fn text(text: &str) -> Sheet {
        let mut lines = typed::lines(text);
        let title = lines.next().unwrap_or_default();
        Sheet::new(&title, lines.map(Row::Typed))
    }

    /// Keys and what they do. Spaces part the keys of a row, and a row with none is a heading.
    pub fn keys(title: &str, rows: &[(&str, &str)]) -> Sheet {
        let row = |&(keys, what): &(&str, &str)| Row::Keys(keys.into(), what.into());
        Sheet::new(title, rows.iter().map(row))
    }

    /// A list, each row of which is a [`Control::Choice`].
    pub fn choices(title: &str, choices: impl IntoIterator<Item = Choice>) -> Sheet {
        let row = |choice| Row::Choice(choice, false);
        Sheet::new(title, choices.into_iter().map(row))
    }

    /// A word game's score sheet.
    #[doc(hidden)]
    pub fn score(score: &Score) -> Sheet {
        Sheet {
            score: Some(score.clone()),
            ..Sheet::new(&score.title, std::iter::empty())
        }
    }

    /// A step of a lesson.
    #[doc(hidden)]
    pub fn lesson(page: &Page) -> Sheet {
        Sheet {
            lesson: Some(page.clone()),
            ..Sheet::new(&page.title, std::iter::empty())
        }
    }

    /// The parts of the machine, and then the command that would set it up so, in lines.
    #[doc(hidden)]
    pub fn settings(
        title: &str,
        settings: Vec<Setting>,
        wrap: impl Fn(usize) -> Vec<String>,
    ) -> Sheet {
        let rows = settings.into_iter().map(|it| Row::Setting(it, Vec::new()));
        let command = wrap(setting::COMMAND_COLUMNS);
        let command = command.chunks(setting::COMMAND_LINES).enumerate();
        Sheet::new(
            title,
            rows.chain(command.map(|(row, lines)| Row::Command(lines.into(), row == 0))),
        )
    }

    fn new(title: &str, rows: impl Iterator<Item = Row>) -> Sheet {
        Sheet {
            first_row: 0,
            selected: None,
            other_side: None,
            closable: false,
            title: title.into(),
            rows: rows.collect(),
            score: None,
            lesson: None,
        }
    }

    /// How many rows it has, below the title.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Rows close up, as far as they can, rather than run off the sheet.
    fn pitch(&self, place: Rect) -> f32 {
        let (least, most) = match self.rows.first() {
            Some(Row::Choice(choice, _)) if !choice.summary.is_empty() => (43.0, 62.0),
            Some(Row::Choice(..)) => (24.0, 24.0),
            Some(Row::Setting(..)) => (44.0, 66.0),
            Some(Row::Keys(..)) => (19.0, 23.0),
            _ => (16.0, 20.0),
        };
        let even = (place.h - HEAD - FOOT) / self.rows.len().max(1) as f32;
        even.floor().clamp(least, most)
    }
}

pub(crate) fn room(place: Rect, sheet: &Sheet) -> usize {
    ((place.h - HEAD - FOOT) / sheet.pitch(place)) as usize
}

pub(crate) fn paint_paper(canvas: &mut Canvas, place: Rect) {
    canvas.shadow(place, 3.0, 6.0);
    canvas.shaded(place, 3.0, &[(0.0, rgb(0xf3ebd6)), (1.0, rgb(0xe6dbc0))]);
    let line = rect(place.x, place.y + HEAD - 2.0, place.w, 1.0);
    canvas.block(line, rgb(0xc8503c).faded(0.7));
}

pub(crate) fn arrange(all: &mut Arrangement, place: Rect, sheet: &Sheet, scene: &Scene) {
    all.controls.push((place, Control::Sheet));
    let mut head = rect(place.x + EDGE, place.y + 9.0, place.w - 2.0 * EDGE, 24.0);
    let turn = sheet
        .other_side
        .as_deref()
        .map(|label| (Button::Turn, label));
    let close = sheet.closable.then_some((Button::Close, ""));
    let rules = sheet.score.as_ref().map(|_| (Button::Rules, "How to play"));
    for (button, label) in close.into_iter().chain(turn).chain(rules) {
        let width = INK.width(label).round() + head.h;
        let pill = rect(head.right() - width, head.y, width, head.h);
        all.button(pill, (button, label), Make::Ink, scene);
        head.w -= width + 6.0;
    }
    let margin = match sheet.lesson {
        Some(_) => lesson::MARGIN,
        None => row::margin(place.w - 2.0 * EDGE),
    };
    all.show(
        head,
        Piece::SheetRow(Row::Title(sheet.title.clone(), margin)),
    );

    let below = rect(
        head.x,
        place.y + HEAD,
        place.w - 2.0 * EDGE,
        place.h - HEAD - FOOT,
    );
    if let Some(page) = &sheet.lesson {
        return lesson::arrange(all, below, page, scene);
    }
    if let Some(score) = &sheet.score {
        return score::arrange(all, below, score, scene.pointed);
    }

    let (room, pitch, total) = (room(place, sheet), sheet.pitch(place), sheet.rows.len());
    let first = sheet.first_row.min(total.saturating_sub(room));
    let top = place.y + HEAD + 2.0;
    for index in first..first + room {
        let y = top + (index - first) as f32 * pitch;
        let slot = rect(head.x, y, place.w - 2.0 * EDGE, pitch);
        match (sheet.rows.get(index), sheet.rows.first()) {
            (Some(Row::Choice(choice, _)), _) => {
                let control = Control::Choice(index);
                let marked = scene.pointed == Some(control) || sheet.selected == Some(index);
                let row = Row::Choice(choice.clone(), marked);
                all.offer(slot, Piece::SheetRow(row), control);
                let button = choice.button.map(|label| row::button(slot, label));
                let button = button.or(choice.tick.map(|_| row::tick_box(slot)));
                all.controls
                    .extend(button.map(|place| (place, Control::ChoiceButton(index))));
            }
            (Some(Row::Setting(setting, _)), _) => {
                let pills = Vec::from_iter(setting.pills(row::text_area(slot)));
                let is_marked = |&index: &usize| {
                    scene.pointed == Some(Control::Choice(index)) || sheet.selected == Some(index)
                };
                let marked = pills.iter().map(|pill| pill.0).filter(is_marked).collect();
                all.show(slot, Piece::SheetRow(Row::Setting(setting.clone(), marked)));
                let control = |(index, pill)| (pill, Control::Choice(index));
                all.controls.extend(pills.into_iter().map(control));
            }
            (Some(row), _) => all.show(slot, Piece::SheetRow(row.clone())),
            // The ruling goes on to the foot.
            (None, Some(Row::Typed(_))) => {
                all.show(slot, Piece::SheetRow(Row::Typed(String::new())))
            }
            (None, _) => {}
        }
    }
    if let Some(thumb) = Thumb::new(first, room, total, BLACK_INK) {
        let bar = rect(place.right() - EDGE, top + 2.0, EDGE, place.h - HEAD - 12.0);
        all.offer(bar, Piece::Scrollbar(thumb), Control::SheetScrollbar);
    }
}
