//! Address decoding, RAM and ROM.
//!
//! A 74145 turns A10-A12 into eight selects of 1K each:
//!
//! ```text
//!   K0      0000-03FF   RAM
//!   K1-K4   0400-13FF   to the expansion connector
//!   K5      1400-16FF   nothing
//!           1700-173F   6530-003 ports and timer, the user's
//!           1740-177F   6530-002 ports and timer, the system's
//!           1780-17FF   the RAM of both
//!   K6      1800-1BFF   6530-003 ROM
//!   K7      1C00-1FFF   6530-002 ROM
//! ```
//!
//! A13-A15 go nowhere, so those 8K appear eight times, and the 6502 finds its vectors in K7. An
//! expansion above 1FFF ends that by driving DECODE ENABLE, except for the vectors. A ROM card may
//! supply those too.

mod gates;

use std::ops::RangeInclusive;

use crate::Use;
use crate::monitor::{GAP, ROM};

/// Both ROMs, 1800-1FFF.
pub type Rom = [u8; 0x800];

const ADDRESSES: usize = 0x1_0000;
const STOCK_RAM: RangeInclusive<u16> = 0x0000..=0x03FF;
const USER_RIOT: RangeInclusive<u16> = 0x1700..=0x173F;
const SYSTEM_RIOT: RangeInclusive<u16> = 0x1740..=0x177F;
const RIOT_RAM: RangeInclusive<u16> = 0x1780..=0x17FF;
const K7: RangeInclusive<u16> = 0x1C00..=0x1FFF;
const ABOVE_8K: RangeInclusive<u16> = 0x2000..=0xFFFF;
const VECTORS: RangeInclusive<u16> = 0xFFFA..=0xFFFF;
const A0_TO_A12: u16 = 0x1FFF;
const GAP_BYTES: usize = (*GAP.end() - *GAP.start() + 1) as usize;

/// The board's own chips, where no card can go.
pub(crate) const CHIPS: [(RangeInclusive<u16>, &str); 6] = [
    (STOCK_RAM, "the board's RAM"),
    (USER_RIOT, "the user's 6530"),
    (SYSTEM_RIOT, "the system's 6530"),
    (RIOT_RAM, "the 6530s' RAM"),
    (*ROM.start()..=*GAP.start() - 1, "the monitor"),
    (*GAP.end() + 1..=*ROM.end(), "the monitor"),
];

/// RAM beyond the board's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expansion(Vec<RangeInclusive<u16>>);

impl Expansion {
    /// None: the stock 1K.
    pub fn none() -> Expansion {
        Expansion::default()
    }

    /// 0000-13FF, as on a PAL-1.
    pub fn to_5k() -> Expansion {
        Expansion::none().with(0x0400..=0x13FF)
    }

    /// 0000-13FF and everything from 2000 up.
    pub fn to_64k() -> Expansion {
        Expansion::to_5k().with(ABOVE_8K)
    }

    /// Adds a range. The 6530s and the vectors keep their addresses, whatever it covers.
    #[must_use]
    pub fn with(mut self, range: RangeInclusive<u16>) -> Expansion {
        self.0.push(range);
        self
    }
}

/// What answers at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Memory on the board, in a 6530 or on an expansion.
    Ram,
    /// Either ROM.
    Rom,
    /// The ports and timer of the 6530-003.
    UserRiot,
    /// The ports and timer of the 6530-002.
    SystemRiot,
    /// Nothing. A read finds the last byte still on the data bus.
    Nothing,
    /// Read-only memory that is not the monitor's.
    #[doc(hidden)]
    RomCard,
}

/// What kind of thing is at one address, in the low two bits. The rest are for [`gates`].
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tag(u8);

impl Tag {
    const RAM: Tag = Tag(0b00);
    const ROM: Tag = Tag(0b01);
    const MIRROR: Tag = Tag(0b10);
    /// A 6530's registers, or nothing.
    const OTHER: Tag = Tag(0b11);

    const KIND: u8 = 0b11;
    const NOT_MEMORY: u8 = 0b10;
    fn kind(self) -> Tag {
        Tag(self.0 & Tag::KIND)
    }

    #[inline(always)]
    fn has(self, bits: u8) -> bool {
        self.0 & bits != 0
    }
}

/// A byte and its tag, side by side, so that one pointer reaches both.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    byte: u8,
    tag: Tag,
}

#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Memory {
    /// With a spare few at the end, so that [`code`](Self::code) needs no check.
    slots: [Slot; ADDRESSES + 4],
    /// Which bytes of the monitor's gap are a card's.
    gap: [bool; GAP_BYTES],
    pub has_cards: bool,
}

