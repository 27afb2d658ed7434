//! The playing half of a cassette that looks after itself.

use std::path::{Path, PathBuf};

use kim1_board::{Cycles, Kim1, Tape};

use crate::diagnoses::{ANY_ID, list_ids};
use crate::timeline::{Input, Timeline};

/// The monitor's cell for the ID of the record to load.
const ID: u16 = 0x17F9;

/// A loader looks at the input in every bit. This long without a look, it has gone.
const INATTENTION: Cycles = Cycles::millis(50);

pub(super) struct Mounted {
    path: PathBuf,
    tape: Tape,
    /// The ID of each intact record, and where its leader begins.
    index: Vec<(u8, Cycles)>,
    position: Cycles,
    motor: Motor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motor {
    Stopped,
    ByHand,
    Playing {
        id: u8,
        from_the_top: bool,
    },
    /// The whole tape has gone by, and the loader still wants more.
    Spent,
}

impl Mounted {
    pub(super) fn new(path: &Path, signal: &[u32]) -> Mounted {
        let records = kim1_formats::tape::records_in(signal);
        let start =
            |time: Option<std::time::Duration>| Cycles(time.unwrap_or_default().as_micros() as u64);
        Mounted {
            path: path.into(),
            tape: Tape::from_half_periods(signal.iter().copied()),
            index: records
                .iter()
                .flatten()
                .map(|record| (record.id, start(record.time)))
                .collect(),
            position: Cycles(0),
            motor: Motor::Stopped,
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Where the tape stands, and its length.
    pub(super) fn place(&self, kim: &Kim1) -> (Cycles, Cycles) {
        let rolling = kim.cassette().position().filter(|_| self.is_playing());
        (rolling.unwrap_or(self.position), self.tape.length())
    }

    pub(super) fn rewind(&mut self, kim: &mut Timeline) {
        self.pause(kim);
        self.position = Cycles(0);
    }

    /// Plays to the end, whether or not the machine listens.
    pub(super) fn play_by_hand(&mut self, kim: &mut Timeline) {
        self.pause(kim);
        self.roll(kim, self.position);
        self.motor = Motor::ByHand;
    }

    pub(super) fn is_loading(&self) -> bool {
        matches!(self.motor, Motor::Playing { .. })
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.motor, Motor::Playing { .. } | Motor::ByHand)
    }

    pub(super) fn pause(&mut self, kim: &mut Timeline) {
        if self.is_playing() {
            self.position = kim.cassette().position().unwrap_or_default();
            kim.apply(Input::StopPlaying);
        }
        self.motor = Motor::Stopped;
    }

    /// Starts, stops or rewinds as the machine needs. Returns what the user should know.
    pub(super) fn tend(&mut self, kim: &mut Timeline) -> Option<String> {
        let listening = kim
            .cassette()
            .last_listened()
            .is_some_and(|time| kim.now() < time + INATTENTION);
        let rolling = kim.cassette().position().is_some();
        let wanted = kim.peek(ID);
        match self.motor {
            Motor::ByHand if rolling => {}
            Motor::ByHand => self.run_out(kim, Motor::Stopped, self.tape.length()),
            _ if !listening => self.pause(kim),
            // A tape that was put on by hand comes first.
            Motor::Stopped if !rolling => return self.cue(kim, wanted),
            Motor::Playing { id, .. } if id != wanted => {
                self.pause(kim);
                return self.cue(kim, wanted);
            }
            Motor::Playing {
                id,
                from_the_top: false,
            } if !rolling => self.play(kim, id, Cycles(0)),
            Motor::Playing {
                id,
                from_the_top: true,
            } if !rolling => {
                self.run_out(kim, Motor::Spent, Cycles(0));
                return Some(self.not_found(id));
            }
            _ => {}
        }
        None
    }

    /// Nothing is ever recorded over, so of several records with one ID the last is the one meant.
    fn cue(&mut self, kim: &mut Timeline, wanted: u8) -> Option<String> {
        let matches = |&&(id, _): &&(u8, Cycles)| id == wanted && !ANY_ID.contains(&wanted);
        let starts: Vec<Cycles> = self
            .index
            .iter()
            .filter(matches)
            .map(|&(_, start)| start)
            .collect();
        self.play(kim, wanted, starts.last().copied().unwrap_or(self.position));
        let (path, count) = (self.path.display(), starts.len());
        (count > 1)
            .then(|| format!("{path} has {count} records with ID {wanted:02X}; playing the last"))
    }

    fn play(&mut self, kim: &mut Timeline, id: u8, from: Cycles) {
        self.roll(kim, from);
        self.motor = Motor::Playing {
            id,
            from_the_top: from == Cycles(0),
        };
    }

    fn run_out(&mut self, kim: &mut Timeline, motor: Motor, position: Cycles) {
        (self.motor, self.position) = (motor, position);
        // A recorded script must stop here too, though the tape may have grown by then.
        kim.apply(Input::StopPlaying);
    }

    fn roll(&self, kim: &mut Timeline, from: Cycles) {
        let (path, tape) = (self.path.clone(), self.tape.clone());
        kim.apply(Input::Play { path, tape, from });
    }

    /// Sets the motor to suit a machine that has been wound back or restored.
    pub(super) fn follow(&mut self, kim: &Kim1) {
        let is_ours = kim
            .cassette()
            .playing()
            .is_some_and(|(tape, _)| *tape == self.tape);
        self.motor = match self.motor {
            _ if !is_ours => Motor::Stopped,
            Motor::ByHand => Motor::ByHand,
            _ => Motor::Playing {
                id: kim.peek(ID),
                from_the_top: false,
            },
        };
    }

    fn not_found(&self, wanted: u8) -> String {
        let held = list_ids(self.index.iter().map(|&(id, _)| id).collect());
        let path = self.path.display();
        format!(
            "{path} has run out with the loader still waiting for ID {wanted:02X} (see 17F9), and {held}: press RS to give up"
        )
    }
}
