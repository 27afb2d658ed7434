//! Plugging things in: ROM cards on the bus, and switches, lamps and a DAC on the user port.

use std::ops::RangeInclusive;

use super::Kim1;
use crate::chips::memory::CHIPS;
use crate::monitor::ROM;
use crate::user_port::{Dac, Lamps, UserPort};
use crate::{Cycles, Device, Pin, PinState, Pull, Rom};

/// What an empty part of the monitor's ROMs holds.
const ERASED: u8 = 0xFF;

#[doc(hidden)]
impl Kim1 {
    /// The addresses of each of the board's own chips, with its name. No card can go there.
    pub const CHIPS: [(RangeInclusive<u16>, &str); 6] = CHIPS;

    /// Fits read-only memory at these addresses, but for any of the [`CHIPS`](Self::CHIPS). It takes
    /// the place of expansion RAM. Like any card above 1FFF, it ends the mirroring there.
    pub fn fit_rom_card(&mut self, bytes: impl IntoIterator<Item = (u16, u8)>) {
        for (address, byte) in bytes {
            self.board.memory.fit_rom(address, byte);
        }
        self.board.memory.shut_all();
    }

    /// Each unbroken stretch of the ROM cards, with its address.
    pub fn rom_cards(&self) -> Vec<(u16, Vec<u8>)> {
        match self.board.memory.has_cards {
            true => self.stretches_of(Device::RomCard),
            false => Vec::new(),
        }
    }

    /// The monitor, with nothing where a card lies in its gap.
    pub fn monitor(&self) -> Rom {
        std::array::from_fn(|offset| match self.decode(ROM.start() + offset as u16) {
            (Device::Rom, address) => self.peek(address),
            _ => ERASED,
        })
    }

    /// Fits a switch and a lamp to each pin of the user port. The switches are off, which holds
    /// their pins low. If the timer is wired, PB7's is on, or it would interrupt for ever.
    pub fn fit_switches(&mut self) {
        for pin in Pin::all() {
            let is_on = pin == Pin::PB7 && self.timer_wire().is_some();
            self.pull_pin(pin, if is_on { Pull::High } else { Pull::Low });
        }
        self.fit_lamps();
    }

    pub(crate) fn fit_lamps(&mut self) {
        let lit = self.board.user_port.high(&self.board.user);
        self.plug_in(|port| port.lamps = Some(Lamps::new(lit)));
    }

    /// Whether the switches and lamps are fitted.
    pub fn has_switches(&self) -> bool {
        self.board.user_port.lamps.is_some()
    }

    /// Fits an 8-bit DAC to the user's port A. It is heard in the
    /// [`SpeakerEdge`](crate::SpeakerEdge)s.
    pub fn fit_dac(&mut self) {
        self.plug_in(|port| port.dac = Some(Dac::default()));
    }

    /// Whether the DAC is fitted.
    pub fn has_dac(&self) -> bool {
        self.board.user_port.dac.is_some()
    }

    /// Ties a pin of the user port low or high, as its switch would, or leaves it open.
    pub fn pull_pin(&mut self, pin: Pin, pull: Pull) {
        self.plug_in(|port| port.pull(pin, pull));
    }

    /// How a pin of the user port stands.
    pub fn pin(&self, pin: Pin) -> PinState {
        (self.board.user_port).state(self.now(), &self.board.user, pin)
    }

    /// How bright a pin's lamp looks, from 0 to 1, if the lamps are fitted.
    pub fn lamp(&self, pin: Pin) -> Option<f32> {
        (self.board.user_port).glow(self.now(), &self.board.user, pin)
    }

    /// Ends runs early, after the instruction in which a pin goes high, or low. So no pulse is missed.
    pub fn await_pin(&mut self, pin_and_is_high: Option<(Pin, bool)>) {
        self.board.user_port.awaited = pin_and_is_high;
        self.board.is_plugged = self.board.user_port != UserPort::default();
    }

    /// The timer may bring an awaited pin down with no help from the program.
    pub(super) fn deadline_or_awaited_pin(&self, deadline: Cycles) -> Cycles {
        match (self.board.user_port).arrival(self.now(), &self.board.user) {
            arrival if arrival > self.now() => deadline.min(arrival),
            _ => deadline,
        }
    }

    pub(crate) fn plug_in(&mut self, change: impl FnOnce(&mut UserPort)) {
        change(&mut self.board.user_port);
        self.board.is_plugged = true;
        self.board.drive_user_port();
    }
}
