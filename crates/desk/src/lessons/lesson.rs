//! A lesson, as its file gives it.

use std::collections::BTreeMap;

use kim1_asm::Assembly;
use kim1_board::Key;
use kim1_panel::lesson::Paragraph;
use kim1_workbench::{Answer, Condition, Workbench};

use super::sight::Sight;

/// Bytes by their addresses.
pub(super) type Bytes = BTreeMap<u16, u8>;

/// A lesson of about five minutes.
pub struct Lesson {
    /// Its place among them all, from 1.
    pub number: usize,
    /// The word that a command line or a link knows it by.
    pub name: &'static str,
    /// What it is called.
    pub title: &'static str,
    /// What it teaches, in a line.
    pub summary: &'static str,
    /// What is in memory when it begins.
    pub(crate) program: Option<Assembly>,
    pub(super) steps: Vec<Step>,
}

#[derive(Default)]
pub(super) struct Step {
    pub heading: &'static str,
    pub text: Vec<Paragraph>,
    /// The last step has none, and only sums up.
    pub goal: Option<Goal>,
    /// What the machine must show once the goal's last key has set it going.
    pub outcomes: Vec<Outcome>,
    /// What memory must hold beforehand: the program, and what earlier steps have stored.
    pub kept: Bytes,
}

/// What the learner is to do.
pub(super) enum Goal {
    /// Have the monitor show this address.
    Open(u16),
    Store(Bytes),
    /// Press GO at this address, with SST off.
    Run(u16),
    /// The same with SST on.
    Step(u16),
    /// Press a key while the program that begins at this address is running.
    Press(Key, u16),
    /// Bring the monitor back, for choice with this key.
    Stop(Key),
}

pub(super) enum Outcome {
    /// The monitor has the machine, and shows this address if there is one.
    Stopped(Option<u16>),
    Memory(Bytes),
    Segments([u8; 6]),
    /// The tape has a record with this ID.
    Recorded(u8),
    Verdict(Answer),
    Holds(Condition),
}

impl Step {
    /// What the learner is to store.
    pub(super) fn stores(&self) -> impl Iterator<Item = (u16, u8)> {
        let bytes = match &self.goal {
            Some(Goal::Store(bytes)) => Some(bytes),
            _ => None,
        };
        bytes.into_iter().flatten().map(|(&at, &byte)| (at, byte))
    }

    /// What the program is to store.
    pub(super) fn results(&self) -> impl Iterator<Item = (u16, u8)> {
        let bytes = self.outcomes.iter().filter_map(|outcome| match outcome {
            Outcome::Memory(bytes) => Some(bytes),
            _ => None,
        });
        bytes.flatten().map(|(&at, &byte)| (at, byte))
    }

    /// What memory is to hold before any GO.
    pub(super) fn wanted(&self) -> Bytes {
        self.kept.clone().into_iter().chain(self.stores()).collect()
    }

    /// Whether the outcomes need a verdict that blames nothing.
    pub(super) fn must_fit(&self) -> bool {
        (self.outcomes.iter()).any(|it| matches!(it, Outcome::Verdict(Answer::Fits)))
    }

    /// Whether the tape lacks what this step is to record.
    pub(super) fn lacks_record(&self, bench: &Workbench) -> bool {
        let lacks = |it: &Outcome| matches!(*it, Outcome::Recorded(id) if !has_record(bench, id));
        self.outcomes.iter().any(lacks)
    }
}

impl Outcome {
    pub(super) fn holds(&self, sight: &Sight, bench: &Workbench) -> bool {
        let kim = bench.machine();
        match self {
            Outcome::Stopped(None) => sight.monitor.is_some(),
            Outcome::Stopped(address) => sight.monitor.map(|it| it.address) == *address,
            Outcome::Memory(bytes) => bytes.iter().all(|(&at, &byte)| kim.peek(at) == byte),
            Outcome::Segments(patterns) => kim.display().0 == *patterns,
            Outcome::Recorded(id) => has_record(bench, *id),
            Outcome::Verdict(answer) => bench.verdict().answer == *answer,
            Outcome::Holds(condition) => condition.holds(kim, 0),
        }
    }
}

/// Reads the cassette's label, as a person would.
fn has_record(bench: &Workbench, id: u8) -> bool {
    let (tape, id) = (bench.tape_status(), format!("{id:02X}"));
    tape.is_some_and(|tape| tape.records.split(' ').any(|word| word == id))
}
