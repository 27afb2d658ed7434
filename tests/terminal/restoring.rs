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
