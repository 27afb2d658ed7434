//! Turns, against the model.

use fastrand::Rng;
use kim1_board::{Cycles, Pace};

use super::model::Model;
use super::{FIELDS_ROW, FIRST_PROMPT, RESULT_ROW, Solver};
use crate::cryptogram::{PANGRAM, VOWELS};

const PHRASES: [&str; 5] = [
    PANGRAM,
    "THIS ONE BREAKS AT A SPACE IN COLUMN 9 AND FILLS ITS SECOND LINE, WELL-NIGH",
    "A LONGWORDTHATNOLINEHASROOMFORANDTHATISCUT IN TWO [SIC]",
    " TEN TENTS  TENDED, TEN TETHERED TENNERS ",
    "RHYTHM BY NYMPHS' GYM",
];

/// Mostly letters of the text, with every other kind of key now and then.
fn any_key(random: &mut Rng, codes: &[char]) -> char {
    let choices: &[char] = match random.u8(..40) {
        0 => &['?'],
        1..5 => &['\x08', '\x7F'],
        5..8 => &[' ', '-'],
        8..10 => &['\r', '\n', '\t', '7', '@', '[', '`', '~', '\0', '\x0B'],
        10..14 => &['e', 't', 'q', 'Z'],
        _ => codes,
    };
    *random.choice(choices).unwrap()
}

/// Presses a key for both, and compares them unless that has won.
fn press(solver: &mut Solver, model: &mut Model, key: char) -> String {
    model.press(key);
    let printed = solver.keys(&key.to_string());
    assert_eq!(printed.contains("SOLVED!"), model.wrong().is_empty());
    if !model.wrong().is_empty() {
        model.check(solver);
    }
    printed
}

/// Plays on to the end, which must be a win with the right counts.
pub(super) fn finish(solver: &mut Solver, model: &mut Model) {
    for (plain, code) in model.wrong() {
        press(solver, model, code);
        press(solver, model, plain);
    }
    let result = solver.row(RESULT_ROW);
    assert!(result.starts_with("SOLVED! "), "{result}");
    assert!(result.ends_with(&format!(" {}", model.tally())), "{result}");
}

#[test]
fn any_keys_do_what_the_model_does() {
    let mut random = Rng::with_seed(20);
    for phrase in PHRASES {
        for skill in [1, 2] {
            let mut solver = Solver::typed(skill, phrase);
            let mut model = Model::new(&solver, skill, phrase);
            model.check(&solver);
            let codes = Vec::from_iter(solver.key(phrase).into_values());
            for _ in 0..150 {
                if model.wrong().len() > 1 {
                    press(&mut solver, &mut model, any_key(&mut random, &codes));
                }
            }
            // A fresh drawing is the same as all those changes.
            solver.terminal.process(b"\x1B[7m\x1B[2Jrubbish");
            press(&mut solver, &mut model, '\x0C');
            press(&mut solver, &mut model, '\x08');
            finish(&mut solver, &mut model);
        }
    }
}

#[test]
fn the_last_38_changes_can_be_undone() {
    let mut solver = Solver::typed(2, PANGRAM);
    let mut model = Model::new(&solver, 2, PANGRAM);
    // No letter stands for itself, so this never wins.
    let guesses = ('A'..='Z').flat_map(|code| [code, 'E', code, code]);
    for key in guesses.chain(['\x08'; 39]) {
        press(&mut solver, &mut model, key);
    }
    solver.sees("Nothing to undo.");
    solver.sees("Value  A  B  C  D  E  F  G  -  -");
}

#[test]
fn hints_alone_solve_a_puzzle_commonest_first() {
    let mut solver = Solver::typed(2, "TEN TENTS TENDED, TEETH TESTED");
    solver.keys("?");
    assert_eq!(solver.translation(), "-E- -E--- -E--E-, -EE-- -E--E-");
    assert!(
        solver
            .keys("?????")
            .contains("\x07SOLVED! 0 guesses, 6 hints.")
    );
    assert_eq!(solver.translation(), "TEN TENTS TENDED, TEETH TESTED");
    // The result is printed once, and keys that were typed ahead don't lose it.
    assert!(!solver.keys("?X\r\x0C\x08").contains("SOLVED!"));
    solver.sees("SOLVED!");
}

