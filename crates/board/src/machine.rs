//! The whole KIM-1, as its owner handles it.

use std::ops::ControlFlow;

use kim1_cpu::{Cpu, Registers};

use crate::board::Board;
use crate::bus::{run_fast, run_watched};
use crate::memory::Memory;
use crate::riot::Riot;
use crate::{
    Cassette, Cycles, Device, Display, Expansion, Flash, Glow, Interrupt, Key, Keys, Probe, Rom,
    Teletype, traps,
};

/// A KIM-1, with a teletype and a cassette recorder beside it.
///
/// It runs in whole instructions, so a run ends up to seven cycles past its deadline. Keys and
/// switches change between runs.
#[derive(Clone)]
pub struct Kim1 {
    pub(crate) cpu: Cpu,
    pub(crate) board: Box<Board>,
    traps: bool,
}

impl Kim1 {
    /// A stock board with zeroed RAM. As on the real one, nothing resets it at power-on: call
    /// [`reset`](Self::reset) or press RS.
    pub fn new(rom: &Rom) -> Kim1 {
        Kim1::expanded(rom, &Expansion::none())
    }

    /// The same with more RAM.
    pub fn expanded(rom: &Rom, expansion: &Expansion) -> Kim1 {
        Kim1::around(Memory::new(rom, expansion))
    }

    fn around(memory: Memory) -> Kim1 {
        Kim1 {
            cpu: Cpu::default(),
            board: Box::new(Board::new(memory)),
            traps: false,
        }
    }

    /// A machine just switched on, with a copy of this one's ROM and RAM.
    pub(crate) fn with_same_memory(&self) -> Kim1 {
        Kim1::around(self.board.memory.clone())
    }

    /// Gives a new machine the noise of a real power-on, in RAM, registers and timers.
    pub fn scramble(&mut self, seed: u64) {
        // Knuth's MMIX generator, whose top byte is the random one. It is spelt out because a seed
        // must mean the same noise in every release.
        let mut state = seed;
        let mut noise = || {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (state >> 56) as u8
        };
        self.board.memory.fill_ram(&mut noise);
        self.board.user = Riot::power_on(noise());
        self.board.system = Riot::power_on(noise());
        let [a, x, y, s, p] = std::array::from_fn(|_| noise());
        self.cpu.registers = Registers {
            pc: 0,
            a,
            x,
            y,
            s,
            p: p.into(),
        };
    }

    /// Wires the user timer's output, pin A-15, to an interrupt input, or unwires it.
    pub fn wire_timer(&mut self, to: Option<Interrupt>) {
        self.board.timer_wire = to;
    }

    /// Has the host serve SCANDS and GETKEY, which a program can't tell from the ROM's doing it.
    /// Returns whether traps are now on: they stay off if this ROM's routines are different.
    pub fn set_traps(&mut self, on: bool) -> bool {
        self.traps = on && traps::rom_agrees(self);
        self.traps
    }

    /// The time since power-on.
    pub fn now(&self) -> Cycles {
        self.board.clock
    }

    /// Runs for this long.
    pub fn run_for(&mut self, time: Cycles) {
        self.run_until(self.now() + time);
    }

    /// Runs until this time.
    pub fn run_until(&mut self, deadline: Cycles) {
        _ = self.run(deadline, None);
    }

    /// Ends runs early, after an instruction that stores this byte in RAM at this address. Unlike
    /// a probe, this costs no speed.
    pub fn await_store(&mut self, address_and_byte: Option<(u16, u8)>) {
        let Board {
            memory,
            awaited_store,
            ..
        } = &mut *self.board;
        if let Some((address, _)) = *awaited_store {
            memory.watch(address, false);
        }
        *awaited_store = address_and_byte.map(|(address, byte)| (memory.decode(address).1, byte));
        if let Some((address, _)) = *awaited_store {
            memory.watch(address, true);
        }
    }

    /// Runs under a probe until this time. Breaks if the probe does.
    pub fn run_probed(&mut self, deadline: Cycles, probe: &mut dyn Probe) -> ControlFlow<()> {
        self.run(deadline, Some(probe))
    }

    /// Runs one instruction, or one interrupt or reset sequence.
    pub fn step(&mut self) {
        self.run_for(Cycles(1));
    }

