//! Saving by hand: a program as a file, and the names of snapshots.

use kim1_desk::load::Loader;
use kim1_desk::{Action, Chord, Errand, Front};

use crate::seat::{Memory, Seat, order};

fn contents(seat: &Seat, name: &str) -> Vec<(u16, u8)> {
    let plan = Loader::new(&seat.files).plan(&order(&[name])).unwrap();
    plan.setup.image.iter().collect()
}

#[test]
fn what_was_loaded_is_saved_in_every_format_as_it_now_stands() {
    let files = Memory::default();
    files.write("two.txt", "0200: A9 01 85 10\n0206: 4C 4F 1C\n");
    let mut seat = Seat::with(Front::Window, &files, &order(&["two.txt"]));
    seat.click("+ DA 4 2");
    let bytes = [0xA9, 0x42, 0x85, 0x10, 0, 0, 0x4C, 0x4F, 0x1C];
    let whole: Vec<(u16, u8)> = (0x0200..).zip(bytes).collect();
    let apart = [&whole[..4], &whole[6..]].concat();
    for entry in 0..9 {
        seat.key(Chord::Ctrl('s'));
        assert_eq!(seat.names()[0], "0200-0203, 0206-0208");
        seat.key(Chord::Enter);
        let name = seat.names()[entry].clone();
        assert!(files.read(&name).is_none(), "{name} would be replaced");
        seat.desk.act(Action::Choose(Some(entry)));
        seat.says(&name);
        let holds_one_range = ["bin", "prg", "kim", "tap"]
            .iter()
            .any(|ending| name.ends_with(ending));
        assert_eq!(
            &contents(&seat, &name),
            if holds_one_range { &whole } else { &apart },
            "{name}"
        );
    }
}

#[test]
fn a_range_and_a_name_can_be_typed() {
    let mut seat = Seat::new(Front::Terminal);
    seat.click("1 0 DA 4 2");
    seat.key(Chord::F(2));
    seat.types("p11-1");
    assert!(seat.names().is_empty(), "the range runs backwards");
    (0..3).for_each(|_| seat.key(Chord::Backspace));
    seat.types("0 11");
    seat.key(Chord::Enter);
    seat.types("mine.hex");
    seat.key(Chord::Enter);
    assert_eq!(contents(&seat, "mine.hex"), [(0x10, 0x42), (0x11, 0)]);
    assert!(seat.desk.view().dialog.is_none());
}

#[test]
fn snapshots_are_named_after_their_program_and_bring_its_manual_back() {
    let files = Memory::default();
    files.source("clock.s", "brk");
    let mut seat = Seat::with(Front::Window, &files, &order(&["clock.s"]));
    seat.key(Chord::F(5));
    seat.says("clock-1.snap");
    seat.desk.act(Action::Play("kimdle-hints"));
    (0..2).for_each(|_| seat.key(Chord::F(5)));
    seat.says("kimdle-hints-2.snap");

    let mut bare = Seat::with(Front::Window, &files, &order(&[]));
    bare.key(Chord::F(9));
    bare.says("Restored kimdle-hints-2.snap");
    assert!(bare.desk.view().manual.is_some());
    let mut clock = Seat::with(Front::Window, &files, &order(&[]));
    clock.desk.act(Action::Take(Errand::Open, "clock.s".into()));
    clock.key(Chord::F(9));
    clock.says("Restored clock-1.snap");
}
