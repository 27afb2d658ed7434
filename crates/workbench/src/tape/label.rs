//! What a cassette's label says of its records.

use std::fmt;

use kim1_formats::tape::Record;

use crate::notation::spaced;

/// A record without its data. It displays as `ID 01 0200-02FF`.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub id: u8,
    first: u16,
    last: u16,
}

impl Heading {
    pub(super) fn of(record: &Record) -> Heading {
        let more = record.bytes.len().saturating_sub(1) as u16;
        Heading {
            id: record.id,
            first: record.address,
            last: record.address.wrapping_add(more),
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Heading { id, first, last } = self;
        write!(f, "ID {id:02X} {first:04X}-{last:04X}")
    }
}

/// The IDs, the newest first, or the addresses too if there is only one. `records` has the oldest
/// first.
pub(super) fn list(records: impl DoubleEndedIterator<Item = Heading>) -> String {
    let mut is_listed = [false; 256];
    let is_newest = |record: &Heading| !std::mem::replace(&mut is_listed[record.id as usize], true);
    let newest: Vec<Heading> = records.rev().filter(is_newest).collect();
    match newest[..] {
        [] => "no records".into(),
        [only] => only.to_string(),
        _ => format!("IDs {}", spaced(newest.iter().map(|record| record.id))),
    }
}
