//! A cassette recorder of our own for the tests, which shares no code with the crate.

#![allow(dead_code, reason = "each test program uses a different part")]

use std::f64::consts::TAU;

use kim1_formats::tape::Speed;
use kim1_formats::{Image, Loaded, ReadError, ReadOptions, read_bytes};

/// The program in every sample.
pub(crate) const PROGRAM: &[u8] = include_bytes!("../samples/raw.bin");

pub(crate) fn program() -> Image {
    Image::from_bytes(0x0200, PROGRAM).unwrap()
}

pub(crate) fn load(file: impl AsRef<[u8]>) -> Result<Loaded, ReadError> {
    read_bytes(file.as_ref(), &ReadOptions::default())
}

/// The characters of a record, with a short leader.
pub(crate) fn record(id: u8, address: u16, data: &[u8]) -> Vec<u8> {
    let hex = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|byte| format!("{byte:02X}"))
            .collect::<String>()
    };
    let summed = [&address.to_le_bytes(), data].concat();
    let sum = summed.iter().map(|&byte| u32::from(byte)).sum::<u32>() as u16;
    let (leader, body, sum) = ("\x16".repeat(30), hex(&summed), hex(&sum.to_le_bytes()));
    format!("{leader}*{id:02X}{body}/{sum}\x04\x04").into_bytes()
}

/// The half periods of some characters, in microseconds.
pub(crate) fn tones(characters: &[u8], speed: Speed) -> Vec<u32> {
    let (high, low) = match speed {
        Speed::Rom => (18, 12),
        Speed::Hypertape2x => (9, 6),
        Speed::Hypertape3x => (6, 4),
        _ => (3, 2),
    };
    let bits = characters
        .iter()
        .flat_map(|c| (0..8).map(move |bit| usize::from(c >> bit & 1)));
    bits.flat_map(|bit| [vec![138; high * (2 - bit)], vec![207; low * (1 + bit)]].concat())
        .collect()
}

/// What a cassette and a sound card do to a signal. Levels are shares of the tones' peak.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wear {
    pub(crate) rate: u32,
    /// The tones' peak, as a share of full scale. Negative inverts.
    pub(crate) level: f64,
    pub(crate) speed: f64,
    /// The speed swings by this much twice a second, and by a fifth of it at 30 Hz.
    pub(crate) wow: f64,
    /// The level dips by this much three times a second.
    pub(crate) fading: f64,
    /// How much of the treble is lost: at 1 the response falls from 1.5 kHz on.
    pub(crate) dullness: f64,
    pub(crate) offset: f64,
    pub(crate) hum: f64,
    /// The RMS of white noise.
    pub(crate) hiss: f64,
    pub(crate) seed: u64,
}

pub(crate) const MINT: Wear = Wear {
    rate: 44_100,
    level: 0.25,
    speed: 1.0,
    wow: 0.0,
    fading: 0.0,
    dullness: 0.0,
    offset: 0.0,
    hum: 0.0,
    hiss: 0.0,
    seed: 1,
};

impl Wear {
    /// Plays a signal, with a fifth of a second of silence at each end.
    pub(crate) fn play(self, signal: &[u32]) -> Vec<f32> {
        let mut random = Random(self.seed);
        let step = 1.0 / f64::from(self.rate);
        let smoothing = self.dullness * (-TAU * 1500.0 * step).exp();
        let (mut samples, mut position, mut sign, mut dulled) = (Vec::new(), 0.0, 1.0, 0.0);
        for &half in [200_000].iter().chain(signal).chain(&[200_000]) {
            let length = f64::from(half) / 1e6;
            while position < length {
                let swing = |hz: f64| (TAU * hz * step * samples.len() as f64).sin();
                let tone = if half < 1000 {
                    sign * (TAU / 2.0 * position / length).sin()
                } else {
                    0.0
                };
                dulled = tone + smoothing * (dulled - tone);
                let faded = dulled * (1.0 - self.fading * swing(1.5).powi(2));
                let noise = self.offset + self.hum * swing(50.0) + self.hiss * random.normal();
                position += step * self.speed * (1.0 + self.wow * (swing(2.0) + swing(30.0) / 5.0));
                samples.push((self.level * (faded + noise)) as f32);
            }
            (position, sign) = (position - length, -sign);
        }
        samples
    }

    pub(crate) fn wav(self, signal: &[u32]) -> Vec<u8> {
        wav(self.rate, 16, &[self.play(signal)])
    }
}

/// A WAV file of integer samples, written by hound.
pub(crate) fn wav(rate: u32, bits: u16, channels: &[Vec<f32>]) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: channels.len() as u16,
        sample_rate: rate,
        bits_per_sample: bits,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    let full_scale = f64::from(u32::MAX >> (33 - bits));
    for frame in 0..channels[0].len() {
        for channel in channels {
            let sample = channel
                .get(frame)
                .map_or(0.0, |sample| sample.clamp(-1.0, 1.0));
            writer
                .write_sample((f64::from(sample) * full_scale).round() as i32)
                .unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// The characters that a KIM-1 hears, from the last sync character on: its tone decoder classes
/// each half period as under or over 172 us, and a bit is 1 if its low tone outlasts its high.
pub(crate) fn as_the_board_hears(signal: &[u32]) -> Vec<u8> {
    let bits: Vec<u8> = signal
        .chunk_by(|&before, &after| before < 172 || after >= 172)
        .map(|bit| {
            let low: u32 = bit.iter().filter(|&&half| half >= 172).sum();
            u8::from(2 * low > bit.iter().sum())
        })
        .collect();
    let characters = |from: usize| {
        bits[from..]
            .chunks_exact(8)
            .map(|c| c.iter().rev().fold(0, |byte, bit| byte << 1 | bit))
    };
    let lock = [&[0x16; 11][..], b"*"].concat();
    let start = (0..bits.len()).find(|&at| characters(at).take(12).eq(lock.iter().copied()));
    start.map_or(Vec::new(), |at| characters(at).skip(11).collect())
}

/// SplitMix64.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    }

    pub(crate) fn bytes(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.next() as u8).collect()
    }

    /// Near enough Gaussian, with a deviation of 1: the sum of eight random bytes.
    fn normal(&mut self) -> f64 {
        let sum: u32 = self.next().to_le_bytes().into_iter().map(u32::from).sum();
        (f64::from(sum) - 1020.0) / 209.0
    }
}
