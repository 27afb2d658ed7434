//! KIMdle A to Z, through its keys and LEDs.

use std::collections::BTreeSet;

use kim1_board::{Cycles, Key, Kim1};

use crate::kimdle_hints::model as hints;
use crate::player::{bundled, loaded, press};

/// As the manual gives them.
const ALONE: &str = "OIRNHSLTUPABCDEF";
const AFTER_PLUS: &str = "QJZMKXGYVW";

const SHAPES: [u8; 26] = [
    0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71, 0x3D, 0x76, 0x30, 0x1E, 0x75, 0x38, 0x55, 0x54, 0x3F, 0x73,
    0x67, 0x50, 0x6D, 0x78, 0x3E, 0x1C, 0x6A, 0x49, 0x6E, 0x5B,
];
const DIGITS: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
const HANDS: [u8; 7] = [0x40, 0x01, 0x02, 0x04, 0x08, 0x10, 0x20];

fn words() -> Vec<String> {
    let lines = include_str!("../../kimdle-az/words.txt").lines();
    let words = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    Vec::from_iter(BTreeSet::from_iter(words.map(str::to_uppercase)))
}

/// The rule that `docs/stored-formats.md` gives.
fn answer(words: &[String], puzzle: usize) -> &str {
    let round = |number: usize, _| {
        let number = (5 * number + 1) % 2048;
        number ^ (number >> 8)
    };
    &words[(0..11).fold(puzzle, round)]
}

fn keys_for(word: &str) -> Vec<Key> {
    let keys = |letter| match ALONE.find(letter) {
        Some(code) => vec![Key::ALL[code]],
        None => vec![Key::Plus, Key::ALL[AFTER_PLUS.find(letter).unwrap()]],
    };
    word.chars().flat_map(keys).collect()
}

/// The segments for capitals, digits, `n` and `o`, and the bars `~`, `-` and `_`.
fn spelt(text: &str, misses: Option<usize>) -> [u8; 6] {
    let shape = |character: char| match character {
        'A'..='Z' => SHAPES[character as usize - 'A' as usize],
        '0'..='9' => DIGITS[character as usize - '0' as usize],
        _ => [0, 0x54, 0x5C, 0x01, 0x40, 0x08][" no~-_".find(character).unwrap()],
    };
    let hand = misses.map(|misses| HANDS[misses]);
    Vec::from_iter(text.chars().map(shape).chain(hand))
        .try_into()
        .unwrap()
}

/// The latest whole scan.
fn leds(kim: &Kim1) -> [u8; 6] {
    let mut flashes = Vec::from_iter(kim.flashes());
    flashes.truncate(flashes.iter().rposition(|flash| flash.digit == 5).unwrap() + 1);
    let last = flashes.pop().unwrap();
    let before = flashes.iter().rev().take_while(|flash| flash.digit != 5);
    let mut shown = [0; 6];
    for flash in before.chain([&last]) {
        shown[usize::from(flash.digit)] = flash.segments;
    }
    shown
}

/// The briefest press and gap that the emulator's own keypad makes, which no look-up may outlast.
fn tap(kim: &mut Kim1, keys: &[Key]) {
    for &key in keys {
        kim.press(key);
        kim.run_for(Cycles::millis(50));
        kim.release(key);
        kim.run_for(Cycles::millis(40));
    }
}

/// As short as the game allows when it has nothing to look up, for there are thousands to make.
fn flick(kim: &mut Kim1, keys: &[Key]) {
    for &key in keys {
        kim.press(key);
        kim.run_for(Cycles::millis(11));
        kim.release(key);
        kim.run_for(Cycles::millis(11));
    }
}

fn digit_keys(number: usize) -> Vec<Key> {
    number
        .to_string()
        .chars()
        .filter_map(Key::from_hex_digit)
        .collect()
}

fn puzzle(number: usize, seed: u64) -> Kim1 {
    let mut kim = loaded("kimdle-az", seed);
    press(&mut kim, "GO");
    tap(
        &mut kim,
        &[&[Key::Pc], &digit_keys(number)[..], &[Key::Go]].concat(),
    );
    kim
}

#[derive(Clone, Copy, PartialEq)]
enum Doing {
    Typing,
    Looking(usize),
    Choosing,
}

