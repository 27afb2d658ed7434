//! The parts of the memory map that several of the workbench's tools must know.

use std::ops::RangeInclusive;

use kim1_board::Kim1;

pub(crate) const ROM: RangeInclusive<u16> = 0x1800..=0x1FFF;
pub(crate) const STACK: RangeInclusive<u16> = 0x0100..=0x01FF;
pub(crate) const MONITOR_CELLS: [RangeInclusive<u16>; 2] = [0x00EF..=0x00FF, 0x17E7..=0x17FF];

/// Every address that reaches the same byte as this one, itself included.
pub(crate) fn mirrors(kim: &Kim1, address: u16) -> impl Iterator<Item = u16> {
    let original = kim.decode(address).1;
    let aliases = (0..8).map(move |n| address & 0x1FFF | n << 13);
    aliases.filter(move |&alias| kim.decode(alias).1 == original)
}
