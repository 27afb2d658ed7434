//! A machine with a game in it, and a finger.

use kim1_board::{Cycles, Expansion, Key, Kim1};
use kim1_programs::{Bundled, Memory};

/// Long enough for any of the games to see a key go down, or up, and for the eye to follow.
pub(crate) const MOMENT: Cycles = Cycles::millis(60);

pub(crate) fn bundled(name: &str) -> &'static Bundled {
    (kim1_programs::ALL.iter().chain(kim1_programs::EXAMPLES))
        .find(|program| program.name == name)
        .unwrap()
}

/// A board with power-on noise and the program loaded, reset so that GO will start it.
pub(crate) fn loaded(name: &str, seed: u64) -> Kim1 {
    let expansion = match bundled(name).memory {
        Memory::Stock => Expansion::none(),
        Memory::FiveK => Expansion::to_5k(),
        _ => Expansion::to_64k(),
    };
    let mut kim = Kim1::expanded(kim1_roms::MONITOR, &expansion);
    kim.scramble(seed);
    load(&mut kim, name);
    kim
}

/// The same on a board of the caller's.
pub(crate) fn load(kim: &mut Kim1, name: &str) {
    let program = bundled(name);
    let point = program.start.to_le_bytes();
    for &(address, bytes) in program.segments.iter().chain(&[(0x00FA, &point[..])]) {
        for (offset, &byte) in (0..).zip(bytes) {
            kim.poke(address + offset, byte);
        }
    }
    kim.reset();
    kim.run_for(MOMENT);
}

/// Presses the keys whose legends are given, with spaces between, and reads the display.
pub(crate) fn press(kim: &mut Kim1, legends: &str) -> String {
    for key in legends
        .split_whitespace()
        .map(|legend| Key::from_legend(legend).unwrap())
    {
        kim.press(key);
        kim.run_for(MOMENT);
        kim.release(key);
        kim.run_for(MOMENT);
    }
    kim.display().to_string()
}
