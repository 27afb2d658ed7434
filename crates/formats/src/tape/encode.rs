//! From bytes to a signal, as DUMPT and Hypertape do it.

use std::iter::{once, repeat_n, successors};

use super::{END, EOT, START, SYNC, Speed, checksum};
use crate::Segment;

const LEADER_LENGTH: usize = 100;

/// Time to stop the tape, or to key in the next ID and start LOADT again.
const GAP_MICROS: u32 = 3_000_000;

/// The half periods of one record for each segment, with IDs that count up from `first_id`.
pub(crate) fn signal(
    segments: &[Segment],
    first_id: u8,
    speed: Speed,
) -> impl Iterator<Item = u32> + Clone {
    // LOADT gives the IDs 00 and FF meanings of their own, so counting passes them over.
    let ids = successors(Some(first_id), |id| Some(id % 0xFE + 1));
    let records = segments.iter().zip(ids).flat_map(move |(segment, id)| {
        let tones = characters(segment, id)
            .into_iter()
            .flat_map(move |c| tones(c, speed));
        once(GAP_MICROS).chain(tones)
    });
    // The gaps go only between records.
    records.skip(1)
}

fn characters(segment: &Segment, id: u8) -> Vec<u8> {
    let hex = |bytes: &[u8]| -> Vec<u8> {
        bytes
            .iter()
            .flat_map(|byte| format!("{byte:02X}").into_bytes())
            .collect()
    };
    let (address, data) = (segment.address(), segment.bytes());
    [
        &[SYNC; LEADER_LENGTH][..],
        &[START],
        &hex(&[id]),
        &hex(&address.to_le_bytes()),
        &hex(data),
        &[END],
        &hex(&checksum(address, data).to_le_bytes()),
        &[EOT, EOT],
    ]
    .concat()
}

fn tones(character: u8, speed: Speed) -> impl Iterator<Item = u32> + Clone {
    let (high, low) = (speed.high(), speed.low());
    (0..8)
        .flat_map(move |bit| {
            [
                high,
                if character >> bit & 1 == 0 { high } else { low },
                low,
            ]
        })
        .flat_map(|burst| repeat_n(burst.half_micros, burst.halves))
}
