//! The cassette: its records, and the signal that carries them.
//!
//! A signal is a list of half periods: the microseconds from one zero crossing to the next. On a
//! KIM-1 a microsecond is a cycle, so these are also the times between the edges of PB7. Silence
//! is one long half period.
//!
//! `encode.rs` makes a signal of records. The way back has three steps: `slicer.rs` tells the two
//! tones apart, `framer.rs` makes bits, characters and records of them, and `decode.rs` chooses
//! among what was heard on each channel at each speed.
//!
//! ```
//! use kim1_formats::{Image, ReadOptions, WriteOptions, read_bytes, tape};
//!
//! let image = Image::from_bytes(0x0200, &[0x4C, 0x4F, 0x1C])?;
//! let signal = tape::signal_of_image(&image, &WriteOptions::default())?;
//! let wav = tape::to_wav(&signal)?;
//!
//! let loaded = read_bytes(&wav, &ReadOptions::default())?;
//! assert_eq!(loaded.records[0].bytes, [0x4C, 0x4F, 0x1C]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod decode;
pub(crate) mod encode;
mod framer;
pub(crate) mod images;
mod playback;
mod record;
mod slicer;
mod speed;

use std::io::{self, Read, Seek, Write};

pub use record::Record;
pub(crate) use record::records_of;
use record::{checksum, gather};
pub use speed::{Speed, UnknownSpeed};

use crate::audio::wav;
#[doc(hidden)]
pub use crate::audio::wav::MARGIN_MICROS;
use crate::limits::AUDIO_SECONDS;
use crate::read::is_recording;
use crate::{Image, ReadError, ReadOptions, WriteError, WriteOptions, read};

/// The character of which the leader is made.
const SYNC: u8 = 0x16;
/// Ends the leader.
const START: u8 = b'*';
/// Ends the data.
const END: u8 = b'/';
/// Follows the checksum.
const EOT: u8 = 0x04;

/// The signal to play for a file of any format.
///
/// A recording gives its own signal, with whatever faults its records have, but rid of offset,
/// hum and hiss: within a record, the high tone's half periods are under 172 us and the low
/// tone's over it, even if the tape runs fast or slow. Any other file is [`read`] and then put
/// on tape as [`signal_of_image`] does it, at the monitor's speed.
pub fn signal_of_file(
    mut source: impl Read + Seek + Send + Sync,
    options: &ReadOptions,
    progress: impl FnMut(f32),
) -> Result<Vec<u32>, ReadError> {
    if is_recording(&mut source, options)? {
        return playback::signal(source, progress);
    }
    let mut loaded = read(source, options, progress)?;
    if loaded.records.is_empty() || options.at.is_some() {
        loaded.records = records_of(&loaded.image, None);
    }
    signal_of_records(&loaded.records, Speed::Rom).map_err(|_| AUDIO_SECONDS.exceeded())
}

/// The signal of a tape that holds `image`, with a record for each of its segments.
pub fn signal_of_image(image: &Image, options: &WriteOptions) -> Result<Vec<u32>, WriteError> {
    signal_of_records(&records_of(image, options.tape_id), options.speed)
}

/// The records in a signal, each with its time, or what is wrong with it.
pub fn records_in(signal: &[u32]) -> Vec<Result<Record, ReadError>> {
    decode::records_in(signal)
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

/// Does what [`append`] does without copying, and has `sync` put each step on the disk. If the
/// recording has tags at its end or wrong lengths, this does nothing and returns `false`.
#[doc(hidden)]
pub fn append_in_place<F: Read + Write + Seek>(
    file: &mut F,
    signal: &[u32],
    sync: impl Fn(&F) -> io::Result<()>,
) -> Result<bool, WriteError> {
    wav::append_in_place(file, signal.iter().copied(), sync)
}

/// A `.kim` file of a record, unless the record is empty or runs past the end of memory.
#[doc(hidden)]
pub fn to_kim(record: &Record) -> Option<Vec<u8>> {
    let room = 0x1_0000 - usize::from(record.address);
    let file = images::write_kim(record).ok();
    file.filter(|_| (1..=room).contains(&record.bytes.len()))
}

/// Finds out from its header whether [`append`] can add to a recording.
pub fn check_appendable(old: impl Read + Seek) -> Result<(), WriteError> {
    wav::check_appendable(old)
}

fn signal_of_records(records: &[Record], speed: Speed) -> Result<Vec<u32>, WriteError> {
    let signal = encode::signal(records, speed);
    wav::duration(signal.clone())?;
    Ok(signal.collect())
}
