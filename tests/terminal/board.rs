//! `send`, `receive` and `connect`, with `kim1 --pty` for the board.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::eventually;
use crate::pty::{Offered, read_until};
use crate::support::Folder;
use crate::tmux::Tmux;

/// Prints a word, and goes back to the monitor.
fn greeting(word: &str) -> String {
    format!(
        "ldx #0\nloop: lda text,x\nbeq done\njsr OUTCH\ninx\nbne loop\ndone: jmp START\n\
         text: .byte \"{word}\", 0"
    )
}

fn bytes(count: u32) -> Vec<u8> {
    (0..count).map(|n| (n * 167 + n / 256) as u8).collect()
}

/// A board, and the options that reach it.
fn board(folder: &Folder, baud: u32, options: &str) -> (Offered, String) {
    let kim = Offered::new(folder, &format!("--cold --baud {baud} {options}"));
    let port = format!("--port {} --baud {baud}", kim.device);
    (kim, port)
}

#[test]
#[ignore = "waits on a serial line in real time"]
fn what_is_sent_can_be_received() {
    // The line takes real time, so three boards are loaded at once.
    std::thread::scope(|boards| {
        boards.spawn(|| send_and_receive(9600, "--unpaced", 300));
        boards.spawn(|| send_and_receive(2400, "--unpaced", 40));
        boards.spawn(|| send_and_receive(9600, "", 130));
    });
}

fn send_and_receive(baud: u32, options: &str, count: u32) {
    let folder = Folder::new();
    let (_kim, port) = board(&folder, baud, options);
    let sent = folder
        .write("in.bin", bytes(count))
        .kim1(&format!("send in.bin --at 0210 --start 0220 {port}"));
    assert!(!sent.err.contains("full pace"), "{sent:?}");
    assert_eq!(
        sent.ok(),
        format!("sent and verified {count} bytes; G starts at 0220\n")
    );
    let received = folder.kim1(&format!(
        "receive 0210 {:04X} -o out.bin {port}",
        0x20F + count
    ));
    assert_eq!(
        received.ok(),
        format!("received {count} bytes into out.bin\n")
    );
    assert_eq!(folder.read("out.bin"), bytes(count));
}

#[test]
#[ignore = "waits on a serial line in real time"]
fn go_and_connect_show_what_the_program_prints() {
    let folder = Folder::new();
    let (_kim, port) = board(&folder, 9600, "--unpaced");
    folder.source("hello.s", &greeting("HELLO"));
    let printed = folder
        .kim1(&format!("send hello.s --go --connect {port}"))
        .ok();
    assert!(
        printed.contains("and started at 0200\nHELLO\r\nKIM\r\n"),
        "{printed:?}"
    );
    let printed = folder
        .piped(b"300 5a.300 \n", &format!("connect {port}"))
        .ok();
    assert!(printed.contains("0300 5A \r\r\n0301"), "{printed:?}");
}

#[test]
fn a_bad_port_or_argument_is_refused_with_its_cause() {
    let folder = Folder::new();
    let send = |port: &str| folder.kim1(&format!("send kimdle --port {port}"));
    send("./absent").refused(&["./absent: there is no such port", "kim1 ports"]);
    folder.write("plain", "text");
    send("./plain").refused(&["not a serial port"]);
    assert_eq!(folder.read("plain"), b"text");
    send("./absent --baud 19200").refused(&["110 to 9600"]);
    send("./absent --timeout NaN").refused(&["seconds"]);
    (folder.kim1("receive 0300 0200 -o x.bin --port ./absent")).refused(&["0200 is before 0300"]);
    (folder.kim1("receive 0200 0300 -o x.doc --port ./absent")).refused(&["x.doc"]);
}

#[test]
fn a_failure_has_status_1_and_says_how_far_it_got() {
    let folder = Folder::new();
    let (_kim, port) = board(&folder, 9600, "--unpaced");
    let ran = folder
        .write("big.bin", bytes(600))
        .kim1(&format!("send big.bin --at 0200 --no-guess {port}"));
    let ran = ran.says(&[
        "error: the board has no RAM at 0400",
        "0 of 600 bytes had been sent",
    ]);
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""));
}

/// Starts a long transfer, and waits for its first report.
fn under_way(folder: &Folder, port: &str) -> Child {
    let mut command = folder.command(&format!("receive 0000 1FFF -o out.bin {port}"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    let report = lines.find(|line| line.as_ref().unwrap().ends_with(" left"));
    assert!(report.unwrap().unwrap().contains("of 8192 bytes"));
    child
}

#[test]
#[ignore = "waits on a serial line in real time"]
fn so_does_a_signal_or_a_port_that_goes_away_and_no_file_is_left() {
    std::thread::scope(|scope| {
        for (code, words) in [(130, "interrupted: "), (1, "error: lost /dev/")] {
            scope.spawn(move || {
                let folder = Folder::new();
                let (kim, port) = board(&folder, 2400, "--unpaced");
                let child = under_way(&folder, &port);
                match code {
                    1 => drop(kim),
                    _ => kill_process(Pid::from_child(&child), Signal::INT).unwrap(),
                }
                let ended = child.wait_with_output().unwrap();
                let said = String::from_utf8(ended.stderr).unwrap();
                assert!(
                    said.contains(words) && said.contains("bytes had been received"),
                    "{said}"
                );
                assert_eq!(ended.status.code(), Some(code));
                assert!(!folder.path("out.bin").exists());
            });
        }
    });
}

#[test]
#[ignore = "waits on a serial line in real time"]
fn an_unpaced_pty_has_the_clients_stop_bits() {
    use rustix::termios::{self, ControlModes, OptionalActions};

    let tape = format!(";180200{}1802;0000010001", "FF".repeat(24));
    for two_stop_bits in [true, false] {
        let folder = Folder::new();
        let kim = Offered::new(&folder, "--unpaced");
        let mut line = kim.attach();
        let mut settings = termios::tcgetattr(&line).unwrap();
        settings
            .control_modes
            .set(ControlModes::CSTOPB, two_stop_bits);
        termios::tcsetattr(&line, OptionalActions::Now, &settings).unwrap();
        line.write_all(b"L").unwrap();
        read_until(&line, "L");
        std::thread::sleep(std::time::Duration::from_millis(100));
        line.write_all(tape.as_bytes()).unwrap();
        let mut heard = Vec::new();
        eventually(|| {
            _ = line.read_to_end(&mut heard);
            // The echo is off while the monitor says ERR.
            (heard.len() > tape.len() / 2)
                .then_some(())
                .ok_or(format!("{heard:?}"))
        });
        folder
            .kim1(&format!(
                "receive 0200 0217 -o out.bin --port {}",
                kim.device
            ))
            .ok();
        assert_eq!(folder.read("out.bin") == [0xFF; 24], two_stop_bits);
    }
}

#[test]
#[ignore = "needs tmux"]
fn watch_sends_each_save_and_stays_connected() {
    let tmux = Tmux::new();
    let (_kim, port) = board(&tmux.folder, 9600, "--unpaced");
    tmux.folder.source("hi.s", "lda #");
    tmux.run(&format!(
        "kim1 send hi.s --go --watch --connect {port}; echo status $?"
    ));
    tmux.sees("waiting for a save");
    for word in ["FIRST", "SECOND"] {
        tmux.folder.source("hi.s", &greeting(word));
        tmux.sees(&format!("{word}\nKIM\n0200 A2"));
    }
    tmux.send("1fe7 ");
    tmux.sees("1FE7 BF");
    tmux.keys("C-c");
    tmux.sees("status 0");
}
