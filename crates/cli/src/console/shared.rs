//! Keeps notices out of the middle of the teletype's lines, where both go to the same place.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

struct Shared {
    /// Whether the teletype has begun a line and not ended it.
    is_mid_line: bool,
    /// Notices that wait for what was printed before them.
    deferred: Option<String>,
}

static SHARED: Mutex<Shared> = Mutex::new(Shared {
    is_mid_line: false,
    deferred: None,
});

fn shared() -> MutexGuard<'static, Shared> {
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps notices until the next call of [`teletype`].
pub(crate) fn defer_asides() {
    shared().deferred.get_or_insert_default();
}

/// Writes what the teletype has printed to standard output, and then any deferred notices.
pub(crate) fn teletype(printed: &str) -> io::Result<()> {
    let mut out = io::stdout();
    let written = out.write_all(printed.as_bytes()).and_then(|()| out.flush());
    let mut shared = shared();
    if let Some(last) = printed.trim_end_matches('\r').chars().next_back() {
        shared.is_mid_line = last != '\n';
    }
    let deferred = shared.deferred.take();
    drop(shared);
    if let Some(text) = deferred.as_deref().and_then(|text| text.strip_suffix('\n')) {
        super::aside(text);
    }
    written
}

/// What to write to standard error now for these lines: nothing if they must wait.
pub(super) fn place(lines: String) -> String {
    let mut shared = shared();
    if let Some(deferred) = &mut shared.deferred {
        deferred.push_str(&lines);
        String::new()
    } else if std::mem::take(&mut shared.is_mid_line) && is_one_place() {
        format!("\n{lines}")
    } else {
        lines
    }
}

/// Whether standard output and standard error are the same terminal, pipe or file.
#[cfg(unix)]
fn is_one_place() -> bool {
    use rustix::fs::fstat;
    let both = fstat(io::stdout()).ok().zip(fstat(io::stderr()).ok());
    both.is_some_and(|(out, error)| (out.st_dev, out.st_ino) == (error.st_dev, error.st_ino))
}

#[cfg(not(unix))]
fn is_one_place() -> bool {
    use std::io::IsTerminal;
    io::stdout().is_terminal() && io::stderr().is_terminal()
}
