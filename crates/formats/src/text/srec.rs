//! Motorola S-records.
//!
//! ```text
//! S type count address data checksum       the bytes from the count on add up to FF
//! ```

use super::clean::Text;
use super::records::{Mismatch, Syntax, number};
use crate::{Format, Image, Loaded, ReadError, sum};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Srec,
    mark: 'S',
    typed_mark: true,
    uncounted: 1,
    verify,
};

const BYTES_PER_RECORD: usize = 16;

/// Of the types that differ only in the width of the address, these have 16 bits.
const TITLE: u8 = 0;
const DATA: u8 = 1;
const COUNT: u8 = 5;
const START: u8 = 9;

pub(crate) fn read(text: &Text) -> Result<Loaded, ReadError> {
    let mut loaded = Loaded::new(Format::Srec);
    let mut seen = 0;
    let unfinished = SYNTAX.read(text, |place, record| {
        let (kind, address_bytes) = match record.kind {
            TITLE | DATA | COUNT | START => (record.kind, 2),
            2 => (DATA, 3),
            3 => (DATA, 4),
            6 => (COUNT, 3),
            7 => (START, 4),
            8 => (START, 3),
            other => return Err(place.damaged(format!("there is no record type S{other:X}"))),
        };
        let fields = record
            .bytes
            .get(1..record.bytes.len() - 1)
            .unwrap_or_default();
        let (address, data) = fields
            .split_at_checked(address_bytes)
            .ok_or_else(|| place.damaged("the record is too short to hold an address"))?;
        let address = number(address);
        match kind {
            DATA => loaded.store(place, address, data)?,
            COUNT if address != seen => {
                let cause = format!("this counts {address} data records, but there are {seen}");
                return Err(place.damaged(cause));
            }
            START if address != 0 || loaded.image.get(0).is_some() => {
                loaded.start_at(place, address)?
            }
            _ => {}
        }
        seen = if kind == DATA { seen + 1 } else { 0 };
        Ok(matches!(kind, TITLE | DATA))
    })?;
    if unfinished {
        loaded.warn_of_missing_end();
    }
    Ok(loaded)
}

pub(crate) fn write(image: &Image) -> String {
    let mut lines = vec![line(TITLE, 0, b"KIM-1")];
    for segment in image.segments() {
        lines.extend(
            segment
                .chunks(BYTES_PER_RECORD)
                .map(|(at, data)| line(DATA, at, data)),
        );
    }
    lines.push(line(COUNT, (lines.len() - 1) as u16, &[]));
    // Loaders wait for an S9, in which 0000 is the custom for "no start". Where the image has a
    // byte at 0000, that would read as a real start address.
    if image.start.is_some() || image.get(0).is_none() {
        lines.push(line(START, image.start.unwrap_or(0), &[]));
    }
    lines.concat()
}

fn line(kind: u8, address: u16, data: &[u8]) -> String {
    let mut bytes = [&[data.len() as u8 + 3][..], &address.to_be_bytes(), data].concat();
    bytes.push(checksum(&bytes));
    SYNTAX.line(kind, &bytes)
}

fn verify(bytes: &[u8]) -> Result<(), Mismatch> {
    let (summed, stated) = bytes.split_at(bytes.len() - 1);
    Mismatch::check(stated[0], checksum(summed))
}

fn checksum(bytes: &[u8]) -> u8 {
    !(sum(bytes) as u8)
}
