//! Launching, restarting, ending, and messages that make no sense.

use kim1_desk::{Action, RunState};
use kim1_editor::framing::Malformed;
use kim1_workbench::Script;
use serde_json::{Value, json};

use crate::COUNTING;
use crate::bench::{Bench, MAIN};

#[test]
fn nothing_runs_until_the_breakpoints_are_set() {
    let mut bench = Bench::new(COUNTING);
    bench.ask("launch", json!({"program": MAIN}));
    assert_eq!(bench.event("thread")["reason"], "started");
    bench.pass(10);
    assert_eq!(bench.watch("pc"), "$0200");
    bench.ask("configurationDone", Value::Null);
    bench.pass(10);
    assert_eq!(bench.watch("count"), "$03");
    assert!(!bench.has_heard("stopped"));
}

#[test]
fn a_program_with_a_mistake_fails_the_launch_and_can_be_mended() {
    let mut bench = Bench::new("\n nop\n lda nowhere");
    bench.refused("launch", json!({"program": MAIN}), "main.s, line 3: ");
    bench.refused("launch", json!({}), "missing field `program`");
    bench.refused("next", json!({}), "no program is running");
    bench.edit(COUNTING);
    bench.launch(true);
    assert_eq!(bench.stopped()["reason"], "entry");
    bench.refused("launch", json!({"program": MAIN}), "already");
}

#[test]
fn without_debugging_nothing_stops_the_machine() {
    let mut bench = Bench::new("\n nop\n sta $3000\n inc $10\n jmp *");
    bench.set_breakpoints(MAIN, json!([{"line": 2}]));
    bench.ask(
        "launch",
        json!({"program": MAIN, "noDebug": true, "stopOnEntry": true}),
    );
    bench.ask("configurationDone", Value::Null);
    bench.pass(5);
    assert_eq!(bench.watch("[10]"), "$01");
    assert!(!bench.has_heard("stopped"));
}

#[test]
fn scripts_follow_the_start_and_then_the_machine_runs_on() {
    let mut bench = Bench::new(COUNTING);
    bench.scripts = vec![Script::parse("wait 50ms; mem 10 10").unwrap()];
    bench.launch(false);
    bench.pass(10);
    assert_eq!(bench.output("console"), "0010: 03\n");
    assert_eq!(bench.desk().view().state, RunState::Running);
}

#[test]
fn a_restart_assembles_again_and_takes_the_breakpoints_as_the_editor_has_moved_them() {
    let mut bench = Bench::new("\n lda #1\n ldx #2\n jmp *");
    bench.set_breakpoints(MAIN, json!([{"line": 3}]));
    bench.launch(false);
    bench.stopped();
    bench.edit("\n nop\n nop\n nop\n lda #5\n ldx #2\n jmp *");
    assert_eq!(
        bench.set_breakpoints(MAIN, json!([{"line": 6}]))[0]["verified"],
        false
    );
    bench.heard.clear();
    bench.ask("restart", json!({"arguments": {"program": MAIN}}));
    assert_eq!(bench.event("breakpoint")["breakpoint"]["verified"], true);
    assert_eq!(bench.stopped()["reason"], "breakpoint");
    assert_eq!((bench.line(), bench.watch("a")), (6, "$05".into()));

    bench.edit("\n lda nowhere");
    bench.refused("restart", Value::Null, "main.s, line 2: ");
    bench.refused(
        "restart",
        json!({"arguments": {"program": "other.s"}}),
        "start again",
    );
    assert_eq!(bench.walk("next"), [7]);
}

#[test]
fn a_disconnect_is_answered_only_when_the_machine_has_gone() {
    let mut bench = Bench::at_entry(COUNTING);
    bench.heard.clear();
    bench.send("disconnect", Value::Null);
    bench.serve();
    let name = |message: &Value| message.get("event").unwrap_or(&message["command"]).clone();
    assert_eq!(
        Vec::from_iter(bench.heard.iter().map(name)),
        ["exited", "terminated", "disconnect"]
    );
    assert!(bench.desk.is_none() && bench.adapter.is_over());
}

#[test]
fn however_the_machine_ends_the_editor_is_told_and_may_disconnect() {
    let endings: [fn(&mut Bench); 3] = [
        |bench| _ = bench.ask("terminate", json!({})),
        |bench| _ = bench.command("quit"),
        |bench| bench.desk().act(Action::Quit),
    ];
    for end in endings {
        let mut bench = Bench::at_entry(COUNTING);
        end(&mut bench);
        bench.event("terminated");
        assert!(!bench.adapter.is_over());
        bench.refused("stackTrace", json!({}), "no program");
        bench.ask("disconnect", json!({}));
        assert!(bench.adapter.is_over());
    }
}

#[test]
fn nonsense_is_answered_with_an_error_and_the_session_goes_on() {
    let mut bench = Bench::at_entry(COUNTING);
    for nonsense in [
        Err(Malformed::Header),
        Ok(json!(7)),
        Ok(json!({"command": "next"})),
    ] {
        bench.adapter.receive(nonsense);
        assert_eq!(bench.response(0)["success"], false);
    }
    bench.refused("levitate", json!({}), "no such request");
    bench.refused(
        "variables",
        json!({"variablesReference": "x"}),
        "arguments of `variables`",
    );
    bench.refused("evaluate", json!({"context": "repl"}), "missing field");
    bench.refused("initialize", json!({"pathFormat": "uri"}), "pathFormat");
    assert_eq!(bench.walk("next"), [4]);
}

#[test]
fn no_arguments_however_odd_bring_it_down() {
    let odd = [
        json!(-1),
        json!(0),
        json!(u32::MAX),
        json!(i32::MIN),
        json!(i32::MAX),
        json!("é"),
        json!([]),
    ];
    let sound = json!({
        "variablesReference": 3, "name": "table", "value": "1", "expression": "a", "count": 1,
        "start": 0, "memoryReference": "0xFFFF", "offset": 0, "data": "AAAA", "levels": 1,
        "startFrame": 0, "instructionOffset": 0, "instructionCount": 2,
    });
    let mut bench = Bench::at_entry(COUNTING);
    let commands =
        "variables setVariable dataBreakpointInfo evaluate readMemory writeMemory disassemble";
    for (key, value) in sound
        .as_object()
        .unwrap()
        .keys()
        .flat_map(|key| odd.iter().map(move |it| (key, it)))
    {
        let mut arguments = sound.clone();
        arguments[key] = value.clone();
        for command in commands.split(' ') {
            let seq = bench.send(command, arguments.clone());
            assert_eq!(bench.response(seq)["command"], command);
        }
    }
}

#[test]
fn lines_and_columns_are_counted_as_the_editor_counts_them() {
    let mut bench = Bench::new(COUNTING);
    bench.ask(
        "initialize",
        json!({"linesStartAt1": false, "columnsStartAt1": false}),
    );
    bench.ask("launch", json!({"program": MAIN}));
    assert_eq!(
        bench.set_breakpoints(MAIN, json!([{"line": 5}]))[0]["line"],
        6
    );
    bench.ask("configurationDone", Value::Null);
    bench.stopped();
    let frame = &bench.frames()[0];
    assert_eq!((&frame["line"], &frame["column"]), (&json!(6), &json!(0)));
    assert_eq!(frame["name"], "0206 loop");
}
