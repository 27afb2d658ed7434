//! Keeps results and notices off the terminal while it shows the machine, and prints them after.
//! Under an editor, they are kept for its console.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The most that is kept. Past this the oldest goes, as it would from a terminal's scrollback.
const LIMIT: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stream {
    Output,
    Error,
}

#[derive(Default)]
struct Held {
    texts: VecDeque<(Stream, String)>,
    bytes: usize,
    dropped: usize,
    latest: Option<String>,
    is_diverted: bool,
}

static HELD: Mutex<Option<Held>> = Mutex::new(None);

fn held() -> MutexGuard<'static, Option<Held>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn hold() {
    held().get_or_insert_default();
}

/// Keeps everything for [`take_diverted`], since standard output carries a protocol.
pub(crate) fn divert() {
    held().get_or_insert_default().is_diverted = true;
}

pub(crate) fn is_diverted() -> bool {
    held().as_ref().is_some_and(|held| held.is_diverted)
}

pub(crate) fn take_diverted() -> VecDeque<(Stream, String)> {
    held().as_mut().map_or(VecDeque::new(), |held| {
        held.bytes = 0;
        std::mem::take(&mut held.texts)
    })
}

/// Drops what nobody is left to take.
pub(crate) fn end_diversion() {
    held().take();
}

pub(crate) fn is_held() -> bool {
    held().is_some()
}

/// Returns whether the text has been kept for later, and so must not be written now.
pub(super) fn keep(stream: Stream, text: &str) -> bool {
    let mut held = held();
    let Some(held) = held.as_mut() else {
        return false;
    };
    if stream == Stream::Error && !held.is_diverted && !io::stderr().is_terminal() {
        return false;
    }
    held.bytes += text.len();
    held.texts.push_back((stream, text.into()));
    while held.bytes > LIMIT
        && let Some((_, oldest)) = held.texts.pop_front()
    {
        held.bytes -= oldest.len();
        held.dropped += oldest.lines().count();
    }
    true
}

/// Keeps the first line of what a script has said, for the status line.
pub(crate) fn note_latest(text: &str) {
    if let Some((held, line)) = held()
        .as_mut()
        .zip(text.lines().find(|line| !line.trim().is_empty()))
    {
        held.latest = Some(line.into());
    }
}

/// That line, once.
pub(crate) fn take_latest() -> Option<String> {
    held().as_mut()?.latest.take()
}

/// Prints what has been kept, and keeps no more.
pub(crate) fn release() {
    let Some(held) = held().take_if(|held| !held.is_diverted) else {
        return;
    };
    if held.dropped > 0 {
        super::notice(format_args!(
            "the first {} lines were too many to keep",
            held.dropped
        ));
    }
    for (stream, text) in held.texts {
        _ = match stream {
            Stream::Output => io::stdout().write_all(text.as_bytes()),
            Stream::Error => io::stderr().write_all(text.as_bytes()),
        };
    }
    _ = io::stdout().flush();
}
