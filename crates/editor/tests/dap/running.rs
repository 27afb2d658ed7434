//! Stepping, forwards and backwards, from the editor and from the window.

use kim1_desk::{Action, DebugAction};
use serde_json::json;

use crate::COUNTING;
use crate::bench::{Bench, MAIN};

#[test]
fn steps_go_in_over_and_out() {
    let mut bench = Bench::at_entry(COUNTING);
    assert_eq!(bench.line(), 3);
    bench.refused("stepOut", json!({}), "no call");
    assert_eq!(
        bench.walk("next stepIn next next next next stepIn"),
        [4, 5, 7, 8, 9, 7, 12]
    );
    let frames = bench.frames();
    assert_eq!(
        Vec::from_iter(frames.iter().map(|it| &it["name"])),
        ["0212 bump", "0206 loop"]
    );
    assert_eq!(frames[1]["line"], 7);
    assert_eq!(bench.walk("stepOut"), [8]);
}

#[test]
fn steps_back_retrace_the_steps_in_and_undo_what_they_did() {
    let mut bench = Bench::at_entry(COUNTING);
    assert_eq!(bench.walk(&["stepIn"; 6].join(" ")), [4, 5, 7, 12, 13, 8]);
    assert_eq!(bench.watch("count"), "$01");
    assert_eq!(bench.walk(&["stepBack"; 6].join(" ")), [13, 12, 7, 5, 4, 3]);
    assert_eq!(bench.watch("count"), "$00");
    bench.refused("stepBack", json!({}), "no earlier instruction");
}

#[test]
fn a_step_over_a_recursive_call_ends_at_the_same_depth() {
    let mut bench = Bench::at_entry(
        "
        ldx #3
down:   dex
        beq done
        jsr down
done:   rts",
    );
    assert_eq!(bench.walk("next next next next"), [3, 4, 5, 6]);
    assert_eq!(
        (bench.watch("x"), bench.watch("s")),
        ("$00".into(), "$FF".into())
    );
}

const MACRO: &str = "
.macro thrice
        inx
        inx
        inx
.endmacro
        ldx #0
        thrice
        thrice
stay:   jmp stay";

#[test]
fn a_macro_is_one_line_and_several_instructions() {
    let mut bench = Bench::at_entry(MACRO);
    assert_eq!(
        bench.walk("next next next next stepBack stepBack"),
        [8, 9, 10, 10, 10, 9]
    );
    assert_eq!(bench.watch("x"), "$03");
    for (command, x) in [("stepIn", "$04"), ("next", "$05"), ("stepBack", "$04")] {
        bench.ask(command, json!({"granularity": "instruction"}));
        assert_eq!(bench.stopped()["reason"], "step");
        assert_eq!((bench.line(), bench.watch("x")), (9, x.into()));
    }
    assert_eq!(bench.walk("stepBack"), [9]);
    assert_eq!(bench.watch("x"), "$03");
}

#[test]
fn steps_by_line_pass_through_the_rom() {
    let mut bench = Bench::at_entry(COUNTING);
    bench.command("until idle");
    bench.stopped();
    assert_eq!(bench.walk("stepIn stepBack"), [11, 10]);
    bench.ask("stepIn", json!({"granularity": "instruction"}));
    bench.stopped();
    let frames = bench.frames();
    assert_eq!(
        (&frames[0]["name"], &frames[0]["source"]["name"]),
        (&json!("1F1F SCANDS"), &json!("display_keypad.s"))
    );
    assert_eq!(frames[1]["line"], 10);
    assert_eq!(bench.walk("stepOut"), [11]);
}

#[test]
fn a_step_back_finds_the_last_line_however_long_ago_it_ran() {
    let mut bench = Bench::new("\n nop\n jmp START");
    bench.launch(false);
    bench.pass(150);
    bench.walk("pause next");
    assert_eq!(bench.walk("stepBack stepBack"), [3, 2]);
}

#[test]
fn a_program_with_no_source_is_stepped_by_instruction() {
    let mut bench = Bench::new("");
    bench.ask("launch", json!({"program": "kimdle", "stopOnEntry": true}));
    bench.ask("configurationDone", json!({}));
    bench.stopped();
    bench.walk("next");
    assert_eq!(bench.watch("pc"), "$0201");
    bench.walk("stepBack");
    assert_eq!(bench.watch("pc"), "$0200");
}

#[test]
fn reverse_continue_goes_to_each_earlier_stop_and_then_to_the_start() {
    let mut bench = Bench::new(COUNTING);
    bench.launch(false);
    bench.pass(5);
    bench.ask("pause", json!({}));
    assert_eq!(bench.stopped()["reason"], "pause");
    bench.set_breakpoints(MAIN, json!([{"line": 12}]));
    for (reason, line, count) in [
        ("breakpoint", 12, "$02"),
        ("breakpoint", 12, "$01"),
        ("breakpoint", 12, "$00"),
        ("entry", 3, "$00"),
    ] {
        bench.ask("reverseContinue", json!({}));
        assert_eq!(bench.stopped()["reason"], reason);
        assert_eq!((bench.line(), bench.watch("count")), (line, count.into()));
    }
}

#[test]
fn what_is_done_in_the_window_is_reported() {
    let mut bench = Bench::at_entry(COUNTING);
    bench.desk().act(Action::Debug(DebugAction::Step));
    assert_eq!(bench.stopped()["reason"], "step");
    assert_eq!(bench.line(), 4);
    bench.desk().act(Action::Debug(DebugAction::Poke(0x10, 9)));
    bench.event("invalidated");
    bench.desk().act(Action::Pause);
    bench.event("continued");
    bench.desk().act(Action::Pause);
    assert_eq!(bench.stopped()["reason"], "pause");
    bench.pass(5);
    assert!(!bench.has_heard("stopped") && !bench.has_heard("continued"));
}
