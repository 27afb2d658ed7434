//! Keying a program in by hand, with the debugger's pane open.

use kim1_desk::{Action, Chord, DebugAction, Front, KeypadMode, Pane, Scroll};
use kim1_formats::{Format, Image, ReadOptions, WriteOptions};
use kim1_workbench::Register;

use crate::seat::Seat;

/// Counts X down from 3, adding to 0010 by a subroutine, and returns to the monitor.
const LOOP: [u8; 14] = [
    0xA2, 0x03, 0x20, 0x0B, 0x02, 0xCA, 0xD0, 0xFA, 0x4C, 0x4F, 0x1C, 0xE6, 0x10, 0x60,
];

fn go_to(seat: &mut Seat, address: &str) {
    seat.click("AD");
    seat.types(address);
}

fn keyed(bytes: &[u8]) -> Seat {
    let mut seat = Seat::new(Front::Window);
    seat.key(Chord::Ctrl('e'));
    go_to(&mut seat, "0200");
    seat.click("DA");
    seat.types(&Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join("+"));
    seat
}

fn memory(seat: &Seat, length: u16) -> Vec<u8> {
    (0x0200..0x0200 + length).map(|at| seat.peek(at)).collect()
}

#[test]
fn the_pane_follows_the_leds_and_disassembles_what_goes_in() {
    let mut seat = keyed(&LOOP[..4]);
    let keying = seat.pane().keying.unwrap();
    assert_eq!(
        (keying.address, keying.mode),
        (0x0203, Some(KeypadMode::Data))
    );
    assert_eq!(seat.current_row().text, "jsr $000B");
    seat.types("+02");
    assert_eq!(seat.current_row().text, "jsr $020B");
    // The monitor's return addresses, just before the program, are not read as code that runs into it.
    seat.desk.act(Action::Scroll(Pane::Code, Scroll::Rows(-6)));
    assert!(seat.pane().code.iter().any(|row| row.text == "ldx #$03"));
    go_to(&mut seat, "1F1F");
    assert_eq!(seat.pane().keying.unwrap().mode, Some(KeypadMode::Address));
    assert_eq!(seat.pane().memory[0].address, 0x1F18);
}

#[test]
fn each_single_step_shows_the_saved_registers_which_can_be_changed() {
    let mut seat = keyed(&LOOP);
    go_to(&mut seat, "0200");
    seat.desk.act(Action::Sst);
    seat.click("GO");
    assert_eq!(seat.changes(), "PC=202 X=3");
    seat.click("GO");
    assert_eq!(seat.changes(), "PC=20B S=FD");
    assert_eq!(seat.pane().calls[0].address, 0x0202);
    let set = DebugAction::SetRegister(Register::X, 0x41);
    seat.desk.act(Action::Debug(set));
    seat.click("GO GO GO");
    assert_eq!(seat.changes(), "PC=206 X=40");
}

#[test]
fn the_pane_has_the_checksums_of_the_printed_page_until_a_byte_is_wrong() {
    let mut image = Image::from_bytes(0x0200, &LOOP).unwrap();
    image.start = Some(0x0200);
    let mut options = WriteOptions::default();
    options.checksums = true;
    let file = kim1_formats::write(&image, Format::Dump, &options).unwrap();
    let read = kim1_formats::read_bytes(&file, &ReadOptions::default()).unwrap();
    assert_eq!((read.image, read.warnings), (image, vec![]));
    let page = String::from_utf8(file).unwrap();
    // 02 + A2 + 3*03 + 5*20 + 7*0B + 9*02 + 11*CA + 13*D0 + 15*FA, in the low byte.
    assert!(
        page.contains("0200: A2 03 20 0B 02 CA D0 FA  ; 90\n"),
        "{page}"
    );
    assert!(page.contains("press AD, key 0200 and press GO"));

    let agreeing = |seat: &Seat| {
        let rows = seat.pane().memory.iter().filter_map(|row| {
            let line = page
                .lines()
                .find(|it| it.starts_with(&format!("{:04X}:", row.address)))?;
            line.ends_with(&format!("; {:02X}", row.checksum?))
                .then_some(row.address)
        });
        Vec::from_iter(rows)
    };
    assert_eq!(agreeing(&keyed(&LOOP)), [0x0200, 0x0208]);
    let mut swapped = LOOP;
    swapped.swap(9, 10);
    assert_eq!(agreeing(&keyed(&swapped)), [0x0200]);
}

#[test]
fn bytes_that_are_inserted_or_removed_warn_of_what_crosses_them_and_offer_to_mend_it() {
    let mut seat = keyed(&LOOP);
    go_to(&mut seat, "0205");
    seat.types("ii");
    seat.says("JSR at 0202 wants 020D; BNE at 0208 wants 0202.");
    seat.key(Chord::F(10));
    seat.says("Mended 2 instructions");
    // As an assembler has it with two NOPs before the DEX.
    let source = "ldx #3\nl: jsr s\nnop\nnop\ndex\nbne l\njmp START\ns: inc $10\nrts";
    let files = crate::seat::Memory::default();
    let order = crate::seat::order(&["a.s"]);
    let assembled = Seat::with(Front::Window, files.source("a.s", source), &order);
    assert_eq!(memory(&seat, 16), memory(&assembled, 16));

    seat.types("xx");
    seat.key(Chord::F(10));
    assert_eq!(memory(&seat, 16), [&LOOP[..], &[0, 0]].concat());
}

#[test]
fn a_shift_that_crosses_nothing_is_quiet_and_one_with_no_room_is_refused() {
    let mut seat = keyed(&[0xA9, 0x01, 0x4C, 0x4F, 0x1C]);
    go_to(&mut seat, "0202");
    seat.types("i");
    assert_eq!(memory(&seat, 6), [0xA9, 0x01, 0xEA, 0x4C, 0x4F, 0x1C]);
    assert_eq!(seat.desk.view().offer, None);
    go_to(&mut seat, "03FF");
    seat.types("i");
    seat.says("nothing has been loaded or keyed in at 03FF");
    seat.click("DA 6 0");
    seat.types("i");
    seat.says("would run into 0400");
    assert_eq!(seat.peek(0x03FF), 0x60);
}
