//! Standard input and output as a real board's teletype.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kim1_workbench::Printable;

use super::link::Link;
use crate::console;
use crate::outcome::Outcome;
use crate::system::stdio::{self, Chunks};

const CTRL_C: u8 = 0x03;
const CTRL_V: u8 = 0x16;

/// The board buffers nothing, so a key waits until it has stopped talking. This is longer than a
/// USB adapter holds its answer back.
const SILENCE: Duration = Duration::from_millis(20);
/// BASIC thinks about a line in silence.
const SILENCE_AFTER_RETURN: Duration = Duration::from_millis(300);
/// Once the input has ended, the run ends when the board has been silent for this long.
const FINAL_SILENCE: Duration = Duration::from_secs(1);

pub(super) struct Terminal {
    input: Chunks,
    has_keyboard: bool,
    lower_case: bool,
    unsent: VecDeque<u8>,
    last_key: u8,
    is_quoting: bool,
}

impl Terminal {
    pub(super) fn new(lower_case: bool) -> Terminal {
        Terminal {
            input: stdio::listen(),
            has_keyboard: io::stdin().is_terminal(),
            lower_case,
            unsent: VecDeque::new(),
            last_key: 0,
            is_quoting: false,
        }
    }

    /// Shows `heard` and goes on, until `is_wanted` says that the port is wanted for something else,
    /// or else until the run ends.
    pub(super) fn run(
        &mut self,
        link: &mut Link,
        heard: &[u8],
        mut is_wanted: impl FnMut() -> bool,
    ) -> Result<Option<Outcome>> {
        if self.has_keyboard {
            console::notice("connected; after RS, Backspace wakes the monitor; Ctrl-C quits");
        }
        let takeover = stdio::take_terminal()?;
        let two_characters = Duration::from_secs(22) / link.port.baud.get();
        let (mut printable, mut heard, mut sent) = (Printable::default(), heard.to_vec(), 0);
        let (mut last_sent, mut last_sound) = (Instant::now(), Instant::now());
        while !is_wanted() {
            if let Some(takeover) = &takeover {
                takeover.resume().context("can't set up the terminal")?;
            }
            let text = Vec::from_iter(heard.iter().map(|byte| byte & 0x7F));
            match console::teletype(&printable.filter(&text)) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                    return Ok(Some(Outcome::Success));
                }
                written => written.context("can't write to standard output")?,
            }
            if let Some(signal) = link.signals.take() {
                return Ok(Some(Outcome::Interrupted(signal)));
            }

            let (was_idle, quiet) = (self.unsent.is_empty(), last_sound.elapsed());
            let is_overdue = last_sent.elapsed() > link.port.timeout;
            match (self.has_keyboard || was_idle).then(|| self.input.try_recv()) {
                Some(Ok(chunk)) => {
                    let keys = chunk.context("can't read standard input")?;
                    if !self.take_keys(&keys) {
                        return Ok(Some(Outcome::Success));
                    }
                }
                Some(Err(TryRecvError::Disconnected)) if quiet > FINAL_SILENCE || is_overdue => {
                    return Ok(Some(Outcome::Success));
                }
                _ => {}
            }
            // A key that is typed alone may be meant to interrupt.
            let is_alone = self.has_keyboard && was_idle && self.unsent.len() == 1;
            let silence = if sent == b'\r' {
                SILENCE_AFTER_RETURN
            } else {
                SILENCE
            };
            let is_due = is_alone || is_overdue || quiet > silence + two_characters;
            let key = self.unsent.pop_front_if(|_| is_due);
            let exchanged = (link.serial.write(key.as_slice()))
                .and_then(|()| link.serial.read(Duration::from_millis(5)));
            heard = match exchanged {
                Ok(heard) => heard,
                Err(error) => return Ok(Some(link.lose(&error))),
            };
            if let Some(key) = key {
                (sent, last_sent) = (key, Instant::now());
            }
            if key.is_some() || !heard.is_empty() {
                last_sound = Instant::now();
            }
        }
        Ok(None)
    }

    /// Returns false if the user has quit.
    fn take_keys(&mut self, chunk: &[u8]) -> bool {
        for &byte in chunk {
            let before = std::mem::replace(&mut self.last_key, byte);
            let key = match byte {
                _ if std::mem::take(&mut self.is_quoting) => byte,
                CTRL_C if self.has_keyboard => return false,
                CTRL_V if self.has_keyboard => {
                    self.is_quoting = true;
                    continue;
                }
                // Every kind of line end in a file is one RETURN. At a keyboard, LINE FEED is a key.
                b'\n' if !self.has_keyboard && before == b'\r' => continue,
                b'\n' if !self.has_keyboard => b'\r',
                0x80.. => continue,
                _ if self.lower_case => byte,
                _ => byte.to_ascii_uppercase(),
            };
            self.unsent.push_back(key);
        }
        true
    }
}
