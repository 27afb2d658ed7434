//! The debugger as a front end works it: on a machine that runs freely, and across reloads.

use kim1_asm::Assembly;
use kim1_board::{Cycles, Expansion};
use kim1_formats::Image;
use kim1_workbench::{
    Goal, Location, NoHost, Point, Remedy, Script, Setup, Stop, Symbols, Trigger, Workbench,
};

const COUNTER: &str = "\
count = $10
start:  ldx #0
loop:   jsr bump
        jmp loop
bump:   inc count
        rts";

fn assembly(source: &str) -> Assembly {
    let assembler = kim1_asm::Assembler::new();
    let source = format!(".org $0200\n{source}");
    assembler.assemble_text("a.s", &source).unwrap()
}

/// Restarts with a program at its first instruction, as a reload does.
fn load(bench: &mut Workbench, source: &str) {
    let (assembly, mut symbols) = (assembly(source), Symbols::default());
    symbols.add_assembly(&assembly);
    let mut setup = Setup::new(kim1_roms::MONITOR);
    setup.image = Image::from_bytes(0x0200, &assembly.image()).unwrap();
    bench.restart(&setup).unwrap();
    bench.set_symbols(symbols);
    run(bench, "set pc 0200 s FF");
}

fn loaded(source: &str) -> Workbench {
    let mut bench = Workbench::new(&Setup::new(kim1_roms::MONITOR), NoHost);
    load(&mut bench, source);
    bench
}

fn run(bench: &mut Workbench, script: &str) {
    let script = Script::parse_with(script, bench.symbols()).unwrap();
    script.run(bench).unwrap();
}

/// What stops the machine in the next millisecond.
fn next_stop(bench: &mut Workbench) -> Option<String> {
    let until = bench.machine().now() + Cycles::millis(1);
    let mut debugger = bench.debugger();
    let stop = debugger.advance_to(&mut Goal::AnyStop, until).unwrap()?;
    debugger.describe(&stop)
}

#[test]
fn a_free_run_stops_at_each_visit_however_it_is_sliced() {
    let mut model = loaded(COUNTER).machine().clone();
    let (end, mut visits) = (model.now() + Cycles(500), Vec::new());
    while model.now() < end {
        model.step();
        visits.extend((model.registers().pc == 0x0208).then(|| model.now()));
    }
    assert_eq!(visits.len(), 25);
    for slice in [1, 7, 500] {
        let mut bench = loaded(COUNTER);
        let at = Location::parse("bump", bench.symbols()).unwrap();
        let number = bench.debugger().set_point(Point::new(Trigger::Run, at));
        let mut stops = Vec::new();
        while bench.machine().now() < end {
            let until = end.min(bench.machine().now() + Cycles(slice));
            if let Some(stop) = bench
                .debugger()
                .advance_to(&mut Goal::AnyStop, until)
                .unwrap()
            {
                assert_eq!(stop, Stop::Breakpoint { number, at: 0x0208 });
                stops.push(bench.machine().now());
            }
        }
        assert_eq!(stops, visits);
    }
}

#[test]
fn run_until_ignores_points() {
    let mut bench = loaded(COUNTER);
    run(&mut bench, "break bump; watch count");
    let until = bench.machine().now() + Cycles(200);
    bench.run_until(until).unwrap();
    assert_eq!(bench.machine().peek(0x10), 10);
    assert_eq!(
        next_stop(&mut bench).unwrap(),
        "breakpoint 1: reached 0208 bump"
    );
}