#[test]
fn the_count_of_guesses_goes_past_a_byte_and_stops_at_999() {
    let phrase = "BAA, BAA, BAA, BAA, BAA!";
    for (pairs, result) in [(0, "1 guess,"), (130, "261 guesses"), (501, "999 guesses")] {
        let mut solver = Solver::typed(1, phrase);
        let code = solver.key(phrase)[&'B'];
        for _ in 0..pairs {
            solver.keys(&format!("{code}X{code}Y"));
        }
        solver.keys(&format!("{code}B"));
        solver.sees(&format!("SOLVED! {result}"));
    }
}

#[test]
fn the_menu_gives_up_starts_afresh_quits_or_plays_on() {
    let mut solver = Solver::typed(1, PANGRAM);
    let mut model = Model::new(&solver, 1, PANGRAM);
    let code = solver.key(PANGRAM)[&'W'];
    press(&mut solver, &mut model, code);
    // The arrows, Delete, and Ctrl with an arrow.
    for keys in ["\x1BP", "\x1B\x1B", "\x1B[A", "\x1B[3~", "\x1B[1;5D"] {
        solver.keys(keys);
        model.check(&solver);
    }
    solver.keys("Z\x1B");
    assert!(
        solver
            .row(FIELDS_ROW)
            .starts_with("S)ave G)ive up N)ew Q)uit")
    );
    assert!(solver.keys("G").contains("GIVEN UP! 1 guess, 0 hints."));
    assert_eq!(solver.translation(), PANGRAM);
    solver.keys(" 1\r\x1BN");
    solver.sees(FIRST_PROMPT);
    assert!(solver.keys("1\r\x1BQ").contains("KIM"));
    solver.keys("G");
    solver.sees(FIRST_PROMPT);
}

/// Keys that come while the game prints are lost or misread, as on a real board. Whatever they
/// were taken for, the puzzle must still be the same one, and be drawn whole by Ctrl-L.
#[test]
fn mistimed_keys_corrupt_nothing() {
    let mut random = Rng::with_seed(7);
    let mut survivors = 0;
    for round in 0..12 {
        let mut solver = Solver::typed(1, PANGRAM);
        let key = solver.key(PANGRAM);
        let mut time = solver.typist.kim.now();
        for _ in 0..60 {
            time += Cycles(random.u64(..[3_000, 30_000, 120_000][round % 3]));
            let teletype = solver.typist.kim.teletype_mut();
            teletype.send(random.u8(b'A'..=b'Z'), Pace::At(time));
        }
        solver.keys("");
        solver.keys("\x08\x0C");
        // A misread key can be ESC, and the next one give the game up.
        if solver.row(FIELDS_ROW).starts_with("> Code:") {
            survivors += 1;
            assert_eq!(solver.key(PANGRAM), key);
            solver.keys(&solver.answers(PANGRAM, |plain| !VOWELS.contains(plain)));
            assert_eq!(solver.translation(), PANGRAM);
        }
        assert!(solver.text().contains("SOLVED!") || solver.text().contains("GIVEN UP!"));
    }
    assert!(survivors >= 10, "{survivors}");
}

#[test]
fn a_key_during_an_update_leaves_no_mark() {
    let mut solver = Solver::typed(2, PANGRAM);
    let mut model = Model::new(&solver, 2, PANGRAM);
    for (step, key) in (0..).zip(('A'..='Z').flat_map(|code| [code, code])) {
        // From straight after the key's stop bit, to well into the update.
        let now = solver.typist.kim.now();
        let teletype = solver.typist.kim.teletype_mut();
        teletype.send(key as u8, Pace::At(now));
        teletype.send(b'U', Pace::At(now + Cycles(step * step * 12)));
        solver.wait(Cycles::millis(300));
        model.press(key);
        model.check(&solver);
    }
}
