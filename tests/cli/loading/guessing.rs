//! What is worked out for a program, how that is told, and when it is left alone.

use serde_json::{Value, json};

use crate::support::{Folder, replay_arguments};

/// Prints X.
const PRINTS: &str = "lda #'X'\njsr OUTCH\nstay: jmp stay";

/// Raw, and built for 0000, where it stores 5A at 0010 and then 0800, and prints it.
const FOR_ZERO: &[u8] = b"\xA9\x5A\x20\x0B\x00\x20\xA0\x1E\x4C\x08\x00\x8D\x00\x08\x60";

/// Data at 0200, and at 0100 a program that stores 5A in 0010.
const DATA_AT_0200: &str = "0100: A9 5A 85 10 4C 04 01\n0200: 00 01 02 03\n";

fn info(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.kim1(&format!("info {arguments} --json")).ok()).unwrap()
}

fn options(info: &Value) -> String {
    let words = info["options"].as_array().unwrap().iter();
    shlex::try_join(words.map(|word| word.as_str().unwrap())).unwrap()
}

#[test]
fn what_was_done_is_said_in_one_line_with_the_options() {
    let ran = Folder::new()
        .write("a.bin", FOR_ZERO)
        .kim1("a.bin --go -e 'expect tty \"Z\"; expect mem 0800 5A'");
    assert_eq!(
        ran.err,
        "kim1: after trial runs, it gets the load address 0000, a start at 0000, the teletype \
         and 5K of RAM (--at 0000 --start 0000 --tty --ram 5k)\n"
    );
    ran.ok();
}

#[test]
fn a_program_that_runs_as_it_is_is_told_of_as_before() {
    let folder = Folder::new();
    folder.write(
        "a.txt",
        "0100: A9 5A 85 10 4C 04 01\n0200: E6 11 4C 4F 1C\n",
    );
    let ran = folder.kim1("a.txt --go -e 'wait 1s; mem 10 11'");
    let guess = "starting at 0200, which is a guess; --start changes it\n";
    assert_eq!(
        ran.says(&[guess, "may begin at 0100 instead"]).ok(),
        "0010: 00 01\n"
    );
}

#[test]
fn a_script_without_go_gets_no_guesses() {
    let folder = Folder::new();
    folder.write("a.txt", DATA_AT_0200).write("a.bin", FOR_ZERO);
    assert_eq!(folder.kim1("a.txt -e display").ok(), "0200 00\n");
    assert_eq!(folder.kim1("a.bin -e display").ok(), "0200 A9\n");
    folder.kim1("a.txt --go -e 'expect mem 0010 5A'").ok();
}

#[test]
fn what_comes_down_a_pipe_is_a_script() {
    let folder = Folder::new();
    folder.write("a.bin", FOR_ZERO).source("a.s", PRINTS);
    let typed = folder.piped(b"0200 ", "a.bin --ui stdio").ok();
    assert!(typed.contains("0200 A9"), "{typed}");
    let debugged = folder.piped(b"keys RS\ndisplay\n", "a.s --go --debug").ok();
    assert!(debugged.contains("0200 A9"), "{debugged}");
}

#[test]
fn a_script_that_uses_the_keypad_or_the_jumper_keeps_the_jumper_but_gets_the_rest() {
    let folder = Folder::new();
    folder.write("a.bin", FOR_ZERO);
    for (script, is_closed) in [
        ("wait 1ms", true),
        ("display", true),
        ("keys 1", false),
        ("hold 1", false),
        ("jumper off", false),
        ("reset; expect display \".... ..\"", false),
    ] {
        let ran = folder.kim1(&format!("a.bin --go -e 'expect mem 0800 5A' -e '{script}'"));
        let line = ran.err.lines().next().unwrap();
        assert_eq!(line.contains("--tty"), is_closed, "{script}: {line}");
        ran.ok();
    }
}

#[test]
fn a_recorded_script_gets_no_guesses() {
    let folder = Folder::new();
    let script = "# Replay with: kim1 a.txt --go --script r.txt\nwait 1s\nmem 10 10\n";
    folder.write("a.txt", DATA_AT_0200).write("r.txt", script);
    let replay = replay_arguments(script.as_bytes());
    assert_eq!(folder.kim1(&replay).ok(), "0010: 00\n");
}

#[test]
fn a_new_recording_names_all_that_was_worked_out() {
    let folder = Folder::new();
    folder.write("a.bin", FOR_ZERO);
    let look = "regs; mem 0800 0800; tty";
    let first = folder.kim1(&format!("a.bin --go --record r.txt -e 'wait 1s; {look}'"));
    let replay = replay_arguments(&folder.read("r.txt"));
    assert_eq!(
        replay,
        "a.bin --go --no-guess --at 0000 --start 0000 --tty --ram 5k --script r.txt"
    );
    assert_eq!(
        folder.kim1(&format!("{replay} -e '{look}'")).ok(),
        first.ok()
    );
}

