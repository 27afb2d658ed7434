//! Intel HEX.
//!
//! ```text
//! : count address type data checksum       all the bytes add up to 00
//! ```

use super::clean::Text;
use super::records::{Mismatch, Syntax, number};
use crate::{Format, Image, Loaded, ReadError, sum};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Ihex,
    mark: ':',
    typed_mark: false,
    uncounted: 5,
    verify,
};

const BYTES_PER_RECORD: usize = 16;

const DATA: u8 = 0;
const END: u8 = 1;
const SEGMENT_BASE: u8 = 2;
const SEGMENT_START: u8 = 3;
const LINEAR_BASE: u8 = 4;
const LINEAR_START: u8 = 5;

pub(crate) fn read(text: &Text) -> Result<Loaded, ReadError> {
    let mut loaded = Loaded::new(Format::Ihex);
    let (mut base, mut last_empty) = (0, None);
    let unfinished = SYNTAX.read(text, |place, record| {
        let bytes = &record.bytes;
        let (address, kind, data) = (number(&bytes[1..3]), bytes[3], &bytes[4..bytes.len() - 1]);
        let stated_start = Some(address as u16).filter(|&address| address != 0);
        last_empty = None;
        match (kind, data.len()) {
            // Another file may follow.
            (END, 0) => {
                if let Some(start) = stated_start {
                    loaded.start_if_loaded(start);
                }
                base = 0;
                return Ok(false);
            }
            // CP/M's tools end a file with an empty data record. Elsewhere it means nothing.
            (DATA, 0) => {
                last_empty = stated_start;
                return Ok(false);
            }
            (DATA, _) => loaded.store(place, base + address, data)?,
            (SEGMENT_BASE, 2) => base = number(data) << 4,
            (LINEAR_BASE, 2) => base = number(data) << 16,
            (SEGMENT_START | LINEAR_START, 4) if number(data) == 0 => loaded.start_if_loaded(0),
            (SEGMENT_START, 4) => {
                loaded.start_at(place, (number(&data[..2]) << 4) + number(&data[2..]))?;
            }
            (LINEAR_START, 4) => loaded.start_at(place, number(data))?,
            (_, count) => {
                return Err(
                    place.damaged(format!("no record has type {kind:02X} and {count} bytes"))
                );
            }
        }
        Ok(true)
    })?;
    if let Some(start) = last_empty {
        loaded.start_if_loaded(start);
    }
    if unfinished {
        loaded.warn_of_missing_end();
    }
    Ok(loaded)
}

pub(crate) fn write(image: &Image) -> String {
    let mut text = String::new();
    for chunk in image.chunks(BYTES_PER_RECORD) {
        text += &line(DATA, chunk.address(), chunk.bytes());
    }
    if let Some(start) = image.start {
        text += &line(LINEAR_START, 0, &u32::from(start).to_be_bytes());
    }
    text + &line(END, 0, &[])
}

fn line(kind: u8, address: u16, data: &[u8]) -> String {
    let [high, low] = address.to_be_bytes();
    let mut bytes = [&[data.len() as u8, high, low, kind], data].concat();
    bytes.push(checksum(&bytes));
    SYNTAX.line(0, &bytes)
}

fn verify(bytes: &[u8]) -> Result<(), Mismatch> {
    let (summed, stated) = bytes.split_at(bytes.len() - 1);
    Mismatch::check(stated[0], checksum(summed))
}

fn checksum(bytes: &[u8]) -> u8 {
    (sum(bytes) as u8).wrapping_neg()
}
