use crate::support::Folder;

/// Options that run DUMPT over these four bytes at 0300.
fn dump(bytes: &str, id: &str) -> String {
    format!("--poke 300={bytes} --poke 17F5=00030403{id} --start 1800")
}

/// Options that run LOADT, and print what it leaves at 0300.
fn load(id: &str, commands: &str) -> String {
    format!(
        "--poke 17F9={id} --start 1873 --go -e '{commands}; expect display \"0000 ..\" within 60s; mem 300 303'"
    )
}

#[test]
fn a_tape_is_recorded_and_played_by_hand() {
    let folder = Folder::new();
    let script = "tape record t.wav; keys GO; expect display \"0000 ..\" within 20s; tape stop";
    folder
        .kim1(&format!("{} -e '{script}'", dump("DEADBEEF", "42")))
        .ok();
    assert_eq!(
        folder.kim1(&load("42", "tape play t.wav")).ok(),
        "0300: DE AD BE EF\n"
    );
    assert!(
        folder
            .kim1("info t.wav")
            .ok()
            .contains("ID 42, 4 bytes for 0300")
    );

    folder
        .kim1("-e 'tape record silent.wav; wait 1s'")
        .says(&["nothing was recorded"])
        .ok();
    folder
        .kim1("-e 'tape record no/such.wav'")
        .refused(&["no/such.wav"]);
    folder
        .kim1("-e 'tape play missing.wav'")
        .refused(&["missing.wav"]);
    assert_eq!(folder.names(), ["t.wav"]);
}

#[test]
fn a_mounted_tape_keeps_every_record_and_plays_the_last_of_an_id() {
    let folder = Folder::new();
    let mut before = Vec::new();
    for (bytes, id) in [("11111111", "01"), ("22222222", "02"), ("33333333", "01")] {
        // The script ends early in the leader, and the record is finished all the same.
        folder
            .kim1(&format!(
                "--tape t.wav {} --go -e 'wait 500ms'",
                dump(bytes, id)
            ))
            .ok();
        let samples = folder.read("t.wav").split_off(44);
        assert!(samples.starts_with(&before) && samples.len() > before.len());
        before = samples;
    }
    for (id, byte) in [("02", "22"), ("01", "33"), ("00", "11")] {
        let out = folder.kim1(&format!("--tape t.wav {}", load(id, ""))).ok();
        assert_eq!(out, format!("0300: {byte} {byte} {byte} {byte}\n"));
    }
    let lost = folder.kim1(&format!("--tape t.wav {}", load("07", "")));
    assert_eq!(lost.says(&["ID 07", "01 02"]).code, Some(1));
}

#[test]
fn a_mounted_tape_can_be_read_back_in_the_same_run() {
    let reload = "expect display \"0000 ..\" within 20s; poke 300 0 0 0 0; keys AD 1 8 7 3 GO; \
                  expect display \"0000 ..\" within 20s; mem 300 303";
    let ran = Folder::new().kim1(&format!(
        "--tape t.wav {} --go -e '{reload}'",
        dump("01020304", "05")
    ));
    assert_eq!(ran.ok(), "0300: 01 02 03 04\n");
}

/// Saves 0200-023F under this ID, and waits for the end.
fn save(id: u8) -> String {
    format!(
        "poke 17F5 00 02 40 02 {id:02X}; keys AD 1 8 0 0 GO; expect display \"0000 ..\" within 60s; wait 2s"
    )
}

/// The IDs on a tape that has nothing wrong with it.
#[track_caller]
fn ids(folder: &Folder) -> Vec<u8> {
    let loaded = kim1_formats::read_bytes(&folder.read("t.wav"), &Default::default()).unwrap();
    let complaints = format!("{:?}", loaded.warnings);
    assert!(!complaints.contains("left out"), "{complaints}");
    loaded.records.iter().map(|record| record.id).collect()
}

#[test]
fn a_restore_in_mid_save_drops_that_record() {
    let folder = Folder::new();
    let cut = "poke 17F9 02; keys AD 1 8 0 0 GO; wait 10s";
    let script = format!("{}; snapshot s.snap; {cut}; restore s.snap", save(1));
    let ran = folder.kim1(&format!("--tape t.wav -e '{script}'"));
    ran.says(&["cut short"]).ok();
    assert_eq!(ids(&folder), [1]);
}

#[test]
fn going_back_into_a_save_makes_it_again() {
    let folder = Folder::new();
    let script = format!("{}; back 5s; poke 023F 99; wait 5s", save(1));
    folder.kim1(&format!("--tape t.wav -e '{script}'")).ok();
    assert_eq!(ids(&folder), [1, 1]);
    assert_eq!(folder.kim1("t.wav -e 'mem 23F 23F'").ok(), "023F: 99\n");
}

