//! The settings, as a card with a row of choices for each part of the machine.

use kim1_desk::{Action, Dialog, Settings, wrap};

use crate::cards;
use crate::grid::{Area, Grid, area};
use crate::palette::{CARD, INK, PRESSED, RED_INK};

const WIDTH: usize = 78;
const NAMES: usize = 13;

pub(crate) fn draw(grid: &mut Grid, room: Area, dialog: &Dialog, settings: &Settings) {
    let width = room.width.min(WIDTH).saturating_sub(4);
    let command = wrap(&settings.command_line, width.saturating_sub(2));
    let pitch = 1 + usize::from(room.height >= 2 * settings.rows.len() + command.len() + 7);
    let card = room.centred(
        WIDTH,
        pitch * settings.rows.len() + command.len() + 8 - pitch,
    );
    cards::draw_paper(grid, card);
    let (plain, heading) = (grid.style(INK, CARD), grid.style(RED_INK, CARD).bold());
    let (left, mut y) = (card.x + 2, card.y + 3);
    grid.text(left, card.y + 1, &dialog.title, heading);
    for row in &settings.rows {
        if dialog
            .selected
            .is_some_and(|index| row.entries.contains(&index))
        {
            grid.text(left + NAMES, card.y + 1, row.about, plain);
        }
        grid.text(left, y, row.name, plain.bold());
        let mut x = left + NAMES;
        for index in row.entries.clone() {
            let entry = &settings.entries[index];
            let label = match entry.is_marked {
                true => format!("[{}]", entry.name),
                false => format!(" {} ", entry.name),
            };
            let style = match entry.is_marked {
                _ if dialog.selected == Some(index) => grid.standout(INK, PRESSED),
                true => heading,
                false => plain,
            };
            let end = grid.text(x, y, &label, style);
            grid.offer(area(x, y, end - x, 1), Action::Choose(Some(index)));
            x = end + 1;
        }
        y += pitch;
    }
    y += 2 - pitch;
    grid.text(left, y, "This command line would do the same:", plain);
    for (y, line) in (y + 1..card.bottom()).zip(command) {
        grid.text(left + 2, y, &line, plain.bold());
    }
}
