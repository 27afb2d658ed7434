//! The parts of the memory map that several of the workbench's tools must know.

use std::ops::RangeInclusive;

use kim1_board::{Device, Kim1, monitor};

/// The part of the 768 bytes that a program can keep.
pub(crate) const OWN: [RangeInclusive<u16>; 2] = [0x0000..=0x00EE, 0x0200..=0x03FF];

pub(crate) const STACK: RangeInclusive<u16> = 0x0100..=0x01FF;

/// Every address that reaches the same byte as this one, itself included.
pub(crate) fn mirrors(kim: &Kim1, address: u16) -> impl Iterator<Item = u16> {
    let original = kim.decode(address).1;
    let aliases = (0..8).map(move |n| address & 0x1FFF | n << 13);
    aliases.filter(move |&alias| kim.decode(alias).1 == original)
}

/// Whether the monitor keeps this byte of RAM for itself.
pub(crate) fn is_monitors(address: u16) -> bool {
    monitor::CELLS.iter().any(|cells| cells.contains(&address))
}

/// The bytes of RAM that are not zero, but for the monitor's cells and what the stack has left.
pub(crate) fn occupied(kim: &Kim1) -> impl Iterator<Item = u16> {
    /// So many zeros in a row lie below the deepest push.
    const CLEARING: u16 = 8;
    let is_clear = |&top: &u16| (0..CLEARING).all(|depth| kim.peek(top - depth) == 0);
    let below_s = *STACK.start()..=*STACK.start() + u16::from(kim.registers().s);
    let pushed = below_s.rev().find(is_clear).unwrap_or(*STACK.start())..=*STACK.end();
    (0..=0xFFFF).filter(move |&address| {
        kim.decode(address) == (Device::Ram, address)
            && kim.peek(address) != 0
            && !is_monitors(address)
            && !pushed.contains(&address)
    })
}

/// Rising addresses as ranges.
pub fn ranges(addresses: impl IntoIterator<Item = u16>) -> Vec<RangeInclusive<u16>> {
    let mut ranges: Vec<RangeInclusive<u16>> = Vec::new();
    for address in addresses {
        match ranges.last_mut() {
            Some(last) if address - last.end() <= 1 => *last = *last.start()..=address,
            _ => ranges.push(address..=address),
        }
    }
    ranges
}
