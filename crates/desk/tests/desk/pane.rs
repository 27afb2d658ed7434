//! The debugger's pane.

use kim1_desk::load::Guessing;
use kim1_desk::{
    Action, Arrow, Chord, CodeRow, DebugAction, Errand, Focus, Front, Inspection, Request, RunState,
};
use kim1_workbench::{Register, Script, Setup, Workbench};

use crate::seat::{Memory, Seat, order};

/// Its first instruction is on line 3.
const SUM: &str = "\
start:  ldx #0
loop:   jsr add         ; once for each X
        inx
        bne loop
        jmp *
add:    txa
        sta $10
        rts";

impl Seat {
    pub(crate) fn pane(&self) -> &Inspection {
        self.desk.view().debugger.expect("the pane is open")
    }

    pub(crate) fn current_row(&self) -> &CodeRow {
        self.pane().code.iter().find(|row| row.is_current).unwrap()
    }

    /// The registers and flags that are marked as changed.
    pub(crate) fn changes(&self) -> String {
        let all = self.pane().registers.iter().chain(&self.pane().flags);
        let changed = all.filter(|it| it.is_changed);
        Vec::from_iter(changed.map(|it| format!("{}={:X}", it.name, it.value))).join(" ")
    }

    fn debug(&mut self, action: DebugAction) {
        self.desk.act(Action::Debug(action));
    }

    fn pc(&self) -> u16 {
        self.desk.view().machine.registers().pc
    }
}

fn debugging(front: Front, source: &str) -> Seat {
    let (files, mut order) = (Memory::default(), order(&["sum.s"]));
    order.wishes.guessing = Guessing::Off;
    let mut seat = Seat::with(front, files.source("sum.s", source), &order);
    seat.desk.act(Action::Debugger);
    seat
}

#[test]
fn the_keys_step_over_out_and_back() {
    for front in [Front::Window, Front::Terminal, Front::Page] {
        let mut seat = debugging(front, SUM);
        for (key, pc, calls) in [
            ("s", 0x0200, 0),
            ("s", 0x0202, 0),
            ("o", 0x0205, 0),
            ("sss", 0x020B, 1),
            ("u", 0x0205, 0),
            ("z", 0x020E, 1),
            ("s", 0x0205, 0),
        ] {
            seat.types(key);
            let found = (
                seat.pc(),
                seat.current_row().address,
                seat.pane().calls.len(),
            );
            assert_eq!(found, (pc, pc, calls), "after {key}");
            assert_eq!(seat.desk.view().state, RunState::Paused);
        }
        seat.types("r");
        assert!(seat.pane().is_running && seat.pc() == 0x0208);
    }
}

#[test]
fn a_step_is_shown_at_once_with_its_source_and_what_it_changed() {
    let mut seat = debugging(Front::Window, SUM);
    seat.types("ssos");
    assert_eq!(seat.changes(), "PC=206 X=1 P=20 Z=0");
    seat.types("sss");
    seat.debug(DebugAction::ShowMemory(0x0013));
    seat.debug(DebugAction::Step);
    let pane = seat.pane();
    assert_eq!(seat.changes(), "PC=20E");
    assert_eq!(pane.source.as_ref().unwrap().name(), "sum.s:10");
    assert_eq!(
        (&*pane.calls[0].place, &*pane.stack),
        ("0202 loop", &[0x04, 0x02][..])
    );
    let bytes = pane.memory[0].bytes;
    assert_eq!(
        (bytes[0].value, bytes[0].is_changed, bytes[1].is_changed),
        (1, true, false)
    );
    let call = pane.code.iter().find(|row| row.address == 0x0202).unwrap();
    assert_eq!(call.columns(), ["loop", "jsr add", "; once for each X"]);
}

