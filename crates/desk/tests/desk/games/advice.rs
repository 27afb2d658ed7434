//! The status line gives no advice that has stopped being true.

use kim1_desk::{Action, Errand, Front, TapeKey};

use crate::seat::{Memory, Seat, order};

#[track_caller]
fn stops_saying(seat: &mut Seat, advice: &str, change: impl FnOnce(&mut Seat)) {
    seat.wait(20);
    seat.says(advice);
    change(seat);
    seat.wait(20);
    let status = seat.desk.view().status;
    assert!(!status.contains(advice) && !status.is_empty(), "{status:?}");
}

#[test]
fn advice_goes_once_it_has_been_taken() {
    let mut seat = Seat::new(Front::Window);
    stops_saying(&mut seat, "Nothing is loaded", |seat| seat.click("AD"));
    seat.says("then DA and its bytes");
    seat.desk.act(Action::Browse(Errand::Open));
    stops_saying(&mut seat, "Click a file", |seat| {
        seat.desk.act(Action::Close)
    });
    seat.desk.act(Action::SaveProgram);
    stops_saying(&mut seat, "Choose the bytes", |seat| {
        seat.desk.act(Action::Close)
    });
    seat.desk.act(Action::SaveRanges(vec![0x0200..=0x0201]));
    stops_saying(&mut seat, "Choose a format", |seat| {
        seat.desk.act(Action::Close)
    });
    seat.desk.act(Action::Tape(TapeKey::Record));
    stops_saying(&mut seat, "Recording onto", |seat| {
        seat.desk.act(Action::Tape(TapeKey::Stop))
    });

    let files = Memory::default();
    files
        .source("spin.s", "start: jsr SCANDS\njmp start")
        .write("text.txt", "0200 0201 ");
    let mut seat = Seat::with(Front::Window, &files, &order(&["spin.s"]));
    stops_saying(&mut seat, "Press GO", |seat| seat.click("GO"));
    seat.says("spin.s");
    seat.desk.act(Action::Jumper);
    seat.desk.act(Action::Take(Errand::Send, "text.txt".into()));
    stops_saying(&mut seat, "The teletype types", |seat| seat.wait(3000));
    seat.desk.act(Action::ResetTeletype);
    stops_saying(&mut seat, "Type an address", |seat| seat.types("G"));
    seat.desk.act(Action::Jumper);
    stops_saying(&mut seat, "Tab puts the program back", |seat| {
        seat.click("1")
    });
}

#[test]
fn a_game_is_advised_on_at_each_step() {
    let mut seat = Seat::new(Front::Window).plays("kimdle");
    stops_saying(&mut seat, "Press any key", |seat| seat.rattles("."));
    stops_saying(&mut seat, "Guess 1 of 6", |seat| seat.rattles("fffff"));
    stops_saying(&mut seat, "Type five letters", |seat| {
        seat.rattles(&"f".repeat(25))
    });
    stops_saying(&mut seat, "Any key starts another", |seat| seat.click("RS"));
    seat.says("The KIM-1 is reset");
    stops_saying(&mut seat, "starts the game again", |seat| {
        seat.click("AD 0 2 0 0 GO")
    });
    stops_saying(&mut seat, "Press any key", |seat| {
        seat.desk.act(Action::Play("cryptogram"))
    });
}
