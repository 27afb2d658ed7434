//! Keeping the 768-byte verdict in view.

use std::time::Duration;

use kim1_workbench::{Answer, Verdict};

use super::Desk;
use crate::controls::{Front, Instrument};
use crate::load;
use crate::wrap::wrap;

/// How often the verdict is worked out again while the machine runs.
const INTERVAL: Duration = Duration::from_millis(400);

/// What a sheet of paper has room for.
const COLUMNS: usize = 60;

impl Desk {
    /// Has the next look at the machine bring the verdict up to date.
    pub(super) fn doubt_verdict(&mut self) {
        self.verdict_due = Duration::ZERO;
    }

    pub(super) fn follow_verdict(&mut self) {
        if !self.front.has_screen() || self.now < self.verdict_due {
            return;
        }
        self.verdict_due = self.now + INTERVAL;
        let mut verdict = self.bench.verdict();
        if let Some(memory) = self.excuse_for(&verdict) {
            verdict.detail = format!("it is written for {memory}");
        }
        if verdict != self.verdict {
            self.verdict = verdict;
            self.edition += 1;
            if self.dialogs.shows_verdict() {
                self.dialogs.show_verdict(self.report());
            }
        }
    }

    /// The memory that a bundled program was written for, if that is why it does not fit.
    pub(super) fn excuse_for(&self, verdict: &Verdict) -> Option<String> {
        let program = self
            .bundled()
            .filter(|_| verdict.answer == Answer::DoesNotFit);
        load::written_for(program?)
    }

    /// Shows the map and the reasons for the verdict, or puts them away.
    pub(super) fn toggle_verdict(&mut self) {
        if self.dialogs.shows_verdict() {
            self.dialogs.close();
            self.instrument.take_if(|out| *out == Instrument::Map);
        } else {
            self.dialogs.show_verdict(self.report());
            self.instrument = Some(Instrument::Map);
        }
    }

    pub(super) fn count_afresh(&mut self) {
        self.bench.count_afresh();
        self.doubt_verdict();
        self.say("The run so far is forgotten, and the count begins again.");
    }

    fn report(&self) -> String {
        let verdict = &self.verdict;
        let mut text = String::from("Does it fit in 768 bytes?\n\n");
        if let Some(memory) = self.excuse_for(verdict) {
            text += &format!("{}.\n\n", verdict.headline);
            text += &format!(
                "That is no fault: this program is written for {memory}. \
                 The list of programs marks the games that fit a stock KIM-1.\n"
            );
        } else if verdict.answer == Answer::DoesNotFit {
            let problems = verdict.list_problems("");
            text += &format!("{}.\n", verdict.headline);
            text.extend(problems.lines().map(|line| format!("\n{}.\n", line.trim())));
            text += "\nIf you have mended that by hand, count afresh.\n";
            text.extend(self.bench.savings().map(|savings| savings.to_string()));
        } else {
            text += &format!("{verdict}.\n\n");
            text += "A program may use 0000-00EE and 0200-03FF, and the stack as a stack. \
                A run shows only what it reaches, so try every key.\n";
            if self.bench.usage().is_none() {
                text += "\nCount afresh to take what memory holds for the program.\n";
            }
        }
        // A window has the map as an instrument.
        if self.front == Front::Terminal && self.bench.usage().is_some() {
            text += &format!("\n{}", verdict.map(32));
        }
        let lines = text.lines().flat_map(|line| wrap(line, COLUMNS));
        lines.map(|line| line + "\n").collect()
    }
}
