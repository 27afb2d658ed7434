//! Changing the machine without leaving it.

use kim1_board::{Interrupt, Processor};
use kim1_desk::{Action, Arrow, Body, Chord, Errand, Focus, Front, Puzzle, Setting};
use kim1_workbench::Ram;

use crate::seat::{Memory, Seat, order};

pub(crate) fn chosen(seat: &Seat) -> Vec<String> {
    let entries = seat.desk.settings().entries.into_iter();
    entries
        .filter(|it| it.is_marked)
        .map(|it| it.name)
        .collect()
}

/// Clicks the first choice of this name in this row.
pub(crate) fn choose(seat: &mut Seat, row: &str, name: &str) {
    let Some(Body::Settings(settings)) = seat.desk.view().dialog.map(|it| &it.body) else {
        panic!("the settings are not open");
    };
    let row = settings.rows.iter().find(|it| it.name == row).unwrap();
    let index = row
        .entries
        .clone()
        .find(|&it| settings.entries[it].name == name);
    seat.desk.act(Action::Choose(Some(index.unwrap())));
}

#[test]
fn every_part_can_be_changed_and_what_was_keyed_in_stays() {
    let mut seat = Seat::new(Front::Window);
    seat.click("0 2 0 0 DA 4 2");
    seat.key(Chord::Ctrl('u'));
    assert_eq!(
        chosen(&seat),
        [
            "1K",
            "6502",
            "kim1's own",
            "None",
            "No wire",
            "None",
            "Warm",
            "None",
            "Nothing",
            "ASCII"
        ]
    );
    assert_eq!(seat.desk.settings().command_line, "kim1");
    for (row, name) in [
        ("K-1008 card", "4000"),
        ("RAM", "5K"),
        ("Processor", "65C02"),
        ("Teletype", "300"),
        ("Timer", "To NMI"),
        ("Start", "Cold"),
    ] {
        choose(&mut seat, row, name);
    }
    assert_eq!(
        chosen(&seat)[..7],
        ["5K", "65C02", "kim1's own", "300", "To NMI", "4000", "Cold"]
    );
    assert_eq!(
        seat.desk.settings().command_line,
        "kim1 --tty --baud 300 --ram 5k --k1008 4000 --cpu 65c02 --timer-to nmi --cold"
    );
    let view = seat.desk.view();
    assert_eq!(
        (
            view.machine.processor(),
            view.machine.timer_wire(),
            view.k1008
        ),
        (Processor::Cmos, Some(Interrupt::Nmi), Some(0x4000))
    );
    assert_eq!(seat.peek(0x0200), 0x42);
    assert!((0x0300..0x0310).any(|at| seat.peek(at) != 0));
}

#[test]
fn a_setting_holds_for_the_next_program_unless_it_is_put_back() {
    let files = Memory::default();
    files.source("my game.s", "inc $10\njmp START");
    let mut seat = Seat::with(Front::Window, &files, &order(&["my game.s"]));
    seat.click("GO");
    let (before, set) = (
        seat.bytes(),
        Action::Set(Setting::Processor(Processor::NmosWithoutRor)),
    );
    seat.desk.act(set.clone());
    assert_eq!(
        seat.desk.settings().command_line,
        "kim1 'my game.s' --cpu 6502-no-ror"
    );
    seat.desk.act(Action::Remedy);
    assert_eq!(seat.bytes(), before);
    seat.desk.act(Action::Play("kimdle"));
    assert_eq!(seat.desk.settings().command_line, "kim1 play kimdle");
    seat.desk.act(set);
    seat.desk
        .act(Action::Take(Errand::Open, "my game.s".into()));
    assert_eq!(
        seat.desk.view().machine.processor(),
        Processor::NmosWithoutRor
    );
}

#[test]
fn too_little_ram_is_refused_and_the_machine_stays() {
    let files = Memory::default();
    files.write("high.txt", "0800: 4C 00 08\n");
    let mut seat = Seat::with(Front::Window, &files, &order(&["high.txt"]));
    let before = seat.bytes();
    seat.desk.act(Action::Set(Setting::Ram(Ram::Stock)));
    seat.says("has no RAM at 0800");
    assert_eq!(seat.bytes(), before);
}

