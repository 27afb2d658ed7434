//! The pins that people wired speakers to. The board has none of its own.

use crate::Cycles;

/// A change on any of the pins that people wired speakers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpeakerEdge {
    /// The cycle of the write.
    pub cycle: Cycles,
    /// The levels from then on of the user 6530's PA0 and PB0, and of the cassette output.
    pub levels: [bool; 3],
    /// How far a DAC on port A moves, of 255 steps in all. With one fitted, PA0 is given as low.
    #[doc(hidden)]
    pub dac_step: i16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Speaker {
    last_levels: [bool; 3],
    edges: Vec<SpeakerEdge>,
}

impl Speaker {
    pub(crate) fn new(levels: [bool; 3]) -> Speaker {
        Speaker {
            last_levels: levels,
            edges: Vec::new(),
        }
    }

    pub(crate) fn drive(&mut self, cycle: Cycles, levels: [bool; 3], dac_step: i16) {
        if std::mem::replace(&mut self.last_levels, levels) != levels || dac_step != 0 {
            self.edges.push(SpeakerEdge {
                cycle,
                levels,
                dac_step,
            });
        }
    }

    pub(crate) fn take(&mut self) -> Vec<SpeakerEdge> {
        std::mem::take(&mut self.edges)
    }
}
