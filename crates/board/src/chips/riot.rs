//! The ports and timer of a 6530 RIOT. Its ROM and RAM are in the memory map.
//!
//! ```text
//!             +--------+
//!   A0-A3 --->|        |<-> PA0-PA7
//!   D0-D7 <-->|  6530  |<-> PB0-PB5
//!     RES --->|        |<-> PB7, also the timer's interrupt output
//!             +--------+
//!
//!   A3 A2 A1 A0   write                      read
//!    -  0  0  0   port A latch               port A
//!    -  0  0  1   direction A (1 = output)   the same
//!    -  0  1  0   port B latch               port B
//!    -  0  1  1   direction B                the same
//!    e  1  d  d   start timer, divider dd    A0 = 0: count; A0 = 1: flag in bit 7
//! ```
//!
//! `e` enables the interrupt, on a write or on a read of the count.

use crate::Cycles;
use crate::chips::timer::Timer;

pub(crate) const PB7: u8 = 0x80;

/// A register, as A0-A3 select it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Register {
    PortA,
    DirectionA,
    PortB,
    DirectionB,
    Timer { select: u8, interrupt: bool },
}

impl Register {
    pub(crate) fn at(address: u16) -> Register {
        match address & 0b0111 {
            0 => Register::PortA,
            1 => Register::DirectionA,
            2 => Register::PortB,
            3 => Register::DirectionB,
            _ => Register::Timer {
                select: address as u8 & 0b0011,
                interrupt: address & 0b1000 != 0,
            },
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Port {
    pub latch: u8,
    pub direction: u8,
}

impl Port {
    /// Outputs give their latch, and inputs what is outside.
    pub(crate) fn read(self, outside: u8) -> u8 {
        self.latch & self.direction | outside & !self.direction
    }

    /// The levels that the chip puts on its pins. Inputs are pulled up.
    pub(crate) fn pins(self) -> u8 {
        self.read(0xFF)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Riot {
    pub a: Port,
    pub b: Port,
    pub timer: Timer,
    pub interrupt_enabled: bool,
}

/// What a 6530 holds that no read shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RiotState {
    /// What was last written to ports A and B.
    pub latches: [u8; 2],
    /// Cycles for each count of the timer.
    pub divider: u64,
    /// When the timer's flag is set, or was.
    pub underflow: Cycles,
    /// Whether that flag pulls PB7 low.
    pub interrupt_enabled: bool,
}

impl Riot {
    pub(crate) fn state(&self) -> RiotState {
        RiotState {
            latches: [self.a.latch, self.b.latch],
            divider: self.timer.divider,
            underflow: self.timer.underflow,
            interrupt_enabled: self.interrupt_enabled,
        }
    }

    pub(crate) fn power_on(count: u8) -> Riot {
        Riot {
            a: Port::default(),
            b: Port::default(),
            timer: Timer::power_on(count),
            interrupt_enabled: false,
        }
    }

    /// RES makes every pin an input. The timer runs on.
    pub(crate) fn reset(&mut self) {
        self.a = Port::default();
        self.b = Port::default();
        self.interrupt_enabled = false;
    }

    /// What a read would give, with `outside` on the pins of the port that is read.
    pub(crate) fn peek(&self, now: Cycles, register: Register, outside: u8) -> u8 {
        match register {
            Register::PortA => self.a.read(outside),
            Register::DirectionA => self.a.direction,
            Register::PortB if self.is_interrupting(now) => self.b.read(outside & !PB7),
            Register::PortB => self.b.read(outside),
            Register::DirectionB => self.b.direction,
            Register::Timer { select: 0 | 2, .. } => self.timer.count(now),
            Register::Timer { .. } => u8::from(self.timer.flag(now)) << 7,
        }
    }

    pub(crate) fn read(&mut self, now: Cycles, register: Register, outside: u8) -> u8 {
        let data = self.peek(now, register, outside);
        if let Register::Timer {
            select: 0 | 2,
            interrupt,
        } = register
        {
            self.timer.acknowledge(now);
            self.interrupt_enabled = interrupt;
        }
        data
    }

    pub(crate) fn write(&mut self, now: Cycles, register: Register, data: u8) {
        match register {
            Register::PortA => self.a.latch = data,
            Register::DirectionA => self.a.direction = data,
            Register::PortB => self.b.latch = data,
            Register::DirectionB => self.b.direction = data,
            Register::Timer { select, interrupt } => {
                self.timer = Timer::start(now, data, select);
                self.interrupt_enabled = interrupt;
            }
        }
    }

    /// From when PB7 is pulled low, by the program, the timer or what is `outside` port B, if the
    /// chip is left alone.
    #[inline]
    pub(crate) fn pb7_falls(&self, outside: u8) -> Cycles {
        if self.b.read(outside) & PB7 == 0 {
            Cycles(0)
        } else if self.interrupt_enabled {
            self.timer.underflow
        } else {
            Cycles::FOREVER
        }
    }

    fn is_interrupting(&self, now: Cycles) -> bool {
        self.interrupt_enabled && self.timer.flag(now)
    }
}
