//! The ways to sit at a machine.

mod keymap;
pub(crate) mod stdio;
pub(crate) mod takeover;
pub(crate) mod terminal;
pub(crate) mod window;

use anyhow::{Result, bail};

use crate::args::Machine;
use crate::session::Session;
use crate::sound::Sound;
use crate::{Outcome, console};

/// Goes on in the terminal, if what came of trying a window is that none opens.
pub(crate) fn or_terminal(
    tried: Result<Outcome>,
    session: &mut Session,
    sound: &mut Sound,
    manual: Option<&'static str>,
    machine: &Machine,
) -> Result<Outcome> {
    let failure = tried.as_ref().err();
    let Some(why) = failure.and_then(|error| error.downcast_ref::<window::NoWindow>()) else {
        return tried;
    };
    if session.debug_alone() {
        return headless(session, sound);
    }
    if !terminal::is_available() {
        bail!("{why}, and this is no terminal; use --ui stdio for a pipe, or -e for a script");
    }
    console::notice("can't open a window, so this terminal is used");
    session.status.insert_str(0, "No window opens here. ");
    terminal::run(session, sound, manual, machine)
}

/// No way at all: only scripts reach it.
pub(crate) fn headless(session: &mut Session, sound: &mut Sound) -> Result<Outcome> {
    loop {
        session.run_frame(|_| false)?;
        sound.follow(session);
        if let Some(outcome) = session.outcome() {
            return Ok(outcome);
        }
        session.rest();
    }
}
