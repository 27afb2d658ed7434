//! What a wrong key did. These sentences tell only of the past, so that they stay true.

use kim1_board::{Key, Kim1};

use super::lesson::{Goal, Step};
use super::sight::Sight;
use crate::controls::Action;
use crate::debugger::{Keying, KeypadMode};

/// A key or a switch that was not the marked one.
pub(super) struct Slip<'a> {
    pub done: &'a Action,
    pub marked: Option<&'a Action>,
    pub before: &'a Sight,
    pub after: &'a Sight,
}

impl Slip<'_> {
    /// Whether it changed nothing, and was no surprise.
    pub(super) fn is_harmless(&self) -> bool {
        let mode = self.before.monitor.and_then(|it| it.mode);
        self.before == self.after
            && match *self.done {
                Action::Press(Key::Ad | Key::Da) => mode.is_some(),
                Action::Press(key) => is_digit(key) && mode == Some(KeypadMode::Address),
                _ => false,
            }
    }

    pub(super) fn is_digit(&self) -> bool {
        matches!(*self.done, Action::Press(key) if is_digit(key))
    }

    pub(super) fn account(&self, step: &Step, kim: &Kim1) -> String {
        let key = match *self.done {
            Action::Press(key) => key,
            Action::Sst if self.after.sst => {
                return "You turned SST on, which stops a program after each instruction.".into();
            }
            Action::Sst => return "You turned SST off, which lets GO run a whole program.".into(),
            _ if self.after.jumper => return "You changed from the keypad to the teletype.".into(),
            _ => return "You changed back to the keypad.".into(),
        };
        let shown = self.after.monitor.map_or(0, |it| it.address);
        match (key, self.before.monitor) {
            (Key::Rs, _) => "That was RS, which resets the KIM-1. It keeps its memory.".into(),
            (Key::St, _) => "That was ST, which stops whatever is running, and shows where.".into(),
            (_, None) => {
                format!("That was {key}. It went to the running program, not to the monitor.")
            }
            (Key::Go, Some(Keying { address, .. })) => match self.before.sst {
                true => {
                    format!("That was GO, with SST on, so it ran one instruction at {address:04X}.")
                }
                false if matches!(step.goal, Some(Goal::Step(start)) if start == address) => {
                    "SST was off, so that GO ran the whole program.".into()
                }
                false => format!("That GO came too soon. It ran whatever was at {address:04X}."),
            },
            (Key::Pc, _) => "That was PC, which opens the address where a program stopped.".into(),
            (Key::Plus, _) => format!("That was +, which moved on to {shown:04X}."),
            (Key::Ad, _) => "That was AD, which sends digits to the address.".into(),
            (Key::Da, _) => "That was DA, which sends digits to the byte.".into(),
            (_, Some(monitor)) => match (self.marked, self.digit(key, monitor, step, kim)) {
                (Some(Action::Press(missed @ (Key::Ad | Key::Da | Key::Plus))), account) => {
                    format!("{missed} was needed first. {account}")
                }
                (_, account) => account,
            },
        }
    }

    fn digit(&self, key: Key, monitor: Keying, step: &Step, kim: &Kim1) -> String {
        let (address, is_data) = (monitor.address, monitor.mode == Some(KeypadMode::Data));
        match self.marked {
            Some(&Action::Press(marked)) if is_digit(marked) => {
                let all = if is_data { "both" } else { "all four" };
                format!(
                    "That was {key}, not {marked}. Digits slide in from the right, so just key {all} again."
                )
            }
            _ if !is_data => {
                format!("The keypad was in address mode, so that {key} changed the address.")
            }
            _ => {
                let (held, wanted) = (kim.peek(address), step.wanted().get(&address).copied());
                let went = format!(
                    "The keypad was in data mode, so that {key} went to the byte at {address:04X}"
                );
                match wanted.filter(|&wanted| wanted != held) {
                    Some(wanted) => format!("{went}, and made it {held:02X}, not {wanted:02X}."),
                    None => format!("{went}."),
                }
            }
        }
    }
}

fn is_digit(key: Key) -> bool {
    Key::ALL[..16].contains(&key)
}
