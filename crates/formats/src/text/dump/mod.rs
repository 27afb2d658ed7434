//! Hex dumps, with or without addresses.
//!
//! A dump has no checksums, so its shape is the only guard. [`Line`] says what each line is when
//! seen alone, and [`addressed`] or [`bare`] whether the lines make sense together.

mod addressed;
mod bare;
mod bytes;
mod line;
mod words;

use bytes::{Bytes, LONG_RUN};
use line::Line;

use super::{is_hex, quote};
use crate::{Image, Loaded, Place, ReadError};

/// How many characters of a text are in lines that look like a dump's, be they sound or damaged.
pub(crate) fn evidence(text: &str) -> usize {
    let length_of_data = |(_, text, line): (usize, &str, Line)| match line {
        Line::Bytes(_, bytes) if !bytes.values.is_empty() => text.len(),
        Line::Damaged(_) if words::count_pairs(text) >= 3 => text.len(),
        _ => 0,
    };
    lines(text).map(length_of_data).sum()
}

pub(crate) fn read(text: &str, at: Option<u16>) -> Result<Loaded, ReadError> {
    let first_address = lines(text).find_map(|(_, _, line)| line.address());
    let mut loaded = match first_address {
        Some(_) => addressed::read(text)?,
        None => bare::read(text, at)?,
    };
    if at.is_none() && first_address.is_some_and(|first| first.value == 0 && first.digits > 4) {
        let notice =
            "the addresses may be offsets in a file, as they count from 0; --at moves them";
        loaded.notices.push(notice.into());
    }
    check_single_digits(text, &mut loaded)?;
    Ok(loaded)
}

/// Lays an image out for keying in: short lines that begin at round addresses, to check against
/// the display, and a blank line wherever AD must be pressed or a new page begins.
pub(crate) fn write(image: &Image) -> String {
    let mut text = String::new();
    for segment in image.segments() {
        for (address, byte) in segment.range().zip(segment.bytes()) {
            if address == segment.address() || address % 0x100 == 0 {
                text += &format!("\n\n{address:04X}:");
            } else if address % 8 == 0 {
                text += &format!("\n{address:04X}:");
            }
            text += &format!(" {byte:02X}");
        }
    }
    if let Some(start) = image.start {
        text += &format!("\n\n{start:04X} G");
    }
    format!("{}\n", text.trim_start())
}

/// The lines that aren't blank: the number, text and meaning of each.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, Line)> {
    let mut follows_run = false;
    let trimmed = (1..).zip(text.lines().map(str::trim));
    trimmed
        .filter(|(_, text)| !text.is_empty())
        .map(move |(number, text)| {
            // The last line of bytes without spaces may be as short as an address.
            let is_run =
                is_hex(text) && text.len() % 2 == 0 && (follows_run || text.len() >= LONG_RUN);
            follows_run = is_run && text.len() >= LONG_RUN;
            let line = if is_run {
                Line::Bytes(None, Bytes::of_run(text))
            } else {
                Line::of(text)
            };
            (number, text, line)
        })
}

/// Refuses a line that may or may not be data.
fn unclear(place: Place, text: &str) -> ReadError {
    place.damaged(format!(
        "can't tell whether {} is data; end an address with a colon, or begin a comment with ;",
        quote(text)
    ))
}

/// Woz-style dumps may leave out leading zeros, but if only one byte does, a digit went missing.
fn check_single_digits(text: &str, loaded: &mut Loaded) -> Result<(), ReadError> {
    let (mut count, mut place, mut is_last) = (0, None, false);
    for (number, _, line) in lines(text) {
        if let Line::Bytes(_, bytes) = line {
            is_last = bytes.ends_in_single_digit;
            count += bytes.single_digits;
            place = place.or((count > 0).then_some(Place::Line(number)));
        }
    }
    match place {
        Some(place) if count == 1 && is_last && !text.ends_with('\n') => {
            return Err(place.damaged("the file ends in the middle of a byte"));
        }
        Some(place) if count == 1 => {
            loaded.warn(format!(
                "{place}: one byte has a single digit, unlike all the others"
            ));
        }
        _ => {}
    }
    Ok(())
}
