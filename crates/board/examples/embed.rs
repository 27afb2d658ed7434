//! Embeds a KIM-1, keys in a program, runs it and reads the LEDs.

use kim1_board::{Cycles, Key, Kim1};

fn main() {
    let mut kim = Kim1::new(kim1_roms::MONITOR);
    kim.reset();
    // INC $FA steps the monitor's open address, and JMP $1C4F returns to it.
    for legend in "AD 0 2 0 0 DA E 6 + F A + 4 C + 4 F + 1 C AD 0 2 0 0 GO".split(' ') {
        let key = Key::from_legend(legend).unwrap();
        kim.run_for(Cycles::millis(60));
        kim.press(key);
        kim.run_for(Cycles::millis(60));
        kim.release(key);
    }
    kim.run_for(Cycles::millis(100));
    println!("{}", kim.display());
    assert_eq!(kim.display().to_string(), "0201 FA");
}
