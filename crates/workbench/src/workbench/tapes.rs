//! What a person does at the tape deck.

use std::path::{Path, PathBuf};

use kim1_board::Cycles;
use kim1_formats::Image;

use super::Workbench;
use crate::host::HostError;
use crate::notice::Notice;
use crate::tape::{TapeDeck, TapeStatus, Wiring};

impl Workbench {
    /// The tape deck, with what it is connected to. The machine must not stand in its past.
    pub(super) fn tape_deck(&mut self) -> (&mut TapeDeck, Wiring<'_>) {
        let wiring = Wiring {
            timeline: &mut self.timeline,
            host: &mut *self.host,
            notices: &mut self.notices,
        };
        (&mut self.tape_deck, wiring)
    }

    /// Mounts a cassette that looks after itself: it plays when the machine listens, and gains a
    /// record when the machine writes one. It can also be worked by hand, with
    /// [`play_mounted_tape`](Self::play_mounted_tape), [`record_tape`](Self::record_tape) on its path,
    /// [`stop_tape`](Self::stop_tape) and [`rewind_tape`](Self::rewind_tape).
    pub fn mount_tape(&mut self, path: &Path) -> Result<(), HostError> {
        let signal = if self.host.exists(path) {
            let signal = self.host.read_tape(path)?;
            if let Err(error) = self.host.check_tape(path) {
                self.notify(format!("this tape will only play: {error}"));
            }
            signal
        } else {
            self.host.check_tape(path)?;
            Vec::new()
        };
        self.stop_tape()?;
        self.tape_deck.mount(path, &signal, &mut self.timeline);
        Ok(())
    }

    /// Until a cassette is mounted, has a spare one in this state folder take its place. `instance`
    /// is a number that no other workbench with that folder has just now.
    #[doc(hidden)]
    pub fn keep_spare_tape(&mut self, state: &Path, instance: u32) {
        self.abandon_future();
        let (deck, mut wiring) = self.tape_deck();
        deck.keep_spare(state, instance, &mut wiring);
    }

    /// Puts the user's cassettes away and mounts a blank one that has no file, or brings them back.
    #[doc(hidden)]
    pub fn use_practice_tape(&mut self, on: bool) {
        if on != self.tape_deck.is_practising() {
            self.abandon_future();
            self.tape_deck.swap_practice_tape(&mut self.timeline);
        }
    }

    /// Has these records, in place of any before, play by themselves when the machine listens for
    /// their IDs. Each has a name, which `tape play` takes as it would a file's.
    #[doc(hidden)]
    pub fn supply_tapes(&mut self, records: Vec<(PathBuf, Image)>) {
        self.tape_deck.supply(records);
    }

    /// Whether the mounted cassette is moving. Nobody wants to watch that in real time.
    pub fn is_tape_busy(&self) -> bool {
        self.tape_deck.is_busy()
    }

    /// The state of the mounted cassette, if there is one.
    pub fn tape_status(&self) -> Option<TapeStatus> {
        self.tape_deck.status(self.machine())
    }

    /// Plays the mounted cassette from where it stands, at its true speed.
    pub fn play_mounted_tape(&mut self) {
        self.abandon_future();
        let (deck, mut wiring) = self.tape_deck();
        if let Err(error) = deck.play_mounted(&mut wiring) {
            self.notify(Notice::error(error.to_string()));
        }
    }

    /// Winds the mounted cassette back to its start.
    pub fn rewind_tape(&mut self) {
        self.abandon_future();
        self.tape_deck.rewind(&mut self.timeline);
    }

    pub(crate) fn play_tape(&mut self, path: &Path, from: Cycles) -> Result<(), HostError> {
        let tape = self.tape_deck.read(path, &mut *self.host)?;
        self.abandon_future();
        self.tape_deck.play(path, tape, from, &mut self.timeline);
        Ok(())
    }

    /// Records onto the end of a WAV file, until [`stop_tape`](Self::stop_tape).
    pub fn record_tape(&mut self, path: &Path) -> Result<(), HostError> {
        self.host.check_tape(path)?;
        self.abandon_future();
        let (deck, mut wiring) = self.tape_deck();
        deck.record(path, &mut wiring)
    }

    /// Stops playing and recording, and saves what was recorded.
    pub fn stop_tape(&mut self) -> Result<(), HostError> {
        self.abandon_future();
        let (deck, mut wiring) = self.tape_deck();
        deck.stop(&mut wiring)
    }

    /// Lets the machine finish a record that it is writing, and saves it. A sound with no leader
    /// gets one emulated second to end in.
    pub fn finish(&mut self) -> Result<(), HostError> {
        self.abandon_future();
        let since = self.timeline.now();
        while self.tape_deck.awaits_end_of_record(since) {
            self.run_towards(Cycles::FOREVER, None)?;
        }
        let (deck, mut wiring) = self.tape_deck();
        deck.finish(&mut wiring)
    }
}
