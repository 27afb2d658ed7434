//! The bus for when no interrupt is near, and no probe needs every cycle.
//!
//! An access whose gate is open is one test and one load or store. Any other takes the [`Detour`],
//! which does what the slow bus would.

use std::hint::cold_path;
use std::ops::ControlFlow;

use kim1_cpu::{Bus, Cpu, Purpose};

use super::{LAST_CYCLE, Probing};
use crate::board::Board;
use crate::{Access, Cycles, Device, Interest, Processor, Use, Whereabouts};

/// Runs from an open gate to the next pause, or to an instruction whose gate is shut.
pub(crate) fn run(
    cpu: &mut Cpu,
    processor: Processor,
    board: &mut Board,
    probe: Probing,
) -> ControlFlow<()> {
    let (began, pb7_falls) = (board.clock, Vec::new());
    let mut detour = Detour { probe, pb7_falls };
    match processor {
        Processor::Cmos => run_65c02(cpu, board, &mut detour),
        Processor::Nmos | Processor::NmosWithoutRor => run_6502(cpu, board, &mut detour),
    }
    board.fast_time += board.clock - began;
    detour.sample_late(cpu, board);
    detour.probe.map_or(ControlFlow::Continue(()), |probe| {
        probe.skip_to(whereabouts(board));
        probe.proceed(cpu.registers.pc)
    })
}

#[inline(never)]
fn run_6502(cpu: &mut Cpu, board: &mut Board, detour: &mut Detour) {
    let mut bus = FastBus::plug_in(board, detour);
    cpu.run_asking_first(&mut bus, |bus, pc| bus.may_run(pc));
    bus.unplug();
}

#[inline(never)]
fn run_65c02(cpu: &mut Cpu, board: &mut Board, detour: &mut Detour) {
    let mut bus = FastBus::plug_in(board, detour);
    cpu.run_as_65c02_while(&mut bus, |bus, pc| bus.may_run(pc));
    bus.unplug();
}

/// The board, with what changes all the time lifted out so that it can stay in the host's
/// registers.
struct FastBus<'a, 'b, 'probe> {
    board: &'a mut Board,
    detour: &'a mut Detour<'b, 'probe>,
    clock: Cycles,
    data: u8,
    /// Where the instruction began. It is wide, so that the host never stores half of what it then
    /// loads.
    instruction: usize,
}

impl<'a, 'b, 'probe> FastBus<'a, 'b, 'probe> {
    #[inline(always)]
    fn plug_in(board: &'a mut Board, detour: &'a mut Detour<'b, 'probe>) -> Self {
        FastBus {
            clock: board.clock,
            instruction: board.instruction.into(),
            data: board.data_bus,
            board,
            detour,
        }
    }

    #[inline(always)]
    fn may_run(&self, pc: u16) -> bool {
        self.clock.0 < self.board.pause.0 && self.board.memory.is_open(pc, Use::Run)
    }

    #[inline(always)]
    fn end_cycle(&mut self, data: u8) -> u8 {
        self.clock.0 += 1;
        self.data = data;
        data
    }

    /// Puts back in the board what was lifted out.
    #[inline(always)]
    fn unplug(&mut self) {
        self.board.clock = self.clock;
        self.board.instruction = self.instruction as u16;
        self.board.data_bus = self.data;
    }
}

