//! Winding back, snapshots, and the script of a session.

use std::ops::RangeInclusive;
use std::path::Path;

use kim1_board::{Cycles, Kim1};

use super::Workbench;
use crate::change::Change;
use crate::debug::Symbols;
use crate::diagnose::Observers;
use crate::history::{History, Input, Moment, SessionLog};
use crate::host::HostError;
use crate::notice::Notice;
use crate::snapshot::Snapshot;

/// The verdict goes back with a restore, to any of so many of the latest snapshots.
const SNAPSHOTS_REMEMBERED: usize = 32;

/// What [`Workbench::set_aside`] gives.
pub struct SetAside {
    snapshot: Snapshot,
    observers: Observers,
    symbols: Symbols,
}

impl SetAside {
    /// The machine alone.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Workbench {
    /// Chooses how history is kept from now on.
    pub fn keep_history(&mut self, history: History) {
        self.timeline.keep_history(history);
    }

    /// Goes back by this much, or as far as history reaches, and returns how far that was. What
    /// came after is forgotten, and so is anything still waiting to be pressed or typed.
    pub fn wind_back(&mut self, time: Cycles) -> Cycles {
        let from = self.timeline.now();
        self.debugger().go_back_to(from - time);
        self.abandon_future();
        if self.machine().teletype().unsent() > 0 && self.timeline.now() < from {
            self.input(Input::CancelTyping);
        }
        from - self.timeline.now()
    }

    /// If the machine stands in its past, makes that the present.
    pub(crate) fn abandon_future(&mut self) {
        if let Some(change) = self.timeline.abandon_future() {
            self.announce(change);
        }
    }

    /// The machine as it stands, with its paper and any tape that it is reading or writing.
    pub fn snapshot(&self) -> Snapshot {
        let (kim, is_present) = (self.machine().to_bytes(), !self.timeline.is_in_past());
        if is_present {
            self.tape_deck.bookmark(&kim);
        }
        Snapshot {
            kim,
            has_trailer: self.machine().has_trailer(),
            lower_case: self.lower_case,
            k1008: self.k1008,
            held_key: self.key_queue.down().filter(|_| is_present),
            paper: self.printout.all().to_vec(),
            unmatched: self.printout.unmatched().len(),
            unsaved_sound: self.tape_deck.unsaved_sound(&self.timeline),
        }
    }

    /// Goes on from a snapshot. The mounted tape stays, and history begins anew. This fails only
    /// if a recording that the old machine was making can't be saved, and then changes nothing.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), HostError> {
        let sum = crc32fast::hash(&snapshot.kim);
        let saved = self.at_snapshots.iter().rfind(|(then, _)| *then == sum);
        let known = saved.map(|(_, observers)| observers.clone());
        self.restore_with(snapshot, |old, new| {
            known.unwrap_or_else(|| old.observers.restored(&old.kim, new, None))
        })
    }

    /// The same, for a machine whose program is known to be these bytes, and to have no names.
    #[doc(hidden)]
    pub fn restore_program(
        &mut self,
        snapshot: &Snapshot,
        program: &[RangeInclusive<u16>],
    ) -> Result<(), HostError> {
        let program = Some(program).filter(|ranges| !ranges.is_empty());
        self.restore_with(snapshot, |old, new| {
            old.observers.restored(&old.kim, new, program)
        })?;
        self.take_up(Symbols::default());
        Ok(())
    }

    /// The machine with what is known of its program, which a snapshot does not hold.
    #[doc(hidden)]
    pub fn set_aside(&self) -> SetAside {
        SetAside {
            snapshot: self.snapshot(),
            observers: self.timeline.here().observers.clone(),
            symbols: self.symbols().clone(),
        }
    }

    /// Goes on from a machine that was set aside, as [`restore`](Self::restore) does.
    #[doc(hidden)]
    pub fn put_back(&mut self, aside: &SetAside) -> Result<(), HostError> {
        self.restore_with(&aside.snapshot, |_, _| aside.observers.clone())?;
        self.take_up(aside.symbols.clone());
        Ok(())
    }

    /// Counts only the program of a machine that was set aside, though this one has been given all
    /// of its memory.
    #[doc(hidden)]
    pub fn inherit_program(&mut self, from: &SetAside) -> Result<(), HostError> {
        self.restore_with(&self.snapshot(), |_, new| from.observers.inherited(new))
    }

    /// Goes over to another program, which has these names.
    fn take_up(&mut self, symbols: Symbols) {
        self.at_snapshots.clear();
        self.set_symbols(symbols);
    }

    fn restore_with(
        &mut self,
        snapshot: &Snapshot,
        observers: impl FnOnce(&Moment, &Kim1) -> Observers,
    ) -> Result<(), HostError> {
        let mut kim = Kim1::from_bytes(&snapshot.kim)?;
        self.abandon_future();
        let (deck, mut wiring) = self.tape_deck();
        deck.save_sound(&mut wiring)?;
        self.diagnoses.attach_to(&mut kim);
        let observers = observers(self.timeline.here(), &kim);
        self.timeline.replace_machine(kim, observers);
        self.announce(Change::Restored(snapshot));
        Ok(())
    }

    /// Writes a snapshot, whole or not at all.
    pub fn save_snapshot(&mut self, path: &Path) -> Result<(), HostError> {
        let snapshot = self.snapshot();
        let file = snapshot.to_bytes();
        // Better refused now than when it is needed.
        if file.len() as u64 > Snapshot::MEGABYTES << 20 || Snapshot::from_bytes(&file).is_err() {
            let cause = "there is more tape or typing than a snapshot can hold";
            return Err(format!("can't write {}: {cause}", path.display()).into());
        }
        if self.at_snapshots.len() == SNAPSHOTS_REMEMBERED {
            self.at_snapshots.pop_front();
        }
        let observers = self.timeline.here().observers.clone();
        (self.at_snapshots).push_back((crc32fast::hash(&snapshot.kim), observers));
        self.host.write_file(path, &file)
    }

    /// Goes on from a snapshot's file. One that can't be read leaves the machine alone.
    pub fn restore_snapshot(&mut self, path: &Path) -> Result<(), HostError> {
        let snapshot = Snapshot::from_bytes(&self.host.read_file(path, Snapshot::MEGABYTES)?);
        self.restore(&snapshot.map_err(|error| Notice::from(error).about(path.display()))?)
    }

    /// Starts keeping everything that is done to the machine, for [`recorded_script`](Self::recorded_script).
    pub fn start_recording(&mut self) {
        self.abandon_future();
        self.session_log = Some(SessionLog::start(&mut self.timeline));
    }

    /// A script that takes the machine, as it was at [`start_recording`](Self::start_recording),
    /// to where it stands now. What has been wound back is not in it.
    pub fn recorded_script(&self) -> Option<String> {
        Some((self.session_log.as_ref()?).script(&self.timeline, self.snapshot()))
    }
}