#[test]
fn a_table_is_listed_as_bytes() {
    let seat = debugging(Front::Window, "rts\n.byte $20, 5\nnop");
    let texts = Vec::from_iter(seat.pane().code.iter().map(|row| &*row.text));
    assert_eq!(texts[..4], ["rts", ".byte $20", ".byte $05", "nop"]);
}

#[test]
fn a_breakpoint_stops_the_machine_in_both_directions_until_it_is_clicked_again() {
    let mut seat = debugging(Front::Window, SUM);
    seat.debug(DebugAction::Breakpoint(Some(0x0205)));
    seat.types("rrr");
    assert_eq!(seat.pane().headline, "Breakpoint 1: reached 0205 loop+3");
    assert!(seat.current_row().has_breakpoint);
    assert_eq!(seat.desk.view().machine.registers().x, 2);
    seat.types("v");
    assert_eq!(seat.desk.view().machine.registers().x, 1);
    seat.types("kr");
    assert_eq!(seat.pc(), 0x0208);
    assert_eq!(seat.desk.debugger().points().count(), 0);
}

#[test]
fn a_breakpoint_stays_with_its_line_through_edits_and_stops_a_reload_at_its_start() {
    let files = Memory::default();
    let mut seat = Seat::watching(files.source("sum.s", SUM), order(&["sum.s"]));
    seat.debug(DebugAction::LineBreakpoint("sum.s".into(), 5));
    for (source, line, address) in [
        (format!("nop\n\ninx\n{SUM}"), 8, 0x0207),
        (SUM.replace("inx", "dex"), 5, 0x0205),
        (SUM.replace("inx", "dex ; down\nnop"), 5, 0x0205),
    ] {
        files.source("sum.s", &source);
        seat.wait(700);
        let debugger = seat.desk.debugger();
        let (_, found) = debugger.points().next().unwrap().1.at.line().unwrap();
        assert_eq!((found, seat.pc()), (line, address), "{source}");
        assert_eq!(seat.desk.view().state, RunState::Paused);
    }
    seat.debug(DebugAction::LineBreakpoint("sum.s".into(), 50));
    seat.says("no code from line 50 on");
}

#[test]
fn another_program_does_not_inherit_the_breakpoints() {
    let mut seat = debugging(Front::Window, SUM);
    seat.debug(DebugAction::Breakpoint(Some(0x1F1F)));
    seat.desk.act(Action::Play("kimdle"));
    seat.wait(1000);
    assert_eq!(seat.leds(), "dEC0 dE");
}

#[test]
fn what_is_typed_into_registers_and_memory_is_recorded() {
    let mut seat = debugging(Front::Window, SUM);
    seat.desk.start_recording().unwrap();
    seat.types("ssp");
    seat.key(Chord::Arrow(Arrow::Right));
    seat.types("7fm0300a95");
    assert_eq!(seat.desk.focus(), Focus::Field);
    seat.key(Chord::Enter);
    seat.debug(DebugAction::SetRegister(Register::Flag(0), 1));
    let registers = seat.desk.view().machine.registers();
    assert_eq!((registers.a, registers.p.c), (0x7F, true));
    assert_eq!([0x300, 0x301].map(|at| seat.peek(at)), [0xA9, 0x05]);
    seat.types("m1c0000");
    seat.says("there is no RAM at 1C00");

    let setup: Setup = kim1_desk::load::Loader::new(&seat.files)
        .plan(&order(&["sum.s"]))
        .unwrap()
        .setup;
    let (mut again, script) = (
        Workbench::new(&setup, seat.files.clone()),
        seat.desk.bench().recorded_script().unwrap(),
    );
    Script::parse(&script).unwrap().run(&mut again).unwrap();
    assert_eq!(again.machine().registers(), registers, "{script}");
    assert_eq!(again.machine().peek(0x0300), 0xA9);
}

#[test]
fn who_wrote_a_byte_is_named_and_shown() {
    let mut seat = debugging(Front::Window, SUM);
    seat.types("rm0010w");
    seat.says("020C add+1 wrote FF to 0010");
    let shown = seat.pane().code.iter().find(|row| row.has_cursor);
    assert_eq!(shown.unwrap().address, 0x020C);
}

