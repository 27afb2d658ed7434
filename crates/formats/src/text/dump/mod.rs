//! Hex dumps, with or without addresses.
//!
//! A dump has no checksums, so its shape is the only guard. [`Line`] says what each line is when
//! seen alone, and [`addressed`] or [`bare`] whether the lines make sense together. In an
//! assembly [`listing`], the source beside the bytes tells more.

mod addressed;
mod bare;
mod bytes;
mod fields;
mod line;
mod listing;
mod source;
mod words;

use bytes::{Bytes, LONG_RUN};
use line::Line;
use listing::Layout;

use super::{is_hex, quote};
use crate::{Advice, Loaded, Place, ReadError};

/// A text that may be a dump.
#[derive(Clone, Copy)]
pub(crate) struct Dump<'a> {
    text: &'a str,
    listing: Option<Layout>,
}

impl<'a> Dump<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        let listing = Layout::of(text);
        Self { text, listing }
    }

    /// How many characters are in lines that look like a dump's, be they sound or damaged.
    pub(crate) fn evidence(self) -> usize {
        let length_of_data = |(_, text, line): (usize, &str, Line)| match line {
            Line::Bytes(_, bytes) if !bytes.values.is_empty() => text.len(),
            Line::Damaged(_) if words::count_pairs(text) >= 3 => text.len(),
            _ => 0,
        };
        self.lines().map(length_of_data).sum()
    }

    pub(crate) fn read(self, at: Option<u16>) -> Result<Loaded, ReadError> {
        let first_address = self.lines().find_map(|(_, _, line)| line.address());
        let mut loaded = match first_address {
            Some(_) => addressed::read(self)?,
            None => bare::read(self, at)?,
        };
        if at.is_none() && first_address.is_some_and(|first| first.value == 0 && first.digits > 4) {
            loaded.notices.push(format!(
                "the addresses may be offsets in a file, as they count from 0; {}",
                Advice::MoveAddresses
            ));
        }
        check_single_digits(self, &mut loaded)?;
        Ok(loaded)
    }

    /// The lines that aren't blank: the number, text and meaning of each.
    fn lines(self) -> impl Iterator<Item = (usize, &'a str, Line)> {
        let (mut follows_run, mut expected) = (false, None);
        let numbered = (1..).zip(self.text.lines());
        let filled = numbered.filter(|(_, text)| !text.trim().is_empty());
        filled.map(move |(number, indented)| {
            let text = indented.trim();
            // The last line of bytes without spaces may be as short as an address.
            let is_run =
                is_hex(text) && text.len() % 2 == 0 && (follows_run || text.len() >= LONG_RUN);
            follows_run = is_run && text.len() >= LONG_RUN;
            let line = match self.listing {
                _ if is_run => Line::Bytes(None, Bytes::of_run(text)),
                Some(layout) => layout.line(indented, expected),
                None => Line::of(text),
            };
            if let Line::Bytes(address, bytes) = &line {
                let first = address.map(|address| address.value).or(expected);
                expected = first.map(|first| first + bytes.values.len() as u64);
            }
            (number, text, line)
        })
    }
}

/// Refuses a line that may or may not be data.
fn unclear(place: Place, text: &str) -> ReadError {
    place.damaged(format!(
        "can't tell whether {} is data; end an address with a colon, or begin a comment with ;",
        quote(text)
    ))
}

/// Woz-style dumps may leave out leading zeros, but if only one byte does, a digit went missing.
fn check_single_digits(dump: Dump, loaded: &mut Loaded) -> Result<(), ReadError> {
    let (mut count, mut place, mut is_last) = (0, None, false);
    for (number, _, line) in dump.lines() {
        if let Line::Bytes(_, bytes) = line {
            is_last = bytes.ends_in_single_digit;
            count += bytes.single_digits;
            place = place.or((count > 0).then_some(Place::Line(number)));
        }
    }
    match place {
        Some(place) if count == 1 && is_last && !dump.text.ends_with('\n') => {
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
