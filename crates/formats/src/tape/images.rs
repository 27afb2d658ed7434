//! Records kept as bytes rather than as sound. All numbers are low byte first.
//!
//! ```text
//! .kim   "KIM1"  address  length  ID  data
//! .tap   "*"  ID  first address  last address  data  "/"  sum  04 04 04 04
//! ```

use super::{END, EOT, Record, START, checksum, gather};
use crate::{Format, Loaded, Place, ReadError, WriteError};

const KIM_MAGIC: &[u8] = b"KIM1";

/// What XMODEM, CP/M and disk sectors add to the end of a file.
const PADDING: [u8; 2] = [0x00, 0x1A];

/// Reads one record from the front of some bytes, and returns those that are left.
type Parser = fn(&[u8]) -> Result<(Record, &[u8]), String>;

pub(crate) fn is_kim(bytes: &[u8]) -> bool {
    bytes.starts_with(KIM_MAGIC)
}

/// A program may begin with 2A too (it is `ROL A`), so the end of the record must also be there,
/// in its place or at the end of the file.
pub(crate) fn is_tap(bytes: &[u8]) -> bool {
    let marked_in_place = split_tap(bytes)
        .is_some_and(|(.., rest)| matches!(rest, [END, _, _] | [END, _, _, EOT, ..]));
    marked_in_place || matches!(bytes, [START, .., EOT, EOT, EOT, EOT])
}

pub(crate) fn read_kim(bytes: &[u8], wanted_id: Option<u8>) -> Result<Loaded, ReadError> {
    gather(Format::Kim, records(bytes, parse_kim)?, wanted_id)
}

pub(crate) fn read_tap(bytes: &[u8], wanted_id: Option<u8>) -> Result<Loaded, ReadError> {
    gather(Format::Tap, records(bytes, parse_tap)?, wanted_id)
}

pub(crate) fn write_kim(record: &Record) -> Result<Vec<u8>, WriteError> {
    let Record {
        id, address, bytes, ..
    } = record;
    let length = u16::try_from(bytes.len()).map_err(|_| WriteError::TooLong("65,535 bytes"))?;
    Ok([
        KIM_MAGIC,
        &address.to_le_bytes(),
        &length.to_le_bytes(),
        &[*id],
        bytes,
    ]
    .concat())
}

pub(crate) fn write_tap(record: &Record) -> Vec<u8> {
    let Record {
        id, address, bytes, ..
    } = record;
    let last = address + (bytes.len() - 1) as u16;
    let [first, last, sum] =
        [*address, last, tap_checksum(*address, last, bytes)].map(u16::to_le_bytes);
    [
        &[START, *id][..],
        &first,
        &last,
        bytes,
        &[END],
        &sum,
        &[EOT; 4],
    ]
    .concat()
}

/// A file has one record, unless someone has joined several files.
fn records(file: &[u8], parse: Parser) -> Result<Vec<(Place, Record)>, ReadError> {
    let (mut records, mut rest) = (Vec::new(), file);
    while records.is_empty() || !rest.is_empty() {
        let place = Place::Offset(file.len() - rest.len());
        let (record, after) = parse(rest).map_err(|cause| place.damaged(cause))?;
        records.push((place, record));
        let filler =
            |byte: &&u8| **byte == EOT || PADDING.contains(byte) || byte.is_ascii_whitespace();
        rest = &after[after.iter().take_while(filler).count()..];
    }
    Ok(records)
}

fn parse_kim(bytes: &[u8]) -> Result<(Record, &[u8]), String> {
    let rest = bytes
        .strip_prefix(KIM_MAGIC)
        .ok_or("a record should begin here, with KIM1")?;
    let (&[address_low, address_high, length_low, length_high, id], rest) = rest
        .split_first_chunk()
        .ok_or("the file ends inside the header")?;
    let address = u16::from_le_bytes([address_low, address_high]);
    let length = u16::from_le_bytes([length_low, length_high]);
    let (data, rest) = rest.split_at_checked(length.into()).ok_or_else(|| {
        format!(
            "the header promises {length} bytes, but the file ends after {}",
            rest.len()
        )
    })?;
    Ok((Record::new(id, address, data), rest))
}

fn parse_tap(bytes: &[u8]) -> Result<(Record, &[u8]), String> {
    if bytes.first() != Some(&START) {
        return Err("a record should begin here, with 2A".into());
    }
    let Some((record, last, &[END, sum_low, sum_high, ref rest @ ..])) = split_tap(bytes) else {
        return Err("the record is cut short, or doesn't end where its header says".into());
    };
    let stated = u16::from_le_bytes([sum_low, sum_high]);
    let actual = tap_checksum(record.address, last, &record.bytes);
    if stated != actual {
        return Err(format!(
            "the checksum is {stated:04X}, but the bytes add up to {actual:04X}"
        ));
    }
    Ok((record, rest))
}

/// The record, its last address, and all that follows its data.
fn split_tap(bytes: &[u8]) -> Option<(Record, u16, &[u8])> {
    let (&[START, id, first_low, first_high, last_low, last_high], rest) =
        bytes.split_first_chunk()?
    else {
        return None;
    };
    let first = u16::from_le_bytes([first_low, first_high]);
    let last = u16::from_le_bytes([last_low, last_high]);
    let (data, rest) = rest.split_at_checked(usize::from(last.checked_sub(first)?) + 1)?;
    Some((Record::new(id, first, data), last, rest))
}

fn tap_checksum(first: u16, last: u16, data: &[u8]) -> u16 {
    checksum(first, data).wrapping_add(checksum(last, &[]))
}
