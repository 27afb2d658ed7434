//! Following a word game through time, which may run backwards.

use std::collections::VecDeque;

use kim1_board::{Cycles, Kim1};

use super::Ending;
use super::card::Leds;
use super::eye::Eye;
use super::notes::{Notes, Outcome, Stage};

/// A game that has shown none of its pictures for this long is not running.
const PATIENCE: Cycles = Cycles::millis(300);

/// More changes than the quickest typist makes in the time that can be wound back.
const MOST_KEPT: usize = 8192;

pub(crate) struct Scorer {
    pub leds: Leds,
    pub(super) notes: Notes,
    /// Whether the game has been seen running, and so can be said to have stopped.
    pub(super) has_run: bool,
    eye: Option<Eye>,
    /// The notes as they were before each change, with its time.
    earlier: VecDeque<(Cycles, Notes)>,
    last_look: Cycles,
    last_sign: Cycles,
}

/// What a look has found.
#[derive(Default)]
pub(crate) struct News {
    pub has_changed: bool,
    pub ending: Option<Ending>,
}

impl Scorer {
    pub(super) fn new(leds: Leds, written: &str) -> Scorer {
        Scorer {
            leds,
            notes: serde_json::from_str(written).unwrap_or_default(),
            has_run: false,
            eye: None,
            earlier: VecDeque::new(),
            last_look: Cycles(0),
            last_sign: Cycles(0),
        }
    }

    /// The notes, to be kept with the machine.
    pub(crate) fn written(&self) -> String {
        serde_json::to_string(&self.notes).unwrap_or_default()
    }

    /// Whether the keys go to the game, and not to the monitor.
    pub(crate) fn is_running(&self) -> bool {
        !matches!(self.notes.stage, Stage::Unsure | Stage::Away)
    }

    /// Whether a letter has been typed in this game.
    pub(crate) fn has_begun(&self) -> bool {
        !self.notes.typed.is_empty() || !self.notes.guesses.is_empty()
    }

    /// Whether the game is waiting for its first letter, and no puzzle has been chosen.
    pub(crate) fn is_fresh(&self) -> bool {
        self.notes.stage == Stage::Guessing && !self.has_begun() && self.notes.puzzle.is_none()
    }

    /// Call this at least once in each [`GLANCE`](super::GLANCE) of running.
    pub(crate) fn look(&mut self, machine: &Kim1) -> News {
        let (now, before) = (machine.now(), self.notes.clone());
        let is_wound_back = now < std::mem::replace(&mut self.last_look, now);
        if is_wound_back || self.eye.is_none() {
            let kept = self.earlier.partition_point(|(time, _)| *time <= now);
            if let Some((_, notes)) = self.earlier.drain(kept..).next() {
                self.notes = notes;
            }
            (self.eye, self.last_sign) = (Some(Eye::new(machine)), now);
            let has_changed = self.notes != before;
            return News {
                has_changed,
                ending: None,
            };
        }
        let ending = self.follow(machine);
        self.has_run |= self.is_running();
        let has_changed = self.notes != before;
        if has_changed {
            if self.earlier.len() == MOST_KEPT {
                self.earlier.pop_front();
            }
            self.earlier.push_back((now, before));
        }
        News {
            has_changed,
            ending,
        }
    }

    /// Only a game whose last guess was seen has an ending: any other was over before.
    fn follow(&mut self, machine: &Kim1) -> Option<Ending> {
        let ((key, pictures), notes) = (self.eye.as_mut()?.look(machine), &mut self.notes);
        if notes.stage == Stage::Away {
            self.last_sign = machine.now();
        }
        key.into_iter().for_each(|key| notes.press(key, &self.leds));
        let was_sent = notes.stage == Stage::Sent;
        for picture in pictures {
            if notes.see(picture, &self.leds) {
                self.last_sign = machine.now();
            }
        }
        if machine.now() > self.last_sign + PATIENCE {
            notes.leave();
        }
        let outcome = notes.outcome.as_ref().filter(|_| was_sent)?;
        Some(Ending {
            is_won: *outcome == Outcome::Won,
            guesses: Some(notes.guesses.len()),
            puzzle: notes.puzzle,
        })
    }
}
