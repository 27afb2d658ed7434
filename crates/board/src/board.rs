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
//! The 6530-003's pins go to the application connector, and to whatever is plugged in there.

use std::sync::Arc;

use kim1_cpu::Lines;

use crate::chips::memory::Memory;
use crate::chips::riot::{PB7, Register, Riot};
use crate::io::keypad::ROWS;
use crate::io::leds::Leds;
use crate::io::speaker::Speaker;
use crate::observe::symptom::{Checks, Suspect};
use crate::user_port::UserPort;
use crate::{Access, Cassette, Cycles, Device, Key, Keys, Teletype, Use, Whereabouts};

const PA0: u8 = 0x01;
const PA7: u8 = 0x80;
const PB0: u8 = 0x01;
const PB5: u8 = 0x20;

/// Pins with nothing on them are pulled up.
const UNCONNECTED: u8 = 0xFF;

const JUMPER_ROW: u8 = 3;
const FIRST_DIGIT: u8 = 4;
const LAST_DIGIT: u8 = 9;

/// The pushes, pulls and stores of one call, with each address in the stack page as if S began at FD.
pub(crate) type Trail = Arc<[(Whereabouts, Access)]>;

/// One of the 6502's interrupt inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The 6530-003.
    pub user: Riot,
    pub user_port: UserPort,
    /// Whether anything on the user port must see its pins.
    pub is_plugged: bool,
    /// The 6530-002.
    pub system: Riot,
    pub leds: Leds,
    pub keys: Keys,
    /// The single-step switch.
    pub sst: bool,
    /// The jumper that tells the monitor to use the teletype.
    pub jumper: bool,
    /// Where the owner has wired the 6530-003's PB7, so that its timer can interrupt.
    pub timer_wire: Option<Interrupt>,
    pub teletype: Teletype,
    pub cassette: Cassette,
    pub speaker: Option<Speaker>,

    // The fields below are not hardware. They serve the run loop, the traps and the diagnoser.
    /// What the ROM does in each trapped routine.
    pub trails: [Trail; 2],
    /// Where the latest instruction and the one before it began.
    pub instruction: u16,
    pub previous_instruction: u16,
    /// The run in progress ends with the first instruction that reaches this.
    pub deadline: Cycles,
    /// A store, as decoded address and byte, that also ends it.
    pub awaited_store: Option<(u16, u8)>,
    /// The access that the run loop has been asked to pause for.
    pub suspect: Option<Suspect>,
    /// The decoded addresses at which no instruction may begin unseen.
    pub marks: Vec<u16>,
    pub checks: Checks,
    /// When the run loop must next pause: the deadline, or sooner for an event.
    pub pause: Cycles,
    /// The [selection](crate::Probe::selection) for which gates have been opened.
    pub selection: Option<u64>,
    /// How much of the time has been spent in the fast loop.
    pub fast_time: Cycles,
}

impl Board {
    pub(crate) fn new(memory: Memory) -> Board {
        Board {
            clock: Cycles(0),
            data_bus: 0,
            memory,
            user: Riot::power_on(0xFF),
            user_port: UserPort::default(),
            is_plugged: false,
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
            trails: Default::default(),
            instruction: 0,
            previous_instruction: 0,
            suspect: None,
            marks: Vec::new(),
            checks: Checks::default(),
            pause: Cycles(0),
            selection: None,
            fast_time: Cycles(0),
        }
    }

    /// RES reaches both 6530s.
    pub(crate) fn reset(&mut self) {
        self.user.reset();
        self.system.reset();
        self.drive_user_port();
        self.drive_outputs(self.clock);
    }

    /// What a read would give, without its effects on the timers, the teletype or the tape.
    pub(crate) fn peek(&self, address: u16) -> u8 {
        let register = Register::at(address);
        match self.memory.decode(address) {
            (Device::Ram | Device::Rom | Device::RomCard, at) => self.memory.get(at),
            (Device::UserRiot, _) => self.user.peek(self.clock, register, self.outside(register)),
            (Device::SystemRiot, _) => {
                self.system
                    .peek(self.clock, register, self.inputs(register))
            }
            // What an absolute load finds there: the last byte that it fetched.
            (Device::Nothing, _) => (address >> 8) as u8,
        }
    }