#[test]
fn no_guess_and_the_users_options_win() {
    let folder = Folder::new();
    folder.write("a.bin", FOR_ZERO).write("a.txt", DATA_AT_0200);
    for (arguments, start_from, wanted) in [
        ("a.txt", "trial", "--start 0100"),
        ("a.txt --no-guess", "guess", "--start 0200"),
        ("a.txt --start 0200", "option", "--start 0200"),
        ("a.bin --no-guess", "guess", "--start 0200"),
        ("a.bin --at 0300", "guess", "--at 0300 --start 0300"),
        (
            "a.bin --ram 1k --cold",
            "trial",
            "--at 0000 --start 0000 --tty --ram 1k --cold",
        ),
        ("cryptogram", "file", "--start 0200 --baud 9600 --ram 5k"),
    ] {
        let info = info(&folder, arguments);
        assert_eq!(
            (&*options(&info), &info["start_from"]),
            (wanted, &json!(start_from))
        );
    }
}

#[test]
fn infos_options_set_up_the_same_machine_from_several_files() {
    let folder = Folder::new();
    folder
        .write("code.bin", b"\xA2\x01\xBD\x00\x03\x85\x10\x4C\x07\x01")
        .write("my data.bin", [0x11, 0x5A]);
    let files = "code.bin 'my data.bin'";
    let info = info(&folder, files);
    assert_eq!(info["ranges"], json!(["0100-0109", "0300-0301"]));
    assert_eq!(
        (&info["start"], &info["title"]),
        (&json!("0100"), &Value::Null)
    );
    let run = |options: &str, name: &str| {
        let script = format!("expect mem 0010 5A; snapshot {name}");
        folder
            .kim1(&format!("{files} {options} --go -e '{script}'"))
            .ok();
        folder.read(name)
    };
    assert!(run("", "a.snap") == run(&format!("--no-guess {}", options(&info)), "b.snap"));
    folder
        .kim1("code.bin --at other.bin=0100")
        .refused(&["other.bin", "not among"]);
}

#[test]
fn a_program_that_prints_gets_the_teletype() {
    let folder = Folder::new();
    folder.source("a.s", PRINTS);
    let script = "--go -e 'expect tty \"X\"'";
    folder
        .kim1(&format!("a.s {script}"))
        .says(&["(--tty)"])
        .ok();
    assert_eq!(
        folder.kim1(&format!("a.s --no-guess {script}")).code,
        Some(1)
    );
}

#[test]
fn a_source_that_names_the_65c02_gets_one() {
    let folder = Folder::new();
    folder.source(
        "a.s",
        ".setcpu \"65C02\"\nlda #1\ninc a\nsta $10\nphx\nstop: jmp stop",
    );
    let script = "-e 'wait 1ms; mem 10 10'";
    for (command, said, sum) in [
        ("a.s --go", "(--cpu 65c02)", "02"),
        ("check a.s", "(--cpu 65c02)", "02"),
        (
            "a.s --go --cpu 6502",
            "warning: the source a.s is for the 65C02",
            "01",
        ),
        ("a.s --go --no-guess", "use --cpu 65c02", "01"),
    ] {
        let out = folder
            .kim1(&format!("{command} {script}"))
            .says(&[said])
            .ok();
        assert!(
            out.starts_with(&format!("0010: {sum}\n")),
            "{command}: {out}"
        );
    }
}

#[test]
fn the_byte_at_17f3_outlasts_the_reset_unless_the_teletype_needs_the_cell() {
    let folder = Folder::new();
    let dump = "17EC: EA EA EA EA EA EA 4C 00 02\n0200: A9 5A 85 10 4C 4F 1C\n";
    folder.write("a.txt", dump);
    let look = "-e 'wait 100ms; mem 17F2 17F3'";
    let cells = |options: &str| folder.kim1(&format!("{options} --go {look}")).ok();
    folder
        .kim1("a.txt --start 17EC --go -e 'expect mem 0010 5A'")
        .ok();
    assert_eq!(cells("a.txt --no-guess"), "17F2: 4C FF\n");
    assert_eq!(cells("a.txt --no-guess --keep-17f3"), "17F2: 4C 00\n");
    assert_eq!(
        cells("a.txt --tty --keep-17f3"),
        cells("--tty --start 1C4F")
    );
}

#[test]
fn a_start_that_is_no_loaded_byte_is_no_start() {
    let folder = Folder::new();
    folder.write("a.hex", ":07020000A95A85104C4F1CA8\n:00020701F6\n");
    folder.kim1("a.hex --go -e 'expect mem 0010 5A'").ok();
}

#[test]
fn calls_into_another_file_are_no_sign_of_a_wrong_address() {
    let calls = "20 61 01 20 70 01 20 70 01 20 88 01 20 70 01 20 88 01 20 61 01 4C 54 01";
    let folder = Folder::new();
    folder.write(
        "a.txt",
        format!("0000: {calls}\n0018:{} 60\n", " EA".repeat(136)),
    );
    let info = folder.kim1("info a.txt").ok();
    assert!(
        info.contains("0000-00A0") && !info.contains("built for"),
        "{info}"
    );
}

#[test]
fn check_holds_back_for_its_script_too() {
    let folder = Folder::new();
    folder.source("a.s", PRINTS);
    for (script, is_closed) in [("wait 1ms", true), ("keys 1", false)] {
        let ran = folder.kim1(&format!("check a.s -e '{script}'"));
        assert_eq!(ran.err.contains("(--tty)"), is_closed, "{ran:?}");
    }
}
