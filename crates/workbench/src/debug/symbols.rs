//! Names for addresses, and the source lines behind them.

mod labels;
mod sources;
mod supplied;

use std::collections::{BTreeMap, BTreeSet};

use kim1_asm::{Region, monitor_address, monitor_name};
use kim1_board::monitor::ROM;

use super::lines::{Data, Files, SourceLine};
use crate::notation;
use supplied::Supplied;
pub use supplied::SuppliedSource;

/// What comes between a name and its scopes.
const SCOPE_MARKS: [char; 3] = [':', '@', '.'];

/// An address further than this past a name is not described by it.
const REACH: u16 = 0xFF;

/// Of the names for one address, only so many are considered for showing it.
const MOST_LABELS: usize = 16;

/// A program's names. The monitor's are always known, and yield to the program's.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// ld65 leaves scopes out, so a name can have several values.
    values: BTreeMap<String, BTreeSet<u16>>,
    /// The same values by each name in lower case, with its scopes and without.
    loose_values: BTreeMap<String, BTreeSet<u16>>,
    /// The names that can be read as hex, by that reading.
    hex_names: BTreeMap<u16, BTreeSet<String>>,
    /// Only the names that are known to be addresses.
    labels: BTreeMap<u16, Vec<String>>,
    /// Constants that instructions use as addresses, as `count = $10` is used.
    variables: BTreeMap<u16, String>,
    lines: BTreeMap<u16, SourceLine>,
    data: BTreeMap<u16, Data>,
    files: Files,
    /// What each statement put where, and its opcode. Only our own assembler says enough for this.
    regions: BTreeMap<u16, (Region, Option<u8>)>,
    /// What lies under all that.
    supplied: Supplied,
}

impl Symbols {
    fn add(&mut self, name: &str, value: u16, is_address: bool) {
        self.values.entry(name.into()).or_default().insert(value);
        let lower = name.to_ascii_lowercase();
        let bare = &lower[lower.rfind(SCOPE_MARKS).unwrap_or(0)..];
        for spelling in [&lower, bare, bare.trim_start_matches(SCOPE_MARKS)] {
            self.loose_values
                .entry(spelling.into())
                .or_default()
                .insert(value);
        }
        if let Ok(reading) = notation::address(name) {
            self.hex_names
                .entry(reading)
                .or_default()
                .insert(name.into());
        }
        if is_address {
            let names = self.labels.entry(value).or_default();
            if names.len() < MOST_LABELS {
                names.push(name.into());
            }
        }
    }

    /// The values of the program's name as it is written, or else of those that differ in case or
    /// have a scope more.
    pub(super) fn meanings(&self, name: &str) -> BTreeSet<u16> {
        let loose = || self.loose_values.get(&name.to_ascii_lowercase());
        let values = self.values.get(name).or_else(loose);
        values.cloned().unwrap_or_default()
    }

    /// The value of a name of the monitor's, unless the program means something else by it.
    pub(super) fn monitor_value(&self, name: &str) -> Option<u16> {
        let is_exact = !self.values.contains_key(name) && name == name.to_ascii_uppercase();
        monitor_address(name)
            .filter(|&value| is_exact || self.meanings(name).iter().all(|&own| own == value))
    }

    /// The files that this path could be one of.
    pub(super) fn files(&self, path: &str) -> &Files {
        &self.with_file(path).files
    }

    fn only_value(&self, name: &str) -> Option<u16> {
        only(self.values.get(name)?)
    }

    /// A warning, if the hex for this address is also a name for another.
    pub(crate) fn doubt(&self, address: u16) -> Option<String> {
        self.of_programs().find_map(|it| it.own_doubt(address))
    }

    fn own_doubt(&self, address: u16) -> Option<String> {
        let names = self.hex_names.get(&address).filter(|_| address > 0xFF)?;
        names.iter().find_map(|name| {
            let value = self.only_value(name).filter(|&value| value != address)?;
            Some(format!(
                "{name} is read as hex; for the name, which is {value:04X}, write .{name}"
            ))
        })
    }

    /// Why a word is not an address.
    pub(super) fn complaint(&self, word: &str) -> String {
        if let Some(bundled) = self.bundled().filter(|_| self.values.is_empty()) {
            return bundled.complaint(word);
        }
        let name = word.split(['+', '-']).next().unwrap_or(word);
        let meanings = self.meanings(name.strip_prefix('.').unwrap_or(name));
        let files = word
            .rsplit_once(':')
            .map(|(file, _)| self.files.matching(file));
        let word: String = word.chars().take(40).collect();
        if meanings.len() > 1 {
            let some = meanings.iter().take(8).map(|&address| self.cell(address));
            let some: Vec<String> = some.collect();
            return format!("{word:?} could be any of: {}", some.join(", "));
        }
        if let Some(files @ [_, _, ..]) = files.as_deref() {
            let some: Vec<&str> = files.iter().take(8).map(|file| &*file.path).collect();
            return format!("{word:?} could be in any of: {}", some.join(", "));
        }
        let distances = self
            .values
            .keys()
            .map(|name| (strsim::osa_distance(&word, name), name));
        match distances.min() {
            Some((1 | 2, name)) if name.len() > 2 => {
                format!("{word:?} is not an address or a known name; did you mean {name}?")
            }
            _ => format!("{word:?} is not an address: use hex from 0000 to FFFF, or a known name"),
        }
    }

    /// The names that have one value each.
    pub(super) fn values(&self) -> impl Iterator<Item = (&str, u16)> {
        let bundled = self.bundled().into_iter().flat_map(|it| &it.values);
        let unhidden = bundled.filter(|(name, _)| !self.values.contains_key(*name));
        let all = self.values.iter().chain(unhidden);
        all.filter_map(|(name, values)| Some((name.as_str(), only(values)?)))
    }

