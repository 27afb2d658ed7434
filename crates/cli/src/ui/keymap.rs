//! The host keys that stand for the keypad's, in every front end.

use kim1_board::Key;

pub(super) fn for_character(character: char) -> Option<Key> {
    match character {
        '+' => Some(Key::Plus),
        'g' | 'G' => Some(Key::Go),
        _ => Key::from_hex_digit(character),
    }
}

/// For Ctrl and a lower-case letter. These are the KIM Uno's.
pub(super) fn for_control(letter: char) -> Option<Key> {
    Some(match letter {
        'a' => Key::Ad,
        'd' => Key::Da,
        'g' => Key::Go,
        'p' => Key::Pc,
        'r' => Key::Rs,
        't' => Key::St,
        _ => return None,
    })
}
