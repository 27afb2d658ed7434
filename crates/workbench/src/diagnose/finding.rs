//! A mistake that has been noticed.

use kim1_board::Symptom;

/// A mistake. The strict ones name the instruction `at` which it was made.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    /// One that the board sees at no cost.
    Board(Symptom),
    ReadUnwritten {
        address: u16,
        at: u16,
    },
    RanUnwritten {
        address: u16,
        at: u16,
    },
    StackOverrun {
        address: u16,
        at: u16,
    },
}

impl Finding {
    /// The instructions that a user would want to look at, the likeliest first.
    pub(crate) fn culprits(&self) -> impl Iterator<Item = u16> {
        use {Finding::*, Symptom::*};
        let culprits = match *self {
            ReadUnwritten { at, .. } | RanUnwritten { at, .. } | StackOverrun { at, .. } => {
                vec![at]
            }
            Board(Jam { at, from, .. }) => vec![at, from],
            Board(RanIntoNothing { from, .. }) => vec![from],
            Board(
                UnsetVector { at, .. }
                | InheritedDecimal { at, .. }
                | LostStore { at, .. }
                | NoTeletype { at, .. }
                | NoPrinter { at }
                | StoreThroughMirror { at, .. }
                | SegmentsToInput { at }
                | OddReturn { at, .. }
                | EnteredRom { at, .. },
            ) => vec![at],
            Board(_) => Vec::new(),
        };
        culprits.into_iter()
    }
}
