//! Everything but the 6502, wired as on the schematic.
//!
//! The 6530-002 runs the front panel and both interfaces:
//!
//! ```text
//!   PA0-PA6   segments a-g going out, key columns coming in
//!   PA7       teletype in
//!   PB0       teletype out
//!   PB1-PB4   a 74145:  0-2 key rows,  3 the teletype jumper on PA0,  4-9 digits
//!   PB5       1 switches the teletype and cassette inputs off
//!   PB7       cassette in and out
//! ```
//!
//! The 6530-003's pins go to the application connector.

use kim1_cpu::Lines;

use crate::doctor::Alarm;
use crate::keypad::ROWS;
use crate::leds::Leds;
use crate::memory::Memory;
use crate::reads::Reads;
use crate::riot::{PB7, Register, Riot};
use crate::speaker::Speaker;
use crate::traps::Litter;
use crate::{Cassette, Cycles, Device, Key, Keys, Teletype};

const PA0: u8 = 0x01;
const PA7: u8 = 0x80;
const PB0: u8 = 0x01;
const PB5: u8 = 0x20;

const JUMPER_ROW: u8 = 3;
const FIRST_DIGIT: u8 = 4;
const LAST_DIGIT: u8 = 9;

/// Pins with nothing on them are pulled up.
const UNCONNECTED: u8 = 0xFF;

/// One of the 6502's interrupt inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// Pin E-4 of the expansion connector.
    Irq,
    /// Pin E-6.
    Nmi,
}

#[derive(Clone, PartialEq, Eq)]
// With memory first, the run loop needs one pointer for both.
#[repr(C)]
pub(crate) struct Board {
    pub memory: Memory,
    /// The cycle in progress or, between instructions, the next one.
    pub clock: Cycles,
    /// The last byte on the data bus, which has no pull-ups.
    pub data_bus: u8,
    pub user: Riot,
    pub system: Riot,
    pub leds: Leds,
    pub keys: Keys,
    pub sst: bool,
    pub jumper: bool,
    pub timer_wire: Option<Interrupt>,
    pub teletype: Teletype,
    pub cassette: Cassette,
    pub speaker: Option<Speaker>,
    /// What each trapped routine leaves below the stack pointer.
    pub litter: [Litter; 2],
    pub reads: Reads,
    /// Where the latest instruction and the one before it began.
    pub instruction: u16,
    pub previous_instruction: u16,
    /// The run in progress ends with the first instruction that reaches this.
    pub deadline: Cycles,
    /// A store, as decoded address and byte, that also ends it.
    pub awaited_store: Option<(u16, u8)>,
    /// Why the run loop has been asked to pause for the doctor.
    pub alarm: Option<Alarm>,
    pub minds_empty_fetches: bool,
    pub minds_lost_writes: bool,
    /// When the run loop must next pause: the deadline, or sooner for an alarm.
    pub pause: Cycles,
}

impl Board {
    pub(crate) fn new(memory: Memory) -> Board {
        Board {
            clock: Cycles(0),
            data_bus: 0,
            memory,
            user: Riot::power_on(0xFF),
            system: Riot::power_on(0xFF),
            leds: Leds::default(),
            keys: Keys::default(),
            sst: false,
            jumper: false,
            timer_wire: None,
            teletype: Teletype::new(),
            cassette: Cassette::default(),
            deadline: Cycles(0),
            awaited_store: None,
            speaker: None,
            litter: Default::default(),
            reads: Reads::new(false),
            instruction: 0,
            previous_instruction: 0,
            alarm: None,
            minds_empty_fetches: false,
            minds_lost_writes: false,
            pause: Cycles(0),
        }
    }

    /// RES reaches both 6530s.
    pub(crate) fn reset(&mut self) {
        self.user.reset();
        self.system.reset();
        self.drive_outputs(self.clock);
    }

    pub(crate) fn peek(&self, address: u16) -> u8 {
        let register = Register::at(address);
        match self.memory.decode(address) {
            (Device::Ram | Device::Rom, at) => self.memory.get(at),
            (Device::UserRiot, _) => self.user.peek(self.clock, register, UNCONNECTED),
            (Device::SystemRiot, _) => {
                self.system
                    .peek(self.clock, register, self.inputs(register))
            }
            // What an absolute load finds there: the last byte that it fetched.
            (Device::Nothing, _) => (address >> 8) as u8,
        }
    }

    /// A read cycle. `floating` is the byte that the cycle before left on the bus.
    #[inline(never)]
    pub(crate) fn read(&mut self, now: Cycles, address: u16, floating: u8) -> u8 {
        let register = Register::at(address);
        match self.memory.decode(address) {
            (Device::Ram | Device::Rom, at) => self.memory.get(at),
            (Device::UserRiot, _) => self.user.read(now, register, UNCONNECTED),
            (Device::SystemRiot, _) => {
                match register {
                    Register::PortA => self.teletype.poll(now),
                    Register::PortB if self.hears_cassette() => self.cassette.poll(now),
                    _ => {}
                }
                self.system.read(now, register, self.inputs(register))
            }
            (Device::Nothing, _) => floating,
        }
    }

