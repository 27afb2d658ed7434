//! People's turns: laying tiles, what is said of them, and the other commands.

use fastrand::Rng;

use super::WORDS;
use super::model::{
    Board, CENTRE, DOWN, Outcome, Play, RIGHT, Refusal, face, sorted, value, wild_play,
};
use super::seat::{Seat, click, click_square};

/// The message names every word with its points, and marks those that are not listed.
#[track_caller]
fn check_preview(seat: &Seat, outcome: &Outcome) {
    let context = format!("{:?}\n{}", outcome.play, seat.text());
    assert_eq!(seat.board(), outcome.board, "{context}");
    let marked = |word: &String| match WORDS.contains(&word.to_uppercase()) {
        true => word.clone(),
        false => format!("{word}?"),
    };
    let words = outcome.words.iter().map(marked);
    let mut words: Vec<(String, i32)> = words.zip(outcome.points.clone()).collect();
    let (first, second) = (seat.row(18), seat.row(19));
    let (main, score) = first.split_once(" scores ").expect(&context);
    let bingo = if outcome.placed == 7 { " Bingo!" } else { "" };
    assert_eq!(score, format!("{}{bingo}", outcome.score), "{context}");
    let crossing: Vec<&str> = second.trim_end_matches('.').split(' ').skip(1).collect();
    for pair in crossing.chunks(2) {
        let shown = (pair[0].to_owned(), pair[1].parse().unwrap());
        words.remove(
            words
                .iter()
                .position(|word| *word == shown)
                .expect(&context),
        );
    }
    assert!(words.iter().any(|(word, _)| word == main), "{context}");
    assert!(words.len() == 1 || second.ends_with("..."), "{context}");
    assert!(second.len() <= 52, "{context}");
}

#[test]
fn wild_plays_by_keys_and_by_taps_are_judged_as_the_model_judges_them() {
    let mut rng = Rng::with_seed(1);
    let mut seat = Seat::new(1, "2222NANN\rBO\r\r");
    let (mut board, mut scores) = (Board::default(), [0, 0]);
    let (mut moves, mut refusals) = (Vec::new(), Vec::new());
    while !seat.is_over() {
        let player = moves.len() % 2;
        assert_eq!(seat.says("look away").rack(), "");
        assert_eq!(seat.scores(), scores);
        let rack = seat.tap_button("Ready").rack();
        let outcome = loop {
            let play = wild_play(&mut rng, &rack);
            let verdict = board.judge(&play);
            // Each kind of refusal is tried twice.
            match verdict {
                Err(Refusal::OnATile) => continue,
                Err(why) if refusals.iter().filter(|&&old| old == why).count() == 2 => continue,
                _ if rng.bool() => seat.tap_play(&play),
                _ => seat.type_play(&play),
            };
            match verdict {
                Ok(outcome) => break outcome,
                Err(Refusal::OffTheBoard) => seat.says("off the board"),
                Err(Refusal::NotCentred) => seat.keys("\r").says("reach the centre"),
                Err(Refusal::NotJoined) => seat.keys("\r").says("reach a tile"),
                Err(_) => seat.keys("\r").says("two letters"),
            };
            refusals.extend(verdict.err());
            assert_eq!(seat.keys("\x1B").board(), board);
            assert_eq!(seat.rack(), rack);
        };
        check_preview(&seat, &outcome);
        seat.tap_button("Play");
        if !outcome.unlisted(&WORDS).is_empty() {
            seat.says("Play it anyway?").tap_button("Yes");
        }
        scores[player] += outcome.score;
        moves.push((outcome.score, scores[player]));
        board = outcome.board;
        assert_eq!(seat.board(), board);
    }
    assert!(refusals.len() >= 6, "{refusals:?}");

    let (out, left) = ((moves.len() - 1) % 2, moves.len() % 2);
    let tray = seat.row(20);
    let leftovers = tray[24 * left..].split(' ').nth(2).unwrap();
    assert_eq!(sorted(&(board.tiles() + leftovers)), super::model::SET);
    scores[left] -= leftovers.chars().map(value).sum::<i32>();
    scores[out] += leftovers.chars().map(value).sum::<i32>();
    assert_eq!(seat.scores(), scores);
    let winner = usize::from(scores[1] > scores[0]);
    let (name, high, low) = (["Ann", "Bo"][winner], scores[winner], scores[1 - winner]);
    seat.says(&format!("Winner: {name}, {high} to {low}."));

    let check_page = |seat: &Seat, first: usize| {
        for (row, (number, (points, sum))) in (3..=17).zip((1..).zip(&moves).skip(first)) {
            let row = seat.row(row);
            let row: Vec<&str> = row.split_whitespace().collect();
            let name = ["Bo", "Ann"][number % 2];
            let expected = format!("{number} {name} {points} {sum}");
            assert_eq!([row[0], row[1], row[4], row[5]].join(" "), expected);
        }
    };
    check_page(seat.tap_button("Moves"), moves.len() - 15);
    check_page(seat.tap_button("Older"), moves.len().saturating_sub(30));
    assert_eq!(seat.tap_button("Back").scores(), scores);
    assert_eq!(seat.board(), board);
}

