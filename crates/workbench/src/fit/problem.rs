//! One reason why a program does not fit.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use kim1_asm::Instruction;
use kim1_board::Kim1;

use crate::addresses::{STACK, ranges};
use crate::debug::Symbols;
use crate::diagnose::{Fetched, Stray, Touch};
use crate::opcodes::{decode, instruction_set};

/// Bytes outside the 768 that have one cause. It displays as a sentence without a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The bytes.
    pub addresses: RangeInclusive<u16>,
    /// What is done with them.
    pub cause: Cause,
    /// The instruction to blame, with its address.
    pub by: Option<(u16, Instruction)>,
    /// The file and line of that instruction, or else of the first of the bytes.
    pub line: Option<(Arc<str>, usize)>,
    /// The byte that the first of them is a mirror of, if it is.
    mirror_of: Option<u16>,
}

/// What a program does with bytes that are not its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// They are in its image.
    Loaded,
    /// They were keyed in, or loaded by the monitor.
    Keyed,
    /// Its source sets them aside.
    Reserved,
    /// The stack has gone right round its page.
    Overflow,
    /// An instruction has done this to them.
    Did(Touch),
    /// An instruction that has not run would do this to them.
    Would(Touch),
}

impl Cause {
    /// One word for it.
    pub fn verb(self) -> &'static str {
        match self {
            Cause::Loaded | Cause::Keyed => "loaded",
            Cause::Reserved => "reserved",
            Cause::Overflow => "pushed",
            Cause::Did(touch) | Cause::Would(touch) => match touch {
                Touch::Ran => "run",
                Touch::Read => "read",
                Touch::Wrote => "written",
            },
        }
    }
}

/// Makes problems, with the instructions and lines of one program.
pub(super) struct ProblemMaker<'a> {
    pub kim: &'a Kim1,
    pub symbols: Option<&'a Symbols>,
    /// Those that may have a bundled program's lines under them.
    pub supplied: Option<&'a Symbols>,
}

impl ProblemMaker<'_> {
    /// A problem for each stretch of these rising addresses.
    pub(super) fn stretches(&self, addresses: Vec<u16>, cause: Cause) -> Vec<Problem> {
        let problem = |addresses| self.problem(addresses, cause, None);
        ranges(addresses).into_iter().map(problem).collect()
    }

    /// A problem for each stretch that one instruction has strayed over in one way.
    pub(super) fn strays(&self, mut all: Vec<Stray>, cause: fn(Touch) -> Cause) -> Vec<Problem> {
        all.sort_unstable_by_key(|stray| (stray.touch, stray.by, stray.address));
        let goes_on = |a: &Stray, b: &Stray| {
            (a.touch, a.by, a.address.checked_add(1)) == (b.touch, b.by, Some(b.address))
        };
        let problem = |stretch: &[Stray]| {
            let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
            let instruction = Instruction::decode(instruction_set(self.kim), first.by, first.bytes);
            let by = Some((first.by, instruction));
            self.problem(first.address..=last.address, cause(first.touch), by)
        };
        all.chunk_by(goes_on).map(problem).collect()
    }

    /// A JSR pushes before it has fetched its last byte, so the operand is taken from memory.
    pub(super) fn overflow(&self, by: Fetched) -> Problem {
        let instruction = decode(self.kim, by.address, by.bytes[0]);
        self.problem(STACK, Cause::Overflow, Some((by.address, instruction)))
    }

    fn problem(
        &self,
        addresses: RangeInclusive<u16>,
        cause: Cause,
        by: Option<(u16, Instruction)>,
    ) -> Problem {
        let first = *addresses.start();
        let blamed = by.map_or(first, |(address, _)| address);
        let region = self.symbols.and_then(|symbols| symbols.region(blamed));
        let bundled = || {
            let line = by.and(self.supplied)?.bundled()?.line(blamed)?;
            Some((line.file.clone(), line.number))
        };
        Problem {
            addresses,
            cause,
            by,
            line: (region.map(|region| (region.file.clone(), region.line))).or_else(bundled),
            mirror_of: Some(self.kim.decode(first).1).filter(|&cell| by.is_some() && cell != first),
        }
    }
}

/// As `0400` or `0400-04FF`.
pub(super) fn place(addresses: &RangeInclusive<u16>) -> String {
    match addresses.clone().into_inner() {
        (from, to) if from == to => format!("{from:04X}"),
        (from, to) => format!("{from:04X}-{to:04X}"),
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const OUTSIDE: &str = "outside 0000-00EE and 0200-03FF";
        let (place, verb) = (place(&self.addresses), self.cause.verb());
        match self.cause {
            Cause::Loaded | Cause::Reserved => write!(f, "{place} is {verb}, {OUTSIDE}"),
            Cause::Keyed => write!(f, "{place} is keyed in or read from tape, {OUTSIDE}"),
            Cause::Overflow => write!(f, "the stack, {place}, overflows at"),
            Cause::Did(Touch::Ran) => write!(f, "{place} is run as code, after"),
            Cause::Did(_) => write!(f, "{place} is {verb} by"),
            Cause::Would(Touch::Ran) => write!(f, "{place} would be run as code, after"),
            Cause::Would(_) => write!(f, "{place} would be {verb} by"),
        }?;
        if let Some((address, instruction)) = self.by {
            write!(f, " {address:04X}: {instruction}")?;
        }
        if let Some((file, line)) = &self.line {
            write!(f, " ({file}, line {line})")?;
        }
        if let Some(first) = self.mirror_of {
            let last = first + (self.addresses.end() - self.addresses.start());
            let cells = self::place(&(first..=last));
            let clash = match self.cause {
                Cause::Did(Touch::Ran) | Cause::Would(Touch::Ran) => "where there is no code",
                _ => "which has another use",
            };
            write!(f, ", and is a mirror of {cells}, {clash}")?;
        }
        Ok(())
    }
}
