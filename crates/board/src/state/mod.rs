//! The whole machine as bytes, field by field as `docs/stored-formats.md` lists them.
//!
//! Every later release must read what this one writes. Whatever is added goes in the `trailer`.

mod devices;
mod field;
mod trailer;

use crate::board::Board;
use crate::monitor::ROM;
use crate::{Device, Expansion, Interrupt, Key, Keys, Kim1, Processor, Registers, Status};
use field::{Field, choice, put_list, record, take_list};

/// The most separate blocks that memory can be in: one at every other address.
const MOST_BLOCKS: u32 = 0x8000;

/// Bytes that are not a state that a KIM-1 can be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadState;

impl std::fmt::Display for BadState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("no KIM-1 can be in this state")
    }
}

impl std::error::Error for BadState {}

/// Why bytes are not taken for a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// No KIM-1 can be in that state.
    Impossible,
    /// It has a part that only a later release knows.
    UnknownPart,
}

impl Kim1 {
    /// Everything that decides what the machine does next: ROM, RAM, processor, devices, and the
    /// tape that is playing. Output that has not been taken is left out, and so is whatever only
    /// observes. Equal machines give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (board, mut bytes) = (&*self.board, Vec::new());
        let out = &mut bytes;
        out.extend(ROM.map(|address| self.peek(address)));
        board.memory.is_mirrored().put(out);
        put_list(self.stretches_of(Device::Ram).iter(), out);
        self.processor().put(out);
        self.traps.put(out);
        board.timer_wire.put(out);

        board.clock.put(out);
        self.cpu.registers.put(out);
        self.cpu.control().put(out);
        board.data_bus.put(out);
        board.keys.put(out);
        board.sst.put(out);
        board.jumper.put(out);
        board.user.put(out);
        board.system.put(out);
        board.leds.put(out);
        board.teletype.put(out);
        board.cassette.put(out);
        out.extend(self.trailer());
        bytes
    }

    /// The machine that [`to_bytes`](Self::to_bytes) described, in this release or an earlier one.
    /// Whatever the bytes, the result is safe to run.
    pub fn from_bytes(bytes: &[u8]) -> Result<Kim1, BadState> {
        Kim1::from_bytes_with_reason(bytes).map_err(|_| BadState)
    }

    /// As [`from_bytes`](Self::from_bytes), with the reason for a refusal.
    #[doc(hidden)]
    pub fn from_bytes_with_reason(bytes: &[u8]) -> Result<Kim1, Unreadable> {
        let (mut kim, trailer) = Kim1::take(bytes).ok_or(Unreadable::Impossible)?;
        kim.take_trailer(trailer)?;
        // Encoding it again catches stray bits, and memory where none can be.
        if kim.to_bytes() != bytes {
            return Err(Unreadable::Impossible);
        }
        // Traps change only the speed, so the state holds even if they no longer suit its ROM.
        kim.set_traps(kim.traps);
        Ok(kim)
    }

    /// The machine as it is without its trailer, and the trailer's bytes.
    fn take(bytes: &[u8]) -> Option<(Kim1, &[u8])> {
        let (rom, mut input) = bytes.split_first_chunk()?;
        let input = &mut input;
        let mirrored = bool::take(input)?;
        let ram: Vec<_> = take_list(input, MOST_BLOCKS)?;
        let mut kim = Kim1::with_ram(rom, mirrored, &ram)?;
        kim.fit_processor(Field::take(input)?);
        kim.traps = Field::take(input)?;
        kim.wire_timer(Field::take(input)?);

        let board = &mut *kim.board;
        board.clock = Field::take(input)?;
        kim.cpu.registers = Field::take(input)?;
        kim.cpu.set_control(Field::take(input)?);
        board.data_bus = Field::take(input)?;
        board.keys = Field::take(input)?;
        board.sst = Field::take(input)?;
        board.jumper = Field::take(input)?;
        board.user = Field::take(input)?;
        board.system = Field::take(input)?;
        board.leds = Field::take(input)?;
        board.teletype = Field::take(input)?;
        board.cassette = Field::take(input)?;
        (board.teletype.now, board.cassette.now) = (board.clock, board.clock);

        let only_a_65c02_waits = !kim.cpu.is_waiting() || kim.processor() == Processor::Cmos;
        (only_a_65c02_waits && kim.board.is_in_order()).then_some((kim, input))
    }

    /// Each stretch of one kind of memory, with its address.
    pub(crate) fn stretches_of(&self, device: Device) -> Vec<(u16, Vec<u8>)> {
        let mut blocks: Vec<(u16, Vec<u8>)> = Vec::new();
        let mut follows_on = false;
        for address in 0..=u16::MAX {
            let is_it = self.decode(address) == (device, address);
            match blocks.last_mut() {
                Some((_, bytes)) if is_it && follows_on => bytes.push(self.peek(address)),
                _ if is_it => blocks.push((address, vec![self.peek(address)])),
                _ => {}
            }
            follows_on = is_it;
        }
        blocks
    }

    fn with_ram(rom: &crate::Rom, mirrored: bool, ram: &[(u16, Vec<u8>)]) -> Option<Kim1> {
        if ram.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > 0x1_0000 {
            return None;
        }
        let mut expansion = Expansion::none();
        if !mirrored {
            // This ends the mirroring and fits nothing, since the vectors keep their addresses.
            expansion = expansion.with(0xFFFF..=0xFFFF);
        }
        for (first, bytes) in ram {
            let last = first.checked_add(bytes.len().checked_sub(1)?.try_into().ok()?)?;
            expansion = expansion.with(*first..=last);
        }
        let mut kim = Kim1::expanded(rom, &expansion);
        for (first, bytes) in ram {
            for (address, &byte) in (*first..=u16::MAX).zip(bytes) {
                kim.poke(address, byte);
            }
        }
        Some(kim)
    }
}

impl Board {
    /// Whether the flashes follow one another, and lie in the past.
    fn is_in_order(&self) -> bool {
        let flashes = self.leds.past.iter().chain(&self.leds.lit);
        flashes
            .flat_map(|flash| [flash.start, flash.end])
            .chain([self.clock])
            .is_sorted()
    }
}

choice!(Processor { 0 => Processor::Nmos, 1 => Processor::NmosWithoutRor, 2 => Processor::Cmos });
choice!(Interrupt { 0 => Interrupt::Irq, 1 => Interrupt::Nmi });
record!(Registers { pc, a, x, y, s, p });

impl Field for Status {
    fn put(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        u8::take(input).map(Status::from)
    }
}

impl Field for Keys {
    fn put(&self, out: &mut Vec<u8>) {
        let down = (0..).zip(Key::ALL).filter(|&(_, key)| self.contains(key));
        down.map(|(bit, _)| 1 << bit).sum::<u32>().put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        let (bits, mut keys) = (u32::take(input)?, Keys::default());
        for (bit, key) in (0..).zip(Key::ALL) {
            keys.set(key, bits >> bit & 1 != 0);
        }
        Some(keys)
    }
}
