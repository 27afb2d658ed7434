//! What the command line words as a flag is a button here.

use kim1_desk::load::Guessing;
use kim1_desk::{Action, Chord, Errand, Focus, Front};
use kim1_workbench::Ram;

use crate::seat::{Memory, Seat, order};

#[track_caller]
fn accept(seat: &mut Seat, label: &str) {
    let view = seat.desk.view();
    assert_eq!(view.offer, Some(label), "{}", view.status);
    assert!(!view.status.contains("--"), "{}", view.status);
    seat.key(Chord::F(10));
    seat.wait(300);
}

fn running(source: &str) -> Seat {
    let (files, mut order) = (Memory::default(), order(&["a.s"]));
    order.wishes.guessing = Guessing::Off;
    let mut seat = Seat::with(Front::Window, files.source("a.s", source), &order);
    seat.click("GO");
    seat
}

#[test]
fn a_lost_store_offers_the_ram_and_runs_again_with_it() {
    let mut seat = running("lda #$5A\nsta $0800\njmp *");
    accept(&mut seat, "Fit 5K of RAM");
    assert_eq!(
        (seat.peek(0x0800), seat.desk.view().offer),
        (0x5A, Some("Put it back"))
    );
}

#[test]
fn more_ram_keeps_what_was_keyed_in() {
    let mut seat = Seat::new(Front::Window);
    seat.click("2 0 0 DA 8 D + 0 0 + 0 8 + 0 0 AD 0 2 0 0 GO");
    accept(&mut seat, "Fit 5K of RAM");
    assert_eq!(
        [0x200, 0x201, 0x202].map(|at| seat.peek(at)),
        [0x8D, 0x00, 0x08]
    );
    assert_eq!(seat.leds(), "0205 00");
}

#[test]
fn a_program_that_reads_the_teletype_offers_it() {
    let mut seat = running("jsr GETCH\njmp *");
    accept(&mut seat, "Connect the teletype");
    assert_eq!(seat.desk.focus(), Focus::Teletype);
}

#[test]
fn a_save_with_no_tape_offers_one() {
    let mut seat = Seat::new(Front::Window);
    seat.click("1 8 0 0 GO");
    accept(&mut seat, "Put in a cassette");
    assert_eq!(seat.names()[0], "tape-1.wav");
}

#[test]
fn a_file_that_is_refused_offers_another_way_to_load_it() {
    let (files, mut small) = (Memory::default(), order(&[]));
    files
        .write("a.txt", "Please read me\n")
        .write("high.txt", "0800: A9 01 85 02\n");
    small.wishes.ram = Some(Ram::Stock);
    let mut seat = Seat::with(Front::Window, &files, &small);
    for (name, label, leds) in [
        ("a.txt", "Read it as raw", "0200 50"),
        ("high.txt", "Fit 5K of RAM", "0800 A9"),
    ] {
        seat.desk.act(Action::Take(Errand::Open, name.into()));
        accept(&mut seat, label);
        assert_eq!(seat.leds(), leds);
    }
}

#[test]
fn a_program_that_waits_for_the_timer_is_offered_the_wire() {
    let mut seat = Seat::new(Front::Window);
    // STA 170D; JMP to itself. The handler is INC 10; JMP START.
    seat.click("0 2 0 0 DA 8 D + 0 D + 1 7 + 4 C + 0 3 + 0 2 + E 6 + 1 0 + 4 C + 4 F + 1 C");
    seat.click("AD 1 7 F E DA 0 6 + 0 2 AD 0 2 0 0 GO");
    accept(&mut seat, "Wire the timer to IRQ");
    seat.click("AD 0 2 0 0 GO");
    assert_eq!(seat.peek(0x10), 1);
}

fn opened(name: &str, bytes: impl Into<Vec<u8>>) -> Seat {
    let mut seat = Seat::new(Front::Window);
    seat.files.write(name, bytes);
    seat.desk.act(Action::Take(Errand::Open, name.into()));
    seat
}

#[test]
fn a_file_with_no_address_offers_to_go_elsewhere() {
    let mut seat = opened("a.bin", [0xA9, 0x01, 0x00]);
    accept(&mut seat, "Load it elsewhere");
    seat.types("300");
    seat.key(Chord::Enter);
    assert_eq!(seat.leds(), "0300 A9");
    // That matters less than a machine to put back.
    seat.desk.act(Action::Take(Errand::Open, "a.bin".into()));
    assert_eq!(seat.desk.view().offer, Some("Put it back"));
}

#[test]
fn a_call_into_the_middle_of_the_rom_offers_another() {
    let mut seat = running("jsr $1F21\njmp *");
    accept(&mut seat, "Choose a ROM");
    assert_eq!(seat.desk.view().dialog.unwrap().title, "ROM");
}

#[test]
fn a_speed_that_the_monitor_garbles_offers_another_from_the_start() {
    let mut order = order(&[]);
    order.wishes.baud = std::num::NonZeroU32::new(9000);
    let mut seat = Seat::with(Front::Window, &Memory::default(), &order);
    accept(&mut seat, "Use 9600 baud");
    assert!(seat.desk.settings().command_line.ends_with("--baud 9600"));
}
