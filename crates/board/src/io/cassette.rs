//! The cassette interface, and a recorder plugged into it.
//!
//! ```text
//!   AUDIO IN ---> LM565 PLL ---> LM311 ---> PB7     0 for the high tone, 1 for the low
//!   AUDIO OUT <---------------------------- PB7     a square wave, timed by the program
//! ```
//!
//! Sound crosses this boundary as half periods: the microseconds between zero crossings.

use std::sync::Arc;

use crate::Cycles;

/// The PLL's centre lies between the tones, whose half periods are about 136 and 206 µs.
const PLL_CENTRE: u32 = 172;

/// A program that follows the tones reads PB7 at least this many times running, this close
/// together. Teletype output reads port B too, but writes it in between.
const POLLS: u8 = 4;
const POLL_GAP: Cycles = Cycles(40);

/// A recording, as the PLL hears it. Clones share it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    /// When the PLL's output changes. It starts as for the low tone.
    pub(crate) changes: Arc<[Cycles]>,
    pub(crate) length: Cycles,
}

impl Tape {
    /// Passes sound through the PLL. Silence, being one long half period, counts as low.
    pub fn from_half_periods(half_periods: impl IntoIterator<Item = u32>) -> Tape {
        let mut changes = Vec::new();
        let mut length = Cycles(0);
        for half_period in half_periods {
            if (half_period < PLL_CENTRE) != is_high_after(changes.len()) {
                changes.push(length);
            }
            length += Cycles(half_period.into());
        }
        if is_high_after(changes.len()) {
            changes.push(length);
        }
        Tape {
            changes: changes.into(),
            length,
        }
    }

    /// How long it plays.
    pub fn length(&self) -> Cycles {
        self.length
    }

    /// Sound that the PLL would hear as this tape, with the tones at about their usual pitch.
    pub fn half_periods(&self) -> impl Iterator<Item = u32> {
        let starts = std::iter::once(Cycles(0)).chain(self.changes.iter().copied());
        let ends = self.changes.iter().copied().chain([self.length]);
        starts
            .zip(ends)
            .enumerate()
            .flat_map(|(changes, (start, end))| {
                let time = (end - start).0;
                let count = if is_high_after(changes) {
                    time.div_ceil(150)
                } else {
                    (time / 190).max(time.min(1))
                };
                (0..count).map(move |n| ((time + n) / count) as u32)
            })
    }

    pub(crate) fn is_same(&self, other: &Tape) -> bool {
        Arc::ptr_eq(&self.changes, &other.changes)
    }
}

fn is_high_after(changes: usize) -> bool {
    changes % 2 == 1
}

/// The recorder. It can play one tape while it records another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cassette {
    pub(crate) playing: Option<Playback>,
    /// The half periods that have not been taken.
    pub(crate) recording: Option<Vec<u32>>,
    pub(crate) output_is_low: bool,
    pub(crate) last_edge: Cycles,
    /// The latest run of reads: how many, and when the last was.
    pub(crate) polls: (u8, Cycles),
    pub(crate) last_listened: Option<Cycles>,
    pub(crate) now: Cycles,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Playback {
    pub tape: Tape,
    pub position: Cycles,
    pub changes_passed: usize,
}

impl Cassette {
    /// Plays a tape from this far in.
    pub fn play(&mut self, tape: Tape, position: Cycles) {
        let changes_passed = tape.changes.partition_point(|&change| change <= position);
        self.playing = Some(Playback {
            tape,
            position,
            changes_passed,
        });
    }

    /// How far the tape has played, unless it is stopped or has run out.
    pub fn position(&self) -> Option<Cycles> {
        self.playing.as_ref().map(|playback| playback.position)
    }

    /// The tape that is playing, and how far it has got.
    pub fn playing(&self) -> Option<(&Tape, Cycles)> {
        self.playing
            .as_ref()
            .map(|playback| (&playback.tape, playback.position))
    }

    /// Stops playing.
    pub fn stop(&mut self) {
        self.playing = None;
    }

    /// Starts or ends recording. Ending it drops whatever has not been taken.
    pub fn set_recording(&mut self, on: bool) {
        if on != self.recording.is_some() {
            self.recording = on.then(Vec::new);
        }
    }

    /// The half periods recorded since the last call. A pause shows as a long one, and the first
    /// may have begun before the recording did.
    pub fn take_recorded(&mut self) -> Vec<u32> {
        self.recording
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// When the program last followed the input closely, as a loader does.
    pub fn last_listened(&self) -> Option<Cycles> {
        self.last_listened
    }

    /// The comparator's output, as of the last catch-up.
    pub(crate) fn input(&self) -> bool {
        self.playing
            .as_ref()
            .is_none_or(|playback| !is_high_after(playback.changes_passed))
    }

    /// The program reads PB7 with the input switched on.
    pub(crate) fn poll(&mut self, now: Cycles) {
        self.catch_up(now);
        let (count, last) = self.polls;
        let count = if now <= last + POLL_GAP {
            count.saturating_add(1)
        } else {
            1
        };
        self.polls = (count, now);
        if count >= POLLS {
            self.last_listened = Some(now);
        }
    }

    /// The program has written a port; this is now PB7.
    pub(crate) fn drive(&mut self, now: Cycles, level: bool) {
        self.polls.0 = 0;
        if level == self.output_is_low {
            self.output_is_low = !level;
            if let Some(recording) = &mut self.recording {
                recording.push((now - self.last_edge).0.try_into().unwrap_or(u32::MAX));
            }
            self.last_edge = now;
        }
    }

    pub(crate) fn catch_up(&mut self, now: Cycles) {
        if let Some(Playback {
            tape,
            position,
            changes_passed,
        }) = &mut self.playing
        {
            *position += now - self.now;
            while tape
                .changes
                .get(*changes_passed)
                .is_some_and(|change| change <= position)
            {
                *changes_passed += 1;
            }
            if *position >= tape.length {
                self.playing = None;
            }
        }
        self.now = now;
    }
}
