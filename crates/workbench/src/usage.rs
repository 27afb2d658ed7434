//! What a program does with memory, and whether it keeps to a stock KIM-1's 768 bytes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kim1_board::{Access, Device, Kim1, Probe, Purpose};
use kim1_formats::Image;

use crate::addresses::{MONITOR_CELLS, STACK};

const PROGRAM_CELLS: [RangeInclusive<u16>; 2] = [0x0000..=0x00EE, 0x0200..=0x03FF];

/// BIT and NOP absolute, which programs use to hop over the next two bytes. Those then make an
/// address that means nothing.
pub(crate) const SKIPS: [u8; 2] = [0x2C, 0x0C];

/// What has happened to one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// It was part of the image.
    pub loaded: bool,
    /// It was fetched as part of an instruction.
    pub run: bool,
    /// An instruction has read it.
    pub read: bool,
    /// An instruction has written it.
    pub written: bool,
    /// Something has been pushed there.
    pub pushed: bool,
}

impl Marks {
    /// Whether the running program has had anything to do with it.
    pub fn is_touched(self) -> bool {
        self.run || self.read || self.written
    }

    /// Whether it is touched or loaded.
    pub fn is_used(self) -> bool {
        self.loaded || self.is_touched()
    }
}

/// What an instruction did to a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
#[non_exhaustive]
pub enum Touch {
    Ran,
    Read,
    Wrote,
}

/// The first time that a program used one byte outside its own, in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stray {
    /// The byte.
    pub address: u16,
    /// What was done to it.
    pub touch: Touch,
    /// The instruction that did it or, for code, the last one before that was in its place.
    pub by: u16,
}

/// A record of a run, from the program's first instruction. Dummy accesses don't count.
#[derive(Clone, Debug)]
pub struct Usage {
    /// What each address decodes to.
    map: Vec<(Device, u16)>,
    marks: Vec<Marks>,
    /// Which bytes of the stack page have been pushed and not pulled.
    on_stack: [bool; 256],
    strays: BTreeMap<(u16, Touch), u16>,
    /// Where the program begins, until it has.
    awaited_start: Option<u16>,
    instruction: u16,
    opcode: u8,
    last_lawful_instruction: u16,
}

impl Usage {
    /// Whether a program may keep things here: zero page below the monitor's cells, or 0200-03FF.
    pub fn is_own(address: u16) -> bool {
        PROGRAM_CELLS.iter().any(|cells| cells.contains(&address))
    }

    pub(crate) fn new(kim: &Kim1, image: &Image, start: Option<u16>) -> Usage {
        let mut marks = vec![Marks::default(); 0x1_0000];
        image
            .iter()
            .for_each(|(address, _)| marks[usize::from(address)].loaded = true);
        Usage {
            map: (0..=0xFFFF).map(|address| kim.decode(address)).collect(),
            marks,
            on_stack: [false; 256],
            strays: BTreeMap::new(),
            awaited_start: start,
            instruction: 0,
            opcode: 0,
            last_lawful_instruction: 0,
        }
    }

    /// Whether a machine that takes the old one's place has the same program, under way.
    pub(crate) fn carries_over(&self, old: &Kim1, new: &Kim1) -> bool {
        let is_fixed = |&address: &u16| self.marks(address).loaded && !self.marks(address).written;
        let mut fixed = (0..=0xFFFF).filter(is_fixed).peekable();
        self.has_started()
            && fixed.peek().is_some()
            && fixed.all(|address| old.peek(address) == new.peek(address))
            && (0..=0xFFFF).all(|address| old.decode(address) == new.decode(address))
    }

    /// Whether the program has begun.
    pub fn has_started(&self) -> bool {
        self.awaited_start.is_none()
    }

    /// What has happened to a byte. Running the ROM and reading the ports leave no marks.
    pub fn marks(&self, address: u16) -> Marks {
        self.marks[usize::from(address)]
    }

    /// How many of the program's own bytes have such marks.
    pub fn count(&self, which: impl Fn(Marks) -> bool) -> usize {
        PROGRAM_CELLS
            .into_iter()
            .flatten()
            .filter(|&address| which(self.marks(address)))
            .count()
    }

    /// How much of the stack page has been pushed to.
    pub fn stack_bytes(&self) -> usize {
        STACK.filter(|&address| self.marks(address).pushed).count()
    }

    /// Everything kept outside the 768 bytes, by address.
    pub fn strays(&self) -> impl Iterator<Item = Stray> {
        self.strays
            .iter()
            .map(|(&(address, touch), &by)| Stray { address, touch, by })
    }

    fn note(&mut self, device: Device, address: u16, touch: Touch) {
        let before = self.marks(address);
        if touch == Touch::Read {
            // The monitor reads whatever it shows or saves.
            let by_monitor = self.map[usize::from(self.instruction)].0 == Device::Rom;
            if by_monitor || SKIPS.contains(&self.opcode) && !before.is_used() {
                return;
            }
        }
        let marks = &mut self.marks[usize::from(address)];
        match touch {
            Touch::Ran => marks.run = true,
            Touch::Read => marks.read = true,
            Touch::Wrote => marks.written = true,
        }
        let lawful = Usage::is_own(address)
            || !matches!(device, Device::Ram | Device::Nothing)
            || MONITOR_CELLS.iter().any(|cells| cells.contains(&address))
            // As after TSX, to reach what was pushed.
            || touch != Touch::Ran && STACK.contains(&address) && self.on_stack[usize::from(address as u8)];
        if !lawful {
            let by = if touch == Touch::Ran {
                self.last_lawful_instruction
            } else {
                self.instruction
            };
            self.strays.entry((address, touch)).or_insert(by);
        } else if touch == Touch::Ran && address == self.map[usize::from(self.instruction)].1 {
            self.last_lawful_instruction = self.instruction;
        }
    }
}

impl Probe for Usage {
    fn access(&mut self, access: Access) {
        if access.purpose == Purpose::Opcode {
            (self.instruction, self.opcode) = (access.address, access.data);
            self.awaited_start.take_if(|start| *start == access.address);
        }
        if !self.has_started() {
            return;
        }
        let (device, address) = self.map[usize::from(access.address)];
        match access.purpose {
            // An idle machine does little else, so this is kept short.
            Purpose::Opcode if device == Device::Rom => {
                self.last_lawful_instruction = access.address
            }
            Purpose::Operand if device == Device::Rom => {}
            Purpose::Data
                if !access.is_write && matches!(device, Device::SystemRiot | Device::UserRiot) => {}
            Purpose::Opcode | Purpose::Operand => self.note(device, address, Touch::Ran),
            Purpose::Data if access.is_write => self.note(device, address, Touch::Wrote),
            Purpose::Data => self.note(device, address, Touch::Read),
            Purpose::Stack => {
                self.on_stack[usize::from(address as u8)] = access.is_write;
                self.marks[usize::from(address)].pushed |= access.is_write;
            }
            Purpose::Preempted | Purpose::Vector | Purpose::Dummy => {}
        }
    }
}
