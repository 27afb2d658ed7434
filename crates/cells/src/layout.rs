//! Shares the terminal out among the board, the teletype, the manual and the lines at the foot.

use kim1_desk::{Action, Focus, Inspection, View, wrap};

use kim1_panel::lesson::Page;

use crate::board::{Face, MODELS, Model};
use crate::grid::{Area, Grid, Style, area};
use crate::palette::{BOARD, LEGEND};
use crate::teletype::{self, COLUMNS, ROWS};
use crate::{cards, debugger, foot, lesson, score};

/// Two lines of status, and one of keys.
const FOOT: usize = 3;

/// The space between two things that stand side by side.
const GUTTER: usize = 2;

pub(crate) struct Layout<'a> {
    pub view: &'a View<'a>,
    pub face: &'a Face,
    /// Whether the verdict has found a place on the board. If not, it goes in the bar of keys.
    pub has_verdict: bool,
    pub extents: Extents,
}

/// What the desk must be told of a layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extents {
    /// How many rows the dialog has, and how many there is room for.
    pub dialog: (usize, usize),
    /// The debugger's room for code and for memory, if it is in sight.
    pub debugger: Option<(usize, usize)>,
}

impl Layout<'_> {
    pub(crate) fn draw(mut self, grid: &mut Grid) -> Extents {
        let whole = grid.area();
        let has_both = whole.width >= COLUMNS + GUTTER + debugger::WIDTH;
        let pane = (self.view.debugger).filter(|_| self.view.focus != Focus::Teletype || has_both);
        let foot = match self.view.dialog {
            Some(dialog) => {
                // A file that can't be opened leaves its list up, with the reason in the status.
                let wanted = if dialog.path.is_some() || dialog.opener == Action::Settings {
                    FOOT
                } else {
                    1
                };
                let foot = wanted.min(whole.height - 1);
                self.extents.dialog =
                    cards::draw_dialog(grid, above(whole, foot), dialog, self.view.manual);
                foot
            }
            None if let Some(seen) = pane => self.draw_debugger(grid, seen, has_both),
            None if self.view.at_teletype => self.draw_teletype(grid),
            None if let Some(card) = self.view.lesson => self.draw_lesson(grid, &card.page),
            None => self.draw_board(grid),
        };
        if foot > 0 {
            foot::draw(grid, self.view, foot, !self.has_verdict);
        }
        self.extents
    }

    /// The teletype or the board stands beside the pane if there is room.
    fn draw_debugger(&mut self, grid: &mut Grid, seen: &Inspection, has_both: bool) -> usize {
        let foot = FOOT.min(grid.area().height / 4);
        let room = above(grid.area(), foot);
        let spare = room.width.saturating_sub(debugger::WIDTH + GUTTER);
        let model = largest(
            Area {
                width: spare,
                ..room
            },
            self.face,
        );
        let taken = match model {
            _ if self.view.at_teletype && has_both => {
                let place = area(0, 0, COLUMNS, room.height.min(ROWS));
                teletype::draw(grid, self.view.screen, place);
                COLUMNS + GUTTER
            }
            Some(model) if !self.view.at_teletype => {
                self.draw_model(grid, model, 0, room.centred(0, model.height).y);
                model.width + GUTTER
            }
            _ => 0,
        };
        let place = area(
            taken,
            0,
            (room.width - taken).min(debugger::WIDEST),
            room.height,
        );
        let leds = self.face.levels.reading().to_string();
        let leds = (taken == 0 && !self.view.at_teletype).then(|| format!(" {leds} "));
        self.extents.debugger = Some(debugger::draw(grid, place, seen, leds.as_deref()));
        foot
    }

    fn draw_model(&mut self, grid: &mut Grid, model: Model, x: usize, y: usize) {
        let headline = &self.view.verdict.headline;
        let place = model.draw(grid, x, y, self.face, self.view.legends);
        if let Some(place) = place.filter(|place| headline.len() <= place.width) {
            let label = place.centred(headline.len(), 1);
            grid.text(label.x, label.y, headline, grid.style(LEGEND, BOARD).bold());
            grid.offer(label, Action::Verdict);
            self.has_verdict = true;
        }
    }

    /// Beside the board goes the score sheet, and then the manual. Returns whether either fits.
    fn draw_board_and_papers(&mut self, grid: &mut Grid, room: Area) -> bool {
        let beside = |taken: usize| {
            largest(
                Area {
                    width: room.width.saturating_sub(taken),
                    ..room
                },
                self.face,
            )
        };
        let score = self.view.score.filter(|_| room.height >= score::LOWEST);
        let sheet = score.map_or(0, |_| GUTTER + score::WIDTH);
        let with_manual =
            beside(sheet + GUTTER + cards::WIDTH).filter(|model| model.key_height > 1);
        let manual = self.view.manual.filter(|_| with_manual.is_some());
        let papers = sheet + manual.map_or(0, |_| GUTTER + cards::WIDTH);
        let Some(model) = beside(papers).filter(|_| papers > 0) else {
            return false;
        };
        let all = room.centred(model.width + papers, room.height);
        self.draw_model(grid, model, all.x, room.centred(0, model.height).y);
        let column = |x, width| Area { x, width, ..room };
        if let Some(sheet) = score {
            score::draw(
                grid,
                column(all.x + model.width + GUTTER, score::WIDTH),
                sheet,
            );
        }
        if let Some(manual) = manual {
            let card = column(all.right() - cards::WIDTH, cards::WIDTH);
            let card = cards::draw_manual(grid, card, manual);
            grid.offer(card, Action::Help);
        }
        true
    }

    /// The card stands beside the board or, in a narrow terminal, under the smallest one.
    fn draw_lesson(&mut self, grid: &mut Grid, page: &Page) -> usize {
        let room = above(grid.area(), FOOT);
        let width = room.width.saturating_sub(lesson::NARROWEST + 1);
        let card = if let Some(model) = largest(Area { width, ..room }, self.face) {
            let all = room.centred(model.width + 1 + lesson::WIDEST, room.height);
            self.draw_model(grid, model, all.x, room.centred(0, model.height).y);
            let (x, width) = (all.x + model.width + 1, all.width - model.width - 1);
            Area {
                x,
                width,
                ..room.centred(0, lesson::TALLEST)
            }
        } else {
            let height = room.height / 2;
            let model = largest(Area { height, ..room }, self.face);
            match model {
                Some(model) => self.draw_model(grid, model, room.centred(model.width, 0).x, 0),
                None => {
                    _ = grid.text(
                        0,
                        0,
                        &format!("[{}]", self.face.levels.reading()),
                        Style::default(),
                    )
                }
            }
            let y = model.map_or(1, |model| model.height);
            area(0, y, room.width, room.height.saturating_sub(y))
        };
        lesson::draw(grid, card, page);
        FOOT.min(grid.area().height)
    }

    /// Returns how many rows are left for the foot.
    fn draw_board(&mut self, grid: &mut Grid) -> usize {
        let whole = grid.area();
        let room = above(whole, FOOT);
        if self.draw_board_and_papers(grid, room) {
            return FOOT;
        }
        for foot in [FOOT, 1] {
            if let Some(model) = largest(above(whole, foot), self.face) {
                let place = above(whole, foot).centred(model.width, model.height);
                self.draw_model(grid, model, place.x, place.y);
                return foot;
            }
        }
        let reading = format!("[{}]", self.face.levels.reading());
        grid.text(0, 0, &reading, Style::default().bold());
        for (row, line) in (1..).zip(wrap(
            "Too small for the board. Keys still work.",
            whole.width,
        )) {
            grid.text(0, row, &line, Style::default());
        }
        usize::from(whole.height > 1)
    }

    /// All 24 rows come first. Where that leaves too few, the foot borrows rows that are not in use.
    fn draw_teletype(&mut self, grid: &mut Grid) -> usize {
        let (whole, screen) = (grid.area(), self.view.screen);
        let foot = whole.height.saturating_sub(ROWS).min(FOOT);
        let room = above(whole, foot);
        let rim = usize::from(room.width >= COLUMNS + 2 && room.height >= ROWS + 2);
        let (width, height) = (COLUMNS + 2 * rim, ROWS + 2 * rim);
        let beside = area(
            0,
            0,
            room.width.saturating_sub(width + GUTTER),
            height.min(room.height),
        );
        let mut place = room.centred(width, height);
        if let Some(model) = largest(beside, self.face) {
            let both = room.centred(model.width + GUTTER + width, model.height);
            self.draw_model(grid, model, both.x, both.y);
            place.x = both.right() - width;
        }
        if rim > 0 {
            let dim = Style {
                dim: true,
                ..Style::default()
            };
            grid.frame(place, dim);
            grid.text(place.x + 2, place.y, " Teletype ", Style::default());
        }
        let has_room = whole.height >= ROWS && foot + teletype::free_rows(screen) > 0;
        let news = 1 + foot::status_lines(self.view, whole.width).len();
        let foot = match self.view.is_news {
            _ if foot == FOOT => foot,
            true => news.min(FOOT).min(whole.height),
            false => usize::from(has_room || screen.scrolled() > 0),
        };
        // News pushes the text up, since what it would cover is most likely a question.
        let mut text = place.centred(COLUMNS, ROWS);
        if self.view.is_news {
            text.height = text.height.min(whole.height.saturating_sub(foot + text.y));
        }
        teletype::draw(grid, screen, text);
        foot
    }
}

fn above(whole: Area, foot: usize) -> Area {
    area(0, 0, whole.width, whole.height.saturating_sub(foot))
}

fn largest(room: Area, face: &Face) -> Option<Model> {
    MODELS
        .into_iter()
        .map(|model| model.fitted_for(face))
        .find(|model| model.width <= room.width && model.height <= room.height)
}
