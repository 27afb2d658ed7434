//! Going back, and forward again.

use kim1_board::{Cycles, Key, Processor};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::life::{Machine, life, live};
use crate::{Rig, loaded, seeded};

const LOOKS: &str = "where; regs; mem 1700 177F; disasm 1700 177F; backtrace; riots; display; \
    segments; tty; history 3; profile 20ms; who 0; who 1744; break";

/// Writes 0200-0203 to the tape.
const DUMP: &str = "poke 0200 1 2 3 4; poke 17F5 00 02 04 02 01; keys AD 1 8 0 0 GO";

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_moment_comes_back_from_either_side(
        (machine, deeds) in life(),
        visits in prop::collection::vec((any::<Index>(), 1..3000_u64), 8),
    ) {
        let (mut rig, mut states) = (machine.started(), Vec::new());
        live(&mut rig, &deeds, |rig| states.push(rig.state()));
        let present = rig.state();
        for (visit, steps) in visits {
            let then = visit.get(&states);
            rig.go_to(then.0);
            prop_assert_eq!(&rig.state(), then);
            // Time passes on a halted processor, but no instructions do.
            if rig.bench.machine().is_jammed() {
                continue;
            }
            rig.run(&format!("back {steps}"));
            prop_assert!(rig.now() < then.0);
            rig.run(&format!("step {steps}"));
            prop_assert_eq!(&rig.state(), then);
        }
        rig.go_to(present.0);
        prop_assert_eq!(rig.state(), present);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn looking_disturbs_nothing((machine, deeds) in life()) {
        let (mut watched, mut left_alone) = (machine.started(), machine.started());
        watched.run("break 1F1F if s < 0; watch access 1700 17FF if s < 0");
        live(&mut watched, &deeds, |rig| _ = rig.run(LOOKS));
        live(&mut left_alone, &deeds, |_| {});
        watched.run("trace on; wait 2ms; trace off; wait 50ms");
        left_alone.run("wait 2ms; wait 50ms");
        prop_assert_eq!(watched.state(), left_alone.state());
    }

    #[test]
    fn a_recording_replays_to_the_same_state(
        (machine, deeds) in life(),
        regret in prop_oneof![Just(0), 0..3_000_000_u64],
    ) {
        let (mut rig, mut replay) = (machine.started(), machine.started());
        rig.bench.start_recording();
        let (early, late) = deeds.split_at(deeds.len() / 2);
        live(&mut rig, early, |_| {});
        rig.bench.wind_back(Cycles(regret));
        live(&mut rig, late, |_| {});
        replay.run(&rig.bench.recorded_script().unwrap());
        prop_assert_eq!(replay.state(), rig.state());
    }
}

#[test]
fn back_counts_instructions_across_checkpoints() {
    let mut rig = Machine::Timer.started();
    let (mut model, mut beginnings) = (rig.bench.machine().clone(), Vec::new());
    while model.now() < Cycles::seconds(5) {
        beginnings.push(model.now());
        model.step();
    }
    for steps in [1, 2, 1000, 400_000, beginnings.len()] {
        rig.go_to(model.now());
        rig.run(&format!("back {steps}"));
        assert_eq!(rig.now(), beginnings[beginnings.len() - steps], "{steps}");
    }
}

#[test]
fn back_finds_the_instruction_that_halted_long_ago() {
    let mut rig = Rig::new(&loaded("nop\n.byte 2"));
    assert!(
        rig.run("keys GO; wait 9s; back; regs")
            .starts_with("PC=0201")
    );
    assert!(!rig.bench.machine().is_jammed());
}

#[test]
fn step_undoes_back_while_a_65c02_waits() {
    let mut setup = loaded("sei\n.byte $CB\njmp *");
    setup.processor = Processor::Cmos;
    let mut rig = Rig::new(&setup);
    rig.run("set pc 200; wait 3s");
    let present = rig.state();
    // The last of these goes back past the WAI.
    for steps in [1, 1000, 2_999_997] {
        rig.run(&format!("back {steps}"));
        assert!(rig.now() < present.0);
        assert_eq!(rig.bench.machine().registers().pc == 0x0200, steps > 1000);
        rig.run(&format!("step {steps}"));
        assert_eq!(rig.state(), present);
    }
}

