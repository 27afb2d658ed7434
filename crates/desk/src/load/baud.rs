//! Whether the monitor can keep time with the teletype.
//!
//! It counts a bit's length in steps of 14 cycles, which at some high speeds is too coarse. Which
//! speeds depends on the ROM, so each is tried.

use std::num::NonZeroU32;

use kim1_board::{Cycles, Pace, Teletype};
use kim1_workbench::transfer::USUAL_SPEEDS;
use kim1_workbench::{Notice, Remedy, Setup};

/// Opens addresses that have every hex digit, so that the monitor reads and prints each.
const TYPED: &str = "0123 4567 89AB CDEF 1FE7 ";
/// That takes 15 s at 110 baud. Another monitor may never ask for it all.
const LONGEST_TRIAL: Cycles = Cycles::seconds(30);

/// A warning if the monitor answers otherwise at this speed than at the default one.
pub(super) fn check(setup: &Setup) -> Option<Notice> {
    let asked = setup.baud;
    if !setup.tty || asked == Teletype::DEFAULT_BAUD {
        return None;
    }
    let right = answers(setup, Teletype::DEFAULT_BAUD)?;
    let works = |&baud: &NonZeroU32| answers(setup, baud).as_ref() == Some(&right);
    if works(&asked) {
        return None;
    }
    let mut usual = USUAL_SPEEDS;
    usual.sort_by_key(|baud| baud.abs_diff(asked.get()));
    let nearest = usual.into_iter().filter_map(NonZeroU32::new).find(works)?;
    let warning = format!("the monitor can't time {asked} baud closely enough, and garbles text; ");
    Some(Notice::warning(warning).then(Remedy::UseBaud(nearest)))
}

/// What a bare board with the same monitor prints, if it takes all that is typed.
fn answers(setup: &Setup, baud: NonZeroU32) -> Option<Vec<u8>> {
    let mut bare = Setup::new(&setup.rom);
    (bare.tty, bare.baud, bare.diagnoses) = (true, baud, false);
    let mut kim = bare.switch_on();
    for byte in TYPED.bytes() {
        kim.teletype_mut().send(byte, Pace::WhenAwaited);
    }
    while kim.now() < LONGEST_TRIAL {
        kim.run_for(Cycles::millis(10));
        if kim.teletype().is_awaited() {
            // Only what shows on the paper counts, which bit 7 and padding don't.
            let printed = kim.teletype_mut().take_printed();
            let characters = printed.iter().map(|byte| byte & 0x7F);
            return Some(characters.filter(u8::is_ascii_graphic).collect());
        }
    }
    None
}
