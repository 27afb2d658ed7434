//! Shares the terminal out among the board, the teletype, the manual and the lines at the foot.

use super::Action;
use super::board::{Face, MODELS, Model};
use super::grid::{Area, Grid, Style, area, wrap};
use super::keys::PAGE;
use super::pages::{self, Page};
use super::palette::{HOT_KEY, KEY, LEGEND};
use super::teletype::{COLUMNS, ROWS, Teletype};

/// Two lines of status, and one of keys.
const FOOT: usize = 3;

/// The space between two things that stand side by side.
const GUTTER: usize = 2;

/// Everything that decides what is on the screen, so that nothing is drawn while it stays the same.
#[derive(Clone, Default, PartialEq)]
pub(super) struct View {
    pub size: (usize, usize),
    pub face: Face,
    /// Whether the teletype is shown, and takes the typing.
    pub at_teletype: bool,
    pub page: Option<Page>,
    pub manual: Option<&'static str>,
    pub status: String,
    /// Whether the status is new enough to cover part of the teletype.
    pub is_news: bool,
    /// How many lines back the teletype is scrolled.
    pub scrolled: usize,
    /// These count the times that the teletype has printed, and that the screen has been lost.
    pub prints: u64,
    pub redraws: u64,
}

impl View {
    /// Returns what can be clicked.
    pub(super) fn draw(&self, grid: &mut Grid, teletype: &Teletype) -> Vec<(Area, Action)> {
        let whole = grid.area();
        let mut targets = Vec::new();
        let foot = match self.page {
            Some(page) => {
                targets = page.draw(grid, self.page_room(), self.manual);
                whole.height - self.page_room().height
            }
            None if self.at_teletype => self.draw_teletype(grid, teletype, &mut targets),
            None => self.draw_board(grid, &mut targets),
        };
        if foot > 0 {
            self.draw_foot(grid, foot, &mut targets);
        }
        targets
    }

    pub(super) fn page_room(&self) -> Area {
        area(0, 0, self.size.0, self.size.1.saturating_sub(1).max(1))
    }

    /// Returns how many rows are left for the foot.
    fn draw_board(&self, grid: &mut Grid, targets: &mut Vec<(Area, Action)>) -> usize {
        let whole = grid.area();
        let above = |foot| area(0, 0, whole.width, whole.height.saturating_sub(foot));
        let room = above(FOOT);
        let beside = Area {
            width: room.width.saturating_sub(pages::WIDTH + GUTTER),
            ..room
        };
        if let Some((manual, model)) = self
            .manual
            .zip(largest(beside).filter(|model| model.key_height > 1))
        {
            let both = room.centred(model.width + GUTTER + pages::WIDTH, room.height);
            let y = room.centred(0, model.height).y;
            *targets = model.draw(grid, both.x, y, &self.face);
            let card = Area {
                x: both.right() - pages::WIDTH,
                width: pages::WIDTH,
                ..room
            };
            targets.push((pages::draw_manual(grid, card, manual), Action::Help));
            return FOOT;
        }
        for foot in [FOOT, 1] {
            if let Some(model) = largest(above(foot)) {
                let place = above(foot).centred(model.width, model.height);
                *targets = model.draw(grid, place.x, place.y, &self.face);
                return foot;
            }
        }
        let reading = format!("[{}]", self.face.levels.reading());
        grid.text(0, 0, &reading, Style::default().bold());
        for (row, line) in wrap("Too small for the board. Keys still work.", whole.width)
            .iter()
            .enumerate()
        {
            grid.text(0, 1 + row, line, Style::default());
        }
        usize::from(whole.height > 1)
    }

    /// All 24 rows come first. Where that leaves too few, the foot borrows rows that are not in use.
    fn draw_teletype(
        &self,
        grid: &mut Grid,
        teletype: &Teletype,
        targets: &mut Vec<(Area, Action)>,
    ) -> usize {
        let whole = grid.area();
        let foot = whole.height.saturating_sub(ROWS).min(FOOT);
        let room = Area {
            height: whole.height - foot,
            ..whole
        };
        let rim = usize::from(room.width >= COLUMNS + 2 && room.height >= ROWS + 2);
        let (width, height) = (COLUMNS + 2 * rim, ROWS + 2 * rim);
        let beside = Area {
            width: room.width.saturating_sub(width + GUTTER),
            ..room
        };
        let mut place = room.centred(width, height);
        if let Some(model) = largest(Area {
            height: height.min(room.height),
            ..beside
        }) {
            let both = room.centred(model.width + GUTTER + width, model.height);
            *targets = model.draw(grid, both.x, both.y, &self.face);
            place.x = both.right() - width;
        }
        if rim > 0 {
            grid.frame(
                place,
                Style {
                    dim: true,
                    ..Style::default()
                },
            );
            grid.text(place.x + 2, place.y, " Teletype ", Style::default());
        }
        teletype.draw(grid, place.centred(COLUMNS, ROWS));

        let free = if whole.height >= ROWS {
            foot + teletype.free_rows()
        } else {
            0
        };
        match self.is_news {
            _ if foot == FOOT => foot,
            true => (1 + wrap(&self.status, whole.width.saturating_sub(2)).len())
                .min(FOOT)
                .min(whole.height),
            false => usize::from(free > 0 || self.scrolled > 0),
        }
    }

