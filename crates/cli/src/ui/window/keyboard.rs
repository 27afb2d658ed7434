//! The host's keyboard, as the keypad, the teletype's keyboard and the desk's buttons.
//!
//! minifb reports each key twice: its place, going down and up, and then the character that it
//! makes. The character says what is meant, whatever the layout; the place says when it ends.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};

use kim1_board::Key;
use kim1_panel::{Button, Control};
use minifb::{InputCallback, Key as HostKey, Window};

use crate::typing::Arrow;
use crate::ui::keymap;

/// Where typing goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Keypad,
    Teletype,
    List,
}

/// What a host key means.
pub(super) enum Input {
    Press(Control),
    Release(Control),
    /// For the teletype or the list. Keys such as Enter come as their control codes.
    Type(char),
    Arrow(Arrow),
    /// Down by this many pages.
    Page(isize),
}

pub(super) const BACKSPACE: char = '\x08';
pub(super) const ESCAPE: char = '\x1B';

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
    inputs: VecDeque<Input>,
    control: bool,
    shift: bool,
    /// Alt, which with Ctrl is how Windows reports AltGr.
    alt: bool,
    /// The host key that went down last and is still down.
    latest: Option<HostKey>,
    /// The keypad key or button that is held, and the host key that holds it.
    held: Option<(Control, HostKey)>,
    active: bool,
}

impl Keyboard {
    pub(super) fn attach(window: &mut Window) -> Keyboard {
        let (sender, strokes) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Keyboard {
            strokes,
            inputs: VecDeque::new(),
            control: false,
            shift: false,
            alt: false,
            latest: None,
            held: None,
            active: false,
        }
    }

    /// One at a time, since each may move the focus. `active` is whether the window has the keyboard.
    pub(super) fn next(&mut self, focus: Focus, active: bool) -> Option<Input> {
        while self.inputs.is_empty() {
            match self.strokes.try_recv() {
                Ok(Stroke::Down(key)) => self.key_down(key, focus),
                Ok(Stroke::Up(key)) => self.key_up(key),
                Ok(Stroke::Character(_)) if self.is_control() => {}
                Ok(Stroke::Character(character)) if focus == Focus::Keypad => {
                    self.press(keymap::for_character(character).map(Control::Key));
                }
                Ok(Stroke::Character(character)) => self.inputs.push_back(Input::Type(character)),
                Err(_) => {
                    // Another window will hear the keys come up.
                    if std::mem::replace(&mut self.active, active) && !active {
                        (self.control, self.shift, self.alt) = (false, false, false);
                        self.latest = None;
                        self.let_go();
                    }
                    break;
                }
            }
        }
        self.inputs.pop_front()
    }

    fn is_control(&self) -> bool {
        self.control && !self.alt
    }

    fn key_down(&mut self, key: HostKey, focus: Focus) {
        if self.note_modifier(key, true) {
            return;
        }
        self.latest = Some(key);
        let control = self.is_control();
        let button = button(key, control, self.shift).filter(|_| !self.alt);
        let keypad = keypad_key(key, control)
            .filter(|key| focus == Focus::Keypad || matches!(key, Key::St | Key::Rs));
        match button.map(Control::Button).or(keypad.map(Control::Key)) {
            None => self.inputs.extend(unprinted(key, control)),
            pressed => self.press(pressed),
        }
    }

    fn key_up(&mut self, key: HostKey) {
        self.note_modifier(key, false);
        self.latest.take_if(|latest| *latest == key);
        if self.held.is_some_and(|(_, holder)| holder == key) {
            self.let_go();
        }
    }

    /// Returns whether the key is a modifier.
    fn note_modifier(&mut self, key: HostKey, down: bool) -> bool {
        match key {
            HostKey::LeftCtrl | HostKey::RightCtrl => self.control = down,
            HostKey::LeftAlt | HostKey::RightAlt => self.alt = down,
            HostKey::LeftShift | HostKey::RightShift => self.shift = down,
            HostKey::CapsLock => {}
            _ => return false,
        }
        true
    }

    fn press(&mut self, control: Option<Control>) {
        let Some(control) = control else { return };
        let held = self.latest.map(|holder| (control, holder));
        if held.is_some() && self.held.map(|(_, holder)| holder) == self.latest {
            // The host's own repeat.
            return;
        }
        self.let_go();
        self.inputs.push_back(Input::Press(control));
        self.held = held;
        // minifb doesn't know every key of every layout, so this one's end will not be reported.
        if held.is_none() {
            self.inputs.push_back(Input::Release(control));
        }
    }

    fn let_go(&mut self) {
        if let Some((control, _)) = self.held.take() {
            self.inputs.push_back(Input::Release(control));
        }
    }
}

fn button(key: HostKey, control: bool, shift: bool) -> Option<Button> {
    Some(match key {
        HostKey::Tab => Button::Jumper,
        HostKey::F1 => Button::Help,
        HostKey::F2 => Button::Programs,
        HostKey::F3 => Button::Open,
        HostKey::F4 => Button::Recorder,
        HostKey::F5 => Button::Save,
        HostKey::F6 | HostKey::Pause => Button::Pause,
        HostKey::F7 => Button::WindBack,
        HostKey::F8 => Button::Speed,
        HostKey::F9 => Button::Restore,
        HostKey::F11 => Button::Map,
        HostKey::F12 => Button::Sound,
        HostKey::V if control => Button::Paste,
        HostKey::Insert if shift => Button::Paste,
        _ => return None,
    })
}

fn control_letter(key: HostKey, control: bool) -> Option<char> {
    let letters = HostKey::A as u8..=HostKey::Z as u8;
    (control && letters.contains(&(key as u8))).then(|| (key as u8 - letters.start() + b'a').into())
}

fn keypad_key(key: HostKey, control: bool) -> Option<Key> {
    match key {
        HostKey::Enter | HostKey::NumPadEnter => Some(Key::Go),
        _ => keymap::for_control(control_letter(key, control)?),
    }
}

/// What a key that makes no printing character means.
fn unprinted(key: HostKey, control: bool) -> Option<Input> {
    Some(match key {
        HostKey::Enter | HostKey::NumPadEnter => Input::Type('\r'),
        HostKey::Backspace => Input::Type(BACKSPACE),
        HostKey::Escape => Input::Type(ESCAPE),
        HostKey::Delete => Input::Type('\x7F'),
        HostKey::Up => Input::Arrow(Arrow::Up),
        HostKey::Down => Input::Arrow(Arrow::Down),
        HostKey::Right => Input::Arrow(Arrow::Right),
        HostKey::Left => Input::Arrow(Arrow::Left),
        HostKey::PageUp => Input::Page(-1),
        HostKey::PageDown => Input::Page(1),
        _ => Input::Type((control_letter(key, control)? as u8 & 0x1F).into()),
    })
}
