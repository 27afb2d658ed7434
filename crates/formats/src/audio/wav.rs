//! Writing WAV files. A new file is a blank recording with a signal added to it.
//!
//! This works on the file's own bytes, since decoding and encoding again would lose its tags.

use std::f64::consts::PI;
use std::io::{self, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::time::Duration;

use super::{HIGHEST_RATE, LONGEST_RECORDING, LONGEST_RECORDING_TEXT, LOWEST_RATE};
use crate::WriteError::{self, CannotAppend};

/// No samples yet, of 16-bit mono at 44,100 Hz.
const BLANK: &[u8] = b"RIFF\x24\0\0\0WAVE\
    fmt \x10\0\0\0\x01\0\x01\0\x44\xAC\0\0\x88\x58\x01\0\x02\0\x10\0\
    data\0\0\0\0";

/// Silence before and after a signal, since players tend to clip the ends.
const MARGIN_MICROS: u32 = 500_000;
/// A half period longer than this is no tone but a pause.
const SILENCE_MICROS: u32 = 10_000;
/// The peak, as a share of full scale.
const LEVEL: f64 = 0.7;

pub(crate) fn write(signal: impl Iterator<Item = u32> + Clone) -> Result<Vec<u8>, WriteError> {
    let mut wav = Vec::new();
    append(Cursor::new(BLANK), signal, &mut wav)?;
    Ok(wav)
}

pub(crate) fn append(
    mut old: impl Read + Seek,
    signal: impl Iterator<Item = u32> + Clone,
    new: impl Write,
) -> Result<(), WriteError> {
    match Layout::of(&mut old)? {
        Some(layout) => layout.extend(old, signal, new),
        None => Ok({ new }.write_all(&write(signal)?)?),
    }
}

/// How long a signal plays, if that is within the limit.
pub(crate) fn duration(mut signal: impl Iterator<Item = u32>) -> Result<Duration, WriteError> {
    let limit = LONGEST_RECORDING.as_micros() as u64;
    signal
        .try_fold(0, |sum, half| {
            Some(sum + u64::from(half)).filter(|&sum| sum <= limit)
        })
        .map(Duration::from_micros)
        .ok_or(WriteError::TooLong(LONGEST_RECORDING_TEXT))
}

/// How a WAV file stores one instant of sound.
#[derive(Clone, Copy)]
struct Frame {
    rate: u32,
    channels: usize,
    sample_bytes: usize,
    float: bool,
}

/// Where things are in a WAV file.
pub(crate) struct Layout {
    frame: Frame,
    /// The `fact` chunk's count of frames.
    fact: Option<usize>,
    /// Everything before the first sample.
    header: Vec<u8>,
    sample_bytes: u64,
    /// Chunks may follow the samples, from here to the end of the file.
    trailer_start: u64,
    trailer_bytes: u64,
}

impl Layout {
    /// Reads the header. An empty file has none.
    pub(crate) fn of(file: &mut (impl Read + Seek)) -> Result<Option<Self>, WriteError> {
        const LONGEST_HEADER: u64 = 1 << 20;

        let size = file.seek(SeekFrom::End(0))?;
        let mut header = Vec::new();
        file.rewind()?;
        file.take(LONGEST_HEADER).read_to_end(&mut header)?;
        if header.is_empty() {
            return Ok(None);
        }
        if !header.starts_with(b"RIFF") || header.get(8..12) != Some(b"WAVE") {
            return Err(CannotAppend("it is not a WAV file"));
        }

        let damaged = || CannotAppend("its header is damaged");
        let (mut frame, mut fact, mut at) = (None, None, 12);
        let declared = loop {
            let (name, length) = header.get(at..at + 8).ok_or_else(damaged)?.split_at(4);
            let length = little_endian(length);
            at += 8;
            match name {
                b"data" => break u64::from(length),
                _ if u64::from(length) > LONGEST_HEADER => return Err(damaged()),
                b"fmt " => frame = header.get(at..at + length as usize).map(Frame::parse),
                b"fact" if length >= 4 => fact = Some(at),
                _ => {}
            }
            at += length.next_multiple_of(2) as usize;
        };
        let frame = frame.ok_or_else(damaged)??;
        header.truncate(at);

        // A recorder that was cut off, or wrote to a pipe, leaves lengths that are 0 or too long.
        let present = size - at as u64;
        let riff_end = u64::from(little_endian(&header[4..8])) + 8;
        let unfinished = declared > present || declared == 0 && riff_end <= at as u64;
        let sample_bytes = if unfinished { present } else { declared };
        let trailer_start = size.min(at as u64 + sample_bytes.next_multiple_of(2));
        Ok(Some(Self {
            frame,
            fact,
            header,
            sample_bytes: sample_bytes - sample_bytes % frame.bytes(),
            trailer_start,
            trailer_bytes: size - trailer_start,
        }))
    }

    fn extend(
        mut self,
        mut old: impl Read + Seek,
        signal: impl Iterator<Item = u32> + Clone,
        new: impl Write,
    ) -> Result<(), WriteError> {
        let frame = self.frame;
        let signal = [MARGIN_MICROS]
            .into_iter()
            .chain(signal)
            .chain([MARGIN_MICROS]);
        let added_frames = frame.count_before(duration(signal.clone())?.as_micros() as u64);
        let frames = self.sample_bytes / frame.bytes() + added_frames;
        if frames > LONGEST_RECORDING.as_secs() * u64::from(frame.rate) {
            return Err(WriteError::TooLong(LONGEST_RECORDING_TEXT));
        }

        let start = self.header.len();
        let data_bytes = frames * frame.bytes();
        let padding = data_bytes % 2;
        self.set(
            4,
            start as u64 - 8 + data_bytes + padding + self.trailer_bytes,
        )?;
        self.set(start - 4, data_bytes)?;
        if let Some(fact) = self.fact {
            self.set(fact, frames)?;
        }

        let mut new = BufWriter::new(new);
        new.write_all(&self.header)?;
        old.seek(SeekFrom::Start(start as u64))?;
        io::copy(&mut old.by_ref().take(self.sample_bytes), &mut new)?;
        frame.render(signal, &mut new)?;
        new.write_all(&[0][..padding as usize])?;
        old.seek(SeekFrom::Start(self.trailer_start))?;
        io::copy(&mut old, &mut new)?;
        Ok(new.flush()?)
    }

    fn set(&mut self, at: usize, value: u64) -> Result<(), WriteError> {
        let value = u32::try_from(value).map_err(|_| WriteError::TooLong("4 GiB"))?;
        self.header[at..at + 4].copy_from_slice(&value.to_le_bytes());
        Ok(())
    }
}

impl Frame {
    fn parse(chunk: &[u8]) -> Result<Self, WriteError> {
        const PCM: u32 = 1;
        const FLOAT: u32 = 3;
        const EXTENSIBLE: u32 = 0xFFFE;

        let field = |at: usize, size: usize| chunk.get(at..at + size).map_or(0, little_endian);
        let coding = if field(0, 2) == EXTENSIBLE {
            field(24, 2)
        } else {
            field(0, 2)
        };
        let frame = Self {
            rate: field(4, 4),
            channels: field(2, 2) as usize,
            sample_bytes: field(14, 2).div_ceil(8) as usize,
            float: coding == FLOAT,
        };
        if !matches!((coding, frame.sample_bytes), (PCM, 1..=4) | (FLOAT, 4 | 8)) {
            Err(CannotAppend("it is compressed; save it as plain PCM first"))
        } else if frame.channels == 0 || frame.bytes() != field(12, 2).into() {
            Err(CannotAppend("its header is damaged"))
        } else if !(LOWEST_RATE..=HIGHEST_RATE).contains(&frame.rate) {
            Err(CannotAppend("its sample rate is not between 8 and 768 kHz"))
        } else {
            Ok(frame)
        }
    }

    fn bytes(self) -> u64 {
        (self.channels * self.sample_bytes) as u64
    }

    /// How many frames fall before a moment.
    fn count_before(self, micros: u64) -> u64 {
        (micros * u64::from(self.rate)).div_ceil(1_000_000)
    }

    /// Draws each half period as half a sine wave. That has next to no harmonics to alias, and it
    /// crosses zero at the true moment even between two samples.
    fn render(self, signal: impl Iterator<Item = u32>, out: &mut impl Write) -> io::Result<()> {
        let micros_per_frame = 1e6 / f64::from(self.rate);
        let (mut start, mut peak) = (0, LEVEL);
        for half in signal {
            let end = start + u64::from(half);
            for index in self.count_before(start)..self.count_before(end) {
                let phase = (index as f64 * micros_per_frame - start as f64) / f64::from(half);
                let silent = half > SILENCE_MICROS;
                self.write(
                    if silent {
                        0.0
                    } else {
                        peak * (PI * phase).sin()
                    },
                    out,
                )?;
            }
            (start, peak) = (end, -peak);
        }
        Ok(())
    }

    fn write(self, value: f64, out: &mut impl Write) -> io::Result<()> {
        let full_scale = (1_u64 << (8 * self.sample_bytes - 1)) as f64;
        let integer = (value * full_scale).round() as i64;
        let bits = match (self.float, self.sample_bytes) {
            (true, 4) => (value as f32).to_bits().into(),
            (true, _) => value.to_bits(),
            (false, 1) => (integer + 0x80).cast_unsigned(),
            (false, _) => integer.cast_unsigned(),
        };
        (0..self.channels).try_for_each(|_| out.write_all(&bits.to_le_bytes()[..self.sample_bytes]))
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .rev()
        .fold(0, |value, &byte| value << 8 | u32::from(byte))
}
