//! Keeping the score of a game on a real board.

use fastrand::Rng;

use super::model::{Board, CENTRE, DOWN, Play, RIGHT, SET, face, value, wild_play};
use super::table::Table;

fn play(start: (i32, i32), step: (i32, i32), tiles: &str) -> Play {
    let tiles = tiles.to_owned();
    Play { start, step, tiles }
}

#[test]
fn slips_can_be_put_right() {
    let mut table = Table::new(1, "y3p\x08Y2PP");
    assert_eq!(table.keys("quix\x08\x7F z").items(), "QU?Z<");
    table.keys("Z").says("no more of that tile");
    table.keys("AAAA").says("holds only 7");
    table.keys("\r\x08\x08\x08\rR\x08").says("first tile");
    assert_eq!(table.board(), Board::default());
    table.keys("RI").says("QUiZ scores 42");
    assert_eq!(table.warning(), "");
    let board = table.keys("Y").board();

    table.propose(&play((8, 10), DOWN, "XQ".replace('Q', "J").as_str()));
    assert!(table.warning().ends_with(" ZXJ"));
    assert_eq!((table.keys("Y").score(1), table.bag()), (26, 80));
    table.keys("-Y");
    assert_eq!((table.turn(), table.score(1), table.bag()), (1, 0, 82));
    assert_eq!((table.board(), table.items()), (board, "XJ<".into()));
    table.keys("-").says("type the new tiles");
    table.keys("\rT").propose(&play((8, 10), DOWN, "OO"));
    assert_eq!(table.keys("Y").score(1), 12);

    table.keys("*Y").says("Player 1: type the tiles left");
    table.keys("XJ?\r\r").says("Player 1 wins");
    assert_eq!((table.score(0), table.score(1)), (42 - 16, 12));
}

#[test]
fn a_tie_has_no_winner() {
    Table::new(1, "Y3PPP*YQ\rA\rE\r").says("It is a tie");
    Table::new(1, "Y3PPP*YA\rE\r\r").says("Player 3 wins");
}

#[test]
fn whoever_goes_out_gets_the_leftovers() {
    let (mut rng, mut table) = (Rng::with_seed(2), Table::new(2, "Y2PP"));
    let mut bag: Vec<char> = SET.chars().collect();
    rng.shuffle(&mut bag);
    let mut racks = [0, 1].map(|_| String::from_iter(bag.drain(..7)));
    let (mut board, mut scores, mut player) = (Board::default(), [0; 2], 0);
    loop {
        let play = wild_play(&mut rng, &racks[player]);
        let Ok(outcome) = board.judge(&play) else {
            continue;
        };
        assert_eq!(table.bag(), bag.len());
        let answer = if bag.len() < 7 {
            "needs seven"
        } else {
            "Exchange"
        };
        table.keys("\rE").says(answer).keys("NT");
        table.propose(&play).keys("Y");
        board = outcome.board;
        scores[player] += outcome.score;
        for tile in play.tiles.chars() {
            racks[player] = racks[player].replacen(face(tile), "", 1);
            racks[player].extend(bag.pop());
        }
        if racks[player].is_empty() {
            break;
        }
        player = 1 - player;
    }
    assert!(board.get(CENTRE).is_some());
    let left = &racks[1 - player];
    table.says(&format!("({}, by my count)", left.len()));
    assert!(table.keys(left).keys("\r").is_over());
    let points: i32 = left.chars().map(value).sum();
    assert_eq!(table.score(player), scores[player] + points);
    assert_eq!(table.score(1 - player), scores[1 - player] - points);
}

#[test]
fn three_triple_words_at_once() {
    let (mut table, mut board) = (Table::new(3, "Y1P"), Board::default());
    let mut score = 0;
    for play in [
        play((1, 7), DOWN, "AAAAAAA"),
        play((1, 1), RIGHT, "EEEEEE"),
        play((0, 1), RIGHT, "QZ"),
        play((0, 4), RIGHT, "FFK"),
        play((1, 8), RIGHT, "IIIII"),
        play((0, 8), RIGHT, "WWY"),
        play((0, 0), RIGHT, "HJXVVHY"),
    ] {
        let outcome = board.judge(&play).unwrap();
        table.propose(&play).says(&format!(" {}.", outcome.score));
        (board, score) = (outcome.board, score + outcome.score);
        assert_eq!(table.keys("Y").score(0), score);
    }
    assert!(score > 2500);
}

#[test]
fn one_tile_makes_its_word_whichever_key_plays_it() {
    let mut table = Table::new(4, "Y1P");
    table.propose(&play(CENTRE, RIGHT, "AX")).keys("Y");
    table
        .propose(&play((7, 9), DOWN, "E"))
        .says("AXE scores 10");
}
