//! The mounted tape, when the machine is restored or the work ends.

use kim1_board::Cycles;
use kim1_formats::tape::{Speed, records_in, signal_of_image};
use kim1_formats::{Image, WriteOptions};
use kim1_workbench::Snapshot;

use crate::{Rig, loaded};

/// Changes between the cassette's two tones for ever.
const SIREN: &str = "
loop:   ldx #25
        jsr half
        ldx #38
        jsr half
        jmp loop
half:   dex
        bne half
        lda SBD
        eor #$80
        sta SBD
        rts";

/// Has the monitor write these characters, and then goes on with the source after them.
fn writer(characters: &str, then: &str) -> Rig {
    let write = |c: u8| format!("lda #{c}\njsr OUTCHT\n");
    let characters: String = characters.bytes().map(write).collect();
    let source = format!("lda #$BF\nsta PBDD\nagain: {characters}{then}");
    let mut rig = Rig::new(&loaded(&source));
    rig.bench.mount_tape("t.wav".as_ref()).unwrap();
    rig
}

/// How long the machine runs on when it is told to finish.
fn time_to_finish(rig: &mut Rig) -> Cycles {
    let before = rig.now();
    rig.bench.finish().unwrap();
    rig.now() - before
}

#[test]
fn a_tune_is_not_a_record() {
    for wait in ["100ms", "5s"] {
        let mut rig = writer("", SIREN);
        rig.run(&format!("keys GO; wait {wait}"));
        assert!(!rig.bench.is_tape_busy());
        assert!(time_to_finish(&mut rig) < Cycles::millis(1100));
        assert_eq!(rig.shelf.borrow().writes, 0);
        assert!(rig.bench.take_notices().concat().contains("has no leader"));
    }
}

#[test]
fn a_leader_does_not_buy_endless_time() {
    let leader = "\x16".repeat(8);
    for (characters, then, seconds) in [
        (leader.clone(), "jmp again", 62),
        (leader.clone() + "*01", SIREN, 2),
        (leader + "*0100020F/1100\x04\x04", "jmp again", 300),
    ] {
        let mut rig = writer(&characters, then);
        rig.run("keys GO");
        let time = time_to_finish(&mut rig);
        assert!(time < Cycles::seconds(seconds), "{characters:?}: {time}");
    }
}

#[test]
fn data_in_another_format_is_kept_if_it_ends() {
    for wait in ["900ms", "3s"] {
        let mut rig = writer("a format of one's own", "jmp *");
        rig.run(&format!("keys GO; wait {wait}"));
        rig.bench.finish().unwrap();
        assert_eq!(rig.shelf.borrow().writes, 1, "{wait}");
    }
}

#[test]
fn a_record_is_finished_from_any_point_of_it() {
    for wait in [0, 50, 200, 1000, 6000, 6300, 9000, 14_000, 14_400] {
        let mut rig = Rig::stock();
        rig.bench.mount_tape("t.wav".as_ref()).unwrap();
        rig.run(&format!(
            "poke 17F5 00 02 40 02 01; keys 1 8 0 0 GO; wait {wait}ms"
        ));
        rig.bench.finish().unwrap();
        let records = records_in(&rig.shelf.borrow().tape);
        assert!(
            matches!(&records[..], [Ok(it)] if it.bytes.len() == 0x40),
            "{wait}"
        );
    }
}

/// Saves 0200-020F as ID 01, which takes 8.5 s.
const SAVE: &str = "poke 17F5 00 02 10 02 01; keys AD 1 8 0 0 GO";

/// Moments in that save's leader, at its `*`, in its data, and all through its last characters.
fn moments() -> impl Iterator<Item = u64> {
    let sweep = |from: u64| (from..from + 700).step_by(23);
    [300, 900].into_iter().chain(sweep(5500)).chain(sweep(7900))
}

fn saving(millis: u64) -> Rig {
    let mut rig = Rig::stock();
    rig.bench.mount_tape("t.wav".as_ref()).unwrap();
    rig.run(&format!("{SAVE}; wait {millis}ms"));
    rig
}

/// The last byte of each record, on a tape that must have no damaged one.
#[track_caller]
fn last_bytes(rig: &mut Rig) -> Vec<u8> {
    rig.bench.finish().unwrap();
    let tape = &rig.shelf.borrow().tape;
    let records: Result<Vec<_>, _> = records_in(tape).into_iter().collect();
    let records = records.unwrap();
    let micros: u64 = tape.iter().copied().map(u64::from).sum();
    assert_eq!(micros == 0, records.is_empty());
    records.iter().map(|record| record.bytes[15]).collect()
}

/// A leader that is cut before `silent_until` ms need not be reported.
fn assert_leaves_a_whole_record_or_none(cut: impl Fn(&mut Rig), silent_until: u64) {
    let mut kept = Vec::new();
    for millis in moments() {
        let mut rig = saving(millis);
        cut(&mut rig);
        rig.run("poke 020F 99; poke 17F5 00 02 10 02 01; set pc 1800; wait 10s");
        let bytes = last_bytes(&mut rig);
        let is_told = rig.bench.take_notices().concat().contains("cut short");
        assert!(bytes == [0x99] || bytes == [0, 0x99], "{millis}");
        assert!(
            is_told == (bytes.len() == 1) || millis < silent_until,
            "{millis}"
        );
        kept.push(bytes.len());
    }
    assert!(kept.is_sorted() && kept.contains(&1) && kept.contains(&2));
}

