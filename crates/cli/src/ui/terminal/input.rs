//! The terminal's keys, clicks and pastes, as actions.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result};
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use kim1_cells::Cells;
use kim1_desk::{Action, Arrow, Chord, Desk, Focus, Pane, Scroll};

use super::holding::Holding;
use crate::system::takeover::{self, Takeover};

/// Keys this close together were pasted, by a terminal that doesn't say so.
const BURST: Duration = Duration::from_millis(3);

const ESC: u8 = 0x1B;

pub(super) struct Input {
    events: Receiver<(io::Result<Event>, Instant)>,
    /// Whether the terminal has the kitty keyboard protocol, and whether that is on.
    has_releases: bool,
    gets_releases: bool,
    /// Host keys that such a terminal says are down, and what the last one's release must do.
    down: Vec<KeyCode>,
    held: Option<Action>,
    holding: Holding,
    /// What the mouse button's release must do.
    clicked: Option<Action>,
    last_typed: Option<Instant>,
}

impl Input {
    pub(super) fn listen() -> Input {
        let has_releases = crossterm::terminal::supports_keyboard_enhancement().unwrap_or(false);
        // A thread of its own times each key exactly, and half a sequence can't stall the machine.
        let (sender, events) = mpsc::channel();
        thread::spawn(move || {
            loop {
                let event = takeover::read_in_foreground(event::read);
                let failed = event.is_err();
                if sender.send((event, Instant::now())).is_err() || failed {
                    return;
                }
            }
        });
        Input {
            events,
            has_releases,
            gets_releases: has_releases,
            down: Vec::new(),
            held: None,
            holding: Holding::default(),
            clicked: None,
            last_typed: None,
        }
    }

    pub(super) fn pass_on(&mut self, desk: &mut Desk, cells: &Cells) -> Result<()> {
        let now = Instant::now();
        while let Ok((event, time)) = self.events.try_recv() {
            match event.context("can't read the terminal")? {
                Event::Key(key) if key.kind == KeyEventKind::Release => self.key_up(desk, key.code),
                Event::Key(key) => self.key_down(desk, key, time),
                Event::Mouse(mouse) => self.mouse(desk, mouse, cells),
                Event::Paste(text) => desk.act(Action::Pasted(text)),
                Event::FocusLost => self.let_go(desk),
                Event::FocusGained => {}
                Event::Resize(..) => desk.act(Action::Redraw),
            }
        }
        act_on_all(desk, self.holding.expire(now));
        Ok(())
    }

    pub(super) fn ask_for_releases(
        &mut self,
        on: bool,
        takeover: &Takeover,
        desk: &mut Desk,
    ) -> Result<()> {
        self.gets_releases = on && self.has_releases;
        if takeover.report_releases(self.gets_releases)? {
            self.let_go(desk);
        }
        Ok(())
    }

    fn key_down(&mut self, desk: &mut Desk, event: KeyEvent, time: Instant) {
        let is_repeat = event.kind == KeyEventKind::Repeat;
        let is_pasted = self.last_typed.is_some_and(|last| time - last < BURST);
        if is_pasted && event.code == KeyCode::Tab && desk.focus() == Focus::Teletype {
            desk.act(Action::Quote);
        }
        match chord(event).and_then(|chord| desk.meaning(chord)) {
            Some(Action::Type(byte)) => {
                // ESC and a key close behind it look like that key with Alt.
                if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT {
                    desk.act(Action::Type(ESC));
                }
                desk.act(if is_pasted {
                    Action::Send(vec![byte])
                } else {
                    Action::Type(byte)
                });
                self.last_typed = Some(time);
            }
            Some(Action::Rewind) => act_on_all(desk, [Action::Rewind, Action::EndRewind]),
            Some(action) if is_repeat && !action.repeats() => {}
            Some(Action::Press(key)) if !cfg!(windows) && !self.gets_releases => {
                act_on_all(desk, self.holding.press(key, time));
            }
            // Windows repeats a key as further presses.
            Some(Action::Press(_))
                if self.held.is_some() && self.down.last() == Some(&event.code) => {}
            Some(press @ Action::Press(_)) => {
                self.down.push(event.code);
                self.held = press.ending();
                desk.act(press);
            }
            Some(action) => desk.act(action),
            // Its release must not be taken for that of the key that is held.
            None if !is_repeat
                && self.held.is_some()
                && !matches!(event.code, KeyCode::Modifier(_)) =>
            {
                self.down.insert(0, event.code);
            }
            None => {}
        }
    }