impl Memory {
    pub(crate) fn new(rom: &Rom, expansion: &Expansion) -> Memory {
        let empty = |tag| Slot { byte: 0, tag };
        let mut slots = [empty(Tag::OTHER); ADDRESSES + 4];
        let mut fit = |range: &RangeInclusive<u16>, tag| slots[indices(range)].fill(empty(tag));
        let added = || expansion.0.iter().filter(|range| !range.is_empty());
        if added().all(|range| range.end() < ABOVE_8K.start()) {
            fit(&ABOVE_8K, Tag::MIRROR);
        }
        added().for_each(|range| fit(range, Tag::RAM));
        fit(&STOCK_RAM, Tag::RAM);
        fit(&USER_RIOT, Tag::OTHER);
        fit(&SYSTEM_RIOT, Tag::OTHER);
        fit(&RIOT_RAM, Tag::RAM);
        fit(&ROM, Tag::ROM);
        fit(&VECTORS, Tag::MIRROR);
        for (slot, &byte) in slots[indices(&ROM)].iter_mut().zip(rom) {
            slot.byte = byte;
        }
        Memory {
            slots,
            gap: [false; _],
            has_cards: false,
        }
    }

    /// Puts a byte of ROM in the place of whatever is there, unless that is one of the [`CHIPS`].
    pub(crate) fn fit_rom(&mut self, address: u16, byte: u8) {
        if CHIPS.iter().any(|(chip, _)| chip.contains(&address)) {
            return;
        }
        if ABOVE_8K.contains(&address) && self.is_mirrored() {
            for slot in &mut self.slots[indices(&(*ABOVE_8K.start()..=VECTORS.start() - 1))] {
                slot.tag = Tag::OTHER;
            }
        }
        if GAP.contains(&address) {
            self.gap[usize::from(address - GAP.start())] = true;
        }
        let tag = Tag::ROM;
        (self.slots[usize::from(address)], self.has_cards) = (Slot { byte, tag }, true);
    }

    /// Whether 0000-1FFF appears again above itself.
    pub(crate) fn is_mirrored(&self) -> bool {
        self.tag(*ABOVE_8K.start()).kind() == Tag::MIRROR
    }

    /// Whether the ROM at a decoded address is the monitor's.
    #[inline]
    fn is_monitor(&self, address: u16) -> bool {
        let in_gap = usize::from(address.wrapping_sub(*GAP.start()));
        ROM.contains(&address) && self.gap.get(in_gap) != Some(&true)
    }

    #[inline(always)]
    fn tag(&self, address: u16) -> Tag {
        self.slots[usize::from(address)].tag
    }

    /// The device at an address, and the decoded address: for a mirror, that of its original.
    #[inline]
    pub(crate) fn decode(&self, mut address: u16) -> (Device, u16) {
        if self.tag(address).kind() == Tag::MIRROR {
            address &= A0_TO_A12;
        }
        let device = match self.tag(address).kind() {
            Tag::RAM => Device::Ram,
            Tag::ROM if self.is_monitor(address) => Device::Rom,
            Tag::ROM => Device::RomCard,
            _ if SYSTEM_RIOT.contains(&address) => Device::SystemRiot,
            _ if USER_RIOT.contains(&address) => Device::UserRiot,
            _ => Device::Nothing,
        };
        (device, address)
    }

    pub(crate) fn selects_k7(&self, address: u16) -> bool {
        K7.contains(&self.decode(address).1)
    }

    /// Whether this is RAM or ROM, and no mirror.
    #[inline(always)]
    pub(crate) fn is_plain(&self, address: u16) -> bool {
        // The first test folds away for zero page and the stack.
        STOCK_RAM.contains(&address) || !self.tag(address).has(Tag::NOT_MEMORY)
    }

    /// The byte at a decoded address.
    #[inline(always)]
    pub(crate) fn get(&self, address: u16) -> u8 {
        self.slots[usize::from(address)].byte
    }

    /// Stores at a decoded address.
    pub(crate) fn set(&mut self, address: u16, data: u8) {
        self.slots[usize::from(address)].byte = data;
        self.leave_footprint(address, Use::Write);
        self.shut(address, Use::Run);
    }

    pub(crate) fn fill_ram(&mut self, mut byte: impl FnMut() -> u8) {
        for slot in &mut self.slots {
            if slot.tag.kind() == Tag::RAM {
                slot.byte = byte();
            }
        }
    }
}

fn indices(range: &RangeInclusive<u16>) -> RangeInclusive<usize> {
    usize::from(*range.start())..=usize::from(*range.end())
}
