//! The kinds of front end, and how a sentence names their controls.

use super::action::Action;
use super::bindings::{Focus, key_for};

/// What kind of front end shows the desk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    /// Pixels, with room for a sheet of paper beside the board.
    Window,
    /// A web page. It is a window with fewer keys, or with none.
    Page,
    /// Character cells, where a dialog covers everything.
    Terminal,
    /// The teletype's line alone, on somebody else's screen.
    Line,
    /// Nothing: only scripts reach the machine.
    None,
}

impl Front {
    /// Whether it draws the desk.
    pub fn has_screen(self) -> bool {
        self.has_room() || self == Front::Terminal
    }

    /// Whether a dialog can lie beside the machine.
    pub fn has_room(self) -> bool {
        matches!(self, Front::Window | Front::Page)
    }

    /// What a sentence calls the control for an action: its key or, on a page, its button.
    pub(crate) fn name_for(self, action: &Action) -> String {
        let button = match action {
            Action::Help => "Help",
            Action::Programs => "Programs",
            Action::Lessons => "Learn",
            Action::Pause => "Pause",
            Action::Rewind => "Back",
            Action::Jumper => "Teletype",
            _ => "its button",
        };
        // A front end with no screen still logs some sentences, and words them as a window does.
        let front = if self.has_screen() {
            self
        } else {
            Front::Window
        };
        let key = key_for(action, front, Focus::Keypad).filter(|_| self != Front::Page);
        key.map_or(button.into(), |key| key.to_string())
    }

    /// An action's key in brackets, for a sentence that would do without it on a page.
    pub(crate) fn key_beside(self, action: &Action) -> String {
        match self {
            Front::Page => String::new(),
            _ => format!(" ({})", self.name_for(action)),
        }
    }

    /// The verb for a pointer, to begin a sentence with.
    pub(crate) fn click(self) -> &'static str {
        match self {
            Front::Page => "Tap or click",
            _ => "Click",
        }
    }
}
