//! Hex dumps, with or without addresses.
//!
//! A dump has no checksums, so its shape is the only guard. [`line`] says what each line is when
//! seen alone, and this module whether the lines make sense together.

mod line;

use line::{Address, Line};

use crate::{Format, Image, Loaded, Place, ReadError};

/// How much of a text looks like a dump, be it sound or damaged.
pub(crate) struct Evidence {
    pub(crate) lines: usize,
    pub(crate) characters: usize,
}

pub(crate) fn evidence(text: &str) -> Evidence {
    let is_data = |text: &&str| match Line::of(text) {
        Line::Bytes { bytes, .. } => !bytes.values.is_empty(),
        Line::Damaged(_) => line::count_pairs(text) >= 3,
        _ => false,
    };
    let lengths = text.lines().filter(is_data).map(str::len);
    let (lines, characters) =
        lengths.fold((0, 0), |(lines, sum), length| (lines + 1, sum + length));
    Evidence { lines, characters }
}

pub(crate) fn read(text: &str, at: Option<u16>) -> Result<Loaded, ReadError> {
    let first_address = lines(text).find_map(|(_, _, line)| match line {
        Line::Bytes { address, .. } => address,
        _ => None,
    });
    let mut loaded = match first_address {
        Some(_) => Addressed::read(text)?,
        None => read_bare(text, at)?,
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
        text += &format!("\n\n{start:04X}R");
    }
    format!("{}\n", text.trim_start())
}

/// The lines that aren't blank: the number, text and meaning of each.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, Line)> {
    let filled = (1..)
        .zip(text.lines())
        .filter(|(_, text)| !text.trim().is_empty());
    filled.map(|(number, text)| (number, text, Line::of(text)))
}

/// Without addresses, a lost line would shift all that follows. So prose is safe only before and
/// after the bytes.
fn read_bare(text: &str, at: Option<u16>) -> Result<Loaded, ReadError> {
    let (mut all, mut start, mut warnings, mut prose) = (Vec::new(), None, Vec::new(), Vec::new());
    for (number, text, line) in lines(text) {
        let place = Place::Line(number);
        match line {
            Line::Bytes { bytes, .. } => {
                for (place, text) in prose.drain(..) {
                    if line::count_pairs(text) > 0 && line::is_terse(text) {
                        return Err(Place::damaged(place, line::unclear(text)));
                    }
                    warnings.push(format!("{place}: this text among the bytes was left out"));
                }
                all.extend(bytes.values);
            }
            Line::Prose if !all.is_empty() => prose.push((place, text)),
            Line::Prose | Line::Comment => {}
            Line::Run(address) => start = Some((place, address)),
            Line::Number(_) | Line::Repeat => return Err(place.damaged(line::unclear(text))),
            Line::Damaged(cause) => return Err(place.damaged(cause)),
        }
    }
    let mut loaded = Loaded::without_address(Format::Dump, &all, at)?;
    warnings
        .into_iter()
        .for_each(|warning| loaded.warn(warning));
    if let Some((place, address)) = start {
        loaded.start_at(place, address)?;
    }
    Ok(loaded)
}

/// Reads a dump that has addresses.
struct Addressed {
    loaded: Loaded,
    /// The last line of bytes.
    last: Option<Row>,
    /// Where a `*` awaits the address that ends its repeats.
    repeat: Option<Place>,
    /// A first address without a colon could be two bytes that lost their space.
    sure_of_address: bool,
}

struct Row {
    number: usize,
    address: u64,
    bytes: Vec<u8>,
}

impl Row {
    fn end(&self) -> u64 {
        self.address + self.bytes.len() as u64
    }
}

impl Addressed {
    fn read(text: &str) -> Result<Loaded, ReadError> {
        let addresses = lines(text).filter_map(|(_, _, line)| match line {
            Line::Bytes { address, .. } => address,
            _ => None,
        });
        let sure_of_address = addresses
            .enumerate()
            .any(|(index, address)| index > 0 || address.is_marked);
        let mut dump = Self {
            loaded: Loaded::new(Format::Dump),
            last: None,
            repeat: None,
            sure_of_address,
        };
        for (number, text, line) in lines(text) {
            dump.take(number, text, line)?;
        }
        match dump.repeat {
            Some(place) => Err(place.damaged("no address follows to say how far this * repeats")),
            None => Ok(dump.loaded),
        }
    }

