//! A lamp on each pin, lit while the pin is high. One that is pulsed looks dim, and does not flicker.

use std::collections::VecDeque;

use super::{Pin, Pins};
use crate::Cycles;
use crate::io::leds::{PERSISTENCE, age, brightness, fading};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lamps {
    /// When the lit ones changed, and to what. The first is older than the eye holds.
    changes: VecDeque<(Cycles, Pins)>,
}

impl Lamps {
    /// They look as if these had always been lit.
    pub(crate) fn new(lit: Pins) -> Lamps {
        Lamps {
            changes: [(Cycles(0), lit)].into(),
        }
    }

    pub(super) fn drive(&mut self, now: Cycles, lit: Pins) {
        if self.changes.back().is_some_and(|&(_, last)| last == lit) {
            return;
        }
        while (self.changes.get(1)).is_some_and(|&(time, _)| time + PERSISTENCE < now) {
            self.changes.pop_front();
        }
        self.changes.push_back((now, lit));
    }

    /// From 0 when dark to 1 when lit all the time. A pin that has not just been pulsed shows its
    /// level at once, so that the lamps of a machine that stands still are right.
    pub(super) fn glow(&self, now: Cycles, pin: Pin) -> f32 {
        let (mut duty, mut edges, mut was_lit) = (0.0, 0, None);
        for &(time, lit) in &self.changes {
            let is_lit = lit.contains(pin);
            let weight = fading(age(time, now));
            match was_lit.replace(is_lit) {
                None => duty = f32::from(is_lit),
                Some(was_lit) if was_lit == is_lit => {}
                Some(_) => {
                    duty += if is_lit { weight } else { -weight };
                    edges += usize::from(time + PERSISTENCE > now);
                }
            }
        }
        match edges {
            0..=2 => f32::from(was_lit == Some(true)),
            _ => brightness(duty.clamp(0.0, 1.0)),
        }
    }
}
