//! The window's keyboard, on any system and with any layout.
//!
//! A key is reported going down, then by the character that it makes, and at last coming up. The
//! character says what is meant; the key's code says only when that ends.

use kim1_desk::{Action, Chord};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stroke {
    /// A key has gone down, or repeats. It has no code if the system won't say when it comes up.
    Down(Option<Code>, Key, Modifiers),
    Character(char, Modifiers),
    Up(Code),
    /// Another window has the keyboard, and will hear the keys come up.
    FocusLost,
}

/// The system's number for a key.
pub(super) type Code = u16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    /// One that makes no printing character.
    Named(Chord),
    Insert,
    /// The layout's letter, in lower case. If that isn't Latin, it is the one that QWERTY has there.
    Letter(char),
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    /// A Mac's Cmd.
    pub command: bool,
}

impl Modifiers {
    /// Ctrl with Alt is how Windows reports AltGr, which makes characters.
    pub(super) fn is_shortcut(self) -> bool {
        (self.control || self.command) && !self.alt
    }
}

#[derive(Default)]
pub(super) struct Keyboard {
    /// The key that has just gone down, and may yet make a character.
    latest: Option<Code>,
    /// The key that is held, and what must follow when it comes up.
    held: Option<(Code, Option<Action>)>,
}

impl Keyboard {
    pub(super) fn follow(
        &mut self,
        stroke: Stroke,
        meaning: impl FnOnce(Chord) -> Option<Action>,
    ) -> Vec<Action> {
        let latest = self.latest.take();
        match stroke {
            Stroke::Down(code, key, modifiers) => {
                self.latest = code;
                // Cmd-C, pressed out of habit, must not stop the program as Ctrl-C would.
                let is_meant =
                    |action: &Action| !modifiers.command || !matches!(action, Action::Type(_));
                self.press(
                    code,
                    chord(key, modifiers).and_then(meaning).filter(is_meant),
                )
            }
            Stroke::Character(character, modifiers) => {
                let is_text = !modifiers.is_shortcut() && !character.is_control();
                self.press(
                    latest,
                    is_text.then_some(Chord::Char(character)).and_then(meaning),
                )
            }
            Stroke::Up(code) if !self.is_held(Some(code)) => Vec::new(),
            Stroke::Up(_) | Stroke::FocusLost => self.let_go(),
        }
    }

    fn is_held(&self, code: Option<Code>) -> bool {
        (self.held.as_ref()).is_some_and(|&(held, _)| Some(held) == code)
    }

    fn press(&mut self, code: Option<Code>, action: Option<Action>) -> Vec<Action> {
        match action {
            Some(action) if action.repeats() => vec![action],
            Some(action) if !self.is_held(code) => {
                let (mut actions, ending) = (self.let_go(), action.ending());
                actions.push(action);
                match code {
                    Some(code) => self.held = Some((code, ending)),
                    None => actions.extend(ending),
                }
                actions
            }
            _ => Vec::new(),
        }
    }

    fn let_go(&mut self) -> Vec<Action> {
        Vec::from_iter(self.held.take().and_then(|(_, ending)| ending))
    }
}

/// What a key is in itself, whatever character may follow.
fn chord(key: Key, modifiers: Modifiers) -> Option<Chord> {
    match key {
        // Alt with Tab or a function key is the window manager's.
        _ if modifiers.alt => None,
        Key::Named(chord) => Some(chord),
        Key::Insert if modifiers.shift => Some(Chord::ShiftInsert),
        Key::Letter(letter) if modifiers.is_shortcut() => Some(Chord::Ctrl(letter)),
        _ => None,
    }
}

#[cfg(test)]
pub(super) mod tests {
    use kim1_board::Key as Pad;
    use kim1_desk::load::{Order, Wishes};
    use kim1_desk::{Desk, Front};
    use kim1_workbench::NoHost;

    use super::*;
    use crate::system::Disk;

    /// Those that are named, as in "ctrl alt".
    pub(crate) fn with(names: &str) -> Modifiers {
        Modifiers {
            shift: names.contains("shift"),
            control: names.contains("ctrl"),
            alt: names.contains("alt"),
            command: names.contains("cmd"),
        }
    }

    fn actions(tty: bool, strokes: impl IntoIterator<Item = Stroke>) -> Vec<Action> {
        let mut wishes = Wishes::new(kim1_roms::MONITOR);
        wishes.setup.tty = tty;
        let mut desk = Desk::new(
            Front::Window,
            Order::new([], wishes).unloaded(),
            NoHost,
            Disk,
        );
        let mut keyboard = Keyboard::default();
        let follow = |stroke| keyboard.follow(stroke, |chord| desk.meaning(chord));
        strokes.into_iter().flat_map(follow).collect()
    }

    pub(crate) fn at_keypad(strokes: impl IntoIterator<Item = Stroke>) -> Vec<Action> {
        actions(false, strokes)
    }

    pub(crate) fn at_teletype(strokes: impl IntoIterator<Item = Stroke>) -> Vec<Action> {
        actions(true, strokes)
    }

    fn tap(key: Pad) -> [Action; 2] {
        [Action::Press(key), Action::Press(key).ending().unwrap()]
    }

    #[test]
    fn a_key_that_the_host_repeats_is_pressed_once_and_held_until_it_comes_up_or_the_focus_goes() {
        let down = [
            Stroke::Down(Some(30), Key::Letter('a'), with("")),
            Stroke::Character('a', with("")),
        ];
        let held = [&down[..], &down, &[Stroke::Up(31)]].concat();
        assert_eq!(at_keypad(held.clone()), [Action::Press(Pad::A)]);
        for end in [Stroke::Up(30), Stroke::FocusLost] {
            assert_eq!(at_keypad([&held[..], &[end]].concat()), tap(Pad::A));
        }
    }

    #[test]
    fn a_character_with_no_key_of_its_own_is_a_tap_even_while_another_is_down() {
        let strokes = [
            Stroke::Down(Some(30), Key::Letter('a'), with("")),
            Stroke::Character('a', with("")),
            Stroke::Character('b', with("")),
        ];
        assert_eq!(at_keypad(strokes), [tap(Pad::A), tap(Pad::B)].concat());
    }
}
