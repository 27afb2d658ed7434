//! Output that nobody reads, or that a terminal would obey.

use std::io::Write;
use std::process::{Output, Stdio};

use crate::support::Folder;

/// The status of a run whose standard output is a closed pipe.
fn unread(folder: &Folder, input: &str, arguments: &str) -> Option<i32> {
    unread_run(folder, input, arguments).status.code()
}

fn unread_run(folder: &Folder, input: &str, arguments: &str) -> Output {
    let mut command = folder.command(arguments);
    command.stderr(Stdio::piped());
    command.stdout(std::io::pipe().unwrap().1);
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

/// If `c` ran out of time, the status would be 1.
#[test]
fn a_trace_ends_with_its_reader() {
    let folder = Folder::new();
    for (input, arguments) in [
        ("trace on; c\n", "--debug --ui none"),
        ("trace bus\nc\nregs\n", "--debug"),
        ("", "-e 'trace on; c; regs'"),
    ] {
        assert_eq!(unread(&folder, input, arguments), Some(0), "{input}");
    }
}

#[test]
fn a_pipe_of_commands_outlasts_its_reader_unless_it_seems_endless() {
    for (count, is_saved) in [(100, true), (11_000, false)] {
        let folder = Folder::new();
        let input = "regs\n".repeat(count) + "save x.hex 0 1\n";
        let ran = unread_run(&folder, &input, "--debug --ui none");
        let said = String::from_utf8(ran.stderr).unwrap();
        assert_eq!(ran.status.code(), Some(0));
        assert_eq!(said.contains("the rest are dropped"), !is_saved, "{said}");
        assert_eq!(folder.path("x.hex").exists(), is_saved);
    }
}

#[test]
fn what_is_written_or_checked_does_not_depend_on_the_reader() {
    let folder = Folder::new();
    let dump = "poke 17F5 00 02 04 02 01; set pc 1800";
    for (option, script) in [
        ("", "wait 9s; snapshot x.wav"),
        ("--record x.wav", "wait 9s"),
        ("--record-sound x.wav", "wait 9s"),
        ("", &format!("tape record x.wav; wait 1s; {dump}; wait 9s")),
    ] {
        let [plain, traced] = ["off", "on"].map(|trace| {
            let arguments = format!("{option} -e 'trace {trace}; {script}'");
            assert_eq!(unread(&folder, "", &arguments), Some(0));
            let file = folder.read("x.wav");
            std::fs::remove_file(folder.path("x.wav")).unwrap();
            file
        });
        assert!(plain == traced, "{option} {script}");
    }
    let failing = "-e 'trace on; wait 9s; expect mem 0 1 within 9s'";
    assert_eq!(unread(&folder, "", failing), Some(1));
}

#[cfg(unix)]
#[test]
fn no_argument_is_echoed_with_its_control_characters() {
    let folder = Folder::new();
    folder.source("\u{9B}.s", "nop\nnonsense here");
    folder.source("ok\u{9B}.s", "jmp *");
    for arguments in [
        "@",
        "--@",
        "--ram @",
        "--ui @",
        "--at @",
        "-e @",
        "list @",
        "help @",
        "play @",
        "completions @",
        "@.s",
        "check ok@.s",
        "info ok@.s",
        "asm ok@.s -o @.hex -D @=@",
        "asm ok@.s -o @.hex --listing /dev/stdout",
    ] {
        let ran = folder.kim1(&arguments.replace('@', "\u{9B}"));
        let said = ran.out + &ran.err;
        assert!(!said.is_empty() && !said.contains('\u{9B}'), "{said:?}");
    }
}
