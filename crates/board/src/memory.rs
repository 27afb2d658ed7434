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
//! expansion above 1FFF ends that by driving DECODE ENABLE, except for the vectors.

use std::ops::RangeInclusive;

/// Both ROMs, 1800-1FFF.
pub type Rom = [u8; 0x800];

const ADDRESSES: usize = 0x1_0000;
const STOCK_RAM: RangeInclusive<u16> = 0x0000..=0x03FF;
const USER_RIOT: RangeInclusive<u16> = 0x1700..=0x173F;
const SYSTEM_RIOT: RangeInclusive<u16> = 0x1740..=0x177F;
const RIOT_RAM: RangeInclusive<u16> = 0x1780..=0x17FF;
const ROM: RangeInclusive<u16> = 0x1800..=0x1FFF;
const K7: RangeInclusive<u16> = 0x1C00..=0x1FFF;
const ABOVE_8K: RangeInclusive<u16> = 0x2000..=0xFFFF;
const VECTORS: RangeInclusive<u16> = 0xFFFA..=0xFFFF;
const A0_TO_A12: u16 = 0x1FFF;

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
}

/// The decoder's verdict on one address, worked out once, with any reasons why an access to it
/// must leave the fast path. One test of these bits is all that the fast path pays.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell(u8);

impl Cell {
    const RAM: Cell = Cell(0b000);
    const ROM: Cell = Cell(0b001);
    const USER_RIOT: Cell = Cell(0b100);
    const SYSTEM_RIOT: Cell = Cell(0b101);
    const NOTHING: Cell = Cell(0b110);
    const MIRROR: Cell = Cell(0b111);

    const KIND: u8 = 0b111;
    const NOT_MEMORY: u8 = 0b100;
    /// The next write is to be noted.
    const UNWRITTEN: u8 = 0x08;
    /// Every write is to be looked at.
    const WATCHED: u8 = 0x10;
    /// Someone wants to know when an instruction begins here.
    const MARKED: u8 = 0x20;
    /// An instruction that begins here may reach past the end of memory.
    const AT_THE_EDGE: u8 = 0x40;
    /// The next instruction to begin here is to be noted.
    const UNRUN: u8 = 0x80;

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

#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Memory {
    /// With a spare few at the end, so that [`code`](Self::code) needs no check.
    bytes: [u8; ADDRESSES + 8],
    cells: [Cell; ADDRESSES],
}

impl Memory {
    pub(crate) fn new(rom: &Rom, expansion: &Expansion) -> Memory {
        let mut cells = [Cell::NOTHING; ADDRESSES];
        let mut fit = |range: &RangeInclusive<u16>, cell| cells[indices(range)].fill(cell);
        let added = || expansion.0.iter().filter(|range| !range.is_empty());
        if added().all(|range| range.end() < ABOVE_8K.start()) {
            fit(&ABOVE_8K, Cell::MIRROR);
        }
        added().for_each(|range| fit(range, Cell::RAM));
        fit(&STOCK_RAM, Cell::RAM);
        fit(&USER_RIOT, Cell::USER_RIOT);
        fit(&SYSTEM_RIOT, Cell::SYSTEM_RIOT);
        fit(&RIOT_RAM, Cell::RAM);
        fit(&ROM, Cell::ROM);
        fit(&VECTORS, Cell::MIRROR);
        for address in 0..ADDRESSES - 2 {
            let at_the_edge =
                Cell(cells[address + 1].0 | cells[address + 2].0).has(Cell::NOT_MEMORY);
            cells[address].set(Cell::AT_THE_EDGE, at_the_edge);
        }

        let mut bytes = [0; ADDRESSES + 8];
        bytes[indices(&ROM)].copy_from_slice(rom);
        Memory { bytes, cells }
    }

    #[inline(always)]
    fn cell(&self, address: u16) -> Cell {
        self.cells[usize::from(address)]
    }