/// The manual, as plain code.
struct Model<'a> {
    words: &'a [String],
    puzzle: usize,
    doing: Doing,
    typed: String,
    entry: String,
    misses: Vec<String>,
    is_shifted: bool,
    is_refused: bool,
    is_won: bool,
}

impl<'a> Model<'a> {
    fn new(words: &'a [String], puzzle: usize) -> Model<'a> {
        Model {
            words,
            puzzle,
            doing: Doing::Typing,
            typed: String::new(),
            entry: String::new(),
            misses: Vec::new(),
            is_shifted: false,
            is_refused: false,
            is_won: false,
        }
    }

    fn answer(&self) -> &'a str {
        answer(self.words, self.puzzle)
    }

    fn is_over(&self) -> bool {
        self.is_won || self.misses.len() == 6
    }

    fn press(&mut self, key: Key) {
        let was_shifted = std::mem::take(&mut self.is_shifted);
        let was_refused = std::mem::take(&mut self.is_refused);
        let (code, count) = (key as usize, self.misses.len());
        match (std::mem::replace(&mut self.doing, Doing::Typing), key) {
            (Doing::Choosing, Key::Go) => match std::mem::take(&mut self.entry).parse() {
                Ok(number @ 1..=2048) => *self = Model::new(self.words, number),
                Ok(_) => (self.doing, self.is_refused) = (Doing::Choosing, true),
                Err(_) => {}
            },
            (Doing::Choosing, _) | (_, Key::Pc) => {
                self.doing = Doing::Choosing;
                match code {
                    10.. => self.entry.clear(),
                    _ if self.entry.len() < 4 => self.entry += key.legend(),
                    _ => {}
                }
            }
            _ if self.is_over() => {}
            (Doing::Looking(_), Key::Go | Key::Da) => {}
            (Doing::Looking(guess @ 2..), Key::Ad) => self.doing = Doing::Looking(guess - 1),
            (_, Key::Ad) if count > 0 => self.doing = Doing::Looking(count),
            (_, Key::Plus) => self.is_shifted = self.typed.len() < 5,
            (_, Key::Da) if !was_shifted => _ = self.typed.pop(),
            (_, Key::Go) if self.typed.len() == 5 => {
                self.is_refused = !was_refused && !self.words.contains(&self.typed);
                self.is_won = self.typed == self.answer();
                if !self.is_refused && !self.is_won {
                    self.misses.push(std::mem::take(&mut self.typed));
                }
            }
            _ if code < 16 && self.typed.len() < 5 => {
                let second = AFTER_PLUS.chars().nth(code).filter(|_| was_shifted);
                self.typed.extend(second.or(ALONE.chars().nth(code)));
            }
            _ => {}
        }
    }

    fn hints(&self, guess: usize, is_lit: bool) -> [u8; 6] {
        let word = &self.misses[guess - 1];
        let digit = |(letter, mark)| match mark {
            '_' => '-',
            '?' if !is_lit => ' ',
            _ => letter,
        };
        let marks = hints(word, self.answer());
        let text: String = word.chars().zip(marks.chars()).map(digit).collect();
        spelt(&text, Some(guess))
    }

    /// What shows just after a key.
    fn picture(&self) -> [u8; 6] {
        let count = self.misses.len();
        let shift = if self.is_shifted { "~" } else { "" };
        match self.doing {
            _ if self.is_refused => spelt(" no  ", Some(count)),
            Doing::Choosing if self.entry.is_empty() => {
                spelt(&format!("P {:04}", self.puzzle), None)
            }
            Doing::Choosing => spelt(&format!("P {:0>4}", self.entry), None),
            Doing::Looking(guess) => spelt(&self.misses[guess - 1], Some(guess)),
            _ if self.is_won => spelt(&format!("ACED0{count}"), None),
            _ if count == 6 => spelt(self.answer(), Some(6)),
            _ if count > 0 && self.typed.is_empty() && !self.is_shifted => self.hints(count, false),
            _ => spelt(
                &format!("{:_<5}", format!("{}{shift}", self.typed)),
                Some(count),
            ),
        }
    }
}

