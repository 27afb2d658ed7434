//! The cassette: its records, and the signal that carries them.
//!
//! A signal is a list of half periods: the microseconds from one zero crossing to the next. On a
//! KIM-1 a microsecond is a cycle, so these are also the times between the edges of PB7. Silence
//! is one long half period.
//!
//! ```
//! use kim1_formats::{Image, WriteOptions, tape};
//!
//! let image = Image::from_bytes(0x0200, &[0x4C, 0x4F, 0x1C])?;
//! let signal = tape::signal_of_image(&image, &WriteOptions::default())?;
//! let wav = tape::to_wav(&signal)?;
//! assert!(wav.starts_with(b"RIFF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod encode;
pub(crate) mod images;
mod speed;

use std::io::{Read, Seek, Write};
use std::time::Duration;

pub use speed::{Speed, UnknownSpeed};

use crate::audio::wav;
use crate::{Image, WriteError, WriteOptions};

/// The character of which the leader is made.
const SYNC: u8 = 0x16;
/// Ends the leader.
const START: u8 = b'*';
/// Ends the data.
const END: u8 = b'/';
/// Follows the checksum.
const EOT: u8 = 0x04;

/// What one run of DUMPT puts on a cassette.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The ID that LOADT looks for.
    pub id: u8,
    /// Where the first byte belongs.
    pub address: u16,
    /// The data.
    pub bytes: Vec<u8>,
    /// When its leader begins, if it was read from audio.
    pub time: Option<Duration>,
    /// How fast it was written, if it was read from audio.
    pub speed: Option<Speed>,
}

/// The signal of a tape that holds `image`, with a record for each of its segments.
pub fn signal_of_image(image: &Image, options: &WriteOptions) -> Result<Vec<u32>, WriteError> {
    let segments = image.segments();
    let signal = encode::signal(&segments, first_id(image, options.tape_id), options.speed);
    wav::duration(signal.clone())?;
    Ok(signal.collect())
}

/// A WAV file of a signal, fit to play into a real KIM-1.
pub fn to_wav(signal: &[u32]) -> Result<Vec<u8>, WriteError> {
    wav::write(signal.iter().copied())
}

/// Copies the recording `old` to `new`, with `signal` added at its end.
///
/// Every old sample and tag is kept as it is, and the new samples have the same rate, depth and
/// channels. An empty `old` is a blank tape.
pub fn append(old: impl Read + Seek, signal: &[u32], new: impl Write) -> Result<(), WriteError> {
    wav::append(old, signal.iter().copied(), new)
}

/// Finds out from its header whether [`append`] can add to a recording.
pub fn check_appendable(mut old: impl Read + Seek) -> Result<(), WriteError> {
    wav::Layout::of(&mut old).map(drop)
}

pub(crate) fn first_id(image: &Image, chosen: Option<u8>) -> u8 {
    chosen.or(image.tape_id).unwrap_or(0x01)
}

/// The checksum of a record covers its address and data, but not its ID.
fn checksum(address: u16, data: &[u8]) -> u16 {
    crate::sum(&address.to_le_bytes()).wrapping_add(crate::sum(data))
}
