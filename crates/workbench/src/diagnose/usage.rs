//! What a program does with memory, and where it strays outside a stock KIM-1's 768 bytes.

use kim1_asm::{Cpu, Instruction};
use kim1_board::monitor::GOEXEC;
use kim1_board::{Access, Device, Interest, Kim1, Probe, Purpose, Use, Whereabouts};

use super::marks::{Fetched, Marks, Stray, Touch};
use super::pages::{Map, Pages, map_of};
use super::stack::Stack;
use crate::addresses::{OWN, STACK, is_monitors};
use crate::opcodes::{BRK, JMP_INDIRECT, JMP_INDIRECT_X, RTI, RTS, SKIPS};
use crate::opcodes::{documented, instruction_set, is_indexed, is_jam};

/// The instructions that go wherever memory says.
const RETURNS: [u8; 4] = [RTI, RTS, JMP_INDIRECT, JMP_INDIRECT_X];

/// How much of the program's run has been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run {
    Awaited,
    Watched,
    /// It was under way in a snapshot.
    Joined,
    /// Whatever it does now is a consequence, and leaves no marks.
    Crashed(Crash),
}

/// How a run ended, if it was not meant to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crash {
    Jam {
        at: u16,
    },
    /// It ran into a byte where nothing had been put.
    Blank {
        at: u16,
    },
}

/// How it is known which bytes are the program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// They were seen to be loaded or keyed in.
    Seen,
    /// It is not: a snapshot doesn't say.
    Unknown,
    /// They are the ones that a snapshot had something in. It may have had more, outside the 768.
    Contents { first_outside: Option<u16> },
}

/// A record of a run, from the program's first instruction. Dummy accesses don't count, and nor
/// does what has been wound back.
#[derive(Clone, Debug)]
pub struct Usage {
    map: Map,
    cpu: Cpu,
    pub(crate) basis: Basis,
    pub(crate) run: Run,
    /// Where the set-up says that the program begins, which may be in the monitor.
    start: Option<u16>,
    /// Whether the marks have every store since the machine was switched on.
    saw_every_store: bool,

    marks: Pages<Marks>,
    /// The instruction to blame, for each [`Touch`] of a byte that is not the program's.
    strays: Pages<[Option<Fetched>; 3]>,
    /// The first store through each address, before decoding.
    stores: Pages<Option<Fetched>>,
    stack: Stack,
    /// The instruction that had pushed the most when the stack first overflowed.
    pub(crate) overflow: Option<Fetched>,

    instruction: Fetched,
    /// Counts the changes of `run`, after which what was of no interest may be again.
    pub(super) epoch: u64,
}

/// What has been seen.
impl Usage {
    /// Whether a program may keep things here: zero page below the monitor's cells, or 0200-03FF.
    pub fn is_own(address: u16) -> bool {
        OWN.iter().any(|cells| cells.contains(&address))
    }

    /// Whether the program has begun.
    pub fn has_started(&self) -> bool {
        self.run != Run::Awaited
    }

    /// What has happened to a byte. Running the ROM and reading the ports leave no marks.
    pub fn marks(&self, address: u16) -> Marks {
        self.marks.get(address)
    }

    /// How many of the program's own bytes have such marks.
    pub fn count(&self, which: impl Fn(Marks) -> bool) -> usize {
        let own = OWN.into_iter().flatten();
        own.filter(|&address| which(self.marks(address))).count()
    }

    /// How much of the stack page has been pushed to.
    pub fn stack_bytes(&self) -> usize {
        STACK.filter(|&address| self.marks(address).pushed).count()
    }

    /// Everything kept outside the 768 bytes, by address. A store through a mirror is among them
    /// if the byte that it lands on has another use.
    pub fn strays(&self) -> impl Iterator<Item = Stray> {
        let outside = self.strays.iter().flat_map(|(address, culprits)| {
            let touches = [Touch::Ran, Touch::Read, Touch::Wrote].into_iter();
            let blamed = touches.zip(culprits);
            blamed.filter_map(move |(touch, by)| Some(by?.strayed(self.cpu, address, touch)))
        });
        let clashes = self.stores.iter().filter_map(|(address, by)| {
            let stray = by?.strayed(self.cpu, address, Touch::Wrote);
            self.clashes(address).then_some(stray)
        });
        let mut all: Vec<Stray> = outside.chain(clashes).collect();
        all.sort_by_key(|stray| stray.address);
        all.into_iter()
    }

