//! KIMdle with hints.

use std::collections::{BTreeMap, BTreeSet};

use kim1_board::{Cycles, Key, Kim1};

use crate::player::{MOMENT, bundled, loaded, press};

/// Half of a blink.
const PHASE: Cycles = Cycles::millis(280);

/// The listed words, spelt as hex digits.
fn words() -> BTreeSet<String> {
    let lines = include_str!("../../kimdle/words.txt").lines();
    let words = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let digit = |letter| "OIS".find(letter).map_or(letter, |n| b"015"[n].into());
    words
        .map(|word| word.to_uppercase().chars().map(digit).collect())
        .collect()
}

/// Wordle's rule, by counting: `=` for right, `?` for misplaced, `_` for neither.
pub(crate) fn model(guess: &str, answer: &str) -> String {
    let pairs: Vec<(char, char)> = guess.chars().zip(answer.chars()).collect();
    let mark = |(place, &(letter, right)): (usize, &(char, char))| {
        let spare = pairs.iter().filter(|&&(g, a)| a == letter && g != a);
        let earlier = pairs[..place]
            .iter()
            .filter(|&&(g, a)| g == letter && g != a);
        match letter == right {
            true => '=',
            false if earlier.count() < spare.count() => '?',
            false => '_',
        }
    };
    pairs.iter().enumerate().map(mark).collect()
}

/// The six digits that these hints should give, with the misplaced letters lit or dark.
fn picture(guess: &str, answer: &str, misses: usize, lit: bool) -> String {
    let digit = |(letter, mark)| match mark {
        '_' => '_',
        '?' if !lit => ' ',
        _ => letter,
    };
    let hints = model(guess, answer);
    let letters: String = guess.chars().zip(hints.chars()).map(digit).collect();
    format!("{letters}{misses}")
}

/// The six digits, in capitals.
fn digits(kim: &Kim1) -> String {
    let mut shown = kim.display().to_string().to_uppercase();
    shown.remove(4);
    shown
}

/// A key press as short as the game allows, for there are thousands to make.
fn tap(kim: &mut Kim1, letter: char) {
    let key = Key::from_legend(&letter.to_string()).unwrap();
    kim.press(key);
    kim.run_for(Cycles::millis(10));
    kim.release(key);
    kim.run_for(Cycles::millis(10));
}

fn guess(kim: &mut Kim1, letters: &str) -> String {
    letters.chars().for_each(|letter| tap(kim, letter));
    kim.run_for(Cycles::millis(70));
    digits(kim)
}

fn new_game(seed: u64) -> Kim1 {
    let mut kim = loaded("kimdle-hints", seed);
    assert_eq!(press(&mut kim, "GO"), "____ _0");
    kim
}

/// Misses once, and loses a copy of the game to see its word. `None` if the miss was a win.
fn settle(kim: &mut Kim1, opener: &str) -> Option<String> {
    if guess(kim, opener) == "ACED00" {
        return None;
    }
    let mut loser = kim.clone();
    let shown = (0..5).map(|_| guess(&mut loser, opener)).last()?;
    Some(shown.strip_suffix('6').expect("six misses lose").into())
}

/// A game for each word, one miss old, found by beginning a little later each time.
fn game_for_each_word() -> BTreeMap<String, Kim1> {
    let words = words();
    let mut waiting = new_game(1976);
    let mut games = BTreeMap::new();
    for _ in 0..words.len() * 3 / 2 {
        waiting.run_for(Cycles::millis(3));
        games.extend(words.iter().find_map(|opener| {
            let mut game = waiting.clone();
            Some((settle(&mut game, opener)?, game))
        }));
    }
    games
}

#[test]
fn the_model_knows_wordles_rule() {
    assert_eq!(model("SPEED", "ABIDE"), "__?_?");
    assert_eq!(model("SPEED", "ERASE"), "?_??_");
    assert_eq!(model("DODOS", "CODES"), "_==_=");
}

