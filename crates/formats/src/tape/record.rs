//! Records, and how they add up to an image.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Speed;
use crate::{Format, Image, Loaded, Place, ReadError, sum};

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

impl Record {
    pub(super) fn new(id: u8, address: u16, bytes: &[u8]) -> Self {
        Self {
            id,
            address,
            bytes: bytes.to_vec(),
            time: None,
            speed: None,
        }
    }
}

/// The checksum of a record covers its address and data, but not its ID.
pub(super) fn checksum(address: u16, data: &[u8]) -> u16 {
    sum(&address.to_le_bytes()).wrapping_add(sum(data))
}

/// A record for each segment, with IDs that count up from the chosen one, the image's own, or 01.
pub(crate) fn records_of(image: &Image, chosen_id: Option<u8>) -> Vec<Record> {
    // LOADT gives the IDs 00 and FF meanings of their own, so counting passes them over.
    let first_id = chosen_id.or(image.tape_id).unwrap_or(0x01);
    let ids = std::iter::successors(Some(first_id), |id| Some(id % 0xFE + 1));
    let segments = image.segments().into_iter();
    segments
        .zip(ids)
        .map(|(segment, id)| Record::new(id, segment.address(), segment.bytes()))
        .collect()
}

/// Such as `01, 02`.
pub(super) fn list_ids(ids: impl Iterator<Item = u8>) -> String {
    let ids: BTreeSet<String> = ids.map(|id| format!("{id:02X}")).collect();
    Vec::from_iter(ids).join(", ")
}

/// Loads records one after another, as a KIM-1 would: all of them, or those with one ID.
pub(super) fn gather(
    format: Format,
    records: Vec<(Place, Record)>,
    wanted_id: Option<u8>,
) -> Result<Loaded, ReadError> {
    if let Some(wanted) = wanted_id
        && records.iter().all(|(_, record)| record.id != wanted)
    {
        let ids = list_ids(records.iter().map(|(_, record)| record.id));
        let cause = format!("no record has the ID {wanted:02X}; the tape has {ids}");
        return Err(ReadError::NoData(cause));
    }
    let mut loaded = Loaded::new(format);
    for (place, record) in records {
        if wanted_id.is_none_or(|id| id == record.id) {
            loaded.store(place, record.address.into(), &record.bytes)?;
            loaded.image.tape_id.get_or_insert(record.id);
            loaded.records.push(record);
        }
    }
    Ok(loaded)
}
