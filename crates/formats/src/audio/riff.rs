//! Where things are in a WAV file.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

const LONGEST_HEADER: u64 = 4 << 20;

/// The `fmt ` chunk's codes for how samples are stored.
pub(super) const PCM: u32 = 1;
pub(super) const FLOAT: u32 = 3;
const EXTENSIBLE: u32 = 0xFFFE;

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
        let size = file.seek(SeekFrom::End(0))?;
        let mut head = Vec::new();
        file.rewind()?;
        file.take(size.min(LONGEST_HEADER)).read_to_end(&mut head)?;
        Ok(is_wav(&head).then(|| Self::parse(&head, size)).flatten())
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

        // A recorder that was cut off, or wrote to a pipe, leaves lengths that are 0 or too long.
        let start = at as u64;
        let riff_end = u64::from(little_endian(&head[4..8])) + 8;
        let unfinished = declared == 0 && (riff_end <= start || riff_end > size);
        let end = if unfinished {
            size
        } else {
            size.min(start + declared)
        };
        Some(Self {
            header: head[..at].to_vec(),
            format: format?,
            fact,
            samples: start..end,
            trailer: size.min(end.next_multiple_of(2))..size,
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
        let format = &self.header[self.format.start - 8..self.format.end.next_multiple_of(2)];
        [b"RIFF", UNKNOWN, b"WAVE", format, b"data", UNKNOWN].concat()
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .rev()
        .fold(0, |value, &byte| value << 8 | u32::from(byte))
}
