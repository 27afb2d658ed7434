use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use rustix::fs::{Mode, OFlags};

use crate::eventually;
use crate::support::Folder;

/// A running `kim1 --pty`.
pub(crate) struct Offered {
    child: Child,
    pub device: String,
}

impl Offered {
    pub(crate) fn new(folder: &Folder, arguments: &str) -> Offered {
        Offered::by(folder.command(&format!("--pty --ui none {arguments}")))
    }

    fn by(mut command: Command) -> Offered {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
        let device = lines.map(Result::unwrap).find_map(|line| {
            Some(
                line.strip_prefix("kim1: the teletype is on ")?
                    .split_once(';')?
                    .0
                    .to_owned(),
            )
        });
        Offered {
            child,
            device: device.unwrap_or_default(),
        }
    }

    pub(crate) fn attach(&self) -> File {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK;
        rustix::fs::open(&self.device, flags, Mode::empty())
            .unwrap()
            .into()
    }
}

impl Drop for Offered {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[track_caller]
pub(crate) fn read_until(mut line: &File, end: &str) -> String {
    let mut read = Vec::new();
    eventually(|| {
        // This fails once there is no more for now.
        _ = line.read_to_end(&mut read);
        let text = String::from_utf8_lossy(&read).into_owned();
        if text.ends_with(end) {
            Ok(text)
        } else {
            Err(text)
        }
    })
}

#[test]
fn programs_can_attach_one_after_another() {
    let folder = Folder::new();
    let kim = Offered::new(&folder, "--baud 9600");
    let mut first = kim.attach();
    assert_eq!(read_until(&first, "00 00 "), "\r\nKIM\r\n0000 00 ");
    first.write_all(b"200 a9.42.").unwrap();
    read_until(&first, "0202 00 ");
    drop(first);

    let mut second = kim.attach();
    second.write_all(b"\n").unwrap();
    read_until(&second, "0201 42 ");
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_client_leaves_behind_is_undone() {
    use std::os::unix::process::CommandExt;

    use rustix::termios::{self, LocalModes, OptionalActions};

    let folder = Folder::new();
    let kim = Offered::new(&folder, "--baud 9600");
    let mut line = kim.attach();
    read_until(&line, "0000 00 ");
    let mut settings = termios::tcgetattr(&line).unwrap();
    settings.local_modes |= LocalModes::ECHO;
    termios::tcsetattr(&line, OptionalActions::Now, &settings).unwrap();
    termios::ioctl_tiocexcl(&line).unwrap();

    // Root may open an exclusive device, so then somebody else tries.
    rustix::fs::fchmod(&line, Mode::from_raw_mode(0o666)).unwrap();
    let mut second = Command::new("sh");
    second.args(["-c", ": < \"$0\"", &kim.device]);
    if rustix::process::geteuid().is_root() {
        second.uid(65534);
    }
    eventually(|| match second.output().unwrap() {
        opened if opened.status.success() => Ok(()),
        refused => Err(format!("{refused:?}")),
    });
    for address in 1..=3 {
        line.write_all(b"\r").unwrap();
        let prompt = format!("\r\r\n{address:04X} 00 ");
        assert_eq!(read_until(&line, &prompt), prompt);
    }
}

#[test]
fn a_signal_that_is_ignored_stays_ignored() {
    use rustix::process::{Pid, Signal, kill_process};

    let mut command = Command::new("sh");
    let line = "trap '' HUP INT QUIT; exec \"$0\" --pty --ui none --baud 9600";
    command.args(["-c", line, env!("CARGO_BIN_EXE_kim1")]);
    let mut kim = Offered::by(command);
    let (mut line, process) = (kim.attach(), Pid::from_child(&kim.child));
    read_until(&line, "0000 00 ");
    for (signal, address) in [(Signal::HUP, 1), (Signal::INT, 2), (Signal::QUIT, 3)] {
        kill_process(process, signal).unwrap();
        line.write_all(b"\r").unwrap();
        read_until(&line, &format!("{address:04X} 00 "));
    }
    kill_process(process, Signal::TERM).unwrap();
    assert_eq!(kim.child.wait().unwrap().code(), Some(143));
}

#[test]
fn only_cursor_and_colour_get_through() {
    let folder = Folder::new();
    let source = "ldx #0\nloop: lda text,x\nbeq *\njsr OUTCH\ninx\nbne loop\n\
                  text: .byte 27, \"]0;title\", 7, 27, \"[31mRED\", 0";
    let kim = Offered::new(folder.source("red.s", source), "red.s --go");
    assert!(read_until(&kim.attach(), "RED").ends_with("G\x1B[31mRED"));
}

#[test]
fn the_machine_runs_on_with_nobody_attached() {
    let folder = Folder::new();
    // This prints some 200K, far more than the device holds.
    folder.source("flood.s", "loop: lda #'*'\njsr OUTCH\njmp loop");
    let mut kim = Offered::new(
        &folder,
        "flood.s --go --baud 9600 --speed max -e 'wait 240s'",
    );
    let status = eventually(|| kim.child.try_wait().unwrap().ok_or("it is stuck".into()));
    assert!(status.success());
}