#[test]
fn a_save_that_rs_cuts_short_leaves_a_whole_record_or_none() {
    assert_leaves_a_whole_record_or_none(|rig| _ = rig.run("keys RS; wait 1s"), 0);
}

#[test]
fn a_save_that_a_restore_cuts_short_leaves_a_whole_record_or_none() {
    let blank = Rig::stock().bench.snapshot();
    assert_leaves_a_whole_record_or_none(|rig| rig.bench.restore(&blank).unwrap(), 0);
}

#[test]
fn a_save_that_the_next_follows_with_no_pause_leaves_a_whole_record_or_none() {
    // A leader that runs on into the next is only a long one.
    assert_leaves_a_whole_record_or_none(|rig| _ = rig.run("reset; wait 1ms"), 6000);
}

#[test]
fn a_save_that_is_stopped_and_goes_on_leaves_neither_half() {
    for millis in [6500, 7011, 7522] {
        let mut rig = saving(millis);
        let pc = rig.bench.machine().registers().pc;
        // A program that spins, and then goes back to where the save had got to.
        rig.run(&format!(
            "poke 0300 4C 00 03; set pc 0300; wait 1s; set pc {pc:04X}; wait 5s"
        ));
        assert_eq!(last_bytes(&mut rig), [], "{millis}");
    }
}

#[test]
fn winding_back_into_a_save_has_it_made_again_whole() {
    for (cut, back, expected) in [
        ("wait 3s", "3s", &[0, 0x99][..]),
        ("wait 3s", "9s", &[0, 0x99]),
        ("keys RS; wait 2s", "3s", &[0x99]),
        ("wait 5s", "1s", &[0]),
    ] {
        let mut rig = saving(7000);
        rig.run(&format!("{cut}; back {back}; poke 020F 99; wait 10s"));
        assert_eq!(last_bytes(&mut rig), expected, "{cut}, {back}");
    }
}

#[test]
fn the_recorders_keys_do_not_cut_a_save() {
    let mut rig = saving(7000);
    rig.run("tape stop; wait 100ms; tape record t.wav; wait 5s");
    assert_eq!(last_bytes(&mut rig), [0]);
}

#[test]
fn a_leader_that_is_recorded_by_hand_is_a_test_signal() {
    let mut rig = writer("\x16", "jmp again");
    rig.run("tape record t.wav; keys GO; wait 3s; tape stop");
    assert_eq!(rig.shelf.borrow().writes, 1);
}

#[test]
fn another_format_may_begin_as_the_monitors_does() {
    let mut rig = writer(&("\x16".repeat(8) + "*01 and then raw bytes"), "jmp *");
    rig.run("keys GO; wait 3s");
    assert_eq!(rig.shelf.borrow().writes, 1);
}

#[test]
fn a_record_is_finished_at_any_speed() {
    for (&speed, factor) in Speed::ALL.iter().zip([1, 2, 3, 6]) {
        // Each bit is three bursts, of which the middle one has the bit's tone.
        let hypertape = format!(
            "lda #$BF\nsta PBDD
            next:  ldx 0\nlda text,x\nbeq *\nsta 1\nlda #8\nsta 2
            eight: jsr high\nlsr 1\nbcs one\njsr high\njmp last
            one:   jsr low
            last:  jsr low\ndec 2\nbne eight\ninc 0\njmp next
            high:  ldy #{}\nlda #22\nbne burst
            low:   ldy #{}\nlda #36
            burst: sta 3
            half:  ldx 3
            delay: dex\nbne delay\nlda SBD\neor #$80\nsta SBD\ndey\nbne half\nrts
            text:  .res 200, $16\n.byte \"*0100020F/1100\", 4, 4, 0",
            18 / factor,
            12 / factor
        );
        let mut rig = Rig::new(&loaded(&hypertape));
        rig.bench.mount_tape("t.wav".as_ref()).unwrap();
        rig.run("keys GO");
        assert!(time_to_finish(&mut rig) > Cycles::seconds(2));
        let records = records_in(&rig.shelf.borrow().tape);
        assert!(
            matches!(&records[..], [Ok(it)] if it.speed == Some(speed)),
            "{records:?}"
        );
    }
}

#[test]
fn a_restored_machine_meets_the_tape_as_the_first_did() {
    let image = Image::from_bytes(0x0200, &[1, 2, 3]).unwrap();
    let load = "poke 17F9 07; keys AD 1 8 7 3 GO";
    // The tape has no ID 07, so it plays once through and stops.
    for (before, after) in [
        ("wait 7ms", load),
        (load, "wait 1ms"),
        (&format!("{load}; wait 9s"), ""),
    ] {
        let ends = [None, Some("wait 0s"), Some("wait 1234567c")].map(|detour| {
            let mut rig = Rig::stock();
            rig.shelf.borrow_mut().tape =
                signal_of_image(&image, &WriteOptions::default()).unwrap();
            rig.bench.mount_tape("t.wav".as_ref()).unwrap();
            rig.run(before);
            if let Some(detour) = detour {
                let file = rig.bench.snapshot().to_bytes();
                rig.run(detour);
                rig.bench
                    .restore(&Snapshot::from_bytes(&file).unwrap())
                    .unwrap();
            }
            [after, "wait 3s", "wait 6s"].map(|script| {
                rig.run(script);
                rig.state()
            })
        });
        assert_eq!([&ends[1], &ends[2]], [&ends[0]; 2], "{before}");
    }
}