#[test]
fn any_keys_do_what_the_manual_says() {
    let (words, mut luck) = (words(), fastrand::Rng::with_seed(1));
    let (mut kim, mut model) = (puzzle(77, 1), Model::new(&words, 77));
    let (mut won, mut lost) = (0, 0);
    while won < 12 || lost < 12 {
        let word = |word: &str| [keys_for(word), vec![Key::Go]].concat();
        let keys = match luck.u8(..20) {
            // GO would start a puzzle that the model can't foresee.
            _ if model.is_over() => {
                (won, lost) = (
                    won + u32::from(model.is_won),
                    lost + u32::from(!model.is_won),
                );
                let number = digit_keys(luck.usize(1..=2048));
                [
                    &[Key::A, Key::Ad, Key::Pc, Key::Go, Key::Pc],
                    &number[..],
                    &[Key::Go],
                ]
                .concat()
            }
            0 => word(model.answer()),
            1 | 2 => word(&model.answer().chars().rev().collect::<String>()),
            3..10 => word(&words[luck.usize(..words.len())]),
            10 | 11 => vec![Key::Da; 5],
            _ => vec![Key::ALL[luck.usize(..21)], Key::ALL[luck.usize(14..20)]],
        };
        for key in keys {
            if key == Key::Go && model.is_over() && model.doing != Doing::Choosing {
                break;
            }
            tap(&mut kim, &[key]);
            model.press(key);
            assert_eq!(
                leds(&kim),
                model.picture(),
                "{key} in puzzle {}",
                model.puzzle
            );
        }
    }
}

#[test]
fn each_word_is_known_and_wins_its_own_puzzle() {
    let (words, mut kim) = (words(), puzzle(1, 2));
    for number in 1..=2048 {
        flick(&mut kim, &[vec![Key::Pc], digit_keys(number)].concat());
        tap(&mut kim, &[Key::Go]);
        flick(&mut kim, &keys_for(answer(&words, number)));
        tap(&mut kim, &[Key::Go]);
        assert_eq!(leds(&kim), spelt("ACED00", None), "puzzle {number}");
    }
}

/// Clubs rely on this, so it is never to be changed.
#[test]
fn numbers_keep_their_words() {
    let words = words();
    let all = Vec::from_iter((1..=2048).map(|number| answer(&words, number)));
    assert_eq!(all[..4], ["SERVE", "SADLY", "CHORE", "ALIKE"]);
    assert_eq!(BTreeSet::from_iter(&all).len(), 2048);
    let fnv = |sum: u32, byte: u8| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    assert_eq!(all.concat().bytes().fold(0x811C_9DC5, fnv), 0x8249_C995);
}

#[test]
fn what_lies_beside_a_word_in_the_list_is_refused() {
    let (words, fresh) = (words(), puzzle(1, 3));
    // The ends of the list, and both sides of every join between blocks.
    let edges = words.chunks(64).flat_map(|block| [&block[0], &block[63]]);
    let near = edges.flat_map(|word| ["A", "Z"].map(|last| format!("{}{last}", &word[..4])));
    for guess in near.chain(["AAAAA".into(), "ZZZZZ".into()]) {
        let mut kim = fresh.clone();
        flick(&mut kim, &keys_for(&guess));
        tap(&mut kim, &[Key::Go]);
        let is_refused = leds(&kim) == spelt(" no  ", Some(0));
        assert_eq!(is_refused, !words.contains(&guess), "{guess}");
    }
}

#[test]
fn pictures_take_their_turns() {
    let words = words();
    let (mut kim, mut model) = (puzzle(1, 4), Model::new(&words, 1));
    let mut films = |keys: Vec<Key>, model: &mut Model| {
        keys.iter().for_each(|&key| model.press(key));
        tap(&mut kim, &keys);
        let frame = |_| {
            kim.run_for(Cycles::millis(20));
            leds(&kim)
        };
        let mut film = Vec::from_iter((0..150).map(frame));
        film.dedup();
        film
    };
    let go = |word| [keys_for(word), vec![Key::Go]].concat();

    let film = films(go("VERSE"), &mut model);
    let blink = [spelt(" ER E", Some(1)), spelt("VERSE", Some(1))];
    assert_eq!(film[..4], [blink, blink].concat());

    let film = films(go("QQQQQ"), &mut model);
    assert_eq!(film, [spelt(" no  ", Some(1)), spelt("QQQQQ", Some(1))]);

    films(vec![Key::Go], &mut model);
    films(go("TREES"), &mut model);
    films(vec![Key::Go], &mut model);
    let film = films(vec![Key::Ad], &mut model);
    assert_eq!(film[0], spelt("TREES", Some(3)));
    let later = BTreeSet::from_iter(film[1..].iter().copied());
    assert_eq!(later, [model.hints(3, false), model.hints(3, true)].into());

    let film = films(go("SERVE"), &mut model);
    let (result, number) = (spelt("ACED03", None), spelt("P 0001", None));
    assert_eq!(film[..3], [result, number, result]);
}

