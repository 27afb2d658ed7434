//! Making packs from text.

use kim1_programs::packs::{Fault, Flaw, Pack, Slot, is_whole};

use super::Solver;
use crate::cryptogram::PANGRAM;

fn faults(text: &str) -> Vec<Fault> {
    Pack::new("mine", text, Slot::FIRST_FREE).unwrap_err()
}

#[test]
fn a_word_processors_text_plays_as_plain() {
    let text = "# Mine\n\n  “It’s\tlate\u{A0}–  too late…”  \n";
    let pack = Pack::new("my_évening-phrases-2", text, "961".parse().unwrap()).unwrap();
    assert!(is_whole(&pack.bytes));
    let mut solver = Solver::with_pack(&pack.bytes);
    solver.keys("\r\x1BG");
    assert_eq!(solver.row(0), "CRYPTOGRAM 961  My ?vening phras");
    assert_eq!(solver.translation(), "\"IT'S LATE - TOO LATE...\"");
}

#[test]
fn every_bad_line_is_named() {
    let (long, vowels) = ("x".repeat(76), "AEIOU ".repeat(4));
    let text = format!("Too short\n\n{PANGRAM}\n{long}\n{vowels}\nA café is no place for that");
    let wanted = [
        Fault::Phrase(1, Flaw::Length(9)),
        Fault::Phrase(4, Flaw::Length(76)),
        Fault::Phrase(5, Flaw::NoConsonant),
        Fault::Phrase(6, Flaw::Unprintable('é')),
    ];
    assert_eq!(faults(&text), wanted);
    assert_eq!(faults("\n# Nothing yet\n"), [Fault::Empty]);
    let too_many = format!("{PANGRAM}\n").repeat(30);
    assert_eq!(faults(&too_many), [Fault::TooMany(21)]);
    let too_long = format!("{}\n", &long[1..]).repeat(20);
    assert_eq!(faults(&too_long), [Fault::Full(16)]);
}

#[test]
fn a_pack_of_ones_own_leaves_the_supplied_numbers_alone() {
    for number in ["1", "181", "200", "202", "981", "x", ""] {
        assert!(number.parse::<Slot>().is_err(), "{number}");
    }
    assert_eq!("201".parse::<Slot>().unwrap(), Slot::FIRST_FREE);
}

/// A key is drawn again until no letter stands for itself, which must happen for every number.
#[test]
fn every_number_of_ones_own_gets_a_key() {
    let text = format!("{PANGRAM}\n").repeat(20);
    for first in (201..=961).step_by(20) {
        let pack = Pack::new("", &text, first.to_string().parse().unwrap()).unwrap();
        let solver = Solver::with_pack(&pack.bytes);
        for number in pack.numbers {
            let mut typist = solver.typist.clone();
            typist.keys(&number.to_string());
            typist.queue("\r");
            let deadline = typist.kim.now() + kim1_board::Cycles::millis(300);
            while !typist.printed().contains('\x1B') {
                assert!(typist.kim.now() < deadline, "{number}");
                typist.kim.run_for(kim1_board::Cycles::millis(5));
            }
        }
    }
}
