//! Where things are in a WAV file.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::read_at;

const LONGEST_HEADER: u64 = 4 << 20;

/// The `fmt ` chunk's codes for how samples are stored.
pub(super) const PCM: u32 = 1;
pub(super) const FLOAT: u32 = 3;
const A_LAW: u32 = 6;
const MU_LAW: u32 = 7;
const EXTENSIBLE: u32 = 0xFFFE;

/// Stands before samples that are still being added, so that nobody plays them. It is the header of
/// a chunk of filler that runs to the end of any file.
pub(super) const UNFINISHED: &[u8; 8] = b"JUNK\xFF\xFF\xFF\xFF";

pub(super) struct Layout {
    /// Everything before the first sample.
    pub(super) header: Vec<u8>,
    /// The body of the `fmt ` chunk, within the header.
    format: Range<usize>,
    /// Where in the header the `fact` chunk counts the frames.
    pub(super) fact: Option<usize>,
    /// The samples that are really there, within the file.
    pub(super) samples: Range<u64>,
    /// Whatever follows the samples and their padding, within the file.
    pub(super) trailer: Range<u64>,
    /// Whether the header gives the samples' true length, and the file ends with their padding.
    pub(super) is_tidy: bool,
}

/// The fields of the `fmt ` chunk. A frame is one sample of every channel.
#[derive(Clone, Copy)]
pub(super) struct SampleFormat {
    pub(super) coding: u32,
    pub(super) channels: u32,
    pub(super) rate: u32,
    pub(super) frame_bytes: u32,
    pub(super) sample_bytes: u32,
}

pub(super) fn is_wav(head: &[u8]) -> bool {
    head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WAVE")
}

impl Layout {
    /// Reads the header, if the file is a WAV and has a whole one.
    pub(super) fn of(file: &mut (impl Read + Seek)) -> io::Result<Option<Self>> {
        let head = read_at(file, 0, LONGEST_HEADER)?;
        // Measured after the header is read, since another program may be adding to the file.
        let size = file.seek(SeekFrom::End(0))?;
        let Some(mut layout) = is_wav(&head).then(|| Self::parse(&head, size)).flatten() else {
            return Ok(None);
        };
        if !layout.trailer.is_empty() {
            layout.find_trailer(file)?;
        }
        Ok(Some(layout))
    }

    /// A recorder that was cut off leaves a length that is 0 or too short. So whatever follows the
    /// declared samples is more of them, unless it is a chunk or a tag.
    fn find_trailer(&mut self, file: &mut (impl Read + Seek)) -> io::Result<()> {
        let size = self.trailer.end;
        // Some writers leave out the padding after an odd length.
        for start in [self.trailer.start, self.samples.end] {
            let first = read_at(file, start, 8)?;
            if first == UNFINISHED {
                self.trailer = size..size;
                return Ok(());
            } else if begins_trailer(&first, size - start) {
                self.trailer = start..size;
                return Ok(());
            }
        }
        (self.samples.end, self.trailer) = (size, size..size);
        Ok(())
    }

    fn parse(head: &[u8], size: u64) -> Option<Self> {
        let (mut format, mut fact, mut at) = (None, None, 12);
        let declared = loop {
            let (name, length) = head.get(at..)?.get(..8)?.split_at(4);
            let length = little_endian(length);
            at += 8;
            if name == b"data" {
                break u64::from(length);
            }
            let body = at..at + head[at..].get(..length as usize)?.len();
            match name {
                b"fmt " if length >= 16 => format = Some(body.clone()),
                b"fact" if length >= 4 => fact = Some(at),
                _ => {}
            }
            at = body.end.next_multiple_of(2);
        };

        // A recorder that wrote to a pipe leaves a length that is too long.
        let start = at as u64;
        let end = size.min(start + declared);
        Some(Self {
            header: head[..at].to_vec(),
            format: format?,
            fact,
            samples: start..end,
            trailer: size.min(end.next_multiple_of(2))..size,
            is_tidy: (start + declared).next_multiple_of(2) == size,
        })
    }

    pub(super) fn sample_format(&self) -> SampleFormat {
        let chunk = &self.header[self.format.clone()];
        let field = |at: usize, size: usize| chunk.get(at..at + size).map_or(0, little_endian);
        SampleFormat {
            coding: if field(0, 2) == EXTENSIBLE {
                field(24, 2)
            } else {
                field(0, 2)
            },
            channels: field(2, 2),
            rate: field(4, 4),
            frame_bytes: field(12, 2),
            sample_bytes: field(14, 2).div_ceil(8),
        }
    }

    /// A header for the same samples with no tags or lengths, which are so often wrong.
    pub(super) fn plain_header(&self) -> Vec<u8> {
        const UNKNOWN: &[u8] = &[0xFF; 4];
        let original = &self.header[self.format.start - 8..self.format.end.next_multiple_of(2)];
        let usual = self.usual_format();
        let format = usual.as_deref().unwrap_or(original);
        [b"RIFF", UNKNOWN, b"WAVE", format, b"data", UNKNOWN].concat()
    }

    /// A `fmt ` chunk that the decoder accepts, for codings that writers describe in several ways.
    fn usual_format(&self) -> Option<Vec<u8>> {
        let format = self.sample_format();
        let chunk = &self.header[self.format.clone()];
        // Samples that don't fill their bytes are only quieter for being read as if they did.
        let bytes = format.frame_bytes.checked_div(format.channels)?;
        let is_loose = bytes == format.sample_bytes || format.is_24_in_32();
        let is_odd = match format.coding {
            PCM => is_loose && bytes <= 4 && little_endian(&chunk[14..16]) != 8 * bytes,
            A_LAW | MU_LAW => bytes == 1,
            _ => false,
        };
        let (coding, bits) = ([format.coding as u8, 0], [(8 * bytes) as u8, 0]);
        is_odd.then(|| {
            [
                b"fmt \x12\0\0\0",
                &coding[..],
                &chunk[2..14],
                &bits,
                &[0, 0],
            ]
            .concat()
        })
    }
}

impl SampleFormat {
    /// As `arecord -f S24_LE` writes.
    pub(super) fn is_24_in_32(self) -> bool {
        self.sample_bytes == 3 && self.frame_bytes == 4 * self.channels
    }
}

/// Whether the `room` bytes that begin with these are no samples.
fn begins_trailer(first: &[u8], room: u64) -> bool {
    let Some((name, length)) = first.split_at_checked(4).filter(|_| first.len() == 8) else {
        return true;
    };
    let is_name = name.iter().all(|byte| (b' '..=b'~').contains(byte));
    is_name && u64::from(little_endian(length)) + 8 <= room
        || name.starts_with(b"ID3")
        || name.starts_with(b"TAG") && room == 128
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .rev()
        .fold(0, |value, &byte| value << 8 | u32::from(byte))
}