/// A real game, in which QUIZ has been played from the centre.
fn after_quiz(form: &str) -> Seat {
    let mut seat = Seat::new(2, &format!("6{form}NA\rB\r\rQUIZ\r"));
    seat.says("A played QUIZ at H8 for 44");
    seat
}

#[test]
fn old_letters_may_be_typed_or_left_out() {
    for keys in ["QUIZZES", "ZES", "ES\x08\x08?Z\x08QUIZ?ZES"] {
        // The set's only Z is on the board, so the second is a blank.
        after_quiz("").keys(keys).says("QUIZzES scores 24");
    }
}

#[test]
fn taps_move_and_turn_the_word_but_not_when_they_follow_it() {
    let mut seat = Seat::new(3, "6\r");
    let laid = |seat: &Seat, start, step, tiles: &str| {
        let mut board = Board::default();
        for (n, tile) in (0..).zip(tiles.chars()) {
            let ((row, column), (down, right)): ((i32, i32), (i32, i32)) = (start, step);
            board.set((row + n * down, column + n * right), tile);
        }
        assert_eq!(seat.board(), board, "{}", seat.text());
    };
    seat.tap_alphabet("C").keys(&click_square((8, 7)));
    seat.tap_alphabet("A").keys(&click_square((9, 7)));
    seat.tap_alphabet("T").keys(&click_square((9, 7)));
    laid(&seat, CENTRE, DOWN, "CAT");
    laid(seat.keys(&click_square(CENTRE)), CENTRE, RIGHT, "CAT");
    laid(seat.keys("\x1B[D"), (7, 6), RIGHT, "CAT");
    laid(seat.keys(&click_square((0, 14))), (0, 14), DOWN, "CAT");
    seat.keys(&click_square((14, 14))).says("off the board");
    laid(seat.keys(" \x1B[A\x1B[C"), (0, 14), DOWN, "CAT");
}

#[test]
fn unknown_words_can_be_refused() {
    let mut seat = after_quiz("5");
    seat.keys(&click_square((8, 7))).keys("AX\r");
    assert_eq!(seat.message(), "Refused, since my word list lacks  UX QA");
    assert_eq!(seat.scores(), [44, 0]);
    assert_eq!(seat.keys("\x1B").keys("IT\r").scores(), [44, 17]);
}

#[test]
fn a_real_game_is_undone_to_its_beginning_and_asks_for_the_leftovers() {
    let mut seat = after_quiz("");
    seat.keys("3Y")
        .says("B swapped")
        .keys("5Y")
        .says("A passed");
    seat.keys("-N-Y-Y").says("A played QUIZ").keys("-Y-");
    assert_eq!((seat.board(), seat.bag()), (Board::default(), 86));
    seat.keys("?A?BAAAAAA").says("no A");
    seat.keys("\x1B").keys("JO\r9YJQ?").says("Q?_");
    seat.keys("\rQZ\r").says("Winner: A, 8 to -10.");
    assert_eq!(seat.row(20), "A -10 Q?                B -10 Z");
}

#[test]
fn a_whole_turn_of_housekeeping_needs_only_taps() {
    let mut seat = Seat::new(4, "");
    for _ in 0..3 {
        seat.tap_line("Second player");
    }
    seat.tap_button("Names").tap_alphabet("maxx");
    seat.tap_button("Erase")
        .tap_button("Done")
        .tap_button("Start");
    assert_eq!(seat.row(1), "Max 0");
    let rack = seat.rack();
    let mixed = seat.tap_button("Mix").rack();
    assert!(mixed != rack && sorted(&mixed) == sorted(&rack));

    let unseen = seat.unseen();
    seat.tap_button("Swap");
    for slot in [0, 1, 2, 1] {
        seat.keys(&click(20, 5 + 6 * slot));
    }
    let new = seat.tap_button("Done").says("Max swapped 2").rack();
    assert_eq!((&new[1..2], &new[3..]), (&mixed[1..2], &mixed[3..]));
    assert!(unseen.contains(face(new.chars().next().unwrap())));
    assert_eq!(seat.unseen().len(), 93);

    for _ in 0..6 {
        seat.tap_button("More").tap_button("Pass").tap_button("Yes");
    }
    assert_eq!(seat.scores(), [-new.chars().map(value).sum::<i32>()]);
    assert!(seat.tap_button("New").text().contains("First player   Max"));
    seat.tap_button("Quit");
    assert!(seat.printed.contains("\x1B[?1000;1006l") && seat.printed.contains("KIM"));
}

#[test]
fn the_screen_is_narrow_and_only_tiles_have_a_background() {
    let mut seat = Seat::new(5, "634NABCDEFGH\rABCDEFG\rABCDEFG\rABCDEFG\r\r");
    let (start, step, tiles) = (CENTRE, RIGHT, "QUIZ".to_owned());
    seat.type_play(&Play { start, step, tiles }).keys("\r");
    assert!(
        seat.text().lines().all(|row| row.len() <= 48),
        "{}",
        seat.text()
    );
    let cells = (3..=17).flat_map(|row| (1..=48).map(move |column| (row, column)));
    let cells = cells.map(|(row, column)| seat.cell(row, column));
    let filled = cells.filter(|cell| cell.inverse() || cell.bgcolor() != vt100::Color::Default);
    assert_eq!(filled.count(), 3 * 4);
}
