//! The scorekeeper in 512 bytes.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::model::{Board, CENTRE, DOWN, Play, SET, face, wild_play};
use crate::player::bundled;
use crate::typist::Typist;

fn line(play: &Play) -> String {
    let (row, column) = (play.start.0 + 1, char::from(b'A' + play.start.1 as u8));
    let direction = if play.step == DOWN { 'D' } else { 'R' };
    let tiles: String = play.tiles.chars().map(face).collect();
    format!("{column}{row} {direction} {tiles}\r")
}

fn prompt(totals: &[i32], player: usize) -> String {
    let totals: String = totals.iter().map(|total| format!("{total:04} ")).collect();
    format!("\n{totals}{}>", player + 1)
}

#[test]
fn it_is_one_block_of_512_bytes_or_fewer() {
    let &[(0x0200, bytes)] = bundled("scrabble-1k").segments else {
        panic!("not one block at 0200");
    };
    assert!(bytes.len() <= 512);
}

#[test]
fn plays_are_judged_as_the_model_judges_them() {
    let mut refusals = BTreeSet::new();
    for seed in 0..12 {
        let (mut rng, mut typist) = (Rng::with_seed(seed), Typist::start("scrabble-1k", seed));
        let (mut board, mut totals) = (Board::default(), vec![0; 1 + seed as usize % 4]);
        let (mut player, mut printed) = (0, typist.keys(&format!("05{}", totals.len())));
        while board.tiles().len() < 200 {
            assert!(printed.ends_with(&prompt(&totals, player)), "{printed:?}");
            let rack: String = (0..7)
                .map(|_| char::from(SET.as_bytes()[rng.usize(..100)]))
                .collect();
            let mut play = wild_play(&mut rng, &rack);
            if board.get(CENTRE).is_none() && rng.bool() {
                play.start = CENTRE;
            }
            let line = line(&play);
            printed = typist.keys(&if rng.bool() {
                line.to_lowercase()
            } else {
                line
            });
            match board.judge(&play) {
                Err(refusal) => {
                    assert!(printed.contains("\nNO\r"), "{printed:?}");
                    refusals.insert(refusal);
                }
                Ok(outcome) => {
                    let question = format!("\n{:04} OK?", outcome.score);
                    assert!(printed.ends_with(&question), "{printed:?}, not {question}");
                    let approve = rng.u8(..5) > 0;
                    printed = typist.keys(if approve { "xy" } else { "\rN" });
                    if approve {
                        board = outcome.board;
                        totals[player] += outcome.score;
                        player = (player + 1) % totals.len();
                    }
                }
            }
        }
    }
    assert_eq!(refusals.len(), 5);
}

#[test]
fn bad_lines_change_nothing() {
    let mut typist = Typist::start("scrabble-1k", 1);
    typist.keys("2H8 R QU?Z\rY");
    let bad = [
        "H",
        "H9",
        "H9 R",
        "L8 R",
        "H9 X AT",
        "H0 D AT",
        "H16 R AT",
        "H17 D AAAAAAA",
        "H20 D A",
        "H100 D A",
        "P8 R AT",
        "8H R AT",
        "H D AAAAAAA",
        "H9 D ABCDEFGH",
        "H9 D A1",
        "H9 D A@",
        "H9 D A[",
        "H9 D AT\x08",
        "H9 D AT\x7F",
        "H\x7F9 D AT",
        "H9 D A\x1B",
        "\x03",
    ];
    for line in bad {
        let printed = typist.keys(&format!("{line}\r"));
        assert!(printed.ends_with("\nNO\r\n0042 0000 2>"), "{printed:?}");
    }
    assert!(typist.keys("\r").ends_with("0000 OK?"));
    assert!(typist.keys("YH9DI\r").ends_with("1>H9DI\r\r\n0011 OK?"));
}
