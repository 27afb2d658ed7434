//! The bus that will do for anything. Each read or write asks the board, and then `end_cycle` works
//! out IRQ and NMI, adds one to the clock, and shows the cycle to the probe.

use std::ops::ControlFlow;

use kim1_cpu::{Bus, Cpu, Lines, Purpose};

use super::{LAST_CYCLE, Probing};
use crate::board::Board;
use crate::{Access, Cycles, Interest, Processor, Use};

/// Takes a step, and more until `stay_until` and while an interrupt is near. A pause or the probe
/// may end that sooner.
#[inline(never)]
pub(crate) fn run(
    cpu: &mut Cpu,
    processor: Processor,
    board: &mut Board,
    probe: Probing,
    stay_until: Cycles,
) -> ControlFlow<()> {
    let mut bus = SlowBus {
        interrupt: board.next_interrupt(),
        lines: Lines::default(),
        board,
        probe,
    };
    let mut flow = ControlFlow::Continue(());
    let proceed = |bus: &mut SlowBus, pc| {
        if let Some(probe) = &mut bus.probe {
            flow = probe.proceed(pc);
        }
        let now = bus.board.clock.0;
        let is_needed = now < stay_until.0 || now >= (bus.interrupt - LAST_CYCLE).0;
        flow.is_continue() && now < bus.board.pause.0 && is_needed
    };
    match processor {
        Processor::Cmos => cpu.run_as_65c02_while(&mut bus, proceed),
        Processor::Nmos | Processor::NmosWithoutRor => cpu.run_while(&mut bus, proceed),
    }
    flow
}

struct SlowBus<'a, 'b, 'probe> {
    board: &'a mut Board,
    probe: Probing<'b, 'probe>,
    /// When the next interrupt is due, as of the last access to a device.
    interrupt: Cycles,
    lines: Lines,
}

impl SlowBus<'_, '_, '_> {
    #[inline(always)]
    fn end_cycle(&mut self, address: u16, data: u8, is_write: bool, purpose: Purpose) {
        let (cycle, board) = (self.board.clock, &mut *self.board);
        self.lines = Lines::default();
        if cycle.0 >= self.interrupt.0 || board.sst {
            let fetching = purpose.is_sync().then_some(address);
            self.lines = board.interrupt_lines(cycle, self.interrupt, fetching);
        }
        (board.clock, board.data_bus) = (Cycles(cycle.0 + 1), data);
        if let Some(probe) = &mut self.probe {
            probe.access(Access {
                cycle,
                address,
                data,
                is_write,
                purpose,
            });
        }
    }

    #[inline(always)]
    fn pass_gate(&mut self, address: u16, how: Use, data: u8) {
        if !self.board.memory.is_open(address, how) {
            self.review(address, how, data);
        }
    }

    #[inline(never)]
    fn review(&mut self, address: u16, how: Use, data: u8) {
        let selective = self.board.selection.and(self.probe.as_ref());
        if self.board.review(address, how, data)
            && selective.is_none_or(|probe| probe.interest(address, how) == Interest::None)
        {
            self.board.memory.open(address, how);
        }
    }

    #[inline(never)]
    fn read_cycle(&mut self, address: u16, purpose: Purpose) -> u8 {
        let data = if self.board.memory.is_plain(address) {
            self.board.memory.get(address)
        } else {
            self.read_device(address)
        };
        self.end_cycle(address, data, false, purpose);
        data
    }

    #[cold]
    fn read_device(&mut self, address: u16) -> u8 {
        let data = self.board.read(address);
        self.interrupt = self.board.next_interrupt();
        data
    }

    #[inline(never)]
    fn write_cycle(&mut self, address: u16, data: u8, purpose: Purpose) {
        if !self.board.memory.try_write(address, data) {
            self.board.write(address, data);
            self.interrupt = self.board.next_interrupt();
        }
        self.end_cycle(address, data, true, purpose);
    }
}

// The tests of `purpose` are inlined, since it is a constant at each call.
impl Bus for SlowBus<'_, '_, '_> {
    const INTERRUPTS: bool = true;

    #[inline(always)]
    fn read(&mut self, address: u16, purpose: Purpose) -> u8 {
        let board = &mut *self.board;
        if purpose == Purpose::Opcode {
            board.previous_instruction = std::mem::replace(&mut board.instruction, address);
        } else if purpose == Purpose::Preempted {
            board
                .memory
                .leave_footprint(board.memory.decode(address).1, Use::Run);
        }
        let data = self.read_cycle(address, purpose);
        if let Some(how) = Use::of(purpose, false) {
            self.pass_gate(address, how, data);
        }
        data
    }

    #[inline(always)]
    fn write(&mut self, address: u16, data: u8, purpose: Purpose) {
        self.write_cycle(address, data, purpose);
        if let Some(how) = Use::of(purpose, true) {
            self.pass_gate(address, how, data);
        }
    }

    fn lines(&self) -> Lines {
        self.lines
    }

    fn stack_moved(&mut self, s: u8) {
        if let Some(probe) = &mut self.probe {
            probe.stack_moved(s);
        }
    }
}
