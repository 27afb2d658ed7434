//! The examples, on a board that has come up with noise, against arithmetic of our own.

use kim1_board::{Cycles, Expansion, Interrupt, Kim1};

use crate::player::{load, loaded, press};

#[test]
fn the_clock_keeps_to_the_crystal() {
    const SECONDS: u16 = 0x00F9;
    let mut kim = loaded("example-clock", 1);
    kim.wire_timer(Some(Interrupt::Irq));
    press(&mut kim, "GO");
    // A second turns at one tick, and the clock knows how far past the second that is.
    let next_second = |kim: &mut Kim1| {
        let old = kim.peek(SECONDS);
        while kim.peek(SECONDS) == old {
            kim.step();
        }
        let past = u32::from_le_bytes([kim.peek(0), kim.peek(1), kim.peek(2), 0]);
        kim.now().0 - u64::from(past)
    };
    let first = next_second(&mut kim);
    press(&mut kim, "AD DA");
    kim.run_until(Cycles(first) + Cycles::millis(299_500));
    let drift = (next_second(&mut kim) - first).abs_diff(300_000_000);
    assert!(drift < 10, "{drift} cycles in five minutes");
    assert_eq!(press(&mut kim, "0"), "1306 01");
}

#[test]
fn the_tune_is_in_tune() {
    let mut kim = loaded("example-tune", 2);
    kim.set_listening(true);
    press(&mut kim, "GO");
    kim.run_for(Cycles::seconds(15));
    let edges = Vec::from_iter(kim.take_speaker_edges().iter().map(|edge| edge.cycle.0));
    let notes = edges.chunk_by(|a, b| b - a < 10_000);
    let heard = notes.filter(|edges| edges.len() > 9).map(|edges| {
        let hertz =
            500_000.0 * (edges.len() - 1) as f64 / (edges[edges.len() - 1] - edges[0]) as f64;
        let semitones = 12.0 * (hertz / 440.0).log2();
        assert!((semitones - semitones.round()).abs() < 0.1, "{hertz} Hz");
        char::from(b"A#BC#D#EF#G#"[semitones.round() as usize])
    });
    assert_eq!(String::from_iter(heard), "EEFGGFEDCCDEEDDEEFGGFEDCCDEDCC");
}

#[test]
fn every_dot_of_the_triangle_is_right() {
    let mut kim = Kim1::expanded(kim1_roms::MONITOR, &Expansion::none().with(0x2000..=0x3FFF));
    kim.scramble(3);
    load(&mut kim, "example-k1008");
    press(&mut kim, "GO");
    kim.run_for(Cycles::seconds(4));
    for (y, x) in (0..200_u16).flat_map(|y| (0..320).map(move |x| (y, x))) {
        let is_lit = kim.peek(0x2000 + 40 * y + x / 8) & 0x80 >> (x % 8) != 0;
        assert_eq!(is_lit, x & y == 0, "{x}, {y}");
    }
}
