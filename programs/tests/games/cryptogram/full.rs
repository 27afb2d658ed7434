//! The 5K game, but for its cassette.

use std::collections::BTreeSet;

use super::{PANGRAM, Puzzle, VOWELS, line_pairs, listed, noise, showing, solve};
use crate::player::bundled;
use crate::typist::{ESC, Typist, screen};

const PROMPT: &str = "CODE LETTER (OR ESC)? ";

/// A game of two players, and its puzzle.
pub(super) fn typed(skill: u8, phrase: &str) -> (Typist, Puzzle) {
    let mut typist = Typist::start("cryptogram", 1982);
    let puzzle = Puzzle::full(&typist.keys(&format!("N{skill}2{phrase}\r")));
    (typist, puzzle)
}

/// Gives up a copy of the game.
fn answer(typist: &Typist) -> String {
    let lines = screen(&typist.clone().keys("\x1BG")).into_iter();
    let after = lines.skip_while(|line| line != "THE ANSWER WAS:").skip(1);
    Vec::from_iter(after.take_while(|line| !line.is_empty())).join(" ")
}

/// The value that the table gives a code letter.
fn value_in_table(printed: &str, code: char) -> char {
    let lines = screen(printed);
    let row = lines.iter().rposition(|line| line.starts_with("VALUE"));
    let (codes, values) = (&lines[row.unwrap() - 1], &lines[row.unwrap()]);
    values.as_bytes()[codes.rfind(code).unwrap()].into()
}

#[test]
fn every_phrase_comes_once_and_can_be_solved() {
    let phrases = listed(include_str!("../../../cryptogram/phrases.txt"));
    assert_eq!(phrases.len(), 50);
    let mut typist = Typist::start("cryptogram", 1);
    let mut played = BTreeSet::new();
    for game in 0..phrases.len() {
        let (skill, given) = if game % 5 == 0 { (2, "") } else { (1, VOWELS) };
        let more = if game == 0 { 'N' } else { 'Y' };
        let printed = typist.keys(&format!("{more}{skill}1"));
        assert!(screen(&printed).iter().all(|line| line.len() <= 64));
        let (puzzle, phrase) = (Puzzle::full(&printed), answer(&typist));
        let won = solve(&mut typist, Puzzle::full, &puzzle, &phrase, given);
        assert!(won.ends_with("PLAY AGAIN (Y/N)? "));
        played.insert(phrase);
    }
    assert_eq!(played, phrases);
    typist.keys("Y11");
    assert!(phrases.contains(&answer(&typist)));
}

#[test]
fn a_guess_can_be_changed_erased_and_taken_back() {
    let (mut typist, puzzle) = typed(2, PANGRAM);
    let code = puzzle.key(PANGRAM)[&'A'];
    let mut guess = |keys: String, value: char| {
        let printed = typist.keys(&keys);
        let expected = showing(PANGRAM, "A").replace('A', &value.to_string());
        assert_eq!(Puzzle::full(&printed).translation, expected);
        assert_eq!(value_in_table(&printed, code), value);
    };
    guess(format!("{code}Z"), 'Z');
    guess(format!("{code}y").to_lowercase(), 'Y');
    guess(format!("\r7{code}\x7F{code}\x08{code}5{ESC}P"), 'Y');
    guess(format!("{code} "), '-');
}

#[test]
fn letters_with_one_value_get_a_note_until_it_is_mended() {
    let (mut typist, _) = typed(2, PANGRAM);
    let mut notes = |keys| {
        let lines = screen(&typist.keys(keys)).into_iter();
        Vec::from_iter(lines.filter(|line| line.starts_with("NOTE")))
    };
    assert!(notes("ZE").is_empty());
    assert_eq!(notes("AE"), ["NOTE: A AND Z HAVE THE SAME VALUE, E"]);
    assert_eq!(notes("ME"), ["NOTE: A AND M AND Z HAVE THE SAME VALUE, E"]);
    notes("BZ");
    assert_eq!(
        notes("MZ"),
        [
            "NOTE: A AND Z HAVE THE SAME VALUE, E",
            "NOTE: B AND M HAVE THE SAME VALUE, Z"
        ]
    );
    notes("A ");
    assert!(notes("BA").is_empty());
}

#[test]
fn given_vowels_and_absent_letters_are_left_alone() {
    let phrase = "YOU MAY SEE A QUIET EMU";
    let (mut typist, puzzle) = typed(1, phrase);
    let vowel = puzzle.key(phrase)[&'E'];
    let absent = ('A'..='Z').find(|&c| !puzzle.coded.contains(c)).unwrap();
    let printed = typist.keys(&format!("{vowel}X{vowel} {absent}X"));
    assert_eq!(printed.matches(" IS A VOWEL THAT YOU WERE").count(), 2);
    assert!(printed.contains(&format!("{absent} IS NOT IN THE CODED TEXT")));
    assert_eq!(value_in_table(&typist.keys("\x1BP"), vowel), 'E');
    solve(&mut typist, Puzzle::full, &puzzle, phrase, VOWELS);
}

