//! KIMdle.

use std::collections::{BTreeMap, BTreeSet};

use kim1_board::{Cycles, Key, Kim1};

use crate::player::{MOMENT, bundled, loaded, press};

/// The listed words, spelt as hex digits.
fn words() -> BTreeSet<String> {
    let lines = include_str!("../../kimdle/words.txt").lines();
    let words = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    words
        .map(|word| {
            word.to_uppercase()
                .replace('O', "0")
                .replace('I', "1")
                .replace('S', "5")
        })
        .collect()
}

/// Keys in some letters, and returns the six digits in capitals.
fn guess(kim: &mut Kim1, letters: &str) -> String {
    let legends: String = letters.chars().flat_map(|letter| [letter, ' ']).collect();
    press(kim, &legends).replace(' ', "").to_uppercase()
}

fn at_title() -> Kim1 {
    let mut kim = loaded("kimdle", 1976);
    assert_eq!(press(&mut kim, "GO"), "dEC0 dE");
    kim
}

fn new_game() -> Kim1 {
    let mut kim = at_title();
    assert_eq!(press(&mut kim, "GO"), "8888 80");
    kim
}

/// Loses a copy of a game that has just begun, to see its word.
fn word_of(kim: &Kim1) -> String {
    let shown = guess(&mut kim.clone(), &"F".repeat(30));
    shown.strip_suffix('6').expect("six misses lose").into()
}

/// A game for each word, found by pressing the key a little later each time.
fn game_for_each_word() -> BTreeMap<String, Kim1> {
    let mut title = at_title();
    let mut games = BTreeMap::new();
    for _ in 0..words().len() * 3 / 2 {
        title.run_for(Cycles::millis(3));
        let mut game = title.clone();
        assert_eq!(press(&mut game, "5"), "8888 80");
        games.insert(word_of(&game), game);
    }
    games
}

#[test]
fn every_word_comes_up_and_can_be_won_and_lost() {
    let games = game_for_each_word();
    assert_eq!(games.keys().cloned().collect::<BTreeSet<_>>(), words());
    for (n, (word, game)) in games.iter().enumerate() {
        let mut kim = game.clone();
        let others = games
            .keys()
            .cycle()
            .skip(n * 7)
            .step_by(11)
            .filter(|other| *other != word);
        for (misses, other) in others.take(6).enumerate() {
            let mut winner = kim.clone();
            assert_eq!(guess(&mut winner, word), format!("ACED0{misses}"));
            assert_eq!(press(&mut winner, "+"), "8888 80");

            let hit = |(guessed, right)| if guessed == right { right } else { '8' };
            let hits: String = other.chars().zip(word.chars()).map(hit).collect();
            let shown = if misses < 5 { &hits } else { word };
            assert_eq!(
                guess(&mut kim, other),
                format!("{shown}{}", misses + 1),
                "{other} for {word}"
            );
        }
        assert_eq!(press(&mut kim, "A"), "8888 80");
    }
}

#[test]
fn go_wipes_the_line_and_other_keys_do_nothing() {
    let mut kim = new_game();
    let last = word_of(&kim).pop().unwrap();
    let kept = guess(&mut kim, &format!("FFFF{last}"));
    assert_eq!(guess(&mut kim, "AB"), format!("AB{}", &kept[2..]));
    press(&mut kim, "2 3 4 6 7 8 9 AD DA + PC");
    assert_eq!(guess(&mut kim, "C"), format!("ABC{}", &kept[3..]));
    press(&mut kim, "GO");
    assert_eq!(guess(&mut kim, "D"), format!("D{}", &kept[1..]));
}

#[test]
fn a_held_key_counts_once() {
    let mut kim = loaded("kimdle", 1);
    for (key, shown) in [
        (Key::Go, "dEC0 dE"),
        (Key::A, "8888 80"),
        (Key::A, "A888 80"),
    ] {
        kim.press(key);
        kim.run_for(Cycles::seconds(3));
        assert_eq!(kim.display().to_string(), shown);
        kim.release(key);
        kim.run_for(MOMENT);
    }
}

#[test]
fn a_bouncing_key_counts_once() {
    let mut kim = new_game();
    let bounce = |kim: &mut Kim1| {
        for _ in 0..5 {
            kim.release(Key::C);
            kim.run_for(Cycles(400));
            kim.press(Key::C);
            kim.run_for(Cycles(400));
        }
    };
    bounce(&mut kim);
    kim.run_for(MOMENT);
    bounce(&mut kim);
    assert_eq!(press(&mut kim, "C"), "C888 80");
}

#[test]
fn it_starts_in_decimal_mode_too() {
    let mut kim = loaded("kimdle", 1);
    kim.poke(0x00F1, 0x08);
    assert_eq!(press(&mut kim, "GO GO F E"), "FE88 80");
}

#[test]
fn it_is_one_small_file_that_spoils_nothing() {
    let &[(0x0200, bytes)] = bundled("kimdle").segments else {
        panic!("not one block at 0200")
    };
    assert!(bytes.len() <= 512);
    assert!(words().len() >= 64);
    let dump: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    assert_eq!(words().into_iter().find(|word| dump.contains(word)), None);
}
