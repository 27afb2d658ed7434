//! The whole KIM-1, as its owner handles it.

mod diagnose;
mod plugs;
mod run;
mod traps;

use std::ops::ControlFlow;

use kim1_cpu::{Cpu, Registers};

use crate::board::Board;
use crate::chips::memory::Memory;
use crate::chips::riot::{Riot, RiotState};
use crate::io::speaker::Speaker;
use crate::{
    Cassette, Cycles, Device, Display, Expansion, Flash, Glow, Interrupt, Key, Keys, Probe,
    Processor, Rom, SpeakerEdge, Symptom, Teletype, Use,
};
use diagnose::Diagnoser;

/// A KIM-1, with a teletype and a cassette recorder beside it.
///
/// It runs in whole instructions, so a run ends up to seven cycles past its deadline. Keys and
/// switches change between runs.
#[derive(Clone)]
pub struct Kim1 {
    pub(crate) cpu: Cpu,
    pub(crate) board: Box<Board>,
    processor: Processor,
    pub(crate) traps: bool,
    diagnoser: Option<Box<Diagnoser>>,
}

impl Kim1 {
    /// A stock board with zeroed RAM. As on the real one, nothing resets it at power-on: call
    /// [`reset`](Self::reset) or press RS.
    pub fn new(rom: &Rom) -> Kim1 {
        Kim1::expanded(rom, &Expansion::none())
    }

    /// As [`new`](Self::new), with more RAM.
    pub fn expanded(rom: &Rom, expansion: &Expansion) -> Kim1 {
        Kim1::with_memory(Memory::new(rom, expansion))
    }

    fn with_memory(memory: Memory) -> Kim1 {
        Kim1 {
            cpu: Cpu::default(),
            board: Box::new(Board::new(memory)),
            processor: Processor::Nmos,
            traps: false,
            diagnoser: None,
        }
    }

    /// A machine just switched on, with a copy of this one's ROM and RAM.
    pub(crate) fn with_same_memory(&self) -> Kim1 {
        let mut copy = Kim1::with_memory(self.board.memory.clone());
        copy.fit_processor(self.processor);
        copy
    }

    /// Changes the processor of a new machine.
    pub fn fit_processor(&mut self, processor: Processor) {
        let registers = self.cpu.registers;
        self.cpu = if processor == Processor::NmosWithoutRor {
            Cpu::without_ror()
        } else {
            Cpu::default()
        };
        self.cpu.registers = registers;
        self.processor = processor;
    }

    /// What is in the processor's socket.
    pub fn processor(&self) -> Processor {
        self.processor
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

    /// What the user timer is wired to.
    #[doc(hidden)]
    pub fn timer_wire(&self) -> Option<Interrupt> {
        self.board.timer_wire
    }

    /// Has the host serve SCANDS and GETKEY, which a program can't tell from the ROM's doing it.
    /// Returns whether traps are now on: they stay off if this ROM's routines are different, or
    /// on a 65C02.
    pub fn set_traps(&mut self, on: bool) -> bool {
        self.traps = on && self.processor != Processor::Cmos && traps::rom_agrees(self);
        if self.traps {
            self.board.trails = traps::ENTRIES.map(|entry| traps::trail(self, entry));
        }
        for entry in traps::ENTRIES {
            self.board.mark(entry, self.traps);
        }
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
    #[doc(hidden)]
    pub fn await_store(&mut self, address_and_byte: Option<(u16, u8)>) {
        let decoded = address_and_byte.map(|(address, byte)| (self.decode(address).1, byte));
        self.board.awaited_store = decoded;
        if let Some((address, _)) = decoded {
            self.board.memory.shut(address, Use::Write);
        }
    }

    /// Starts afresh on noting how each address is used. It costs no speed after the first time at
    /// each.
    #[doc(hidden)]
    pub fn note_footprints(&mut self) {
        self.board.memory.wipe_footprints();
    }

    /// False only if neither this address nor a mirror of it has been so used since
    /// [`note_footprints`](Self::note_footprints). An interrupt counts as running.
    #[doc(hidden)]
    pub fn may_have_used(&self, address: u16, how: Use) -> bool {
        let (device, address) = self.decode(address);
        self.board.memory.has_footprint(address, how)
            || self.traps && traps::may_hide(device, address, how)
    }

    /// How much of the time since power-on has been spent in the fast loop.
    #[doc(hidden)]
    pub fn fast_time(&self) -> Cycles {
        self.board.fast_time
    }

    /// Runs under a probe until this time. Breaks if the probe does.
    pub fn run_probed(&mut self, deadline: Cycles, probe: &mut dyn Probe) -> ControlFlow<()> {
        self.run(deadline, Some(probe))
    }

    /// Runs one instruction, or one interrupt or reset sequence.
    pub fn step(&mut self) {
        self.run_for(Cycles(1));
    }

    /// Starts looking out for [`Symptom`]s, which changes nothing and costs no speed. If RAM has
    /// just been [scrambled](Self::scramble), say so, and unset vectors are noticed too.
    #[doc(alias = "diagnose")]
    pub fn call_doctor(&mut self, ram_is_noise: bool) {
        self.diagnoser = Some(Box::new(Diagnoser::new(self, ram_is_noise)));
    }

    /// The symptoms seen since the last call.
    pub fn take_symptoms(&mut self) -> Vec<Symptom> {
        self.diagnoser
            .as_mut()
            .map(|diagnoser| std::mem::take(&mut diagnoser.symptoms))
            .unwrap_or_default()
    }

    /// Starts or stops noting changes on the pins that people wired speakers to.
    pub fn set_listening(&mut self, on: bool) {
        self.board.speaker = on.then(|| Speaker::new(self.board.speaker_levels()));
    }

    /// The changes on the speaker's pins since the last call. They pile up until they are taken.
    pub fn take_speaker_edges(&mut self) -> Vec<SpeakerEdge> {
        self.board
            .speaker
            .as_mut()
            .map(Speaker::take)
            .unwrap_or_default()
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
        self.board.memory.shut_all();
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
        self.board.write(address, byte);
    }

    /// The user's 6530, and then the system's.
    pub fn riots(&self) -> [RiotState; 2] {
        [self.board.user.state(), self.board.system.state()]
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
