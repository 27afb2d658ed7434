//! The page's buttons and keys, as the desk's actions.

use kim1_board::{Key, Pin};
use kim1_desk::{
    Action, Arrow, Chord, Errand, Focus, Instrument, LessonAction, Pane, Scroll, TapeKey, load,
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Kim;

pub(crate) const SST: &str = "SST";

/// By the names in their `data-button`. The keypad's go by their legends, and the user port's
/// switches by their pins.
pub(crate) const BUTTONS: &[(&str, Action)] = &[
    (SST, Action::Sst),
    ("programs", Action::Programs),
    ("lessons", Action::Lessons),
    ("onward", Action::Lesson(LessonAction::Onward)),
    ("undo-step", Action::Lesson(LessonAction::UndoStep)),
    ("start-over", Action::Lesson(LessonAction::StartOver)),
    ("leave", Action::Lesson(LessonAction::Leave)),
    ("help", Action::Help),
    ("jumper", Action::Jumper),
    ("recorder", Action::Show(Instrument::Recorder)),
    ("map", Action::Show(Instrument::Map)),
    ("settings", Action::Settings),
    ("sound", Action::Sound),
    ("pause", Action::Pause),
    ("speed", Action::Speed),
    ("back", Action::Rewind),
    ("verdict", Action::Verdict),
    ("offer", Action::Remedy),
    ("reset", Action::ResetTeletype),
    ("paste", Action::Paste),
    ("send", Action::SendFile),
    ("memory", Action::SaveProgram),
    ("snapshot", Action::Save),
    ("turn", Action::DialogButton),
    ("close", Action::Close),
    ("record", Action::Tape(TapeKey::Record)),
    ("rewind", Action::Tape(TapeKey::Rewind)),
    ("play", Action::Tape(TapeKey::Play)),
    ("stop", Action::Tape(TapeKey::Stop)),
    ("eject", Action::Browse(Errand::Tape)),
];

#[wasm_bindgen]
impl Kim {
    /// Puts the button of this name down.
    pub fn press(&mut self, name: &str) {
        button(name).into_iter().for_each(|it| self.desk.act(it));
    }

    /// Lets it up.
    pub fn release(&mut self, name: &str) {
        let ending = button(name).and_then(|action| action.ending());
        ending.into_iter().for_each(|it| self.desk.act(it));
    }

    /// Takes a keyboard event's `key` and `code`. Returns whether the key means anything here.
    pub fn key_down(&mut self, key: &str, ctrl: bool, code: &str, is_repeat: bool) -> bool {
        let Some(action) = chord(key, ctrl).and_then(|chord| self.desk.meaning(chord)) else {
            return false;
        };
        // The browser scrolls all but the teletype.
        if matches!(action, Action::Scroll(..)) && self.desk.focus() != Focus::Teletype {
            return false;
        }
        if !is_repeat || action.repeats() {
            (self.held).extend(action.ending().map(|ending| (code.into(), ending)));
            self.desk.act(action);
        }
        true
    }

    /// Lets the key with this `code` up or, with none, every key.
    pub fn key_up(&mut self, code: Option<String>) {
        let is_meant = |held: &mut (String, _)| code.as_ref().is_none_or(|code| *code == held.0);
        for (_, ending) in self.held.extract_if(.., is_meant) {
            self.desk.act(ending);
        }
    }

    /// Types a key on the teletype, whatever else has the keyboard.
    pub fn type_key(&mut self, key: &str, ctrl: bool) {
        let typed = chord(key, ctrl).and_then(Chord::typed);
        // A phone makes its quotes and dashes curly, as a word processor does.
        self.desk.act(typed.unwrap_or(Action::Pasted(key.into())));
    }

    /// Clicks a cell of the teletype's screen.
    pub fn click_paper(&mut self, row: usize, column: usize) {
        self.desk.act(Action::Click(row, column));
    }

    /// Shows the teletype's lines from this one, counted from the oldest that is kept.
    pub fn scroll_paper(&mut self, top: f32) {
        let share = top / self.desk.view().screen.history().max(1) as f32;
        (self.desk).act(Action::Scroll(Pane::Teletype, Scroll::To(share)));
    }

    /// Starts a bundled program.
    pub fn play(&mut self, name: &str) {
        if let Some(game) = load::bundled(name) {
            self.desk.act(Action::Play(game.name));
        }
    }
}

fn button(name: &str) -> Option<Action> {
    let named = BUTTONS.iter().find(|row| row.0 == name);
    let named = named.map(|row| row.1.clone());
    let named = named.or_else(|| Pin::named(name).map(Action::Switch));
    named.or_else(|| Key::from_legend(name).map(Action::Press))
}

/// From a key's name in the W3C's UI Events.
fn chord(key: &str, ctrl: bool) -> Option<Chord> {
    if let Ok(character) = key.parse::<char>() {
        return Some(match ctrl {
            true => Chord::Ctrl(character.to_ascii_lowercase()),
            false => Chord::Char(character),
        });
    }
    Some(match key {
        _ if ctrl => return None,
        "Enter" => Chord::Enter,
        "Escape" => Chord::Esc,
        "Backspace" => Chord::Backspace,
        "Delete" => Chord::Delete,
        "PageUp" => Chord::PageUp,
        "PageDown" => Chord::PageDown,
        "Pause" => Chord::Pause,
        "ArrowUp" => Chord::Arrow(Arrow::Up),
        "ArrowDown" => Chord::Arrow(Arrow::Down),
        "ArrowLeft" => Chord::Arrow(Arrow::Left),
        "ArrowRight" => Chord::Arrow(Arrow::Right),
        _ => Chord::F(key.strip_prefix('F')?.parse().ok()?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_on_the_page_does_something() {
        let pieces = include_str!("../page/page.html").split("data-button=\"");
        let names = Vec::from_iter(pieces.skip(1).filter_map(|rest| rest.split('"').next()));
        assert_eq!(names.len(), BUTTONS.len() - [SST].len());
        for name in names {
            assert!(button(name).is_some(), "{name}");
        }
    }
}
