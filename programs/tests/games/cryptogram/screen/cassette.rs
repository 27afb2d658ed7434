//! Saved games, and packs from tape.

use std::io::Cursor;

use kim1_board::{Cycles, Tape};
use kim1_formats::tape::{self, Speed};
use kim1_formats::{Image, ReadOptions, WriteOptions};
use kim1_programs::packs::ADDRESS;

use super::model::Model;
use super::playing::finish;
use super::{FIRST_PROMPT, Solver, supplied};
use crate::cryptogram::PANGRAM;
use crate::cryptogram::cassette::{crc, old_record, old_tape};

/// Files of released formats, which must always load. The game has ID 42.
const SAVED_2: &[u8] = include_bytes!("../saved-game-2.kim");
const PACK_1: &[u8] = include_bytes!("../pack-1.kim");

const DAMAGED: &str = "The record is damaged, or too new.";

fn tape_of(id: u8, address: u16, bytes: &[u8], speed: Speed) -> Vec<u32> {
    let mut options = WriteOptions::default();
    (options.tape_id, options.speed) = (Some(id), speed);
    tape::signal_of_image(&Image::from_bytes(address, bytes).unwrap(), &options).unwrap()
}

fn fast(id: u8, bytes: &[u8]) -> Vec<u32> {
    tape_of(id, 0x0200, bytes, Speed::Hypertape6x)
}

fn record_in(file: &[u8]) -> Vec<u8> {
    let signal = tape::signal_of_file(Cursor::new(file), &ReadOptions::default(), |_| ());
    tape::records_in(&signal.unwrap()).remove(0).unwrap().bytes
}

impl Solver {
    /// Types something that reads the tape, and plays all of one.
    fn play(&mut self, keys: &str, signal: Vec<u32>) {
        self.keys(keys);
        self.sees("from tape. A key stops it.");
        let tape = Tape::from_half_periods(signal);
        let length = tape.length();
        self.typist.kim.cassette_mut().play(tape, Cycles(0));
        self.wait(length + Cycles::millis(100));
        self.keys("");
    }
}

#[test]
fn a_game_is_saved_as_documented_and_goes_on_in_another_machine() {
    let (_, phrases) = supplied().next().unwrap();
    let (mut solver, phrase) = (Solver::start(1), &phrases[6]);
    solver.keys("7\r");
    let (mut model, key) = (Model::new(&solver, 1, phrase), solver.key(phrase));
    let keys = format!("{}?{}S{}S", key[&'L'], key[&'S'], key[&'H']);
    keys.chars().for_each(|key| model.press(key));
    solver.keys(&keys);
    solver.typist.kim.cassette_mut().set_recording(true);
    solver.keys("\x1BSa7\r");
    solver.sees("Saved.");
    solver.keys("\r");
    model.check(&solver);

    let signal = solver.typist.kim.cassette_mut().take_recorded();
    let [Ok(record)] = &tape::records_in(&signal)[..] else {
        panic!("not one record")
    };
    let bytes = &record.bytes;
    let start = format!("CRYP\x021{}{phrase:75}", char::from(phrase.len() as u8));
    assert_eq!((record.id, bytes.len(), crc(bytes)), (0xA7, 141, 0));
    assert_eq!(&bytes[..82], start.as_bytes());
    let at = |table: usize, letter: char| bytes[table + letter as usize - 'A' as usize];
    assert!(
        key.iter()
            .all(|(&plain, &code)| at(82, plain) == code as u8)
    );
    let values = ['E', 'L', 'H', 'T'].map(|plain| at(108, key[&plain]));
    assert_eq!(values, [0x80 | b'E', 0x80 | b'L', b'S', b'-']);
    assert_eq!(bytes[134..139], [7, 0, 2, 0, 1]);

    let (mut tomorrow, mut model) = (Solver::start(2), model.saved());
    tomorrow.play("SLA7\r", [fast(0x42, &old_record()), signal].concat());
    model.check(&tomorrow);
    finish(&mut tomorrow, &mut model);
    tomorrow.sees("SOLVED! Puzzle 7, ");
}

#[test]
fn a_game_saved_by_the_released_cryptogram_loads() {
    let phrase = "THIS GAME WAS SAVED BY VERSION 1, AND EVERY LATER ONE HAS TO LOAD IT WHOLE.";
    let mut solver = Solver::start(3);
    solver.play("5\r?\x1BNSL42\r", old_tape());
    assert!(
        solver
            .translation()
            .starts_with("THI- -A-E -A- -A-E- -- -E--IO- 1,")
    );
    let key = solver.key(phrase);
    solver.keys(&format!("{}X", key[&'E']));
    solver.sees("Solved already.");
    solver.keys(&solver.answers(phrase, |plain| !"AEIOUTH".contains(plain)));
    solver.sees("SOLVED! 11 guesses, 0 hints.");
}

