//! Where to look for room, in a program that does not fit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use kim1_asm::{Content, Effect, Instruction, Operand, Region};
use kim1_board::Kim1;

use super::source::Source;
use super::verdict::{ByteUse, Verdict};
use crate::debug::Symbols;
use crate::diagnose::Usage;
use crate::notation::byte_count;
use crate::opcodes::decode;

/// So many of each kind are listed.
const MOST: usize = 8;

/// Lists of lines, each list under its heading. It displays as those that are not empty.
pub struct Savings(Vec<(&'static str, Vec<String>)>);

impl Savings {
    pub(crate) fn new(kim: &Kim1, usage: &Usage, symbols: &Symbols) -> Option<Savings> {
        let verdict = Some(Verdict::new(kim, usage, symbols)).filter(|it| it.outside_bytes > 0)?;
        let source = Source::new(kim, usage, symbols);
        let code = match source.code.is_empty() {
            true => code_that_ran(kim, usage),
            false => source.code.clone(),
        };
        let operands = code.iter().filter_map(|&(address, instruction)| {
            let operand = instruction.operand()?;
            (operand.has_shorter_form).then_some((address, instruction, operand))
        });
        let (long, variables): (Vec<_>, Vec<_>) = operands.partition(|it| it.2.address <= 0xFF);
        let long = long.into_iter().map(|(address, instruction, _)| {
            let text = instruction.text(|address| symbols.name(address));
            let line = symbols.line(address).map(|line| format!(" ({line})"));
            format!("{address:04X}: {text}{}", line.unwrap_or_default())
        });
        let variables = variables.into_iter().map(|(.., operand)| operand).collect();
        let has_room = verdict.uses[..0x100].contains(&ByteUse::Free);
        let variables = movable(variables, usage, symbols).filter(|_| has_room);
        Some(Savings(vec![
            ("The largest routines and tables", largest(&source, symbols)),
            ("Free", verdict.free_stretches()),
            (
                "Absolute addresses in zero page, a byte too long",
                long.collect(),
            ),
            (
                "Variables that would take less code in zero page",
                variables.collect(),
            ),
        ]))
    }
}

impl fmt::Display for Savings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, lines) in self.0.iter().filter(|(_, lines)| !lines.is_empty()) {
            writeln!(f, "\n{heading}:")?;
            for line in lines.iter().take(MOST) {
                writeln!(f, "  {line}")?;
            }
            if lines.len() > MOST {
                writeln!(f, "  and {} more", lines.len() - MOST)?;
            }
        }
        Ok(())
    }
}

/// Without a source, each stretch that has run is read from its beginning.
fn code_that_ran(kim: &Kim1, usage: &Usage) -> Vec<(u16, Instruction)> {
    let (mut code, mut next) = (Vec::new(), 0);
    for (address, _) in usage.program().filter(|(_, marks)| marks.run) {
        if usize::from(address) >= next {
            let instruction = decode(kim, address, kim.peek(address));
            next = usize::from(address) + instruction.bytes().len();
            code.push((address, instruction));
        }
    }
    code
}

/// The bytes of RAM that are written by their absolute address, the most often named first.
fn movable(
    operands: Vec<Operand>,
    usage: &Usage,
    symbols: &Symbols,
) -> impl Iterator<Item = String> {
    let mut uses = BTreeMap::<u16, (usize, bool)>::new();
    for Operand {
        address, effect, ..
    } in operands
    {
        let (count, is_written) = uses.entry(address).or_default();
        (*count, *is_written) = (*count + 1, *is_written || effect == Effect::Write);
    }
    let is_variable = |address: u16| {
        let is_code = symbols
            .region(address)
            .map_or(usage.marks(address).run, |region| {
                region.content == Content::Code
            });
        !is_code && (Usage::is_own(address) || !usage.is_lawful(address))
    };
    let uses = uses
        .into_iter()
        .filter(|&(address, (_, is_written))| is_written && is_variable(address));
    let mut uses: Vec<_> = uses.collect();
    uses.sort_by_key(|&(_, (count, _))| Reverse(count));
    let line =
        |(address, (count, _))| format!("{} saves {}", symbols.cell(address), byte_count(count));
    uses.into_iter().map(line)
}

/// A table runs from its label to the next. A routine does too, but takes in the labels that are
/// only branched to or fallen into.
fn largest(source: &Source, symbols: &Symbols) -> Vec<String> {
    let targets = |effect| -> BTreeSet<u16> {
        let operands = source.code.iter().filter_map(|(_, it)| it.operand());
        operands
            .filter(|it| it.effect == effect)
            .map(|it| it.address)
            .collect()
    };
    let (called, branched_to) = (targets(Effect::Call), targets(Effect::Branch));
    let ends = source.code.iter().filter(|(_, it)| it.ends_flow());
    let ends: BTreeSet<u16> = ends.map(|&(address, _)| address).collect();
    let belong_together = |before: &&Region, after: &&Region| {
        let at = after.address;
        let is_routine =
            called.contains(&at) || ends.contains(&before.address) && !branched_to.contains(&at);
        let is_named = symbols.label(at).is_some_and(|name| !name.contains('@'));
        let begins = is_named && (after.content != Content::Code || is_routine);
        usize::from(before.address) + before.length == at.into()
            && before.content == after.content
            && !begins
    };
    let pieces = source.regions.chunk_by(belong_together);
    let mut pieces: Vec<(usize, &Region)> = pieces
        .map(|piece| (piece.iter().map(|region| region.length).sum(), piece[0]))
        .collect();
    pieces.sort_by_key(|&(length, _)| Reverse(length));
    let line = |(length, first): (usize, &Region)| {
        let kind = match first.content {
            Content::Code => "code",
            Content::Reserved => "reserved",
            _ => "data",
        };
        let place = symbols.cell(first.address);
        format!(
            "{length:>5}  {place}, {kind} ({}, line {})",
            first.file, first.line
        )
    };
    pieces.into_iter().map(line).collect()
}
