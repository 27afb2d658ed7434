//! What a program's source adds to the record of its run.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use kim1_asm::{Content, Effect, Instruction, Operand, Region};
use kim1_board::{Device, Kim1};

use crate::addresses::{STACK, ranges};
use crate::debug::Symbols;
use crate::diagnose::{Basis, Fetched, Touch, Usage};
use crate::opcodes::decode;

/// Code may look at the stack from here up without having pushed that deep in the run so far.
const SHALLOW_STACK: u16 = 0x01E0;

/// The source of the program that is in the machine. It is empty if there is none.
#[derive(Default)]
pub(super) struct Source<'a> {
    pub regions: Vec<&'a Region>,
    /// Its instructions as they now stand, with their addresses.
    pub code: Vec<(u16, Instruction)>,
}

pub(super) fn addresses(region: &Region) -> impl Iterator<Item = u16> + use<> {
    (region.address..=0xFFFF).take(region.length)
}

impl<'a> Source<'a> {
    pub(super) fn new(kim: &Kim1, usage: &Usage, symbols: &'a Symbols) -> Source<'a> {
        // Names outlast a snapshot of another program.
        if usage.basis != Basis::Seen {
            return Source::default();
        }
        // A ROM card's source is no part of the program.
        let own = (symbols.regions()).filter(|(it, _)| kim.decode(it.address).0 != Device::RomCard);
        let regions = own.clone().map(|(region, _)| region).collect();
        let standing = own.filter_map(|&(Region { address, .. }, assembled)| {
            let opcode = kim.peek(address);
            let is_there = usage.marks(address).loaded && assembled == Some(opcode);
            is_there.then(|| (address, decode(kim, address, opcode)))
        });
        let code = standing.collect();
        Source { regions, code }
    }

    /// The addresses that hold this.
    pub(super) fn holding(&self, content: Content) -> impl Iterator<Item = u16> {
        let regions = (self.regions.iter()).filter(move |region| region.content == content);
        regions.flat_map(|region| addresses(region))
    }

    /// The reserved space outside the 768 bytes. Old sources reserve the monitor's cells, the ports
    /// or the stack only to name them, so those count only where other space runs on into them.
    pub(super) fn reserved_outside(&self, usage: &Usage) -> Vec<u16> {
        let reserved = self.holding(Content::Reserved);
        let unloaded: BTreeSet<u16> = reserved.filter(|&at| !usage.marks(at).loaded).collect();
        let outside = |stretch: RangeInclusive<u16>| {
            let (first, last) = stretch.clone().into_inner();
            let runs_on = Usage::is_own(first) && !Usage::is_own(last);
            let is_stack = !Usage::is_own(first) && stretch.contains(STACK.end());
            stretch.filter(move |&address| match STACK.contains(&address) {
                true => !is_stack,
                false => !usage.is_lawful(address) || runs_on && !Usage::is_own(address),
            })
        };
        ranges(unloaded).into_iter().flat_map(outside).collect()
    }

    /// The record as it would be if each instruction that has not run did so once. That leaves out
    /// what can't be told: where an index might lead to a lawful byte, or the program patches it.
    pub(super) fn foresee(&self, usage: &Usage) -> Usage {
        let operands = (self.code.iter()).filter_map(|(address, instruction)| {
            Some((*address, instruction, instruction.operand()?))
        });
        let stores = operands.clone().map(|(.., operand)| operand);
        let stores = stores.filter(|operand| operand.effect == Effect::Write);
        let stored: BTreeSet<u16> = stores.map(|operand| operand.address).collect();
        let may_be_lawful = |&at: &u16| usage.is_lawful(at) || STACK.contains(&at);
        let lawful = LazyCell::new(|| Vec::from_iter((0..=0xFFFF).filter(may_be_lawful)));
        // Past the last lawful address, an index wraps round to zero page.
        let may_index_lawfully = |base: u16| {
            let next = || lawful.get(lawful.partition_point(|&at| at < base));
            may_be_lawful(&base) || next().unwrap_or(&0).wrapping_sub(base) <= 0xFF
        };
        let mut future = usage.clone();
        for (address, instruction, operand) in operands {
            let mut own_bytes = (address..=0xFFFF).take(instruction.bytes().len());
            let is_patched = |at: u16| usage.marks(at).written || stored.contains(&at);
            if usage.marks(address).run || own_bytes.any(is_patched) {
                continue;
            }
            let mut bytes = [0; 3];
            bytes[..instruction.bytes().len()].copy_from_slice(instruction.bytes());
            let by = Fetched { address, bytes };
            if let Some(touch) = certain_touch(usage, operand, may_index_lawfully) {
                future.note(by, operand.address, touch);
            } else if matches!(operand.effect, Effect::Jump | Effect::Call) {
                future.note_empty_mirror(by, operand.address);
            }
        }
        future
    }
}

/// What an instruction does at its operand's address, if that is sure to count as it stands.
fn certain_touch(
    usage: &Usage,
    operand: Operand,
    may_index_lawfully: impl Fn(u16) -> bool,
) -> Option<Touch> {
    let address = operand.address;
    let may_be_pushed =
        STACK.contains(&address) && (address >= SHALLOW_STACK || usage.marks(address).pushed);
    match operand.effect {
        Effect::Branch | Effect::Jump | Effect::Call => {
            Some(Touch::Ran).filter(|_| !usage.is_lawful(address))
        }
        _ if may_be_pushed || operand.is_indexed && may_index_lawfully(address) => None,
        Effect::Read => Some(Touch::Read),
        Effect::Write => Some(Touch::Wrote),
    }
}
