//! The playing half of a cassette that looks after itself.

use std::path::{Path, PathBuf};
use std::time::Duration;

use kim1_board::monitor::ID;
use kim1_board::{Cycles, Kim1, Tape};
use kim1_formats::tape::{MARGIN_MICROS, records_in};

use super::deck::{TapeStatus, Wiring};
use super::ids::{ANY_ID, list_ids};
use super::label::{self, Heading};
use super::take::Take;
use crate::history::{Input, Timeline};
use crate::host::HostError;

/// A loader looks at the input in every bit. This long without a look, it has gone.
const INATTENTION: Cycles = Cycles::millis(50);

/// Whether a loader is following the cassette input.
pub(super) fn is_listening(kim: &Kim1) -> bool {
    let last = kim.cassette().last_listened();
    last.is_some_and(|time| kim.now() < time + INATTENTION)
}

pub(super) struct Mounted {
    path: PathBuf,
    tape: Tape,
    /// Each intact record, and where its leader begins.
    index: Vec<(Heading, Cycles)>,
    /// What has been recorded since the file was read, which is again only when it must play.
    added: Vec<Heading>,
    added_length: Cycles,
    /// All the sound of a practice tape, which has no file.
    unfiled: Vec<u32>,
    position: Cycles,
    motor: Motor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motor {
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
        let start = |time: Option<Duration>| Cycles(time.unwrap_or_default().as_micros() as u64);
        Mounted {
            path: path.into(),
            tape: Tape::from_half_periods(signal.iter().copied()),
            index: records_in(signal)
                .iter()
                .flatten()
                .map(|record| (Heading::of(record), start(record.time)))
                .collect(),
            added: Vec::new(),
            added_length: Cycles(0),
            unfiled: Vec::new(),
            position: Cycles(0),
            motor: Motor::Stopped,
        }
    }

    /// A blank cassette that lasts only as long as it is in.
    pub(super) fn for_practice() -> Mounted {
        Mounted::new("Practice tape".as_ref(), &[])
    }

    /// Adds this to the end of a practice tape, and winds back to the start.
    pub(super) fn gain_in_memory(&mut self, take: &Take) {
        let unfiled = [&self.unfiled, &[MARGIN_MICROS; 2][..], take.signal()].concat();
        *self = Mounted::new(&self.path, &unfiled);
        self.unfiled = unfiled;
    }

    /// Notes that this has been added to the file, and winds back to the start.
    pub(super) fn gain(&mut self, take: &Take) {
        let records = records_in(take.signal());
        self.added.extend(records.iter().flatten().map(Heading::of));
        self.added_length += take.length() + Cycles(2 * u64::from(MARGIN_MICROS));
        (self.position, self.motor) = (Cycles(0), Motor::Stopped);
    }