#[test]
fn a_rom_comes_from_a_file_and_can_be_chosen_again() {
    let (mut seat, mut rom) = (Seat::new(Front::Window), *kim1_roms::MONITOR);
    rom[0x3F0] ^= 0xFF;
    seat.files
        .write("other.rom", rom)
        .write("short.rom", [0; 5]);
    seat.desk.act(Action::Settings);
    choose(&mut seat, "ROM", "From a file...");
    seat.desk.act(Action::Take(Errand::Rom, "short.rom".into()));
    seat.says("it has 5 bytes");
    seat.desk.act(Action::Take(Errand::Rom, "other.rom".into()));
    assert_eq!(seat.desk.settings().command_line, "kim1 --rom other.rom");
    for (name, byte) in [("kim1's own", !rom[0x3F0]), ("other.rom", rom[0x3F0])] {
        choose(&mut seat, "ROM", name);
        assert_eq!(seat.peek(0x1BF0), byte);
    }
}

#[test]
fn the_keyboard_alone_changes_a_setting() {
    let mut seat = Seat::new(Front::Terminal);
    seat.key(Chord::F(2));
    seat.types("m2");
    for arrow in [Arrow::Down, Arrow::Right, Arrow::Right, Arrow::Right] {
        seat.key(Chord::Arrow(arrow));
    }
    seat.key(Chord::Enter);
    assert_eq!(chosen(&seat)[0], "1K");
    assert_eq!(
        (&*chosen(&seat)[1], seat.desk.focus()),
        ("65C02", Focus::List)
    );
}

#[test]
fn bytes_that_a_setting_costs_are_owned_up_to() {
    let mut seat = Seat::new(Front::Window);
    seat.desk.act(Action::Set(Setting::Ram(Ram::FiveK)));
    seat.wait(100);
    seat.click("AD 0 3 F F DA 1 1 + 2 2 + 3 3");
    seat.desk.act(Action::Set(Setting::Ram(Ram::Stock)));
    seat.says("but has lost what was at 0400-0401.");
    seat.wait(500);
    assert_eq!(seat.desk.view().verdict.detail, "1 of 768 bytes");
    seat.desk.act(Action::SaveProgram);
    assert!(!seat.names().concat().contains("0401"));

    let files = Memory::default();
    files.source("a.s", "jmp START");
    let mut seat = Seat::with(Front::Window, &files, &order(&["a.s"]));
    seat.click("AD 0 3 0 0 DA 1 2");
    seat.desk.act(Action::Set(Setting::Ram(Ram::FiveK)));
    seat.says("What you keyed in has gone");
    seat.desk.act(Action::Remedy);
    assert_eq!(seat.peek(0x0300), 0x12);
}

#[test]
fn a_game_that_was_continued_is_still_that_game_after_a_setting() {
    let files = Memory::default();
    let mut seat = Seat::keeping(Front::Window, &files, &[], 0).plays("kimdle-az");
    seat.types("ab");
    seat.quit();
    let mut seat = Seat::keeping(Front::Window, &files, &[], 1);
    seat.desk.act(Action::Remedy);
    seat.desk.act(Action::Set(Setting::Ram(Ram::SixtyFourK)));
    seat.says("with its memory as it was");
    seat.wait(100);
    assert!(seat.score().title.starts_with("KIMdle A to Z"));
}

#[test]
fn the_puzzle_is_in_the_command_line_and_outlasts_a_setting() {
    let mut seat = Seat::new(Front::Window);
    seat.desk.act(Action::Play("kimdle-az"));
    seat.desk.choose_puzzle(Puzzle::Number(137)).unwrap();
    seat.desk.act(Action::Set(Setting::Ram(Ram::SixtyFourK)));
    seat.wait(3000);
    assert!(
        seat.desk
            .view()
            .score
            .unwrap()
            .title
            .ends_with("puzzle 137")
    );
    let line = seat.desk.settings().command_line;
    assert_eq!(line, "kim1 play kimdle-az --puzzle 137 --ram 64k");
}
