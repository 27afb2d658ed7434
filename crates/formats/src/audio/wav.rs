//! Writing WAV files. A new file is a blank recording with a signal added to it.
//!
//! This works on the file's own bytes, since decoding and encoding again would lose its tags.

use std::f64::consts::PI;
use std::io::{self, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::iter::once;
use std::ops::Range;

use super::riff::{FLOAT, Layout, PCM, SampleFormat, UNFINISHED};
use crate::WriteError::{self, CannotAppend};
use crate::limits::{AUDIO_SECONDS, SAMPLE_RATES};

/// No samples yet, of 16-bit mono at 44,100 Hz.
const BLANK: &[u8] = b"RIFF\x24\0\0\0WAVE\
    fmt \x10\0\0\0\x01\0\x01\0\x44\xAC\0\0\x88\x58\x01\0\x02\0\x10\0\
    data\0\0\0\0";

/// Silence before and after a signal, since players tend to clip the ends.
pub const MARGIN_MICROS: u32 = 500_000;
/// A half period longer than this is no tone but a pause.
const SILENCE_MICROS: u32 = 10_000;
/// The peak, as a share of full scale.
const LEVEL: f64 = 0.7;

pub(crate) fn write(signal: impl Iterator<Item = u32> + Clone) -> Result<Vec<u8>, WriteError> {
    // A tape of all memory takes 700 MB, which is an error and no abort if it isn't there.
    let micros = duration(signal.clone())? + 2 * u64::from(MARGIN_MICROS);
    let frames = (micros * 44_100).div_ceil(1_000_000);
    let mut wav = Vec::new();
    wav.try_reserve_exact(BLANK.len() + 2 * frames as usize)
        .map_err(io::Error::from)?;
    extend(Cursor::new(BLANK), signal, &mut wav)?;
    Ok(wav)
}

pub(crate) fn append(
    mut old: impl Read + Seek,
    signal: impl Iterator<Item = u32> + Clone,
    new: impl Write,
) -> Result<(), WriteError> {
    if is_empty(&mut old)? {
        extend(Cursor::new(BLANK), signal, new)
    } else {
        extend(old, signal, new)
    }
}

pub(crate) fn check_appendable(mut old: impl Read + Seek) -> Result<(), WriteError> {
    if is_empty(&mut old)? {
        Ok(())
    } else {
        appendable_layout(&mut old).map(drop)
    }
}

/// How many microseconds a signal lasts, if that is within the limit.
pub(crate) fn duration(mut signal: impl Iterator<Item = u32>) -> Result<u64, WriteError> {
    signal.try_fold(0, |before, half| {
        let micros = before + u64::from(half);
        AUDIO_SECONDS
            .check_output(micros / 1_000_000)
            .map(|()| micros)
    })
}

fn is_empty(file: &mut impl Seek) -> io::Result<bool> {
    Ok(file.seek(SeekFrom::End(0))? == 0)
}

fn appendable_layout(file: &mut (impl Read + Seek)) -> Result<Layout, WriteError> {
    let layout = Layout::of(file)?.ok_or(CannotAppend(
        "it is not a WAV file, or its header is damaged",
    ))?;
    let SampleFormat {
        coding,
        channels,
        rate,
        frame_bytes,
        sample_bytes,
    } = layout.sample_format();
    if !matches!((coding, sample_bytes), (PCM, 1..=4) | (FLOAT, 4 | 8)) {
        Err(CannotAppend("it is compressed; save it as plain PCM first"))
    } else if layout.sample_format().is_24_in_32() {
        Err(CannotAppend(
            "it has 24 bits in 4 bytes; save it as plain PCM first",
        ))
    } else if frame_bytes == 0 || frame_bytes != channels * sample_bytes {
        Err(CannotAppend("its header is damaged"))
    } else if !SAMPLE_RATES.contains(&rate) {
        Err(CannotAppend("its sample rate is not between 8 and 768 kHz"))
    } else {
        Ok(layout)
    }
}

fn extend(
    mut old: impl Read + Seek,
    signal: impl Iterator<Item = u32> + Clone,
    new: impl Write,
) -> Result<(), WriteError> {
    let layout = appendable_layout(&mut old)?;
    let addition = Addition::to(&layout, signal.clone())?;
    let mut new = BufWriter::new(new);
    new.write_all(&addition.header)?;
    copy(&mut old, layout.samples.start..addition.start, &mut new)?;
    addition.render(signal, &mut new)?;
    copy(&mut old, layout.trailer, &mut new)?;
    Ok(new.flush()?)
}

/// Whenever this is cut off, the file plays as the old one or as the new.
pub(crate) fn append_in_place<F: Read + Write + Seek>(
    file: &mut F,
    signal: impl Iterator<Item = u32> + Clone,
    sync: impl Fn(&F) -> io::Result<()>,
) -> Result<bool, WriteError> {
    let layout = appendable_layout(file)?;
    let addition = Addition::to(&layout, signal.clone())?;
    if !layout.is_tidy || addition.start != layout.samples.end {
        return Ok(false);
    }
    let write_at = |file: &mut F, place: u64, bytes: &[u8]| {
        file.seek(SeekFrom::Start(place))?;
        file.write_all(bytes)
    };
    // The mark takes the place of the first of the margin's silence, after the old padding.
    let mark = addition.start.next_multiple_of(2);
    let mut covered = vec![0; (mark - addition.start) as usize + UNFINISHED.len()];
    // This stops with an error once those bytes are filled.
    _ = addition.render(signal.clone(), &mut &mut covered[..]);
    write_at(file, mark, UNFINISHED)?;
    sync(file)?;

    let mut rest = BufWriter::with_capacity(1 << 16, Skipping(covered.len(), &mut *file));
    addition.render(signal, &mut rest)?;
    rest.into_inner().map_err(io::IntoInnerError::into_error)?;
    sync(file)?;

    write_at(file, 0, &addition.header)?;
    write_at(file, addition.start, &covered)?;
    sync(file)?;
    Ok(true)
}

/// Leaves out the first so many bytes that are written.
struct Skipping<W>(usize, W);

impl<W: Write> Write for Skipping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.min(bytes.len()) {
            0 => self.1.write(bytes),
            skipped => {
                self.0 -= skipped;
                Ok(skipped)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

/// How a signal fits onto the end of a recording.
struct Addition {
    /// The old header, with the new lengths.
    header: Vec<u8>,
    format: SampleFormat,
    /// Where in the file the new samples begin.
    start: u64,
    padding: usize,
}

impl Addition {
    fn to(layout: &Layout, signal: impl Iterator<Item = u32>) -> Result<Addition, WriteError> {
        let (format, samples, trailer) = (layout.sample_format(), &layout.samples, &layout.trailer);
        // A recording that was cut off may end in part of a frame, which would shift all that follow.
        let frame_bytes = u64::from(format.frame_bytes);
        let old_frames = (samples.end - samples.start) / frame_bytes;
        let frames = old_frames + format.frames_before(duration(with_margins(signal))?);
        AUDIO_SECONDS.check_output(frames / u64::from(format.rate))?;

        let mut header = layout.header.clone();
        let data_bytes = frames * frame_bytes;
        let padding = data_bytes % 2;
        let size = samples.start + data_bytes + padding + (trailer.end - trailer.start);
        let lengths = [(4, size - 8), (header.len() - 4, data_bytes)];
        for (at, length) in lengths
            .into_iter()
            .chain(layout.fact.map(|at| (at, frames)))
        {
            let length = u32::try_from(length).map_err(|_| WriteError::TooLong("4 GiB"))?;
            header[at..at + 4].copy_from_slice(&length.to_le_bytes());
        }
        Ok(Addition {
            header,
            format,
            start: samples.start + old_frames * frame_bytes,
            padding: padding as usize,
        })
    }

    fn render(&self, signal: impl Iterator<Item = u32>, out: &mut impl Write) -> io::Result<()> {
        self.format.render(with_margins(signal), out)?;
        out.write_all(&[0][..self.padding])
    }
}

fn with_margins(signal: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
    once(MARGIN_MICROS).chain(signal).chain(once(MARGIN_MICROS))
}

fn copy(from: &mut (impl Read + Seek), part: Range<u64>, to: &mut impl Write) -> io::Result<()> {
    let length = part.end - part.start;
    from.seek(SeekFrom::Start(part.start))?;
    if io::copy(&mut from.take(length), to)? < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(())
}

impl SampleFormat {
    fn frames_before(self, micros: u64) -> u64 {
        (micros * u64::from(self.rate)).div_ceil(1_000_000)
    }

    /// Draws each half period as half a sine wave. That has next to no harmonics to alias, and it
    /// crosses zero at the true moment even between two samples.
    fn render(self, signal: impl Iterator<Item = u32>, out: &mut impl Write) -> io::Result<()> {
        let micros_per_frame = 1e6 / f64::from(self.rate);
        let (mut start, mut sign) = (0, 1.0);
        for half in signal {
            let end = start + u64::from(half);
            let peak = if half > SILENCE_MICROS {
                0.0
            } else {
                sign * LEVEL
            };
            for frame in self.frames_before(start)..self.frames_before(end) {
                let phase = (frame as f64 * micros_per_frame - start as f64) / f64::from(half);
                self.write_frame(peak * (PI * phase).sin(), out)?;
            }
            (start, sign) = (end, -sign);
        }
        Ok(())
    }

    fn write_frame(self, value: f64, out: &mut impl Write) -> io::Result<()> {
        let full_scale = (1_u64 << (8 * self.sample_bytes - 1)) as f64;
        let integer = (value * full_scale).round() as i64;
        let bits = match (self.coding, self.sample_bytes) {
            (FLOAT, 4) => (value as f32).to_bits().into(),
            (FLOAT, _) => value.to_bits(),
            (_, 1) => (integer + 0x80).cast_unsigned(),
            _ => integer.cast_unsigned(),
        };
        let sample = &bits.to_le_bytes()[..self.sample_bytes as usize];
        (0..self.channels).try_for_each(|_| out.write_all(sample))
    }
}
