//! The six LED digits, and the eye that looks at them.
//!
//! There is no latch: a digit shines only while the port selects it, so at most one is lit at a
//! time. A program shows six by flashing them in turn, faster than the eye can follow. This module
//! keeps the recent flashes, and works out from their lengths what a person sees.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use crate::Cycles;
use crate::io::display::Display;

pub(crate) const DIGITS: usize = 6;
const SEGMENTS: usize = 7;

/// How long the eye holds light: about eleven of the monitor's scans.
pub(crate) const PERSISTENCE: Cycles = Cycles::millis(48);

/// The share of the time for which the monitor lights each digit.
const NORMAL_DUTY: f32 = 0.16;

/// A program that changes digit before it changes segments lights the wrong ones for a few cycles.
/// Light under this share of the time, or of the brightest segment's, is lost in the glare.
const FAINTEST_DUTY: f32 = 0.002;
const FAINTEST_CONTRAST: f32 = 1.0 / 16.0;

/// A value for each segment, `a` to `g`, of each digit from the left.
pub type Glow = [[f32; SEGMENTS]; DIGITS];

/// One unbroken spell of light on one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flash {
    /// Which digit, from 0 on the left.
    pub digit: u8,
    /// Which segments, with `a` as bit 0.
    pub segments: u8,
    /// The cycle of the write that lit it.
    pub start: Cycles,
    /// The cycle of the write that ended it, or the present if it is still lit.
    pub end: Cycles,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Leds {
    pub past: VecDeque<Flash>,
    pub lit: Option<Flash>,
}

impl Leds {
    /// From now on these segments of this digit shine, and nothing else.
    pub(crate) fn drive(&mut self, now: Cycles, digit: Option<u8>, segments: u8) {
        let shining = digit
            .filter(|_| segments != 0)
            .map(|digit| (digit, segments));
        if shining == self.lit.map(|flash| (flash.digit, flash.segments)) {
            return;
        }
        if let Some(flash) = self.lit {
            while self
                .past
                .front()
                .is_some_and(|old| old.end + PERSISTENCE < now)
            {
                self.past.pop_front();
            }
            self.past.push_back(Flash { end: now, ..flash });
        }
        self.lit = shining.map(|(digit, segments)| Flash {
            digit,
            segments,
            start: now,
            end: now,
        });
    }

    /// The flashes that the eye still holds, oldest first.
    pub(crate) fn flashes(&self, now: Cycles) -> impl Iterator<Item = Flash> {
        let lit = self.lit.map(|flash| Flash { end: now, ..flash });
        let all = self.past.iter().copied().chain(lit);
        all.filter(move |flash| flash.end + PERSISTENCE > now)
    }

    pub(crate) fn glow(&self, now: Cycles) -> Glow {
        let duty = self.duty(now, fading);
        duty.map(|digit| digit.map(|duty| brightness(duty / NORMAL_DUTY)))
    }

    /// While one pattern gives way to another, this is one of the two rather than their overlap.
    pub(crate) fn display(&self, now: Cycles) -> Display {
        let whole = self.duty(now, |age| age);
        let newer = self.duty(now, |age| (2.0 * age).min(1.0));
        let older = self.duty(now, |age| (2.0 * age - 1.0).max(0.0));
        Display(std::array::from_fn(|digit| {
            let brightest = whole[digit].into_iter().fold(0.0, f32::max);
            let seen = |&segment: &usize| {
                let steady = newer[digit][segment] > 0.0 && older[digit][segment] > 0.0;
                steady || whole[digit][segment] > brightest / 2.0
            };
            (0..SEGMENTS).filter(seen).map(|segment| 1 << segment).sum()
        }))
    }

    /// Each segment's share of the time. `weight_until` rises from 0 to 1 as a moment's age does,
    /// and says how much the time since then counts.
    fn duty(&self, now: Cycles, weight_until: impl Fn(f32) -> f32) -> Glow {
        let mut duty = Glow::default();
        for flash in self.flashes(now) {
            let weight = weight_until(age(flash.start, now)) - weight_until(age(flash.end, now));
            for (segment, duty) in duty[usize::from(flash.digit)].iter_mut().enumerate() {
                if flash.segments >> segment & 1 != 0 {
                    *duty += weight;
                }
            }
        }
        let brightest = duty.into_iter().flatten().fold(0.0, f32::max);
        let faintest = FAINTEST_DUTY.max(brightest.min(NORMAL_DUTY) * FAINTEST_CONTRAST);
        duty.map(|digit| digit.map(|duty| if duty < faintest { 0.0 } else { duty }))
    }
}

/// How long ago a moment was, from 0 for now to 1 for as long as the eye holds light.
pub(crate) fn age(moment: Cycles, now: Cycles) -> f32 {
    (now - moment).min(PERSISTENCE).0 as f32 / PERSISTENCE.0 as f32
}

/// How much the time since a moment of this age, from 0 to 1, counts with the eye. A raised cosine
/// fades flashes in and out, so their sum doesn't beat against the scan.
pub(crate) fn fading(age: f32) -> f32 {
    age - (age * TAU).sin() / TAU
}

/// The eye's response to so much light, which is roughly a power law.
pub(crate) fn brightness(light: f32) -> f32 {
    light.powf(0.4)
}
