//! Keys and clicks from a terminal that doesn't wait for the program.

use fastrand::Rng;
use kim1_board::{Cycles, Pace};

use super::model::{CENTRE, RIGHT};
use super::seat::{Seat, click, click_square};

/// Sends characters back to back, with one stop bit, after a pause.
fn burst(seat: &mut Seat, pause: Cycles, text: &[u8]) {
    seat.wait(pause);
    let now = seat.typist.kim.now();
    for &byte in text {
        seat.typist.kim.teletype_mut().send(byte, Pace::At(now));
    }
    seat.wait(Cycles(1050 * text.len() as u64));
}

fn settle(seat: &mut Seat) -> &mut Seat {
    seat.wait(Cycles::millis(100)).keys("")
}

/// The old form of a report.
fn old_report(button: u8, row: u8, column: u8) -> Vec<u8> {
    [b"\x1B[M", &[32 + button, 32 + column, 32 + row][..]].concat()
}

#[test]
fn every_form_of_click_is_read_at_full_speed() {
    let mut seat = Seat::new(1, "\r");
    let marked = |text: String| text.bytes().map(|byte| byte | 0x80).collect();
    let clicks: [(Vec<u8>, _); 5] = [
        (click_square((14, 14)).into(), (14, 14)),
        (click_square((0, 0)).to_uppercase().into(), (0, 0)),
        (marked(click_square((9, 3))), (9, 3)),
        (
            [old_report(0, 4, 48), old_report(3, 4, 48)].concat(),
            (1, 14),
        ),
        // The finger slips.
        (b"\x1B[<0;25;10M\x1B[<0;28;11m".into(), CENTRE),
    ];
    let picture = seat.picture();
    for (click, square) in clicks {
        burst(&mut seat, Cycles(7), &click);
        assert_eq!(settle(&mut seat).cursor(), Some((square, RIGHT)));
    }
    assert!(seat.picture() == picture, "{}", seat.text());

    // The wheel, another button, a lone release, and places where there is nothing.
    let others = "\x1B[<64;5;5M\x1B[<2;5;5M\x1B[<2;5;5m\x1B[<0;5;5m".to_owned();
    let nowhere = [
        (5, 261),
        (261, 5),
        (5, 49),
        (5, 3),
        (25, 1),
        (22, 1),
        (20, 46),
        (0, 0),
    ];
    for report in nowhere
        .map(|(row, column)| click(row, column))
        .into_iter()
        .chain([others])
    {
        assert!(seat.keys(&report).picture() == picture, "{report:?}");
    }
}

#[test]
fn no_piece_of_a_mistimed_click_is_taken_for_a_key() {
    let mut seat = Seat::new(2, "\r");
    let (rack, mut rng, mut moves) = (seat.rack(), Rng::with_seed(2), 0);
    // The second click of each pair comes about when the first has been dealt with.
    for pause in (0..120).map(|step| Cycles(40_000 + 701 * step)) {
        let before = seat.cursor();
        for pause in [Cycles(0), pause] {
            let square = (rng.i32(0..15), rng.i32(0..15));
            burst(&mut seat, pause, click_square(square).as_bytes());
        }
        settle(&mut seat).says("pick a square");
        assert_eq!(
            (seat.rack(), seat.row(23).contains("Play")),
            (rack.clone(), true)
        );
        moves += usize::from(seat.cursor() != before);
    }
    assert!(moves > 100);
    let picture = seat.picture();
    assert!(seat.keys("\x0C").picture() == picture);
}

#[test]
fn no_noise_and_no_reset_corrupts_a_game() {
    let mut rng = Rng::with_seed(3);
    let mut seat = Seat::new(3, "\r");
    for round in 0..24 {
        for _ in 0..12 {
            let noise = match rng.u8(..6) {
                // But for those that end the game, or save it.
                0 => vec![rng.u8(..), rng.u8(..)],
                1 => click(rng.i32(1..23), rng.i32(1..50)).into(),
                2 => click(3, 3).as_bytes()[rng.usize(..18)..].into(),
                _ => vec![*rng.choice(b"1\r\r\r\x08\x1B ?AEYN234567").unwrap()],
            };
            let is_safe = |byte: &u8| !b"89".contains(&(byte & 0x7F)) || noise[0] == 0x1B;
            let noise = Vec::from_iter(noise.iter().copied().filter(is_safe));
            burst(&mut seat, Cycles(rng.u64(..400_000)), &noise);
        }
        if round % 4 == 0 {
            seat.reset_and_go_on();
        }
        settle(&mut seat).keys("\x1B").keys("\x1B");
        if seat.is_over() {
            break;
        }
        let picture = seat.keys("\x0C").picture();
        seat.unseen();
        // The way back checks the whole record, and works the game out again.
        let (board, scores, rack) = (seat.board(), seat.scores(), seat.rack());
        assert!(seat.picture() == picture);
        seat.reset_and_go_on();
        assert_eq!(
            (seat.board(), seat.scores(), seat.rack()),
            (board, scores, rack)
        );
        seat.keys(if round % 3 == 0 { "1\r" } else { "" });
    }
    assert!(seat.board().tiles().len() > 10);
}
