//! The ways to sit at a machine.

pub(crate) mod stdio;
pub(crate) mod window;

use anyhow::Result;

use crate::Outcome;
use crate::session::Session;

/// No way at all: only scripts reach it.
pub(crate) fn headless(session: &mut Session) -> Result<Outcome> {
    loop {
        session.run_frame(|_| false)?;
        if let Some(outcome) = session.outcome() {
            return Ok(outcome);
        }
        session.rest();
    }
}