    fn run(&mut self, deadline: Cycles, mut probe: Option<&mut dyn Probe>) -> ControlFlow<()> {
        let Kim1 { cpu, board, traps } = self;
        board.deadline = deadline;
        let mut flow = ControlFlow::Continue(());
        while board.clock < board.deadline && flow.is_continue() {
            if board.keys.contains(Key::Rs) {
                board.clock = deadline;
            } else if let Some(probe) = &mut probe {
                flow = run_watched(cpu, board, *probe);
            } else if board.can_interrupt() || cpu.is_jammed() {
                flow = run_watched(cpu, board, &mut ());
            } else if !cpu.is_undisturbed() {
                // One step at a time, until the last interrupt has worked its way through.
                _ = run_watched(cpu, board, &mut OneStep);
            } else if !*traps {
                run_fast::<false>(cpu, board);
            } else if !traps::serve(&mut cpu.registers, board) {
                run_fast::<true>(cpu, board);
            }
        }
        board.catch_up();
        flow
    }

    /// Pulses the reset line.
    pub fn reset(&mut self) {
        self.cpu.reset();
        self.board.reset();
    }

    /// Puts a key down. It stays down until released.
    pub fn press(&mut self, key: Key) {
        self.board.keys.set(key, true);
        if key == Key::Rs {
            self.reset();
        }
    }

    /// Lets a key up.
    pub fn release(&mut self, key: Key) {
        self.board.keys.set(key, false);
    }

    /// The keys that are down.
    pub fn keys(&self) -> Keys {
        self.board.keys
    }

    /// Whether the single-step switch is on.
    pub fn sst(&self) -> bool {
        self.board.sst
    }

    /// Moves the single-step switch.
    pub fn set_sst(&mut self, on: bool) {
        self.board.sst = on;
    }

    /// Whether the teletype jumper is closed.
    pub fn jumper(&self) -> bool {
        self.board.jumper
    }

    /// Closes or opens the teletype jumper.
    pub fn set_jumper(&mut self, closed: bool) {
        self.board.jumper = closed;
    }

    /// What the eye sees on the LEDs.
    pub fn display(&self) -> Display {
        self.board.leds.display(self.now())
    }

    /// How bright each segment looks: 0 when dark, 1 under the monitor's scan, and about 2 when
    /// lit all the time.
    pub fn glow(&self) -> Glow {
        self.board.leds.glow(self.now())
    }

    /// The LEDs' flashes in the last 48 ms, oldest first.
    pub fn flashes(&self) -> impl Iterator<Item = Flash> {
        self.board.leds.flashes(self.now())
    }

    /// The teletype.
    pub fn teletype(&self) -> &Teletype {
        &self.board.teletype
    }

    /// The teletype, to type on or tear paper from.
    pub fn teletype_mut(&mut self) -> &mut Teletype {
        &mut self.board.teletype
    }

    /// The cassette recorder.
    pub fn cassette(&self) -> &Cassette {
        &self.board.cassette
    }

    /// The cassette recorder, to work its buttons.
    pub fn cassette_mut(&mut self) -> &mut Cassette {
        &mut self.board.cassette
    }

    /// The device at an address, and the address that it sees: a mirror's original.
    pub fn decode(&self, address: u16) -> (Device, u16) {
        self.board.memory.decode(address)
    }

    /// What a load from this address would give. Looking changes nothing.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.peek(address)
    }

    /// Writes as the 6502 would, but in no time. ROM and empty addresses ignore it.
    pub fn poke(&mut self, address: u16, byte: u8) {
        self.board.write(self.now(), address, byte);
    }

    /// The 6502's registers.
    pub fn registers(&self) -> Registers {
        self.cpu.registers
    }

    /// Changes the 6502's registers.
    pub fn set_registers(&mut self, registers: Registers) {
        self.cpu.registers = registers;
    }

    /// Whether a JAM opcode has halted the 6502. Only a reset restarts it.
    pub fn is_jammed(&self) -> bool {
        self.cpu.is_jammed()
    }
}

struct OneStep;

impl Probe for OneStep {
    fn proceed(&mut self, _: u16) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
