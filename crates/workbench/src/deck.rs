//! Working the cassette recorder: by hand, or through a tape that looks after itself.

mod mounted;
mod take;

use std::path::{Path, PathBuf};

use kim1_board::{Cycles, Tape};

use crate::timeline::{Input, Timeline};
use crate::{HostError, Workbench};
use mounted::Mounted;
use take::Take;

/// How often the recorder is looked at. A leader lasts far longer.
const INTERVAL: Cycles = Cycles::millis(20);

#[derive(Default)]
pub(crate) struct Deck {
    mounted: Option<Mounted>,
    /// Where `tape record` is sending the output. It takes the mounted tape's place.
    by_hand: Option<Destination>,
    take: Take,
    /// A restored snapshot's time and unsaved sound, if nothing was recording then.
    orphan: Option<(Cycles, Vec<u32>)>,
    due: Cycles,
}

struct Destination {
    path: PathBuf,
    written: bool,
}

/// What the recorder's face shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TapeStatus {
    /// The mounted cassette's file.
    pub path: PathBuf,
    /// How far it has played or, while it records, how long it has become.
    pub position: Cycles,
    /// How long it is.
    pub length: Cycles,
    /// Whether it is playing.
    pub playing: bool,
    /// Whether the record button is down, or the machine is writing a record.
    pub recording: bool,
}

impl Deck {
    pub(crate) fn is_mounted(&self) -> bool {
        self.mounted.is_some()
    }

    fn is_in_use(&self) -> bool {
        self.is_mounted() || self.by_hand.is_some()
    }

    /// Plugs the recorder into a machine that is not as it left it.
    pub(crate) fn reconnect(&mut self, kim: &mut Timeline) {
        self.due = Cycles(0);
        self.mounted
            .iter_mut()
            .for_each(|mounted| mounted.follow(kim));
        kim.apply(Input::Recording(self.is_in_use()));
    }

    /// Unsays the latest sound, as far as it has not been saved.
    pub(crate) fn take_back(&mut self, now: Cycles, half_periods: usize) {
        let signal = self.take.signal();
        let kept = signal[..signal.len().saturating_sub(half_periods)].to_vec();
        self.carry_on(now, kept);
    }

    /// The sound that has been recorded and not yet saved.
    pub(crate) fn unsaved(&self, now: Cycles) -> &[u32] {
        match &self.orphan {
            Some((time, signal)) if *time == now => signal,
            _ => self.take.signal(),
        }
    }

    /// Makes this the unsaved sound. Returns whether it is a record that nothing is there to finish.
    pub(crate) fn carry_on(&mut self, now: Cycles, signal: Vec<u32>) -> bool {
        (self.take, self.orphan) = Default::default();
        self.take.extend(now, signal);
        if self.is_in_use() {
            return false;
        }
        let take = std::mem::take(&mut self.take);
        self.orphan = Some((now, take.signal().to_vec()));
        take.is_record()
    }

    /// A recorder that is started before the machine has run gets the whole of a snapshot's record.
    fn adopt_orphan(&mut self, now: Cycles) {
        if let Some((_, signal)) = self.orphan.take().filter(|(time, _)| *time == now) {
            self.take.extend(now, signal);
        }
    }

    pub(crate) fn next_look(&self) -> Option<Cycles> {
        self.is_in_use().then_some(self.due)
    }
}

impl Workbench {
    /// Mounts a cassette that looks after itself: it plays when the machine listens, and gains a
    /// record when the machine writes one. It can also be worked by hand, with
    /// [`play_mounted_tape`](Self::play_mounted_tape), [`record_tape`](Self::record_tape) on its path,
    /// [`stop_tape`](Self::stop_tape) and [`rewind_tape`](Self::rewind_tape).
    pub fn mount_tape(&mut self, path: &Path) -> Result<(), HostError> {
        let signal = if self.host.exists(path) {
            let signal = self.host.read_tape(path)?;
            if let Err(error) = self.host.check_tape(path) {
                self.notices
                    .push(format!("this tape will only play: {error}"));
            }
            signal
        } else {
            self.host.check_tape(path)?;
            Vec::new()
        };
        self.stop_tape()?;
        self.deck.mounted = Some(Mounted::new(path, &signal));
        self.deck.adopt_orphan(self.kim.now());
        self.input(Input::Recording(true));
        Ok(())
    }

    /// Whether the mounted cassette is moving. Nobody wants to watch that in real time.
    pub fn is_tape_busy(&self) -> bool {
        let writing = self.deck.by_hand.is_none() && self.deck.take.is_record();
        self.deck
            .mounted
            .as_ref()
            .is_some_and(|mounted| writing || mounted.is_loading())
    }

