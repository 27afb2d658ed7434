//! Keeps results and notices off the terminal while it shows the machine, and prints them after.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The most that is kept. Past this the oldest goes, as it would from a terminal's scrollback.
const LIMIT: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stream {
    Output,
    Error,
}

#[derive(Default)]
struct Held {
    texts: VecDeque<(Stream, String)>,
    bytes: usize,
    dropped: usize,
    latest: Option<String>,
}

static HELD: Mutex<Option<Held>> = Mutex::new(None);

fn held() -> MutexGuard<'static, Option<Held>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn hold() {
    held().get_or_insert_default();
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
    let plain = |line: &str| {
        let mut screen = vt100::Parser::new(2, 500, 0);
        screen.process(line.trim_start_matches("kim1: ").as_bytes());
        screen.screen().contents()
    };
    if let Some(line) = text.lines().find(|line| !line.trim().is_empty()) {
        held.latest = Some(plain(line));
    }
    if stream == Stream::Error && !io::stderr().is_terminal() {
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

/// The first line of the newest message, once, for the status line.
pub(crate) fn take_latest() -> Option<String> {
    held().as_mut()?.latest.take()
}

/// Prints what has been kept, and keeps no more.
pub(crate) fn release() {
    let Some(held) = held().take() else { return };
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
