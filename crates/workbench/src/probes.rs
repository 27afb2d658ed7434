//! Several probes on one machine.

use std::ops::ControlFlow;

use kim1_board::{Access, Probe};

/// The probes that are wanted for a run.
#[derive(Default)]
pub(crate) struct Probes<'a>(Vec<&'a mut dyn Probe>);

impl<'a> Probes<'a> {
    pub(crate) fn and(mut self, probe: Option<&'a mut (impl Probe + 'a)>) -> Self {
        self.0.extend(probe.map(|probe| probe as &mut dyn Probe));
        self
    }

    /// The cheapest probe that does for all.
    pub(crate) fn as_one(&mut self) -> Option<&mut dyn Probe> {
        match self.0.len() {
            0 => None,
            1 => Some(&mut *self.0[0]),
            _ => Some(self),
        }
    }
}

impl Probe for Probes<'_> {
    fn access(&mut self, access: Access) {
        self.0.iter_mut().for_each(|probe| probe.access(access));
    }

    fn proceed(&mut self, pc: u16) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        for probe in &mut self.0 {
            if probe.proceed(pc).is_break() {
                flow = ControlFlow::Break(());
            }
        }
        flow
    }
}
