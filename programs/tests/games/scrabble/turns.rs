//! People's turns in a game from the bag.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::model::{self, Board, CENTRE, Refusal, SET, WORDS, sorted, value, wild_play};
use super::table::Table;

fn complaint(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::OnATile => "Start on an empty square",
        Refusal::OffTheBoard => "run off the board",
        Refusal::NotJoined => "not touch",
        Refusal::NotCentred => "must cover the star",
        Refusal::LoneTile => "two letters",
    }
}

#[test]
fn plays_are_judged_as_the_model_judges_them() {
    let mut refusals = BTreeSet::new();
    for (seed, answers) in [(1, "N3PPP"), (2, "N1P")] {
        let (mut rng, mut table) = (Rng::with_seed(seed), Table::new(seed, answers));
        let (mut board, mut scores) = (Board::default(), vec![0; answers.len() - 2]);
        let mut player = 0;
        while !table.is_over() {
            assert_eq!(
                (table.turn(), table.score(player)),
                (player, scores[player])
            );
            let mut play = wild_play(&mut rng, &table.rack());
            if board.get(CENTRE).is_none() && rng.bool() {
                play.start = CENTRE;
                play.tiles
                    .truncate(if refusals.contains(&Refusal::LoneTile) {
                        7
                    } else {
                        1
                    });
            }
            match board.judge(&play) {
                Err(refusal) if refusals.insert(refusal) || rng.u8(..8) == 0 => {
                    table.keys("T").propose(&play).says(complaint(refusal));
                }
                Err(_) => continue,
                Ok(outcome) => {
                    table.keys("T").propose(&play);
                    table.says(&format!(" scores {}.", outcome.score));
                    assert_eq!(table.board(), outcome.board);
                    let (warning, unlisted) = (table.warning(), outcome.unlisted(&WORDS));
                    let named: Vec<&str> = warning.split(' ').collect();
                    let found = unlisted
                        .iter()
                        .filter(|word| named.contains(&word.as_str()));
                    assert!(found.count() >= unlisted.len().min(3), "{warning}");
                    assert_eq!(warning.is_empty(), unlisted.is_empty());
                    if rng.u8(..6) == 0 {
                        table.keys("N");
                    } else {
                        table.keys("Y").count_tiles();
                        board = outcome.board;
                        scores[player] += outcome.score;
                        player = (player + 1) % scores.len();
                    }
                }
            }
            assert_eq!(table.board(), board);
        }
        assert_eq!(table.bag(), 0);
        assert!(table.text().contains("went out"));
    }
    assert_eq!(refusals.len(), 5);
}

#[test]
fn the_board_and_the_key_are_the_standard_ones() {
    let table = Table::new(1, "\r\r\r\r");
    for square in model::squares().filter(|&square| square != CENTRE) {
        let colour = match model::premium(square) {
            (2, 1) => vt100::Color::Idx(6),
            (3, 1) => vt100::Color::Idx(4),
            (1, 2) => vt100::Color::Idx(5),
            (1, 3) => vt100::Color::Idx(1),
            _ => vt100::Color::Default,
        };
        assert_eq!(table.cell(square, 1).bgcolor(), colour, "{square:?}");
    }
    let panel = table.panel();
    let (mut points, mut letters) = (0, String::new());
    for item in panel.iter().skip_while(|item| *item != "0") {
        if let Ok(number) = item.parse() {
            points = number;
        } else if let Ok(letter) = item.parse() {
            assert_eq!(value(letter), points, "{letter}");
            letters.push(letter);
        }
    }
    assert_eq!(letters, "?EAIONRTLSUDGBCMPFHVWYKJXQZ");
    assert!(table.text().contains("Easy computer 2"));
}

#[test]
fn the_rack_and_the_cursor_wrap_round() {
    let mut table = Table::new(1, "N1P");
    let rack: Vec<char> = table.rack().chars().collect();
    for (keys, order) in [
        ("", "<0123456"),
        (",", "0<123456"),
        (",", "<1234560"),
        (".", "0<123456"),
        ("aa.", "0<123465"),
        ("sS ", "0<123465"),
        ("S ", "01<23465"),
        ("\x1B[C ", "013<2465"),
        ("\x1B[D\x1BODAAA ", "13<02465"),
    ] {
        let item = |c: char| c.to_digit(10).map_or(c, |index| rack[index as usize]);
        let expected: String = order.chars().map(item).collect();
        assert_eq!(table.keys(keys).items(), expected, "{keys:?}");
    }
    assert_eq!(table.keys("\r").cursor(), Some(CENTRE));
    assert_eq!(table.keys("wwwwwwwwaaaaaaaa").cursor(), Some((14, 14)));
    assert_eq!(table.keys("\x1B[B\x1B[C").cursor(), Some((0, 0)));
    assert!(table.keys("S").printed.len() < 80, "{:?}", table.printed);
    assert_eq!(table.keys("\r").cursor(), None);
}

#[test]
fn an_exchange_draws_before_it_returns() {
    let mut table = Table::new(5, "N2PP");
    let rack = table.keys("E").says("No tiles are picked").rack();
    assert_eq!(table.keys("   EN").rack(), rack);
    table.keys("EY").count_tiles();
    assert_eq!((table.turn(), table.bag()), (1, 86));
    assert!(table.keys("FY").rack().starts_with(&rack[3..]));
}

#[test]
fn six_passes_in_a_row_end_the_game() {
    let mut table = Table::new(6, "N2PP");
    table.keys(&"FY".repeat(5)).keys(" EY");
    let second = table.keys(&"FY".repeat(5)).rack();
    assert!(!table.keys("FN").is_over());
    assert!(table.keys("FY").is_over());
    assert_eq!(table.score(1), -second.chars().map(value).sum::<i32>());
    assert!(table.keys("N\r\r\r\r").text().contains("Easy computer 2"));
    table.count_tiles();
    assert!(table.keys("*Y").is_over());
    assert!(table.keys("Q").printed.contains("KIM"));
}

#[test]
fn the_deal_depends_on_when_keys_are_pressed() {
    let mut table = Table::new(7, "N1");
    let before = table.typist.clone();
    let deal = |delay: u64| {
        table.typist = before.clone();
        table.typist.kim.run_for(kim1_board::Cycles(12 * delay));
        table.keys("P").rack()
    };
    let racks: BTreeSet<String> = (0..200).map(deal).collect();
    assert!(racks.len() > 190, "{}", racks.len());
    // Each tile comes up 14 times in 1400, give or take.
    let dealt = sorted(&String::from_iter(racks));
    let letters: BTreeSet<char> = SET.chars().collect();
    let chi_squared = letters.iter().map(|&letter| {
        let expected = (SET.matches(letter).count() * dealt.len()) as f64 / 100.0;
        (dealt.matches(letter).count() as f64 - expected).powi(2) / expected
    });
    assert!(chi_squared.sum::<f64>() < 54.0);
}

#[test]
fn the_list_is_large_and_has_the_short_words() {
    assert!(WORDS.len() >= 24_000);
    assert_eq!(WORDS.iter().filter(|word| word.len() == 2).count(), 101);
    assert!(WORDS.contains("AA") && WORDS.contains("QI"));
}
