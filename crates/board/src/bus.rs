//! The 6502's socket, in two versions: a fast one for when nothing can interrupt and nobody is
//! watching, and one that minds every cycle.

use std::hint::cold_path;
use std::ops::ControlFlow;

use kim1_cpu::{Bus, Cpu, Lines, Purpose};

use crate::board::Board;
use crate::{Cycles, Processor};

/// One cycle on the bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// When.
    pub cycle: Cycles,
    /// As the 6502 gave it, before decoding.
    pub address: u16,
    /// The byte read or written.
    pub data: u8,
    /// Whether R/W was low.
    pub is_write: bool,
    /// Why the 6502 did it.
    pub purpose: Purpose,
}

/// Something that watches the machine run, without changing what it does.
pub trait Probe {
    /// Sees each cycle.
    fn access(&mut self, _access: Access) {}

    /// Is asked after each instruction or interrupt sequence whether to go on at `pc`.
    fn proceed(&mut self, _pc: u16) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// No probe.
impl Probe for () {}

/// The board, with what changes all the time lifted out so that it can stay in the host's
/// registers.
/// It runs only plain code, so an instruction's own bytes need no
/// decoding.
struct FastBus<'a> {
    board: &'a mut Board,
    clock: Cycles,
    data: u8,
    instruction: u16,
}

impl<'a> FastBus<'a> {
    #[inline(always)]
    fn plug_in(board: &'a mut Board) -> Self {
        FastBus {
            clock: board.clock,
            instruction: board.instruction,
            data: board.data_bus,
            board,
        }
    }

    #[inline(always)]
    fn has_time(&self) -> bool {
        self.clock.0 < self.board.pause.0
    }

    #[inline(always)]
    fn begin_instruction(&mut self, address: u16) {
        self.board.previous_instruction = std::mem::replace(&mut self.instruction, address);
    }

    #[inline(always)]
    fn end_cycle(&mut self, data: u8) -> u8 {
        self.clock.0 += 1;
        self.data = data;
        data
    }

    #[inline(always)]
    fn unplug(self) {
        self.board.clock = self.clock;
        self.board.instruction = self.instruction;
        self.board.data_bus = self.data;
    }
}

impl Bus for FastBus<'_> {
    #[inline(always)]
    fn read_code(&mut self, address: u16, purpose: Purpose) -> u8 {
        if purpose == Purpose::Opcode {
            self.begin_instruction(address);
        }
        // Once inlined this is a constant, which spares the host a 16-bit sum for each byte.
        let offset = address.wrapping_sub(self.instruction);
        self.end_cycle(self.board.memory.code(self.instruction, offset))
    }

    #[inline(always)]
    fn read(&mut self, address: u16, _: Purpose) -> u8 {
        let data = match self.board.memory.try_read(address) {
            Some(data) => data,
            None => {
                cold_path();
                self.board.read(self.clock, address, self.data)
            }
        };
        self.end_cycle(data)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, data: u8, _: Purpose) {
        if !self.board.memory.try_write(address, data) {
            cold_path();
            self.board.write(self.clock, address, data);
        }
        self.end_cycle(data);
    }
}

/// Runs from plain code to the next pause, or to code that is not plain.
#[inline(never)]
pub(crate) fn run_fast(cpu: &mut Cpu, board: &mut Board) {
    let mut bus = FastBus::plug_in(board);
    cpu.run_while(&mut bus, |bus, pc| {
        bus.has_time() && bus.board.memory.is_plain_code(pc)
    });
    bus.unplug();
}

struct WatchedBus<'a> {
    bus: FastBus<'a>,
    probe: &'a mut dyn Probe,
    lines: Lines,
}

impl WatchedBus<'_> {
    #[inline(always)]
    fn end_cycle(&mut self, address: u16, is_write: bool, purpose: Purpose) {
        let (cycle, data) = (Cycles(self.bus.clock.0 - 1), self.bus.data);
        self.lines = self
            .bus
            .board
            .interrupt_lines(cycle, purpose.is_sync().then_some(address));
        self.probe.access(Access {
            cycle,
            address,
            data,
            is_write,
            purpose,
        });
    }
}

impl Bus for WatchedBus<'_> {
    const INTERRUPTS: bool = true;

    fn read(&mut self, address: u16, purpose: Purpose) -> u8 {
        if purpose == Purpose::Opcode {
            self.bus.begin_instruction(address);
            if !self.bus.board.memory.is_plain_code(address) {
                self.bus.board.memory.note_run(address);
                self.bus.board.mind_fetch(address);
            }
        } else if purpose == Purpose::Preempted {
            self.bus.board.memory.note_run(address);
        } else if !matches!(purpose, Purpose::Operand | Purpose::Dummy) {
            self.bus.board.reads.note(address);
        }
        let data = self.bus.read(address, purpose);
        self.end_cycle(address, false, purpose);
        data
    }

    fn write(&mut self, address: u16, data: u8, purpose: Purpose) {
        self.bus.write(address, data, purpose);
        self.end_cycle(address, true, purpose);
    }

    fn lines(&self) -> Lines {
        self.lines
    }
}

/// Runs to the next pause, or until the probe says to stop.
#[inline(never)]
pub(crate) fn run_watched(
    cpu: &mut Cpu,
    processor: Processor,
    board: &mut Board,
    probe: &mut dyn Probe,
) -> ControlFlow<()> {
    let mut watched = WatchedBus {
        bus: FastBus::plug_in(board),
        probe,
        lines: Lines::default(),
    };
    let mut flow = ControlFlow::Continue(());
    let proceed = |watched: &mut WatchedBus, pc| {
        flow = watched.probe.proceed(pc);
        flow.is_continue() && watched.bus.has_time()
    };
    match processor {
        Processor::Cmos => cpu.run_as_65c02_while(&mut watched, proceed),
        Processor::Nmos | Processor::NmosWithoutRor => cpu.run_while(&mut watched, proceed),
    }
    watched.bus.unplug();
    flow
}
