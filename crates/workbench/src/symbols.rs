//! Names for addresses, and the source lines behind them.

use std::cell::Cell;
use std::collections::BTreeMap;

use kim1_asm::{Assembly, Content, Cpu, Instruction, monitor_address, monitor_name};

use crate::notation;
use crate::script::SyntaxError;

/// An address further than this past a name is not described by it.
const REACH: u16 = 0xFF;

const MONITOR: std::ops::RangeInclusive<u16> = 0x1800..=0x1FFF;

/// A program's names. The monitor's are always known, and yield to the program's.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    values: BTreeMap<String, u16>,
    /// Only the names that are known to be addresses, and one for each.
    labels: BTreeMap<u16, String>,
    /// Constants that instructions use as addresses, as `count = $10` is used.
    variables: BTreeMap<u16, String>,
    lines: BTreeMap<u16, SourceLine>,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceLine {
    file: String,
    number: usize,
    pub text: String,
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
                let line = SourceLine {
                    file: name.into(),
                    number: region.line,
                    text: text.unwrap_or_default().trim().into(),
                };
                let at = usize::from(region.address.wrapping_sub(origin));
                let bytes = [0, 1, 2].map(|n| image.get(at + n).copied().unwrap_or(0));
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
            && let Some(name) = words.find(|&word| self.values.get(word) == Some(&address))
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
        self.values.insert(name.into(), value);
        if is_address {
            let label = self.labels.entry(value).or_insert_with(|| name.into());
            if is_local(label) && !is_local(name) {
                *label = name.into();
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
            .or_else(|| self.value(word.strip_prefix('.').unwrap_or(word)))
            .or_else(|| self.first_code_from(word))
    }

    /// The name as it is written, or else the only one that differs in case or has a scope more.
    fn value(&self, name: &str) -> Option<u16> {
        let resembles = |known: &str| {
            let bare = known
                .rfind([':', '@', '.'])
                .map_or(known, |at| &known[at..]);
            [known, bare, bare.trim_start_matches([':', '@', '.'])]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        };
        self.values.get(name).copied().or_else(|| {
            let exactly_the_monitors =
                monitor_address(name).filter(|_| name == name.to_ascii_uppercase());
            let mut alike = self.values.iter().filter(|(known, _)| resembles(known));
            let only = alike.next().filter(|_| alike.next().is_none());
            exactly_the_monitors
                .or(only.map(|(_, &value)| value))
                .or_else(|| monitor_address(name))
        })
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
        let word: String = word.chars().take(40).collect();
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
        self.values
            .iter()
            .map(|(name, &value)| (name.as_str(), value))
    }

    /// The name of this very address.
    pub(crate) fn name(&self, address: u16) -> Option<&str> {
        let own = self
            .labels
            .get(&address)
            .or_else(|| self.variables.get(&address));
        own.map(String::as_str).or_else(|| monitor_name(address))
    }

    /// An instruction's address with the name at or before it, as `0205 loop+2`.
    pub(crate) fn place(&self, address: u16) -> String {
        let is_stray =
            !self.lines.is_empty() && self.line(address).is_none() && !MONITOR.contains(&address);
        let reach = if is_stray { 0 } else { REACH };
        let nearest = (0..=reach.min(address)).find_map(|offset| {
            let base = address - offset;
            let label = self.labels.get(&base).map(String::as_str);
            let monitors = || monitor_name(base).filter(|_| offset == 0 || MONITOR.contains(&base));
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

    pub(crate) fn line(&self, address: u16) -> Option<&SourceLine> {
        self.lines.get(&address)
    }
}

fn is_local(name: &str) -> bool {
    name.contains('@')
}
