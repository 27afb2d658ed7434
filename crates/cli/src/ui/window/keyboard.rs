//! The host's keyboard, as the keypad or the teletype's.
//!
//! minifb reports each key twice: its place, going down and up, and then the character that it
//! makes. The character says what is meant, whatever the layout; the place says when it ends.

use std::sync::mpsc::{self, Receiver, Sender};

use kim1_board::Key;
use kim1_workbench::Workbench;
use minifb::{InputCallback, Key as HostKey, Window};

enum Stroke {
    Down(HostKey),
    Up(HostKey),
    Character(char),
}

/// Polling loses quick taps; this callback gets them all.
struct Listener(Sender<Stroke>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // Only X11 reports control characters here, so they are taken from the keys instead.
        if let Some(character) = char::from_u32(code).filter(|c| !c.is_control()) {
            _ = self.0.send(Stroke::Character(character));
        }
    }

    fn set_key_state(&mut self, key: HostKey, down: bool) {
        _ = self.0.send(if down {
            Stroke::Down(key)
        } else {
            Stroke::Up(key)
        });
    }
}

pub(super) struct Keyboard {
    strokes: Receiver<Stroke>,
    control: bool,
    /// Alt, which with Ctrl is how Windows reports AltGr.
    alt: bool,
    /// The host key that went down last and is still down.
    latest: Option<HostKey>,
    /// The keypad key that is held, and the host key that holds it.
    held: Option<(Key, HostKey)>,
    focused: bool,
}

impl Keyboard {
    pub(super) fn attach(window: &mut Window) -> Keyboard {
        let (sender, strokes) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Keyboard {
            strokes,
            control: false,
            alt: false,
            latest: None,
            held: None,
            focused: false,
        }
    }

    pub(super) fn pass_on(&mut self, bench: &mut Workbench, focused: bool) {
        while let Ok(stroke) = self.strokes.try_recv() {
            match stroke {
                Stroke::Down(key) => self.key_down(bench, key),
                Stroke::Up(key) => self.key_up(bench, key),
                Stroke::Character(_) if self.is_control() => {}
                Stroke::Character(character) if bench.machine().jumper() => {
                    u8::try_from(character)
                        .into_iter()
                        .filter(u8::is_ascii)
                        .for_each(|byte| bench.type_key(byte));
                }
                Stroke::Character(character) => self.press(bench, keypad_character(character)),
            }
        }
        // Another window will hear the keys come up.
        if std::mem::replace(&mut self.focused, focused) && !focused {
            (self.control, self.alt, self.latest) = (false, false, None);
            self.let_go(bench);
        }
    }

    fn is_control(&self) -> bool {
        self.control && !self.alt
    }

    fn key_down(&mut self, bench: &mut Workbench, key: HostKey) {
        if self.note_modifier(key, true) {
            return;
        }
        let repeated = self.latest.replace(key) == Some(key);
        let teletype = bench.machine().jumper();
        let keypad = keypad_key(key, self.is_control());
        if key == HostKey::Tab {
            if !repeated && !self.alt {
                bench.switch_to_teletype(!teletype);
            }
        } else if !teletype || matches!(keypad, Some(Key::St | Key::Rs)) {
            self.press(bench, keypad);
        } else {
            teletype_key(key, self.is_control())
                .into_iter()
                .for_each(|byte| bench.type_key(byte));
        }
    }

    fn key_up(&mut self, bench: &mut Workbench, key: HostKey) {
        self.note_modifier(key, false);
        self.latest.take_if(|latest| *latest == key);
        if self.held.is_some_and(|(_, holder)| holder == key) {
            self.let_go(bench);
        }
    }

    /// Returns whether the key is a modifier.
    fn note_modifier(&mut self, key: HostKey, down: bool) -> bool {
        match key {
            HostKey::LeftCtrl | HostKey::RightCtrl => self.control = down,
            HostKey::LeftAlt | HostKey::RightAlt => self.alt = down,
            HostKey::LeftShift | HostKey::RightShift | HostKey::CapsLock => {}
            _ => return false,
        }
        true
    }

    fn press(&mut self, bench: &mut Workbench, key: Option<Key>) {
        let Some(key) = key else { return };
        let held = self.latest.map(|holder| (key, holder));
        if held.is_some() && self.held.map(|(_, holder)| holder) == self.latest {
            // The host's own repeat.
            return;
        }
        self.let_go(bench);
        bench.press(key);
        self.held = held;
        // minifb doesn't know every key of every layout, so this one's end will not be reported.
        if held.is_none() {
            bench.release(key);
        }
    }

    fn let_go(&mut self, bench: &mut Workbench) {
        if let Some((key, _)) = self.held.take() {
            bench.release(key);
        }
    }
}

fn keypad_character(character: char) -> Option<Key> {
    match character {
        '+' => Some(Key::Plus),
        'g' | 'G' => Some(Key::Go),
        _ => Key::from_hex_digit(character),
    }
}

/// The control keys are the KIM Uno's.
fn keypad_key(key: HostKey, control: bool) -> Option<Key> {
    Some(match (key, control) {
        (HostKey::Enter | HostKey::NumPadEnter, _) | (HostKey::G, true) => Key::Go,
        (HostKey::A, true) => Key::Ad,
        (HostKey::D, true) => Key::Da,
        (HostKey::P, true) => Key::Pc,
        (HostKey::T, true) => Key::St,
        (HostKey::R, true) => Key::Rs,
        _ => return None,
    })
}

/// What a key that makes no printing character sends to the teletype line.
fn teletype_key(key: HostKey, control: bool) -> Option<u8> {
    let letters = HostKey::A as u8..=HostKey::Z as u8;
    match key {
        HostKey::Enter | HostKey::NumPadEnter => Some(b'\r'),
        HostKey::Backspace => Some(0x08),
        HostKey::Escape => Some(0x1B),
        HostKey::Delete => Some(0x7F),
        _ if control && letters.contains(&(key as u8)) => Some(key as u8 - letters.start() + 1),
        _ => None,
    }
}
