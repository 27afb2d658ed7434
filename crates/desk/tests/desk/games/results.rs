//! Wins and streaks.

use std::path::PathBuf;

use kim1_desk::{Action, Files, Front};

use crate::seat::{Memory, Seat};

const WORDS: [&str; 4] = ["serve.", "sadly.", "chore.", "alike."];

fn window(files: &Memory, hours: u32) -> Seat {
    Seat::keeping(Front::Window, files, &[], hours)
}

fn stored(files: &Memory) -> Vec<PathBuf> {
    files.list("/state/results".as_ref()).unwrap().collect()
}

impl Seat {
    fn wins(&mut self, puzzle: u32) {
        self.plays_puzzle(puzzle);
        self.rattles(WORDS[puzzle as usize - 1]);
    }
}

#[test]
fn streaks_outlast_the_window_and_a_puzzle_counts_once_a_day() {
    let files = Memory::default();
    let mut seat = window(&files, 0);
    [1, 2, 2].into_iter().for_each(|puzzle| seat.wins(puzzle));
    seat.plays_puzzle(3);
    seat.rattles(&"about.".repeat(6));
    seat.says("The word was CHORE. Won 2 of 3; streak 0, best 2.");
    assert!(seat.copied().starts_with("KIMdle A to Z, puzzle 3: X/6\n"));
    seat.quit();

    let mut seat = window(&files, 25);
    seat.wins(2);
    seat.says("Won 3 of 4; streak 1, best 2.");
    assert_eq!(stored(&files).len(), 1);
    assert_eq!(seat.plays("kimdle").score().tally.played, 0);
}

#[test]
fn a_game_that_is_wound_back_keeps_its_first_result() {
    let mut seat = Seat::new(Front::Window).plays("kimdle-az");
    seat.rattles(&"zzzzz..".repeat(6));
    let answer = seat.score().answer.unwrap();
    seat.desk.act(Action::Rewind);
    while seat.sheet().len() > 4 {
        seat.wait(20);
    }
    seat.desk.act(Action::EndRewind);
    seat.wait(50);
    seat.rattles(&format!("<<<<<<{answer}."));
    seat.says("! Won 0 of 1;");
}

#[test]
fn two_windows_lose_nothing_even_if_they_write_at_once() {
    let files = Memory::default();
    let (mut first, mut second) = (window(&files, 0), window(&files, 0));
    first.wins(1);
    // The second does not get to see the first one's file.
    let path = stored(&files).remove(0);
    let unseen = files.remove(&path).unwrap();
    second.wins(2);
    files.write(path, unseen);
    assert_eq!(stored(&files).len(), 2);
    first.wins(3);
    second.wins(4);
    second.says("Won 4 of 4; streak 4");
    assert_eq!(stored(&files).len(), 1);
}

#[test]
fn format_1_is_read_a_later_one_left_alone_and_a_damaged_one_set_aside() {
    let (files, later) = (Memory::default(), r#"{"version":2,"results":{}}"#);
    files.write(
        "/state/results/1-1.json",
        include_bytes!("../../stored/results-1.json"),
    );
    files.write("/state/results/2-1.json", later);
    files.write("/state/results/3-1.json", r#"{"version":1,"resu"#);
    let mut seat = window(&files, 0);
    seat.plays_puzzle(1);
    seat.says("set aside as /state/results/results.damaged");
    let tally = seat.score().tally;
    assert_eq!(tally.to_string(), "Won 3 of 4; streak 1, best 2.");
    assert_eq!(tally.by_guesses, [0, 0, 1, 2, 0, 0]);
    seat.rattles("serve.");
    assert_eq!(stored(&files).len(), 3);
    assert_eq!(
        files.read("/state/results/2-1.json").unwrap(),
        later.as_bytes()
    );
    assert!(files.read("/state/results/results.damaged").is_some());
}

#[test]
fn only_the_latest_results_are_kept() {
    let result = |date| format!(r#"{{"date":{date},"game":"kimdle-az","won":{}}}"#, date > 1);
    let (files, all) = (Memory::default(), Vec::from_iter((1..=2000).map(result)));
    files.write(
        "/state/results/1-1.json",
        format!(r#"{{"version":1,"results":[{}]}}"#, all.join(",")),
    );
    let mut seat = window(&files, 0);
    seat.wins(1);
    seat.says("Won 2000 of 2000;");
}

#[test]
fn a_result_on_the_teletype_counts_once() {
    let mut seat = Seat::new(Front::Window).plays("cryptogram");
    seat.desk.act(Action::Send(b"N11\x1BG".into()));
    seat.wait(4000);
    seat.says("Not this time. Won 0 of 1;");
    // With the vowels given, only the code letter for N is left to find.
    seat.desk
        .act(Action::Send(b"Y12NO ONE IN A UNION, NONE\r".into()));
    seat.wait(4000);
    let paper = seat.paper();
    let coded = paper
        .lines()
        .rev()
        .skip_while(|line| !line.starts_with("-O O-E"))
        .nth(1);
    seat.desk
        .act(Action::Send(vec![coded.unwrap().as_bytes()[0], b'N']));
    seat.wait(3000);
    seat.says("Well done! Won 1 of 2; streak 1");
    assert!(seat.copied().ends_with(": SOLVED! WELL DONE."));

    seat.desk.act(Action::Rewind);
    while seat.paper().contains("SOLVED!") {
        seat.wait(20);
    }
    seat.desk.act(Action::EndRewind);
    seat.wait(5000);
    seat.says("Won 1 of 2;");
}

#[test]
fn a_game_of_scrabble_club_that_is_passed_away_counts_as_lost() {
    let mut seat = Seat::new(Front::Window).plays("scrabble-club");
    seat.wait(3000);
    seat.desk.act(Action::Send(b"\r".into()));
    for _ in 0..60 {
        seat.wait(10_000);
        if seat.paper().contains("The KIM-1 wins, ") {
            break;
        }
        seat.desk.act(Action::Send(b"5Y".into()));
    }
    seat.says("Not this time. Won 0 of 1;");
}
