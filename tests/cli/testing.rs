//! Tests for 6502 code: `call`, `assert` and `list`; and messages for an editor.

use crate::support::{Folder, Ran, replay_arguments};

/// The cycles are counted from the 6502's data sheet.
const ROUTINES: &str = "\
BUDGET = 34
cycles = $10
start:  brk
delay:  ldx #3          ; 2
again:  dex             ; 2, three times
        bne again       ; 3, 3 and 2
        rts             ; 6, which makes 22
twice:  jsr delay       ; 6 and 22
        rts             ; 6, which makes 34
bare:   rts             ; 6
cross:  lda $02FF,x     ; 4, or 5 into the next page
        rts             ; 6
stuck:  jmp stuck
leave:  pla
        pla
        jmp START
halt:   .byte 2";

fn routines() -> Folder {
    let folder = Folder::new();
    folder.source("a.s", ROUTINES);
    folder
}

fn run(commands: &str) -> Ran {
    routines().kim1(&format!("a.s -e '{commands}'"))
}

#[track_caller]
fn fails(commands: &str, cause: &str) {
    assert_eq!(run(commands).says(&[cause]).code, Some(1));
}

#[test]
fn a_call_takes_the_cycles_of_the_data_sheet() {
    let commands = "call delay; call twice; call bare; set x 0; call cross; set x 1; call cross";
    for options in ["", "--cpu 65c02", "--tty", "--traps"] {
        assert_eq!(
            routines()
                .kim1(&format!("a.s {options} -e '{commands}'"))
                .ok(),
            "22 cycles\n34 cycles\n6 cycles\n10 cycles\n11 cycles\n"
        );
    }
}

#[test]
fn a_call_comes_back_to_where_the_machine_stood_and_leaves_the_verdict_alone() {
    let out = run("set x 0 z 1 n 0; regs; call delay; regs; fits").ok();
    let lines = Vec::from_iter(out.lines().map(|line| line.split("cycles=").next()));
    assert_eq!(lines[0], lines[2]);
    assert!(out.contains("Fits: 25 of 768"), "{out}");
}

#[test]
fn a_routine_that_does_not_return_fails() {
    fails(
        "call stuck within 1ms",
        "did not return within 1ms, and is at 02",
    );
    fails("call START within 1s", "and is in the monitor");
    fails("call leave", "did not return, and has come to");
    fails("call halt", "the processor has halted");
}

#[test]
fn an_assertion_says_what_it_saw() {
    run("call twice; assert cycles == 34 and x == 0 and cycles <= BUDGET; assert x == 1 or z == 1")
        .ok();
    fails(
        "poke 10 7F\ncall delay\nassert cycles > 22 and x == 0 or [10] != 7F; display",
        "line 3: assert cycles > 22 and x == 0 or [10] != 7F failed: cycles is 22, [10] is 7F",
    );
    fails("assert cycles < 5", "no call has returned");
    run("assert cycles < 1F").refused(&["\"1F\" is not a count"]);
}

#[test]
fn a_name_called_cycles_keeps_its_meaning() {
    run("poke cycles 10; set a 10; call bare; assert [cycles] == cycles and a == cycles").ok();
    run("break bare if a == cycles").ok();
    run("break bare if cycles == 6").refused(&["is not a register"]);
}

#[test]
fn the_cycles_go_back_and_forth_with_the_machine() {
    run("call delay; wait 1ms; call twice; back 1034c; back 1; wait 10c; assert cycles == 22").ok();
    fails("call twice; back; assert cycles == 34", "no call has");
    run("call twice; back 3; continue; assert cycles == 34").ok();
    run("call delay; back 3; set x 2; continue; assert cycles == 27").ok();
    fails(
        "call bare; snapshot a.snap; restore a.snap; assert cycles == 6",
        "no call has",
    );
}

#[test]
fn a_call_that_a_breakpoint_stops_can_be_finished() {
    let ran = run("break delay; call delay; assert pc == delay; continue; call twice; out; out");
    assert_eq!(ran.ok(), "22 cycles\n34 cycles\n");
}

#[test]
fn calls_are_recorded() {
    let folder = routines();
    let commands = "call twice; keys AD 1; push 1 2; call delay; wait 50ms; snapshot end.snap";
    (folder.kim1(&format!("a.s --record a.txt -e '{commands}'"))).ok();
    folder.kim1(&replay_arguments(&folder.read("a.txt"))).ok();
    folder.assert_replays_through("a.txt", "end.snap");
}

#[test]
fn list_shows_the_lines_round_a_place() {
    let numbers = |commands: &str| {
        let out = run(commands).ok();
        let lines = out.strip_prefix("a.s\n").unwrap().lines();
        Vec::from_iter(lines.map(|line| line[..5].replace(' ', ""))).join(" ")
    };
    assert_eq!(numbers("list"), "1 2 3 4 5 6 7 8 9 10");
    assert_eq!(numbers("set pc twice; list"), "6 7 8 9 >10 11 12 13 14 15");
    assert_eq!(numbers("list halt"), "15 16 17 18 19");
    assert_eq!(numbers("list a.s:2"), "1 2 3 4 5 6 7");
    assert!(
        run("l bare")
            .ok()
            .contains("\n   12  bare:   rts             ; 6\n")
    );
    run("list a.s:99").refused(&["a.s has only 19 lines"]);
    run("list 0300").refused(&["no source is known for 0300"]);
}

#[test]
fn short_messages_take_a_line_each_wherever_a_source_is_named() {
    let folder = Folder::new();
    folder.source("a.s", "        jmp nowhere\n\tlda #256");
    for command in [
        "a.s -e regs",
        "asm a.s -o a.bin",
        "check a.s",
        "info a.s",
        "disasm a.s",
        "convert a.s a.hex",
        "link a.s",
        "send a.s --port none",
        "web a.s -o a.html",
        "play kimdle --load a.s -e regs",
    ] {
        let ran = folder.kim1(&format!("{command} --message-format short"));
        let starts = ran.err.lines().map(|line| line.split("error: ").next());
        let expected = [Some("a.s:3:13: "), Some("a.s:4:7: ")];
        assert_eq!(Vec::from_iter(starts), expected, "{command}: {ran:#?}");
        assert_eq!(ran.code, Some(2));
    }
}

#[test]
fn who_knows_of_what_call_and_push_have_put_on_the_stack() {
    let said = run("set pc 1234 s 80; call bare; who 0180; who 017F; set s 0; push 1 2; who 01FF");
    assert_eq!(
        said.ok(),
        "6 cycles\n12 was poked into 0180, 6c ago\n33 was poked into 017F, 6c ago\n\
         02 was poked into 01FF, 0c ago\n"
    );
}