    /// Those of them that are words of a line of source.
    pub(super) fn values_in<'a>(&self, line: &'a str) -> impl Iterator<Item = (&'a str, u16)> {
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter_map(|word| Some((word, self.only_value(word)?)))
    }

    /// The most telling of an address's labels.
    pub(crate) fn label(&self, address: u16) -> Option<&str> {
        let names = self.labels.get(&address)?.iter().map(String::as_str);
        names.min_by_key(|name| (name.contains('@'), self.only_value(name).is_none()))
    }

    /// The name of this very address.
    #[doc(hidden)]
    pub fn name(&self, address: u16) -> Option<&str> {
        (self.own_name(address).or_else(|| monitor_name(address)))
            .or_else(|| self.supplied_at(address)?.own_name(address))
    }

    fn own_name(&self, address: u16) -> Option<&str> {
        (self.label(address)).or_else(|| self.variables.get(&address).map(String::as_str))
    }

    /// The name at or before an instruction, and how far past it that lies.
    fn nearest(&self, address: u16) -> Option<(&str, u16)> {
        let is_known = ROM.contains(&address) || self.line(address).is_some();
        let is_stray = !is_known && self.has_lines();
        let reach = if is_stray { 0 } else { REACH };
        (0..=reach.min(address)).find_map(|offset| {
            let base = address - offset;
            let label = self.label(base);
            let is_within_rom = ROM.contains(&base) && ROM.contains(&address);
            let monitors = || monitor_name(base).filter(|_| offset == 0 || is_within_rom);
            let supplied = || self.supplied_at(address)?.label(base);
            Some((label.or_else(monitors).or_else(supplied)?, offset))
        })
    }

    /// An instruction's address with the name at or before it, as `0205 loop+2`.
    #[doc(hidden)]
    pub fn place(&self, address: u16) -> String {
        match self.nearest(address) {
            Some((name, 0)) => format!("{address:04X} {name}"),
            Some((name, offset)) => format!("{address:04X} {name}+{offset:X}"),
            None => format!("{address:04X}"),
        }
    }

    /// An instruction of the program's by its line and name, as `sum.s:7 (loop+2)`, or by either.
    pub(crate) fn whereabouts(&self, address: u16) -> Option<String> {
        let place = Some(self.place(address)).filter(|_| !ROM.contains(&address))?;
        match (self.line(address), place.split_once(' ')) {
            (Some(line), Some((_, name))) => Some(format!("{line} ({name})")),
            (Some(line), None) => Some(line.to_string()),
            (None, name) => Some(name?.1.into()),
        }
    }

    /// A byte's address with its own name, if it has one.
    #[doc(hidden)]
    pub fn cell(&self, address: u16) -> String {
        match self.name(address) {
            Some(name) => format!("{address:04X} {name}"),
            None => format!("{address:04X}"),
        }
    }

    /// What each statement of the source put where, by address, with its opcode if it has one.
    pub(crate) fn regions(&self) -> impl Iterator<Item = &(Region, Option<u8>)> + Clone {
        self.regions.values()
    }

    /// The statement that took this address.
    pub(crate) fn region(&self, address: u16) -> Option<&Region> {
        let (first, (region, _)) = self.regions.range(..=address).next_back()?;
        (usize::from(address - first) < region.length).then_some(region)
    }

    /// Whether the source gave this address to a table or a variable.
    #[doc(hidden)]
    pub fn is_data(&self, address: u16) -> bool {
        self.data_at(address).is_some()
    }

    fn data_at(&self, address: u16) -> Option<&Data> {
        let own = self.data.range(..=address).next_back();
        let own = own.filter(|&(first, data)| usize::from(address - first) < data.length);
        let supplied = || self.layer_under(address)?.data_at(address);
        own.map(|(_, data)| data).or_else(supplied)
    }

    /// The supplied source for an address, unless the user's has put something there.
    fn layer_under(&self, address: u16) -> Option<&Symbols> {
        let is_own = self.lines.contains_key(&address) || self.region(address).is_some();
        (!is_own).then(|| self.supplied_at(address))?
    }

    /// The file and line that made the instruction or the data at an address.
    pub(crate) fn origin(&self, address: u16) -> Option<(&str, usize)> {
        let of_data = || self.data_at(address).map(|data| (&*data.file, data.line));
        (self.line(address).map(|line| (&*line.file, line.number))).or_else(of_data)
    }

    /// Those of the program's lowest instruction.
    pub(crate) fn first_origin(&self) -> Option<(&str, usize)> {
        self.origin(self.with_lines().next()?)
    }

    /// The path and the lines of the source that a path fits best.
    pub(crate) fn text(&self, path: &str) -> Option<(&str, &[String])> {
        self.files(path).text(path)
    }

    /// Whether any instruction of the program's has a line.
    #[doc(hidden)]
    pub fn has_lines(&self) -> bool {
        self.with_lines().next().is_some()
    }

    /// The addresses of those that have.
    pub(super) fn with_lines(&self) -> impl Iterator<Item = u16> {
        self.of_programs().flat_map(|it| it.lines.keys().copied())
    }

    /// The line of an instruction, unless that is the monitor's.
    pub(crate) fn programs_line(&self, address: u16) -> Option<&SourceLine> {
        self.of_programs().find_map(|it| it.lines.get(&address))
    }

    /// The source of the instruction that was assembled for an address.
    #[doc(hidden)]
    pub fn line(&self, address: u16) -> Option<&SourceLine> {
        (self.lines.get(&address)).or_else(|| self.layer_under(address)?.line(address))
    }
}

fn only(values: &BTreeSet<u16>) -> Option<u16> {
    values.first().copied().filter(|_| values.len() == 1)
}
