//! The machine at one point of its history.

use std::ops::ControlFlow;

use kim1_board::{Cycles, Kim1, Probe};

use crate::paper;

#[derive(Clone)]
pub(crate) struct Moment {
    pub kim: Kim1,
    /// How many inputs it has had.
    pub inputs: usize,
    /// How many characters are on the paper.
    pub printed: usize,
    /// How many half periods it has recorded.
    pub(super) recorded: usize,
}

/// What came out of the machine in one run.
pub(crate) struct Output {
    pub printed: Vec<u8>,
    pub recorded: Vec<u32>,
}

impl Moment {
    pub(super) fn new(kim: Kim1, printed: usize) -> Moment {
        Moment {
            kim,
            inputs: 0,
            printed,
            recorded: 0,
        }
    }

    /// A copy to come back to. It knows what has been written and run since the one before.
    pub(super) fn checkpoint(&mut self) -> Moment {
        let mut copy = self.clone();
        copy.kim.set_listening(false);
        self.kim.note_footprints();
        copy
    }

    pub(super) fn run(
        &mut self,
        deadline: Cycles,
        probe: Option<&mut dyn Probe>,
    ) -> (ControlFlow<()>, Output) {
        let flow = match probe {
            Some(probe) => self.kim.run_probed(deadline, probe),
            None => {
                self.kim.run_until(deadline);
                ControlFlow::Continue(())
            }
        };
        let printed = self.kim.teletype_mut().take_printed();
        let recorded = self.kim.cassette_mut().take_recorded();
        self.printed += paper::marks(&printed).count();
        self.recorded += recorded.len();
        (flow, Output { printed, recorded })
    }

    /// Runs where it has run before, so whatever comes out has been dealt with.
    pub(super) fn replay(
        &mut self,
        deadline: Cycles,
        probe: Option<&mut dyn Probe>,
    ) -> ControlFlow<()> {
        let (flow, _) = self.run(deadline, probe);
        self.kim.take_symptoms();
        flow
    }
}