    /// Reads the file again if it has grown, so that it plays just as a recorded script will play it.
    fn catch_up(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        if self.added_length > Cycles(0) {
            // A file that can't be read is not tried again until the loader is.
            self.motor = Motor::Spent;
            *self = Mounted::new(&self.path, &wiring.host.read_tape(&self.path)?);
        }
        Ok(())
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn motor(&self) -> Motor {
        self.motor
    }

    pub(super) fn status(&self, kim: &Kim1) -> TapeStatus {
        let rolling = kim.cassette().position().filter(|_| self.is_playing());
        let read = self.index.iter().map(|&(heading, _)| heading);
        TapeStatus {
            path: self.path.clone(),
            position: rolling.unwrap_or(self.position),
            length: self.tape.length() + self.added_length,
            playing: self.is_playing(),
            recording: false,
            records: label::list(read.chain(self.added.iter().copied())),
            is_spare: false,
        }
    }

    pub(super) fn rewind(&mut self, timeline: &mut Timeline) {
        self.pause(timeline);
        self.position = Cycles(0);
    }

    /// Plays to the end, whether or not the machine listens.
    pub(super) fn play_by_hand(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        self.pause(wiring.timeline);
        self.catch_up(wiring)?;
        self.roll(wiring.timeline, self.position);
        self.motor = Motor::ByHand;
        Ok(())
    }

    pub(super) fn is_loading(&self) -> bool {
        matches!(self.motor, Motor::Playing { .. })
    }

    fn is_playing(&self) -> bool {
        matches!(self.motor, Motor::Playing { .. } | Motor::ByHand)
    }

    pub(super) fn pause(&mut self, timeline: &mut Timeline) {
        if self.is_playing() {
            self.position = timeline.kim().cassette().position().unwrap_or_default();
            timeline.apply(Input::StopPlaying);
        }
        self.motor = Motor::Stopped;
    }

    /// Starts, stops or rewinds as the machine needs.
    pub(super) fn update(&mut self, wiring: &mut Wiring<'_>) -> Result<(), HostError> {
        let timeline = &mut *wiring.timeline;
        let kim = timeline.kim();
        let listening = is_listening(kim);
        let rolling = kim.cassette().position().is_some();
        let wanted = kim.peek(ID);
        match self.motor {
            Motor::ByHand if rolling => {}
            Motor::ByHand => self.run_out(timeline, Motor::Stopped, self.tape.length()),
            _ if !listening => self.pause(timeline),
            // A tape that was put on by hand comes first.
            Motor::Stopped if !rolling => self.cue(wiring, wanted)?,
            Motor::Playing { id, .. } if id != wanted => {
                self.pause(timeline);
                self.cue(wiring, wanted)?;
            }
            Motor::Playing {
                id,
                from_the_top: false,
            } if !rolling => self.play(timeline, id, Cycles(0)),
            Motor::Playing {
                id,
                from_the_top: true,
            } if !rolling => {
                self.run_out(timeline, Motor::Spent, Cycles(0));
                wiring.say(self.not_found(id));
            }
            _ => {}
        }
        Ok(())
    }

    /// Nothing is ever recorded over, so of several records with one ID the last is the one meant.
    fn cue(&mut self, wiring: &mut Wiring<'_>, wanted: u8) -> Result<(), HostError> {
        self.catch_up(wiring)?;
        let starts: Vec<Cycles> = (self.index.iter())
            .filter(|(heading, _)| heading.id == wanted && !ANY_ID.contains(&wanted))
            .map(|&(_, start)| start)
            .collect();
        let from = starts.last().copied().unwrap_or(self.position);
        self.play(wiring.timeline, wanted, from);
        if let (path, count @ 2..) = (self.path.display(), starts.len()) {
            wiring.say(format!(
                "{path} has {count} records with ID {wanted:02X}; playing the last"
            ));
        }
        Ok(())
    }

    fn play(&mut self, timeline: &mut Timeline, id: u8, from: Cycles) {
        self.roll(timeline, from);
        self.motor = Motor::Playing {
            id,
            from_the_top: from == Cycles(0),
        };
    }

    fn run_out(&mut self, timeline: &mut Timeline, motor: Motor, position: Cycles) {
        (self.motor, self.position) = (motor, position);
        // A recorded script must stop here too, though the tape may have grown by then.
        timeline.apply(Input::StopPlaying);
    }

    fn roll(&self, timeline: &mut Timeline, from: Cycles) {
        let (path, tape) = (self.path.clone(), self.tape.clone());
        timeline.apply(Input::Play { path, tape, from });
    }

    /// Sets the motor to suit a machine that has changed. `then` is how the motor was at the
    /// machine's moment, if that is known.
    pub(super) fn follow(&mut self, kim: &Kim1, then: Option<Motor>) {
        let playing = kim.cassette().playing();
        let is_ours = playing.is_some_and(|(tape, _)| *tape == self.tape);
        self.motor = match (then, self.motor) {
            (Some(then), _) if is_ours || playing.is_none() => then,
            _ if !is_ours => Motor::Stopped,
            (_, Motor::ByHand) => Motor::ByHand,
            _ => Motor::Playing {
                id: kim.peek(ID),
                from_the_top: false,
            },
        };
    }

    fn not_found(&self, wanted: u8) -> String {
        let held = list_ids(self.index.iter().map(|(heading, _)| heading.id).collect());
        let path = self.path.display();
        format!(
            "{path} has run out with the loader still waiting for ID {wanted:02X} (see 17F9), and {held}: press RS to give up"
        )
    }
}
