//! The ways in which the machine can change other than by running on.

use kim1_board::Keys;

use crate::setup::Setup;
use crate::snapshot::Snapshot;

/// What each part of the workbench is told, by its `follow` method, once the machine has changed.
#[derive(Clone, Copy)]
pub(crate) enum Change<'a> {
    /// A new machine has been switched on, and its teletype has printed `sign_on`.
    Restarted { setup: &'a Setup, sign_on: &'a [u8] },
    /// The machine is now the one in this snapshot.
    Restored(&'a Snapshot),
    /// The machine has moved to another moment of its history, and all of that is still there.
    Wound,
    /// The machine stood in its past, and what came after has been forgotten.
    Branched {
        /// How many half periods of the recorded sound belonged to the forgotten future.
        lost_sound: usize,
        /// The keys that were down, of which some may have been let go with it.
        keys: Keys,
    },
}
