//! Hints and the computer's choices, against the model's list of every play.

use std::collections::BTreeSet;

use super::model::{Board, Outcome, RIGHT, SET, Words, face, value};
use super::seat::Seat;
use super::{EASY_WORDS, WORDS};

const MEDIUM: &str = "2";
const EXPERT: &str = "22";

/// The six highest scores, counting once a word that could have its blanks in several places.
fn best_scores(plays: &[Outcome]) -> Vec<i32> {
    let mut plays = Vec::from_iter(plays);
    plays.sort_by_key(|play| -play.score);
    let mut seen = BTreeSet::new();
    plays.retain(|play| seen.insert(format!("{:?}", play.board).to_uppercase()));
    plays.iter().take(6).map(|play| play.score).collect()
}

/// Steps through the plays that a key shows, and round to the first again.
fn check_ranking(seat: &mut Seat, key: &str, plays: &[Outcome]) {
    let scores = best_scores(plays);
    let mut shown = Vec::new();
    for (rank, score) in (1..).zip(&scores).chain((1..).zip(&scores).take(1)) {
        let board = seat.keys(key).says(&format!(" {rank}: ")).board();
        let play = plays.iter().find(|play| play.board == board);
        assert_eq!(play.map(|play| play.score), Some(*score), "{}", seat.text());
        assert!(seat.row(18).contains(&format!(" {score}")));
        assert!(!shown.contains(&board) || rank == 1, "{}", seat.text());
        shown.push(board);
    }
}

#[test]
fn hints_are_the_best_plays_and_are_shown_again_after_the_turn() {
    let mut seat = Seat::new(6, "222\r");
    let mut blanks = 0;
    seat.keys("4").says("After a turn");
    while !seat.is_over() {
        let (board, rack) = (seat.board(), seat.rack());
        let mut plays = board.all_plays(&WORDS, &rack, false);
        // An empty board is the same both ways.
        plays.retain(|play| play.play.step == RIGHT || board != Board::default());
        if plays.is_empty() {
            seat.keys("1").says("no play").keys("9Y");
            break;
        }
        blanks += rack.matches('?').count();
        check_ranking(&mut seat, "1", &plays);
        assert_eq!(seat.tap_button("Erase").board(), board);
        let score = seat.scores()[0];
        let score = seat.keys("1\r").scores()[0] - score;
        if board.tiles().len() % 3 == 0 && !seat.is_over() {
            let before = seat.picture();
            check_ranking(&mut seat, "4", &plays);
            let is_best = score == best_scores(&plays)[0];
            assert_eq!(seat.message().contains("no better"), is_best);
            seat.says(&format!("You scored {score}"));
            assert!(seat.keys("\r").picture() == before, "{}", seat.text());
        }
    }
    assert_eq!(blanks.min(2), 2);
}

/// A turn of the computer's, as a watcher sees it.
struct Turn {
    before: Board,
    rack: String,
    bag: usize,
    after: Board,
    news: String,
}

impl Turn {
    /// All that it could have played, and which of them it did. It spends a blank only for want
    /// of the letter.
    fn plays(&self, words: &Words) -> (Vec<Outcome>, Option<usize>) {
        let plays = self.before.all_plays(words, &self.rack, true);
        let chosen = plays.iter().position(|play| play.board == self.after);
        assert!(
            chosen.is_some() || self.before == self.after,
            "{}",
            self.news
        );
        (plays, chosen)
    }
}

fn watch(seed: u64, form: &str) -> Vec<Turn> {
    let mut seat = Seat::new(seed, &format!("{form}\r"));
    let mut turns = Vec::new();
    while !seat.is_over() {
        let (before, rack, bag) = (seat.board(), seat.rack(), seat.bag());
        // A key ends its pause, and the message tells of the move once it thinks again.
        let after = seat.keys(" ").board();
        turns.push(Turn {
            before,
            rack,
            bag,
            after,
            news: seat.row(18),
        });
    }
    turns
}

#[test]
fn the_medium_one_takes_the_highest_score_and_the_easy_one_short_common_words() {
    let turns = watch(7, &format!("1{MEDIUM}"));
    let mut easy_scores = BTreeSet::new();
    for pair in turns.chunks(2) {
        let (plays, chosen) = pair[0].plays(&EASY_WORDS);
        assert_eq!(chosen.is_some(), !plays.is_empty());
        easy_scores.extend(chosen.map(|chosen| plays[chosen].score));
        if let Some(medium) = pair.get(1) {
            let (plays, chosen) = medium.plays(&WORDS);
            let merits = Vec::from_iter(plays.iter().map(|play| (play.score, play.placed)));
            assert_eq!(chosen.map(|chosen| &merits[chosen]), merits.iter().max());
        }
    }
    assert!(
        easy_scores.len() >= 6 && easy_scores.last() < Some(&30),
        "{easy_scores:?}"
    );
}

/// What is left of some tiles without others.
fn without(tiles: &str, others: &str) -> String {
    let remove = |tiles: String, other| tiles.replacen(face(other), "", 1);
    others.chars().fold(tiles.to_owned(), remove)
}

/// The tables that the expert has learnt.
fn table(name: &str) -> Vec<i32> {
    let source = include_str!("../../../../scrabble-club/merits.s");
    let lines = source
        .split(&format!("\n{name}:\n"))
        .nth(1)
        .unwrap()
        .lines();
    let rows = lines.map_while(|line| line.split(';').next()?.trim().strip_prefix(".lobytes"));
    let numbers = rows.flat_map(|row| row.split(','));
    numbers
        .map(|number| number.trim().parse().unwrap())
        .collect()
}

