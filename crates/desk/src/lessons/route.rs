//! The keys that lead from the machine as it is to a step's goal.

use std::collections::VecDeque;

use kim1_board::Key;

use super::lesson::{Goal, Step};
use super::sight::Sight;
use crate::controls::{Action, LessonAction};
use crate::debugger::{Keying, KeypadMode};

/// More spoilt bytes than this are not worth keying in again.
const MOST_REPAIRS: usize = 4;

/// An address that is no further ahead than this is reached by the + key.
const MOST_PLUSES: u16 = 3;

/// One thing to press.
#[derive(Clone)]
pub(super) struct Move {
    pub action: Action,
    /// What it is for, to follow "Press it".
    pub purpose: String,
}

/// The moves to a goal. A route ends early at a move whose result can't be foreseen, such as RS.
pub(super) type Route = VecDeque<Move>;

/// How much of what is already right is keyed all the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// As the step's text says: AD before each address, and every byte.
    AsTaught,
    /// Only what is wrong, but each number with all its digits.
    WholeNumbers,
    /// The fewest keys. There are none if the goal has been reached.
    Shortest,
}

impl Move {
    pub(super) fn new(action: Action, purpose: impl Into<String>) -> Move {
        let purpose = purpose.into();
        Move { action, purpose }
    }
}

pub(super) fn route(step: &Step, sight: &Sight, style: Style) -> Route {
    let only = |action, purpose| Route::from([Move::new(action, purpose)]);
    let Some(goal) = &step.goal else {
        return Route::new();
    };
    let mut wrong = sight.lacks(step.wanted());
    let spoilt = wrong
        .keys()
        .filter(|&&at| step.stores().all(|own| own.0 != at));
    if spoilt.count() > MOST_REPAIRS {
        let undo = Action::Lesson(LessonAction::UndoStep);
        return only(undo, "to get the spoilt program back");
    }
    if sight.jumper {
        return only(Action::Jumper, "to go back to the keypad");
    }
    let Some(monitor) = sight.monitor else {
        let is_well = wrong.is_empty() && !sight.is_astray;
        return match *goal {
            Goal::Press(key, _) if is_well => only(Action::Press(key), "for the program to read"),
            Goal::Stop(key) if is_well => only(Action::Press(key), "to stop the program"),
            _ => only(Action::Press(Key::Rs), "to stop the program"),
        };
    };

    let mut hand = Hand {
        monitor,
        style,
        route: Route::new(),
    };
    if style == Style::AsTaught {
        wrong.extend(step.stores());
    }
    for (address, byte) in wrong {
        let is_own = step.stores().any(|own| own.0 == address);
        let purpose = match is_own {
            true => format!("to store {byte:02X} at {address:04X}"),
            false => format!("to put {byte:02X} back at {address:04X}"),
        };
        hand.store(address, (sight.memory[&address], byte), &purpose);
    }
    match *goal {
        Goal::Open(address) => hand.open(address),
        Goal::Store(_) | Goal::Stop(_) => {}
        Goal::Step(start) => {
            if !sight.sst {
                hand.add(Action::Sst, "to turn single-stepping on");
            }
            if sight.saved_pc == start && hand.monitor.address != start {
                hand.add(Action::Press(Key::Pc), "to see where the program stopped");
            } else {
                hand.open(start);
            }
            hand.add(Action::Press(Key::Go), "to run one instruction");
        }
        Goal::Run(start) | Goal::Press(_, start) => {
            if sight.sst {
                hand.add(Action::Sst, "to turn single-stepping off");
            }
            if sight.is_blamed {
                hand.add(Action::CountAfresh, "to have the old run forgotten");
            }
            hand.open(start);
            hand.add(Action::Press(Key::Go), &format!("to run from {start:04X}"));
        }
    }
    hand.route
}

/// Presses keys in thought, and keeps track of what the monitor would make of them.
struct Hand {
    monitor: Keying,
    style: Style,
    route: Route,
}

impl Hand {
    fn add(&mut self, action: Action, purpose: &str) {
        self.route.push_back(Move::new(action, purpose));
    }

    fn open(&mut self, address: u16) {
        let Keying {
            address: shown,
            mode,
        } = self.monitor;
        let (ahead, purpose) = (
            address.wrapping_sub(shown),
            format!("to open {address:04X}"),
        );
        let needs_ad = mode != Some(KeypadMode::Address) || self.style == Style::AsTaught;
        let digits = self.digits(shown, address, 4);
        let keyed = u16::from(needs_ad) + digits.len() as u16;
        if ahead <= MOST_PLUSES.min(keyed) {
            (0..ahead).for_each(|_| self.add(Action::Press(Key::Plus), &purpose));
        } else {
            if needs_ad {
                self.add(Action::Press(Key::Ad), "to key in an address");
            }
            digits
                .into_iter()
                .for_each(|key| self.add(Action::Press(key), &purpose));
            self.monitor.mode = Some(KeypadMode::Address);
        }
        self.monitor.address = address;
    }

    fn store(&mut self, address: u16, (old, new): (u8, u8), purpose: &str) {
        self.open(address);
        if self.monitor.mode.replace(KeypadMode::Data) != Some(KeypadMode::Data) {
            self.add(Action::Press(Key::Da), "to key in data");
        }
        let digits = self.digits(old.into(), new.into(), 2);
        digits
            .into_iter()
            .for_each(|key| self.add(Action::Press(key), purpose));
    }

    /// The keys that turn one number of so many digits into another. They enter from the right, so
    /// the old number's last digits may serve as the new one's first.
    fn digits(&self, old: u16, new: u16, count: usize) -> Vec<Key> {
        let (old, new) = (format!("{old:0count$X}"), format!("{new:0count$X}"));
        let serves = |&some: &usize| self.style == Style::Shortest && old.ends_with(&new[..some]);
        let there = (1..=count).rfind(serves).unwrap_or(0);
        new[there..]
            .chars()
            .filter_map(Key::from_hex_digit)
            .collect()
    }
}
