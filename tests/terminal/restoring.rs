use std::process::Command;

use crate::eventually;
use crate::tmux::Tmux;

/// Each front end, and something that it shows once it has the terminal.
const FRONT_ENDS: [(&str, &str); 2] = [("terminal", "Quit"), ("stdio", "0000 00")];

/// The line's settings, and the terminal's own.
fn settings(tmux: &Tmux) -> String {
    let device = std::fs::File::open(tmux.show("#{pane_tty}")).unwrap();
    let line = Command::new("stty")
        .arg("-g")
        .stdin(device)
        .output()
        .unwrap();
    assert!(line.status.success());
    let modes = tmux.show("#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{wrap_flag}");
    String::from_utf8(line.stdout).unwrap() + &modes
}

#[track_caller]
fn returns_to(tmux: &Tmux, wanted: &str) {
    eventually(|| match settings(tmux) {
        found if found == wanted => Ok(()),
        found => Err(format!("{found} is not {wanted}:\n{}", tmux.screen())),
    });
}

fn start(tmux: &Tmux, (ui, sign): (&str, &str)) {
    tmux.run(&format!(
        "ulimit -c 0; sh -c 'echo $$ > pid; exec kim1 --ui {ui}'"
    ));
    tmux.sees(sign);
}

fn signal(tmux: &Tmux, names: &str) {
    let line = format!("for name in {names}; do kill -s $name $(cat pid); done");
    Command::new("sh")
        .args(["-c", &line])
        .current_dir(tmux.folder.path(""))
        .output()
        .unwrap();
}

#[test]
#[ignore = "needs tmux"]
fn after_a_signal() {
    for front_end in FRONT_ENDS {
        for (names, status) in [
            ("INT", 130),
            ("INT INT", 130),
            ("TERM", 143),
            ("HUP", 129),
            ("QUIT", 131),
            ("QUIT QUIT", 131),
        ] {
            let tmux = Tmux::new();
            let before = settings(&tmux);
            start(&tmux, front_end);
            assert_ne!(settings(&tmux), before);
            signal(&tmux, names);
            returns_to(&tmux, &before);
            tmux.until("a prompt", |screen| screen.trim_end().ends_with("ready:"));
            tmux.run("echo status $?");
            tmux.sees(&format!("status {status}"));
        }
    }
}

#[test]
#[ignore = "needs tmux"]
fn after_a_signal_at_the_prompt() {
    for (names, status) in [("TERM", 143), ("QUIT", 131), ("QUIT QUIT", 131)] {
        let tmux = Tmux::new();
        let before = settings(&tmux);
        start(&tmux, ("none --debug", "kim1>"));
        assert_ne!(settings(&tmux), before);
        signal(&tmux, names);
        returns_to(&tmux, &before);
        tmux.until("a prompt", |screen| screen.trim_end().ends_with("ready:"));
        tmux.run("echo status $?");
        tmux.sees(&format!("status {status}"));
    }
}

#[test]
#[ignore = "needs tmux"]
fn after_sigquit_the_machine_can_be_continued() {
    let tmux = Tmux::new();
    start(&tmux, FRONT_ENDS[0]);
    tmux.keys("2 0 0 C-d 4 2");
    tmux.displays("0200 42");
    signal(&tmux, "QUIT");
    tmux.until("a prompt", |screen| screen.trim_end().ends_with("ready:"));
    start(&tmux, ("terminal", "Continue"));
    tmux.keys("F11");
    tmux.displays("0200 42");
}

#[test]
#[ignore = "needs tmux"]
fn after_a_program_has_hidden_the_cursor_and_text_with_no_keyboard() {
    let source = "ldx #0\nloop: lda text,x\nbeq done\njsr OUTCH\ninx\nbne loop\n\
                  done: jsr GETCH\njmp done\ntext: .byte 27, \"[?25l\", 27, \"[8mHi\", 0";
    let tmux = Tmux::new();
    tmux.folder.source("hide.s", source);
    let before = settings(&tmux);
    tmux.run("kim1 hide.s --go --ui stdio </dev/null; echo status $?");
    tmux.sees("status 0");
    assert_eq!(settings(&tmux), before);
    let styled = tmux.ask(&["capture-pane", "-pe"]);
    let (_, hidden) = styled.split_once("\x1B[8m").unwrap();
    let (hidden, _) = hidden.split_once("\x1B[0m").unwrap();
    assert_eq!(hidden.trim(), "Hi");
}

#[test]
#[ignore = "needs tmux"]
fn after_an_error() {
    for (ui, _) in FRONT_ENDS {
        let tmux = Tmux::new();
        let before = settings(&tmux);
        tmux.run(&format!(
            "kim1 --ui {ui} -e 'expect mem 0 1 within 100ms'; echo status $?"
        ));
        assert!(tmux.sees("status 1").contains("kim1: error:"));
        assert_eq!(settings(&tmux), before);
    }
}

#[test]
#[ignore = "needs tmux"]
fn while_suspended() {
    for front_end @ (ui, sign) in FRONT_ENDS {
        let tmux = Tmux::new();
        let before = settings(&tmux);
        start(&tmux, front_end);
        let during = settings(&tmux);
        for _ in 0..2 {
            match ui {
                "terminal" => tmux.keys("C-z"),
                _ => signal(&tmux, "TSTP"),
            }
            returns_to(&tmux, &before);
            tmux.until("a prompt", |screen| screen.trim_end().ends_with("ready:"));
            tmux.run("fg");
            returns_to(&tmux, &during);
            tmux.sees(sign);
        }
        tmux.keys("C-c");
        returns_to(&tmux, &before);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_suspended_job_can_be_ended() {
    for front_end in FRONT_ENDS {
        let tmux = Tmux::new();
        let before = settings(&tmux);
        start(&tmux, front_end);
        signal(&tmux, "TSTP");
        tmux.until("a prompt", |screen| screen.trim_end().ends_with("ready:"));
        tmux.run("bg");
        tmux.run(
            "kill %1; kill -s CONT %1; while kill -0 %1; do sleep 0.1; jobs; done; echo gone $?",
        );
        tmux.sees("gone 0");
        assert_eq!(settings(&tmux), before);
    }
}
