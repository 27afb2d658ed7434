//! Plugging things in without leaving the desk.

use kim1_board::{Device, Pin};
use kim1_desk::{Action, Errand, Front, pixels};
use kim1_panel::{Control, Panel};

use crate::seat::{Memory, Seat, order};
use crate::settings::{choose, chosen};

fn add_card(seat: &mut Seat, name: &str) {
    choose(seat, "ROM card", "Add a file...");
    seat.desk.act(Action::Take(Errand::RomCard, name.into()));
}

#[test]
fn a_dump_is_given_a_place_and_can_be_moved_and_taken_out() {
    let mut seat = Seat::new(Front::Window);
    seat.files
        .write("a.bin", [0xEA; 0x20])
        .write("b.bin", [0x60; 0x20]);
    seat.click("0 2 0 0 DA 4 2");
    seat.desk.act(Action::Settings);
    choose(&mut seat, "RAM", "64K");
    add_card(&mut seat, "a.bin");
    add_card(&mut seat, "b.bin");
    assert_eq!(
        [0x0200, 0xA000, 0xE000].map(|at| seat.peek(at)),
        [0x42, 0xEA, 0x60]
    );
    choose(&mut seat, "Card at", "A000");
    seat.says("a ROM card at A000-A01F would overlap the ROM card a.bin at A000-A01F");
    choose(&mut seat, "Card at", "1AA0");
    let shown = chosen(&seat);
    assert_eq!(
        [&shown[0], &shown[2], &shown[7]],
        ["64K", "kim1's own", "a.bin + b.bin"]
    );
    assert_eq!(
        seat.desk.settings().command_line,
        "kim1 --rom-card a.bin --at A000 --rom-card b.bin --at 1AA0 --ram 64k"
    );
    choose(&mut seat, "ROM card", "None");
    let machine = seat.desk.view().machine;
    assert_eq!(machine.decode(0xA000).0, Device::Ram);
    assert!(machine.monitor() == *kim1_roms::MONITOR && machine.peek(0x0200) == 0x42);
}

#[test]
fn what_is_plugged_in_stays_for_the_next_program() {
    let mut seat = Seat::new(Front::Window);
    seat.files.write("card.txt", "F000: DB 00 00\n");
    seat.files.source("show.s", "lda $F000\njsr $1EA0\njmp *");
    seat.desk.act(Action::Settings);
    add_card(&mut seat, "card.txt");
    choose(&mut seat, "User port", "Both");
    choose(&mut seat, "Characters", "Code page 437");
    assert!(seat.desk.view().sound);
    seat.desk.act(Action::Open(vec!["show.s".into()]));
    seat.types("G");
    seat.wait(500);
    assert!(seat.paper().ends_with("G█"), "{}", seat.paper());
    let line = seat.desk.settings().command_line;
    assert_eq!(
        line,
        "kim1 show.s --rom-card card.txt --at F000 --switches --dac --charset cp437"
    );
}

#[test]
fn each_switch_in_the_window_works_its_own_pin_and_is_wound_back() {
    let (files, mut order) = (Memory::default(), order(&[]));
    order.wishes.setup.switches = true;
    let mut seat = Seat::with(Front::Window, &files, &order);
    let (mut scenery, mut panel) = (pixels::Scenery::default(), Panel::new());
    seat.wait(100);
    for pin in Pin::all() {
        let scene = scenery.scene(&seat.desk.view(), None);
        let size = scene.natural_size();
        assert!(!panel.is_current(size, &scene), "{pin}");
        panel.draw(size, &scene);
        let (x, y) = scene.area(size, Control::Switch(pin)).unwrap().centre();
        assert_eq!(seat.desk.view().machine.lamp(pin), Some(0.0));
        seat.desk
            .act(panel.hit(x, y).and_then(pixels::action).unwrap());
        assert_eq!(seat.desk.view().machine.lamp(pin), Some(1.0));
    }
    seat.wait(100);
    assert_eq!([0x1700, 0x1702].map(|at| seat.peek(at)), [0xFF, 0xFF]);
    seat.command("back 160ms");
    assert_eq!([0x1700, 0x1702].map(|at| seat.peek(at)), [0x00, 0x40]);
}

#[test]
fn with_no_other_program_the_monitor_shows_the_card_wherever_it_goes() {
    let mut seat = Seat::new(Front::Window);
    seat.files.write("a.bin", [0x38, 0xB0, 0xFE]);
    seat.desk.act(Action::Settings);
    add_card(&mut seat, "a.bin");
    seat.wait(200);
    assert_eq!(seat.leds(), "A000 38");
    choose(&mut seat, "Card at", "C000");
    seat.wait(200);
    assert_eq!(seat.leds(), "C000 38");
}
