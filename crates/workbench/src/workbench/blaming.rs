//! Giving diagnoses, and stopping at the instruction that one blames.

use kim1_board::Cycles;

use super::Workbench;
use crate::debug::{self, Stop};
use crate::diagnose::Finding;

/// Which diagnoses stop the machine, as a breakpoint would. Only one that blames an instruction can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blame {
    /// None does.
    #[default]
    Nothing,
    /// All but a read of RAM that was never written, which is often meant.
    Mistakes,
    /// All.
    Everything,
}

impl Blame {
    fn covers(self, finding: &Finding) -> bool {
        match self {
            Blame::Nothing => false,
            Blame::Mistakes => !matches!(finding, Finding::ReadUnwritten { .. }),
            Blame::Everything => true,
        }
    }
}

impl Workbench {
    /// Explains what was found in the run that `began` then. If that is to stop the machine, it goes
    /// back to the guilty instruction, and the last notice says why.
    pub(super) fn diagnose(
        &mut self,
        findings: &[Finding],
        began: Cycles,
        blame: Blame,
    ) -> Option<Stop> {
        let (timeline, symbols, mut blaming) = (&self.timeline, &self.symbols, Vec::new());
        for finding in findings.iter().filter(|it| !self.tape_deck.covers(it)) {
            let Some(notice) = self.diagnoses.explain(finding, timeline, symbols) else {
                continue;
            };
            match notice.culprit.filter(|_| blame.covers(finding)) {
                Some(at) => blaming.push((timeline.date(finding, began), at, notice, finding)),
                None => self.notices.push(notice),
            }
        }
        blaming.sort_by_key(|(time, ..)| *time);
        let mut blaming = blaming.into_iter();
        let (found, at, notice, _) = blaming.next()?;
        // The rest of the run is taken back, so that each later mistake gets a stop of its own.
        blaming.for_each(|(.., later)| self.diagnoses.retract(later, timeline, symbols));
        self.debugger().go_back_to(found);
        self.abandon_future();
        if let Some(time) = debug::last_run(&self.timeline, at) {
            self.debugger().go_back_to(time);
        }
        self.notices.push(notice);
        Some(Stop::Diagnosis)
    }
}
