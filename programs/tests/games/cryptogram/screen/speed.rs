//! How soon the screen is up to date, in emulated time at 9600 baud.

use kim1_board::Cycles;

use super::{Solver, supplied};

const LIMIT: Cycles = Cycles::millis(300);

/// From a key's start bit until the game waits for the next, to the next 2 ms.
fn time(solver: &mut Solver, key: char) -> Cycles {
    let pressed = solver.typist.kim.now();
    solver.keys(&key.to_string());
    solver.typist.kim.now() - pressed
}

/// The most that a guess can change: the commonest letter leaves a clash with the second for one
/// with the third, and so on round. Choosing a letter moves the mark between the commonest.
fn hardest_keys(solver: &Solver, phrase: &str) -> Vec<char> {
    let mut letters = Vec::from_iter(solver.key(phrase));
    letters.sort_by_key(|&(plain, _)| std::cmp::Reverse(phrase.matches(plain).count()));
    let [a, b, c] = [0, 1, 2].map(|place| letters[place].1);
    let keys = format!("{b}Q{c}Z{a}Q{a}Z{a}X{b}X{b} ");
    keys.chars().collect()
}

#[test]
fn each_key_of_a_guess_is_answered_within_300_ms() {
    let mut times = Vec::new();
    for (pack, phrases) in supplied() {
        let mut solver = Solver::with_pack(&pack.bytes);
        solver.keys("S");
        for (number, phrase) in pack.numbers.zip(phrases) {
            solver.keys(&format!("{number}\r"));
            for key in hardest_keys(&solver, &phrase) {
                times.push((time(&mut solver, key).0, number));
            }
            solver.keys("\x1BN");
        }
    }
    times.sort_unstable();
    let (median, (longest, number)) = (times[times.len() / 2].0, times[times.len() - 1]);
    println!("median {median} cycles, longest {longest}, in puzzle {number}");
    assert!(longest <= LIMIT.0);
}

#[test]
fn so_is_a_guess_that_changes_all_of_the_longest_phrase() {
    for phrase in ["B".repeat(74) + "C", "B ".repeat(37) + "C"] {
        let mut solver = Solver::typed(2, &phrase);
        for key in [solver.key(&phrase)[&'B'], 'X'] {
            let time = time(&mut solver, key);
            assert!(time <= LIMIT, "{time:?} for {phrase}");
        }
    }
}

#[test]
fn so_is_the_winning_guess() {
    let (_, phrases) = supplied().next().unwrap();
    let mut solver = Solver::start(1);
    solver.keys("S1\r");
    let last = solver.answers(&phrases[0], |plain| plain == 'E');
    solver.keys(&solver.answers(&phrases[0], |plain| plain != 'E'));
    solver.keys(&last[..1]);
    solver.typist.queue("E");
    solver.wait(LIMIT);
    assert_eq!(solver.translation(), phrases[0]);
    solver.sees("SOLVED!");
}
