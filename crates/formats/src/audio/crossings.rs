//! From samples to the times between zero crossings.
//!
//! A band-pass filter around the two tones removes offset, hum and most hiss. Its taps are complex,
//! so it gives the wave's phase, and the wave crosses zero each time that turns by half a circle.
//! Phase knows nothing of level or polarity, and it turns evenly, so crossings can be placed
//! between samples even when a period has fewer than three.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

/// The tones are near 2,400 and 3,700 Hz. The rest is room for a wrong speed and quick changes.
const BAND_HZ: Range<f32> = 1_500.0..4_700.0;
/// Phase is measured at least this often a second, if there are that many samples.
const PHASE_RATE: u32 = 11_025;
/// The filter's length, in measurements.
const FILTER_STEPS: usize = 16;
/// At low rates the filter has to be steep, to part the high tone from its alias.
const FEWEST_TAPS: usize = 64;
/// Sums run in this many parts side by side, which the compiler turns into vector arithmetic.
const LANES: usize = 8;
/// About the power of the smallest step of 24-bit audio: anything less has no phase to speak of.
const SILENT_POWER: f32 = 1e-14;

/// The time from one zero crossing to the next.
#[derive(Clone, Copy)]
pub(crate) struct HalfPeriod {
    pub(crate) micros: u32,
    /// How strong the wave was: its amplitude, squared.
    pub(crate) power: f32,
}

impl HalfPeriod {
    /// As few as will fill this time.
    pub(super) fn silence(micros: u64) -> impl Iterator<Item = Self> {
        let starts = (0..micros).step_by(u32::MAX as usize);
        starts.map(move |start| Self {
            micros: (micros - start).try_into().unwrap_or(u32::MAX),
            power: 0.0,
        })
    }
}

pub(super) struct Finder {
    real_taps: Vec<f32>,
    imaginary_taps: Vec<f32>,
    /// Samples from one measurement to the next.
    step: usize,
    step_micros: f64,
    /// Angles repeat every full turn. Of all that one step could have turned, believe the amount
    /// that is at least this, and less than a full turn more.
    least_turn: f32,
    /// Samples that the filter still needs.
    pending: Vec<f32>,
    steps: u64,
    angle: f32,
    turned_since_crossing: f32,
    last_crossing_micros: u64,
}

impl Finder {
    pub(super) fn new(rate: u32) -> Self {
        let step = (rate / PHASE_RATE).max(1) as usize;
        let length = (FILTER_STEPS * step).max(FEWEST_TAPS);
        let radians_per_sample = |hz: f32| (TAU * hz / rate as f32).min(PI);
        let band = radians_per_sample(BAND_HZ.start)..radians_per_sample(BAND_HZ.end);
        Self {
            real_taps: band_pass(length, &band, f32::cos),
            imaginary_taps: band_pass(length, &band, |angle| -angle.sin()),
            step,
            step_micros: step as f64 * 1e6 / f64::from(rate),
            least_turn: band.start.midpoint(band.end) * step as f32 - PI,
            // This much silence puts the middle of the filter on the first sample.
            pending: vec![0.0; length / 2],
            steps: 0,
            // Where a wave crosses zero, going up.
            angle: -FRAC_PI_2,
            turned_since_crossing: 0.0,
            last_crossing_micros: 0,
        }
    }

    pub(super) fn push(&mut self, samples: &[f32], mut emit: impl FnMut(HalfPeriod)) {
        self.pending.extend_from_slice(samples);
        let mut used = 0;
        while let Some(window) = self.pending.get(used..used + self.real_taps.len()) {
            let (real, imaginary) = (
                dot(window, &self.real_taps),
                dot(window, &self.imaginary_taps),
            );
            let power = real * real + imaginary * imaginary;
            if (SILENT_POWER..f32::INFINITY).contains(&power) {
                self.turn_to(imaginary.atan2(real), power, &mut emit);
            }
            self.steps += 1;
            used += self.step;
        }
        self.pending.drain(..used);
    }

    /// Empties the filter, and ends with the time since the last crossing.
    pub(super) fn finish(mut self, mut emit: impl FnMut(HalfPeriod)) {
        self.push(&vec![0.0; self.real_taps.len() / 2], &mut emit);
        emit(self.cross_at(self.steps as f64, 0.0));
    }

    fn turn_to(&mut self, angle: f32, power: f32, emit: &mut impl FnMut(HalfPeriod)) {
        let mut turn = angle - self.angle;
        while turn < self.least_turn {
            turn += TAU;
        }
        if turn >= self.least_turn + TAU {
            turn -= TAU;
        }
        self.angle = angle;
        // Noise can turn the phase backwards, but must not run up a debt of crossings.
        self.turned_since_crossing = (self.turned_since_crossing + turn).max(-PI);
        while self.turned_since_crossing > PI {
            self.turned_since_crossing -= PI;
            let steps_ago = f64::from(self.turned_since_crossing / turn);
            emit(self.cross_at(self.steps as f64 - steps_ago, power));
        }
    }

    /// Rounds the moment rather than the interval, so that errors don't add up.
    fn cross_at(&mut self, steps: f64, power: f32) -> HalfPeriod {
        let now = (steps * self.step_micros + 0.5) as u64;
        let micros = now.saturating_sub(self.last_crossing_micros);
        self.last_crossing_micros = now;
        HalfPeriod {
            micros: micros.try_into().unwrap_or(u32::MAX),
            power,
        }
    }
}

/// A windowed-sinc filter for `band` (in radians a sample), with `wave` as its carrier.
fn band_pass(length: usize, band: &Range<f32>, wave: fn(f32) -> f32) -> Vec<f32> {
    let (centre, half_width) = (band.start.midpoint(band.end), (band.end - band.start) / 2.0);
    // The length is even, so no offset from the middle is 0.
    let offsets = (0..length).map(|tap| tap as f32 - (length - 1) as f32 / 2.0);
    let hann = |offset: f32| (PI * offset / length as f32).cos().powi(2);
    let tap =
        |offset: f32| 2.0 * (half_width * offset).sin() / (PI * offset) * wave(centre * offset);
    // Taps that add up to nothing let no offset through, however large it is beside the signal.
    let bias = offsets.clone().map(|at| tap(at) * hann(at)).sum::<f32>() / (length / 2) as f32;
    offsets.map(|at| (tap(at) - bias) * hann(at)).collect()
}

fn dot(samples: &[f32], taps: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (samples, taps) in samples
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(taps.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            sums[lane] += samples[lane] * taps[lane];
        }
    }
    sums.iter().sum()
}
