//! Breakpoints of every kind, and diagnoses.

use serde_json::{Value, json};

use crate::COUNTING;
use crate::bench::{Bench, MAIN, list};

#[test]
fn a_breakpoint_moves_to_the_next_code_or_says_why_it_cannot() {
    let mut bench = Bench::at_entry(COUNTING);
    let wanted = json!([{"line": 6}, {"line": 15}, {"line": 8, "condition": "x is 1"}]);
    let set = bench.set_breakpoints(MAIN, wanted);
    assert_eq!(
        (&set[0]["verified"], &set[0]["line"]),
        (&json!(true), &json!(7))
    );
    let elsewhere = bench.set_breakpoints("/other/main.s", json!([{"line": 7}]));
    for (breakpoint, cause) in [
        (&set[1], "no code"),
        (&set[2], "not a comparison"),
        (&elsewhere[0], "no code"),
    ] {
        assert_eq!(breakpoint["verified"], false);
        assert!(
            breakpoint["message"].as_str().unwrap().contains(cause),
            "{breakpoint}"
        );
    }
    bench.ask("continue", json!({}));
    assert_eq!(bench.stopped()["hitBreakpointIds"], json!([set[0]["id"]]));
    assert_eq!(bench.line(), 7);

    bench.set_breakpoints(MAIN, json!([]));
    bench.ask("continue", json!({}));
    bench.pass(5);
    assert!(!bench.has_heard("stopped"));
}

#[test]
fn one_that_is_set_before_the_launch_is_verified_by_it_even_on_the_first_line() {
    let mut bench = Bench::new(COUNTING);
    let early = &bench.set_breakpoints(MAIN, json!([{"line": 1}]))[0];
    assert_eq!(
        (&early["verified"], &early["reason"]),
        (&json!(false), &json!("pending"))
    );
    bench.launch(false);
    let changed = &bench.event("breakpoint")["breakpoint"];
    assert_eq!(
        (&changed["id"], &changed["line"]),
        (&early["id"], &json!(3))
    );
    assert_eq!(bench.stopped()["reason"], "breakpoint");
    assert_eq!(bench.line(), 3);
}

#[test]
fn included_files_of_one_name_are_told_apart() {
    let mut bench = Bench::new("\n.include \"a/part.s\"\n.include \"b/part.s\"\n jmp *");
    bench.write("/home/a/part.s", " lda #1\n nop\n");
    bench.write("/home/b/part.s", " lda #2\n nop\n");
    bench.set_breakpoints("/home/b/part.s", json!([{"line": 2}]));
    bench.launch(false);
    bench.stopped();
    assert_eq!(bench.watch("A"), "$02");
    let path = bench.frames()[0]["source"]["path"]
        .as_str()
        .unwrap()
        .replace('\\', "/");
    assert_eq!(path, "/home/b/part.s");
}

#[test]
fn a_condition_holds_a_breakpoint_back() {
    let mut bench = Bench::at_entry(COUNTING);
    bench.set_breakpoints(MAIN, json!([{"line": 8, "condition": "[count] == 2"}]));
    assert_eq!(bench.walk("continue"), [8]);
    assert_eq!(bench.watch("x"), "$02");
}

#[test]
fn breakpoints_go_by_name_and_by_address() {
    let mut bench = Bench::at_entry(COUNTING);
    bench.ask(
        "setFunctionBreakpoints",
        json!({"breakpoints": [{"name": "SCANDS"}]}),
    );
    let at = json!({"instructionReference": "0x0200", "offset": 2});
    bench.ask("setInstructionBreakpoints", json!({"breakpoints": [at]}));
    for (reason, pc) in [
        ("instruction breakpoint", "$0202"),
        ("function breakpoint", "$1F1F"),
    ] {
        bench.ask("continue", json!({}));
        assert_eq!(bench.stopped()["reason"], reason);
        assert_eq!(bench.watch("pc"), pc);
    }
}

