//! The whole machine as a file. `docs/snapshots.md` gives the format, which every later release
//! must go on reading.

use std::path::Path;

use kim1_board::{Cycles, Device, Key, Kim1};

use crate::paper::Paper;
use crate::{HostError, Workbench};

const MAGIC: &[u8; 8] = b"KIM1SNAP";
const VERSION: u16 = 1;

/// Room for the longest recording and the longest tape together.
const MEGABYTES: u64 = 512;

const K1008_BYTES: u16 = 0x2000;

/// How long a person's key stays down after a restore.
const LAST_TOUCH: Cycles = Cycles::millis(50);

const UNFINISHED: &str = "this snapshot is in the middle of a recording; \
    to keep it, restore with --tape, or use `tape record FILE` before the machine runs";

/// Why a file can't be restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It lacks the magic number.
    #[error("this is not a snapshot; a program is loaded with `kim1 FILE`")]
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
}

/// A machine and what stands around it, at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// As bytes, which leave its observers behind.
    kim: Vec<u8>,
    lower_case: bool,
    k1008: Option<u16>,
    /// The key that a person has down, and is about to let go of.
    finger: Option<Key>,
    paper: Vec<u8>,
    /// How much of the paper comes after the last match.
    unmatched: usize,
    /// The half periods of a recording that has not reached its file.
    unsaved_sound: Vec<u32>,
}

impl Snapshot {
    /// Whether a file begins as a snapshot does, whatever state the rest is in.
    pub fn is_one(beginning: &[u8]) -> bool {
        beginning.starts_with(MAGIC)
    }

    /// As a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        file.push(self.lower_case.into());
        file.extend(self.k1008.unwrap_or(0).to_le_bytes());
        file.push(self.finger.map_or(0xFF, |key| key as u8));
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
            (_, Some(rest)) => Snapshot::read_version_1(rest).ok_or(SnapshotError::Impossible),
        }
    }

    fn read_version_1(input: &mut &[u8]) -> Option<Snapshot> {
        take(input).filter(|&version| version == 1_u16.to_le_bytes())?;
        let [lower_case] = take(input)?;
        let k1008 = Some(u16::from_le_bytes(take(input)?)).filter(|&base| base != 0);
        let finger = match take(input)? {
            [0xFF] => None,
            [code] => Some(*Key::ALL.get(usize::from(code))?),
        };
        let unmatched = u32::from_le_bytes(take(input)?) as usize;
        let state = section(input)?;
        let kim = Kim1::from_bytes(state).ok()?;
        let paper = section(input)?.to_vec();
        let (sound, []) = section(input)?.as_chunks() else {
            return None;
        };
        let card_is_there = k1008.is_none_or(|base| {
            (0x2000..=0xC000).contains(&base)
                && base.is_multiple_of(K1008_BYTES)
                && kim.decode(base) == (Device::Ram, base)
        });
        (input.is_empty() && card_is_there).then_some(Snapshot {
            kim: state.to_vec(),
            lower_case: lower_case.try_into().ok()?,
            k1008,
            finger,
            paper,
            unmatched,
            unsaved_sound: sound.iter().copied().map(u32::from_le_bytes).collect(),
        })
    }
}

fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    input.split_off(..N)?.try_into().ok()
}

fn section<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(take(input)?);
    input.split_off(..length as usize)
}

impl Workbench {
    /// The machine as it stands, with its paper and any tape that it is reading or writing.
    pub fn snapshot(&self) -> Snapshot {
        let mut unsaved_sound =
            [self.deck.unsaved(self.kim.now()), self.kim.untaken_sound()].concat();
        unsaved_sound.truncate(unsaved_sound.len().saturating_sub(self.kim.future_sound()));
        Snapshot {
            kim: self.kim.to_bytes(),
            lower_case: self.lower_case,
            k1008: self.k1008,
            finger: self.fingers.down().filter(|_| self.kim.present().is_none()),
            paper: self.paper.all().to_vec(),
            unmatched: self.paper.unmatched().len(),
            unsaved_sound,
        }
    }

    /// Goes on from a snapshot. The mounted tape stays, and history begins anew. This fails only
    /// if a recording that the old machine was making can't be saved, and then changes nothing.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), HostError> {
        let mut kim = Kim1::from_bytes(&snapshot.kim)?;
        self.abandon_future();
        self.save_sound()?;
        (self.lower_case, self.k1008) = (snapshot.lower_case, snapshot.k1008);
        self.paper = Paper::replacement(&snapshot.paper, snapshot.unmatched);
        self.usage
            .take_if(|usage| !usage.carries_over(&self.kim, &kim));
        self.inspector = None;
        if self.is_diagnosing {
            kim.call_doctor(false);
        }
        self.connect(kim);
        let now = self.kim.now();
        if self.deck.carry_on(now, snapshot.unsaved_sound.clone()) {
            self.notices.push(UNFINISHED.into());
        }
        if snapshot.finger.is_some() {
            self.fingers.finish(snapshot.finger, [], now + LAST_TOUCH);
        }
        Ok(())
    }

    /// Writes a snapshot, whole or not at all.
    pub fn save_snapshot(&mut self, path: &Path) -> Result<(), HostError> {
        let file = self.snapshot().to_bytes();
        // Better refused now than when it is needed.
        if file.len() as u64 > MEGABYTES << 20 || Snapshot::from_bytes(&file).is_err() {
            let cause = "there is more tape or typing than a snapshot can hold";
            return Err(format!("can't write {}: {cause}", path.display()).into());
        }
        self.host.write_file(path, &file)
    }

    /// Goes on from a snapshot's file. One that can't be read leaves the machine alone.
    pub fn restore_snapshot(&mut self, path: &Path) -> Result<(), HostError> {
        let snapshot = Snapshot::from_bytes(&self.host.read_file(path, MEGABYTES)?);
        self.restore(&snapshot.map_err(|error| format!("{}: {error}", path.display()))?)
    }
}
