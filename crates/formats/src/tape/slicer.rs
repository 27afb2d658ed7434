//! From half periods to tones.

use super::Speed;

/// What the half periods of a record come to on average, at the right speed.
const USUAL_MEAN_MICROS: f32 = 163.0;
/// The tones part a little above the mean, as short half periods are the commoner.
const THRESHOLD_OVER_MEAN: f32 = 1.015;
/// The mean follows the tape's speed over about this many half periods: a character or more.
const MEAN_HALVES: f32 = 384.0;
/// How far past the threshold the window must go for the tone to count as changed.
const HYSTERESIS: f32 = 0.02;
/// Silence and clicks count as no more or less than this.
const PLAUSIBLE_MICROS: (u32, u32) = (80, 280);
/// More half periods than the longest window.
const HISTORY: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    High,
    Low,
}

/// Tells the tones apart, by the average over as many half periods as the shortest burst has.
/// So the slower the speed that it listens for, the more hiss it can bear.
pub(super) struct Slicer {
    window: usize,
    history: [u32; HISTORY],
    count: usize,
    window_sum: u32,
    mean: f32,
    /// The tone of the window as a whole.
    verdict: Tone,
    /// The tone of the last half period given out.
    tone: Tone,
}

impl Slicer {
    pub(super) fn new(speed: Speed) -> Self {
        let window = speed.low().halves;
        Self {
            window,
            history: [0; HISTORY],
            count: HISTORY,
            window_sum: plausible(0) * window as u32,
            mean: USUAL_MEAN_MICROS,
            verdict: Tone::Low,
            tone: Tone::Low,
        }
    }

    /// By how many half periods the verdict may lag, as it changes once most of the window has.
    pub(super) fn delay(&self) -> usize {
        self.window * 2 / 3
    }

    /// Takes a half period, and returns the one [`delay`](Self::delay) before it with its tone.
    pub(super) fn push(&mut self, micros: u32) -> (u32, Tone) {
        self.count += 1;
        self.history[self.count % HISTORY] = micros;
        self.window_sum += plausible(micros);
        self.window_sum -= plausible(self.earlier(self.window));
        self.mean += (plausible(micros) as f32 - self.mean) * MEAN_HALVES.recip();

        let threshold = self.mean * THRESHOLD_OVER_MEAN;
        let window_threshold = threshold * self.window as f32;
        if self.window_sum as f32 > window_threshold * (1.0 + HYSTERESIS) {
            self.verdict = Tone::Low;
        } else if (self.window_sum as f32) < window_threshold * (1.0 - HYSTERESIS) {
            self.verdict = Tone::High;
        }

        // The window says that the tone has changed, and the half periods themselves just where.
        let delayed = self.earlier(self.delay());
        if (delayed as f32 > threshold) == (self.verdict == Tone::Low) {
            self.tone = self.verdict;
        }
        (delayed, self.tone)
    }

    fn earlier(&self, by: usize) -> u32 {
        self.history[(self.count - by) % HISTORY]
    }
}

fn plausible(micros: u32) -> u32 {
    micros.clamp(PLAUSIBLE_MICROS.0, PLAUSIBLE_MICROS.1)
}
