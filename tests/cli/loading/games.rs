//! The list of programs, and numbered puzzles.

use crate::support::Folder;

#[test]
fn a_pipe_gets_the_released_list_first_and_then_a_line_for_each_new_game() {
    let released = "\
kimdle           469 bytes  1K, keypad     Guess a five-letter word in six tries
kimdle-hints     507 bytes  1K, keypad     KIMdle with blinking hints, and only real words
cryptogram      4129 bytes  5K, teletype   Break a coded phrase; saves to cassette
cryptogram-1k    512 bytes  1K, teletype   The cryptogram in 512 bytes
scrabble       58254 bytes  64K, teletype  Scrabble against people or the computer
scrabble-1k      512 bytes  1K, teletype   Keep the score of a real game of Scrabble
";
    let list = Folder::new().kim1("list").ok();
    assert!(list.starts_with(released), "{list}");
    assert_eq!(
        list.lines().count(),
        kim1_programs::ALL.len() + kim1_programs::EXAMPLES.len()
    );
}

#[test]
fn a_puzzle_is_keyed_in_before_the_script_and_recorded_once() {
    let folder = Folder::new();
    let serve = "keys 5 E 2 + 8 E GO; display";
    let played = folder.kim1(&format!(
        "play kimdle-az --puzzle 1 --record r.txt -e '{serve}'"
    ));
    assert_eq!(played.ok().trim(), "ACEd 00");
    let recorded = String::from_utf8(folder.read("r.txt")).unwrap();
    assert!(!recorded.contains("--puzzle"), "{recorded}");
    let replayed = folder.kim1("play kimdle-az --no-guess --script r.txt -e display");
    assert_eq!(replayed.ok().trim(), "ACEd 00");
}

#[test]
fn today_is_within_a_day_of_the_date_at_greenwich() {
    let seconds = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let expected = |days: u64| format!("P{:04}", (seconds / 86400 + days - 20455) % 2048 + 1);
    let shown = Folder::new()
        .kim1("play kimdle-az --puzzle today -e 'keys PC; display'")
        .ok();
    let shown: String = shown.split_whitespace().collect();
    assert!([0, 1, 2].map(expected).contains(&shown), "{shown}");
}

#[test]
fn a_puzzle_that_there_is_not_is_refused() {
    for (arguments, cause) in [
        ("kimdle-az --puzzle 2049", "they run from 1 to 2048"),
        ("kimdle-az --puzzle 0", "they run from 1 to 2048"),
        ("kimdle-az --puzzle tomorrow", "`today` or a number"),
        ("kimdle --puzzle 1", "no numbered puzzles"),
    ] {
        let run = Folder::new().kim1(&format!("play {arguments} -e display"));
        run.refused(&[cause]);
    }
}
