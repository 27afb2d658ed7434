//! What is wrong with a tape that the monitor can't load.

use std::time::Duration;

use kim1_board::{Cycles, Tape};
use kim1_formats::tape::{Record, records_in};
use kim1_formats::{Place, ReadError};

use crate::notice::Notice;
use crate::tape::{ANY_ID, list_ids};

fn contents(tape: &Tape) -> Vec<Result<Record, ReadError>> {
    records_in(&tape.half_periods().collect::<Vec<_>>())
}

pub(super) fn wrong_id(wanted: u8, tape: &Tape) -> Option<Notice> {
    if ANY_ID.contains(&wanted) {
        return None;
    }
    // A damaged record may be the one wanted, and then the loader will say so.
    let records: Vec<Record> = contents(tape).into_iter().collect::<Result<_, _>>().ok()?;
    let ids: Vec<u8> = records.iter().map(|record| record.id).collect();
    let first = *ids.first().filter(|_| !ids.contains(&wanted))?;
    Some(Notice::note(format!(
        "LOADT wants ID {wanted:02X}, but {}, so it will hunt for ever: \
         press RS and store {first:02X} at 17F9, or 00 for any",
        list_ids(ids)
    )))
}

/// `sum` is what the loader's bytes added up to.
pub(super) fn load_failure(tape: &Tape, position: Cycles, sum: u16) -> Notice {
    let records = contents(tape);
    let damage = records.iter().filter_map(|record| match record {
        Err(ReadError::Damaged {
            place: Place::Time(time),
            cause,
            ..
        }) => Some((time.abs_diff(Duration::from_micros(position.0)), cause)),
        _ => None,
    });
    let cause = match damage.min() {
        Some((_, cause)) => cause.clone(),
        None if records.is_empty() => {
            format!("the bytes that it read add up to {sum:04X}, which is not the tape's checksum")
        }
        None => {
            return Notice::note(
                "LOADT at 1873 shows FFFF, though the tape is sound: a stub at 17EC has given up, \
                 or the record has overwritten the loader's cells at 17E7-17F1",
            );
        }
    };
    Notice::note(format!(
        "LOADT at 1873 shows FFFF because {cause}: try another copy of the tape"
    ))
}
