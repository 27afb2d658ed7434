//! Cards of text: the dialogs, and a manual beside the board.

use kim1_desk::{Action, Body, Dialog, Entry, HelpRow, wrap};

use crate::grid::{Area, Grid, Style, area};
use crate::palette::{CARD, Depth, INK, KEY, LEGEND, PRESSED, RED_INK};

/// A manual's 60 columns, and margins.
pub(crate) const WIDTH: usize = 64;

const MORE: &str = "Down for more";

/// A line of a card, and whether it is a heading.
type Line = (String, bool);

/// Returns how many rows it has, and how many there is room for.
pub(crate) fn draw_dialog(
    grid: &mut Grid,
    room: Area,
    dialog: &Dialog,
    manual: Option<&str>,
) -> (usize, usize) {
    let lines = match &dialog.body {
        Body::List(entries) => return draw_list(grid, room, dialog, entries),
        Body::Settings(settings) => {
            crate::settings::draw(grid, room, dialog, settings);
            return (0, 0);
        }
        Body::Manual(manual) => lines(manual, room),
        Body::Report(report) => lines(report, room),
        Body::Keys(rows) => {
            let manual = manual.map(|manual| lines(&format!("{}\n\n\n", manual.trim_end()), room));
            [
                manual.unwrap_or_default(),
                lines(&keys(&dialog.title, rows), room),
            ]
            .concat()
        }
    };
    let card = draw_card(grid, room, &lines, dialog.first_row, MORE);
    (lines.len(), card.height.saturating_sub(2))
}

/// Returns where the card lies.
pub(crate) fn draw_manual(grid: &mut Grid, room: Area, manual: &str) -> Area {
    draw_card(grid, room, &lines(manual, room), 0, "F1 for the rest")
}

/// The first line of a text is its heading.
fn lines(text: &str, room: Area) -> Vec<Line> {
    let width = room.width.min(WIDTH).saturating_sub(4);
    let wrapped = |(index, line)| {
        wrap(line, width)
            .into_iter()
            .map(move |part| (part, index == 0))
    };
    text.lines().enumerate().flat_map(wrapped).collect()
}

fn keys(title: &str, rows: &[HelpRow]) -> String {
    let line = |HelpRow { keys, text }: &HelpRow| match keys.is_empty() {
        true => format!("{text}\n"),
        false => format!("  {keys:17}{text}\n"),
    };
    let table: String = rows.iter().map(line).collect();
    format!("{title}\n\n{table}\nAlt-1 to Alt-0 stand in for F1 to F10.")
}

pub(crate) fn draw_paper(grid: &mut Grid, card: Area) {
    let plain = grid.style(INK, CARD);
    grid.fill(card, plain);
    if grid.palette.depth == Depth::None && card.width.min(card.height) >= 2 {
        grid.frame(card, plain);
    }
}

fn draw_card(grid: &mut Grid, room: Area, lines: &[Line], top: usize, more: &str) -> Area {
    let card = room.centred(WIDTH, lines.len() + 2);
    let (plain, heading) = (grid.style(INK, CARD), grid.style(RED_INK, CARD).bold());
    draw_paper(grid, card);
    let rows = card.height.saturating_sub(2);
    let rest = &lines[top.min(lines.len() - rows)..];
    for (y, (line, is_heading)) in (card.y + 1..).zip(rest).take(rows) {
        grid.text(
            card.x + 2,
            y,
            line,
            if *is_heading { heading } else { plain },
        );
    }
    if rest.len() > rows {
        draw_more(grid, card, more);
    }
    card
}

fn draw_more(grid: &mut Grid, card: Area, more: &str) {
    let (x, style) = (
        card.right().saturating_sub(more.len() + 3),
        grid.style(RED_INK, CARD),
    );
    grid.text(x, card.bottom() - 1, &format!(" {more} "), style);
}

fn draw_list(grid: &mut Grid, room: Area, dialog: &Dialog, entries: &[Entry]) -> (usize, usize) {
    // A list of files keeps its size as it narrows, so that its title stays where the eye is.
    let has_summaries = entries.iter().any(|entry| !entry.summary.is_empty());
    let pitch = if has_summaries { 3 } else { 1 };
    let height = match dialog.path {
        Some(_) => room.height,
        None => room
            .height
            .min(pitch * entries.len() + 3 + usize::from(pitch == 1)),
    };
    let mut blank = vec![(String::new(), false); height.saturating_sub(2).max(1)];
    blank[0] = (title(dialog, room.width.min(WIDTH).saturating_sub(4)), true);
    let card = draw_card(grid, room, &blank, 0, MORE);
    let fitting = (card.height.saturating_sub(3 + usize::from(pitch == 1)) / pitch).max(1);
    let first = dialog.first_row.min(entries.len().saturating_sub(fitting));
    let listed = entries.iter().enumerate().skip(first).take(fitting);
    for (y, (index, entry)) in (card.y + 3..).step_by(pitch).zip(listed) {
        let place = area(card.x + 1, y, card.width.saturating_sub(2), pitch.min(2));
        let style = match dialog.selected == Some(index) {
            true => grid.standout(INK, PRESSED),
            false => grid.style(INK, CARD),
        };
        // Digits choose from a menu, but spell a file's name.
        let number = dialog.path.is_none().then_some(index + 1);
        draw_entry(grid, place, entry, number, style);
        grid.offer(place, Action::Choose(Some(index)));
        if let Some((label, _)) = entry.button {
            let label = format!(" {label} ");
            let button = area(
                place.right().saturating_sub(label.len() + 1),
                y,
                label.len(),
                1,
            );
            grid.text(button.x, y, &label, grid.standout(LEGEND, KEY).bold());
            grid.offer(button, Action::ChooseBeside(Some(index)));
        }
    }
    if entries.len() > first + fitting {
        draw_more(grid, card, MORE);
    }
    (entries.len(), fitting)
}

/// The end of a path says the most.
fn title(dialog: &Dialog, width: usize) -> String {
    let Some(path) = &dialog.path else {
        return dialog.title.chars().take(width).collect();
    };
    match path
        .char_indices()
        .nth_back(width.saturating_sub(dialog.title.len() + 7))
    {
        Some((start @ 1.., _)) => format!("{}: ...{}_", dialog.title, &path[start..]),
        _ => format!("{}: {path}_", dialog.title),
    }
}

fn draw_entry(grid: &mut Grid, place: Area, entry: &Entry, number: Option<usize>, style: Style) {
    let cut = |text: &str, x: usize| -> String {
        text.chars()
            .take(place.right().saturating_sub(x + 1))
            .collect()
    };
    grid.fill(place, style);
    let name = number.map_or(entry.name.clone(), |number| {
        format!("{number}  {}", entry.name)
    });
    let (x, emphasis) = (place.x + 1, if entry.bold { style.bold() } else { style });
    let end = grid.text(x, place.y, &cut(&name, x), emphasis);
    if !entry.note.is_empty() {
        grid.text(end, place.y, &cut(&format!(", {}", entry.note), end), style);
    }
    grid.text(x + 3, place.y + 1, &cut(&entry.summary, x + 3), style);
}
