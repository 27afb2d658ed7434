//! The game for a stock board.

use std::collections::BTreeSet;

use super::{PANGRAM, Puzzle, VOWELS, listed, noise, showing, solve};
use crate::player::bundled;
use crate::typist::{Typist, screen};

fn start(seed: u64) -> Typist {
    Typist::start("cryptogram-1k", seed)
}

/// Gives up a copy of the game.
fn answer(typist: &Typist) -> String {
    let lines = screen(&typist.clone().keys("?"));
    assert_eq!(lines[2], "SKILL 1/2?");
    lines[1].clone()
}

#[test]
fn every_phrase_comes_up_and_can_be_solved_at_both_skills() {
    let phrases = listed(include_str!("../../../cryptogram-1k/phrases.txt"));
    assert!(phrases.len() >= 5);
    let mut typist = start(1);
    for (skill, given) in [("1", VOWELS), ("2", "")] {
        let mut played = BTreeSet::new();
        for _ in 0..phrases.len() * 5 {
            let puzzle = Puzzle::small(&typist.keys(&format!("{skill}1")));
            let phrase = answer(&typist);
            solve(&mut typist, Puzzle::small, &puzzle, &phrase, given);
            played.insert(phrase);
        }
        assert_eq!(played, phrases);
    }
}

#[test]
fn a_guess_can_be_changed_and_erased() {
    let mut typist = start(2);
    let puzzle = Puzzle::small(&typist.keys(&format!("x3022{PANGRAM}\r")));
    let code = puzzle.key(PANGRAM)[&'A'];
    for (key, value) in [('Z', "Z"), ('y', "Y"), (' ', "-")] {
        let printed = typist.keys(&format!("{}{key}", code.to_ascii_lowercase()));
        let expected = showing(PANGRAM, "A").replace('A', value);
        assert_eq!(Puzzle::small(&printed).translation, expected);
    }
}

#[test]
fn a_typed_phrase_can_be_corrected_and_is_then_hidden() {
    let mut typist = start(3);
    let mut printed = typist.keys("12\r\x7FMeet me at 10:30, by the pux\x7Fmm\x08p");
    assert_eq!(
        screen(&printed).last().unwrap(),
        "? Meet me at 10:30, by the pump"
    );
    printed += &typist.keys("\r");
    assert!(!screen(&printed).concat().contains("pump"));
    let (puzzle, phrase) = (Puzzle::small(&printed), "MEET ME AT 10:30, BY THE PUMP");
    solve(&mut typist, Puzzle::small, &puzzle, phrase, VOWELS);

    typist.keys(&format!("22{}\r", "B".repeat(90)));
    assert_eq!(answer(&typist), "B".repeat(75));
}

#[test]
fn it_plays_on_after_a_cat_on_the_keys_and_after_a_reset() {
    let mut random = noise(4);
    for (seed, opening) in (0..).zip(["", "11", "22"]) {
        let mut typist = start(seed);
        typist.keys(opening);
        for _ in 0..500 {
            typist.keys(&char::from(random() as u8 % 128).to_string());
        }
        typist.reset();
        let puzzle = Puzzle::small(&typist.keys("G11"));
        let phrase = answer(&typist);
        solve(&mut typist, Puzzle::small, &puzzle, &phrase, VOWELS);
    }
}

#[test]
fn it_is_one_small_file() {
    let &[(0x0200, bytes)] = bundled("cryptogram-1k").segments else {
        panic!("not one block at 0200")
    };
    assert!(bytes.len() <= 512);
}
