use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use rustix::fs::{Mode, OFlags};

use crate::eventually;
use crate::support::Folder;

/// A running `kim1 --pty`.
struct Offered {
    child: Child,
    device: String,
}

impl Offered {
    fn new(folder: &Folder, arguments: &str) -> Offered {
        let mut command = folder.command(&format!("--pty --ui none {arguments}"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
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

    fn attach(&self) -> File {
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
fn read_until(mut line: &File, end: &str) -> String {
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
