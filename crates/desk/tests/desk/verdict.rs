//! The 768-byte verdict, as a person at the desk meets it.

use kim1_desk::{Action, Body, Chord, Front, Instrument, Setting};
use kim1_workbench::Ram;

use crate::seat::{Memory, Seat, order};

fn headline(seat: &mut Seat) -> String {
    seat.wait(500);
    seat.desk.view().verdict.headline.clone()
}

fn report(seat: &Seat) -> String {
    match &seat.desk.view().dialog.unwrap().body {
        Body::Report(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        other => panic!("{other:?}"),
    }
}

#[test]
fn it_is_there_with_no_click_and_follows_each_new_program() {
    for front in [Front::Window, Front::Terminal] {
        let mut seat = Seat::with(front, &Memory::default(), &order(&["kimdle"]));
        assert_eq!(headline(&mut seat), "Not known until run: the image fits");
        seat.click("GO");
        let playing = headline(&mut seat);
        assert!(playing.starts_with("Fits: 4"), "{playing}");
        seat.desk.act(Action::Play("scrabble"));
        assert!(seat.desk.view().verdict.outside_bytes > 50_000);
        seat.desk.act(Action::Remedy);
        assert_eq!(headline(&mut seat), playing);
    }
}

#[test]
fn the_report_names_the_instruction_and_its_line_and_counts_afresh() {
    let files = Memory::default();
    files.source("a.s", "ldx #1\nsta $03FF,x\njmp *");
    let mut seat = Seat::with(Front::Terminal, &files, &order(&["a.s"]));
    seat.click("GO");
    seat.wait(500);
    seat.key(Chord::Ctrl('f'));
    assert_eq!(seat.desk.view().instrument, Some(Instrument::Map));
    assert!(report(&seat).contains("0400 is written by 0202: sta $03FF,x (a.s, line"));
    seat.key(Chord::Esc);
    seat.click("RS AD 0 2 0 1 DA 0 0 AD 0 2 0 0");
    seat.key(Chord::Ctrl('f'));
    seat.types("c");
    assert!(report(&seat).contains("the image fits"));
    seat.key(Chord::Esc);
    seat.click("GO");
    assert_eq!(headline(&mut seat), "Fits: 9 of 768 bytes");
}

#[test]
fn what_was_keyed_in_is_offered_for_saving_and_is_still_the_program_tomorrow() {
    let files = Memory::default();
    let mut seat = Seat::keeping(Front::Window, &files, &[], 0);
    seat.click("AD 0 2 0 0 DA 4 C + 0 0 + 0 2 AD 0 2 0 0");
    seat.key(Chord::Ctrl('s'));
    assert_eq!(seat.names()[0], "0200-0202");
    seat.quit();

    let mut seat = Seat::keeping(Front::Window, &files, &[], 24);
    seat.desk.act(Action::Remedy);
    seat.click("GO");
    assert_eq!(headline(&mut seat), "Fits: 3 of 768 bytes");
}

#[test]
fn a_setting_changes_nothing_that_is_counted() {
    let set = |seat: &mut Seat, ram| {
        let before = headline(seat);
        seat.desk.act(Action::Set(Setting::Ram(ram)));
        seat.says("with its memory as it was");
        assert_eq!(headline(seat), before);
        before
    };
    let mut seat = Seat::new(Front::Window);
    assert!(set(&mut seat, Ram::FiveK).starts_with("Not known"));
    seat.click("0 2 0 0 DA 4 C + 0 0 + 0 2");
    assert_eq!(
        set(&mut seat, Ram::Stock),
        "Not known until run: the image fits"
    );
    seat.click("AD 0 2 0 0 GO");
    assert_eq!(headline(&mut seat), "Fits: 3 of 768 bytes");

    seat.desk.act(Action::Set(Setting::Ram(Ram::FiveK)));
    seat.wait(100);
    seat.click("AD 0 4 0 0 DA 4 2");
    assert!(set(&mut seat, Ram::SixtyFourK).starts_with("Does not fit: 1 byte"));
}

#[test]
fn a_bundled_program_that_is_written_for_more_memory_is_no_error() {
    let mut seat = Seat::new(Front::Window);
    for (name, memory) in [
        ("kimdle-az", "5K of RAM"),
        ("scrabble", "64K of RAM"),
        ("example-k1008", "a K-1008"),
    ] {
        seat.desk.act(Action::Play(name));
        assert!(headline(&mut seat).starts_with("Does not fit"), "{name}");
        let view = seat.desk.view();
        assert!(
            view.is_large_by_design && view.status.len() < 110,
            "{}",
            view.status
        );
        assert_eq!(view.verdict.detail, format!("it is written for {memory}"));
        seat.desk.act(Action::Verdict);
        assert!(report(&seat).contains("That is no fault"));
    }
    seat.files.source("a.s", "nop\n.res $400, 1");
    seat.desk.act(Action::Open(vec!["a.s".into()]));
    assert!(headline(&mut seat).starts_with("Does not fit"));
    assert!(!seat.desk.view().is_large_by_design);
}
