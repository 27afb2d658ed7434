//! Snapshots as a library sees them.

use kim1_board::{Cycles, Key, Pace};
use kim1_workbench::{Notice, Remedy, Script, Snapshot, SnapshotError};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::life::{Machine, life, live};
use crate::{Rig, seeded};

/// Where the machine's section begins, and where its fields do after the ROM.
const MACHINE: usize = 22;
const FIELDS: usize = MACHINE + 0x800;

fn sealed(mut file: Vec<u8>) -> Vec<u8> {
    file.truncate(file.len() - 4);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// A tape is playing, characters are on their way in and out, and more are waiting.
fn busy_file() -> Vec<u8> {
    let mut rig = Machine::Timer.started();
    rig.run("tape play warble; send \"ABCDEFGH\"; send \"I\" within 1s; hold 3; wait 9ms");
    let kim = rig.bench.machine();
    assert!(kim.teletype().unsent() > 1 && kim.cassette().position().is_some());
    rig.bench.snapshot().to_bytes()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_restored_machine_goes_on_as_the_first_did((machine, deeds) in life()) {
        let (mut first, mut second) = (machine.started(), Rig::stock());
        live(&mut first, &deeds, |_| {});
        // No file holds the presses that a person has yet to make or to end.
        Key::ALL.into_iter().for_each(|key| first.bench.release(key));
        first.run("keys 1; send \"HELLO\"; tape play warble; wait 7ms");
        let file = first.bench.snapshot().to_bytes();
        second.bench.restore(&Snapshot::from_bytes(&file).unwrap()).unwrap();
        prop_assert_eq!(second.bench.snapshot().to_bytes(), file);
        for rig in [&mut first, &mut second] {
            rig.run("wait 700ms");
        }
        prop_assert_eq!(first.state(), second.state());
    }
}

#[test]
fn a_file_with_a_right_checksum_is_refused_or_runs() {
    let file = busy_file();
    let ram = FIELDS + 11..FIELDS + 11 + 0x400;
    // The tape's changes are all alike, so a few will do.
    let places = (8..MACHINE)
        .chain(FIELDS..ram.start)
        .chain(ram.end..file.len() - 4);
    let is_change = |at: &usize| (file.len() - 5500..file.len() - 80).contains(at);
    let places: Vec<usize> = places.filter(|at| !is_change(at)).collect();
    let byte = prop_oneof![Just(0), Just(1), Just(0x0F), Just(0xFF), any::<u8>()];
    let damage = prop::collection::vec((any::<Index>(), 1..9_usize, byte), 1..4);
    let use_it = Script::parse("riots; display; step 3; wait 30ms; back 2; bt; profile; who 0");
    let (use_it, opened) = (use_it.unwrap(), std::cell::Cell::new(0));
    proptest!(seeded(1500), |(damage in damage)| {
        let mut file = file.clone();
        for (place, length, byte) in damage {
            file.iter_mut().skip(*place.get(&places)).take(length).for_each(|old| *old = byte);
        }
        if let Ok(snapshot) = Snapshot::from_bytes(&sealed(file)) {
            opened.set(opened.get() + 1);
            let mut rig = Rig::stock();
            rig.bench.restore(&snapshot).unwrap();
            // A halted processor fails the script, which is no crash.
            _ = use_it.clone().run(&mut rig.bench);
            rig.bench.finish().unwrap();
        }
    });
    assert!((100..1400).contains(&opened.get()), "{opened:?}");
}

#[test]
fn any_cut_or_flipped_bit_is_refused() {
    let file = busy_file();
    for at in 0..file.len() {
        let mut flipped = file.clone();
        flipped[at] ^= 1 << (at % 8);
        let expected = match at {
            0..=7 => SnapshotError::Foreign,
            9 => SnapshotError::Newer(0x0201),
            _ => SnapshotError::Damaged,
        };
        assert_eq!(Snapshot::from_bytes(&flipped), Err(expected), "{at}");
        assert!(Snapshot::from_bytes(&file[..at]).is_err(), "{at}");
    }
}

#[test]
fn a_list_that_would_swell_in_memory_is_refused() {
    let file = busy_file();
    let length = u32::from_le_bytes(file[MACHINE - 4..MACHINE].try_into().unwrap()) as usize;
    let with_machine = |machine: &[u8]| {
        let size = (machine.len() as u32).to_le_bytes();
        sealed(
            [
                &file[..MACHINE - 4],
                &size,
                machine,
                &file[MACHINE + length..],
            ]
            .concat(),
        )
    };
    let mut kim = Rig::stock().bench.machine().clone();
    assert!(Snapshot::from_bytes(&with_machine(&kim.to_bytes())).is_ok());
    let mut long_tape = kim.clone();
    let tape = kim1_board::Tape::from_half_periods([u32::MAX; 5]);
    long_tape.cassette_mut().play(tape, Cycles(0));
    let mut flashing = kim.clone();
    flashing.poke(0x1741, 0x7F);
    flashing.poke(0x1742, 0x09);
    (0..40_000).for_each(|n| flashing.poke(0x1740, 1 << (n % 2)));
    (0..5000).for_each(|n| kim.teletype_mut().send(b'A', Pace::Impatient(Cycles(n))));
    for kim in [kim, long_tape, flashing] {
        let file = with_machine(&kim.to_bytes());
        assert_eq!(Snapshot::from_bytes(&file), Err(SnapshotError::Impossible));
    }
}

#[test]
fn what_could_not_be_read_is_not_written() {
    let mut rig = Rig::stock();
    rig.bench.paste(&b"A\x03".repeat(3000));
    let error = rig.bench.save_snapshot("s.snap".as_ref()).unwrap_err();
    assert!(error.to_string().contains("more tape or typing"));
    assert_eq!(rig.shelf.borrow().writes, 0);
}

#[test]
fn traps_that_no_longer_suit_the_rom_are_dropped() {
    let mut file = Machine::Traps.started().bench.snapshot().to_bytes();
    // The shape of the digit 0.
    file[MACHINE + 0x07E7] ^= 0x40;
    let mut rig = Rig::stock();
    let snapshot = Snapshot::from_bytes(&sealed(file)).unwrap();
    rig.bench.restore(&snapshot).unwrap();
    assert_eq!(rig.run("wait 100ms; display"), "8288 A9\n");
}

#[test]
fn a_file_that_is_no_snapshot_is_refused_with_a_remedy() {
    let error = Rig::stock().bench.restore_snapshot("a.hex".as_ref());
    let notice = error.unwrap_err().downcast::<Notice>().unwrap();
    assert_eq!(notice.remedy(), Some(&Remedy::OpenAsProgram));
    assert!(
        notice
            .to_string()
            .starts_with("a.hex: this is not a snapshot; ")
    );
}
