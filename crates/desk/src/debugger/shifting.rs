//! Inserting and removing a byte, and keeping track of the instructions that this puts wrong.

use std::ops::RangeInclusive;

use kim1_asm::Instruction;
use kim1_board::{Kim1, monitor};
use kim1_workbench::Workbench;

use crate::load::is_ram;

const NOP: u8 = 0xEA;

/// Zeros that are there already are often passed over with +, so a program may have gaps this long.
const LONGEST_GAP: u16 = 3;

/// No more than so many references are named in a warning.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shift {
    Insert,
    Remove,
}

/// An instruction that names an address.
struct Reference {
    at: u16,
    /// As it was before any shift.
    instruction: Instruction,
    /// Where that address has got to.
    target: u16,
}

/// The shifts that have been made since the program last ran or was mended.
#[derive(Default)]
pub(crate) struct Shifts {
    references: Vec<Reference>,
    latest: Option<u16>,
}

impl Shifts {
    /// Shifts the rest of a program, and returns a sentence, or the reason why it can't be done.
    pub(crate) fn shift(
        &mut self,
        bench: &mut Workbench,
        program: &[RangeInclusive<u16>],
        (shift, at): (Shift, u16),
    ) -> Result<String, String> {
        let blocks = blocks(program);
        let block = blocks.iter().find(|block| block.contains(&at));
        let last = *block
            .ok_or(format!("nothing has been loaded or keyed in at {at:04X}"))?
            .end();
        let (kim, by) = (bench.machine(), if shift == Shift::Insert { 1 } else { -1 });
        let old = (at..=last).map(|address| kim.peek(address));
        let new: Vec<u8> = match shift {
            Shift::Insert => [NOP].into_iter().chain(old).collect(),
            Shift::Remove => old.skip(1).chain([0]).collect(),
        };
        let end = last.wrapping_add(u16::from(shift == Shift::Insert));
        if end < last || !is_free_ram(kim, end) {
            return Err(format!(
                "the program would run into {end:04X}, which is not free RAM"
            ));
        }

        self.references.retain(|known| known.is_untouched(kim));
        // Between two shifts at one place, an instruction may be half gone and the code unreadable.
        if self.latest.replace(at) != Some(at) {
            self.find_references(bench, &blocks);
        }
        if shift == Shift::Remove {
            self.references.retain(|known| known.at != at);
        }
        let moved = |address: u16, first: u16| match (first..=last).contains(&address) {
            true => address.wrapping_add_signed(by),
            false => address,
        };
        for known in &mut self.references {
            known.at = moved(known.at, at);
            // What led to this address goes on doing so, whatever is there now.
            known.target = moved(known.target, at.saturating_add(1));
        }
        bench.debugger().poke(at, &new);
        self.references
            .retain(|known| known.is_untouched(bench.machine()));
        Ok(match shift {
            Shift::Insert => format!("Moved {at:04X}-{last:04X} up, and put EA at {at:04X}."),
            Shift::Remove => format!(
                "Removed {at:04X}. The program now ends at {:04X}.",
                last.wrapping_sub(1)
            ),
        })
    }

    fn find_references(&mut self, bench: &mut Workbench, blocks: &[RangeInclusive<u16>]) {
        let known = Vec::from_iter(self.references.iter().map(|known| known.at));
        let has_source = |bench: &Workbench, at| bench.symbols().line(at).is_some();
        for block in blocks {
            // Until something has moved, a source says which bytes are code.
            let trusts_source = known.is_empty() && block.clone().any(|at| has_source(bench, at));
            let mut next = Some(*block.start());
            while let Some(at) = next.filter(|at| block.contains(at)) {
                if trusts_source && !has_source(bench, at) {
                    next = at.checked_add(1);
                    continue;
                }
                let instruction = bench.debugger().code(at).instruction;
                let branch = instruction.branch_target().map(|target| target as u16);
                let target = branch.or(instruction.operand_address());
                if let Some(target) = target.filter(|_| !known.contains(&at)) {
                    self.references.push(Reference {
                        at,
                        instruction,
                        target,
                    });
                }
                next = at.checked_add(instruction.bytes().len() as u16);
            }
        }
    }

    fn wrong(&self) -> impl Iterator<Item = &Reference> {
        let is_wrong =
            |known: &&Reference| known.mended().as_deref() != Some(known.instruction.bytes());
        self.references.iter().filter(is_wrong)
    }

    /// Names the instructions that now lead to the wrong place, if there are any.
    pub(crate) fn warning(&self) -> Option<String> {
        let name = |known: &Reference| {
            let mnemonic = known.instruction.mnemonic().unwrap_or_default();
            let (mnemonic, Reference { at, target, .. }) = (mnemonic.to_uppercase(), known);
            let reach = known.mended().map_or(", out of its reach", |_| "");
            format!("{mnemonic} at {at:04X} wants {target:04X}{reach}")
        };
        let names = Vec::from_iter(self.wrong().take(MOST_NAMED).map(name)).join("; ");
        match self.wrong().count() {
            0 => None,
            1..=MOST_NAMED => Some(format!("If it was right before, {names}.")),
            all => Some(format!(
                "If it was right before, {names}; and {} more.",
                all - MOST_NAMED
            )),
        }
    }

    /// Points them to the right places, and returns a sentence.
    pub(crate) fn mend(&mut self, bench: &mut Workbench) -> String {
        self.references
            .retain(|known| known.is_untouched(bench.machine()));
        let (mut mended, mut left) = (0, String::new());
        for known in self.wrong() {
            match known.mended() {
                Some(bytes) => {
                    bench.debugger().poke(known.at, &bytes);
                    mended += 1;
                }
                None => left += &format!(" The one at {:04X} can't reach.", known.at),
            }
        }
        *self = Shifts::default();
        let plural = if mended == 1 { "" } else { "s" };
        format!("Mended {mended} instruction{plural}.{left}")
    }
}

impl Reference {
    fn is_untouched(&self, kim: &Kim1) -> bool {
        let bytes = self.instruction.bytes().iter();
        (self.at..=u16::MAX)
            .zip(bytes)
            .all(|(at, &byte)| kim.peek(at) == byte)
    }

    /// The instruction's bytes as they should be, unless the target is out of its reach.
    fn mended(&self) -> Option<Vec<u8>> {
        let mut bytes = self.instruction.bytes().to_vec();
        let next = self.at.wrapping_add(bytes.len() as u16);
        match &mut bytes[..] {
            [.., distance] if self.instruction.branch_target().is_some() => {
                *distance = i8::try_from(self.target.wrapping_sub(next) as i16).ok()? as u8;
            }
            [_, low, high] => [*low, *high] = self.target.to_le_bytes(),
            [.., address] => *address = self.target.try_into().ok()?,
            [] => {}
        }
        Some(bytes)
    }
}

/// A program's ranges, joined across their short gaps.
fn blocks(program: &[RangeInclusive<u16>]) -> Vec<RangeInclusive<u16>> {
    let runs = program.chunk_by(|before, after| after.start() - before.end() <= LONGEST_GAP + 1);
    runs.map(|run| *run[0].start()..=*run[run.len() - 1].end())
        .collect()
}

fn is_free_ram(kim: &Kim1, address: u16) -> bool {
    is_ram(kim, address) && !monitor::CELLS.iter().any(|cells| cells.contains(&address))
}
