//! From bytes to a signal, as DUMPT and Hypertape do it.

use std::iter::{once, repeat_n};

use super::{END, EOT, Record, START, SYNC, Speed, checksum};

const LEADER_LENGTH: usize = 100;

/// Time to stop the tape, or to key in the next ID and start LOADT again.
const GAP_MICROS: u32 = 3_000_000;

pub(crate) fn signal(records: &[Record], speed: Speed) -> impl Iterator<Item = u32> + Clone {
    let with_gaps = records.iter().flat_map(move |record| {
        let tones = characters(record)
            .into_iter()
            .flat_map(move |c| tones(c, speed));
        once(GAP_MICROS).chain(tones)
    });
    // The gaps go only between records.
    with_gaps.skip(1)
}

fn characters(record: &Record) -> Vec<u8> {
    let hex = |bytes: &[u8]| -> Vec<u8> {
        bytes
            .iter()
            .flat_map(|byte| format!("{byte:02X}").into_bytes())
            .collect()
    };
    let (id, address, data) = (record.id, record.address, &record.bytes);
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
