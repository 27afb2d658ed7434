//! Borrows the user's terminal, and gives it back whatever happens: an error, a panic, a signal or
//! a suspension.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

#[cfg(windows)]
use super::windows_console::ConsoleModes;
use crate::console;

/// How often a reader checks who has the terminal.
const GLANCE: Duration = Duration::from_millis(100);

/// What sets a terminal up, and what undoes it.
#[derive(Clone, Copy)]
pub(crate) struct Modes {
    pub keys: Keys,
    pub enter: &'static str,
    pub leave: &'static str,
}

/// How the keyboard is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keys {
    /// As it was: a line at a time, and echoed.
    Lines,
    /// Each key at once, as its bytes.
    Bytes,
    /// Each key and click at once, by crossterm.
    Events,
}

struct State {
    /// What has been asked for, while a [`Takeover`] lives.
    modes: Option<Modes>,
    in_force: bool,
    /// The process was stopped without warning, so the shell has had the terminal since.
    disturbed: bool,
    /// The terminal has been asked to report keys coming up.
    releases: bool,
    #[cfg(windows)]
    console: Option<ConsoleModes>,
}

/// A static, because panics and signals have no other way to it.
static STATE: Mutex<State> = Mutex::new(State {
    modes: None,
    in_force: false,
    disturbed: false,
    releases: false,
    #[cfg(windows)]
    console: None,
});

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn enter(&mut self) -> io::Result<()> {
        if let Some(modes) = self.modes {
            #[cfg(windows)]
            self.console
                .get_or_insert_with(|| ConsoleModes::set(modes.keys));
            if modes.keys != Keys::Lines {
                enable_raw_mode()?;
            }
            (self.in_force, self.disturbed) = (true, false);
            send(modes.enter)?;
        }
        Ok(())
    }

    /// The kitty keyboard protocol keeps a stack of settings.
    fn report_releases(&mut self, on: bool) -> io::Result<bool> {
        let changed = std::mem::replace(&mut self.releases, on) != on;
        if changed {
            send(if on { "\x1B[>15u" } else { "\x1B[<u" })?;
        }
        Ok(changed)
    }

    /// A terminal that has hung up can't be restored, and needn't be.
    fn leave(&mut self) {
        if let Some(modes) = self.modes.filter(|_| std::mem::take(&mut self.in_force)) {
            _ = self.report_releases(false);
            _ = send(modes.leave);
            _ = disable_raw_mode();
            #[cfg(windows)]
            drop(self.console.take());
        }
    }
}

fn send(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        out.write_all(text.as_bytes())?;
        out.flush()?;
    }
    Ok(())
}

pub(super) fn give_back() {
    let mut state = state();
    state.leave();
    state.modes = None;
    drop(state);
    console::release();
}

/// The terminal, in our modes until this is dropped.
pub(crate) struct Takeover(());

impl Takeover {
    pub(crate) fn begin(modes: Modes) -> io::Result<Takeover> {
        static IS_WATCHED: AtomicBool = AtomicBool::new(false);
        if !IS_WATCHED.swap(true, Ordering::Relaxed) {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
            #[cfg(unix)]
            unix::watch_job_control()?;
        }
        let takeover = Takeover(());
        let mut state = state();
        state.modes = Some(modes);
        state.enter()?;
        Ok(takeover)
    }

    /// Takes the terminal again after a suspension. Returns whether it did, in which case whatever
    /// was on the screen is gone.
    pub(crate) fn resume(&self) -> io::Result<bool> {
        let mut state = state();
        let due = (state.disturbed || !state.in_force) && is_in_foreground();
        if due {
            state.leave();
            state.enter()?;
        }
        Ok(due)
    }

    /// Writes to the terminal, unless the shell has it.
    pub(crate) fn write(&self, text: &str) -> io::Result<()> {
        let state = state();
        if state.in_force && !state.disturbed {
            send(text)?;
        }
        Ok(())
    }

    /// For a terminal with the kitty keyboard protocol. Returns whether this is a change.
    pub(crate) fn report_releases(&self, on: bool) -> io::Result<bool> {
        let mut state = state();
        let on = on && state.in_force;
        state.report_releases(on)
    }

    /// Does what Ctrl-Z does outside raw mode.
    pub(crate) fn suspend(&self) {
        #[cfg(unix)]
        unix::suspend();
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        give_back();
    }
}

/// Reads standard input, waiting for as long as the shell has the terminal.
pub(crate) fn read_in_foreground<T>(mut read: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // A read from the background would stop the process, and keep it from acting on `kill %1`.
    // With this thread deaf to SIGTTIN, such a read fails instead.
    #[cfg(unix)]
    nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block()?;
    loop {
        match read() {
            Err(_) if !is_in_foreground() => std::thread::sleep(GLANCE),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

#[cfg(unix)]
use unix::is_in_foreground;

#[cfg(not(unix))]
fn is_in_foreground() -> bool {
    true
}

#[cfg(unix)]
mod unix {
    use std::{io, thread};

    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use signal_hook::consts::{SIGCONT, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use super::state;
    use crate::system::signals::is_ignored;

    pub(super) fn watch_job_control() -> io::Result<()> {
        let mut signals = Signals::new([SIGCONT])?;
        if !is_ignored(SIGTSTP) {
            signals.add_signal(SIGTSTP)?;
        }
        thread::spawn(move || {
            let mut stopped_here = false;
            for signal in signals.forever() {
                match signal {
                    SIGTSTP => {
                        let mut state = state();
                        state.leave();
                        _ = emulate_default_handler(signal);
                        stopped_here = true;
                    }
                    _ => state().disturbed = !std::mem::take(&mut stopped_here),
                }
            }
        });
        Ok(())
    }

    pub(super) fn suspend() {
        // Without a shell that does job control, nobody could say `fg`.
        if getsid(None).is_ok_and(|leader| leader != getpgrp()) {
            _ = kill_current_process_group(Signal::TSTP);
        }
    }

    pub(super) fn is_in_foreground() -> bool {
        // A terminal that doesn't control this process has no background.
        rustix::termios::tcgetpgrp(io::stdin()).map_or(true, |group| group == getpgrp())
    }
}
