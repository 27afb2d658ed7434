//! Several probes on one machine.

use std::ops::ControlFlow;

use kim1_board::{Access, Interest, Probe, Use, Whereabouts};

/// The probes that are wanted for a run.
pub(super) struct Probes<'a>(pub Vec<&'a mut dyn Probe>);

impl Probes<'_> {
    /// The cheapest probe that does for all.
    pub(super) fn as_one(&mut self) -> Option<&mut dyn Probe> {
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

    fn stack_moved(&mut self, s: u8) {
        self.0.iter_mut().for_each(|probe| probe.stack_moved(s));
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

    fn selection(&self) -> Option<u64> {
        self.0
            .iter()
            .map(|probe| probe.selection())
            .try_fold(0, |all: u64, one| Some(all.rotate_left(21) ^ one?))
    }

    fn interest(&self, address: u16, how: Use) -> Interest {
        let each = self.0.iter().map(|probe| probe.interest(address, how));
        each.fold(Interest::None, Interest::max)
    }

    fn allows_traps(&self) -> bool {
        self.0.iter().all(|probe| probe.allows_traps())
    }

    fn skip_to(&mut self, whereabouts: Whereabouts) {
        self.0
            .iter_mut()
            .for_each(|probe| probe.skip_to(whereabouts));
    }
}
