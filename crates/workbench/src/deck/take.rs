//! Sound that has been recorded and not yet saved.

use std::ops::Range;

use kim1_board::Cycles;

/// Half periods of the two tones, in microseconds, with room for other writers than the monitor.
const HIGH_TONE: Range<u32> = 100..172;
const LOW_TONE: Range<u32> = 172..260;

/// Changes of tone that tell a record from music or a test tone: six characters of leader.
const RECORD_CHANGES: usize = 96;

/// This much silence ends a record.
const PAUSE: Cycles = Cycles::millis(300);

/// Fewer edges than this are a port being set up, not a sound.
const FEWEST_EDGES: usize = 8;

/// About two and a half hours: more than DUMPT takes over 64K.
const MOST_EDGES: usize = 54_000_000;

#[derive(Default)]
pub(super) struct Take {
    signal: Vec<u32>,
    length: Cycles,
    tone_changes: usize,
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
                None if Cycles(half_period.into()) > Cycles::millis(20) => continue,
                Some(last) if HIGH_TONE.contains(last) && LOW_TONE.contains(&half_period) => {
                    self.tone_changes += 2;
                }
                _ => {}
            }
            self.signal.push(half_period);
            self.length += Cycles(half_period.into());
        }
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

    pub(super) fn is_record(&self) -> bool {
        self.tone_changes >= RECORD_CHANGES
    }

    /// Whether a record, or what may be the start of one, is being written.
    pub(super) fn is_under_way(&self) -> bool {
        self.tone_changes > 0 && !self.has_paused()
    }

    pub(super) fn has_paused(&self) -> bool {
        self.now >= self.last_sound + PAUSE
    }

    pub(super) fn is_full(&self) -> bool {
        self.signal.len() >= MOST_EDGES
    }
}