    fn draw_foot(&self, grid: &mut Grid, rows: usize, targets: &mut Vec<(Area, Action)>) {
        let whole = grid.area();
        let foot = area(0, whole.height - rows, whole.width, rows);
        grid.fill(foot, Style::default());
        grid.cursor.take_if(|&mut (x, y)| foot.contains(x, y));
        let mut lines = wrap(&self.status, whole.width.saturating_sub(2));
        let is_cut = lines.len() >= rows;
        lines.truncate(rows - 1);
        for (row, line) in lines.iter().enumerate() {
            let y = foot.bottom() - 1 - lines.len() + row;
            let end = grid.text(1, y, line, Style::default());
            if is_cut && row + 1 == lines.len() {
                grid.text(
                    end.min(whole.width.saturating_sub(3)),
                    y,
                    "...",
                    Style::default(),
                );
            }
        }
        self.draw_keys(grid, area(0, foot.bottom() - 1, whole.width, 1), targets);
    }

    /// The first key and the way out are always there, and the rest as far as they fit.
    fn draw_keys(&self, grid: &mut Grid, bar: Area, targets: &mut Vec<(Area, Action)>) {
        let help = if self.manual.is_some() {
            "How to play"
        } else {
            "Help"
        };
        let other = if self.at_teletype {
            "Board"
        } else {
            "Teletype"
        };
        let mut keys = match self.page {
            Some(Page::Help { .. }) => vec![
                ("Esc", "Close", Action::Close),
                ("Up", "Back", Action::Scroll(-PAGE)),
                ("Down", "On", Action::Scroll(PAGE)),
                ("F2", "Programs", Action::Programs),
            ],
            Some(Page::Programs { chosen }) => {
                vec![
                    ("Esc", "Close", Action::Close),
                    ("Enter", "Run", Action::Play(chosen)),
                ]
            }
            None if self.at_teletype && self.scrolled > 0 => vec![
                ("PgDn", "Newer lines", Action::Scroll(PAGE)),
                ("PgUp", "Older lines", Action::Scroll(-PAGE)),
            ],
            None => vec![
                ("F1", help, Action::Help),
                ("F2", "Programs", Action::Programs),
                ("F3", other, Action::Flip),
                ("F7", "Rewind", Action::WindBack),
                ("F5", "Save", Action::Save),
                ("F9", "Restore", Action::Restore),
            ],
        };
        let quit = ("Ctrl-C", "Quit", Action::Quit);
        let width = |(key, label, _): &(&str, &str, Action)| key.len() + label.len() + 3;
        while keys.len() > 1 && keys.iter().chain([&quit]).map(width).sum::<usize>() > bar.width {
            keys.pop();
        }
        let (plain, bright) = (
            grid.standout(LEGEND, KEY),
            grid.standout(HOT_KEY, KEY).bold(),
        );
        grid.fill(bar, plain);
        let mut x = 0;
        for entry @ (key, label, action) in keys.into_iter().chain([quit]) {
            if action == Action::Quit {
                x = x.max(bar.width.saturating_sub(width(&entry)));
            }
            let end = grid.text(x + 1, bar.y, key, bright);
            grid.text(end + 1, bar.y, label, plain);
            targets.push((area(x, bar.y, width(&entry), 1), action));
            x += width(&entry);
        }
    }
}

fn largest(room: Area) -> Option<Model> {
    MODELS
        .into_iter()
        .find(|model| model.width <= room.width && model.height <= room.height)
}

#[cfg(test)]
mod tests {
    use super::super::palette::{Depth, Palette};
    use super::*;

    #[test]
    fn every_size_can_be_drawn_with_every_target_on_the_screen() {
        let teletype = Teletype::default();
        let pages = [
            None,
            Some(Page::Help { top: 5 }),
            Some(Page::Programs { chosen: 0 }),
        ];
        for (width, height) in [1, 2, 5, 33, 34, 50, 79, 80, 82, 102, 118, 200]
            .into_iter()
            .flat_map(|width| {
                [1, 2, 3, 4, 12, 21, 23, 24, 25, 29, 40].map(|height| (width, height))
            })
        {
            for (index, page) in pages.into_iter().cycle().take(6).enumerate() {
                let view = View {
                    size: (width, height),
                    at_teletype: index >= 3,
                    manual: Some(kim1_programs::ALL[0].manual),
                    status: "news ".repeat(50),
                    is_news: true,
                    page,
                    ..View::default()
                };
                let palette = Palette {
                    depth: Depth::True,
                    unicode: width % 4 != 1,
                };
                let targets = view.draw(&mut Grid::new(view.size, palette), &teletype);
                let keys = targets
                    .iter()
                    .filter(|(_, action)| matches!(action, Action::Press(_)));
                let on_screen =
                    keys.filter(|(area, _)| area.right() <= width && area.bottom() <= height);
                if index == 0 && width >= 34 && height >= 12 {
                    assert_eq!(on_screen.count(), 23, "{width} x {height}");
                }
            }
        }
    }
}
