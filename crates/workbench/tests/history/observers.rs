//! What the observers know at a moment is what a run that came straight there would know.

use kim1_board::Cycles;
use kim1_workbench::{Marks, Stray};

use crate::{Rig, loaded};

/// Writes a new byte every 80 ms, first inside the 768 and then beyond them.
const CREEPER: &str = "
        lda #$D0
        sta 0
        lda #3
        sta 1
loop:   ldy #0
        sta (0),y
        ldx #64
delay:  dey
        bne delay
        dex
        bne delay
        inc 0
        bne loop
        inc 1
        jmp loop";

fn observed(source: &str) -> Rig {
    let mut setup = loaded(source);
    (setup.note_usage, setup.strict) = (true, true);
    Rig::new(&setup)
}

fn usage(rig: &Rig) -> (bool, Vec<Marks>, Vec<Stray>) {
    let usage = rig.bench.usage().unwrap();
    let marks = (0..0x2000).map(|address| usage.marks(address)).collect();
    (usage.has_started(), marks, usage.strays().collect())
}

#[test]
fn usage_follows_the_machine_back_and_forth() {
    let mut rig = observed(CREEPER);
    let mut seen = vec![(rig.now(), usage(&rig))];
    rig.run("keys GO");
    for _ in 0..9 {
        rig.run("wait 700ms");
        seen.push((rig.now(), usage(&rig)));
    }
    assert!(seen.is_sorted_by(|a, b| a.1 != b.1));
    assert!(seen[4].1.2.is_empty() && !seen[9].1.2.is_empty());
    for index in [8, 2, 7, 0, 5, 9, 3] {
        rig.go_to(seen[index].0);
        assert!(usage(&rig) == seen[index].1, "{index}");
    }
    // The strays were all in the future that this abandons.
    rig.run("keys RS; wait 9s");
    assert_eq!(usage(&rig).2, []);
}

#[test]
fn a_store_that_was_wound_back_no_longer_excuses_a_read() {
    let source = "sta $20\njmp *\nlda $20\njmp *";
    for (past, is_reported) in [
        ("set pc 200; step 2", false),
        ("set pc 200; step 2; back 2", true),
        ("poke 20 0; wait 3s; back 1ms", false),
        ("wait 1ms; poke 20 0; wait 3s; back 3001ms", true),
        // A replay comes past the poke again.
        ("wait 1ms; poke 20 0; wait 3s; back 3001ms; wait 1s", false),
    ] {
        let mut rig = observed(source);
        rig.run(&format!("{past}; set pc 205; step"));
        let notices = rig.bench.take_notices().concat();
        assert_eq!(notices.contains("at 0205 read 0020"), is_reported, "{past}");
    }
}

#[test]
fn a_replay_repeats_no_diagnosis() {
    let mut rig = observed("lda $20\njmp *");
    rig.run("keys GO; wait 3s");
    assert_eq!(rig.bench.take_notices().len(), 1);
    rig.go_to(Cycles(0));
    rig.run("wait 9s");
    assert_eq!(rig.bench.take_notices(), [""; 0]);
}
