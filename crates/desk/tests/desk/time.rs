//! Speed, pause, rewind, snapshots and the recorder, which are the same in every front end.

use kim1_board::Cycles;
use kim1_desk::load::Loader;
use kim1_desk::{Action, Chord, Front, RunState};

use crate::seat::{Seat, order};

const FRONTS: [Front; 2] = [Front::Window, Front::Terminal];

/// Emulated milliseconds in a second of the wall clock's.
fn pace(seat: &mut Seat) -> u64 {
    seat.wait(50);
    let before = seat.cycles();
    seat.wait(1000);
    ((seat.cycles() - before).0 + 500) / 1000
}

#[test]
fn the_speed_key_goes_round_and_pause_stops_the_clock() {
    for front in FRONTS {
        let mut seat = Seat::new(front);
        let paces = [8, 8, 8, 8, 8, 6, 6].map(|key| {
            seat.key(Chord::F(key));
            pace(&mut seat)
        });
        assert_eq!(paces, [2000, 10_000, 60_000, 500, 1000, 0, 1000]);
    }
}

#[test]
fn keys_wait_for_the_end_of_a_pause() {
    let mut seat = Seat::new(Front::Window);
    seat.key(Chord::F(6));
    seat.types("12");
    seat.says("when Pause (F6) is off");
    assert_eq!(seat.leds(), "0000 00");
    seat.key(Chord::F(6));
    seat.wait(200);
    assert_eq!(seat.leds(), "0012 00");
}

#[test]
fn rewind_goes_a_second_for_a_tap_and_four_times_as_fast_as_time_while_held() {
    let mut seat = Seat::new(Front::Window);
    seat.wait(20_000);
    seat.key(Chord::F(6));
    let from = seat.cycles();
    seat.key(Chord::F(7));
    seat.says("Wound back 1.0 s.");
    seat.desk.act(Action::Rewind);
    seat.wait(2000);
    seat.desk.act(Action::EndRewind);
    seat.says("Wound back 9.0 s.");
    assert!((from - seat.cycles()).0.abs_diff(Cycles::seconds(10).0) < 1000);
    assert_eq!(seat.desk.view().state, RunState::Paused);
}

#[test]
fn snapshots_are_numbered_and_the_newest_is_restored() {
    for front in FRONTS {
        let mut seat = Seat::new(front);
        seat.key(Chord::F(9));
        seat.says("no snapshot to restore");
        seat.files.write("kim1-7.snap", "not one");
        seat.types("1");
        seat.key(Chord::F(5));
        seat.says("kim1-8.snap");

        let mut later = Seat::with(
            front,
            seat.files.write("kim1-9.snap", "nor this"),
            &order(&[]),
        );
        later.key(Chord::F(9));
        assert_eq!(later.leds(), "0001 00");
    }
}

#[test]
fn the_terminal_works_the_recorder_from_a_list() {
    let mut wanted = order(&[]);
    let pokes = &mut wanted.wishes.setup.pokes;
    pokes.insert(0x0200, &[0xC0, 0xDE]).unwrap();
    pokes
        .insert(0x17F5, &[0x00, 0x02, 0x02, 0x02, 0x07])
        .unwrap();
    let mut seat = Seat::with(Front::Terminal, &Default::default(), &wanted);
    let work = |seat: &mut Seat, keys| {
        seat.key(Chord::F(2));
        seat.types(keys);
    };
    work(&mut seat, "r3");
    seat.says("Recording onto the end of /home/tape-1.wav");
    seat.types("1800g");
    seat.wait(10_000);
    work(&mut seat, "r4");
    let saved = Loader::new(&seat.files)
        .plan(&order(&["tape-1.wav"]))
        .unwrap();
    assert!(
        saved
            .setup
            .image
            .iter()
            .eq([(0x0200, 0xC0), (0x0201, 0xDE)])
    );

    work(&mut seat, "r2");
    assert!(seat.desk.view().tape.unwrap().playing);
    work(&mut seat, "r5");
    let tape = seat.desk.view().tape.unwrap();
    assert_eq!((tape.playing, tape.position), (false, Cycles(0)));
}

#[test]
fn keys_that_come_while_go_is_being_pressed_are_not_lost() {
    for millis in [0, 20, 40, 60, 100, 140] {
        let mut seat = Seat::new(Front::Terminal);
        seat.desk.act(Action::Play("kimdle"));
        seat.wait(millis);
        seat.click("0 A B");
        seat.wait(300);
        assert_eq!(seat.leds(), "Ab88 80", "{millis}");
    }
}