    /// The state of the mounted cassette, if there is one.
    pub fn tape_status(&self) -> Option<TapeStatus> {
        let mounted = self.deck.mounted.as_ref()?;
        let recording = self.deck.by_hand.is_some() || self.deck.take.is_record();
        let (mut position, mut length) = mounted.place(&self.kim);
        if recording {
            length += self.deck.take.length();
            position = length;
        }
        Some(TapeStatus {
            path: mounted.path().into(),
            position,
            length,
            playing: mounted.is_playing(),
            recording,
        })
    }

    /// Plays the mounted cassette from where it stands, at its true speed.
    pub fn play_mounted_tape(&mut self) {
        self.abandon_future();
        self.deck
            .mounted
            .iter_mut()
            .for_each(|mounted| mounted.play_by_hand(&mut self.kim));
    }

    /// Winds the mounted cassette back to its start.
    pub fn rewind_tape(&mut self) {
        self.abandon_future();
        self.deck
            .mounted
            .iter_mut()
            .for_each(|mounted| mounted.rewind(&mut self.kim));
    }

    pub(crate) fn play_tape(&mut self, path: &Path, from: Cycles) -> Result<(), HostError> {
        let tape = Tape::from_half_periods(self.host.read_tape(path)?);
        self.abandon_future();
        if let Some(mounted) = &mut self.deck.mounted {
            mounted.pause(&mut self.kim);
        }
        let path = path.into();
        self.input(Input::Play { path, tape, from });
        Ok(())
    }

    /// Records onto the end of a WAV file, until [`stop_tape`](Self::stop_tape).
    pub fn record_tape(&mut self, path: &Path) -> Result<(), HostError> {
        self.host.check_tape(path)?;
        self.end_recording()?;
        self.deck.by_hand = Some(Destination {
            path: path.into(),
            written: false,
        });
        self.deck.adopt_orphan(self.kim.now());
        self.input(Input::Recording(true));
        Ok(())
    }

    /// Stops playing and recording, and saves what was recorded.
    pub fn stop_tape(&mut self) -> Result<(), HostError> {
        self.abandon_future();
        if let Some(mounted) = &mut self.deck.mounted {
            mounted.pause(&mut self.kim);
        }
        self.input(Input::StopPlaying);
        self.end_recording()
    }

    /// Lets the machine finish a record that it is writing, and saves it.
    pub fn finish(&mut self) -> Result<(), HostError> {
        self.abandon_future();
        while self.deck.take.is_under_way() {
            self.run_towards(Cycles::FOREVER)?;
        }
        self.stop_tape()
    }

    pub(crate) fn tend_tapes(&mut self) -> Result<(), HostError> {
        let now = self.kim.now();
        if self.deck.next_look().is_none_or(|due| now < due) {
            return Ok(());
        }
        self.deck.due = now + INTERVAL;
        if let Some(mounted) = &mut self.deck.mounted {
            self.notices.extend(mounted.tend(&mut self.kim));
        }
        self.deck.take.extend(now, self.kim.take_recorded());
        // Each record is saved as it ends. Other sounds are kept together, if they are kept at all.
        let take = &self.deck.take;
        if take.is_full() || take.has_paused() && (take.is_record() || self.deck.by_hand.is_none())
        {
            self.save_take()?;
        }
        Ok(())
    }

    fn end_recording(&mut self) -> Result<(), HostError> {
        self.abandon_future();
        self.save_sound()?;
        if let Some(Destination {
            path,
            written: false,
        }) = self.deck.by_hand.take()
        {
            self.notices
                .push(format!("nothing was recorded on {}", path.display()));
        }
        self.input(Input::Recording(self.deck.is_in_use()));
        Ok(())
    }

    /// Saves whatever has been recorded so far.
    pub(crate) fn save_sound(&mut self) -> Result<(), HostError> {
        self.deck
            .take
            .extend(self.kim.now(), self.kim.take_recorded());
        self.save_take()
    }

    fn save_take(&mut self) -> Result<(), HostError> {
        let take = std::mem::take(&mut self.deck.take);
        let path = match (&mut self.deck.by_hand, &self.deck.mounted) {
            (Some(destination), _) if take.is_audible() => {
                destination.written = true;
                destination.path.clone()
            }
            (None, Some(mounted)) if take.is_record() => mounted.path().into(),
            _ => return Ok(()),
        };
        self.host.append_tape(&path, take.signal())?;
        self.notices.push(format!(
            "recorded {:.1} s on {}",
            take.length().0 as f64 / 1e6,
            path.display()
        ));
        if let Some(mounted) = self
            .deck
            .mounted
            .as_mut()
            .filter(|mounted| mounted.path() == path)
        {
            *mounted = Mounted::new(&path, &self.host.read_tape(&path)?);
        }
        Ok(())
    }
}
