//! How a run ends, and the exit status for that.

use kim1_desk::ScriptFailure;

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const SIGNALLED: u8 = 128;

/// How a run ended, when there is no error left to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Success,
    /// A `check` has said no.
    DoesNotFit,
    /// Something has failed and has been reported. If several things have, this is their worst status.
    Failed(u8),
    /// A signal, with its number.
    Interrupted(u8),
}

impl Outcome {
    pub(crate) fn of_error(error: &anyhow::Error) -> Outcome {
        Outcome::Failed(match error.downcast_ref() {
            Some(ScriptFailure { is_unmet: true, .. }) => FAILED,
            _ => BAD_INPUT,
        })
    }

    pub(crate) fn status(self) -> u8 {
        match self {
            Outcome::Success => 0,
            Outcome::DoesNotFit => FAILED,
            Outcome::Failed(status) => status,
            Outcome::Interrupted(signal) => SIGNALLED + signal,
        }
    }
}