    /// A key can come up under another name, as `+` does if Shift comes up first. So any release
    /// is the held key's, unless it is known to be another's.
    fn key_up(&mut self, desk: &mut Desk, code: KeyCode) {
        let others = &self.down[..self.down.len().saturating_sub(1)];
        match others.iter().position(|&other| other == code) {
            _ if matches!(code, KeyCode::Modifier(_)) => {}
            Some(index) => _ = self.down.remove(index),
            None => self.let_go(desk),
        }
    }

    fn let_go(&mut self, desk: &mut Desk) {
        self.down.clear();
        act_on_all(desk, self.held.take());
    }

    fn mouse(&mut self, desk: &mut Desk, event: MouseEvent, cells: &Cells) {
        let wheel = |notches| Some(Action::Scroll(Pane::Focused, Scroll::notches(notches)));
        let action = match event.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let action = cells.hit(event.column.into(), event.row.into());
                // A terminal that has lost a release must not wind back for ever.
                act_on_all(desk, self.clicked.take());
                self.clicked = action.as_ref().and_then(Action::ending);
                action
            }
            MouseEventKind::Up(_) => self.clicked.take(),
            MouseEventKind::ScrollUp => wheel(-1),
            MouseEventKind::ScrollDown => wheel(1),
            _ => None,
        };
        act_on_all(desk, action);
    }
}

fn act_on_all(desk: &mut Desk, actions: impl IntoIterator<Item = Action>) {
    actions.into_iter().for_each(|action| desk.act(action));
}

/// The Latin letter on the same key. The kitty protocol reports Ctrl-C as Ctrl with the letter of the
/// layout, and crossterm drops the part of the report that names the key.
fn latin(letter: char) -> char {
    const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";
    const LAYOUTS: [&str; 5] = [
        "йцукенгшщзфывапролдячсмить",
        // Ukrainian and Belarusian
        "йцукенгшўзфівапролдячсмить",
        ";ςερτυθιοπασδφγηξκλζχψωβνμ",
        "/'קראטוןםפשדגכעיחלךזסבהנמצ",
        "ضصثقفغعهخحشسيبلاتنمئءؤر-ىة",
    ];
    let letter = letter.to_lowercase().next().unwrap_or(letter);
    let mut keys = LAYOUTS
        .iter()
        .flat_map(|layout| layout.chars().zip(LATIN.chars()));
    let found = keys.find(|&(other, _)| other == letter && !letter.is_ascii());
    found.map_or(letter, |(_, latin)| latin)
}

fn chord(event: KeyEvent) -> Option<Chord> {
    let is_alt = event.modifiers == KeyModifiers::ALT;
    // Ctrl with Alt is how Windows reports AltGr.
    let is_control =
        event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    Some(match event.code {
        // Some terminals keep function keys for themselves, so Alt with a digit stands in for them.
        KeyCode::Char('0') if is_alt => Chord::F(10),
        KeyCode::Char(digit @ '1'..='9') if is_alt => Chord::F(digit as u8 - b'0'),
        // This is how crossterm names the four codes after ESC.
        KeyCode::Char(digit @ '4'..='7') if is_control => {
            Chord::Ctrl((digit as u8 - b'4' + b'\\').into())
        }
        KeyCode::Char(letter) if is_control => Chord::Ctrl(latin(letter)),
        KeyCode::Char(character) => Chord::Char(character),
        KeyCode::F(number) => Chord::F(number),
        KeyCode::Tab if event.modifiers.is_empty() => Chord::Tab,
        KeyCode::Tab => Chord::Ctrl('i'),
        KeyCode::Enter => Chord::Enter,
        KeyCode::Esc => Chord::Esc,
        KeyCode::Backspace => Chord::Backspace,
        KeyCode::Delete => Chord::Delete,
        KeyCode::Up => Chord::Arrow(Arrow::Up),
        KeyCode::Down => Chord::Arrow(Arrow::Down),
        KeyCode::Right => Chord::Arrow(Arrow::Right),
        KeyCode::Left => Chord::Arrow(Arrow::Left),
        KeyCode::PageUp => Chord::PageUp,
        KeyCode::PageDown => Chord::PageDown,
        KeyCode::Pause => Chord::Pause,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ctrl_goes_by_the_key_in_any_alphabet() {
        let control = |c| chord(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL));
        for (letters, key) in [("CсСψבؤ", 'c'), ("кρרق", 'r'), ("ыіσ", 's'), ("/", '/')]
        {
            for letter in letters.chars() {
                assert_eq!(control(letter), Some(Chord::Ctrl(key)), "{letter}");
            }
        }
    }
}
