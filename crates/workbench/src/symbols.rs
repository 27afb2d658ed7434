//! Names for addresses, and the source lines behind them.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use kim1_asm::{Assembly, Content, Cpu, Instruction, monitor_address, monitor_name};
use kim1_board::Kim1;

use crate::addresses::ROM;
use crate::notation;
use crate::script::SyntaxError;

/// An address further than this past a name is not described by it.
const REACH: u16 = 0xFF;

/// Of the names for one address, only so many are considered for showing it.
const MOST_LABELS: usize = 16;

/// A program's names. The monitor's are always known, and yield to the program's.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// ld65 leaves scopes out, so a name can have several values.
    values: BTreeMap<String, BTreeSet<u16>>,
    /// Only the names that are known to be addresses.
    labels: BTreeMap<u16, Vec<String>>,
    /// Constants that instructions use as addresses, as `count = $10` is used.
    variables: BTreeMap<u16, String>,
    lines: BTreeMap<u16, SourceLine>,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceLine {
    file: String,
    number: usize,
    pub text: String,
    opcode: u8,
}

impl std::fmt::Display for SourceLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.number)
    }
}

impl Symbols {
    /// Learns a program's names and source lines.
    pub fn add_assembly(&mut self, assembly: &Assembly) {
        for symbol in assembly.symbols() {
            if let Ok(value) = symbol.value.try_into() {
                self.add(&symbol.name, value, symbol.is_label);
            }
        }
        let (image, origin) = (assembly.image(), assembly.origin().unwrap_or(0));
        for region in assembly.regions() {
            if region.content == Content::Code {
                let text = assembly.source_line(&region.file, region.line);
                let name = region.file.rsplit(['/', '\\']).next().unwrap_or_default();
                let at = usize::from(region.address.wrapping_sub(origin));
                let bytes = [0, 1, 2].map(|n| image.get(at + n).copied().unwrap_or(0));
                let line = SourceLine {
                    opcode: bytes[0],
                    file: name.into(),
                    number: region.line,
                    text: text.unwrap_or_default().trim().into(),
                };
                self.add_variable(
                    Instruction::decode(Cpu::Cmos, region.address, bytes),
                    &line.text,
                );
                self.lines.insert(region.address, line);
            }
        }
    }

    fn add_variable(&mut self, instruction: Instruction, source: &str) {
        let operand = Cell::new(None);
        instruction.text(|address| operand.replace(Some(address)));
        let mut words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
        if let Some(address) = operand.get()
            && let Some(name) = words.find(|&word| self.only_value(word) == Some(address))
        {
            self.variables.entry(address).or_insert_with(|| name.into());
        }
    }