fn watch(bench: &mut Bench, name: &str, mut breakpoint: Value) {
    let info = bench.ask(
        "dataBreakpointInfo",
        json!({"variablesReference": 3, "name": name}),
    );
    breakpoint["dataId"] = info["dataId"].clone();
    let set = bench.ask("setDataBreakpoints", json!({"breakpoints": [breakpoint]}));
    assert_eq!(list(set, "breakpoints")[0]["verified"], true);
}

#[test]
fn a_data_breakpoint_stops_after_the_access() {
    let mut bench = Bench::at_entry(COUNTING);
    watch(&mut bench, "count", json!({"condition": "value == 2"}));
    bench.ask("continue", json!({}));
    let stop = bench.stopped();
    assert_eq!(stop["reason"], "data breakpoint");
    assert!(
        stop["text"]
            .as_str()
            .unwrap()
            .ends_with("bump wrote 02 to 0010 count")
    );
    assert_eq!((bench.line(), bench.watch("count")), (13, "$02".into()));
    let register = bench.ask(
        "dataBreakpointInfo",
        json!({"variablesReference": 1, "name": "A"}),
    );
    assert_eq!(register["dataId"], Value::Null);
}

#[test]
fn one_on_a_table_covers_all_of_it() {
    let mut bench =
        Bench::at_entry("\n sta table+2\n lda table+2\n nop\n jmp *\ntable: .byte 1, 2, 3");
    watch(&mut bench, "table", json!({"accessType": "read"}));
    assert_eq!(bench.walk("continue"), [4]);
}

#[test]
fn one_that_a_command_deletes_is_no_longer_verified() {
    let mut bench = Bench::at_entry(COUNTING);
    bench.set_breakpoints(MAIN, json!([{"line": 7}]));
    bench.command("delete");
    assert_eq!(bench.event("breakpoint")["breakpoint"]["verified"], false);
}

#[track_caller]
fn diagnosis(bench: &mut Bench, line: u64, phrase: &str) {
    bench.ask("continue", json!({}));
    let stop = bench.stopped();
    assert_eq!(stop["reason"], "exception");
    assert!(stop["text"].as_str().unwrap().contains(phrase), "{stop}");
    assert_eq!(
        bench.ask("exceptionInfo", json!({}))["description"],
        stop["text"]
    );
    assert_eq!(bench.line(), line);
}

#[test]
fn each_diagnosis_stops_before_the_guilty_instruction_on_the_pass_that_was_guilty() {
    let mut bench = Bench::at_entry(
        "
        ldx #0
fill:   sta $03F0,x
        inx
        bne fill
        .byte $02",
    );
    diagnosis(&mut bench, 3, "stored to 0400");
    assert_eq!(bench.watch("x"), "$10");
    bench.command("regs");
    bench.ask("exceptionInfo", json!({}));
    diagnosis(&mut bench, 5, "halted the processor");
    assert!(
        bench.desk().view().debugger.is_none(),
        "the editor is the debugger"
    );
}

#[test]
fn a_push_that_spoils_a_return_is_the_guilty_line() {
    let mut bench = Bench::at_entry("\n jsr sub\n jmp *\nsub: lda #$30\n pha\n nop\n rts");
    diagnosis(&mut bench, 5, "never pulled");
}

#[test]
fn running_off_the_end_stops_at_the_last_line() {
    diagnosis(
        &mut Bench::at_entry("\n lda #1\n nop"),
        3,
        "nothing was loaded",
    );
}

#[test]
fn a_read_of_unwritten_ram_is_only_mentioned_unless_that_stop_is_chosen() {
    const READING: &str = "\n nop\n lda $20\n jmp *";
    let mut bench = Bench::new(READING);
    bench.launch(false);
    bench.pass(5);
    assert!(bench.output("console").contains("never written") && !bench.has_heard("stopped"));

    let mut bench = Bench::new(READING);
    bench.ask(
        "launch",
        json!({"program": MAIN, "stopOnUnwrittenRead": true}),
    );
    diagnosis(&mut bench, 3, "never written");
}
