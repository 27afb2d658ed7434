//! Sound that has been recorded and not yet saved.

use std::ops::Range;

use kim1_board::Cycles;

use super::framing::{Event, Framing, TONE_BOUNDARY};

/// Half periods of the two tones, in microseconds, with room for other writers than the monitor.
const HIGH_TONE: Range<u32> = 100..TONE_BOUNDARY;
const LOW_TONE: Range<u32> = TONE_BOUNDARY..260;

/// Changes of tone that tell data from a steady tone: six characters of leader.
const DATA_CHANGES: usize = 96;

/// This much silence ends a record.
const PAUSE: Cycles = Cycles::millis(300);

/// Long enough for a leader to be recognised, or for a record's last characters and its pause.
const CHARACTER_PATIENCE: Cycles = Cycles::seconds(1);

/// Fewer edges than this are a port being set up, not a sound.
const FEWEST_EDGES: usize = 8;

/// About two and a half hours: more than DUMPT takes over 64K.
const MOST_EDGES: usize = 54_000_000;

/// About twenty minutes: a take that is no longer can be taken up again by winding back.
const MOST_EARLIER_EDGES: usize = 8_000_000;

/// A half period longer than this is silence.
const SILENCE: u32 = 20_000;

#[derive(Default)]
pub(super) struct Take {
    signal: Vec<u32>,
    /// The half periods that came before these: the last take's, and the silence after it.
    earlier: Vec<u32>,
    /// Where in the signal the latest whole record ends, or the latest of `cuts`.
    settled: usize,
    /// Parts of records that a new leader has followed without a pause.
    cuts: Vec<Range<usize>>,
    length: Cycles,
    tone_changes: usize,
    framing: Framing,
    last_character: Cycles,
    last_sound: Cycles,
    now: Cycles,
}

impl Take {
    pub(super) fn extend(&mut self, now: Cycles, half_periods: Vec<u32>) {
        self.now = now;
        for half_period in half_periods {
            self.last_sound = now;
            match self.signal.last() {
                // The silence before the first sound is not part of it.
                None if half_period > SILENCE => {
                    self.earlier.push(half_period);
                    continue;
                }
                Some(last) if HIGH_TONE.contains(last) && LOW_TONE.contains(&half_period) => {
                    self.tone_changes += 2;
                }
                _ => {}
            }
            let (event, here) = (self.framing.push(half_period), self.signal.len());
            if event == Some(Event::FreshStart) {
                self.cuts.push(self.settled..here);
            }
            match event {
                Some(Event::Character) => self.last_character = now,
                Some(Event::End | Event::FreshStart) => self.settled = here,
                None => {}
            }
            self.signal.push(half_period);
            self.length += Cycles(half_period.into());
        }
    }

    pub(super) fn new(now: Cycles, signal: Vec<u32>) -> Take {
        let mut take = Take::default();
        take.extend(now, signal);
        take
    }

    /// Ends this take, and begins the next.
    pub(super) fn end(&mut self) -> Take {
        let earlier = match self.signal.len() {
            0 => std::mem::take(&mut self.earlier),
            1..=MOST_EARLIER_EDGES => self.signal.clone(),
            _ => Vec::new(),
        };
        let next = Take {
            earlier,
            ..Take::default()
        };
        std::mem::replace(self, next)
    }

    /// The take as it was so many half periods ago. If the machine was then in the middle of the
    /// last take, it will write the rest of that again, and so that is taken up from its start.
    pub(super) fn wound_back(self, now: Cycles, lost: usize) -> Take {
        let (mut earlier, mut signal) = (self.earlier, self.signal);
        let lost_earlier = lost.saturating_sub(signal.len());
        signal.truncate(signal.len().saturating_sub(lost));
        let kept = earlier.len().saturating_sub(lost_earlier);
        let was_sounding = earlier.get(kept).is_some_and(|&next| next <= SILENCE);
        earlier.truncate(kept);
        match was_sounding {
            true => Take::new(now, earlier),
            false => Take {
                earlier,
                ..Take::new(now, signal)
            },
        }
    }

    /// Drops every part of a record, and returns whether there was one. A leader alone is such a
    /// part, unless `keep_leader` says that it may be a test signal.
    pub(super) fn drop_cut_records(&mut self, keep_leader: bool) -> bool {
        if self.framing.is_partial() || self.framing.is_in_leader() && !keep_leader {
            self.cuts.push(self.settled..self.signal.len());
        }
        if self.cuts.is_empty() {
            return false;
        }
        for cut in self.cuts.drain(..).rev() {
            self.signal.drain(cut);
        }
        *self = Take::new(self.now, std::mem::take(&mut self.signal));
        true
    }

    pub(super) fn signal(&self) -> &[u32] {
        &self.signal
    }

    pub(super) fn length(&self) -> Cycles {
        self.length
    }

    pub(super) fn is_audible(&self) -> bool {
        self.signal.len() >= FEWEST_EDGES
    }

    /// Whether it changes between the two tones as data does, in whatever format.
    pub(super) fn is_data(&self) -> bool {
        self.tone_changes >= DATA_CHANGES
    }

    /// Whether it is data that has begun with a leader.
    pub(super) fn is_record(&self) -> bool {
        self.is_data() && self.framing.has_leader()
    }

    /// Whether there is nothing to it but what a record in the monitor's format has.
    pub(super) fn is_plain(&self) -> bool {
        self.framing.is_plain()
    }

    /// Whether to go on waiting for its end, having begun to at `since`. Only a record's characters
    /// prolong the wait, and they are limited in number.
    pub(super) fn is_worth_awaiting(&self, since: Cycles) -> bool {
        let give_up = since.max(self.last_character) + CHARACTER_PATIENCE;
        self.tone_changes > 0 && !self.has_paused() && self.now < give_up
    }

    pub(super) fn has_paused(&self) -> bool {
        self.now >= self.last_sound + PAUSE
    }

    pub(super) fn is_full(&self) -> bool {
        self.signal.len() >= MOST_EDGES
    }
}
