//! The table of known programs. We have none of them, so each is stood in for by bytes that have
//! been made to have its sums.

use kim1_desk::load::{Guessing, Loader, Order, Plan, Source, StartFrom};
use kim1_desk::{Action, Chord, Errand, Front};
use kim1_formats::{Format, Image, WriteOptions};
use kim1_workbench::{Choice, Ram};
use serde_json::Value;

use crate::seat::{Memory, Seat, order};

const TABLE: &str = include_str!("../../../src/load/guess/known-programs.json");

fn rows() -> Vec<Value> {
    serde_json::from_str(TABLE).unwrap()
}

fn row(title: &str) -> Value {
    rows()
        .into_iter()
        .find(|row| row["title"] == title)
        .unwrap()
}

fn hex(text: &str) -> u32 {
    u32::from_str_radix(text, 16).unwrap()
}

fn strings(list: &Value) -> Vec<&str> {
    let items = list.as_array().into_iter().flatten();
    items.map(|item| item.as_str().unwrap()).collect()
}

/// 28 NOPs, and the four bytes that bring their CRC-32 to this.
fn forged(sum: u32) -> Vec<u8> {
    let back_a_bit = |state: u32, _| match state >> 31 {
        1 => (state ^ 0xEDB8_8320) << 1 | 1,
        _ => state << 1,
    };
    let last = (0..32).fold(!sum, back_a_bit) ^ !crc32fast::hash(&[0xEA; 28]);
    [&[0xEA; 28][..], &last.to_le_bytes()].concat()
}

/// All of its parts, with these of its signatures in them.
fn stand_in(
    row: &Value,
    signatures: impl std::slice::SliceIndex<[Value], Output = [Value]>,
) -> Image {
    let mut image = Image::default();
    for (first, last) in strings(&row["needs"])
        .iter()
        .flat_map(|part| part.split_once('-'))
    {
        let length = (hex(last) - hex(first) + 1) as usize;
        image
            .insert(hex(first) as u16, &vec![0xEA; length])
            .unwrap();
    }
    for signature in &row["signature"].as_array().unwrap()[signatures] {
        let [at, sum] = ["at", "crc32"].map(|key| hex(signature[key].as_str().unwrap()));
        image.insert(at as u16, &forged(sum)).unwrap();
    }
    image
}

fn file(image: &Image, format: Format) -> Vec<u8> {
    kim1_formats::write(image, format, &WriteOptions::default()).unwrap()
}

fn plan(files: &[(&str, Vec<u8>)], change: impl FnOnce(&mut Order)) -> Plan {
    let memory = Memory::default();
    for (name, bytes) in files {
        memory.write(name, bytes.clone());
    }
    let mut order = order(&Vec::from_iter(files.iter().map(|file| file.0)));
    change(&mut order);
    Loader::new(&memory).plan(&order).unwrap()
}

fn said(plan: &Plan) -> String {
    String::from_iter(plan.findings.iter().map(|finding| format!("{finding}\n")))
}

/// The options that the table would give for a plan's machine.
fn options(plan: &Plan) -> Vec<String> {
    let option = |choice| match choice {
        Choice::Teletype => Some("--tty".into()),
        Choice::Ram(ram) => Some(format!("--ram {ram}")),
        Choice::K1008(at) => Some(format!("--k1008 {at:04X}")),
        Choice::TimerToNmi => Some("--timer-to nmi".into()),
        Choice::TimerToIrq => Some("--timer-to irq".into()),
        Choice::Poke(at, bytes) => {
            Some(format!("--poke {at:04X}={:02X}{:02X}", bytes[0], bytes[1]))
        }
        _ => None,
    };
    plan.choices().into_iter().filter_map(option).collect()
}

