//! The computer's choices, against the model's list of every play.

use kim1_board::Cycles;

use super::model::{Board, CENTRE, Outcome, Play, RIGHT, WORDS, sorted, value};
use super::table::Table;

/// Checks the turn that the computer has just taken with this rack.
fn check_turn(table: &Table, player: usize, before: &Board, rack: &str, easy: bool) -> i32 {
    let merit = |play: &Outcome| match easy {
        true => (-(play.score - 12).abs(), play.placed),
        false => (play.score, play.placed),
    };
    let plays = before.all_plays(&WORDS, rack, easy);
    let after = table.board();
    let context = format!("with {rack}:\n{}", table.text());
    let Some(best) = plays.iter().map(merit).max() else {
        assert_eq!(&after, before, "{context}");
        let news = if table.bag() < 7 {
            "passed"
        } else {
            "exchanged"
        };
        assert!(table.is_over() || table.news(player) == news, "{context}");
        return 0;
    };
    let chosen = plays.iter().find(|play| play.board == after);
    let chosen = chosen.unwrap_or_else(|| panic!("not a legal play {context}"));
    assert_eq!(merit(chosen), best, "{context}");
    chosen.score
}

/// Watches a game between computers. Gives each turn's number of blanks, and its thinking time.
fn watch(seed: u64, kinds: &str) -> Vec<(usize, Cycles)> {
    let mut table = Table::new(seed, &format!("N{}{kinds}", kinds.len()));
    let mut scores = vec![0; kinds.len()];
    let mut times = Vec::new();
    while !table.is_over() {
        let (player, board, rack) = (table.turn(), table.board(), table.rack());
        assert_eq!(player, times.len() % kinds.len());
        assert_eq!(table.score(player), scores[player]);
        table.says("is next").keys(" ").count_tiles();
        let easy = kinds[player..].starts_with('E');
        scores[player] += check_turn(&table, player, &board, &rack, easy);
        times.push((rack.matches('?').count(), table.longest_wait));
        if table.longest_wait > Cycles::seconds(1) {
            assert!(table.printed.contains('\x08'), "no sign of life");
        }
    }

    let leftover = |player| {
        let news = table.news(player);
        let tiles = news.strip_prefix("left over: ")?.split(' ').next()?;
        Some(tiles.chars().map(value).sum::<i32>())
    };
    let all_leftovers: i32 = (0..kinds.len()).filter_map(leftover).sum();
    for (player, score) in scores.iter_mut().enumerate() {
        *score += leftover(player).map_or(all_leftovers, |points| -points);
        assert_eq!(table.score(player), *score, "{}", table.text());
    }
    let combined = scores.iter().sum::<i32>().to_string();
    assert!(table.panel().ends_with(&["Combined".into(), combined]));
    times
}

fn median(mut times: Vec<Cycles>) -> Cycles {
    times.sort();
    times[times.len() / 2]
}

#[test]
fn it_finds_the_best_play_in_three_seconds_or_ten_with_a_blank() {
    let turns = [watch(1, "CC"), watch(2, "CCCC")].concat();
    assert!(turns.iter().any(|&(blanks, _)| blanks > 0));
    for &(blanks, time) in &turns {
        let limit = Cycles::seconds(if blanks == 0 { 3 } else { 10 });
        assert!(time < limit, "{time} with {blanks} blanks");
    }
    let median = median(turns.iter().map(|&(_, time)| time).collect());
    assert!(median < Cycles::seconds(1), "{median}");
}

#[test]
fn the_easy_one_plays_for_twelve_points() {
    watch(3, "EEC");
}

#[test]
#[ignore = "a measurement: prints the thinking times for docs/measurements.md"]
fn twenty_games() {
    let turns: Vec<_> = (100..120).flat_map(|seed| watch(seed, "CC")).collect();
    for blanks in [0..=0, 1..=1, 2..=2, 0..=2] {
        let these = turns.iter().filter(|(count, _)| blanks.contains(count));
        let times: Vec<Cycles> = these.map(|&(_, time)| time).collect();
        if let Some(&Cycles(worst)) = times.iter().max() {
            let (count, Cycles(median)) = (times.len(), median(times));
            println!("{blanks:?} blanks: {count} turns, median {median}, worst {worst}");
        }
    }
}

/// In a real game, a person opens with a word and the computer answers from this rack.
fn answer(opening: &str, rack: &str) -> Table {
    let mut table = Table::new(4, "Y2PC");
    let (start, step, tiles) = (CENTRE, RIGHT, opening.to_owned());
    table.propose(&Play { start, step, tiles }).keys("Y");
    let board = table.says("all 7 of its tiles").board();
    table.keys(&rack[1..]).keys("\r").says("all 7 of its tiles");
    table.keys(&rack[..1]).keys("\r");
    let score = check_turn(&table, 1, &board, rack, false);
    assert_eq!(table.score(1), score);
    println!("{rack}: {} cycles", table.longest_wait.0);
    table
}

#[test]
fn blanks_go_where_they_cost_least() {
    // The real tile is best on the premium, which comes after the blank's square.
    answer("A".repeat(2).as_str(), "PIZ?AVV");
    answer("HEX", "JAZ?YVV");
    answer("OX", "PZ??AIV");
}

#[test]
fn it_builds_round_a_word_that_it_does_not_know() {
    let table = answer("QXZE", "AEINRST");
    assert!(table.score(1) > 0);
}

#[test]
fn it_exchanges_when_it_must_and_keeps_its_leftovers_otherwise() {
    let mut table = answer("VV", "QWWJKCC");
    assert_eq!((table.news(1), table.bag()), ("exchanged".into(), 84));
    assert_eq!(table.keys("\rFY").rack(), "");

    let mut table = answer("AT", "VVWWQCU");
    let played = table
        .board()
        .tiles()
        .replacen('A', "", 1)
        .replacen('T', "", 1);
    let kept = table.keys("\rFY").rack();
    assert_eq!(sorted(&(played + &kept)), sorted("VVWWQCU"));
}
