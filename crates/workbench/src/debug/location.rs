//! An address that remembers how it was named, so that it can follow an edited program.

use std::collections::BTreeSet;

use super::Symbols;
use super::statement::Statement;
use crate::notation;

/// An address, a name or a line, with an offset, and the addresses that it last stood for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    anchor: Anchor,
    offset: i32,
    /// At least one.
    addresses: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Anchor {
    /// Hex, or a name of the monitor's or a bundled program's.
    Address(u16),
    /// A name of the program's. It never comes to mean the monitor's namesake.
    Name(String),
    Line(String, usize),
    /// A line that moves with its text.
    Statement(Statement),
}

impl From<u16> for Location {
    fn from(address: u16) -> Location {
        Location {
            anchor: Anchor::Address(address),
            offset: 0,
            addresses: vec![address],
        }
    }
}

impl Location {
    /// Reads hex, a name or `FILE:LINE`, with any `+` or `-` and hex after it. A leading `.` makes
    /// a name of something that could be hex.
    pub fn parse(word: &str, symbols: &Symbols) -> Result<Location, String> {
        let with_offset = || {
            let (base, offset) = word.split_at(word.rfind(['+', '-'])?);
            let distance = i32::from(notation::address(&offset[1..]).ok()?);
            let sign = if offset.starts_with('+') { 1 } else { -1 };
            Location::find(base, sign * distance, symbols)
        };
        let found = Location::find(word, 0, symbols).or_else(with_offset);
        found.ok_or_else(|| symbols.complaint(word))
    }

    /// The first instruction on or after a line. Unlike `FILE:LINE`, it stays with that instruction
    /// when lines are added or taken away above it.
    pub fn of_statement(file: &str, line: usize, symbols: &Symbols) -> Option<Location> {
        let statement = Statement::at(file, line, symbols)?;
        let addresses = symbols.files(file).addresses(file, statement.line)?;
        Some(Location {
            anchor: Anchor::Statement(statement),
            offset: 0,
            addresses: addresses.into_iter().collect(),
        })
    }

    /// Its file and line, if it was named by them.
    pub fn line(&self) -> Option<(&str, usize)> {
        match &self.anchor {
            Anchor::Line(file, line) | Anchor::Statement(Statement { file, line, .. }) => {
                Some((file, *line))
            }
            Anchor::Address(_) | Anchor::Name(_) => None,
        }
    }

    fn find(word: &str, offset: i32, symbols: &Symbols) -> Option<Location> {
        let name = word.strip_prefix('.').unwrap_or(word);
        let place = word.rsplit_once(':');
        let place = place.and_then(|(file, line)| Some((file, line.parse().ok()?)));
        let is_name = place.is_none() && !name.contains(['+', '-']);
        let fixed = (notation::address(word).ok())
            .or_else(|| is_name.then(|| symbols.supplied_value(name))?)
            .or_else(|| symbols.monitor_value(name));
        let anchor = match fixed {
            Some(address) => Anchor::Address(address),
            None if symbols.meanings(name).len() == 1 => Anchor::Name(name.into()),
            None => {
                let (file, line) = place?;
                Anchor::Line(symbols.supplied_path(file).unwrap_or(file).into(), line)
            }
        };
        let addresses = Vec::new();
        let mut location = Location {
            anchor,
            offset,
            addresses,
        };
        location.resolve(symbols).ok().map(|()| location)
    }

    /// Looks its name up again. If that fails it keeps its addresses, and returns the name.
    pub(super) fn resolve(&mut self, symbols: &Symbols) -> Result<(), String> {
        if let Anchor::Statement(statement) = &mut self.anchor {
            statement.follow(symbols);
        }
        let bases = match &self.anchor {
            Anchor::Address(address) => Some(BTreeSet::from([*address])),
            Anchor::Name(name) => Some(symbols.meanings(name)).filter(|all| all.len() == 1),
            Anchor::Line(file, line) | Anchor::Statement(Statement { file, line, .. }) => {
                symbols.files(file).addresses(file, *line)
            }
        };
        let shifted = |&base: &u16| u16::try_from(i32::from(base) + self.offset).ok();
        let addresses = bases.and_then(|bases| bases.iter().map(shifted).collect());
        self.addresses = addresses.ok_or_else(|| match &self.anchor {
            Anchor::Address(address) => format!("{address:04X}"),
            Anchor::Name(name) => name.clone(),
            Anchor::Line(file, line) | Anchor::Statement(Statement { file, line, .. }) => {
                format!("{file}:{line}")
            }
        })?;
        Ok(())
    }

    /// Its lowest address.
    pub fn address(&self) -> u16 {
        self.addresses[0]
    }

    /// There are several only for a line in the body of a macro or repeat.
    pub fn addresses(&self) -> &[u16] {
        &self.addresses
    }
}
