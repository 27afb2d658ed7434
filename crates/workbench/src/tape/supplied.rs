//! The cassettes that come with a program, such as a game's further puzzles.
//!
//! One plays when the machine listens for its ID. If the loader wants more after that, the user's
//! own tape has its turn, so a save may have the same ID.

use std::path::{Path, PathBuf};

use kim1_board::monitor::ID;
use kim1_board::{Cycles, Kim1, Tape};
use kim1_formats::tape::{Speed, signal_of_image};
use kim1_formats::{Image, WriteOptions};

use super::mounted::is_listening;
use crate::history::{Input, Timeline};

/// Silence before the record, in microseconds. A recorded script starts the tape again at its own
/// cycle, and so the machine hears nothing of an earlier start.
const LEAD_IN: u32 = 100_000;

#[derive(Default)]
pub(super) struct Supplied {
    /// Each under the name by which a script can play it.
    records: Vec<(PathBuf, Image)>,
    /// The one that was played last.
    cued: Option<Tape>,
    motor: Motor,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Motor {
    #[default]
    Stopped,
    Playing,
    /// It has been played, and the loader still listens.
    Spent,
}

impl Supplied {
    pub(super) fn replace(&mut self, records: Vec<(PathBuf, Image)>) {
        self.records = records;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.motor == Motor::Playing
    }

    pub(super) fn named(&self, path: &Path) -> Option<Tape> {
        let (_, image) = self.records.iter().find(|(name, _)| name == path)?;
        let mut options = WriteOptions::default();
        options.speed = Speed::Hypertape6x;
        let signal = signal_of_image(image, &options).ok()?;
        Some(Tape::from_half_periods([LEAD_IN].into_iter().chain(signal)))
    }

    pub(super) fn update(&mut self, timeline: &mut Timeline) {
        let kim = timeline.kim();
        let (wanted, rolling) = (kim.peek(ID), kim.cassette().position().is_some());
        match self.motor {
            _ if !is_listening(kim) => self.pause(timeline),
            // A tape that was put on by hand comes first.
            Motor::Stopped if !rolling => self.cue(wanted, timeline),
            Motor::Playing if !rolling => self.motor = Motor::Spent,
            _ => {}
        }
    }

    fn cue(&mut self, wanted: u8, timeline: &mut Timeline) {
        let mut records = self.records.iter();
        if let Some((path, _)) = records.find(|(_, image)| image.tape_id == Some(wanted))
            && let Some(tape) = self.named(path)
        {
            let (path, from) = (path.clone(), Cycles(0));
            (self.cued, self.motor) = (Some(tape.clone()), Motor::Playing);
            timeline.apply(Input::Play { path, tape, from });
        }
    }

    pub(super) fn pause(&mut self, timeline: &mut Timeline) {
        if self.is_playing() {
            timeline.apply(Input::StopPlaying);
        }
        self.motor = Motor::Stopped;
    }

    /// Sets the motor to suit a machine that has changed.
    pub(super) fn follow(&mut self, kim: &Kim1) {
        self.motor = match (kim.cassette().playing(), &self.cued) {
            (Some((tape, _)), Some(cued)) if tape == cued => Motor::Playing,
            _ => Motor::Stopped,
        };
    }
}
