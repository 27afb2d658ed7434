//! The window's teletype: its screen, and text on its way to the keyboard.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use kim1_panel::Screen;
use kim1_workbench::Workbench;

use crate::files;
use crate::pacer::Speed;
use crate::session::Session;
use crate::typing::{self, CTRL_C};

/// The whole roll comes again in each frame of winding back. This much fills the scrollback.
const MOST_AT_ONCE: usize = 200_000;

/// The most text that can wait to be sent.
pub(super) const MEGABYTES: u64 = 4;

#[derive(Default)]
pub(super) struct Teletype {
    pub screen: Screen,
    /// Text is handed to the machine a little at a time, so that the rest can be called back.
    unsent: VecDeque<u8>,
}

impl Teletype {
    pub(super) fn type_key(&mut self, bench: &mut Workbench, key: char) {
        let Some(byte) = u8::try_from(key).ok().filter(u8::is_ascii) else {
            return;
        };
        self.screen.scroll_to(0);
        if byte == CTRL_C {
            self.stop_sending();
        }
        if self.is_sending() {
            self.unsent.push_back(byte);
        } else {
            bench.type_key(byte);
        }
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        self.send(typing::text_keys(text))
    }

    pub(super) fn send_file(&mut self, path: &Path) -> Result<()> {
        let keys = || typing::file_keys(&files::read(path, MEGABYTES)?);
        self.send(keys().with_context(|| path.display().to_string())?)
    }

    pub(super) fn send(&mut self, keys: Vec<u8>) -> Result<()> {
        ensure!(!keys.is_empty(), "there is no text to send");
        let total = (self.unsent.len() + keys.len()) as u64;
        ensure!(
            total <= MEGABYTES << 20,
            "too much text: the limit is {MEGABYTES} MB"
        );
        self.screen.scroll_to(0);
        self.unsent.extend(keys);
        Ok(())
    }

    pub(super) fn is_sending(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub(super) fn stop_sending(&mut self) {
        self.unsent = VecDeque::new();
    }

    /// Gives the machine a frame's worth of text, and prints what it has sent.
    pub(super) fn tend(&mut self, session: &mut Session) {
        let bench = &mut session.bench;
        let worth = match session.speed {
            Speed::Megahertz(megahertz) => (16.0 * megahertz).clamp(16.0, 1024.0) as usize,
            Speed::Max => 1024,
        };
        let wanted = worth.saturating_sub(bench.machine().teletype().unsent());
        let keys: Vec<u8> = self.unsent.drain(..wanted.min(self.unsent.len())).collect();
        if !keys.is_empty() {
            bench.paste(&keys);
        }
        if session.take_paper_change() {
            self.screen = Screen::new();
        }
        let printed = session.take_printed();
        self.screen
            .feed(&printed[printed.len().saturating_sub(MOST_AT_ONCE)..]);
    }

    /// `first` is given the line that is now at the top, and the last that can be.
    pub(super) fn scroll(&mut self, first: impl FnOnce(usize, usize) -> usize) {
        let last = self.screen.history();
        let first = first(last - self.screen.scrolled(), last);
        self.screen.scroll_to(last.saturating_sub(first));
    }

    pub(super) fn note(&self) -> String {
        match (self.screen.scrolled(), self.unsent.len()) {
            (0, 0) => String::new(),
            (0, unsent) => format!("Sending: {unsent} to go"),
            (1, _) => "1 line back. Type to return".into(),
            (back, _) => format!("{back} lines back. Type to return"),
        }
    }
}
