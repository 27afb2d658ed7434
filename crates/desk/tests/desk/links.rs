//! Links, from one desk to another.

use std::num::NonZeroU32;
use std::path::Path;

use kim1_board::{Charset, Interrupt, Processor};
use kim1_desk::Front;
use kim1_desk::load::{Link, Loader, Order};
use kim1_formats::Image;
use kim1_workbench::Ram;

use crate::seat::{Memory, Seat, order};

const SHOW: &str = "lda #$42\nsta INH\nshow: jsr SCANDS\njmp show";

fn visit(fragment: &str) -> Seat {
    let (link, mut seat) = (Link::parse(fragment).unwrap(), Seat::new(Front::Page));
    for (name, bytes) in link.files() {
        seat.files.write(Path::new("link").join(name), bytes);
    }
    seat.desk.open_link(&link, "link".as_ref());
    seat
}

fn fragment_for(files: &Memory, order: &Order) -> String {
    let mut loader = Loader::new(files);
    let mut link = Link::of(&loader.plan(order).unwrap());
    link.enclose(&loader.assembled, files);
    link.fragment().unwrap()
}

fn refusal(fragment: &str) -> String {
    Link::parse(fragment).unwrap_err().to_string()
}

#[test]
fn a_link_gives_the_very_machine_that_it_was_made_of() {
    let changes: [fn(&mut kim1_desk::load::Wishes); 17] = [
        |_| {},
        |it| it.ram = Some(Ram::Ranges(vec![0x2000..=0x2FFF])),
        |it| it.baud = NonZeroU32::new(300),
        |it| (it.setup.tty, it.setup.lower_case) = (true, true),
        |it| (it.setup.processor, it.has_processor) = (Processor::Cmos, true),
        |it| it.setup.processor = Processor::NmosWithoutRor,
        |it| it.setup.timer_to = Some(Interrupt::Nmi),
        |it| it.setup.k1008 = Some(0xC000),
        |it| it.setup.cold = Some(u64::MAX),
        |it| it.setup.start = Some(0x0204),
        |it| it.setup.pokes.insert(0x17FA, &[1, 2]).unwrap(),
        |it| it.setup.rom[0x300] ^= 0xFF,
        |it| it.setup.traps = true,
        |it| (it.setup.switches, it.setup.dac) = (true, true),
        |it| (it.setup.charset, it.setup.unpaced) = (Charset::Cp437, true),
        |it| {
            it.setup
                .rom_cards
                .push(("a/b.bin".into(), Image::from_bytes(0x1AA0, &[1]).unwrap()))
        },
        |it| {
            it.setup
                .rom_cards
                .push((String::new(), Image::from_bytes(0xFFFA, &[2]).unwrap()))
        },
    ];
    let files = Memory::default();
    files.source("show.s", SHOW);
    // Trial runs must give this one more RAM and the teletype.
    files.source(
        "greedy.s",
        "lda #'A'\nsta $2000\nlda $2000\njsr OUTCH\njsr GETCH\nbrk",
    );
    for name in ["show.s", "greedy.s", "kimdle", "cryptogram"] {
        for (number, change) in changes.iter().enumerate() {
            let mut order = order(&[name]);
            change(&mut order.wishes);
            if Loader::new(&files).plan(&order).is_err() {
                assert_eq!((name, number), ("cryptogram", 1), "it has too little RAM");
                continue;
            }
            let here = Seat::with(Front::Page, &files, &order);
            let there = visit(&fragment_for(&files, &order));
            let [here, there] = [here, there].map(|seat| seat.desk.bench().snapshot());
            assert!(here == there, "{name}, change {number}");
        }
    }
}

#[test]
fn the_source_comes_too_without_its_folder() {
    let files = Memory::default();
    files.source("private/main.s", ".include \"lib/show.inc\"");
    files.write("private/lib/show.inc", SHOW);
    let fragment = fragment_for(&files, &order(&["private/main.s"]));
    let names = Link::parse(&fragment).unwrap().sources.into_iter();
    let names = Vec::from_iter(names.map(|(name, _)| name));
    assert_eq!(names, ["main.s", "lib/show.inc"].map(Path::new));
    let seat = visit(&fragment);
    assert_eq!(seat.desk.bench().symbols().name(0x0204), Some("show"));
}

#[test]
fn a_link_that_is_cut_anywhere_or_has_a_wrong_letter_is_refused() {
    let files = Memory::default();
    let whole = format!(
        "go&{}",
        fragment_for(files.source("a.s", SHOW), &order(&["a.s"]))
    );
    for end in 0..whole.len() {
        assert!(refusal(&whole[..end]).contains("cut short"), "at {end}");
    }
    let meaning = |text: &str| Link::parse(text).ok()?.fragment().ok();
    for at in "go&v1=".len()..whole.len() {
        let mut slipped = whole.clone();
        slipped.replace_range(at..=at, if &whole[at..=at] == "A" { "B" } else { "A" });
        assert!(meaning(&slipped).is_none_or(|it| it == whole), "at {at}");
    }
}

#[test]
fn a_mistake_in_a_typed_link_is_named() {
    for (fragment, cause) in [
        ("hex=A94", "the link's hex: \"A94\" is not bytes"),
        ("hex=A942&at=FFFF", "the link's hex: "),
        ("hex=EA&at=XYZ", "the link's at: \"XYZ\" is not an address"),
        ("hex=EA&ram=3", "the link's ram: use 1k"),
        ("play=chess", "the link asks for \"chess\""),
        ("v2=AAAA", "the link is from a later release"),
    ] {
        assert!(
            refusal(fragment).starts_with(cause),
            "{}",
            refusal(fragment)
        );
    }
}

#[test]
fn a_patch_that_is_keyed_in_is_shared_with_the_program() {
    let files = Memory::default();
    let mut seat = Seat::with(Front::Page, files.source("a.s", SHOW), &order(&["a.s"]));
    seat.click("+ DA 4 3");
    let mut friend = visit(&seat.desk.link(None).unwrap().fragment().unwrap());
    friend.wait(300);
    assert_eq!(friend.leds(), "0200 43");
}

#[test]
fn the_links_of_version_1_open() {
    let rows = Vec::from_iter(include_str!("../stored/links-1.tsv").lines().skip(1));
    assert!(rows.len() >= 4);
    for row in rows {
        let [fragment, place, wanted] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let mut seat = visit(fragment);
        seat.wait(2000);
        match place {
            "display" => assert_eq!(seat.leds(), wanted),
            _ => assert!(seat.paper().contains(wanted), "{}", seat.paper()),
        }
    }
}

#[test]
fn a_source_that_no_longer_assembles_is_shared_with_the_hardware_that_it_had() {
    let files = Memory::default();
    let clock = kim1_desk::load::whole_source(kim1_desk::load::bundled("example-clock").unwrap());
    let seat = Seat::with(Front::Page, files.write("a.s", clock), &order(&["a.s"]));
    files.source("a.s", "lda nowhere");
    let friend = visit(&seat.desk.link(None).unwrap().fragment().unwrap());
    let [own, shared] = [seat, friend].map(|it| it.desk.view().machine.timer_wire());
    assert!(own.is_some() && shared == own);
}
