//! The whole machine as a file. `docs/stored-formats.md` gives the format, which every later
//! release must go on reading.

use kim1_board::{Device, Key, Kim1, Unreadable};
use kim1_formats::Image;

use crate::addresses::{is_monitors, occupied};
use crate::notice::{Notice, Remedy};
use crate::printout;

const MAGIC: &[u8; 8] = b"KIM1SNAP";
const VERSION: u16 = 2;

const K1008_BYTES: u16 = 0x2000;

/// Why a file can't be restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It lacks the magic number.
    #[error("this is not a snapshot")]
    Foreign,
    /// Its format has this version, which only a later release knows.
    #[error(
        "this snapshot is in format {0}, and this kim1 reads up to {VERSION}; use a newer release"
    )]
    Newer(u16),
    /// Its checksum is wrong.
    #[error("this snapshot is damaged or cut short: its checksum is wrong")]
    Damaged,
    /// Its checksum is right, and its contents are not.
    #[error("this snapshot is damaged: no KIM-1 can be in the state that it describes")]
    Impossible,
    /// Its machine has a part that only a later release knows.
    #[doc(hidden)]
    #[error("this snapshot's machine has a part that this kim1 lacks; use a newer release")]
    UnknownPart,
}

impl From<SnapshotError> for Notice {
    fn from(error: SnapshotError) -> Notice {
        let notice = Notice::error(error.to_string());
        match error {
            SnapshotError::Foreign => notice.then("; ").then(Remedy::OpenAsProgram),
            _ => notice,
        }
    }
}

/// A machine and what stands around it, at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// As bytes, which leave its observers behind.
    pub(crate) kim: Vec<u8>,
    /// Whether those have a part that format 1 has no room for.
    pub(crate) has_trailer: bool,
    pub(crate) lower_case: bool,
    pub(crate) k1008: Option<u16>,
    /// The key that a person has down, and is about to let go of.
    pub(crate) held_key: Option<Key>,
    pub(crate) paper: Vec<u8>,
    /// How much of the paper comes after the last match.
    pub(crate) unmatched: usize,
    /// The half periods of a recording that has not reached its file.
    pub(crate) unsaved_sound: Vec<u32>,
}

impl Snapshot {
    /// The largest file: room for the longest recording and the longest tape together.
    #[doc(hidden)]
    pub const MEGABYTES: u64 = 512;

    /// Whether a file begins as a snapshot does, whatever state the rest is in.
    pub fn is_one(beginning: &[u8]) -> bool {
        beginning.starts_with(MAGIC)
    }

    /// Each page of RAM that has something in it, but for the monitor's cells and the stack.
    #[doc(hidden)]
    pub fn image(&self) -> Image {
        let kim = Kim1::from_bytes(&self.kim).expect("it was read or written as a machine");
        let mut pages: Vec<u16> = occupied(&kim).map(|address| address & 0xFF00).collect();
        pages.dedup();
        let mut image = Image::default();
        for address in pages.into_iter().flat_map(|page| page..=page | 0xFF) {
            if kim.decode(address) == (Device::Ram, address) && !is_monitors(address) {
                _ = image.insert(address, &[kim.peek(address)]);
            }
        }
        image
    }

    /// The oldest format that holds it, so that older releases can read all that they could run.
    fn version(&self) -> u16 {
        if self.has_trailer || !self.paper.is_ascii() {
            2
        } else {
            1
        }
    }

    /// As a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = [&MAGIC[..], &self.version().to_le_bytes()].concat();
        file.push(self.lower_case.into());
        file.extend(self.k1008.unwrap_or(0).to_le_bytes());
        file.push(self.held_key.map_or(0xFF, |key| key as u8));
        file.extend((self.unmatched as u32).to_le_bytes());
        let sound = self.unsaved_sound.iter().flat_map(|n| n.to_le_bytes());
        for section in [&self.kim, &self.paper, &sound.collect()] {
            file.extend((section.len() as u32).to_le_bytes());
            file.extend(section);
        }
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    /// Reads a file of this release or an earlier one.
    pub fn from_bytes(file: &[u8]) -> Result<Snapshot, SnapshotError> {
        if !Snapshot::is_one(file) {
            return Err(SnapshotError::Foreign);
        }
        let mut rest = file
            .split_last_chunk()
            .filter(|(rest, sum)| crc32fast::hash(rest) == u32::from_le_bytes(**sum))
            .and_then(|(rest, _)| rest.strip_prefix(MAGIC));
        // A newer format is named as such even if it has found another way to sum itself.
        let version = take(&mut &file[MAGIC.len()..]).map(u16::from_le_bytes);
        match (version, &mut rest) {
            (Some(version), _) if version > VERSION => Err(SnapshotError::Newer(version)),
            (_, None) => Err(SnapshotError::Damaged),
            (_, Some(rest)) => Snapshot::read(rest),
        }
    }

    fn read(input: &mut &[u8]) -> Result<Snapshot, SnapshotError> {
        let (version, mut snapshot) = Snapshot::fields(input).ok_or(SnapshotError::Impossible)?;
        let kim = Kim1::from_bytes_with_reason(&snapshot.kim).map_err(|error| match error {
            Unreadable::UnknownPart if version > 1 => SnapshotError::UnknownPart,
            _ => SnapshotError::Impossible,
        })?;
        snapshot.has_trailer = kim.has_trailer();
        let card_is_there = snapshot.k1008.is_none_or(|base| {
            (0x2000..=0xC000).contains(&base)
                && base.is_multiple_of(K1008_BYTES)
                && kim.decode(base) == (Device::Ram, base)
        });
        let is_paper = str::from_utf8(&snapshot.paper).is_ok_and(printout::can_print);
        (card_is_there && is_paper && version == snapshot.version())
            .then_some(snapshot)
            .ok_or(SnapshotError::Impossible)
    }

    /// The version and the rest, with the machine's bytes not yet looked into.
    fn fields(input: &mut &[u8]) -> Option<(u16, Snapshot)> {
        let version = u16::from_le_bytes(take(input)?);
        let [lower_case] = take(input)?;
        let k1008 = Some(u16::from_le_bytes(take(input)?)).filter(|&base| base != 0);
        let held_key = match take(input)? {
            [0xFF] => None,
            [code] => Some(*Key::ALL.get(usize::from(code))?),
        };
        let unmatched = u32::from_le_bytes(take(input)?) as usize;
        let (kim, paper) = (section(input)?.to_vec(), section(input)?.to_vec());
        let (sound, []) = section(input)?.as_chunks() else {
            return None;
        };
        let snapshot = Snapshot {
            kim,
            has_trailer: false,
            lower_case: lower_case.try_into().ok()?,
            k1008,
            held_key,
            paper,
            unmatched,
            unsaved_sound: sound.iter().copied().map(u32::from_le_bytes).collect(),
        };
        input.is_empty().then_some((version, snapshot))
    }
}

fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    input.split_off(..N)?.try_into().ok()
}

fn section<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(take(input)?);
    input.split_off(..length as usize)
}
