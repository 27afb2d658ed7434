//! The keys that the games draw: fair, fresh and quick. Both use the same routine.

use std::collections::{BTreeMap, BTreeSet};

use kim1_board::Cycles;

use super::{Puzzle, noise};
use crate::typist::Typist;

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const GAMES: usize = 1000;

type Key = BTreeMap<char, char>;

fn draw(typist: &mut Typist, keys: &str) -> Key {
    Puzzle::small(&typist.keys(keys)).key(ALPHABET)
}

fn cycle_count(key: &Key) -> usize {
    let is_least = |&&first: &&char| {
        let after = std::iter::successors(Some(key[&first]), |letter| Some(key[letter]));
        let mut others = after.take_while(|&letter| letter != first);
        others.all(|letter| letter > first)
    };
    key.keys().filter(is_least).count()
}

/// Of the keys in which no letter stands for itself, the share with 1, 2, 3, and 4 or more cycles.
fn shares_by_cycles() -> [f64; 4] {
    // A further letter joins a cycle, or makes a new one with one of the others.
    let mut ways = [[0.0; 14]; 27];
    ways[0][0] = 1.0;
    for n in 2..=26 {
        for k in 1..14 {
            ways[n][k] = (n - 1) as f64 * (ways[n - 1][k] + ways[n - 2][k - 1]);
        }
    }
    let (ways, all) = (ways[26], ways[26].iter().sum::<f64>());
    [ways[1], ways[2], ways[3], ways[4..].iter().sum()].map(|ways| ways / all)
}

/// Pearson's test of which letter gets which, and of the keys' shape. A fair draw fails each
/// about once in a thousand times.
fn assert_fair(keys: &[Key]) {
    assert_eq!(BTreeSet::from_iter(keys).len(), keys.len());
    let chi_squared = |count: usize, share: f64| {
        let expected = share * keys.len() as f64;
        (count as f64 - expected).powi(2) / expected
    };
    let mut letters = 0.0;
    for plain in ALPHABET.chars() {
        for code in ALPHABET.chars().filter(|&code| code != plain) {
            let count = keys.iter().filter(|key| key[&plain] == code).count();
            letters += chi_squared(count, 1.0 / 25.0);
        }
    }
    assert!((510.0..750.0).contains(&letters), "letters: {letters}");

    let shapes = (1..).zip(shares_by_cycles()).map(|(cycles, share)| {
        let alike = keys.iter().filter(|key| cycle_count(key).min(4) == cycles);
        chi_squared(alike.count(), share)
    });
    let shapes: f64 = shapes.sum();
    assert!(shapes < 16.3, "shapes: {shapes}");
}

#[test]
fn keys_are_fair_when_only_the_players_timing_differs() {
    let mut ready = Typist::start("cryptogram-1k", 1);
    ready.keys(&format!("22{}", &ALPHABET[..23]));
    let mut random = noise(1);
    let game = |_| {
        let mut typist = ready.clone();
        for key in ["X", "Y", "Z"] {
            typist.kim.run_for(Cycles(random() % 100_000));
            typist.keys(key);
        }
        typist.kim.run_for(Cycles(random() % 100_000));
        draw(&mut typist, "\r")
    };
    assert_fair(&Vec::from_iter((0..GAMES).map(game)));
}

#[test]
fn keys_are_fair_when_every_answer_comes_at_once() {
    let mut typist = Typist::start("cryptogram-1k", 2);
    let game = |_| draw(&mut typist, &format!("?22{ALPHABET}\r"));
    assert_fair(&Vec::from_iter((0..GAMES).map(game)));
}

#[test]
fn a_puzzle_is_set_up_in_under_a_tenth_of_a_second() {
    for name in ["cryptogram", "cryptogram-1k"] {
        let mut ready = Typist::start(name, 3);
        ready.keys("N1");
        let setup = |_| {
            ready.kim.run_for(Cycles::millis(7));
            let mut typist = ready.clone();
            let pressed = typist.kim.now();
            typist.queue("1");
            while !typist.printed().contains('\n') {
                typist.kim.run_for(Cycles(500));
            }
            typist.kim.now().0 - pressed.0
        };
        let mut times = Vec::from_iter((0..GAMES).map(setup));
        times.sort_unstable();
        let (median, longest) = (times[GAMES / 2], times[GAMES - 1]);
        println!("{name}: median {median} cycles, longest {longest}");
        assert!(longest < 100_000);
    }
}