#[test]
fn each_is_known_by_either_sum_in_any_format_and_at_any_address() {
    assert_eq!(rows().len(), 85);
    for row in rows() {
        for n in 0..row["signature"].as_array().unwrap().len() {
            let image = stand_in(&row, n..=n);
            let lowest = *image.span().unwrap().start();
            let mut files = vec![
                ("a.ptp", file(&image, Format::Ptp)),
                (
                    "a.s19",
                    file(&image.moved_to(0x8005).unwrap(), Format::Srec),
                ),
            ];
            if image.segments().len() == 1 {
                let raw = file(&image, Format::Raw);
                if lowest <= 0x2000 {
                    let header = (lowest + 0x4000).to_le_bytes();
                    files.push(("k.bin", [&header, &raw[..]].concat()));
                }
                files.push(("a.bin", raw));
            }
            for file in files {
                let (name, plan) = (file.0, plan(&[file], |_| {}));
                let card = plan.card.unwrap_or_else(|| panic!("{name}: {row}"));
                assert_eq!(card.title(), row["title"], "{name}");
                assert_eq!(card.author, row["author"].as_str());
                assert!(card.text.lines().all(|line| line.len() <= 60));
                assert!(
                    card.text
                        .replace('\n', " ")
                        .contains(row["how"].as_str().unwrap())
                );
                assert!(plan.setup.image == image, "{name}: {row}");
                let start = hex(row["start"].as_str().unwrap()) as u16;
                assert_eq!(
                    (plan.setup.start, plan.start_from),
                    (Some(start), StartFrom::Known)
                );
                let (mut given, wanted) = (options(&plan), strings(&row["options"]).join(" "));
                given.retain(|it| wanted.contains("--ram") || !it.starts_with("--ram"));
                assert_eq!(given.join(" "), wanted, "{name}: {row}");
                assert!(!said(&plan).contains("comes in parts"));
            }
        }
    }
}

#[test]
fn raw_parts_go_where_the_program_lacks_them_and_a_missing_one_is_named() {
    let whole = stand_in(&row("Microchess"), ..);
    let names = ["a.bin", "b.bin", "c.bin", "d.bin", "e.bin", "f.bin"];
    let parts = whole
        .segments()
        .into_iter()
        .rev()
        .map(|part| part.bytes().to_vec());
    let files = Vec::from_iter(names.into_iter().zip(parts));
    assert!(plan(&files, |_| {}).setup.image == whole);
    let said = said(&plan(&files[1..], |_| {}));
    assert!(said.contains("nothing is loaded at 1780-17E5;"), "{said}");
}

#[test]
fn a_module_wins_over_what_it_runs_on() {
    let [please, tipsy] = ["PLEASE", "PLEASE, module 3: Tipsy"].map(row);
    let module = Image::from_bytes(0x0010, &forged(0xD98E_C1EC)).unwrap();
    let files = [(&stand_in(&please, ..), "a.ptp"), (&module, "b.ptp")];
    let plan = plan(
        &files.map(|(it, name)| (name, file(it, Format::Ptp))),
        |_| {},
    );
    assert_eq!(plan.card.unwrap().title(), tipsy["title"]);
}

#[test]
fn a_collection_is_neither_moved_nor_set_up() {
    let rom = ["Quick", "Clock"].map(|title| file(&stand_in(&row(title), ..1), Format::Raw));
    let plan = plan(&[("rom.bin", rom.concat())], |_| {});
    assert_eq!(
        (plan.card, plan.choices()),
        (None, vec![Choice::Start(0x0200)])
    );
    assert!(said(&plan).contains("a collection of programs: Clock; Quick"));
}

#[test]
fn a_known_utility_does_not_take_over_the_program_beside_it() {
    let hypertape = file(&stand_in(&row("Hypertape"), ..), Format::Ptp);
    let game = b"0200: A9 11 85 F9 20 1F 1F 4C 04 02\n".to_vec();
    let plan = plan(&[("h.ptp", hypertape), ("game.txt", game)], |_| {});
    assert_eq!((plan.card, plan.setup.start), (None, Some(0x0200)));
}

#[test]
fn hardware_is_fitted_or_named() {
    for (title, fitted, phrase) in [
        ("Piano Keyboard", Choice::Switches, "makes sound"),
        (
            "MicroBART",
            Choice::Switches,
            "not emulated: analogue input\n",
        ),
        ("K-1002 four-voice player", Choice::Dac, "makes sound"),
    ] {
        let program = file(&stand_in(&row(title), ..), Format::Ptp);
        let plan = plan(&[("a.ptp", program)], |_| {});
        assert!(plan.resolved().contains(&fitted), "{title}");
        assert!(said(&plan).contains(phrase), "{}", said(&plan));
    }
}

