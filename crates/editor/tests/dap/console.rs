//! Script commands in the editor's console, and the teletype.

use kim1_desk::RunState;
use serde_json::json;

use crate::COUNTING;
use crate::bench::{Bench, MAIN};

fn line(text: &str) -> serde_json::Value {
    json!({"context": "repl", "expression": text})
}

#[test]
fn a_command_is_answered_with_what_it_prints_or_why_it_failed() {
    let mut bench = Bench::at_entry(COUNTING);
    assert_eq!(bench.command("poke count 2A; mem count count"), "0010: 2A");
    bench.refused("evaluate", line("regz"), "did you mean regs?");
    bench.refused("evaluate", line("out"), "no call");
    assert!(!bench.has_heard("stopped") && !bench.has_heard("continued"));
    assert!(bench.command("step 2").contains("main.s:5"));
    assert_eq!(bench.stopped()["reason"], "step");
    bench.refused(
        "evaluate",
        line("expect mem count 9 within 100ms"),
        "but saw",
    );
    assert_eq!(bench.desk().view().state, RunState::Paused);
}

#[test]
fn with_no_context_what_is_no_expression_is_a_command() {
    let mut bench = Bench::at_entry(COUNTING);
    for (expression, result) in [("total", "$1234"), ("mem count count", "0010: 00")] {
        assert_eq!(
            bench.ask("evaluate", json!({"expression": expression}))["result"],
            result
        );
    }
}

#[test]
fn a_running_machine_runs_on_after_a_command() {
    let mut bench = Bench::new(COUNTING);
    bench.launch(false);
    assert_eq!(
        bench.command("poke F9 56 34 12; wait 200ms; display"),
        "1234 56"
    );
    bench.refused("evaluate", line("expect mem count 9 within 1ms"), "but saw");
    bench.pass(2);
    assert!(!bench.has_heard("stopped"));
    bench.command("break idle");
    assert_eq!(bench.stopped()["reason"], "breakpoint");
}

#[test]
fn continue_leaves_the_console_free() {
    let mut bench = Bench::at_entry(COUNTING);
    assert_eq!(bench.command("continue"), "");
    bench.event("continued");
    assert_eq!(bench.command("mem count count"), "0010: 03");
    assert_eq!(bench.desk().view().state, RunState::Running);
}

#[test]
fn commands_take_turns_and_a_pause_or_a_breakpoint_ends_a_long_one() {
    let mut bench = Bench::at_entry(COUNTING);
    let long = bench.send("evaluate", line("wait 1000s"));
    let next = bench.send("evaluate", line("mem count count"));
    bench.pass(5);
    bench.ask("pause", json!({}));
    assert_eq!(bench.stopped()["reason"], "pause");
    assert_eq!(bench.response(long)["success"], true);
    assert_eq!(bench.response(next)["body"]["result"], "0010: 03");

    bench.set_breakpoints(MAIN, json!([{"line": 11}]));
    bench.command("wait 1000s; poke count 9");
    assert_eq!(bench.stopped()["reason"], "breakpoint");
    assert_eq!((bench.line(), bench.watch("count")), (11, "$03".into()));
    assert!(
        bench
            .command("continue; mem count count")
            .ends_with("0010: 03")
    );
}

#[test]
fn the_teletype_prints_to_the_console_and_is_typed_on_from_there() {
    let mut bench = Bench::new(
        "
echo:   jsr GETCH
        clc
        adc #1
        jsr OUTCH
        jsr CRLF
        jmp echo",
    );
    bench.wishes.setup.tty = true;
    bench.launch(false);
    bench.command("type \"AX\"; wait 200ms");
    let paper = bench.output("stdout");
    assert!(paper.ends_with("AB\nXY\n"), "{paper:?}");
}
