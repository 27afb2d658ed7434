//! A desk for a target, from the desk's own tests, and a terminal that shows it.

#[allow(dead_code, reason = "the desk's tests use the rest")]
#[path = "../../../../crates/desk/tests/desk/seat.rs"]
mod seat;

use kim1_cells::{Cells, Palette};

pub(crate) use seat::*;

/// Lets a frame pass, and draws it. No text of the input's may reach the terminal as a command.
pub(crate) fn look_at(seat: &mut Seat) {
    seat.wait(1);
    let drawn = Cells::new(Palette::detect(|_| None)).draw(&seat.desk.view(), (100, 40));
    for after_escape in drawn.split('\x1B').skip(1) {
        assert!(after_escape.starts_with('['), "{after_escape:?}");
        assert!(!after_escape.contains(char::is_control), "{after_escape:?}");
    }
}