#[test]
fn a_diagnosis_opens_the_pane_at_the_guilty_instruction() {
    for (source, guilty) in [
        ("nop\nsta $0800\njmp START", 0x0201),
        ("jsr leak\njmp *\nleak: nop\npha\nrts", 0x0207),
        ("nop\njmp $0900", 0x0201),
    ] {
        let mut seat = debugging(Front::Window, source);
        seat.desk.act(Action::Debugger);
        assert!(seat.desk.view().debugger.is_none());
        seat.click("GO");
        seat.wait(500);
        let row = seat.pane().code.iter().find(|row| row.is_guilty);
        assert_eq!(row.map(|row| row.address), Some(guilty), "{source}");
        seat.desk.act(Action::Play("kimdle"));
        assert!(seat.desk.view().debugger.is_none());
    }
}

#[test]
fn back_from_the_monitor_goes_to_the_programs_last_instruction() {
    let mut seat = debugging(Front::Window, "nop\nnop\nbrk");
    seat.click("GO");
    seat.wait(6000);
    assert_eq!(seat.leds(), "0204 00");
    seat.types("z");
    assert_eq!(seat.pc(), 0x0202);
}

#[test]
fn the_teletype_keeps_the_keyboard_until_the_machine_stands() {
    let mut seat = debugging(Front::Window, "loop: jsr GETCH\nsta $10\njmp loop");
    seat.key(Chord::Tab);
    seat.wait(500);
    assert_eq!(seat.pane().keying.unwrap().mode, None);
    seat.types("gs");
    seat.wait(300);
    assert!(seat.peek(0x10) == b'S' && seat.pane().is_running);
    assert_eq!(seat.current_row().text, "jsr GETCH");
    seat.key(Chord::F(6));
    assert_eq!(seat.desk.focus(), Focus::Debugger);
    assert_eq!(seat.pane().calls.last().unwrap().place, "0200 loop");
}

#[test]
fn a_line_of_commands_needs_no_prompt_and_leaves_later_loads_running() {
    let mut seat = debugging(Front::Page, SUM);
    for line in ["break .add; keys GO", "expect mem 0 1 within 1ms"] {
        seat.desk.act(Action::Command(line.into()));
        seat.wait(300);
        assert_eq!(seat.desk.view().state, RunState::Paused);
    }
    assert!(matches!(seat.requests()[..], [Request::Fail(_)]));
    seat.desk.act(Action::Take(Errand::Open, "sum.s".into()));
    assert_eq!(seat.desk.view().state, RunState::Running);
}

#[test]
fn the_status_follows_the_clock_to_a_breakpoint_and_away() {
    let mut seat = debugging(Front::Window, SUM);
    seat.types("ss");
    seat.debug(DebugAction::Breakpoint(Some(0x0205)));
    seat.types("r");
    assert_eq!(seat.pc(), 0x0205);
    seat.says("The debugger has stopped the machine");
    seat.types("1kr");
    seat.says("Click the keys");

    seat.desk.act(Action::Debugger);
    seat.key(Chord::F(6));
    seat.types("1");
    seat.says("when Pause (F6) is off");
    seat.key(Chord::F(6));
    seat.says("Click the keys");
}

#[test]
fn an_operand_that_is_patched_is_not_shown_as_the_source_has_it() {
    let mut seat = debugging(Front::Window, SUM);
    assert_eq!(seat.current_row().columns()[1], "ldx #0");
    seat.click("+ DA 7 6");
    assert_eq!(seat.current_row().columns(), ["start", "ldx #$76", ""]);
    seat.debug(DebugAction::Poke(0x020D, 0x11));
    assert!(
        seat.pane()
            .code
            .iter()
            .any(|row| row.columns()[1] == "sta $11")
    );
}
