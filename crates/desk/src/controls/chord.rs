//! A key of the host's keyboard, with its modifier.

use std::fmt;

use super::action::Action;

/// A key of the host's keyboard, as any front end can report it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Chord {
    /// Whatever makes this character.
    Char(char),
    /// Ctrl with a lower-case letter or a sign.
    Ctrl(char),
    /// A function key.
    F(u8),
    Arrow(Arrow),
    Enter,
    Tab,
    Esc,
    Backspace,
    Delete,
    PageUp,
    PageDown,
    Pause,
    ShiftInsert,
}

/// A cursor key. Its value ends the sequence that a VT100 sends for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
#[repr(u8)]
pub enum Arrow {
    Up = b'A',
    Down = b'B',
    Right = b'C',
    Left = b'D',
}

const ESC: u8 = 0x1B;

impl Chord {
    /// What it types on the teletype.
    pub fn typed(self) -> Option<Action> {
        let ascii = |character: char| u8::try_from(character).ok().filter(u8::is_ascii);
        Some(Action::Type(match self {
            Chord::Char(character) => ascii(character)?,
            Chord::Ctrl(character) => ascii(character)? & 0x1F,
            Chord::Arrow(arrow) => return Some(Action::Send(vec![ESC, b'[', arrow as u8])),
            Chord::Enter => b'\r',
            Chord::Tab => b'\t',
            Chord::Esc => ESC,
            Chord::Backspace => 0x08,
            Chord::Delete => 0x7F,
            _ => return None,
        }))
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Chord::Char(' ') => f.write_str("Space"),
            Chord::Char(character) => write!(f, "{}", character.to_ascii_uppercase()),
            Chord::Ctrl(character) => write!(f, "Ctrl-{}", character.to_ascii_uppercase()),
            Chord::F(number) => write!(f, "F{number}"),
            Chord::Arrow(arrow) => write!(f, "{arrow:?}"),
            Chord::PageUp => f.write_str("PgUp"),
            Chord::PageDown => f.write_str("PgDn"),
            Chord::ShiftInsert => f.write_str("Shift-Insert"),
            named => write!(f, "{named:?}"),
        }
    }
}