#[test]
fn a_game_saved_as_version_2_loads() {
    let mut solver = Solver::start(4);
    solver.play("L42\r", fast(0x42, &record_in(SAVED_2)));
    assert_eq!(solver.row(0), "CRYPTOGRAM 137");
    assert_eq!(
        solver.translation(),
        "WX W---XD --- - D-- D-- --D --X ----D-X- --XW --."
    );
    solver.keys("\x1BG");
    solver.sees("GIVEN UP! Puzzle 137, 2 guesses, 1 hint.");
}

#[test]
fn a_damaged_save_is_refused() {
    for good in [old_record(), record_in(SAVED_2)] {
        let with = |place: usize, byte: u8| {
            let mut record = good[..good.len() - 2].to_vec();
            record[place] = byte;
            [&record[..], &crc(&record).to_be_bytes()].concat()
        };
        let mut swapped = good.clone();
        swapped.swap(7, 8);
        let records = [
            swapped,
            good[..100].to_vec(),
            [&good[..], &[0; 300]].concat(),
            with(4, 3 - good[4]),
            with(4, 3),
            with(6, 0),
            with(6, 76),
            with(82, 0xFF),
        ];
        let mut dropout = fast(0x42, &good);
        let spot = dropout.len() * 2 / 3;
        dropout.drain(spot..spot + 5);
        let mut solver = Solver::start(5);
        let signals = records.iter().map(|record| fast(0x42, record));
        for signal in signals.chain([dropout]) {
            solver.play("L42\r", signal);
            solver.sees(DAMAGED);
            assert!(!solver.text().contains("from tape"));
        }
        solver.keys("1\r");
        solver.sees("CRYPTOGRAM 1  At home");
    }
}

#[test]
fn other_records_pass_by_and_a_key_stops_the_search() {
    let mut solver = Solver::start(6);
    let mut cut = fast(0x42, &old_record());
    cut.truncate(cut.len() * 2 / 3);
    let program = fast(0x42, &[0x02; 300]);
    solver.play("L42\r", [program, fast(0x43, &old_record()), cut].concat());
    solver.keys(" ");
    solver.sees("Nothing was loaded.");
    solver.keys("1\r");
    solver.sees("CRYPTOGRAM 1  At home");
}

#[test]
fn only_a_real_id_is_taken_and_esc_calls_it_off() {
    let mut solver = Solver::typed(2, PANGRAM);
    let model = Model::new(&solver, 2, PANGRAM);
    solver.keys("\x1BS");
    for keys in ["", "0", "00", "ff", "G", "1:", "@", " 1", "1\x7F"] {
        assert!(!solver.keys(&format!("{keys}\r")).contains("Saving"));
        solver.sees("then RETURN:");
    }
    solver.keys("1\x1B");
    model.check(&solver);
}

#[test]
fn a_number_from_another_pack_fetches_it_at_any_speed() {
    let (pack, phrases) = supplied().nth(1).unwrap();
    for (&speed, keys) in Speed::ALL.iter().zip(["21\r", "20\r\x1BG "].iter().cycle()) {
        let mut solver = Solver::start(7);
        // A saved game may have the same ID.
        let signal = tape_of(0xC2, ADDRESS, &pack.bytes, speed);
        solver.play(keys, [fast(0xC2, &old_record()), signal].concat());
        assert_eq!(solver.row(0), "CRYPTOGRAM 21  In the kitchen");
        Model::new(&solver, 1, &phrases[0]).check(&solver);
    }
}

#[test]
fn each_number_asks_for_its_packs_id() {
    for (number, id) in [
        (40, "C2"),
        (41, "C3"),
        (200, "CA"),
        (201, "CB"),
        (256, "CD"),
        (980, "F1"),
    ] {
        let mut solver = Solver::start(8);
        solver.keys(&format!("{number}\r"));
        solver.sees(&format!("Reading ID {id} "));
    }
}

#[test]
fn a_pack_of_version_1_loads() {
    let mut solver = Solver::start(9);
    solver.play("263\r", fast(0xCE, &record_in(PACK_1)));
    solver.sees("No such puzzle.");
    solver.sees("any of 261-262  Pack 1");
    solver.keys("262\r\x1BG");
    assert_eq!(
        solver.translation(),
        "EVERY LATER ONE MUST LOAD IT: ALL 768 BYTES!"
    );
    solver.keys(" ");
    solver.sees(FIRST_PROMPT);
}

#[test]
fn a_damaged_pack_is_refused_and_a_good_one_can_follow() {
    let (pack, _) = supplied().nth(1).unwrap();
    let mut damaged = pack.bytes.clone();
    damaged[500] ^= 4;
    let mut solver = Solver::start(10);
    for bytes in [&pack.bytes[..300], &damaged] {
        solver.play("21\r", fast(0xC2, bytes));
        solver.sees(DAMAGED);
        assert!(!solver.text().contains("any of"));
        solver.keys("\r");
        solver.sees("No such puzzle.");
    }
    solver.play("21\r", fast(0xC2, &pack.bytes));
    solver.sees("CRYPTOGRAM 21");
    assert!(!Solver::with_pack(&damaged).text().contains("any of"));
}
