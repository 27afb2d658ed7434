//! What a program file holds, whatever its format.

mod hazards;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

/// Bytes at addresses in the 6502's 64K, with gaps where a file says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    bytes: BTreeMap<u16, u8>,
    /// Where the program begins, if the file says.
    pub start: Option<u16>,
    /// The ID of the (first) cassette record, if the image came from a cassette.
    pub tape_id: Option<u8>,
}

/// A run of bytes at consecutive addresses, never empty. It displays as `0200-021C`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    address: u16,
    bytes: Vec<u8>,
}

/// Bytes were placed so that they would run past FFFF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{length} bytes at {address:04X} would run past FFFF")]
pub struct PastEndOfMemory {
    address: u16,
    length: usize,
}

impl Image {
    /// An image that holds `bytes` from `address` up.
    pub fn from_bytes(address: u16, bytes: &[u8]) -> Result<Self, PastEndOfMemory> {
        let mut image = Self::default();
        image.insert(address, bytes)?;
        Ok(image)
    }

    /// Stores `bytes` from `address` up, over whatever was there.
    pub fn insert(&mut self, address: u16, bytes: &[u8]) -> Result<(), PastEndOfMemory> {
        check_fit(address, bytes.len())?;
        self.bytes
            .extend((address..=u16::MAX).zip(bytes.iter().copied()));
        Ok(())
    }

    /// The byte at `address`, if there is one.
    pub fn get(&self, address: u16) -> Option<u8> {
        self.bytes.get(&address).copied()
    }

    /// How many bytes there are, gaps not counted.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whether there are no bytes at all.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Every address with its byte, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = (u16, u8)> + '_ {
        self.bytes.iter().map(|(&address, &byte)| (address, byte))
    }

    /// The lowest and highest address in use.
    pub fn span(&self) -> Option<RangeInclusive<u16>> {
        Some(*self.bytes.keys().next()?..=*self.bytes.keys().next_back()?)
    }

    /// The runs of bytes in rising order, with a gap between each and the next.
    pub fn segments(&self) -> Vec<Segment> {
        gather(self.iter(), usize::MAX)
    }

    /// The segments cut into pieces of at most `size` bytes, as the records of a text file hold them.
    pub(crate) fn chunks(&self, size: usize) -> Vec<Segment> {
        gather(self.iter(), size)
    }

    /// The runs of this image that lie where `other` has bytes too.
    pub fn overlap(&self, other: &Self) -> Vec<Segment> {
        let is_shared = |&(address, _): &(u16, u8)| other.get(address).is_some();
        gather(self.iter().filter(is_shared), usize::MAX)
    }

    /// The same bytes with the lowest at `address`. A start address among them moves along.
    pub fn moved_to(&self, address: u16) -> Result<Self, PastEndOfMemory> {
        let Some(span) = self.span() else {
            return Ok(self.clone());
        };
        check_fit(address, span.len())?;
        let moved = |old: u16| old - span.start() + address;
        Ok(Self {
            bytes: self.iter().map(|(old, byte)| (moved(old), byte)).collect(),
            start: self
                .start
                .map(|old| if span.contains(&old) { moved(old) } else { old }),
            tape_id: self.tape_id,
        })
    }

    /// Puts `byte` into every gap, which leaves a single segment.
    pub fn fill_gaps(&mut self, byte: u8) {
        for address in self.span().into_iter().flatten() {
            self.bytes.entry(address).or_insert(byte);
        }
    }
}

impl Segment {
    /// The address of the first byte.
    pub fn address(&self) -> u16 {
        self.address
    }

    /// The first and last address.
    pub fn range(&self) -> RangeInclusive<u16> {
        self.address..=self.address + (self.bytes.len() - 1) as u16
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Names segments for a message, as `0200-03AF, 1780-17A0`, cut short if there are many.
    pub fn list(segments: &[Self]) -> String {
        const SHOWN: usize = 4;
        let mut names: Vec<_> = segments.iter().take(SHOWN).map(Self::to_string).collect();
        if segments.len() > SHOWN {
            names.push(format!("and {} more", segments.len() - SHOWN));
        }
        names.join(", ")
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04X}-{:04X}", self.address, self.range().end())
    }
}

fn check_fit(address: u16, length: usize) -> Result<(), PastEndOfMemory> {
    if usize::from(address) + length > 0x1_0000 {
        return Err(PastEndOfMemory { address, length });
    }
    Ok(())
}

/// Joins bytes at rising addresses into runs, none of which is over `longest`.
fn gather(bytes: impl Iterator<Item = (u16, u8)>, longest: usize) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    for (address, byte) in bytes {
        match segments.last_mut() {
            Some(last) if *last.range().end() + 1 == address && last.bytes.len() < longest => {
                last.bytes.push(byte)
            }
            _ => segments.push(Segment {
                address,
                bytes: vec![byte],
            }),
        }
    }
    segments
}
