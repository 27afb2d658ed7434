//! The first screen, the numbers of puzzles, and typed phrases.

use std::collections::BTreeSet;

use crc::{CRC_32_ISO_HDLC, Crc};
use kim1_board::Cycles;

use super::model::Model;
use super::{FIRST_PROMPT, Solver, TEXT_ROWS, supplied};
use crate::cryptogram::PANGRAM;

#[test]
fn each_number_has_its_phrase_and_its_coded_text_for_good() {
    let (mut all, mut coded) = (BTreeSet::new(), String::new());
    for (pack, phrases) in supplied() {
        let mut solver = Solver::with_pack(&pack.bytes);
        for (number, phrase) in pack.numbers.zip(phrases) {
            solver.wait(Cycles(u64::from(number) * 7));
            solver.keys(&format!("{number}\r"));
            assert!(solver.row(0).starts_with(&format!("CRYPTOGRAM {number}  ")));
            Model::new(&solver, 1, &phrase).check(&solver);
            coded.extend(TEXT_ROWS.map(|row| solver.row(row)));
            solver.keys("\x1BN");
            all.insert(phrase);
        }
    }
    assert_eq!(all.len(), 200);
    let crc = |text: &str| Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(text.as_bytes());
    let phrases: String = supplied().flat_map(|(_, phrases)| phrases).collect();
    assert_eq!([crc(&phrases), crc(&coded)], [0x1314_E8A6, 0x876D_516B]);
}

#[test]
fn a_number_gives_the_same_code_on_any_machine_at_either_skill() {
    let coded = |seed: u64, keys: &str| {
        let mut solver = Solver::start(seed);
        solver.keys(keys);
        TEXT_ROWS.map(|row| solver.row(row))
    };
    assert_eq!(coded(1, "17\r"), coded(2, "S3\r\x1BN019\x087\r"));
}

#[test]
fn return_alone_picks_any_of_the_pack() {
    let mut solver = Solver::start(3);
    solver.sees("any of 1-20  At home");
    let title = |round: u64| {
        solver.wait(Cycles(round * round));
        solver.keys("\r");
        let title = solver.row(0);
        solver.keys("\x1BN");
        title
    };
    let wanted = (1..=20).map(|number| format!("CRYPTOGRAM {number}  At home"));
    assert_eq!(BTreeSet::from_iter((0..90).map(title)), wanted.collect());
}

#[test]
fn what_is_not_a_number_gets_a_message() {
    for keys in ["0\r", "000\r", "-1\r", "1.5\r", " \r", "1:\r"] {
        let mut solver = Solver::start(4);
        solver.keys(keys);
        solver.sees("No such puzzle.");
        solver.keys("X\x1B\x1B[B\n2\r");
        solver.sees("CRYPTOGRAM 2  At home");
    }
}

#[test]
fn after_a_puzzle_space_gives_the_next_as_far_as_there_are_any() {
    let (last, _) = supplied().last().unwrap();
    let mut solver = Solver::with_pack(&last.bytes);
    solver.keys("199\r\x1BG");
    solver.sees("GIVEN UP! Puzzle 199, 0 guesses, 0 hints.");
    solver.keys(" ");
    solver.sees("CRYPTOGRAM 200  Second thoughts");
    solver.keys("\x1BG ");
    solver.sees(FIRST_PROMPT);
}

#[test]
fn a_typed_phrase_can_be_mended_and_is_hidden_from_the_solver() {
    let mut solver = Solver::start(5);
    // Too short, and then long enough but with no consonant.
    assert!(solver.keys("STAEIOU, \r").contains('\x07'));
    assert!(solver.keys("AEIOU, AEIOU, AEIOU\r").contains('\x07'));
    solver.sees("AEIOU, AEIOU, AEIOU, AEIOU");
    solver.keys(&"\x7F".repeat(30));
    solver.keys("waltz, bad nx\x08ymph,\x1B[D\t for quick jigs vex!");
    assert_eq!(solver.row(5).to_uppercase(), PANGRAM);
    solver.keys(&"+".repeat(50));
    assert_eq!([solver.row(5).len(), solver.row(6).len()], [38, 37]);
    solver.keys(&("\x08".repeat(38) + "\r"));
    Model::new(&solver, 2, PANGRAM).check(&solver);
    assert!(!solver.text().contains("WALTZ"));
    solver.keys("\x1BNT\x1B");
    solver.sees(FIRST_PROMPT);
}

#[test]
fn a_typed_phrase_gets_a_fresh_code_each_time() {
    let mut solver = Solver::start(6);
    let key = |round: u64| {
        solver.wait(Cycles(round));
        solver.keys(&format!("T{PANGRAM}\r"));
        let key = solver.key(PANGRAM);
        solver.keys("\x1BN");
        key
    };
    assert_eq!(BTreeSet::from_iter((0..10).map(key)).len(), 10);
}