#[test]
fn frames_writes_and_code_come_as_data() {
    let mut bench = loaded(COUNTER);
    let mut debugger = bench.debugger();
    let stop = debugger.advance_to(&mut Goal::Steps(3), Cycles::FOREVER);
    assert_eq!(stop.unwrap(), Some(Stop::Goal));
    let [frame] = debugger.frames()[..] else {
        panic!("one call has led here")
    };
    assert_eq!((frame.from, frame.is_interrupt), (0x0202, false));

    let write = debugger.last_write(0x10).unwrap();
    let code = write.by.unwrap();
    assert_eq!((write.byte, code.address), (1, 0x0208));
    assert_eq!(code.instruction.bytes(), [0xE6, 0x10]);
    assert_eq!(code.source.unwrap().to_string(), "a.s:6");

    let stop = debugger.advance_to(&mut Goal::out_of(&frame), Cycles::FOREVER);
    assert_eq!(stop.unwrap(), Some(Stop::Goal));
    assert_eq!(bench.machine().registers().pc, 0x0205);
    assert_eq!(bench.symbols().place(0x0205), "0205 loop+3");
    // The monitor's last name does not reach into the RAM after the ROM.
    let unnamed = kim1_workbench::Symbols::default();
    assert_eq!(unnamed.place(0x1FE8), "1FE8 TABLE+1");
    assert_eq!(unnamed.place(0x2000), "2000");
}

#[test]
fn points_follow_their_names_into_an_edited_program() {
    let edited = COUNTER.replace("$10", "$20").replace("ldx #0", "ldx $FFFF");
    for (point, before, after) in [
        ("break LOOP", "0202 loop", "0203 loop"),
        ("break loop+3", "0205 loop+3", "0206 loop+3"),
        ("break a.s:6", "0208 bump", "0209 bump"),
        ("break 020A", "020A bump+2", ""),
        ("watch count", "to 0010 count", "to 0020 count"),
        ("break bump if [count] == 3", "0208 bump", "0209 bump"),
        ("watch 1FF if pc == bump", "to 01FF", "to 01FF"),
    ] {
        let mut bench = loaded(COUNTER);
        run(&mut bench, point);
        assert!(next_stop(&mut bench).unwrap().ends_with(before), "{point}");
        load(&mut bench, &edited);
        let stop = next_stop(&mut bench).unwrap_or_default();
        assert!(stop.ends_with(after), "{point}: {stop}");
        assert_eq!(stop.is_empty(), after.is_empty(), "{point}: {stop}");
        assert_eq!(bench.take_notices(), [""; 0]);
    }
}

#[test]
fn a_point_whose_name_has_gone_says_so_once_and_waits_for_it() {
    // The monitor has a START too, which must not stand in for the program's.
    for (point, name) in [
        ("break start+2", "start"),
        ("break loop if [count] == 1", "count"),
    ] {
        let mut bench = loaded(COUNTER);
        run(&mut bench, point);
        for _ in 0..2 {
            load(&mut bench, &COUNTER.replace(name, "other"));
            assert_eq!(next_stop(&mut bench), None);
        }
        let notice = format!("breakpoint 1 is waiting: \"{name}\" no longer names one address");
        assert_eq!(bench.take_notices(), [notice]);
        load(&mut bench, COUNTER);
        assert_eq!(
            next_stop(&mut bench).unwrap(),
            "breakpoint 1: reached 0202 loop"
        );
    }
}

#[test]
fn a_point_keeps_to_the_mirrors_of_the_machine_that_is_there() {
    let mut setup = Setup::new(kim1_roms::MONITOR);
    setup.expansion = Expansion::to_64k();
    let mut bench = Workbench::new(&setup, NoHost);
    run(&mut bench, "watch 2010");
    assert_eq!(next_stop(&mut bench), None);
    let stock = loaded(COUNTER).snapshot();
    bench.restore(&stock).unwrap();
    assert_eq!(
        next_stop(&mut bench).unwrap(),
        "watchpoint 1: 0208 wrote 01 to 0010"
    );
}

#[test]
fn mistakes_carry_their_remedies_and_name_no_command() {
    for (script, remedy) in [
        ("load a.s", Remedy::OpenFirst),
        ("help open", Remedy::OpenFirst),
        ("restore inline 00", Remedy::OpenAsProgram),
    ] {
        let error = Script::parse(script).unwrap_err();
        assert_eq!(error.notice().remedy(), Some(&remedy));
        assert!(!error.to_string().contains("kim1"), "{error}");
    }
}
