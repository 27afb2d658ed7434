//! `kim1 dap`, over its pipes. Most of what it does is tested in crates/editor.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::editor::Editor;

/// Its first line is line 3.
const PROGRAM: &str = "lda #FIRST\nsta $10\nidle: jsr SCANDS\njmp idle";

fn open() -> (Folder, Editor) {
    let folder = Folder::new();
    folder.source("a game.s", PROGRAM);
    let editor = Editor::start(folder.command("dap"));
    (folder, editor)
}

fn game(more: &[&str]) -> Value {
    json!({"program": "a game.s", "args": ([&["-D", "FIRST=7"], more].concat())})
}

#[test]
fn a_source_is_run_to_a_breakpoint_stepped_and_stepped_back() {
    let (folder, mut editor) = open();
    let path = folder.path("a game.s");
    editor.ask(
        "setBreakpoints",
        json!({"source": {"path": path}, "breakpoints": [{"line": 4}]}),
    );
    editor.launch(game(&[]));
    let frame = editor.stops();
    assert_eq!(frame["line"], 4);
    let shown = Path::new(frame["source"]["path"].as_str().unwrap());
    assert_eq!(shown.canonicalize().unwrap(), path.canonicalize().unwrap());
    for (command, line, byte) in [("next", 5, "0010: 07"), ("stepBack", 4, "0010: 00")] {
        editor.ask(command, json!({"threadId": 1}));
        assert_eq!(editor.stops()["line"], line);
        assert_eq!(editor.evaluate("repl", "mem 10 10"), byte);
    }
    editor.ask("disconnect", Value::Null);
    assert_eq!(editor.pipes.exit_code(), Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn it_does_without_a_window_where_none_will_open() {
    let (_folder, mut editor) = open();
    editor.launch(game(&[]));
    editor.hears("so the board is not shown");
    assert_eq!(editor.evaluate("repl", "wait 100ms; display"), "0200 A9");
}

#[test]
fn a_launch_that_fails_says_why_and_another_may_follow() {
    let (_folder, mut editor) = open();
    for (launch, cause) in [
        (json!({"program": "a game.s"}), "a game.s, line 3: "),
        (
            json!({"program": "gone.s"}),
            "gone.s: there is no such file",
        ),
        (json!({"program": ""}), "`program` must name"),
        (json!({"program": "kimdle", "cwd": "gone"}), "cwd: gone"),
        (game(&["--rum", "5k"]), "unexpected argument '--rum'"),
        (game(&["--ui", "stdio"]), "the editor has standard input"),
        (game(&["-e", "wibble"]), "unknown command"),
    ] {
        let response = editor.request("launch", launch);
        assert!(
            response["message"].as_str().unwrap().contains(cause),
            "{response}"
        );
    }
    editor.hears("lda #FIRST");
    editor.launch(game(&["--ui", "none", "-e", "wait 1ms; mem 10 10"]));
    editor.hears("0010: 07");
}

#[test]
fn a_bad_message_gets_an_error_and_the_session_goes_on() {
    let (_folder, mut editor) = open();
    editor.launch(game(&["--ui", "none"]));
    let huge = [
        &b"Content-Length: 17000000\r\n\r\n"[..],
        &vec![b' '; 17_000_000],
    ]
    .concat();
    for (bad, cause) in [
        (&b"Content-Length: lots\r\n\r\n{}"[..], "must begin with"),
        (b"Content-Length: 3\r\n\r\n\"\xFF\"", "not JSON in UTF-8"),
        (b"Content-Length: 2\r\n\r\n[]", "must have a `seq`"),
        (&huge, "the limit is 16 MB"),
    ] {
        editor.pipes.write(bad);
        let response = editor.pipes.wait_for(|message| message["success"] == false);
        assert!(
            response["message"].as_str().unwrap().contains(cause),
            "{response}"
        );
        editor.ask("threads", Value::Null);
    }
    editor.pipes.hang_up();
    assert_eq!(editor.pipes.exit_code(), Some(0));
}

#[test]
#[cfg(unix)]
fn no_command_can_write_to_standard_output() {
    let (folder, mut editor) = open();
    std::os::unix::fs::symlink("/dev/stdout", folder.path("out.txt")).unwrap();
    editor.launch(game(&["--ui", "none"]));
    let save = json!({"context": "repl", "expression": "save out.txt 0200 0210"});
    let response = editor.request("evaluate", save);
    assert!(
        response["message"]
            .as_str()
            .unwrap()
            .contains("the editor has"),
        "{response}"
    );
}

#[test]
fn the_end_of_input_ends_it_and_what_was_recorded_is_kept() {
    let (_folder, mut editor) = open();
    editor.pipes.hang_up();
    assert_eq!(editor.pipes.exit_code(), Some(0));

    let (folder, mut editor) = open();
    editor.launch(game(&["--ui", "none", "--record", "r.txt"]));
    editor.evaluate("repl", "wait 10ms; poke 11 2A; wait 10ms; snapshot s.snap");
    editor.pipes.hang_up();
    assert_eq!(editor.pipes.exit_code(), Some(0));
    folder.assert_replays_through("r.txt", "s.snap");
}

#[test]
fn it_ends_even_if_the_editor_never_disconnects() {
    let (_folder, mut editor) = open();
    editor.launch(game(&["--ui", "none"]));
    editor.evaluate("repl", "quit");
    editor.event("terminated");
    assert_eq!(editor.pipes.exit_code(), Some(0));
}

#[test]
fn the_teletype_prints_once_however_time_is_wound() {
    let folder = Folder::new();
    folder.source("hi.s", "lda #'!'\njsr OUTCH\nlda #'?'\njsr OUTCH\njmp *");
    let mut editor = Editor::start(folder.command("dap"));
    editor.launch(
        json!({"program": "hi.s", "args": ["--tty"], "window": false, "stopOnEntry": true}),
    );
    editor.evaluate(
        "repl",
        "until hi.s:5; wait 0s; back 1ms; until hi.s:7; wait 10ms",
    );
    editor.pipes.hang_up();
    editor.pipes.exit_code();
    assert!(editor.paper().ends_with("G!?"), "{:?}", editor.paper());
}

#[test]
fn lines_of_c_are_stopped_at_and_stepped_through() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/linked");
    let folder = Folder::new();
    let mut editor = Editor::start(folder.command("dap"));
    let source = json!({"path": project.join("src/sum.c")});
    editor.ask(
        "setBreakpoints",
        json!({"source": source, "breakpoints": [{"line": 17}]}),
    );
    let args = ["--symbols", "out/sum.dbg"];
    editor.launch(json!({"program": "out/sum.bin", "args": args, "cwd": project, "window": false}));
    let frame = editor.stops();
    assert_eq!(
        (&frame["source"]["name"], &frame["line"]),
        (&json!("sum.c"), &json!(17))
    );
    assert!(Path::new(frame["source"]["path"].as_str().unwrap()).is_absolute());
    for (command, line, total) in [
        ("next", 18, "$00"),
        ("next", 16, "$05"),
        ("next", 17, "$05"),
        ("next", 18, "$05"),
        ("stepIn", 9, "$05"),
        ("next", 10, "$09"),
        ("stepBack", 9, "$05"),
        ("stepBack", 18, "$05"),
    ] {
        editor.ask(command, json!({"threadId": 1}));
        assert_eq!(editor.stops()["line"], line, "{command}");
        assert_eq!(editor.evaluate("hover", "total"), total);
    }
    assert_eq!(editor.evaluate("hover", "table"), "05 04 03");
}
