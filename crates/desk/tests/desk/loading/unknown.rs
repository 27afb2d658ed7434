//! Programs that are in no table, and what trial runs make of them.

use kim1_desk::load::{Guessing, Loader, Plan, StartFrom};
use kim1_desk::{Action, Chord, Errand, Focus, Front};
use kim1_workbench::{Choice, Ram};

use super::shapes::{SHAPES, Sample};
use crate::seat::{Memory, Seat, order};

/// `cargo test -p kim1-desk nine_in_ten -- --nocapture` prints the figures in the manual.
#[test]
fn nine_in_ten_start() {
    const ROUNDS: u64 = 3;
    let (mut all, mut plainly, mut by_trial) = (0, 0, 0);
    for &(count, kind, saved, layout) in SHAPES {
        for _ in 0..count * ROUNDS {
            all += 1;
            let sample = Sample::new(kind, saved, layout, all);
            let (plain, plan) = (sample.plan(Guessing::Off), sample.plan(Guessing::All));
            let (ran, runs) = (sample.runs_on(&plain), sample.runs_on(&plan));
            let choices = plan.choices();
            assert!(
                runs || !ran,
                "{layout}, seed {all}, is spoilt by {choices:04X?}"
            );
            if !runs {
                let others = &plan.other_starts;
                println!(
                    "{kind:?} {saved:?} {layout}, seed {all}: {choices:04X?} or {others:04X?}"
                );
            }
            plainly += u64::from(ran);
            by_trial += u64::from(runs);
        }
    }
    println!("Of {all}, {by_trial} start, and {plainly} with no guessing.");
    assert_eq!(all, 100 * ROUNDS);
    assert!(by_trial * 10 >= all * 9, "{by_trial} of {all}");
}

fn plan_of(dumps: &[&str]) -> Plan {
    let files = Memory::default();
    let names = Vec::from_iter((0..dumps.len()).map(|n| format!("{n}.txt")));
    for (name, dump) in names.iter().zip(dumps) {
        files.write(name, *dump);
    }
    let names = Vec::from_iter(names.iter().map(String::as_str));
    Loader::new(&files).plan(&order(&names)).unwrap()
}

fn plan_of_source(lines: &str) -> Plan {
    let files = Memory::default();
    files.source("a.s", &lines.replace("; ", "\n"));
    Loader::new(&files).plan(&order(&["a.s"])).unwrap()
}

/// Shows 11 for ever.
const AT_0100: &str = "0100: A9 11 85 F9 20 1F 1F 4C 04 01\n";

#[test]
fn only_failure_vetoes_the_first_choice() {
    for (at_0200, start) in [
        ("A9 22 85 F9 20 1F 1F 4C 04 02", 0x0200),
        // It stays dark, or does its work and ends in one of three ways.
        ("4C 00 02", 0x0200),
        ("A9 22 85 10 4C 4F 1C", 0x0200),
        ("A7 22 85 10 4C 4F 1C", 0x0200),
        ("A9 22 85 10 00", 0x0200),
        ("A9 22 85 10", 0x0200),
        // It does nothing, is data, halts, returns to nowhere, or jumps to nothing.
        ("4C 4F 1C", 0x0100),
        ("00 01 02 03", 0x0100),
        ("05 10 00 00", 0x0100),
        ("A9 22 02 00", 0x0100),
        ("A9 22 85 10 60", 0x0100),
        ("48 E6 10 68 40", 0x0100),
        ("A9 22 4C 00 03", 0x0100),
    ] {
        let plan = plan_of(&[AT_0100, &format!("0200: {at_0200}\n")]);
        assert_eq!(plan.setup.start, Some(start), "{at_0200}");
        assert_eq!(plan.start_from == StartFrom::Trial, start == 0x0100);
    }
}

#[test]
fn a_faulty_program_is_not_started_past_its_fault() {
    let plan = plan_of(&["0200: A9 00 D0 02 02 60 A9 11 85 F9 20 1F 1F 4C 0A 02\n"]);
    assert_eq!(plan.choices(), [Choice::Start(0x0200)]);
    let source = plan_of_source("jsr oops; main: inc $10; jmp main; oops: .byte 2");
    assert_eq!(source.setup.start, Some(0x0200));
}

#[test]
fn a_table_is_moved_out_from_under_its_program_and_a_patch_stays_on_top() {
    // With no addresses, all go to 0200. The program shows the byte at 0300.
    let program = "A2 00 BD 00 03 85 F9 20 1F 1F 4C 07 02\n";
    let table = plan_of(&["11 22 33 44 55 66\n", program]);
    assert_eq!(
        table.resolved()[0],
        Choice::At(Some("0.txt".into()), 0x0300)
    );
    let patch = plan_of(&[program, "A2 01 BD 00 03 85\n"]);
    assert_eq!(patch.resolved(), [Choice::Start(0x0200)]);
}