#[test]
fn the_moment_of_the_first_key_picks_the_puzzle() {
    let (words, mut picked) = (words(), BTreeSet::new());
    let mut waiting = loaded("kimdle-az", 5);
    press(&mut waiting, "GO");
    for _ in 0..40 {
        waiting.run_for(Cycles::millis(233));
        let mut kim = waiting.clone();
        tap(&mut kim, &[Key::Pc]);
        let digit = |shape: &u8| DIGITS.iter().position(|digit| digit == shape).unwrap();
        let number = leds(&kim)[2..]
            .iter()
            .fold(0, |sum, it| 10 * sum + digit(it));
        picked.insert(number);
        tap(
            &mut kim,
            &[
                vec![Key::Go],
                keys_for(answer(&words, number)),
                vec![Key::Go],
            ]
            .concat(),
        );
        assert_eq!(leds(&kim), spelt("ACED00", None));
        tap(&mut kim, &[Key::Go]);
        assert_eq!(leds(&kim), spelt("_____", Some(0)));
    }
    assert_eq!(picked.len(), 40);
    assert!(
        picked.first() < Some(&100) && picked.last() > Some(&1900),
        "{picked:?}"
    );
}

#[test]
fn a_key_that_bounces_or_is_held_types_one_letter() {
    let mut kim = puzzle(1, 6);
    for (key, hold) in [(Key::A, 30), (Key::B, 2000)] {
        for is_down in [true, false] {
            for _ in 0..4 {
                kim.press(key);
                kim.run_for(Cycles(300));
                kim.release(key);
                kim.run_for(Cycles(400));
            }
            if is_down {
                kim.press(key);
            }
            kim.run_for(Cycles::millis(hold));
        }
    }
    assert_eq!(leds(&kim), spelt("AB___", Some(0)));
}

#[test]
fn no_key_however_mistimed_corrupts_the_game() {
    let (words, (first, program)) = (words(), bundled("kimdle-az").segments[0]);
    for seed in 0..10 {
        let (mut kim, mut luck) = (puzzle(9, seed), fastrand::Rng::with_seed(seed));
        for _ in 0..600 {
            // GO comes often, so that guesses are made. Presses overlap, and fall within look-ups.
            let key = if luck.u8(..4) == 0 {
                Key::Go
            } else {
                Key::ALL[luck.usize(..21)]
            };
            kim.press(key);
            kim.run_for(Cycles(luck.u64(..30_000)));
            let others = Key::ALL.into_iter().filter(|_| luck.u8(..10) > 0);
            others.for_each(|key| kim.release(key));
            kim.run_for(Cycles(luck.u64(..30_000)));
        }
        Key::ALL.into_iter().for_each(|key| kim.release(key));
        kim.run_for(Cycles::millis(100));
        assert!(
            (first..)
                .zip(program)
                .all(|(address, &byte)| kim.peek(address) == byte)
        );
        let number = luck.usize(1..=2048);
        let word = keys_for(answer(&words, number));
        tap(
            &mut kim,
            &[
                vec![Key::Pc],
                digit_keys(number),
                vec![Key::Go],
                word,
                vec![Key::Go],
            ]
            .concat(),
        );
        assert_eq!(leds(&kim), spelt("ACED00", None), "seed {seed}");
    }
}

#[test]
fn letters_differ_from_each_other_and_from_the_count() {
    assert_eq!(BTreeSet::from_iter(SHAPES).len(), 26);
    assert!(SHAPES.iter().all(|shape| shape.count_ones() > 1));
    assert!(HANDS.iter().all(|hand| hand.count_ones() == 1));
    let mut kim = puzzle(1, 7);
    for letter in ('A'..='Z').map(String::from) {
        tap(&mut kim, &[vec![Key::Da], keys_for(&letter)].concat());
        assert_eq!(leds(&kim), spelt(&format!("{letter}____"), Some(0)));
    }
}