#[test]
fn every_guess_gets_the_models_hints_for_every_answer() {
    let (games, words) = (game_for_each_word(), words());
    assert!(games.keys().eq(&words));
    let pairs = games
        .iter()
        .flat_map(|game| words.iter().map(move |word| (game, word)));
    for (n, ((answer, game), word)) in pairs.enumerate() {
        let mut kim = game.clone();
        let shown = guess(&mut kim, word);
        if word == answer {
            assert_eq!(shown, "ACED01");
            continue;
        }
        // A blink begins dark, so this one look tells all three hints apart.
        assert_eq!(
            shown,
            picture(word, answer, 2, false),
            "{word} for {answer}"
        );
        if n % 23 == 0 {
            for lit in [true, false] {
                kim.run_for(PHASE);
                assert_eq!(digits(&kim), picture(word, answer, 2, lit));
            }
        }
    }
}

/// A game that is one miss old, with its opener and its answer.
fn under_way() -> (Kim1, String, String) {
    let game = |opener: String| {
        let mut kim = new_game(3);
        let answer = settle(&mut kim, &opener)?;
        Some((kim, opener, answer))
    };
    words().into_iter().find_map(game).unwrap()
}

fn assert_hints_show(kim: &mut Kim1, opener: &str, answer: &str) {
    let mut seen = BTreeSet::new();
    for _ in 0..8 {
        kim.run_for(Cycles::millis(100));
        seen.insert(digits(kim));
    }
    for lit in [true, false] {
        assert!(seen.contains(&picture(opener, answer, 1, lit)), "{seen:?}");
    }
}

#[test]
fn what_is_not_a_word_is_refused_and_costs_nothing() {
    let (mut kim, opener, answer) = under_way();
    let words = words();
    for (n, word) in words.iter().enumerate() {
        let changed = |letter| format!("{}{letter}{}", &word[..n % 5], &word[n % 5 + 1..]);
        let mut near = "FB1".chars().map(changed);
        let near = near.find(|near| !words.contains(near)).unwrap();
        assert_eq!(guess(&mut kim, &near), " NO  1", "{near}");
    }
    kim.run_for(Cycles::seconds(1));
    assert_hints_show(&mut kim, &opener, &answer);
    assert_eq!(guess(&mut kim, &answer), "ACED01");
    assert_eq!(press(&mut kim, "A"), "____ _0");
}

#[test]
fn go_brings_the_hints_back_and_other_digits_do_nothing() {
    let (mut kim, opener, answer) = under_way();
    assert_eq!(press(&mut kim, "A 2 3 4 6 7 8 9 B"), "Ab__ _1");
    press(&mut kim, "GO");
    assert_hints_show(&mut kim, &opener, &answer);
    assert_eq!(press(&mut kim, "C"), "C___ _1");
}

#[test]
fn a_held_key_counts_once() {
    let mut kim = new_game(1);
    kim.press(Key::A);
    kim.run_for(Cycles::seconds(3));
    kim.release(Key::A);
    kim.run_for(MOMENT);
    assert_eq!(digits(&kim), "A____0");
}

#[test]
fn it_starts_from_any_noise_and_again_after_a_reset() {
    let words = words();
    let opener = words.first().unwrap();
    for seed in 0..12 {
        let mut kim = loaded("kimdle-hints", seed);
        kim.poke(0x00F1, 0x08);
        for start in ["GO", "A RS AD 0 2 0 0 GO"] {
            assert_eq!(press(&mut kim, start), "____ _0");
            let answer = settle(&mut kim, opener);
            assert!(answer.is_none_or(|answer| words.contains(&answer)));
        }
    }
}

#[test]
fn it_is_one_small_file_of_enough_words() {
    let &[(0x0200, bytes)] = bundled("kimdle-hints").segments else {
        panic!("not one block at 0200")
    };
    assert!(bytes.len() <= 512);
    assert!(words().len() >= 75);
}