/// What tiles are worth keeping, in half points.
fn worth(kept: &str, [first, extra, balance]: &[Vec<i32>; 3]) -> i32 {
    let tile = |(place, tile): (usize, char)| {
        let table = if kept[..place].contains(tile) {
            extra
        } else {
            first
        };
        table[if tile == '?' { 0 } else { tile as usize % 32 }]
    };
    let vowels = kept.matches(['A', 'E', 'I', 'O', 'U']).count();
    let consonants = kept.matches(char::is_alphabetic).count() - vowels;
    let q_with_u = if kept.contains('Q') && kept.contains('U') {
        16
    } else {
        0
    };
    kept.char_indices().map(tile).sum::<i32>() + balance[7 * vowels + consonants] + q_with_u
}

#[test]
fn the_expert_weighs_what_it_keeps_against_every_play_and_swap() {
    let tables = ["first_worths", "extra_worths", "balance_worths"].map(table);
    let (mut sacrifices, mut swaps) = (0, 0);
    let has_swap = |turn: &Turn| turn.bag >= 7 && turn.before == turn.after;
    let turns = expert_games()
        .find(|turns| turns.iter().any(has_swap))
        .unwrap();
    for turn in turns.iter().filter(|turn| turn.bag > 0) {
        let (plays, chosen) = turn.plays(&WORDS);
        let merit = |play: &Outcome| {
            2 * play.score + worth(&without(&turn.rack, &play.play.tiles), &tables)
        };
        let best = plays.iter().map(merit).max();
        let keep = |slots: u8| {
            let kept = (0..)
                .zip(turn.rack.chars())
                .filter(|(slot, _)| slots >> slot & 1 == 1);
            worth(&kept.map(|(_, tile)| tile).collect::<String>(), &tables)
        };
        let swap = (0..127).map(keep).max().filter(|_| turn.bag >= 7);
        assert_eq!(chosen.is_none(), swap > best, "{}", turn.rack);
        match chosen.map(|chosen| &plays[chosen]) {
            Some(chosen) => {
                assert_eq!(Some(merit(chosen)), best, "{}", turn.rack);
                sacrifices += usize::from(plays.iter().any(|play| play.score > chosen.score));
            }
            None => swaps += 1,
        }
    }
    assert!(sacrifices > 0 && swaps > 0, "{sacrifices} {swaps}");
}

fn expert_games() -> impl Iterator<Item = Vec<Turn>> {
    (8..38).map(|seed| watch(seed, &format!("111{EXPERT}")))
}

#[test]
fn the_expert_looks_ahead_at_the_end() {
    let mut endings = expert_games().flatten().filter(|turn| turn.bag == 0);
    assert!(endings.any(|turn| is_wiser_than_the_likeliest(&turn)));
}

/// The plays of a rack once the bag is empty, the likeliest first, each with its merit and the
/// tiles that it keeps.
fn likely_plays(board: &Board, rack: &str) -> Vec<(i32, Outcome, String)> {
    let weigh = |play: Outcome| {
        let kept = without(rack, &play.play.tiles);
        let cost = if kept.is_empty() {
            0
        } else {
            24 + 2 * total(&kept)
        };
        (play.score - cost, play, kept)
    };
    let mut plays = Vec::from_iter(board.all_plays(&WORDS, rack, false).into_iter().map(weigh));
    plays.sort_by_key(|(merit, ..)| -merit);
    plays
}

fn total(tiles: &str) -> i32 {
    tiles.chars().map(value).sum()
}

/// What the player to move gains on the other in some turns of likeliest plays. Equally likely
/// plays give several answers.
fn gains(board: &Board, [mine, theirs]: [&str; 2], turns: u32) -> Vec<i32> {
    if theirs.is_empty() {
        return vec![-2 * total(mine)];
    } else if turns == 0 {
        return vec![total(theirs) - total(mine)];
    }
    let plays = likely_plays(board, mine);
    let Some(&(best, ..)) = plays.first() else {
        return Vec::from_iter(
            gains(board, [theirs, mine], turns - 1)
                .iter()
                .map(|gain| -gain),
        );
    };
    let likeliest = plays.iter().take_while(|(merit, ..)| *merit == best);
    likeliest
        .flat_map(|(_, play, kept)| gains_of(play, [kept, theirs], turns))
        .collect()
}

fn gains_of(play: &Outcome, [kept, theirs]: [&str; 2], turns: u32) -> Vec<i32> {
    let answers = gains(&play.board, [theirs, kept], turns - 1);
    answers.iter().map(|gain| play.score - gain).collect()
}

/// Whether it passed over the likeliest play. If so, none of the six likeliest may come out better
/// in three turns than the one that it chose.
fn is_wiser_than_the_likeliest(turn: &Turn) -> bool {
    let theirs = without(SET, &(turn.before.tiles() + &turn.rack));
    let plays = likely_plays(&turn.before, &turn.rack);
    if plays.len() <= 6 || theirs.contains('?') || turn.rack.contains('?') {
        return false;
    }
    let gains = |(_, play, kept): &(i32, Outcome, String)| gains_of(play, [kept, &theirs], 3);
    let chosen = plays
        .iter()
        .position(|(_, play, _)| play.board == turn.after)
        .unwrap();
    if plays[chosen].0 == plays[0].0 {
        return false;
    }
    let gain = gains(&plays[chosen]).into_iter().max();
    for rival in plays.iter().take_while(|(merit, ..)| *merit > plays[6].0) {
        assert!(gains(rival).into_iter().min() <= gain, "{:?}", rival.1.play);
    }
    true
}
