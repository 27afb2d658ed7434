//! A loudspeaker wired to all the pins that people used for one, and to the DAC.

use std::f64::consts::PI;
use std::sync::LazyLock;

use kim1_board::{Cycles, SpeakerEdge};

/// Each edge is spread over this many samples, so that what is too high to be sampled is left out
/// rather than folded back as a false note.
const TAPS: usize = 32;

/// An edge is placed to this fraction of a sample.
const PHASES: usize = 256;

/// The highest tone that gets through, as a share of the sample rate.
const CUTOFF: f64 = 0.42;

/// The size of one pin's step. All three at once, with their overshoot, are within full scale.
const STEP: f32 = 0.22;

/// What is left of a steady level after each sample, as through a capacitor: a corner at 15 Hz.
const LEAK: f32 = 0.998;

/// The size of the DAC's whole swing. With the other two pins, it too is within full scale.
const DAC_SWING: f32 = 2.0 * STEP;

/// Programs give the DAC 8000 samples a second or a few more. What lies above half of that is only
/// the corners of its steps, and would be heard as a whine. Such a low cutoff takes more taps.
const DAC_CUTOFF: f64 = 4000.0 / Speaker::RATE as f64;
const DAC_TAPS: usize = 128;

static IMPULSES: LazyLock<Vec<[f32; TAPS]>> = LazyLock::new(|| impulses(CUTOFF));
static DAC_IMPULSES: LazyLock<Vec<[f32; DAC_TAPS]>> = LazyLock::new(|| impulses(DAC_CUTOFF));

/// A windowed sinc for each phase.
fn impulses<const N: usize>(cutoff: f64) -> Vec<[f32; N]> {
    let impulse = |phase: usize| {
        let taps: [f64; N] = std::array::from_fn(|tap| {
            let x = tap as f64 + 1.0 - (N / 2) as f64 - (phase as f64 + 0.5) / PHASES as f64;
            let turn = 2.0 * PI * x / N as f64;
            let blackman = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
            blackman * (2.0 * PI * cutoff * x).sin() / x
        });
        let sum: f64 = taps.iter().sum();
        taps.map(|tap| (tap / sum) as f32)
    };
    (0..PHASES).map(impulse).collect()
}

/// Turns the edges of the speaker pins into sound, free of aliases and of any steady level.
///
/// ```
/// use kim1_board::Cycles;
/// use kim1_workbench::{NoHost, Setup, Speaker, Workbench};
///
/// let mut bench = Workbench::new(&Setup::new(kim1_roms::MONITOR), NoHost);
/// bench.set_listening(true);
/// let mut speaker = Speaker::new(bench.machine().now());
/// bench.run_until(bench.machine().now() + Cycles::millis(100))?;
/// let samples = speaker.play(&bench.take_speaker_edges(), bench.machine().now(), 1.0);
/// assert_eq!(samples, [0; 4800]);
/// # Ok::<(), kim1_workbench::HostError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Speaker {
    heard: Cycles,
    /// How far `heard` lies into the next sample.
    fraction: f64,
    /// Unknown until the first edge.
    levels: Option<[bool; 3]>,
    /// The change in each sample to come.
    changes: Vec<f32>,
    cone: f32,
}

impl Speaker {
    /// Samples in a second.
    pub const RATE: u32 = 48_000;

    /// A silent speaker, connected at this time.
    pub fn new(now: Cycles) -> Speaker {
        Speaker {
            heard: now,
            fraction: 0.0,
            levels: None,
            changes: Vec::new(),
            cone: 0.0,
        }
    }

    /// The time up to which it has played.
    pub fn heard(&self) -> Cycles {
        self.heard
    }

    /// The sound from then until `now`, of a machine whose clock runs at `megahertz`. If time has
    /// gone backwards, it goes on from there without a click.
    pub fn play(&mut self, edges: &[SpeakerEdge], now: Cycles, megahertz: f64) -> Vec<i16> {
        if now < self.heard {
            self.skip_to(now);
        }
        let (from, fraction) = (self.heard, self.fraction);
        let per_cycle = f64::from(Speaker::RATE) / (megahertz * 1e6);
        let place = |time: Cycles| fraction + (time - from).0 as f64 * per_cycle;
        let end = place(now);
        self.changes.resize(end as usize + DAC_TAPS, 0.0);
        for edge in edges
            .iter()
            .filter(|edge| (from..=now).contains(&edge.cycle))
        {
            let high = |levels: [bool; 3]| levels.into_iter().map(f32::from).sum::<f32>();
            let before = self.levels.replace(edge.levels).unwrap_or(edge.levels);
            let at = place(edge.cycle);
            self.add(at, STEP * (high(edge.levels) - high(before)), &IMPULSES);
            if edge.dac_step != 0 {
                self.add(
                    at,
                    DAC_SWING * f32::from(edge.dac_step) / 255.0,
                    &DAC_IMPULSES,
                );
            }
        }
        (self.heard, self.fraction) = (now, end.fract());
        self.coast(end as usize)
    }

    /// Spreads a step over the samples from this place on.
    fn add<const N: usize>(&mut self, at: f64, step: f32, impulses: &[[f32; N]]) {
        let impulse = &impulses[(at.fract() * PHASES as f64) as usize];
        for (change, tap) in self.changes[at as usize..].iter_mut().zip(impulse) {
            *change += step * tap;
        }
    }

    /// Goes on from this time, with nothing for the time between.
    pub fn skip_to(&mut self, now: Cycles) {
        (self.heard, self.levels) = (now, None);
    }

    /// This many samples in which no time passes for the machine, and the last sound dies away.
    pub fn coast(&mut self, samples: usize) -> Vec<i16> {
        self.changes.resize(self.changes.len().max(samples), 0.0);
        let sample = |change| {
            self.cone = self.cone * LEAK + change;
            // Or it would sink into the subnormal numbers, which are slow.
            if self.cone.abs() < 1e-9 {
                self.cone = 0.0;
            }
            (self.cone * f32::from(i16::MAX)).round() as i16
        };
        self.changes.drain(..samples).map(sample).collect()
    }
}
