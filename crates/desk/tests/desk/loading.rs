//! Plans, and the ways that they are asked for.

mod known;
mod shapes;
mod unknown;

use kim1_board::Device;
use kim1_desk::load::{Loader, Source};
use kim1_desk::{Action, Chord, Errand, Front, Remark, Request};

use crate::seat::{Memory, Seat, order};

fn shows(byte: &str) -> String {
    format!("start: lda #${byte}\nsta INH\nloop: jsr SCANDS\njmp loop")
}

fn open(seat: &mut Seat, name: &str) {
    seat.desk.act(Action::Take(Errand::Open, name.into()));
    seat.wait(100);
}

#[test]
fn opening_a_file_gives_the_machine_that_naming_it_would() {
    let files = Memory::default();
    files.source("big.s", "nop\n.res $400, 1");
    let named = Seat::with(Front::Window, &files, &order(&["big.s"]));
    let mut opened = Seat::with(Front::Window, &files, &order(&["kimdle"]));
    opened.desk.act(Action::Take(Errand::Open, "big.s".into()));
    let (named, opened) = (named.desk.view(), opened.desk.view());
    assert_eq!(opened.machine.decode(0x0600), (Device::Ram, 0x0600));
    assert!(opened.machine.to_bytes() == named.machine.to_bytes());
    assert_eq!((opened.status, opened.manual), (named.status, None));
}

#[test]
fn a_new_program_brings_its_own_names_and_no_others() {
    let files = Memory::default();
    files
        .source("aa.s", "first: lda #1")
        .source("bb.s", "second: lda #2");
    let mut seat = Seat::with(Front::Window, &files, &order(&["aa.s"]));
    seat.key(Chord::F(5));
    open(&mut seat, "bb.s");
    let line = seat.command("disasm second second");
    assert!(
        line.contains("second:   lda #$02") && line.ends_with("bb.s:3\n"),
        "{line}"
    );

    seat.desk.act(Action::Play("kimdle"));
    let line = seat.command("disasm 0200 0200");
    assert!(
        line.contains("start:    cld") && line.contains("; kimdle.s:"),
        "{line}"
    );

    open(&mut seat, "bb.s");
    open(&mut seat, "aa-1.snap");
    assert_eq!(
        seat.command("disasm 0200 0200"),
        "0200  A9 01               lda #$01\n"
    );
}

