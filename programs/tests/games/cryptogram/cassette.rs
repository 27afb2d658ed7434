//! Saved games.

use std::io::Cursor;

use kim1_board::{Cycles, Tape};
use kim1_formats::tape::{self, Speed};
use kim1_formats::{Image, ReadOptions, WriteOptions};

use super::full::typed;
use super::{PANGRAM, Puzzle, VOWELS, solve};
use crate::typist::Typist;

/// A game as version 1 of the record holds it, with ID 42. It must always load.
const VERSION_1: &[u8] = include_bytes!("saved-game-1.kim");

const ASKS_AGAIN: &str = "LOAD A SAVED GAME (Y/N)? ";

pub(super) fn old_tape() -> Vec<u32> {
    tape::signal_of_file(Cursor::new(VERSION_1), &ReadOptions::default(), |_| ()).unwrap()
}

pub(super) fn old_record() -> Vec<u8> {
    tape::records_in(&old_tape()).remove(0).unwrap().bytes
}

/// A record with ID 42, at Hypertape's speed.
fn tape_of(address: u16, bytes: &[u8]) -> Vec<u32> {
    let mut options = WriteOptions::default();
    options.tape_id = Some(0x42);
    options.speed = *Speed::ALL.last().unwrap();
    tape::signal_of_image(&Image::from_bytes(address, bytes).unwrap(), &options).unwrap()
}

/// Another machine, which has been asked for a game and has heard all of a tape.
fn played(signal: Vec<u32>, id: &str) -> (Typist, String) {
    let mut typist = Typist::start("cryptogram", 77);
    typist.keys(&format!("Y{id}"));
    typist.queue("\r");
    let tape = Tape::from_half_periods(signal);
    let length = tape.length();
    typist.kim.cassette_mut().play(tape, Cycles(0));
    typist.kim.run_for(length + Cycles::millis(200));
    let printed = typist.printed();
    (typist, printed)
}

/// CRC-16/IBM-3740, a byte at a time.
pub(super) fn crc(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xFFFF, |crc, &byte| {
        let x = (crc >> 8) ^ u16::from(byte);
        let x = x ^ x >> 4;
        crc << 8 ^ x << 12 ^ x << 5 ^ x
    })
}

#[test]
fn a_game_is_saved_as_documented_and_goes_on_in_another_machine() {
    let (mut typist, puzzle) = typed(2, PANGRAM);
    let key = puzzle.key(PANGRAM);
    let before = Puzzle::full(&typist.keys(&format!("{}W{}Z", key[&'W'], key[&'Z'])));
    typist.kim.cassette_mut().set_recording(true);
    assert!(typist.keys("\x1BSa7\r").contains("KIM\r\n0000"));
    let signal = typist.kim.cassette_mut().take_recorded();
    let resumed = typist.keys("G");
    assert!(resumed.contains("WENT TO TAPE WITH ID A7"));
    assert_eq!(Puzzle::full(&resumed), before);

    let mut expected = format!("CRYP\x012{}{PANGRAM:75}", char::from(PANGRAM.len() as u8));
    expected.extend(key.values());
    let guess = |code| "WZ".chars().find(|plain| key[plain] == code).unwrap_or('-');
    expected.extend(('A'..='Z').map(guess));
    let mut expected = expected.into_bytes();
    assert_eq!(crc(b"123456789"), 0x29B1);
    expected.extend(crc(&expected).to_be_bytes());
    let [Ok(record)] = &tape::records_in(&signal)[..] else {
        panic!("not one record")
    };
    assert_eq!((record.id, &record.bytes), (0xA7, &expected));

    let (mut tomorrow, _) = played([old_tape(), signal].concat(), "A7");
    assert_eq!(Puzzle::full(&tomorrow.keys("G")), before);
    solve(&mut tomorrow, Puzzle::full, &before, PANGRAM, "WZ");
}

#[test]
fn a_game_saved_by_version_1_loads() {
    let (mut typist, _) = played(old_tape(), "42");
    // A RETURN in the monitor moves the open address on.
    let puzzle = Puzzle::full(&typist.keys("\r\rG"));
    let phrase = "THIS GAME WAS SAVED BY VERSION 1, AND EVERY LATER ONE HAS TO LOAD IT WHOLE.";
    let vowel = puzzle.key(phrase)[&'E'];
    assert!(typist.keys(&format!("{vowel}X")).contains("IS A VOWEL"));
    let solved = format!("{VOWELS}TH");
    solve(&mut typist, Puzzle::full, &puzzle, phrase, &solved);
}

#[test]
fn a_missing_record_gets_a_message() {
    let (mut typist, printed) = played(tape_of(0x0100, &old_record()), "43");
    assert!(printed.contains("RS, RUBOUT, THEN G"));
    typist.reset();
    let printed = typist.keys("G");
    assert!(printed.contains("NO GAME WITH THAT ID") && printed.ends_with(ASKS_AGAIN));
}

#[test]
fn a_record_that_the_monitor_refuses_gets_a_message_after_the_same_key() {
    let mut signal = old_tape();
    let spot = signal.len() * 2 / 3;
    signal[spot..spot + 400].reverse();
    signal.drain(spot..spot + 100);
    let (mut typist, printed) = played(signal, "42");
    assert!(printed.contains("KIM\r\nFFFF"), "{printed}");
    let printed = typist.keys("G");
    assert!(printed.contains("THAT SAVED GAME IS DAMAGED.") && printed.ends_with(ASKS_AGAIN));
}

#[test]
fn a_record_that_only_the_game_can_fault_gets_a_message() {
    let good = old_record();
    let with = |place: usize, byte: u8| {
        let mut record = good[..good.len() - 2].to_vec();
        record[place] = byte;
        [&record[..], &crc(&record).to_be_bytes()].concat()
    };
    let mut swapped = good.clone();
    swapped.swap(7, 8);
    let (damaged, foreign) = ("GAME IS DAMAGED", "NO GAME THAT THIS VERSION KNOWS");
    let cases = [
        (0x0100, swapped, damaged),
        (0x0100, good[..100].to_vec(), damaged),
        (0x0100, [&good[..], &[0; 9]].concat(), damaged),
        (0x0100, with(6, 0), damaged),
        (0x0100, with(6, 76), damaged),
        (0x0100, with(4, 2), foreign),
        // A program, which the plain loader would have stored over this one.
        (0x0200, vec![0x02; 300], foreign),
    ];
    for (address, record, message) in cases {
        let (mut typist, _) = played(tape_of(address, &record), "42");
        let printed = typist.keys("G");
        assert!(printed.contains(message), "{printed}");
        assert!(typist.keys("N11\x1BGNG").ends_with(ASKS_AGAIN));
    }
}

#[test]
fn only_a_real_id_is_taken_and_esc_calls_it_off() {
    let (mut typist, puzzle) = typed(2, PANGRAM);
    typist.keys("\x1BS");
    for keys in ["\r", "0\r", "00\r", "ff\r", "123", "G", "1:", "@", "1\x7F"] {
        assert!(typist.keys(keys).ends_with("THEN RETURN: "), "{keys:?}");
    }
    assert_eq!(Puzzle::full(&typist.keys("\x1B")), puzzle);
}