    /// Learns the names in a label file, whose lines are `al 000200 .start`, as from ld65 and
    /// for VICE, or `start = $0200`, as from 64tass. After an error it has learnt nothing.
    pub fn add_labels(&mut self, text: &str) -> Result<(), SyntaxError> {
        let mut learnt = self.clone();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
            let line = line.split(';').next().unwrap_or_default();
            let line = line.trim_matches(|c: char| c.is_whitespace() || "\u{FEFF}\x1A".contains(c));
            if !line.is_empty() && learnt.add_label(line).is_none() {
                let cause = "expected a label, as in `al 000200 .start` or `start = $0200`";
                return Err(SyntaxError::new(number, cause.into()));
            }
        }
        *self = learnt;
        Ok(())
    }

    fn add_label(&mut self, line: &str) -> Option<()> {
        let (name, value, is_address) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["al", value, name] if value != "=" => {
                let value = u32::from_str_radix(value.trim_start_matches("C:"), 16).ok()?;
                (name.trim_start_matches('.'), value.try_into().ok(), true)
            }
            _ => {
                // 64tass also lists constants, strings and lists.
                let (name, value) = line.split_once('=')?;
                // With --dump-labels, the place of its definition comes first.
                let name = name.trim_end_matches(':').rsplit(": ").next()?;
                let (name, value) = (name.trim(), value.trim());
                match value.strip_prefix('$') {
                    Some(_) => (name, notation::address(value).ok(), true),
                    None => (name, value.parse().ok(), false),
                }
            }
        };
        let is_name =
            !name.is_empty() && name.chars().all(|c| !c.is_whitespace() && !c.is_control());
        // ld65 adds names of its own for each segment's size and place.
        let is_linkers = name.starts_with("__") && name.ends_with("__");
        if let Some(value) = value.filter(|_| is_name) {
            self.add(name, value, is_address && !is_linkers);
        }
        is_name.then_some(())
    }

    fn add(&mut self, name: &str, value: u16, is_address: bool) {
        self.values.entry(name.into()).or_default().insert(value);
        if is_address {
            let names = self.labels.entry(value).or_default();
            if names.len() < MOST_LABELS {
                names.push(name.into());
            }
        }
    }

    /// Hex, a name or `FILE:LINE`, with any `+` or `-` and hex after it. A leading `.` makes a
    /// name of something that could be hex.
    pub(crate) fn address(&self, word: &str) -> Result<u16, String> {
        if let Some(address) = self.plain_address(word) {
            return Ok(address);
        }
        let with_offset = || {
            let (base, offset) = word.split_at(word.rfind(['+', '-'])?);
            let (base, distance) = (
                self.plain_address(base)?,
                notation::address(&offset[1..]).ok()?,
            );
            match offset.starts_with('+') {
                true => base.checked_add(distance),
                false => base.checked_sub(distance),
            }
        };
        with_offset().ok_or_else(|| self.complaint(word))
    }

    fn plain_address(&self, word: &str) -> Option<u16> {
        notation::address(word)
            .ok()
            .or_else(|| only(&self.meanings(word)))
            .or_else(|| self.first_code_from(word))
    }

    /// The values of the name as it is written, or else of those that differ in case or have a
    /// scope more.
    fn meanings(&self, word: &str) -> BTreeSet<u16> {
        let name = word.strip_prefix('.').unwrap_or(word);
        let resembles = |known: &str| {
            let bare = known
                .rfind([':', '@', '.'])
                .map_or(known, |at| &known[at..]);
            [known, bare, bare.trim_start_matches([':', '@', '.'])]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        };
        let monitors = monitor_address(name);
        match self.values.get(name) {
            Some(values) => values.clone(),
            None if monitors.is_some() && name == name.to_ascii_uppercase() => {
                monitors.into_iter().collect()
            }
            None => {
                let alike = self.values.iter().filter(|(known, _)| resembles(known));
                let values: BTreeSet<u16> = alike.flat_map(|(_, values)| values).copied().collect();
                let monitors = monitors.filter(|_| values.is_empty());
                values.into_iter().chain(monitors).collect()
            }
        }
    }

    fn only_value(&self, name: &str) -> Option<u16> {
        only(self.values.get(name)?)
    }

    /// A warning, if the hex for this address is also a name for another.
    pub(crate) fn doubt(&self, address: u16) -> Option<String> {
        let (name, value) = self.values().find(|&(name, value)| {
            notation::address(name) == Ok(address) && value != address && address > 0xFF
        })?;
        Some(format!(
            "{name} is read as hex; for the name, which is {value:04X}, write .{name}"
        ))
    }

    /// The first instruction on or after `FILE:LINE`.
    fn first_code_from(&self, word: &str) -> Option<u16> {
        let (file, number) = word.rsplit_once(':')?;
        let (file, number) = (file.rsplit(['/', '\\']).next()?, number.parse().ok()?);
        let lines = self.lines.iter();
        lines
            .filter(|(_, line)| line.file == file && line.number >= number)
            .min_by_key(|(_, line)| line.number)
            .map(|(&address, _)| address)
    }

    fn complaint(&self, word: &str) -> String {
        let meanings = self.meanings(word.split(['+', '-']).next().unwrap_or(word));
        let word: String = word.chars().take(40).collect();
        if meanings.len() > 1 {
            let some = meanings.iter().take(8).map(|&address| self.cell(address));
            let some: Vec<String> = some.collect();
            return format!("{word:?} could be any of: {}", some.join(", "));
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

    pub(crate) fn values(&self) -> impl Iterator<Item = (&str, u16)> {
        let all = self.values.iter();
        all.filter_map(|(name, values)| Some((name.as_str(), only(values)?)))
    }

    /// The most telling of an address's labels.
    fn label(&self, address: u16) -> Option<&str> {
        let names = self.labels.get(&address)?.iter().map(String::as_str);
        names.min_by_key(|name| (name.contains('@'), self.only_value(name).is_none()))
    }

    /// The name of this very address.
    pub(crate) fn name(&self, address: u16) -> Option<&str> {
        self.label(address)
            .or_else(|| self.variables.get(&address).map(String::as_str))
            .or_else(|| monitor_name(address))
    }

    /// An instruction's address with the name at or before it, as `0205 loop+2`.
    pub(crate) fn place(&self, address: u16) -> String {
        let is_known = self.lines.contains_key(&address) || ROM.contains(&address);
        let is_stray = !self.lines.is_empty() && !is_known;
        let reach = if is_stray { 0 } else { REACH };
        let nearest = (0..=reach.min(address)).find_map(|offset| {
            let base = address - offset;
            let label = self.label(base);
            let monitors = || monitor_name(base).filter(|_| offset == 0 || ROM.contains(&base));
            Some((label.or_else(monitors)?, offset))
        });
        match nearest {
            Some((name, 0)) => format!("{address:04X} {name}"),
            Some((name, offset)) => format!("{address:04X} {name}+{offset:X}"),
            None => format!("{address:04X}"),
        }
    }

    /// A byte's address with its own name, if it has one.
    pub(crate) fn cell(&self, address: u16) -> String {
        match self.name(address) {
            Some(name) => format!("{address:04X} {name}"),
            None => format!("{address:04X}"),
        }
    }

    /// The source of the instruction here, unless another has taken its place.
    pub(crate) fn line(&self, kim: &Kim1, address: u16) -> Option<&SourceLine> {
        let line = self.lines.get(&address);
        line.filter(|line| line.opcode == kim.peek(address))
    }
}

fn only(values: &BTreeSet<u16>) -> Option<u16> {
    values.first().copied().filter(|_| values.len() == 1)
}
