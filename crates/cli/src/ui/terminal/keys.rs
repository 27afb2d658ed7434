//! What each of the terminal's keys means.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use kim1_board::Key;

use super::Action;
use super::pages::Page;
use crate::typing::Arrow;
use crate::ui::keymap;

pub(super) const ESC: u8 = 0x1B;
/// The lines that Page Up and Page Down move by.
pub(super) const PAGE: isize = 12;

/// Ctrl with Alt is how Windows reports AltGr.
pub(super) fn control_letter(event: KeyEvent) -> Option<char> {
    let is_control = event.modifiers.contains(KeyModifiers::CONTROL)
        && !event.modifiers.contains(KeyModifiers::ALT);
    event
        .code
        .as_char()
        .filter(|_| is_control)
        .map(|letter| letter.to_ascii_lowercase())
}

/// The keys that mean the same everywhere. Some terminals keep function keys for themselves, so
/// Alt with a digit stands in for them.
pub(super) fn command(event: KeyEvent) -> Option<Action> {
    let code = match event.code.as_char().and_then(|digit| digit.to_digit(10)) {
        Some(0) if event.modifiers == KeyModifiers::ALT => KeyCode::F(10),
        Some(digit) if event.modifiers == KeyModifiers::ALT => KeyCode::F(digit as u8),
        _ => event.code,
    };
    Some(match (code, control_letter(event)) {
        (KeyCode::F(1), _) => Action::Help,
        (KeyCode::F(2), _) => Action::Programs,
        (KeyCode::F(3), _) => Action::Flip,
        (KeyCode::F(4), _) => Action::Sst,
        (KeyCode::F(5), _) => Action::Save,
        (KeyCode::F(7), _) => Action::WindBack,
        (KeyCode::F(9), _) => Action::Restore,
        (KeyCode::F(12), _) => Action::Sound,
        (KeyCode::F(10), _) | (_, Some('c')) => Action::Quit,
        (_, Some('z')) => Action::Suspend,
        (KeyCode::Tab, _) if event.modifiers.is_empty() => Action::Jumper,
        (KeyCode::PageUp, _) => Action::Scroll(-PAGE),
        (KeyCode::PageDown, _) => Action::Scroll(PAGE),
        _ => return None,
    })
}

pub(super) fn page_command(event: KeyEvent, page: Page) -> Option<Action> {
    Some(match (event.code, page) {
        (KeyCode::Up, _) => Action::Scroll(-1),
        (KeyCode::Down, _) => Action::Scroll(1),
        (KeyCode::Char(' '), Page::Help { .. }) => Action::Scroll(PAGE),
        (KeyCode::Enter, Page::Programs { chosen }) => Action::Play(chosen),
        (KeyCode::Char(digit @ '1'..='9'), Page::Programs { .. }) => {
            Action::Play(digit as usize - '1' as usize)
        }
        (KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | 'Q' | '?'), _) => Action::Close,
        _ => return None,
    })
}

pub(super) fn keypad_key(event: KeyEvent) -> Option<Key> {
    match (event.code, control_letter(event)) {
        (KeyCode::Enter, _) => Some(Key::Go),
        (_, Some(letter)) => keymap::for_control(letter),
        (KeyCode::Char(character), None) => keymap::for_character(character),
        _ => None,
    }
}

pub(super) fn arrow(code: KeyCode) -> Option<Arrow> {
    Some(match code {
        KeyCode::Up => Arrow::Up,
        KeyCode::Down => Arrow::Down,
        KeyCode::Right => Arrow::Right,
        KeyCode::Left => Arrow::Left,
        _ => return None,
    })
}

pub(super) fn teletype_key(event: KeyEvent) -> Option<u8> {
    match (event.code, control_letter(event)) {
        // This is how crossterm names the four codes after ESC.
        (_, Some(digit @ '4'..='7')) => Some(digit as u8 - b'4' + 0x1C),
        (_, Some(letter)) => letter.is_ascii().then_some(letter as u8 & 0x1F),
        (KeyCode::Char(character), None) => character.is_ascii().then_some(character as u8),
        (KeyCode::Enter, _) => Some(b'\r'),
        (KeyCode::Tab, _) => Some(b'\t'),
        (KeyCode::Backspace, _) => Some(0x08),
        (KeyCode::Esc, _) => Some(ESC),
        (KeyCode::Delete, _) => Some(0x7F),
        _ => None,
    }
}
