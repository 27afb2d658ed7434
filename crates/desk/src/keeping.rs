//! Keeping the user's work: machines that have been put aside, autosaves, results, and snapshots' names.

mod autosave;
mod folder;
mod results;
mod shelf;
pub(crate) mod snapshots;
mod work;

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

use kim1_board::{Kim1, monitor};

use crate::load::is_ram;
use folder::Autosaves;
pub use folder::{Chore, StateFolder};
pub(crate) use results::Played;
use results::Results;
use shelf::Shelf;
pub(crate) use shelf::{Aside, Cause};
pub(crate) use work::{Label, Loaded, Work};

/// How often a machine that has changed is saved.
const INTERVAL: Duration = Duration::from_secs(20);

/// Every machine that can be had back, in memory or in the state folder.
#[derive(Default)]
pub(crate) struct Keeper {
    pub shelf: Shelf,
    /// Only a person's desk has these.
    pub autosaves: Option<Autosaves>,
    pub results: Results,
    /// The state folder, if there is one.
    pub folder: Option<PathBuf>,
    date_at_zero: Duration,
    instance: u32,
    ids_given: u32,
    last_look: Duration,
    /// The id and the digest of the machine that was saved last.
    saved: (String, u32),
}

impl Keeper {
    pub(crate) fn keep_in(&mut self, state: &StateFolder) {
        self.folder = Some(state.path.clone());
        self.autosaves = Some(Autosaves::new(&state.path));
        self.results.keep_in(&state.path, state.instance);
        (self.date_at_zero, self.instance) = (state.date, state.instance);
    }

    /// The time since 1970.
    pub(crate) fn date(&self, now: Duration) -> Duration {
        self.date_at_zero + now
    }

    /// Dates a label, and gives it an id if it has none.
    pub(crate) fn stamp(&mut self, label: &mut Label, now: Duration) {
        label.date = self.date(now);
        if label.id.is_empty() {
            self.ids_given += 1;
            label.id = format!(
                "{}-{}-{}",
                label.date.as_secs(),
                self.instance,
                self.ids_given
            );
        }
    }

    /// Whether it is time to see if an autosave is needed.
    pub(crate) fn is_due(&mut self, now: Duration) -> bool {
        let is_due = self.autosaves.is_some() && now >= self.last_look + INTERVAL;
        self.last_look = if is_due { now } else { self.last_look };
        is_due
    }

    /// Whether a key has been pressed, or the program has changed memory, since the last call.
    pub(crate) fn has_changed(&mut self, label: &Label, machine: &Kim1) -> bool {
        // A monitor that only waits still churns the stack and its own cells.
        let is_programs = |address: &u16| {
            is_ram(machine, *address)
                && address >> 8 != 1
                && !monitor::CELLS.iter().any(|cells| cells.contains(address))
        };
        let memory = (0..=0xFFFF)
            .filter(is_programs)
            .map(|address| machine.peek(address));
        let state: Vec<u8> = memory.chain(label.keys.to_le_bytes()).collect();
        let now = (label.id.clone(), crc32fast::hash(&state));
        std::mem::replace(&mut self.saved, now) != self.saved
    }

    /// The labels of all but the machine with this id, the newest first.
    pub(crate) fn earlier(&self, current: &str) -> Vec<&Label> {
        let saved = self.autosaves.iter().flat_map(Autosaves::labels);
        let saved =
            saved.filter(|label| label.id != current && self.shelf.get(&label.id).is_none());
        let mut all: Vec<&Label> = self.shelf.labels().chain(saved).collect();
        all.sort_by_key(|label| Reverse(label.date));
        all
    }
}
