//! MOS Technology paper tape.
//!
//! ```text
//! ; count address data sum       the sum is 16 bits, of all the bytes before it
//! ; 00    records      sum       the end of a tape
//! ```

use std::collections::BTreeMap;

use super::clean::Text;
use super::records::{HexRecord, Mismatch, Syntax};
use crate::{Format, Image, Loaded, ReadError, sum};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Ptp,
    mark: ';',
    typed_mark: false,
    uncounted: 5,
    verify,
};

/// As many as the monitor's Q puts in a record.
const BYTES_PER_RECORD: usize = 24;

pub(crate) fn read(text: &Text) -> Result<Loaded, ReadError> {
    let mut loaded = Loaded::new(Format::Ptp);
    let mut seen: u16 = 0;
    let (mut has_ended, mut hazards) = (false, BTreeMap::new());
    let unfinished = SYNTAX.read(text, |place, record| {
        for hazard in hazards_of(record, has_ended) {
            hazards.entry(hazard).or_insert(place);
        }
        has_ended |= record.bytes[0] == 0 && !loaded.image.is_empty();
        match record.bytes[..] {
            [1..=0xFF, high, low, ref data @ .., _, _] => {
                loaded.store(place, u16::from_be_bytes([high, low]).into(), data)?;
                seen = seen.wrapping_add(1);
                return Ok(true);
            }
            [0, high, low, ..] if [high, low] != seen.to_be_bytes() => {
                let stated = u16::from_be_bytes([high, low]);
                loaded.warn(format!(
                    "{place}: the end record counts {stated} data records, but there are {seen}"
                ));
            }
            _ => {}
        }
        // Another tape may follow.
        seen = 0;
        Ok(false)
    })?;
    let sentence = |(hazard, place)| format!("{place}: {hazard}");
    loaded.hazards = hazards.into_iter().map(sentence).collect();
    if unfinished {
        let hazard = "with no end record, a real KIM-1's L waits for ever";
        loaded.hazards.push(hazard.into());
        loaded.warn_of_missing_end();
    }
    Ok(loaded)
}

/// What a real KIM-1's L makes of a record that we take.
fn hazards_of(record: &HexRecord, is_after_end: bool) -> impl Iterator<Item = &'static str> {
    let bytes = &record.bytes[..];
    let has_wrong_sum = (bytes.split_last_chunk())
        .is_some_and(|(summed, stated)| sum(summed).to_be_bytes() != *stated);
    [
        (
            bytes == [0],
            "the end record is only ;00, so a real KIM-1's L waits for ever for the rest of it",
        ),
        (
            has_wrong_sum,
            "the end record repeats the count in place of a checksum, so a real KIM-1's L rejects it with ERR",
        ),
        (
            !record.is_plain,
            "this record has lower case or spaces in it, so a real KIM-1's L rejects it with ERR",
        ),
        (
            is_after_end && bytes[0] > 0,
            "a second tape begins here, which a real KIM-1 loads only if L is typed again",
        ),
    ]
    .into_iter()
    .filter_map(|(is_met, hazard)| is_met.then_some(hazard))
}

pub(crate) fn write(image: &Image) -> String {
    let mut lines = Vec::new();
    for chunk in image.chunks(BYTES_PER_RECORD) {
        lines.push(line(chunk.address(), chunk.bytes()));
    }
    lines.push(line(lines.len() as u16, &[]));
    lines.concat()
}

/// Some tapes end with no more than `;00`.
pub(super) fn short_end<'a>(syntax: &Syntax, body: &'a str) -> Option<(HexRecord, &'a str)> {
    let rest = body.strip_prefix("00")?.trim_start_matches([' ', '\t']);
    let ends_line = rest.is_empty() || rest.starts_with('\n');
    (syntax.format == Format::Ptp && ends_line).then(|| {
        (
            HexRecord {
                kind: 0,
                bytes: vec![0],
                is_plain: true,
            },
            rest,
        )
    })
}

fn line(address: u16, data: &[u8]) -> String {
    let mut bytes = [&[data.len() as u8][..], &address.to_be_bytes(), data].concat();
    bytes.extend(sum(&bytes).to_be_bytes());
    SYNTAX.line(0, &bytes)
}

fn verify(bytes: &[u8]) -> Result<(), Mismatch> {
    let (summed, stated) = bytes.split_at(bytes.len() - 2);
    // srec_cat ends with the number of records twice, which past 255 is not the sum.
    if summed[0] == 0 && summed[1..] == *stated {
        return Ok(());
    }
    Mismatch::check(u16::from_be_bytes([stated[0], stated[1]]), sum(summed))
}
