//! Telling the user of each mistake, once.

mod paper_tape;
mod sentences;
mod tapes;

use std::collections::HashSet;

use kim1_board::{Device, Kim1, Rom, Symptom};

use crate::change::Change;
use crate::debug::Symbols;
use crate::diagnose::Finding;
use crate::history::Timeline;
use crate::notice::Notice;
use paper_tape::PaperTape;
use sentences::Scene;

#[derive(Debug, Default)]
pub(crate) struct Diagnoses {
    is_on: bool,
    /// The set-up's ROM, and its entry points. A snapshot may bring another.
    rom: Option<Box<Rom>>,
    entries: &'static [(u16, &'static str)],
    said: HashSet<Notice>,
    paper_tape: PaperTape,
}

impl Diagnoses {
    pub(crate) fn follow(&mut self, change: Change<'_>) {
        self.paper_tape = PaperTape::default();
        match change {
            Change::Restarted { setup, .. } => {
                (self.is_on, self.entries) = (setup.diagnoses, setup.entries);
                self.rom = Some(setup.rom.into());
                self.said.clear();
            }
            Change::Restored(_) => self.said.clear(),
            // The user has read the notices, whatever has become of their causes.
            Change::Wound | Change::Branched { .. } => {}
        }
    }

    /// Has a machine from a snapshot look out for symptoms, if the set-up asked for that.
    pub(crate) fn attach_to(&self, kim: &mut Kim1) {
        if self.is_on {
            kim.call_doctor(false);
        }
    }

    /// The notice for an L that has gone wrong, judging by what has just been printed.
    pub(crate) fn read_paper(&mut self, printed: &[u8], kim: &Kim1) -> Option<Notice> {
        (self.is_on && kim.jumper()).then(|| self.paper_tape.read(printed, kim))?
    }

    /// The notice for a finding, unless it is no mistake after all or has been given already.
    pub(crate) fn explain(
        &mut self,
        finding: &Finding,
        timeline: &Timeline,
        symbols: &Symbols,
    ) -> Option<Notice> {
        use {Finding::*, Symptom::*};
        let mut notice = self.sentence(finding, timeline, symbols)?;
        if !self.said.insert(notice.clone()) {
            return None;
        }
        if let Some(source) = finding.culprits().find_map(|at| symbols.whereabouts(at)) {
            notice = notice.about(source);
        }
        let is_programs =
            |&at: &u16| matches!(timeline.kim().decode(at).0, Device::Ram | Device::RomCard);
        let in_source = finding
            .culprits()
            .find(|&at| symbols.programs_line(at).is_some());
        notice.culprit = (notice.culprit.or(in_source)).or(finding.culprits().find(is_programs));
        notice.is_crash |= matches!(
            finding,
            Board(Jam { .. } | RanIntoNothing { .. } | UnsetVector { .. })
                | RanUnwritten { .. }
                | StackOverrun { .. }
        );
        Some(notice)
    }

    /// Has a finding that was just explained count as never given.
    pub(crate) fn retract(&mut self, finding: &Finding, timeline: &Timeline, symbols: &Symbols) {
        if let Some(notice) = self.sentence(finding, timeline, symbols) {
            self.said.remove(&notice);
        }
    }

    fn sentence(
        &self,
        finding: &Finding,
        timeline: &Timeline,
        symbols: &Symbols,
    ) -> Option<Notice> {
        let has_same_rom = self.rom.as_deref() == Some(&timeline.kim().monitor());
        let scene = Scene {
            timeline,
            symbols,
            entries: if has_same_rom { self.entries } else { &[] },
        };
        sentences::explain(finding, &scene)
    }
}
