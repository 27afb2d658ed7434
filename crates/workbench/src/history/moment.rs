//! The machine at one point of its history.

use std::ops::ControlFlow;

use kim1_board::{Cycles, Kim1, Probe};

use super::Input;
use super::probes::Probes;
use crate::diagnose::{Finding, Observers};
use crate::printout;

#[derive(Clone)]
pub(crate) struct Moment {
    pub kim: Kim1,
    /// They have seen exactly what led here, since they are copied and replayed with the machine.
    pub observers: Observers,
    /// How many inputs it has had.
    pub inputs: usize,
    /// How much it has put on the paper, in bytes.
    pub printed: usize,
    /// How many half periods it has recorded.
    pub(super) recorded: usize,
}

/// What came out of the machine in one run.
pub(crate) struct Output {
    pub printed: Vec<u8>,
    /// The same as it was on the line.
    pub transmitted: Vec<u8>,
    pub recorded: Vec<u32>,
    pub findings: Vec<Finding>,
}

impl Moment {
    pub(super) fn new(kim: Kim1, observers: Observers) -> Moment {
        Moment {
            kim,
            observers,
            inputs: 0,
            printed: 0,
            recorded: 0,
        }
    }

    /// A copy to come back to. It knows what has been written and run since the one before.
    pub(super) fn checkpoint(&mut self) -> Moment {
        let mut copy = self.clone();
        copy.kim.set_listening(false);
        copy.kim.await_pin(None);
        self.kim.note_footprints();
        copy
    }

    /// A copy to look through history with. It has no observers, so it replays at full speed.
    pub(crate) fn unobserved(&self) -> Moment {
        Moment {
            kim: self.kim.clone(),
            observers: Observers::default(),
            ..*self
        }
    }

    pub(super) fn apply(&mut self, input: &Input) {
        let stored = input.stores().into_iter().map(|(address, _)| address);
        match input {
            Input::Poke(..) => self.observers.note_pokes(stored),
            Input::Push { .. } => self.observers.note_pushes(stored),
            Input::CountAfresh => self.observers.count_afresh(&self.kim),
            _ => {}
        }
        input.apply(&mut self.kim);
        self.inputs += 1;
    }

    pub(super) fn run(
        &mut self,
        deadline: Cycles,
        probe: Option<&mut (dyn Probe + '_)>,
    ) -> (ControlFlow<()>, Output) {
        let probe = probe.map(|probe| probe as &mut dyn Probe);
        let flow = match Probes(self.observers.probes().chain(probe).collect()).as_one() {
            Some(probe) => self.kim.run_probed(deadline, probe),
            None => {
                self.kim.run_until(deadline);
                ControlFlow::Continue(())
            }
        };
        let teletype = self.kim.teletype_mut();
        let transmitted = teletype.take_printed();
        let output = Output {
            printed: printout::decode(&transmitted, teletype.charset()).into(),
            transmitted,
            recorded: self.kim.cassette_mut().take_recorded(),
            findings: self.observers.take_findings(&mut self.kim),
        };
        self.printed += output.printed.len();
        self.recorded += output.recorded.len();
        (flow, output)
    }
}
