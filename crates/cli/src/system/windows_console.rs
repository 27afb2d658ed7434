//! Windows' console, made to behave as a terminal does: with escape sequences, and with signals.

#![expect(unsafe_code, reason = "this is the door to Windows")]

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

use windows_sys::Win32::System::Console::*;
use windows_sys::core::BOOL;

use super::takeover::Keys;

/// The numbers of Unix's signals, so that exit statuses are the same.
pub(crate) const CTRL_C: u8 = 2;
const HANGUP: u8 = 1;
const QUIT: u8 = 3;

/// Statics, because the handler has no other way to them.
static NOTED: AtomicU8 = AtomicU8::new(0);
static WILL_DEBUG: AtomicBool = AtomicBool::new(false);
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// Ctrl-C, Ctrl-Break and the console's closing. They are only noted, so that the user's work can
/// be saved.
pub(crate) struct Signals(());

impl Signals {
    /// The debugger takes any number of Ctrl-Cs.
    pub(crate) fn catch(will_debug: bool) -> io::Result<Signals> {
        WILL_DEBUG.store(will_debug, Ordering::Relaxed);
        // SAFETY: the handler may run on any thread.
        match unsafe { SetConsoleCtrlHandler(Some(note), 1) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(Signals(())),
        }
    }

    /// The number of the signal that has come since the last call, if one has.
    pub(crate) fn take(&self) -> Option<u8> {
        Some(NOTED.swap(0, Ordering::Relaxed)).filter(|&signal| signal != 0)
    }
}

/// Runs on a thread of its own. Returns whether the process is to go on.
extern "system" fn note(event: u32) -> BOOL {
    let signal = match event {
        CTRL_C_EVENT => CTRL_C,
        CTRL_BREAK_EVENT => QUIT,
        _ => HANGUP,
    };
    NOTED.store(signal, Ordering::Relaxed);
    match signal {
        // Windows ends the process as soon as this returns, and otherwise gives it five seconds.
        HANGUP => loop {
            std::thread::park();
        },
        CTRL_C if WILL_DEBUG.load(Ordering::Relaxed) => 1,
        _ if !IS_ENDING.swap(true, Ordering::Relaxed) => 1,
        _ => {
            super::takeover::give_back();
            super::prompt::give_back();
            0
        }
    }
}

/// The console, in our modes until this is dropped.
pub(super) struct ConsoleModes([(STD_HANDLE, Option<CONSOLE_MODE>); 2]);

impl ConsoleModes {
    pub(super) fn set(keys: Keys) -> ConsoleModes {
        let sequences = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
        // As in a Unix terminal's raw mode, a line feed then only goes down.
        let raw = sequences | DISABLE_NEWLINE_AUTO_RETURN;
        // Quick Edit would keep the mouse for selecting text.
        let mouse = ENABLE_MOUSE_INPUT | ENABLE_WINDOW_INPUT | ENABLE_EXTENDED_FLAGS;
        let (output, input, unwanted) = match keys {
            Keys::Lines => (sequences, 0, 0),
            Keys::Bytes => (raw, ENABLE_VIRTUAL_TERMINAL_INPUT, 0),
            Keys::Events => (
                raw,
                mouse,
                ENABLE_QUICK_EDIT_MODE | ENABLE_VIRTUAL_TERMINAL_INPUT,
            ),
        };
        ConsoleModes([
            (
                STD_OUTPUT_HANDLE,
                change(STD_OUTPUT_HANDLE, |old| old | output),
            ),
            (
                STD_INPUT_HANDLE,
                change(STD_INPUT_HANDLE, |old| old & !unwanted | input),
            ),
        ])
    }
}

impl Drop for ConsoleModes {
    fn drop(&mut self) {
        for (stream, old) in self.0 {
            old.and_then(|old| change(stream, |_| old));
        }
    }
}

/// Returns the old mode, unless the stream is a file or a pipe.
fn change(
    stream: STD_HANDLE,
    new: impl FnOnce(CONSOLE_MODE) -> CONSOLE_MODE,
) -> Option<CONSOLE_MODE> {
    let mut old = 0;
    // SAFETY: both calls check the handle, and the pointer is good for the call.
    unsafe {
        let handle = GetStdHandle(stream);
        (GetConsoleMode(handle, &raw mut old) != 0 && SetConsoleMode(handle, new(old)) != 0)
            .then_some(old)
    }
}