    /// The bytes that were loaded or keyed in, by address.
    pub(crate) fn program(&self) -> impl Iterator<Item = (u16, Marks)> {
        self.marks.iter().filter(|(_, marks)| marks.is_program())
    }

    /// Whether a program may use this address for as long as it likes.
    pub(crate) fn is_lawful(&self, address: u16) -> bool {
        let (device, cell) = self.decode(address);
        let is_memory = matches!(device, Device::Ram | Device::RomCard | Device::Nothing);
        Usage::is_own(cell) || is_monitors(cell) || !is_memory
    }

    /// Whether this is a mirror of a lawful byte that is also filled by another address.
    fn clashes(&self, address: u16) -> bool {
        let (device, cell) = self.decode(address);
        let marks = self.marks(cell);
        let is_rival = |other: u16| {
            other != address && self.decode(other).1 == cell && self.stores.get(other).is_some()
        };
        let mut mirrors = (cell..=0xFFFF).step_by(0x2000);
        (device == Device::Ram && address != cell && self.is_lawful(cell))
            && (marks.is_program() || is_monitors(cell) || mirrors.any(is_rival))
    }

    fn decode(&self, address: u16) -> (Device, u16) {
        self.map[usize::from(address)]
    }
}

/// Beginning, and beginning again.
impl Usage {
    /// For a machine with this program in it, which has not started.
    pub(super) fn new(kim: &Kim1, image: impl Iterator<Item = u16>, start: Option<u16>) -> Usage {
        let mut marks = Pages::<Marks>::new();
        image.for_each(|address| marks.update(address, |marks| marks.loaded = true));
        Usage {
            map: map_of(kim),
            cpu: instruction_set(kim),
            basis: Basis::Seen,
            run: Run::Awaited,
            start,
            saw_every_store: true,
            marks,
            strays: Pages::new(),
            stores: Pages::new(),
            stack: Stack::above(kim.registers().s),
            overflow: None,
            instruction: Fetched::default(),
            epoch: 1,
        }
    }

    /// For a machine from a snapshot, of whose past nothing has been seen.
    pub(super) fn joined(kim: &Kim1, image: impl Iterator<Item = u16>, basis: Basis) -> Usage {
        let mut usage = Usage::new(kim, image, None);
        (usage.basis, usage.run, usage.saw_every_store) = (basis, Run::Joined, false);
        usage
    }

    /// This record, for a machine that takes the old one's place, if that has the same program.
    pub(super) fn carried_over(&self, old: &Kim1, new: &Kim1) -> Option<Usage> {
        let mut fixed = self
            .program()
            .filter(|(_, marks)| !marks.written)
            .peekable();
        let is_same = fixed.peek().is_some()
            && fixed.all(|(address, _)| old.peek(address) == new.peek(address))
            && (0..=0xFFFF).all(|address| old.decode(address) == new.decode(address));
        is_same.then(|| Usage {
            run: match self.run {
                Run::Watched => Run::Watched,
                _ => Run::Joined,
            },
            saw_every_store: false,
            stack: Stack::above(new.registers().s),
            ..self.clone()
        })
    }

    /// Forgets the run, and whatever was keyed in outside the 768 bytes.
    pub(super) fn forget_run(&mut self) {
        let mut kept = Pages::new();
        for (address, Marks { loaded, keyed, .. }) in self.program() {
            let keyed = keyed && Usage::is_own(address);
            kept.update(address, |marks: &mut Marks| {
                (marks.loaded, marks.keyed) = (loaded, keyed)
            });
        }
        (self.marks, self.strays, self.stores) = (kept, Pages::new(), Pages::new());
        (self.overflow, self.saw_every_store) = (None, false);
        self.enter(Run::Awaited);
    }

