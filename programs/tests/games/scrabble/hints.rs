//! The words that a rack makes.

use std::cmp::Reverse;

use kim1_board::{Cycles, Pace};

use super::model::{WORDS, spellings};
use super::table::Table;

/// Reads up to so many pages of hints for a rack, checks them, and gives the longest search.
fn check_hints(table: &mut Table, rack: &str, pages: usize) -> Cycles {
    let spelt = |word: &String| spellings(word, rack).into_iter().next();
    let mut expected: Vec<String> = WORDS.iter().filter_map(spelt).collect();
    expected.sort_by_key(|word| Reverse(word.len()));
    let (mut shown, mut longest) = (Vec::new(), Cycles(0));
    for page in 1.. {
        shown.extend(table.keys("H").panel());
        longest = longest.max(table.longest_wait);
        if !table.message().contains("H again") {
            break;
        } else if page == pages {
            expected.truncate(shown.len());
            break;
        }
    }
    assert_eq!(shown, expected, "{rack}");
    println!("{rack}: {} cycles", longest.0);
    longest
}

#[test]
fn every_word_is_listed_longest_first_and_quickly() {
    let mut table = Table::new(1, "Y1P\r");
    let (tenth, two) = (Cycles::millis(100), Cycles::seconds(2));
    for (rack, pages, limit) in [
        // The racks with most words come first.
        ("AEIPRST", 99, tenth),
        ("AEINRST", 99, tenth),
        ("AEPRSTO", 99, tenth),
        ("VVWWQ", 99, tenth),
        ("QUIZES?", 99, two),
        ("AERST?P", 2, two),
        ("AEIRS??", 1, two),
        ("AERST??", 2, two),
        ("AEIST??", 1, two),
        ("ES??", 99, two),
    ] {
        table.keys(&format!("T{rack}\r"));
        let time = check_hints(&mut table, rack, pages);
        assert!(time < limit, "{rack}: {time}");
    }
}

#[test]
fn hints_are_for_the_whole_rack_and_the_key_comes_back() {
    let mut table = Table::new(2, "N1P");
    let key = table.panel();
    for _ in 0..5 {
        let rack = table.keys("  ").rack();
        check_hints(&mut table, &rack, 3);
        assert_eq!(table.keys("EY").panel(), key);
    }
}

#[test]
fn any_key_stops_the_search() {
    let mut table = Table::new(3, "Y1PAERST??\r");
    let key = table.panel();
    for (delay, stop) in (0..).zip(" \rF*a\x1B\x7F".bytes()) {
        // A live key waits for the program's next glance. The space bar need not: it holds the
        // line low for longer than there is between two.
        let wait = Cycles(400_000 + 1237 * delay);
        let pace = match stop {
            b' ' => Pace::At(table.typist.kim.now() + wait),
            _ => Pace::Impatient(wait),
        };
        table.typist.queue("H");
        table.typist.kim.teletype_mut().send(stop, pace);
        table.keys("").says("Stopped");
        assert_eq!(table.panel(), key);
    }
    check_hints(&mut table, "AERST??", 1);
}
