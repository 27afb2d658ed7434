//! A dump with addresses, which show whether its lines follow on from each other.

use super::line::{Address, Line, is_column_heading};
use super::{Dump, unclear};
use crate::{Format, Loaded, Place, ReadError};

/// The width of od's addresses, which are octal, and of hexdump's, which are hex.
const OD_DIGITS: usize = 7;

struct Reader {
    loaded: Loaded,
    /// The last line of bytes.
    last: Option<Row>,
    /// Where a `*` awaits the address that ends its repeats.
    repeat: Option<Place>,
    /// How many bytes have come from repeats, which could otherwise take any time.
    repeated: usize,
    /// A sole address without a colon could be two bytes that lost their space.
    is_surely_addressed: bool,
    is_listing: bool,
    /// Lines that may have lost their bytes, with their addresses.
    doubts: Vec<(Place, u64)>,
}

struct Row {
    number: usize,
    address: u64,
    bytes: Vec<u8>,
}

pub(super) fn read(dump: Dump) -> Result<Loaded, ReadError> {
    let mut addresses = dump.lines().filter_map(|(_, _, line)| line.address());
    let is_marked = addresses.next().is_some_and(|first| first.is_marked);
    let mut reader = Reader {
        loaded: Loaded::new(Format::Dump),
        last: None,
        repeat: None,
        repeated: 0,
        is_surely_addressed: is_marked || addresses.next().is_some(),
        is_listing: dump.listing.is_some(),
        doubts: Vec::new(),
    };
    for (number, text, line) in dump.lines() {
        reader.take(number, text, line)?;
    }
    reader.check_doubts()?;
    match reader.repeat {
        Some(place) => Err(place.damaged("no address follows to say how far this * repeats")),
        None => Ok(reader.loaded),
    }
}

impl Row {
    fn end(&self) -> u64 {
        self.address + self.bytes.len() as u64
    }
}

impl Reader {
    fn take(&mut self, number: usize, text: &str, line: Line) -> Result<(), ReadError> {
        let place = Place::Line(number);
        match line {
            Line::Bytes(Some(address), bytes) => {
                let address = self.advance_to(place, address)?;
                let row = Row {
                    number,
                    address,
                    bytes: bytes.values,
                };
                self.check_gap(&row);
                self.store(row)
            }
            Line::Bytes(None, _) if self.last.is_none() && is_column_heading(text) => Ok(()),
            Line::Bytes(None, bytes) => self.continue_row(number, text, bytes.values),
            // hexdump and od close with the address after the last byte.
            Line::Number(address) => {
                let address = self.advance_to(place, address)?;
                match &self.last {
                    Some(last) if last.end() != address => Err(unclear(place, text)),
                    _ => Ok(()),
                }
            }
            Line::Repeat => {
                self.repeat = self.last.as_ref().map(|_| place);
                Ok(())
            }
            Line::Run(address) => self.loaded.start_at(place, address),
            Line::Damaged(_) if is_column_heading(text) => Ok(()),
            Line::Damaged(cause) => Err(place.damaged(cause)),
            Line::Doubtful(address) => {
                self.doubts.push((place, address));
                Ok(())
            }
            Line::Prose | Line::Comment => Ok(()),
        }
    }

    /// Bytes without an address go on from the last line, unless they could be a page number.
    fn continue_row(&mut self, number: usize, text: &str, bytes: Vec<u8>) -> Result<(), ReadError> {
        if let Some(last) = &self.last
            && self.is_surely_addressed
            && self.repeat.is_none()
            && (bytes.len() > 2
                || text.starts_with(':')
                || number == last.number + 1
                || last.bytes.is_empty())
        {
            return self.store(Row {
                number,
                address: last.end(),
                bytes,
            });
        }
        Err(Place::Line(number).damaged("these bytes have no address, but others have"))
    }

    /// Settles what an address is, and carries out a `*` up to it.
    fn advance_to(&mut self, place: Place, address: Address) -> Result<u64, ReadError> {
        if let Some(last) = self.last.as_ref().filter(|_| address.digits == OD_DIGITS) {
            let as_octal = u64::from_str_radix(&format!("{:X}", address.value), 8);
            let follows_on = address.value == last.end() || as_octal == Ok(last.end());
            if follows_on && self.repeat.is_none() {
                return Ok(last.end());
            }
            return Err(place.damaged("this address could be octal or hex; use od -Ax or xxd"));
        }
        if let Some(star) = self.repeat.take() {
            while let Some(last) = self.last.take_if(|last| last.end() != address.value) {
                if last.bytes.is_empty() || last.end() > address.value {
                    return Err(star.damaged("repeats of the line above miss the next address"));
                }
                self.repeated += last.bytes.len();
                if self.repeated > 0x1_0000 {
                    return Err(star.damaged("the repeats come to more than all of memory"));
                }
                self.store(Row {
                    address: last.end(),
                    ..last
                })?;
            }
        }
        Ok(address.value)
    }

    /// A doubtful line did lose its bytes if its address is empty, and next to the program.
    fn check_doubts(&self) -> Result<(), ReadError> {
        let is_loaded = |at: u64| {
            at.try_into()
                .is_ok_and(|at| self.loaded.image.get(at).is_some())
        };
        let is_hole = |at: u64| !is_loaded(at) && (at.saturating_sub(1)..=at + 3).any(is_loaded);
        match self.doubts.iter().find(|&&(_, address)| is_hole(address)) {
            Some((place, address)) => {
                Err(place.damaged(format!("the bytes for {address:04X} can't be made out")))
            }
            None => Ok(()),
        }
    }

    /// In a table, a row that stops just short of the next has probably lost a byte. A listing may
    /// have lost a line, or show only the first of a directive's bytes.
    fn check_gap(&mut self, row: &Row) {
        let is_slip = |last: &Row, gap: u64| match (self.is_listing, last.bytes.len()) {
            (true, 1..) => gap <= 3 || gap < 0x100 && !row.address.is_multiple_of(0x10),
            (_, length) => length >= 4 && gap <= row.bytes.len().max(length) as u64,
        };
        if let Some(last) = &self.last
            && row.number == last.number + 1
            && let Some(gap @ 1..) = row.address.checked_sub(last.end())
            && is_slip(last, gap)
        {
            let (place, from, to) = (Place::Line(row.number), last.end(), row.address - 1);
            self.loaded.warn(format!(
                "{place}: no bytes were given for {from:04X}-{to:04X}"
            ));
        }
    }

    fn store(&mut self, row: Row) -> Result<(), ReadError> {
        self.loaded
            .store(Place::Line(row.number), row.address, &row.bytes)?;
        self.last = Some(row);
        Ok(())
    }
}