#[test]
fn a_source_may_begin_with_its_subroutines_unless_it_names_its_start() {
    let source = "one: inc $10; rts; go: jsr one; stay: jmp stay";
    assert_eq!(plan_of_source(source).setup.start, Some(0x0203));
    let named = plan_of_source(&format!("{source}; .end one"));
    assert_eq!(named.setup.start, Some(0x0200));
}

#[test]
fn ram_is_fitted_for_stores_but_not_for_sizing_or_a_lone_mirror() {
    let sizing = "ldy #0; sty $10; lda #3; sta $11; \
        more: inc $11; lda #$55; sta ($10),y; cmp ($10),y; beq more; jmp START";
    for (source, ram) in [
        ("sta $0800; jmp *", Ram::FiveK),
        ("sta $0800; sta $9000; jmp *", Ram::SixtyFourK),
        ("sta $2200; jmp *", Ram::SixtyFourK),
        ("sta $2010; lda $2010; jmp *", Ram::SixtyFourK),
        ("sta $2010; jmp *", Ram::Stock),
        ("sta $F7FA; sta $F7FB; jmp *", Ram::Stock),
        (sizing, Ram::Stock),
    ] {
        assert_eq!(plan_of_source(source).needed_ram, ram, "{source}");
    }
}

#[test]
fn a_sweep_of_all_memory_is_no_display_card() {
    let sweep = |pages: u8| {
        plan_of_source(&format!(
            "ldy #0; sty $10; lda #$40; sta $11; ldx #{pages}; \
             fill: sta ($10),y; iny; bne fill; inc $11; dex; bne fill; jmp *"
        ))
    };
    assert_eq!(sweep(32).resolved()[1..], [Choice::K1008(0x4000)]);
    assert_eq!(sweep(96).resolved()[1..], [Choice::Ram(Ram::SixtyFourK)]);
}

#[test]
fn trials_touch_no_file_and_give_the_same_plan_each_time() {
    let files = Memory::default();
    // It loads one record and saves another.
    files.source(
        "a.s",
        "lda $1704\nsta $0800\nbmi save\njmp LOADT\nsave: jmp DUMPT",
    );
    let plans = [(); 2].map(|()| Loader::new(&files).plan(&order(&["a.s"])).unwrap());
    assert_eq!(
        plans[0].choices(),
        [Choice::Start(0x0200), Choice::Ram(Ram::FiveK)]
    );
    assert_eq!(plans[0].choices(), plans[1].choices());
    assert_eq!(files.times_opened("a.s"), 2);
    assert_eq!(
        kim1_desk::Files::list(&files, ".".as_ref())
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn the_other_starts_are_a_key_away() {
    for (front, key) in [(Front::Window, 10), (Front::Terminal, 11)] {
        let files = Memory::default();
        let shows = |page: u8| format!("0{page}00: A9 {page}{page} 85 F9 20 1F 1F 4C 04 0{page}\n");
        files.write("a.txt", [1, 2, 3].map(shows).concat());
        let mut seat = Seat::with(front, &files, &order(&["a.txt"]));
        seat.says("It may begin at 0100 or 0300 instead.");
        for leds in ["0100 11", "0300 33", "0200 22", "0100 11"] {
            assert_eq!(
                seat.desk.view().offer,
                Some(&*format!("Start at {}", &leds[..4]))
            );
            seat.key(Chord::F(key));
            seat.wait(300);
            assert_eq!(seat.leds(), leds);
        }
        seat.key(Chord::F(2));
        let entry = seat.names().iter().position(|name| name == "Start at 0200");
        seat.desk.act(Action::Choose(Some(entry.unwrap())));
        seat.wait(300);
        assert_eq!(seat.leds(), "0200 22");
    }
}

#[test]
fn open_closes_the_jumper_for_one_program_and_opens_it_for_the_next() {
    let mut seat = Seat::new(Front::Window);
    (seat.files.source("talk.s", "jsr GETCH\njmp *")).write("show.txt", AT_0100);
    seat.desk.act(Action::Take(Errand::Open, "talk.s".into()));
    seat.says("After trial runs, it gets the teletype. Type G");
    assert_eq!(seat.desk.focus(), Focus::Teletype);
    seat.desk.act(Action::Take(Errand::Open, "show.txt".into()));
    assert_eq!(seat.desk.focus(), Focus::Keypad);
}