    /// The device at an address, and the address that it sees.
    #[inline]
    pub(crate) fn decode(&self, mut address: u16) -> (Device, u16) {
        if self.cell(address).kind() == Cell::MIRROR {
            address &= A0_TO_A12;
        }
        let device = match self.cell(address).kind() {
            Cell::RAM => Device::Ram,
            Cell::ROM => Device::Rom,
            Cell::USER_RIOT => Device::UserRiot,
            Cell::SYSTEM_RIOT => Device::SystemRiot,
            _ => Device::Nothing,
        };
        (device, address)
    }

    pub(crate) fn selects_k7(&self, address: u16) -> bool {
        K7.contains(&self.decode(address).1)
    }

    /// Whether an instruction here is unmarked, and lies wholly in unmirrored RAM or ROM.
    #[inline(always)]
    pub(crate) fn is_plain_code(&self, address: u16) -> bool {
        !self
            .cell(address)
            .has(Cell::NOT_MEMORY | Cell::MARKED | Cell::AT_THE_EDGE | Cell::UNRUN)
    }

    /// The byte, if this is unmirrored RAM or ROM.
    #[inline(always)]
    pub(crate) fn try_read(&self, address: u16) -> Option<u8> {
        // The first test folds away for zero page and the stack.
        let plain = STOCK_RAM.contains(&address) || !self.cell(address).has(Cell::NOT_MEMORY);
        plain.then(|| self.get(address))
    }

    /// Stores the byte, if this is unmirrored, unwatched RAM.
    #[inline(always)]
    pub(crate) fn try_write(&mut self, address: u16, data: u8) -> bool {
        let plain = !self
            .cell(address)
            .has(Cell::KIND | Cell::UNWRITTEN | Cell::WATCHED);
        if plain {
            self.bytes[usize::from(address)] = data;
        }
        plain
    }

    /// The byte at a decoded address.
    #[inline(always)]
    pub(crate) fn get(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    /// A byte of the plain instruction that begins at `start`.
    #[inline(always)]
    pub(crate) fn code(&self, start: u16, offset: u16) -> u8 {
        self.bytes[usize::from(start) + usize::from(offset % 4)]
    }

    /// Stores at a decoded address.
    pub(crate) fn set(&mut self, address: u16, data: u8) {
        self.bytes[usize::from(address)] = data;
        self.note_write(address);
    }

    pub(crate) fn note_footprints(&mut self) {
        for cell in &mut self.cells {
            cell.set(Cell::UNWRITTEN | Cell::UNRUN, true);
        }
    }

    pub(crate) fn note_write(&mut self, decoded: u16) {
        self.cells[usize::from(decoded)].set(Cell::UNWRITTEN, false);
    }

    pub(crate) fn note_run(&mut self, address: u16) {
        self.cells[usize::from(self.decode(address).1)].set(Cell::UNRUN, false);
    }

    pub(crate) fn is_unwritten(&self, decoded: u16) -> bool {
        self.cell(decoded).has(Cell::UNWRITTEN)
    }

    pub(crate) fn is_unrun(&self, decoded: u16) -> bool {
        self.cell(decoded).has(Cell::UNRUN)
    }

    /// Makes [`try_write`](Self::try_write) decline a decoded address, or accept it again.
    pub(crate) fn watch(&mut self, address: u16, watched: bool) {
        self.cells[usize::from(address)].set(Cell::WATCHED, watched);
    }

    /// Keeps the fast loop from running the instruction at a decoded address, or lets it again.
    pub(crate) fn mark(&mut self, address: u16, marked: bool) {
        self.cells[usize::from(address)].set(Cell::MARKED, marked);
    }

    pub(crate) fn is_marked(&self, address: u16) -> bool {
        self.cell(address).has(Cell::MARKED)
    }

    pub(crate) fn fill_ram(&mut self, mut byte: impl FnMut() -> u8) {
        for (stored, cell) in self.bytes.iter_mut().zip(&self.cells) {
            if cell.kind() == Cell::RAM {
                *stored = byte();
            }
        }
    }
}

fn indices(range: &RangeInclusive<u16>) -> RangeInclusive<usize> {
    usize::from(*range.start())..=usize::from(*range.end())
}
