//! The desk as a terminal's character cells, and what a click hits.
//!
//! **This crate is outside the API promise**: any release may change it.
//!
//! [`Cells`] turns each [`View`] into the escape sequences that bring a terminal up to date. It
//! reads and writes nothing itself.

mod board;
mod cards;
mod debugger;
mod digits;
mod foot;
mod grid;
mod layout;
mod lesson;
mod palette;
mod score;
mod settings;
mod switches;
mod teletype;

use kim1_desk::{Action, Desk, View};

use board::Face;
use grid::Grid;
use layout::{Extents, Layout};
pub use palette::Palette;

/// A terminal, and what it shows.
pub struct Cells {
    palette: Palette,
    face: Face,
    shown: Option<(Cues, Grid)>,
    extents: Extents,
}

/// Enough of a view to tell that it has changed, so that nothing is drawn while it stays the same.
#[derive(PartialEq)]
struct Cues {
    size: (usize, usize),
    face: Face,
    edition: u64,
    is_news: bool,
    lights: Vec<foot::Entry>,
}

impl Cells {
    /// A terminal whose contents are not known, so that the first drawing clears it.
    pub fn new(palette: Palette) -> Cells {
        Cells {
            palette,
            face: Face::default(),
            shown: None,
            extents: Extents::default(),
        }
    }

    /// What to send so that a terminal of this width and height shows the view. Empty if it does.
    pub fn draw(&mut self, view: &View, size: (usize, usize)) -> String {
        self.face.follow(view.machine);
        self.face.marked = view.lesson.and_then(|card| card.page.keys.first().copied());
        let cues = Cues {
            size,
            face: self.face,
            edition: view.edition,
            is_news: view.is_news,
            lights: foot::lights(view),
        };
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == cues) {
            return String::new();
        }
        let mut grid = Grid::new(size, self.palette);
        let layout = Layout {
            view,
            face: &self.face,
            has_verdict: false,
            extents: Extents::default(),
        };
        self.extents = layout.draw(&mut grid);
        let changes = grid.changes(self.shown.as_ref().map(|(_, grid)| grid));
        self.shown = Some((cues, grid));
        changes
    }

    /// Has the next drawing start afresh, since the screen has been lost.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// What a click on this column and row asks for.
    pub fn hit(&self, x: usize, y: usize) -> Option<Action> {
        self.shown.as_ref()?.1.hit(x, y)
    }

    /// Tells the desk how much room its dialog and its debugger were given.
    pub fn fit(&self, desk: &mut Desk) {
        let Extents { dialog, debugger } = self.extents;
        desk.fit_dialog(dialog.0, dialog.1);
        if let Some((code, memory)) = debugger {
            desk.fit_debugger(code, memory);
        }
    }
}