#[test]
fn history_holds_ten_minutes_and_forgets_what_is_much_older() {
    let mut rig = Rig::stock();
    rig.run("wait 120s; keys 1 2");
    let then = rig.state();
    rig.run("wait 1s; keys 3 4; wait 599s");
    rig.go_to(then.0);
    assert_eq!(rig.state(), then);
    rig.run("back 120s");
    assert!(rig.now() > Cycles::seconds(30));
}

#[test]
fn a_change_in_the_past_starts_another_future() {
    let mut rig = Rig::stock();
    rig.run("keys 1; wait 3s; keys 2");
    assert_eq!(
        rig.run("back 3s; display; wait 4s; display"),
        "0001 00\n0012 00\n"
    );
    assert_eq!(rig.run("back 4s; keys 7; wait 4s; display"), "0017 00\n");
}

#[test]
fn winding_back_lets_go_of_keys_and_tears_off_paper() {
    let mut rig = Rig::stock();
    rig.bench.press(Key::N5);
    rig.run("wait 2s");
    rig.bench.release(Key::N5);
    rig.run("wait 500ms");
    let wound = rig.bench.wind_back(Cycles::seconds(1));
    assert!((999_990..=1_000_000).contains(&wound.0));
    assert!(!rig.bench.machine().keys().contains(Key::N5));

    rig.bench.switch_to_teletype(true);
    rig.run("wait 2s");
    let paper = rig.bench.take_printed().to_vec();
    rig.run("type \"1C00 \"; wait 500ms");
    assert!(!rig.bench.take_printed().is_empty() && !rig.bench.take_paper_change());
    rig.bench.wind_back(Cycles::seconds(1));
    rig.run("wait 2s");
    assert!(rig.bench.take_paper_change());
    assert_eq!(rig.bench.take_printed(), paper);
}

#[test]
fn a_replay_writes_no_file_and_prints_nothing_twice() {
    for recorder in ["mounted", "tape record t.wav"] {
        let mut rig = Rig::stock();
        match recorder {
            "mounted" => rig.bench.mount_tape("t.wav".as_ref()).unwrap(),
            command => _ = rig.run(command),
        }
        rig.run(&format!(
            "{DUMP}; wait 9s; save m.bin 0 FF; snapshot s.snap"
        ));
        rig.run("jumper on; reset; type \"\\x7F\"; wait 1s");
        assert!(!rig.bench.take_printed().is_empty());
        let tape = rig.shelf.borrow().tape.clone();
        assert_eq!((rig.shelf.borrow().writes, tape.len() > 10_000), (3, true));

        rig.run("back 11s; wait 20s; back 100000; step 100000; back 10s");
        assert_eq!(rig.bench.take_printed(), b"");
        rig.bench.finish().unwrap();
        assert_eq!(rig.shelf.borrow().writes, 3);
        assert!(rig.shelf.borrow().tape == tape);
    }
}

#[test]
fn winding_back_within_a_record_leaves_it_whole() {
    let tapes = [Cycles(0), Cycles::seconds(3)].map(|regret| {
        let mut rig = Rig::stock();
        rig.run(&format!("tape record t.wav; {DUMP}; wait 5s"));
        rig.bench.wind_back(regret);
        rig.run("wait 9s; tape stop");
        rig.shelf.take().tape
    });
    assert!(tapes[0] == tapes[1] && tapes[0].len() > 10_000);
}

#[test]
fn a_mounted_tape_loads_again_after_winding_back() {
    let mut rig = Rig::stock();
    rig.bench.mount_tape("t.wav".as_ref()).unwrap();
    rig.run(&format!(
        "{DUMP}; wait 9s; poke 0200 0 0 0 0; keys 1 8 7 3 GO"
    ));
    rig.run("expect mem 0200 1 2 3 4 within 9s; wait 1s");
    rig.bench.wind_back(Cycles::seconds(4));
    assert_eq!(rig.run("mem 0200 0203"), "0200: 00 00 00 00\n");
    rig.run("expect mem 0200 1 2 3 4 within 4s");
}
