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
