//! Asking for the one number that a file can't be loaded well without.

use kim1_workbench::notation;

use super::dialog::{Body, Dialog, Entry};
use crate::controls::{Action, Wanted};

pub(super) struct Question {
    pub wanted: Wanted,
    pub typed: String,
}

impl Question {
    pub(super) fn dialog(&self) -> Dialog {
        let (title, digits, usual): (_, usize, &[u16]) = match self.wanted {
            Wanted::LoadAddress => ("Load it at", 4, &[0x0200, 0x0000, 0x0100, 0x1780, 0x2000]),
            Wanted::Start => ("Start it at", 4, &[0x0200, 0x0000, 0x0100, 0x1780, 0x2000]),
            Wanted::RecordId => ("Load the record with ID", 2, &[1, 2, 3, 4]),
        };
        let typed = notation::address(self.typed.trim()).ok();
        let typed = typed.filter(|&number| digits == 4 || number <= 0xFF);
        let numbers = if self.typed.is_empty() {
            usual
        } else {
            typed.as_slice()
        };
        let entry = |&number: &u16| {
            Entry::new(
                format!("{number:0digits$X}"),
                Action::Answer(self.wanted, number),
            )
        };
        let body = Body::List(numbers.iter().map(entry).collect());
        Dialog {
            path: Some(self.typed.clone()),
            selected: Some(0),
            ..Dialog::new(title, body, Action::Close)
        }
    }
}
