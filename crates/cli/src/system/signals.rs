//! Unix's signals that end a run. They are only noted, so that the user's work can be saved.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

pub(crate) const CTRL_C: u8 = SIGINT as u8;

/// Each signal, and whether a second one ends the process at once. Only keys repeat in earnest: a
/// closing terminal sends its hangup twice.
const ENDINGS: &[(c_int, bool)] = &[
    (SIGINT, true),
    (SIGTERM, false),
    (SIGHUP, false),
    (SIGQUIT, true),
];

pub(crate) struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// The debugger takes any number of Ctrl-Cs.
    pub(crate) fn catch(will_debug: bool) -> io::Result<Signals> {
        let noted = Arc::default();
        for &(signal, second_ends) in ENDINGS.iter().filter(|(signal, _)| !is_ignored(*signal)) {
            if second_ends && !(will_debug && signal == SIGINT) {
                obey_second(signal)?;
            }
            signal_hook::flag::register_usize(signal, Arc::clone(&noted), signal as usize)?;
        }
        Ok(Signals(noted))
    }

    /// The number of the signal that has come since the last call, if one has.
    pub(crate) fn take(&self) -> Option<u8> {
        Some(self.0.swap(0, Ordering::Relaxed) as u8).filter(|&signal| signal != 0)
    }
}

/// Whether whoever started us, such as `nohup`, wants this signal to have no effect.
#[expect(unsafe_code, reason = "only the C library can be asked this")]
pub(super) fn is_ignored(signal: c_int) -> bool {
    use nix::libc::{SIG_IGN, sigaction};
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut present: sigaction = std::mem::zeroed();
        sigaction(signal, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == SIG_IGN
    }
}

fn obey_second(signal: c_int) -> io::Result<()> {
    use std::{sync::mpsc, thread, time::Duration};

    /// How long a terminal that takes no output may delay the end.
    const PATIENCE: Duration = Duration::from_millis(500);

    let mut arrivals = signal_hook::iterator::Signals::new([signal])?;
    thread::spawn(move || {
        // Ctrl-Z must reach the debugger's prompt, whose thread alone knows what to do about it.
        _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTSTP).thread_block();
        arrivals.forever().nth(1)?;
        let (done, waiting) = mpsc::channel();
        thread::spawn(move || {
            super::takeover::give_back();
            super::prompt::give_back();
            done.send(())
        });
        _ = waiting.recv_timeout(PATIENCE);
        signal_hook::low_level::emulate_default_handler(signal).ok()
    });
    Ok(())
}
