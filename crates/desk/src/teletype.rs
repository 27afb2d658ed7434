//! The teletype: its screen, and text on its way to the keyboard.

mod typing;

use std::collections::VecDeque;
use std::path::Path;

use kim1_panel::Screen;
use kim1_workbench::Workbench;

use crate::controls::{Scroll, Sender};
use crate::error::Error;
use crate::files::Files;
use crate::pacer::Speed;
use typing::Typist;
pub use typing::file_keys;
pub(crate) use typing::text_keys;

const CTRL_C: u8 = 0x03;
const ROWS: usize = 24;

/// The whole roll comes again in each frame of winding back. This much fills the scrollback.
const MOST_AT_ONCE: usize = 200_000;

/// The most text that can wait to be sent.
const MEGABYTES: u64 = 4;

#[derive(Default)]
pub(crate) struct Teletype {
    pub screen: Screen,
    /// Text is handed to the machine a little at a time, so that the rest can be called back.
    unsent: VecDeque<u8>,
    typist: Typist,
}

impl Teletype {
    /// A typed key waits behind whatever is being sent, but Ctrl-C calls that off. With no `bench`
    /// the machine is not ready, and every key waits.
    pub(crate) fn type_key(&mut self, byte: u8, bench: Option<&mut Workbench>) {
        self.screen.scroll_to(0);
        if byte == CTRL_C {
            self.stop_sending();
        }
        match bench.filter(|_| self.unsent.is_empty()) {
            Some(bench) => bench.type_key(byte),
            None => self.unsent.push_back(byte),
        }
    }

    /// A click would be stale by the end of a long text, so it doesn't wait for one.
    pub(crate) fn click(&self, row: usize, column: usize, bench: Option<&mut Workbench>) {
        let bench = bench.filter(|_| self.unsent.is_empty());
        if let Some((bench, report)) = bench.zip(self.screen.click_report(row, column)) {
            bench.report(report.as_bytes());
        }
    }

    /// A byte that comes alone was typed, unless it is part of a file that is sent slowly.
    pub(crate) fn receive(&mut self, bytes: &[u8], from: Sender, bench: Option<&mut Workbench>) {
        let keys = self.typist.keys(bytes);
        let backlog = bench
            .as_ref()
            .map(|bench| bench.machine().teletype().unsent());
        match (bytes, &keys[..], from) {
            _ if backlog > Some(1) && keys != [CTRL_C] => self.unsent.extend(keys),
            (&[key], _, Sender::Terminal) | (&[_], &[key], Sender::Pipe) => {
                self.type_key(key, bench)
            }
            _ => self.unsent.extend(keys),
        }
    }

    pub(crate) fn send_file(&mut self, path: &Path, files: &dyn Files) -> Result<(), Error> {
        let file = files.read(path, MEGABYTES);
        let keys = file_keys(&file.map_err(|error| Error::about(path.display(), error))?);
        self.send(keys.ok_or_else(|| Error::about(path.display(), "this is not a text file"))?)
    }

    pub(crate) fn send(&mut self, keys: Vec<u8>) -> Result<(), Error> {
        if keys.is_empty() {
            return Err(Error::new("there is no text to send"));
        }
        check_length(self.unsent.len() + keys.len())?;
        self.screen.scroll_to(0);
        self.unsent.extend(typing::with_line_feeds(&keys));
        Ok(())
    }

    pub(crate) fn unsent(&self) -> usize {
        self.unsent.len()
    }

    pub(crate) fn stop_sending(&mut self) {
        self.unsent = VecDeque::new();
    }

    /// Gives the machine a frame's worth of text.
    pub(crate) fn feed(&mut self, bench: &mut Workbench, speed: Speed) {
        let worth = match speed {
            Speed::Megahertz(megahertz) => (16.0 * megahertz).clamp(16.0, 1024.0) as usize,
            Speed::Max => 1024,
        };
        let wanted = worth.saturating_sub(bench.machine().teletype().unsent());
        let keys: Vec<u8> = self.unsent.drain(..wanted.min(self.unsent.len())).collect();
        bench.paste(&keys);
    }

    pub(crate) fn print(&mut self, printed: &[u8]) {
        let first = printed.len().saturating_sub(MOST_AT_ONCE);
        self.screen.feed_paper(&printed[first..]);
    }

    pub(crate) fn scroll(&mut self, scroll: Scroll) {
        let last = self.screen.history();
        let top = scroll.from(last - self.screen.scrolled(), last, ROWS);
        self.screen.scroll_to(last - top);
    }
}

/// Refuses more text than can wait to be typed.
pub(crate) fn check_length(bytes: usize) -> Result<(), Error> {
    match bytes as u64 <= MEGABYTES << 20 {
        true => Ok(()),
        false => Err(Error::new(format!(
            "too much text: the limit is {MEGABYTES} MB"
        ))),
    }
}