    fn take(&mut self, number: usize, text: &str, line: Line) -> Result<(), ReadError> {
        let place = Place::Line(number);
        match line {
            Line::Bytes {
                address: Some(address),
                bytes,
            } => {
                let address = self.advance_to(place, address)?;
                self.check_gap(number, address, bytes.values.len());
                self.store(Row {
                    number,
                    address,
                    bytes: bytes.values,
                })
            }
            Line::Bytes {
                address: None,
                bytes,
            } => {
                let is_continuation = |last: &&Row| {
                    let is_close = number == last.number + 1 || last.bytes.is_empty();
                    let is_no_page_number =
                        bytes.values.len() > 2 || text.trim_start().starts_with(':');
                    self.sure_of_address && self.repeat.is_none() && (is_close || is_no_page_number)
                };
                match self.last.as_ref().filter(is_continuation) {
                    _ if line::is_column_heading(text) && self.last.is_none() => Ok(()),
                    Some(last) => self.store(Row {
                        number,
                        address: last.end(),
                        bytes: bytes.values,
                    }),
                    None => Err(place.damaged("these bytes have no address, but others have")),
                }
            }
            // hexdump and od close with the address after the last byte.
            Line::Number(address) => {
                let address = self.advance_to(place, address)?;
                match &self.last {
                    Some(last) if last.end() != address => Err(place.damaged(line::unclear(text))),
                    _ => Ok(()),
                }
            }
            Line::Repeat => {
                self.repeat = self.last.as_ref().map(|_| place);
                Ok(())
            }
            Line::Run(address) => self.loaded.start_at(place, address),
            Line::Damaged(_) if line::is_column_heading(text) => Ok(()),
            Line::Damaged(cause) => Err(place.damaged(cause)),
            Line::Prose | Line::Comment => Ok(()),
        }
    }

    /// Settles what an address is, and carries out a `*` up to it.
    fn advance_to(&mut self, place: Place, address: Address) -> Result<u64, ReadError> {
        if address.digits == line::OD_DIGITS
            && let Some(last) = &self.last
        {
            // od counts in octal and hexdump in hex, and only the bytes so far tell which.
            let octal = u64::from_str_radix(&format!("{:X}", address.value), 8);
            if self.repeat.is_none() && (address.value == last.end() || octal == Ok(last.end())) {
                return Ok(last.end());
            }
            return Err(
                place.damaged("this address could be octal or hex; dump with od -Ax or xxd")
            );
        }
        if let Some(repeat) = self.repeat.take() {
            while let Some(last) = self
                .last
                .as_ref()
                .filter(|last| last.end() != address.value)
            {
                if last.bytes.is_empty() || last.end() > address.value {
                    return Err(
                        repeat.damaged("repeating the line above doesn't lead to the next address")
                    );
                }
                self.store(Row {
                    address: last.end(),
                    bytes: last.bytes.clone(),
                    ..*last
                })?;
            }
        }
        Ok(address.value)
    }

    /// In a table, a line that stops just short of the next has probably lost a byte.
    fn check_gap(&mut self, number: usize, address: u64, width: usize) {
        if let Some(last) = &self.last
            && number == last.number + 1
            && last.bytes.len() >= 4
            && (last.end() + 1..=last.end() + width.max(last.bytes.len()) as u64).contains(&address)
        {
            let (place, first, last) = (Place::Line(number), last.end(), address - 1);
            self.loaded.warn(format!(
                "{place}: no bytes were given for {first:04X}-{last:04X}"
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

/// Woz-style dumps may leave out leading zeros, but if only one byte does, a digit went missing.
fn check_single_digits(text: &str, loaded: &mut Loaded) -> Result<(), ReadError> {
    let (mut count, mut place, mut is_last) = (0, None, false);
    for (number, _, line) in lines(text) {
        if let Line::Bytes { bytes, .. } = line {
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
