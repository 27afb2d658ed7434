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

/// The decoder's verdict on one address, and two bits for each [`Use`] of it.
///
/// One is a gate, whose test is all that the fast loop pays. An access that finds it shut is seen
/// by everyone who may care, and opens it if none cares about the next. So shutting a gate is
/// always safe. The other bit is the footprint, which the first such access leaves.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell(u8);

impl Cell {
    const RAM: Cell = Cell(0b00);
    const ROM: Cell = Cell(0b01);
    const MIRROR: Cell = Cell(0b10);
    /// A 6530's registers, or nothing.
    const OTHER: Cell = Cell(0b11);

    const KIND: u8 = 0b11;
    const NOT_MEMORY: u8 = 0b10;
    const ALL_OPEN: u8 = 0b111 << 2;
    const ALL_USED: u8 = 0b111 << 5;

    #[inline(always)]
    fn open(how: Use) -> u8 {
        1 << 2 << how as u8
    }

    fn used(how: Use) -> u8 {
        1 << 5 << how as u8
    }

    fn kind(self) -> Cell {
        Cell(self.0 & Cell::KIND)
    }

    #[inline(always)]
    fn has(self, bits: u8) -> bool {
        self.0 & bits != 0
    }

    fn set(&mut self, bits: u8, on: bool) {
        self.0 = self.0 & !bits | if on { bits } else { 0 };
    }
}

/// Side by side, so that one pointer reaches both.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    byte: u8,
    cell: Cell,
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
        let empty = |cell| Slot { byte: 0, cell };
        let mut slots = [empty(Cell::OTHER); ADDRESSES + 4];
        let mut fit = |range: &RangeInclusive<u16>, cell| slots[indices(range)].fill(empty(cell));
        let added = || expansion.0.iter().filter(|range| !range.is_empty());
        if added().all(|range| range.end() < ABOVE_8K.start()) {
            fit(&ABOVE_8K, Cell::MIRROR);
        }
        added().for_each(|range| fit(range, Cell::RAM));
        fit(&STOCK_RAM, Cell::RAM);
        fit(&USER_RIOT, Cell::OTHER);
        fit(&SYSTEM_RIOT, Cell::OTHER);
        fit(&RIOT_RAM, Cell::RAM);
        fit(&ROM, Cell::ROM);
        fit(&VECTORS, Cell::MIRROR);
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
                slot.cell = Cell::OTHER;
            }
        }
        if GAP.contains(&address) {
            self.gap[usize::from(address - GAP.start())] = true;
        }
        let cell = Cell::ROM;
        (self.slots[usize::from(address)], self.has_cards) = (Slot { byte, cell }, true);
    }

    /// Whether 0000-1FFF appears again above itself.
    pub(crate) fn is_mirrored(&self) -> bool {
        self.cell(*ABOVE_8K.start()).kind() == Cell::MIRROR
    }

    /// Whether the ROM at a decoded address is the monitor's.
    #[inline]
    fn is_monitor(&self, address: u16) -> bool {
        let in_gap = usize::from(address.wrapping_sub(*GAP.start()));
        ROM.contains(&address) && self.gap.get(in_gap) != Some(&true)
    }

    #[inline(always)]
    fn cell(&self, address: u16) -> Cell {
        self.slots[usize::from(address)].cell
    }

    /// The device at an address, and the address that it sees.
    #[inline]
    pub(crate) fn decode(&self, mut address: u16) -> (Device, u16) {
        if self.cell(address).kind() == Cell::MIRROR {
            address &= A0_TO_A12;
        }
        let device = match self.cell(address).kind() {
            Cell::RAM => Device::Ram,
            Cell::ROM if self.is_monitor(address) => Device::Rom,
            Cell::ROM => Device::RomCard,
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
        STOCK_RAM.contains(&address) || !self.cell(address).has(Cell::NOT_MEMORY)
    }

    /// The byte at a decoded address.
    #[inline(always)]
    pub(crate) fn get(&self, address: u16) -> u8 {
        self.slots[usize::from(address)].byte
    }

    /// A byte of the instruction at `start`, whose gate is open.
    #[inline(always)]
    pub(crate) fn code(&self, start: u16, offset: u16) -> u8 {
        self.slots[usize::from(start) + usize::from(offset % 4)].byte
    }

    /// Stores the byte, if the gate is open.
    #[inline(always)]
    pub(crate) fn try_write(&mut self, address: u16, data: u8) -> bool {
        let is_open = self.is_open(address, Use::Write);
        if is_open {
            self.slots[usize::from(address)].byte = data;
        }
        is_open
    }

    /// Stores at a decoded address.
    pub(crate) fn set(&mut self, address: u16, data: u8) {
        self.slots[usize::from(address)].byte = data;
        self.note(address, Use::Write);
        self.shut(address, Use::Run);
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, address: u16, how: Use) -> bool {
        self.cell(address).has(Cell::open(how))
    }

    /// Whether such an access needs nothing but the bytes at this very address.
    #[inline]
    pub(crate) fn can_open(&self, address: u16, how: Use) -> bool {
        match how {
            // In a card at the very top, an instruction's bytes would run on to 0000.
            Use::Run => address <= 0xFFFD && (0..3).all(|offset| self.is_plain(address + offset)),
            Use::Read => self.is_plain(address),
            Use::Write => self.cell(address).kind() == Cell::RAM,
        }
    }

    /// An address is never open for both running and writing. So whoever lets an opcode through
    /// sees the one that takes its place.
    pub(crate) fn open(&mut self, address: u16, how: Use) {
        self.slots[usize::from(address)]
            .cell
            .set(Cell::open(how), true);
        match how {
            Use::Run => self.shut(address, Use::Write),
            Use::Write => self.shut(address, Use::Run),
            Use::Read => {}
        }
    }

    pub(crate) fn shut(&mut self, address: u16, how: Use) {
        self.slots[usize::from(address)]
            .cell
            .set(Cell::open(how), false);
    }

    pub(crate) fn shut_all(&mut self) {
        self.clear(Cell::ALL_OPEN);
    }

    /// Leaves a footprint at a decoded address.
    pub(crate) fn note(&mut self, address: u16, how: Use) {
        self.slots[usize::from(address)]
            .cell
            .set(Cell::used(how), true);
    }

    pub(crate) fn has_footprint(&self, address: u16, how: Use) -> bool {
        self.cell(address).has(Cell::used(how))
    }

    pub(crate) fn wipe_footprints(&mut self) {
        self.clear(Cell::ALL_OPEN | Cell::ALL_USED);
    }

    fn clear(&mut self, bits: u8) {
        for slot in &mut self.slots {
            slot.cell.set(bits, false);
        }
    }

    pub(crate) fn fill_ram(&mut self, mut byte: impl FnMut() -> u8) {
        for slot in &mut self.slots {
            if slot.cell.kind() == Cell::RAM {
                slot.byte = byte();
            }
        }
    }
}

fn indices(range: &RangeInclusive<u16>) -> RangeInclusive<usize> {
    usize::from(*range.start())..=usize::from(*range.end())
}
