//! The three cryptograms. Here is what a solver reads off the paper and does about it.

mod cassette;
mod full;
mod keys;
mod screen;
mod small;

use std::collections::{BTreeMap, BTreeSet};

use crate::typist::{Typist, screen};

const PANGRAM: &str = "WALTZ, BAD NYMPH, FOR QUICK JIGS VEX!";
const VOWELS: &str = "AEIOU";

/// The phrases of a list, as they are printed.
fn listed(list: &str) -> BTreeSet<String> {
    let lines = list.lines().map(str::trim);
    let phrases = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    phrases.map(str::to_uppercase).collect()
}

#[derive(Debug, PartialEq)]
struct Puzzle {
    coded: String,
    translation: String,
}

impl Puzzle {
    /// The last one that the full game printed: pairs of lines, after the table.
    fn full(printed: &str) -> Puzzle {
        let pairs = line_pairs(printed);
        let join = |row: usize| Vec::from_iter(pairs.iter().map(|pair| &*pair[row])).join(" ");
        Puzzle {
            coded: join(0),
            translation: join(1),
        }
    }

    /// The last one that the small game printed: two lines after a blank one.
    fn small(printed: &str) -> Puzzle {
        let mut lines = screen(printed);
        let blank = lines.iter().rposition(String::is_empty).expect(printed);
        Puzzle {
            translation: lines.remove(blank + 2),
            coded: lines.remove(blank + 1),
        }
    }

    /// Each letter's code letter, checked to be a substitution in which none stands for itself.
    fn key(&self, phrase: &str) -> BTreeMap<char, char> {
        assert_eq!(self.coded.len(), phrase.len(), "{self:?} for {phrase}");
        let mut key = BTreeMap::new();
        for (plain, code) in phrase.chars().zip(self.coded.chars()) {
            if plain.is_ascii_uppercase() {
                assert!(code.is_ascii_uppercase() && code != plain, "{self:?}");
                assert_eq!(*key.entry(plain).or_insert(code), code, "{self:?}");
            } else {
                assert_eq!(code, plain);
            }
        }
        assert_eq!(BTreeSet::from_iter(key.values()).len(), key.len());
        key
    }
}

fn line_pairs(printed: &str) -> Vec<Vec<String>> {
    let lines = screen(printed);
    let table = lines.iter().rposition(|line| line.starts_with("VALUE"));
    let paragraphs = lines[table.expect(printed) + 2..].chunks(3);
    let is_pair =
        |lines: &&[String]| matches!(lines, [coded, _, gap] if !coded.is_empty() && gap.is_empty());
    let pairs = paragraphs.take_while(is_pair);
    pairs.map(|lines| lines[..2].to_vec()).collect()
}

/// A phrase with only these of its letters solved.
fn showing(phrase: &str, solved: &str) -> String {
    let hidden = |c: char| c.is_ascii_uppercase() && !solved.contains(c);
    phrase.replace(hidden, "-")
}

/// Solves a puzzle a letter at a time. It must show each step, and be won at the last.
fn solve(
    typist: &mut Typist,
    read: fn(&str) -> Puzzle,
    start: &Puzzle,
    phrase: &str,
    given: &str,
) -> String {
    let (mut solved, mut printed) = (given.to_owned(), String::new());
    assert_eq!(start.translation, showing(phrase, given));
    for (plain, code) in start.key(phrase) {
        if !given.contains(plain) {
            assert!(!printed.contains("SOLVED!"), "{printed}");
            solved.push(plain);
            printed = typist.keys(&format!("{code}{plain}"));
            let puzzle = read(&printed);
            assert_eq!(puzzle.coded, start.coded);
            assert_eq!(puzzle.translation, showing(phrase, &solved));
        }
    }
    assert!(printed.contains("SOLVED!"), "{printed}");
    printed
}

/// Seeded numbers, by SplitMix64.
fn noise(mut state: u64) -> impl FnMut() -> u64 {
    move || {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    }
}