impl Bus for FastBus<'_, '_, '_> {
    #[inline(always)]
    fn read_code(&mut self, address: u16, purpose: Purpose) -> u8 {
        if purpose == Purpose::Opcode {
            self.board.previous_instruction =
                std::mem::replace(&mut self.instruction, address.into()) as u16;
        }
        // Once inlined this is a constant, which spares the host a 16-bit sum for each byte.
        let offset = address.wrapping_sub(self.instruction as u16);
        self.end_cycle(self.board.memory.code(self.instruction as u16, offset))
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, cycles: u8) {
        if cycles > 0 {
            self.clock.0 += u64::from(cycles);
            self.data = self.board.memory.get(address);
        }
    }

    #[inline(always)]
    fn read(&mut self, address: u16, purpose: Purpose) -> u8 {
        let memory = &self.board.memory;
        let is_direct = match purpose {
            Purpose::Dummy => memory.is_plain(address),
            _ => memory.is_open(address, Use::Read),
        };
        let data = if is_direct {
            memory.get(address)
        } else {
            cold_path();
            self.unplug();
            self.detour.read(self.board, address, purpose)
        };
        self.end_cycle(data)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, data: u8, purpose: Purpose) {
        if !self.board.memory.try_write(address, data) {
            cold_path();
            self.unplug();
            self.detour.write(self.board, address, data, purpose);
        }
        self.end_cycle(data);
    }

    #[inline(always)]
    fn stack_moved(&mut self, s: u8) {
        self.unplug();
        self.detour.stack_moved(self.board, s);
    }
}

/// The way round a shut gate.
struct Detour<'a, 'probe> {
    probe: Probing<'a, 'probe>,
    /// The accesses by which the last instruction may have pulled an interrupt line before it was
    /// over: the cycle of each, and from when it had PB7 low.
    pb7_falls: Vec<(Cycles, Cycles)>,
}

impl Detour<'_, '_> {
    #[inline(never)]
    fn read(&mut self, board: &mut Board, address: u16, purpose: Purpose) -> u8 {
        self.access(board, address, None, purpose)
    }

    #[inline(never)]
    fn write(&mut self, board: &mut Board, address: u16, data: u8, purpose: Purpose) {
        self.access(board, address, Some(data), purpose);
    }

    #[inline(never)]
    fn stack_moved(&mut self, board: &Board, s: u8) {
        if let Some(probe) = &mut self.probe {
            probe.skip_to(whereabouts(board));
            probe.stack_moved(s);
        }
    }

    #[inline(always)]
    fn access(&mut self, board: &mut Board, address: u16, out: Option<u8>, purpose: Purpose) -> u8 {
        // This comes first, since the instruction may be about to patch itself.
        let watcher = self.probe.as_mut().map(|probe| (probe, whereabouts(board)));
        let (cycle, is_write) = (board.clock, out.is_some());
        let data = out.unwrap_or_else(|| board.read(address));
        if is_write {
            board.write(address, data);
        }
        if let Some(how) = Use::of(purpose, is_write) {
            let interest = watcher.map_or(Interest::None, |(probe, whereabouts)| {
                let access = Access {
                    cycle,
                    address,
                    data,
                    is_write,
                    purpose,
                };
                probe.glimpse(whereabouts, &access, how)
            });
            if board.review(address, how, data) && interest == Interest::None {
                board.memory.open(address, how);
            } else if interest == Interest::Stop {
                board.pause = Cycles(0);
            }
        }
        if board.timer_wire.is_some() && board.memory.decode(address).0 == Device::UserRiot {
            self.follow_timer(board);
        }
        data
    }

    /// The program may have brought the next interrupt forward.
    fn follow_timer(&mut self, board: &mut Board) {
        let falls = board.next_interrupt();
        board.pause = board.pause.min(falls - LAST_CYCLE);
        if falls <= board.clock + LAST_CYCLE || !self.pb7_falls.is_empty() {
            self.pb7_falls.push((board.clock, falls));
        }
    }

    /// Shows the 6502 what it has missed on its interrupt inputs.
    fn sample_late(&self, cpu: &mut Cpu, board: &Board) {
        for (n, &(from, falls)) in self.pb7_falls.iter().enumerate() {
            let until = self.pb7_falls.get(n + 1).map_or(board.clock, |next| next.0);
            for cycle in from.0..until.0 {
                cpu.sample_late(board.timer_lines(Cycles(cycle) >= falls));
            }
        }
    }
}

#[inline(always)]
fn whereabouts(board: &Board) -> Whereabouts {
    Whereabouts {
        instruction: board.instruction,
        bytes: [0, 1, 2].map(|offset| board.memory.code(board.instruction, offset)),
    }
}
