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
const OUR_TITLE: &[u8] = b"KIM-1";

/// Of the types that differ only in the width of the address, these have 16 bits.
const TITLE: u8 = 0;
const DATA: u8 = 1;
const COUNT: u8 = 5;
const START: u8 = 9;

pub(crate) fn read(text: &Text) -> Result<Loaded, ReadError> {
    let mut loaded = Loaded::new(Format::Srec);
    // Tools count the data records from the start of the file, or from the last count.
    let (mut in_file, mut since_count, mut is_ours) = (0, 0, false);
    let unfinished = SYNTAX.read(text, |place, record| {
        let (kind, address_bytes) = match record.kind {
            TITLE | DATA | START => (record.kind, 2),
            2 => (DATA, 3),
            3 => (DATA, 4),
            COUNT | 6 => (COUNT, record.bytes.len().saturating_sub(2).clamp(2, 4)),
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
        let is_count = |seen: u64| address == seen % (1 << (8 * address_bytes));
        match kind {
            TITLE => is_ours = data == OUR_TITLE,
            DATA => loaded.store(place, address, data)?,
            COUNT if !is_count(in_file) && !is_count(since_count) => {
                let cause = format!("this counts {address} data records, but there are {in_file}");
                return Err(place.damaged(cause));
            }
            START if address != 0 => loaded.start_at(place, address)?,
            START if is_ours || has_program_at_zero(&loaded.image) => loaded.start_if_loaded(0),
            _ => {}
        }
        (in_file, since_count) = match kind {
            DATA => (in_file + 1, since_count + 1),
            COUNT => (in_file, 0),
            _ => (0, 0),
        };
        Ok(matches!(kind, TITLE | DATA))
    })?;
    if unfinished {
        loaded.warn_of_missing_end();
    }
    Ok(loaded)
}

/// Most tools write a start of 0000 for "none", so the bytes there must be the only likely start,
/// and not the variables of a program that lies higher up.
fn has_program_at_zero(image: &Image) -> bool {
    const BRK: u8 = 0x00;
    let length = (0..0x200).take_while(|&at| image.get(at).is_some()).count();
    image.get(0) != Some(BRK) && length < 0x200 && 2 * length > image.len()
}

pub(crate) fn write(image: &Image) -> String {
    let mut lines = vec![line(TITLE, 0, OUR_TITLE)];
    for chunk in image.chunks(BYTES_PER_RECORD) {
        lines.push(line(DATA, chunk.address(), chunk.bytes()));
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
