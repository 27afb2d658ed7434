//! An autosave as a file: a label and a snapshot. `docs/stored-formats.md` gives the format, which
//! every later release must go on reading.

use std::time::Duration;

use super::work::Label;

const MAGIC: &[u8; 8] = b"KIM1AUTO";
const VERSION: u16 = 1;

/// Why a file can't be used.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Unusable {
    /// A later release wrote it, and may want it again.
    Newer,
    Damaged,
}

pub(super) fn encode(label: &Label, snapshot: &[u8]) -> Vec<u8> {
    let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    file.extend(label.date.as_secs().to_le_bytes());
    file.extend(label.keys.to_le_bytes());
    file.push(label.is_bundled.into());
    let ends = label
        .program
        .iter()
        .flat_map(|range| [*range.start(), *range.end()]);
    let ranges: Vec<u8> = ends.flat_map(u16::to_le_bytes).collect();
    let notes = Some(label.notes.as_bytes()).filter(|notes| !notes.is_empty());
    for section in [label.name.as_bytes(), &ranges, snapshot]
        .into_iter()
        .chain(notes)
    {
        file.extend((section.len() as u32).to_le_bytes());
        file.extend(section);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// The label, and the snapshot's bytes.
pub(super) fn decode<'a>(id: &str, file: &'a [u8]) -> Result<(Label, &'a [u8]), Unusable> {
    let mut rest = file.strip_prefix(MAGIC).ok_or(Unusable::Damaged)?;
    let is_whole = (file.split_last_chunk())
        .is_some_and(|(body, sum)| crc32fast::hash(body) == u32::from_le_bytes(*sum));
    match take(&mut rest).map(u16::from_le_bytes) {
        Some(VERSION) if is_whole => version_1(id, rest).ok_or(Unusable::Damaged),
        Some(version) if is_whole && version > VERSION => Err(Unusable::Newer),
        _ => Err(Unusable::Damaged),
    }
}

fn version_1<'a>(id: &str, mut rest: &'a [u8]) -> Option<(Label, &'a [u8])> {
    let input = &mut rest;
    let range = |&[a, b, c, d]: &[u8; 4]| u16::from_le_bytes([a, b])..=u16::from_le_bytes([c, d]);
    let mut label = Label {
        id: id.into(),
        date: Duration::from_secs(u64::from_le_bytes(take(input)?)),
        keys: u32::from_le_bytes(take(input)?),
        is_bundled: take(input)? == [1],
        name: str::from_utf8(section(input)?).ok()?.into(),
        program: section(input)?.as_chunks().0.iter().map(range).collect(),
        notes: String::new(),
    };
    let snapshot = section(input)?;
    // Without notes, only the checksum is left.
    if input.len() > size_of::<u32>() {
        label.notes = str::from_utf8(section(input)?).ok()?.into();
    }
    Some((label, snapshot))
}

fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    input.split_off(..N)?.try_into().ok()
}

fn section<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(take(input)?);
    input.split_off(..length as usize)
}
