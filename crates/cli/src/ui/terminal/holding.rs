//! Guesses how long a key is down, in a terminal that reports only presses.
//!
//! A held key arrives as one press, a pause, and then a stream faster than anyone types. During the
//! pause it looks just like a tap, and taps are commoner, so the first hold of a key is a tap and
//! then a hold. From then on that key stays down through the pause too, until it is next tapped.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use kim1_board::Key;
use kim1_desk::Action;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// How long a tap keeps a key down, which also outlasts the time between two repeats.
const TAP: Duration = ms(100);

/// The pauses and the intervals that keyboards are set to.
const PAUSES: RangeInclusive<Duration> = ms(180)..=ms(1100);
const INTERVALS: RangeInclusive<Duration> = ms(10)..=ms(92);

/// How far a network may shift a key in time.
const JITTER: Duration = ms(50);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Pressed,
    /// The same key came again after this pause: the first repeat, or a second tap.
    Again(Duration),
    /// The same, but the key was kept down, so a second tap is still owed.
    Bridged(Duration),
    Repeating,
}

#[derive(Default)]
pub(super) struct Holding {
    latest: Option<(Key, Instant, Phase)>,
    /// When the latest key comes up, if it is down.
    until: Option<Instant>,
    /// The keys that were last used by holding, each with the pause before it repeated.
    habits: [Option<Duration>; Key::ALL.len()],
}

impl Holding {
    /// The terminal has reported this key.
    pub(super) fn press(&mut self, key: Key, now: Instant) -> Vec<Action> {
        let mut moves = self.expire(now);
        let same = self.latest.filter(|latest| latest.0 == key);
        let since = same.map(|(_, then, phase)| (now - then, phase));
        let habit = self.habits[key as usize];
        let (phase, length) = match since {
            Some((_, Phase::Repeating)) if self.until.is_some() => (Phase::Repeating, TAP + JITTER),
            Some((gap, Phase::Again(pause) | Phase::Bridged(pause)))
                if INTERVALS.contains(&gap) =>
            {
                self.habits[key as usize] = Some(pause);
                (Phase::Repeating, TAP + JITTER)
            }
            Some((gap, Phase::Pressed))
                if self.until.is_some()
                    && habit.is_some_and(|pause| pause.abs_diff(gap) <= JITTER) =>
            {
                (Phase::Bridged(gap), TAP)
            }
            _ => {
                moves.extend(self.let_go());
                moves.push(Action::Press(key));
                match (self.habits[key as usize], since) {
                    (Some(pause), _) => (Phase::Pressed, pause + JITTER),
                    (None, Some((gap, _))) if PAUSES.contains(&gap) => (Phase::Again(gap), TAP),
                    (None, _) => (Phase::Pressed, TAP),
                }
            }
        };
        (self.latest, self.until) = (Some((key, now, phase)), Some(now + length));
        moves
    }

    /// Lets the key go if nothing has been heard of it for too long.
    pub(super) fn expire(&mut self, now: Instant) -> Vec<Action> {
        match self.until {
            Some(until) if until <= now => self.let_go(),
            _ => Vec::new(),
        }
    }

    fn let_go(&mut self) -> Vec<Action> {
        let (Some(_), Some((key, _, phase))) = (self.until.take(), self.latest) else {
            return Vec::new();
        };
        if phase != Phase::Repeating {
            self.habits[key as usize] = None;
        }
        match phase {
            Phase::Bridged(_) => vec![
                Action::Release(key),
                Action::Press(key),
                Action::Release(key),
            ],
            _ => vec![Action::Release(key)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When a key that is reported at these milliseconds goes down and comes up.
    fn spells(times: &[u64]) -> Vec<(u64, u64)> {
        let (mut holding, began, mut spells) = (Holding::default(), Instant::now(), Vec::new());
        for time in 0..10_000 {
            let mut moves = holding.expire(began + ms(time));
            for _ in times.iter().filter(|&&at| at == time) {
                moves.extend(holding.press(Key::A, began + ms(time)));
            }
            for step in moves {
                match step {
                    Action::Press(_) => spells.push((time, u64::MAX)),
                    _ => spells.last_mut().unwrap().1 = time,
                }
            }
        }
        spells
    }

    /// A key held for two seconds, on a keyboard that pauses for half of one.
    fn hold(from: u64) -> Vec<u64> {
        [from]
            .into_iter()
            .chain((from + 500..=from + 2000).step_by(30))
            .collect()
    }

    #[test]
    fn every_tap_counts_however_fast() {
        for times in [
            [0, 0, 0, 0],
            [0, 12, 24, 36],
            [0, 70, 140, 210],
            [0, 500, 610, 720],
            [0, 500, 500, 900],
        ] {
            assert_eq!(spells(&times).len(), 4, "{times:?}");
        }
    }

    #[test]
    fn a_key_stays_down_while_it_repeats_and_next_time_through_the_pause_too() {
        let spells = spells(&[hold(0), hold(3000)].concat());
        assert_eq!(spells, [(0, 100), (500, 2150), (3000, 5150)]);
    }

    #[test]
    fn taps_after_a_hold_still_count_and_are_soon_short_again() {
        let spells = spells(&[hold(0), vec![3000, 3500, 6000]].concat());
        assert_eq!(spells[2..], [(3000, 3600), (3600, 3600), (6000, 6100)]);
    }
}
