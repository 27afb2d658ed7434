//! What is plugged into the 6530-003's fifteen pins, on the application connector.
//!
//! ```text
//!   PA0-PA7, PB0-PB5, PB7 ---+---[ resistor ]--- switch to 0 V or 5 V
//!                            +---[ buffer ]----- lamp
//!   PA0-PA7 -----------------+---[ 8-bit DAC ]-- loudspeaker
//! ```
//!
//! There is one hook: whatever is plugged in [sees the pins](UserPort::drive) after each write, and
//! [supplies the inputs](UserPort::outside). The resistor lets an output win over a switch.

mod dac;
mod lamps;
mod pin;

use crate::Cycles;
use crate::chips::riot::{PB7, Riot};
pub(crate) use dac::Dac;
pub(crate) use lamps::Lamps;
pub(crate) use pin::Pins;
pub use pin::{Pin, PinState, Pull};

/// The default is a connector with nothing on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct UserPort {
    pub held_low: Pins,
    /// These read just as open ones do, since inputs are pulled up.
    pub held_high: Pins,
    /// The lamps, which are fitted together with the switches.
    pub lamps: Option<Lamps>,
    pub dac: Option<Dac>,
    /// A pin whose going high, or low, ends the run.
    pub awaited: Option<(Pin, bool)>,
}

impl UserPort {
    /// What is on ports A and B wherever they are inputs.
    #[inline]
    pub(crate) fn outside(&self) -> [u8; 2] {
        self.held_low.ports().map(|low| !low)
    }

    /// The pins may have changed. Returns how far that moves the DAC.
    pub(crate) fn drive(&mut self, now: Cycles, riot: &Riot) -> i16 {
        let high = self.high(riot);
        if let Some(lamps) = &mut self.lamps {
            lamps.drive(now, high);
        }
        self.dac.as_mut().map_or(0, |dac| dac.drive(riot.a))
    }

    pub(crate) fn pull(&mut self, pin: Pin, pull: Pull) {
        self.held_low.set(pin, pull == Pull::Low);
        self.held_high.set(pin, pull == Pull::High);
    }

    pub(crate) fn state(&self, now: Cycles, riot: &Riot, pin: Pin) -> PinState {
        PinState {
            is_high: self.high(riot).contains(pin) && now < timer_pulls(riot, pin),
            is_output: Pins::of([riot.a.direction, riot.b.direction]).contains(pin),
            pull: match (self.held_low.contains(pin), self.held_high.contains(pin)) {
                (true, _) => Pull::Low,
                (_, true) => Pull::High,
                _ => Pull::Open,
            },
        }
    }

    /// How bright a pin's lamp looks, if it has one.
    pub(crate) fn glow(&self, now: Cycles, riot: &Riot, pin: Pin) -> Option<f32> {
        let glow = self.lamps.as_ref()?.glow(now, pin);
        Some(if now < timer_pulls(riot, pin) {
            glow
        } else {
            0.0
        })
    }

    /// When the awaited pin is as it is wanted, unless the program first does something else.
    pub(crate) fn arrival(&self, now: Cycles, riot: &Riot) -> Cycles {
        match self.awaited {
            Some((pin, high)) if self.state(now, riot, pin).is_high == high => now,
            Some((pin, false)) => timer_pulls(riot, pin),
            _ => Cycles::FOREVER,
        }
    }

    /// The pins that are high, if the timer leaves PB7 alone.
    pub(crate) fn high(&self, riot: &Riot) -> Pins {
        let [a, b] = self.outside();
        Pins::of([riot.a.read(a), riot.b.read(b)])
    }
}

/// From when the timer's interrupt holds a pin low. It has only PB7, and only as an input.
fn timer_pulls(riot: &Riot, pin: Pin) -> Cycles {
    match pin == Pin::PB7 && riot.interrupt_enabled && riot.b.direction & PB7 == 0 {
        true => riot.timer.underflow,
        false => Cycles::FOREVER,
    }
}