    /// A read in the cycle in progress.
    #[inline]
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        let (now, register) = (self.clock, Register::at(address));
        match self.memory.decode(address) {
            (Device::Ram | Device::Rom | Device::RomCard, at) => self.memory.get(at),
            (Device::UserRiot, _) if self.is_plugged => self.read_plugged(register),
            (Device::UserRiot, _) => self.user.read(now, register, UNCONNECTED),
            (Device::SystemRiot, _) => {
                match register {
                    Register::PortA => self.teletype.poll(now),
                    Register::PortB if self.hears_cassette() => self.cassette.poll(now),
                    _ => {}
                }
                self.system.read(now, register, self.inputs(register))
            }
            (Device::Nothing, _) => self.data_bus,
        }
    }

    /// A write in the cycle in progress.
    #[inline]
    pub(crate) fn write(&mut self, address: u16, data: u8) {
        let now = self.clock;
        let (register, decoded) = (Register::at(address), self.memory.decode(address));
        self.memory.leave_footprint(decoded.1, Use::Write);
        match decoded {
            (Device::Ram, at) => {
                if at != address && self.checks.mirrors && self.memory.has_footprint(at, Use::Run) {
                    self.pause_for(Suspect::Write(address));
                }
                self.memory.set(at, data);
                if self.awaited_store == Some((at, data)) {
                    (self.deadline, self.pause) = (now, now);
                }
            }
            (Device::UserRiot, _) => {
                self.user.write(now, register, data);
                match self.is_plugged {
                    true => self.drive_user_port(),
                    false => self.drive_speaker(now, 0),
                }
            }
            (Device::SystemRiot, _) => {
                self.system.write(now, register, data);
                if !matches!(register, Register::Timer { .. }) {
                    self.drive_outputs(now);
                }
                if self.checks.segments && register == Register::PortA && self.is_port_a_input() {
                    self.pause_for(Suspect::Segments);
                }
            }
            (Device::Nothing, _) if self.checks.lost_writes => {
                self.pause_for(Suspect::Write(address))
            }
            (Device::Rom | Device::RomCard | Device::Nothing, _) => {}
        }
    }

    #[cold]
    fn read_plugged(&mut self, register: Register) -> u8 {
        let data = self.user.read(self.clock, register, self.outside(register));
        // A read of the count lets PB7 go.
        self.await_pin();
        data
    }

    /// The levels that the user port's switches put on one of the 6530-003's ports.
    fn outside(&self, register: Register) -> u8 {
        self.user_port.outside()[usize::from(register == Register::PortB)]
    }

    /// Shows the 6530-003's pins to what is plugged in.
    #[cold]
    pub(crate) fn drive_user_port(&mut self) {
        let dac_step = self.user_port.drive(self.clock, &self.user);
        self.drive_speaker(self.clock, dac_step);
        self.await_pin();
    }

    /// Has the run end when an awaited pin is as it is wanted.
    fn await_pin(&mut self) {
        let arrival = self.user_port.arrival(self.clock, &self.user);
        (self.deadline, self.pause) = (self.deadline.min(arrival), self.pause.min(arrival));
    }

    /// Has the run loop pause after this instruction, so that it can be diagnosed.
    pub(crate) fn pause_for(&mut self, suspect: Suspect) {
        self.suspect.get_or_insert(suspect);
        self.pause = Cycles(0);
    }

    /// Brings the devices that work out their state only when asked up to the clock.
    pub(crate) fn catch_up(&mut self) {
        self.teletype.catch_up(self.clock);
        self.cassette.catch_up(self.clock);
    }

    /// When a key or the timer pulls IRQ or NMI, unless the program first tells it otherwise.
    #[inline]
    pub(crate) fn next_interrupt(&self) -> Cycles {
        match self.timer_wire {
            _ if self.keys.contains(Key::St) => Cycles(0),
            Some(_) => self.pb7_falls(),
            None => Cycles::FOREVER,
        }
    }

    #[inline]
    fn pb7_falls(&self) -> Cycles {
        self.user.pb7_falls(self.outside(Register::PortB))
    }

    /// IRQ and NMI in one cycle. `next` is what [`next_interrupt`](Self::next_interrupt) gives, and
    /// `fetching` the address on the bus while SYNC is high.
    #[inline(never)]
    pub(crate) fn interrupt_lines(
        &self,
        now: Cycles,
        next: Cycles,
        fetching: Option<u16>,
    ) -> Lines {
        let is_stopped = self.keys.contains(Key::St);
        let mut lines = self.timer_lines(now >= if is_stopped { self.pb7_falls() } else { next });
        lines.nmi |= is_stopped || fetching.is_some_and(|address| self.single_steps(address));
        lines
    }

    /// What the user 6530's PB7 does to IRQ and NMI.
    #[inline]
    pub(crate) fn timer_lines(&self, pb7_is_low: bool) -> Lines {
        let pulled = self.timer_wire.filter(|_| pb7_is_low);
        Lines {
            irq: pulled == Some(Interrupt::Irq),
            nmi: pulled == Some(Interrupt::Nmi),
        }
    }

    /// Whether fetching an opcode here pulls NMI. K7 is spared, so that the monitor can run.
    #[inline]
    pub(crate) fn single_steps(&self, address: u16) -> bool {
        self.sst && !self.memory.selects_k7(address)
    }

    /// The output of the 74145 that is low.
    fn selected_line(&self) -> u8 {
        self.system.b.pins() >> 1 & 0x0F
    }

    /// The digit that the 74145 selects, from 0 on the left.
    pub(crate) fn selected_digit(&self) -> Option<u8> {
        let line = self.selected_line();
        (FIRST_DIGIT..=LAST_DIGIT)
            .contains(&line)
            .then(|| line - FIRST_DIGIT)
    }

    pub(crate) fn is_port_a_input(&self) -> bool {
        self.system.a.direction & !PA7 == 0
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

    /// Shows the 6530-002's pins to all that is wired to them.
    pub(crate) fn drive_outputs(&mut self, now: Cycles) {
        let (a, b) = (self.system.a.pins(), self.system.b.pins());
        self.leds.drive(now, self.selected_digit(), a & !PA7);
        self.teletype.drive(now, b & PB0 != 0, b & PB5 != 0);
        self.cassette.drive(now, b & PB7 != 0);
        self.drive_speaker(now, 0);
    }

    pub(crate) fn speaker_levels(&self) -> [bool; 3] {
        [
            self.user.a.pins() & PA0 != 0 && self.user_port.dac.is_none(),
            self.user.b.pins() & PB0 != 0,
            self.system.b.pins() & PB7 != 0,
        ]
    }

    fn drive_speaker(&mut self, now: Cycles, dac_step: i16) {
        if self.speaker.is_some() {
            let levels = self.speaker_levels();
            (self.speaker.iter_mut()).for_each(|speaker| speaker.drive(now, levels, dac_step));
        }
    }
}