#[test]
fn several_at_once_lose_no_record() {
    // A new tape is made, a plain one grows where it is, and one with a tag at its end is copied.
    for tag in [None, Some(&b""[..]), Some(b"LIST\x04\0\0\0INFO")] {
        let folder = Folder::new();
        if let Some(tag) = tag {
            folder.kim1(&format!("--tape t.wav -e '{}'", save(9))).ok();
            folder.write("t.wav", [&folder.read("t.wav"), tag].concat());
        }
        std::thread::scope(|scope| {
            for id in 1..=4 {
                let folder = &folder;
                scope.spawn(move || folder.kim1(&format!("--tape t.wav -e '{}'", save(id))).ok());
            }
        });
        let mut found = ids(&folder);
        found.sort();
        assert_eq!(found, [1, 2, 3, 4, 9][..4 + usize::from(tag.is_some())]);
        assert!(folder.read("t.wav").ends_with(tag.unwrap_or_default()));
    }
}

/// The signal for a file that grows too long is a kill that comes, every time, in mid-write.
#[cfg(target_os = "linux")]
#[test]
fn a_kill_or_a_full_disk_halfway_through_a_record_leaves_the_tape_sound() {
    for (trap, is_unchanged) in [("", false), ("trap '' XFSZ;", true)] {
        let folder = Folder::new();
        folder.kim1(&format!("--tape t.wav -e '{}'", save(1))).ok();
        let before = folder.read("t.wav");
        let blocks = before.len() * 7 / 4 / 512;
        let limited = format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" \"$@\"");
        let ran = std::process::Command::new("sh")
            .args(["-c", &limited, env!("CARGO_BIN_EXE_kim1")])
            .args(["--tape", "t.wav", "-e", &save(2)])
            .current_dir(folder.path(""))
            .env("TMPDIR", folder.path(""))
            .output();
        assert!(!ran.unwrap().status.success());
        assert_eq!(folder.read("t.wav") == before, is_unchanged);
        assert_eq!(ids(&folder), [1]);
        folder.kim1(&format!("--tape t.wav -e '{}'", save(3))).ok();
        assert_eq!(ids(&folder), [1, 3]);
    }
}

#[test]
fn a_test_tone_is_not_a_record() {
    let folder = Folder::new();
    folder
        .kim1("--tape t.wav --start 1A6B --go -e 'wait 3s'")
        .ok();
    assert!(folder.names().is_empty());
}

#[cfg(unix)]
#[test]
fn a_signal_in_mid_record_leaves_a_whole_record() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for (signal, code) in [("-INT", 130), ("-TERM", 143)] {
        let folder = Folder::new();
        let script = "tape record t.wav; keys GO; wait 500ms; regs; wait 100s";
        let mut command = folder.command(&format!(
            "{} --speed 2 -e '{script}'",
            dump("CAFEF00D", "01")
        ));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert_eq!(
            folder.kim1("t.wav -e 'mem 300 303'").ok(),
            "0300: CA FE F0 0D\n"
        );
    }
}

#[test]
fn saving_and_restoring_does_not_shift_the_tape() {
    let folder = Folder::new();
    folder.source("a.s", "sei\n.byte $CB\nstop: jmp stop");
    folder.kim1("asm a.s -o t.wav").ok();
    for detour in ["", "snapshot m.snap; restore m.snap"] {
        let script = format!("wait 7ms; {detour}; poke 17F9 01; keys AD 1 8 7 3 GO; wait 3s; regs");
        // As 0.1.0 ends without the detour.
        let end = "PC=1A44 A=B0 X=03 Y=00 S=FB P=63 nV--diZC cycles=3787014\n";
        assert_eq!(
            folder.kim1(&format!("--tape t.wav -e '{script}'")).ok(),
            end
        );
    }
}

#[test]
fn a_stub_that_gives_up_is_not_the_tapes_fault() {
    let folder = Folder::new();
    folder.kim1(&format!("--tape t.wav -e '{}'", save(1))).ok();
    let script =
        "poke 17EC 8D 00 00 4C 29 19; keys AD 1 8 8 C GO; expect display \"FFFF ..\" within 20s";
    let ran = folder.kim1(&format!("--tape t.wav -e '{script}'"));
    assert!(!ran.err.contains("checksum"), "{ran:?}");
    ran.says(&["the tape is sound", "17EC"]).ok();
}

#[test]
fn a_damaged_tape_names_a_way_to_its_whole_records() {
    let folder = Folder::new();
    let damaged = include_bytes!("../../crates/formats/tests/samples/bad-wav-checksum.wav");
    folder.write("t.wav", damaged);
    folder.kim1(&format!("--tape t.wav -e '{}'", save(9))).ok();
    let way_on = "whole records are 09, so choose one with --from-id";
    folder.kim1("info t.wav").refused(&[way_on]);
    folder.kim1("t.wav --from-id 09 -e 'mem 200 200'").ok();
}
