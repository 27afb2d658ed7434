//! The front ends. Each is a loop that turns its events into actions, runs a frame and draws.

pub(crate) mod stdio;
pub(crate) mod terminal;
pub(crate) mod window;

use anyhow::Result;

use crate::outcome::Outcome;
use crate::session::Session;

/// No front end at all: only scripts reach the machine.
pub(crate) fn headless(session: &mut Session) -> Result<Outcome> {
    loop {
        session.run_frame(|_| false);
        if let Some(ending) = session.ending() {
            return ending;
        }
        session.rest();
    }
}