    fn enter(&mut self, run: Run) {
        (self.run, self.epoch) = (run, self.epoch + 1);
    }
}

/// Taking notes.
impl Usage {
    /// Somebody has put a byte here. The monitor's cells, the ports and the stack are no program's.
    fn key_in(&mut self, address: u16) {
        let cell = self.decode(address).1;
        if Usage::is_own(cell) || !self.is_lawful(cell) && !self.stack.holds(cell) {
            self.marks.update(cell, |marks| marks.keyed = true);
            if matches!(self.run, Run::Crashed(_)) {
                self.enter(Run::Awaited);
            }
        }
    }

    /// The same for a poke, which says so itself if there is no RAM to take it.
    pub(super) fn poke(&mut self, address: u16) {
        if self.decode(address).0 == Device::Ram {
            self.key_in(address);
        }
    }

    /// Notes what an instruction does to a byte, and blames it if that is not the program's.
    pub(crate) fn note(&mut self, by: Fetched, address: u16, touch: Touch) {
        let cell = self.decode(address).1;
        if touch == Touch::Read && !self.marks(cell).is_used() && self.is_skip(by) {
            return;
        }
        self.marks.update(cell, |marks| match touch {
            Touch::Ran => marks.run = true,
            Touch::Read => marks.read = true,
            Touch::Wrote => marks.written = true,
        });
        if touch == Touch::Wrote {
            self.stores
                .update(address, |first| _ = first.get_or_insert(by));
        }
        // A program may reach what it has pushed, as it does after TSX.
        if !self.is_lawful(cell) && (touch == Touch::Ran || !self.stack.holds(cell)) {
            self.strays
                .update(cell, |first| _ = first[touch as usize].get_or_insert(by));
        }
    }

    /// Notes that an instruction leads to a mirror, if there is no code behind that.
    pub(crate) fn note_empty_mirror(&mut self, by: Fetched, address: u16) {
        let (device, cell) = self.decode(address);
        if device == Device::Ram
            && address != cell
            && !self.marks(cell).is_filled()
            && !is_monitors(cell)
        {
            let blame =
                |first: &mut [Option<Fetched>; 3]| _ = first[Touch::Ran as usize].get_or_insert(by);
            self.strays.update(address, blame);
        }
    }

    /// Whether this is a BIT whose operand is itself an instruction, or two.
    fn is_skip(&self, by: Fetched) -> bool {
        let [opcode, first, second] = by.bytes;
        let length = |byte| {
            let instruction = Instruction::decode(documented(self.cpu), 0, [byte, 0, 0]);
            instruction.mnemonic().map(|_| instruction.bytes().len())
        };
        SKIPS.contains(&opcode)
            && matches!(
                (length(first), length(second)),
                (Some(2), _) | (Some(1), Some(1))
            )
    }

    fn is_counting(&self) -> bool {
        matches!(self.run, Run::Watched | Run::Joined)
    }

    /// The ROM, and the few instructions that its cassette routines build in its cells.
    fn is_monitors_code(&self, address: u16) -> bool {
        let (device, cell) = self.decode(address);
        device == Device::Rom || cell > 0xFF && is_monitors(cell)
    }

    fn begin_instruction(&mut self, address: u16, opcode: u8) {
        let (previous, (device, cell)) = (self.instruction, self.decode(address));
        let bytes = [opcode, 0, 0];
        self.instruction = Fetched { address, bytes };
        match self.run {
            Run::Joined | Run::Crashed(_) if cell == GOEXEC => self.enter(Run::Awaited),
            Run::Awaited if self.start == Some(address) || !self.is_monitors_code(address) => {
                self.enter(Run::Watched);
            }
            _ => {}
        }
        if !self.is_counting() {
            return;
        }
        let is_blank = !matches!(device, Device::Rom | Device::RomCard)
            && (self.saw_every_store || opcode == BRK)
            && !(self.marks(cell).is_filled() || is_monitors(cell));
        if is_blank {
            // Code that leads out of the 768 by itself expects to find more code there.
            let is_meant =
                !RETURNS.contains(&previous.bytes[0]) && !self.is_monitors_code(previous.address);
            if is_meant && !self.is_lawful(cell) {
                self.fetch(previous, address);
            } else if is_meant && previous.address >> 13 != address >> 13 {
                self.note_empty_mirror(previous, address);
            }
            self.enter(Run::Crashed(Crash::Blank { at: address }));
        } else if self.cpu != Cpu::Cmos && is_jam(opcode) {
            self.enter(Run::Crashed(Crash::Jam { at: address }));
        } else {
            self.fetch(previous, address);
        }
    }

