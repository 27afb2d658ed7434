//! KIM-1 program files and cassette audio, to and from memory images.
//!
//! [`read()`] takes a file as people have it and tells its [`Format`] from the content. [`write()`]
//! makes one that a real KIM-1 can load. The [`tape`] module serves a cassette deck, which wants
//! the signal itself. Nothing here opens a file, so errors give the place and the cause, and the
//! caller adds the name.
//!
//! ```
//! use kim1_formats::{Format, ReadOptions, WriteOptions, read_bytes, write};
//!
//! let loaded = read_bytes(b"Back to the monitor\n0200: 4c 4f 1c\n", &ReadOptions::default())?;
//! assert_eq!(loaded.format, Format::Dump);
//!
//! let paper_tape = write(&loaded.image, Format::Ptp, &WriteOptions::default())?;
//! assert_eq!(paper_tape, b";0302004C4F1C00BC\r\n;0000010001\r\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod audio;
mod binary;
mod detect;
mod error;
mod format;
mod image;
mod limits;
mod loaded;
mod read;
pub mod tape;
mod text;
mod write;
mod wrong_files;

use std::io::{self, Read, Seek, SeekFrom};

pub use error::{Place, ReadError, WriteError};
pub use format::{Format, UnknownFormat};
pub use image::{Image, PastEndOfMemory, Segment};
pub use loaded::Loaded;
pub use read::{ReadOptions, read, read_bytes};
pub use write::{WriteOptions, write};
#[doc(hidden)]
pub use {advice::Advice, detect::is_source, text::page::row_checksum, text::punched::plain_text};

/// Up to `most` bytes of a file, from `start` on.
fn read_at(file: &mut (impl Read + Seek), start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The 16-bit total of some bytes, from which every format here makes its checksum.
fn sum(bytes: &[u8]) -> u16 {
    bytes
        .iter()
        .fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}
