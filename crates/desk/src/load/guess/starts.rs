//! Where a program might begin, the likeliest first.
//!
//! The order is fixed, since signs of life mislead: a jump into the middle of a game usually finds
//! its display loop, while the right start may wait for a key in the dark.

use std::cmp::Reverse;

use super::code::Code;
use super::workshop::Subject;
use crate::load::plan::{Plan, StartFrom};
use crate::load::program::Program;

const RESET_VECTOR: u16 = 0xFFFC;

/// Only so many of an image's ranges are looked at, and so many places inside them.
const MOST_RANGES: usize = 8;
const MOST_INSIDE: usize = 12;

/// What sources call their entries.
const LABELS: [&str; 7] = ["start", "main", "reset", "cold", "init", "begin", "entry"];

/// Whether the start is the user's own word: an option, or a source's `.end`.
pub(super) fn is_fixed(plan: &Plan) -> bool {
    let source = stating(&plan.programs).and_then(Program::assembly);
    plan.start_from == StartFrom::Option || source.is_some_and(|source| source.names_start())
}

/// Whether a file names the start, which is more than being a source with a first instruction.
pub(super) fn is_named(programs: &[Program]) -> bool {
    stating(programs).is_some_and(|it| it.assembly().is_none_or(|source| source.names_start()))
}

fn stating(programs: &[Program]) -> Option<&Program> {
    programs.iter().find(|it| it.image.start.is_some())
}

/// The starts to try when the first has failed.
pub(super) fn instead_of<'a>(
    first: u16,
    subject: &'a Subject,
    programs: &[Program],
) -> impl Iterator<Item = u16> + use<'a> {
    let source = stating(programs).and_then(Program::assembly);
    let symbols = source.iter().flat_map(|source| source.symbols());
    let labelled = symbols.filter(|it| it.is_label && LABELS.contains(&&*it.name.to_lowercase()));
    let labelled = Vec::from_iter(labelled.filter_map(|label| label.value.try_into().ok()));
    let (code, is_source) = (&subject.code, source.is_some());
    let leads_to_first = move |start: u16| code.reach([start]).has(first);
    // To begin in a later part of a program that is faulty, misplaced or short of a part would only
    // hide that.
    let is_documented = |opcode| code.is_documented(opcode);
    let is_code = code.opcodes_from(first).take(4).all(is_documented);
    let own = code.opens_well(first).then(|| code.reach([first]));
    let others: Box<dyn Iterator<Item = u16>> = match &own {
        Some(own) if is_code && own.has_loose_end => Box::new(usual(subject).into_iter()),
        _ => Box::new(all(subject)),
    };
    let is_later = move |start| own.as_ref().is_some_and(|own| own.has(start));
    let others = others.filter(move |&start| !is_source || leads_to_first(start));
    let others = labelled.into_iter().chain(others);
    others.filter(move |&start| start != first && (!is_later(start) || leads_to_first(start)))
}

/// Every likely start. Those inside a range are looked for only when their turn comes.
pub(super) fn all(subject: &Subject) -> impl Iterator<Item = u16> {
    let (code, usual) = (&subject.code, usual(subject));
    let (likely, unlikely): (Vec<u16>, Vec<u16>) =
        usual.iter().partition(|&&at| code.opens_well(at));
    let inside = std::iter::once_with(|| inside(code)).flatten();
    let inside = inside.filter(move |start| !usual.contains(start));
    likely.into_iter().chain(inside).chain(unlikely)
}

/// The reset vector, the customary addresses and the beginnings of ranges.
pub(super) fn usual(Subject { image, code, .. }: &Subject) -> Vec<u16> {
    let vector = code.byte(RESET_VECTOR).zip(code.byte(RESET_VECTOR + 1));
    let mut ranges = image.segments();
    ranges.sort_by_key(|range| Reverse(range.bytes().len()));
    let mut beginnings = Vec::from_iter(ranges.iter().take(MOST_RANGES).map(|it| it.address()));
    beginnings.sort();
    let mut starts = Vec::new();
    for start in (vector.map(|(low, high)| u16::from_le_bytes([low, high])))
        .into_iter()
        .chain([0x0200, 0x2000])
        .chain(beginnings)
        .chain([0x0100, 0x0300, 0x1780])
    {
        if code.has(start) && !starts.contains(&start) {
            starts.push(start);
        }
    }
    // One that another leads to, and that never leads back, is a later part of the same program.
    let openings = starts.iter().filter(|&&start| code.opens_well(start));
    let reaches = Vec::from_iter(openings.map(|&start| (start, code.reach([start]))));
    let leads = |from: u16, to: u16| reaches.iter().any(|(at, it)| *at == from && it.has(to));
    let is_later =
        |&start: &u16| (reaches.iter()).any(|&(at, _)| leads(at, start) && !leads(start, at));
    starts.sort_by_key(is_later);
    starts
}

/// Code after data or subroutines: first that which sets the stack or the mode, and of that the one
/// which leads to most places.
fn inside(code: &Code) -> Vec<u16> {
    const TXS: u8 = 0x9A;
    const CLD: u8 = 0xD8;
    let mut starts = code.stretches();
    let everything = code.reach(starts.iter().copied());
    starts.retain(|start| !everything.calls.contains(start));
    let sets_up = |start: u16| {
        let opening = Vec::from_iter(code.opcodes_from(start).take(4));
        Reverse((opening.contains(&TXS), opening.contains(&CLD)))
    };
    // Set-up code is mostly the first thing after the data, or the last thing of all.
    let (low, high) = (starts.first().copied(), starts.last().copied());
    let depth = |start: u16| [low, high].map(|end| end.map(|end| end.abs_diff(start)));
    starts.sort_by_cached_key(|&start| {
        let is_led_to = everything.targets.contains(&start);
        (sets_up(start), is_led_to, depth(start).into_iter().min())
    });
    starts.truncate(MOST_INSIDE);
    starts
        .sort_by_cached_key(|&start| (sets_up(start), Reverse(code.reach([start]).targets.len())));
    starts
}