    /// Notes a byte of code. An instruction that led to it and is itself astray passes the blame on.
    fn fetch(&mut self, from: Fetched, address: u16) {
        if self.decode(address).0 != Device::Rom {
            let culprit = self.strays.get(self.decode(from.address).1)[Touch::Ran as usize];
            self.note(culprit.unwrap_or(from), address, Touch::Ran);
        }
    }

    #[inline]
    fn use_data(&mut self, address: u16, touch: Touch) {
        if self.is_monitors_code(self.instruction.address) {
            let is_keyed = || !self.is_lawful(address) || Usage::is_own(self.decode(address).1);
            match touch {
                Touch::Wrote if is_keyed() => return self.key_in(address),
                Touch::Wrote => {}
                // The monitor reads whatever it shows or saves.
                _ => return,
            }
        }
        let is_port = matches!(
            self.decode(address).0,
            Device::SystemRiot | Device::UserRiot
        );
        // A table in the stack page is seen at every use, so that has to be quick.
        let is_known = self.strays.get(address)[touch as usize].is_some();
        if self.is_counting() && !is_known && (touch == Touch::Wrote || !is_port) {
            self.note(self.instruction, address, touch);
        }
    }

    pub(super) fn push(&mut self, address: u16) {
        let overflows = self.stack.push(address as u8, self.instruction);
        if self.is_counting() {
            self.marks.update(address, |marks| marks.pushed = true);
            if overflows && self.overflow.is_none() {
                self.overflow = self.stack.hoarder();
            }
        }
    }
}

impl Probe for Usage {
    #[inline]
    fn access(&mut self, access: Access) {
        let Access { address, data, .. } = access;
        match access.purpose {
            Purpose::Opcode => self.begin_instruction(address, data),
            Purpose::Operand => {
                let offset = address.wrapping_sub(self.instruction.address);
                self.instruction.bytes[usize::from(offset.min(2))] = data;
                if self.is_counting() {
                    self.fetch(self.instruction, address);
                }
            }
            Purpose::Data if access.is_write => self.use_data(address, Touch::Wrote),
            Purpose::Data => self.use_data(address, Touch::Read),
            Purpose::Stack if access.is_write => self.push(address),
            Purpose::Stack => self.stack.pull(address as u8),
            Purpose::Preempted | Purpose::Vector | Purpose::Dummy => {}
        }
    }

    fn stack_moved(&mut self, s: u8) {
        self.stack.move_to(s);
    }

    fn selection(&self) -> Option<u64> {
        Some(self.epoch)
    }

    fn interest(&self, address: u16, how: Use) -> Interest {
        let matters_again = match how {
            // What the monitor stores is keyed in, even where the program has stored already. So
            // every instruction of its that may store somewhere new is seen.
            Use::Run if self.is_monitors_code(address) => {
                self.decode(address).0 != Device::Rom
                    || is_indexed(self.instruction.bytes[0])
                    || address == GOEXEC
                    || self.start == Some(address)
            }
            Use::Run => !self.is_counting(),
            // Whose these are depends on S.
            _ if STACK.contains(&address) => true,
            Use::Read => self.is_counting() && !self.marks(address).read,
            Use::Write => self.is_counting() && self.stores.get(address).is_none(),
        };
        Interest::see_if(matters_again)
    }

    fn skip_to(&mut self, Whereabouts { instruction, bytes }: Whereabouts) {
        let address = instruction;
        self.instruction = Fetched { address, bytes };
    }

    fn allows_traps(&self) -> bool {
        self.has_started() || self.start.is_none_or(|start| !self.is_monitors_code(start))
    }
}
