//! Writes a surveyed image as source.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Formatter};

use super::survey::{SHORTEST_TEXT, Survey, Use, is_text};
use crate::instruction::Instruction;
use crate::names::monitor_name;
use crate::output::ADDRESS_SPACE;

const BYTES_PER_LINE: usize = 8;
/// The fewest equal bytes that are written as one `.res`.
const SHORTEST_FILL: usize = 16;
const LONGEST_TEXT: usize = 32;

pub(super) struct Writer<'a> {
    survey: &'a Survey,
    /// The addresses in the image that start a line and are referred to.
    labels: BTreeSet<usize>,
    /// The monitor's names for the addresses outside it that are referred to.
    equates: BTreeMap<u16, &'static str>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        let mut writer = Self {
            survey,
            labels: BTreeSet::new(),
            equates: BTreeMap::new(),
        };
        for instruction in (0..ADDRESS_SPACE).filter_map(|address| code(survey, address)) {
            let target = instruction.branch_target().map(|target| target as u16);
            for address in instruction.operand_address().into_iter().chain(target) {
                match writer.line_start(address) {
                    Some(start) => writer.labels.extend([start]),
                    None => writer
                        .equates
                        .extend(monitor_name(address).map(|name| (address, name))),
                }
            }
        }
        writer
    }

    /// The nearest place for a label at or before an address, if that is in the image.
    fn line_start(&self, address: u16) -> Option<usize> {
        self.survey.memory[usize::from(address)]?;
        self.survey.uses[..=address.into()]
            .iter()
            .rposition(|&byte| byte != Use::Operand)
    }

    fn name(&self, address: u16) -> Option<String> {
        let Some(start) = self.line_start(address) else {
            return self.equates.get(&address).map(|&name| name.into());
        };
        Some(match usize::from(address) - start {
            0 => label(start),
            offset => format!("{}+{offset}", label(start)),
        })
    }

    /// Writes the line for an address, and returns how many bytes it covers.
    fn write_line(&self, f: &mut Formatter, address: usize) -> Result<usize, fmt::Error> {
        let label = if self.labels.contains(&address) {
            label(address) + ":"
        } else {
            String::new()
        };
        let Some(instruction) = code(self.survey, address) else {
            let (statement, length) = self.data(address);
            writeln!(f, "{label:7} {statement:23} ; {address:04X}")?;
            return Ok(length);
        };
        // An assembler takes a label that it has not met yet to be outside zero page.
        let is_ahead = instruction
            .operand_address()
            .and_then(|operand| self.line_start(operand))
            > Some(address);
        let statement = instruction.spell(if is_ahead { "z:" } else { "" }, |address| {
            self.name(address)
        });
        let bytes: String = instruction
            .bytes()
            .iter()
            .map(|byte| format!(" {byte:02X}"))
            .collect();
        writeln!(f, "{label:7} {statement:23} ; {address:04X} {bytes}")?;
        if instruction.ends_flow()
            && self
                .survey
                .memory
                .get(address + instruction.bytes().len())
                .is_some_and(Option::is_some)
        {
            writeln!(f)?;
        }
        Ok(instruction.bytes().len())
    }

    /// A directive for some of the data from an address on, and how many bytes it covers.
    fn data(&self, start: usize) -> (String, usize) {
        let end = self
            .labels
            .range(start + 1..)
            .next()
            .copied()
            .unwrap_or(ADDRESS_SPACE);
        let from = |start: usize| {
            (start..end).map_while(|at| {
                self.survey.memory[at].filter(|_| self.survey.uses[at] == Use::Data)
            })
        };
        let fill = |at: usize, most: usize| {
            from(at)
                .take(most)
                .take_while(|&byte| Some(byte) == self.survey.memory[at])
                .count()
        };
        let text = |at: usize| -> String {
            from(at)
                .take(LONGEST_TEXT)
                .take_while(is_text)
                .map(char::from)
                .collect()
        };
        let is_special =
            |at: usize| fill(at, SHORTEST_FILL) == SHORTEST_FILL || text(at).len() >= SHORTEST_TEXT;

        match (fill(start, usize::MAX), text(start)) {
            (length @ SHORTEST_FILL.., _) => (
                format!(
                    ".res {length}, ${:02X}",
                    self.survey.memory[start].unwrap_or(0)
                ),
                length,
            ),
            (_, text) if text.len() >= SHORTEST_TEXT => (format!(".byte \"{text}\""), text.len()),
            _ => {
                let plain = (start..)
                    .zip(from(start))
                    .take(BYTES_PER_LINE)
                    .take_while(|&(at, _)| !is_special(at));
                let bytes: Vec<String> = plain.map(|(_, byte)| format!("${byte:02X}")).collect();
                (format!(".byte {}", bytes.join(",")), bytes.len())
            }
        }
    }
}

impl fmt::Display for Writer<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "        .setcpu \"{}\"", self.survey.cpu.name())?;
        if !self.equates.is_empty() {
            writeln!(f)?;
        }
        for (address, name) in &self.equates {
            writeln!(
                f,
                "{name:7} = ${address:0digits$X}",
                digits = if *address <= 0xFF { 2 } else { 4 }
            )?;
        }
        let mut address = 0;
        for run in self
            .survey
            .memory
            .chunk_by(|a, b| a.is_some() == b.is_some())
        {
            let end = address + run.len();
            if run[0].is_some() {
                writeln!(f, "\n        .org ${address:04X}")?;
                while address < end {
                    address += self.write_line(f, address)?;
                }
            }
            address = end;
        }
        Ok(())
    }
}

fn code(survey: &Survey, address: usize) -> Option<Instruction> {
    (survey.uses[address] == Use::Opcode)
        .then(|| survey.instruction(address))
        .flatten()
}

/// In a dump of the ROM, the labels are the monitor's own.
fn label(address: usize) -> String {
    monitor_name(address as u16).map_or_else(|| format!("L{address:04X}"), String::from)
}