#[test]
fn the_users_wishes_win() {
    let basic = [(
        "a.bin",
        file(&stand_in(&row("Tiny BASIC (at 2000)"), ..), Format::Raw),
    )];
    let ram = Ram::Ranges(vec![0x2000..=0x3FFF]);
    let wished = plan(&basic, |Order { wishes, .. }| {
        (wishes.setup.start, wishes.ram) = (Some(0x2003), Some(ram.clone()));
        wishes.setup.pokes.insert(0x2007, &[1, 2]).unwrap();
        wishes.guessing = Guessing::SparingTheKeypad;
    });
    let poke = Choice::Poke(0x200A, vec![0xA0, 0x1E]);
    assert_eq!(wished.resolved(), [Choice::At(None, 0x2000), poke]);
    assert!(said(&wished).contains("uses the teletype"));

    let placed = plan(&basic, |order| match &mut order.sources[0] {
        Source::File(named) => named.at = Some(0x3000),
        _ => unreachable!(),
    });
    assert_eq!(placed.setup.start, Some(0x3000));
    assert!(said(&placed).contains("which was built for 2000"));

    let plain = plan(&basic, |order| order.wishes.guessing = Guessing::Off);
    assert_eq!((plain.card, plain.setup.start), (None, Some(0x0200)));
}

#[test]
fn its_card_lies_beside_the_board_and_comes_back_with_a_snapshot() {
    let mut seat = Seat::new(Front::Window);
    seat.files
        .write("w.ptp", file(&stand_in(&row("Wumpus"), ..), Format::Ptp));
    seat.desk.act(Action::Take(Errand::Open, "w.ptp".into()));
    seat.says("This is Wumpus, by Stan Ockers. Press GO to run from 0305.");
    let card = seat.desk.view().manual.unwrap();
    assert!(card.starts_with("Wumpus\n\nBy Stan Ockers. The First Book of KIM, 1977.\n\n"));
    seat.key(Chord::F(5));
    seat.desk.act(Action::Play("kimdle"));
    seat.desk.act(Action::Take(Errand::Open, "w-1.snap".into()));
    assert_eq!(seat.desk.view().manual, Some(card));
}

#[test]
fn open_gathers_the_parts_of_a_program_and_nothing_else() {
    let mut seat = Seat::new(Front::Window);
    for (n, part) in stand_in(&row("Wumpus"), ..).segments().iter().enumerate() {
        seat.files.write(format!("{n}.bin"), part.bytes());
    }
    seat.files
        .write("other.txt", "0200: A9 11 85 F9 20 1F 1F 4C 04 02\n");
    for (name, files, lacks) in [
        ("1.bin", 1, None),
        ("2.bin", 2, Some("nothing is loaded at 0000-00BF;")),
        ("0.bin", 3, None),
        ("other.txt", 1, None),
        (
            "2.bin",
            1,
            Some("nothing is loaded at 0000-00BF, 0100-01A7;"),
        ),
        (
            "2.bin",
            1,
            Some("nothing is loaded at 0000-00BF, 0100-01A7;"),
        ),
    ] {
        seat.desk.act(Action::Take(Errand::Open, name.into()));
        let status = seat.desk.view().status;
        assert_eq!(status.matches("Loaded ").count(), files, "{status}");
        assert_eq!(
            status.contains(lacks.unwrap_or("in parts")),
            lacks.is_some(),
            "{status}"
        );
    }
}

#[test]
fn a_copy_of_a_bundled_program_has_its_start_and_no_guess() {
    for bundled in kim1_desk::load::every_bundled() {
        let (files, mut image) = (
            Memory::default(),
            kim1_desk::load::Program::bundled(bundled).image,
        );
        image.start = None;
        let tape = kim1_formats::write(&image, Format::Ptp, &WriteOptions::default());
        let plan = Loader::new(files.write("a.ptp", tape.unwrap())).plan(&order(&["a.ptp"]));
        let (plan, name) = (plan.unwrap(), bundled.name);
        assert_eq!(
            (plan.setup.start, plan.start_from),
            (Some(bundled.start), StartFrom::Known),
            "{name}"
        );
        assert!(
            plan.notices
                .iter()
                .all(|it| !it.to_string().contains("guess")),
            "{name}"
        );
    }
}
