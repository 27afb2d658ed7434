//! The terminal's keys, clicks and pastes.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result};
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use kim1_board::Key;

use super::holding::{Holding, Move};
use super::keys::{ESC, arrow, command, control_letter, keypad_key, page_command, teletype_key};
use super::{Action, Desk};
use crate::typing;
use crate::ui::{keymap, takeover};

/// Keys this close together were pasted, by a terminal that doesn't say so.
const BURST: Duration = Duration::from_millis(3);

const NOTCH: isize = 3;

pub(super) struct Input {
    events: Receiver<(io::Result<Event>, Instant)>,
    /// Whether the terminal has the kitty keyboard protocol.
    has_releases: bool,
    /// Host keys that such a terminal says are down, and the keypad key that the last one holds.
    down: Vec<KeyCode>,
    held: Option<Key>,
    holding: Holding,
    clicked: Option<Key>,
    last_typed: Option<Instant>,
    /// Ctrl-V has made the next key the teletype's, whatever it is.
    quoting: bool,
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
            down: Vec::new(),
            held: None,
            holding: Holding::default(),
            clicked: None,
            last_typed: None,
            quoting: false,
        }
    }

    pub(super) fn pass_on(&mut self, desk: &mut Desk) -> Result<()> {
        let now = Instant::now();
        while let Ok((event, time)) = self.events.try_recv() {
            match event.context("can't read the terminal")? {
                Event::Key(key) if key.kind == KeyEventKind::Release => self.key_up(desk, key.code),
                Event::Key(key) => self.key_down(desk, key, time),
                Event::Mouse(mouse) => self.mouse(desk, mouse),
                Event::Paste(text) => paste(desk, &text),
                Event::FocusLost => self.let_go(desk),
                Event::FocusGained => {}
                Event::Resize(..) => desk.act(Action::Redraw),
            }
        }
        move_keys(desk, self.holding.expire(now));

        // The protocol reports keys, not the characters that a layout makes of them, so the
        // teletype is better off without it.
        let wanted = self.has_releases && !desk.view.at_teletype;
        if desk.takeover.report_releases(wanted)? {
            self.let_go(desk);
        }
        Ok(())
    }

    fn key_down(&mut self, desk: &mut Desk, event: KeyEvent, time: Instant) {
        let is_repeat = event.kind == KeyEventKind::Repeat;
        let typing = desk.view.at_teletype && desk.view.page.is_none();
        let is_pasted_tab = event.code == KeyCode::Tab && self.is_in_burst(time);
        if (std::mem::take(&mut self.quoting) || is_pasted_tab) && typing {
            return self.type_key(desk, event, time);
        }
        match command(event).or_else(|| page_command(event, desk.view.page?)) {
            Some(action @ (Action::Scroll(_) | Action::WindBack)) => desk.act(action),
            Some(_) if is_repeat => {}
            Some(action) => desk.act(action),
            None if desk.view.page.is_some() => {}
            None => match (keypad_key(event), typing) {
                (Some(_), _) if is_repeat && !typing => {}
                (Some(key @ (Key::St | Key::Rs)), _) | (Some(key), false) => {
                    self.press(desk, key, event.code, time);
                }
                (_, true) if control_letter(event) == Some('v') => self.quoting = true,
                (_, true) => self.type_key(desk, event, time),
                (None, false) => match (event.code, control_letter(event)) {
                    (KeyCode::Char('?'), _) => desk.act(Action::Help),
                    (_, Some('l')) => desk.act(Action::Redraw),
                    (KeyCode::Modifier(_), _) => {}
                    // Its release must not be taken for that of the key that is held.
                    (code, _) if !is_repeat && self.held.is_some() => self.down.insert(0, code),
                    _ => {}
                },
            },
        }
    }

    fn press(&mut self, desk: &mut Desk, key: Key, code: KeyCode, time: Instant) {
        if cfg!(windows) || self.has_releases && !desk.view.at_teletype {
            // Windows repeats a key as further presses.
            if self.held != Some(key) || self.down.last() != Some(&code) {
                desk.act(Action::Press(key));
                self.down.push(code);
                self.held = Some(key);
            }
        } else {
            move_keys(desk, self.holding.press(key, time));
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
        if let Some(key) = self.held.take() {
            desk.session.bench.release(key);
        }
    }

    fn type_key(&mut self, desk: &mut Desk, event: KeyEvent, time: Instant) {
        if let Some(arrow) = arrow(event.code) {
            desk.before_typing();
            return desk.session.bench.paste(arrow.keys());
        }
        let Some(byte) = teletype_key(event) else {
            return;
        };
        desk.before_typing();
        // ESC and a key close behind it look like that key with Alt.
        if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT {
            desk.session.bench.type_key(ESC);
        }
        match self.is_in_burst(time) {
            true => desk.session.bench.paste(&[byte]),
            false => desk.session.bench.type_key(byte),
        }
        self.last_typed = Some(time);
    }

    fn is_in_burst(&self, time: Instant) -> bool {
        self.last_typed.is_some_and(|last| time - last < BURST)
    }

    fn mouse(&mut self, desk: &mut Desk, event: MouseEvent) {
        let (x, y) = (event.column.into(), event.row.into());
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let target = desk.targets.iter().rfind(|(area, _)| area.contains(x, y));
                if let Some(&(_, action)) = target {
                    if let Action::Press(key) = action {
                        self.clicked = Some(key);
                    }
                    desk.act(action);
                }
            }
            MouseEventKind::Up(_) => {
                if let Some(key) = self.clicked.take() {
                    desk.session.bench.release(key);
                }
            }
            MouseEventKind::ScrollUp => desk.act(Action::Scroll(-NOTCH)),
            MouseEventKind::ScrollDown => desk.act(Action::Scroll(NOTCH)),
            _ => {}
        }
    }
}

fn move_keys(desk: &mut Desk, moves: Vec<Move>) {
    for step in moves {
        match step {
            Move::Down(key) => desk.act(Action::Press(key)),
            Move::Up(key) => desk.session.bench.release(key),
        }
    }
}

/// On the keypad, where a stray letter could be taken for data, text goes in whole or not at all.
fn paste(desk: &mut Desk, text: &str) {
    desk.act(Action::Close);
    if desk.view.at_teletype {
        desk.before_typing();
        return desk.session.bench.paste(&typing::text_keys(text));
    }
    let mut keys = Vec::new();
    for word in text.split_whitespace() {
        if word.eq_ignore_ascii_case("go") {
            keys.push(Key::Go);
            continue;
        }
        for character in word.chars() {
            let Some(key) = keymap::for_character(character) else {
                return desk.announce(format!(
                    "Nothing was pasted: the keypad has no {character:?}."
                ));
            };
            keys.push(key);
        }
    }
    for key in keys {
        move_keys(desk, vec![Move::Down(key), Move::Up(key)]);
    }
}