#[test]
fn a_typed_phrase_can_be_corrected_and_is_then_hidden() {
    let mut typist = Typist::start("cryptogram", 2);
    typist.keys("N22");
    let mut printed =
        typist.keys("\x7F\x08Meet me at 10:30, by\t\x1B the pumx\x7Fps!!\x08\x08\x7F");
    let phrase = "MEET ME AT 10:30, BY THE PUMP";
    assert_eq!(screen(&printed), [phrase]);
    printed += &typist.keys("\r");
    assert_eq!(screen(&printed)[0], "#".repeat(76));
    let puzzle = Puzzle::full(&printed);
    solve(&mut typist, Puzzle::full, &puzzle, phrase, "");
}

#[test]
fn a_typed_phrase_has_20_to_75_characters_and_a_consonant() {
    let mut typist = Typist::start("cryptogram", 3);
    typist.keys("N12");
    for phrase in ["", &"B".repeat(19), &"7".repeat(30), &"AEIOU ".repeat(5)] {
        let printed = typist.keys(&format!("{phrase}\r"));
        assert!(printed.contains("THAT IS TOO SHORT, OR"), "{phrase}");
    }
    assert!(typist.clone().keys(ESC).contains("SKILL"));
    for (typed, kept) in [(20, 20), (75, 75), (90, 75)] {
        let mut typist = typist.clone();
        typist.keys(&format!("{}\r", "B".repeat(typed)));
        assert_eq!(answer(&typist).replace(' ', ""), "B".repeat(kept));
    }
}

#[test]
fn lines_break_at_spaces_where_there_are_any() {
    let cases: [(&[usize], &[usize]); 5] = [
        (&[30, 33], &[64]),
        (&[30, 34], &[30, 34]),
        (&[30, 33, 10], &[64, 10]),
        (&[75], &[64, 11]),
        (&[1, 73], &[1, 64, 9]),
    ];
    for (words, lines) in cases {
        let phrase = Vec::from_iter(words.iter().map(|&length| "B".repeat(length))).join(" ");
        let pairs = line_pairs(&typed(2, &phrase).0.keys("\x1BP"));
        for row in 0..2 {
            let lengths = Vec::from_iter(pairs.iter().map(|pair| pair[row].len()));
            assert_eq!(lengths, lines);
        }
    }
}

#[test]
fn the_menu_starts_afresh_and_quits_to_where_g_restarts() {
    let (mut typist, first) = typed(2, PANGRAM);
    // The echo of ESC is called off before a terminal can take a letter for a command.
    assert!(typist.keys(&format!("AB{ESC}")).contains("\x1B\x18"));
    let second = Puzzle::full(&typist.keys(&format!("n22{PANGRAM}\r")));
    assert_ne!(second.coded, first.coded);
    assert_eq!(second.translation, showing(PANGRAM, ""));
    assert!(typist.keys("\x1Bq").contains("KIM\r\n0200"));
    assert!(typist.keys("G").contains("CRYPTOGRAM"));
    assert!(typist.keys("N11\x1BGN").contains("KIM\r\n0200"));
}

fn assert_unharmed(typist: &Typist) {
    let &[(start, bytes)] = bundled("cryptogram").segments else {
        panic!("not one block")
    };
    assert!(
        (start..)
            .zip(bytes)
            .all(|(at, &byte)| typist.kim.peek(at) == byte)
    );
}

#[test]
fn every_key_at_every_prompt_gets_another_prompt() {
    let prompts = [
        "", "Y", "Y1", "N", "N1", "N12", "N12AB", "N11", "N11A", "N11\x1B", "N11\x1BS", "N11\x1BG",
    ];
    for prompt in prompts {
        let mut asked = Typist::start("cryptogram", 4);
        asked.keys(prompt);
        for key in (0..128).map(char::from) {
            // That one is no slip: it starts the tape.
            if (prompt, key) != ("Y1", '\r') {
                let mut typist = asked.clone();
                typist.keys(&key.to_string());
                assert_unharmed(&typist);
            }
        }
    }
}

#[test]
fn a_cat_on_the_keys_leaves_the_puzzle_solvable() {
    let (mut typist, puzzle) = typed(2, PANGRAM);
    let mut random = noise(5);
    for _ in 0..300 {
        match char::from(random() as u8 % 128) {
            '\x1B' => typist.keys("\x1B\x1B"),
            key => typist.keys(&key.to_string()),
        };
    }
    assert!(typist.keys("\r").ends_with(PROMPT));
    let erase: String = ('A'..='Z').flat_map(|code| [code, ' ']).collect();
    assert_eq!(Puzzle::full(&typist.keys(&erase)), puzzle);
    solve(&mut typist, Puzzle::full, &puzzle, PANGRAM, "");
    assert_unharmed(&typist);
}