#[test]
fn open_knows_a_snapshot_by_its_content() {
    let mut seat = Seat::new(Front::Window);
    seat.click("1 2");
    seat.key(Chord::F(5));
    let snapshot = seat.files.read("kim1-1.snap").unwrap();
    for name in ["SAVED.SNAP", "saved", "saved.bin"] {
        seat.files.write(name, snapshot.clone());
        seat.click("3");
        open(&mut seat, name);
        assert_eq!(seat.leds(), "0012 00", "{name}");
    }
    seat.files.write("program.snap", [0xA9, 0x01, 0x85, 0x02]);
    open(&mut seat, "program.snap");
    assert_eq!(seat.leds(), "0200 A9");
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_machine_and_the_list() {
    let mut seat = Seat::new(Front::Window);
    seat.files.source("wrong.s", "lda nowhere");
    seat.click("7");
    seat.key(Chord::F(3));
    seat.types("wro");
    seat.key(Chord::Enter);
    seat.says("wrong.s, line 3: ");
    assert_eq!(
        (seat.leds(), seat.names()),
        ("0007 00".into(), vec!["wrong.s".into()])
    );
    assert!(matches!(seat.requests()[..], [Request::Complain(_)]));
}

#[test]
fn each_file_that_overlaps_gets_one_warning() {
    let files = Memory::default();
    let names: Vec<String> = (0..300).map(|n| format!("{n}.txt")).collect();
    names
        .iter()
        .for_each(|name| _ = files.write(name, "0200: A9 01 85 02\n"));
    files.write("low.txt", "01FE: 01 02 03 04\n");
    let mut names: Vec<&str> = names.iter().map(String::as_str).collect();
    names.extend(["low.txt", "0.txt"]);
    let mut loader = Loader::new(&files);
    loader.plan(&order(&names)).unwrap();
    let overlaps = loader.remarks.iter().filter_map(|remark| match remark {
        Remark::Notice(notice) => Some(notice.to_string()).filter(|text| text.contains("overlaps")),
        Remark::Assembly(_) => None,
    });
    let overlaps: Vec<String> = overlaps.collect();
    assert_eq!(overlaps.len(), 301);
    assert_eq!(
        overlaps[0],
        "1.txt overlaps 0.txt, and replaces it at 0200-0203"
    );
    assert_eq!(
        overlaps[300],
        "0.txt overlaps 299.txt and 1 more, and replaces them at 0200-0203"
    );
}

#[test]
fn every_kind_of_source_is_assembled_and_none_is_played_as_a_dump() {
    for name in ["d.s", "d.asm", "d.a65", "d.xa", "d.src", "D.CA65"] {
        let files = Memory::default();
        files.write(
            name,
            "*=$0200\ntable\n  .byte $01, $02, $03, $04, $05, $06\n",
        );
        let plan = Loader::new(&files).plan(&order(&[name])).unwrap();
        assert!(plan.programs[0].assembly().is_some(), "{name}");
        let refusal = Loader::new(&files).tape(name.as_ref()).unwrap_err();
        assert!(
            refusal.to_string().contains("this is source code"),
            "{refusal}"
        );
    }
}

#[test]
fn a_saved_source_is_read_once_and_runs_again() {
    let files = Memory::default();
    files
        .source("a.s", ".include \"b.inc\"")
        .write("b.inc", shows("11"));
    let mut seat = Seat::watching(&files, order(&["a.s"]));
    seat.wait(500);
    assert_eq!(seat.leds(), "0200 11");
    let before = files.times_opened("a.s");
    seat.key(Chord::F(6));
    files.write("b.inc", shows("22"));
    seat.wait(600);
    assert_eq!(
        (seat.leds(), files.times_opened("a.s") - before),
        ("0200 22".into(), 1)
    );
}

#[test]
fn a_broken_source_waits_for_a_better_save() {
    let files = Memory::default();
    files.source("a.s", "lda nowhere");
    let mut seat = Seat::watching(&files, order(&["a.s"]));
    seat.wait(500);
    seat.says("when it is mended and saved. a.s, line 3");
    files.source("a.s", &shows("11"));
    seat.wait(600);
    assert_eq!(seat.leds(), "0200 11");
    files.source("a.s", "lda nowhere");
    seat.wait(600);
    seat.says("The old program is still running. a.s, line 3");
    assert_eq!(seat.leds(), "0200 11");
}

#[test]
fn a_broken_label_file_is_reported_and_costs_no_names() {
    let files = Memory::default();
    files
        .source("a.s", &shows("11"))
        .write("a.lbl", "al 0010 .count");
    let mut order = order(&["a.s"]);
    order.sources.push(Source::Labels("a.lbl".into()));
    let mut seat = Seat::watching(&files, order);
    files
        .source("a.s", &shows("22"))
        .write("a.lbl", "what is this");
    seat.wait(600);
    seat.says("The old program is still running. a.lbl: line 1");
    assert_eq!(
        seat.command("mem count count; mem start+1 start+1"),
        "0010: 00\n0201: 11\n"
    );
}

#[test]
fn a_debug_file_that_is_opened_alone_is_for_the_program_that_is_loaded() {
    let files = Memory::default();
    let source = include_str!("../../../../tests/cli/linked/src/placed.s");
    let binary = include_bytes!("../../../../tests/cli/linked/out/placed.bin");
    let names = include_str!("../../../../tests/cli/linked/out/placed.dbg");
    (files.write("placed.s", source).write("placed.bin", binary)).write("placed.dbg", names);
    let mut seat = Seat::watching(&files, order(&["placed.bin"]));
    seat.desk.act(Action::Open(vec!["placed.dbg".into()]));
    let shown = seat.command("set pc wait");
    assert!(
        shown.starts_with("placed.s:6: wait:   dex\n0302  CA"),
        "{shown}"
    );
}

#[test]
fn choosing_another_program_ends_the_watch() {
    let files = Memory::default();
    files.source("a.s", &shows("11"));
    let mut seat = Seat::watching(&files, order(&["a.s"]));
    seat.desk.act(Action::Play("kimdle"));
    files.source("a.s", &shows("22"));
    seat.wait(600);
    assert_eq!(seat.leds(), "dEC0 dE");
}

#[test]
fn a_bundled_game_that_comes_as_a_file_has_its_card() {
    for game in kim1_programs::ALL
        .iter()
        .filter(|game| game.segments.len() == 1)
    {
        let files = Memory::default();
        files.write("a.bin", game.segments[0].1);
        let seat = Seat::with(Front::Window, &files, &order(&["a.bin"]));
        assert_eq!(seat.desk.view().manual, Some(game.manual));
    }
}