    /// A write cycle.
    #[inline(never)]
    pub(crate) fn write(&mut self, now: Cycles, address: u16, data: u8) {
        let (register, decoded) = (Register::at(address), self.memory.decode(address));
        self.memory.note_write(decoded.1);
        match decoded {
            (Device::Ram, at) => {
                self.memory.set(at, data);
                if self.awaited_store == Some((at, data)) {
                    (self.deadline, self.pause) = (now, now);
                }
            }
            (Device::UserRiot, _) => {
                self.user.write(now, register, data);
                self.drive_speaker(now);
            }
            (Device::SystemRiot, _) => {
                self.system.write(now, register, data);
                if !matches!(register, Register::Timer { .. }) {
                    self.drive_outputs(now);
                }
            }
            (Device::Nothing, _) if self.minds_lost_writes => self.raise(Alarm::Write(address)),
            (Device::Rom | Device::Nothing, _) => {}
        }
    }

    /// Calls the doctor after an instruction that is not plain code, if that is of interest.
    pub(crate) fn mind_fetch(&mut self, address: u16) {
        let (device, at) = self.memory.decode(address);
        if self.memory.is_marked(at) || device == Device::Nothing && self.minds_empty_fetches {
            self.raise(Alarm::Fetch);
        }
    }

    fn raise(&mut self, alarm: Alarm) {
        self.alarm.get_or_insert(alarm);
        self.pause = Cycles(0);
    }

    /// Brings the devices that work out their state only when asked up to the clock.
    pub(crate) fn catch_up(&mut self) {
        self.teletype.catch_up(self.clock);
        self.cassette.catch_up(self.clock);
    }

    /// Whether anything could pull IRQ or NMI. On a stock board, mostly nothing can.
    pub(crate) fn can_interrupt(&self) -> bool {
        self.sst || self.keys.contains(Key::St) || self.timer_wire.is_some()
    }

    /// IRQ and NMI in one cycle. `fetching` is the address on the bus while SYNC is high.
    #[inline]
    pub(crate) fn interrupt_lines(&self, now: Cycles, fetching: Option<u16>) -> Lines {
        let timer = self.timer_wire.filter(|_| self.user.pb7_is_low(now));
        // Single step spares K7, so that the monitor can run.
        let step = self.sst && fetching.is_some_and(|address| !self.memory.selects_k7(address));
        Lines {
            irq: timer == Some(Interrupt::Irq),
            nmi: timer == Some(Interrupt::Nmi) || step || self.keys.contains(Key::St),
        }
    }

    /// The output of the 74145 that is low.
    fn selected_line(&self) -> u8 {
        self.system.b.pins() >> 1 & 0x0F
    }

    fn hears_cassette(&self) -> bool {
        self.system.b.pins() & PB5 == 0 && self.system.b.direction & PB7 == 0
    }

    /// What the board puts on the pins of one of the 6530-002's ports.
    fn inputs(&self, register: Register) -> u8 {
        let pulled_low = match register {
            Register::PortA => {
                let switches = match self.selected_line() {
                    row @ ..ROWS => self.keys.row(row),
                    JUMPER_ROW if self.jumper => PA0,
                    _ => 0,
                };
                switches | if self.teletype.input() { 0 } else { PA7 }
            }
            Register::PortB if self.hears_cassette() && !self.cassette.input() => PB7,
            _ => 0,
        };
        !pulled_low
    }

    pub(crate) fn drive_outputs(&mut self, now: Cycles) {
        let (a, b) = (self.system.a.pins(), self.system.b.pins());
        let line = self.selected_line();
        let digit = (FIRST_DIGIT..=LAST_DIGIT)
            .contains(&line)
            .then(|| line - FIRST_DIGIT);
        self.leds.drive(now, digit, a & !PA7);
        self.teletype.drive(now, b & PB0 != 0, b & PB5 != 0);
        self.cassette.drive(now, b & PB7 != 0);
        self.drive_speaker(now);
    }

    pub(crate) fn speaker_levels(&self) -> [bool; 3] {
        [
            self.user.a.pins() & PA0 != 0,
            self.user.b.pins() & PB0 != 0,
            self.system.b.pins() & PB7 != 0,
        ]
    }

    fn drive_speaker(&mut self, now: Cycles) {
        let levels = self.speaker_levels();
        if let Some(speaker) = &mut self.speaker {
            speaker.drive(now, levels);
        }
    }
}
