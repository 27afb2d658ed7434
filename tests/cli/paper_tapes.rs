//! Tapes that a real board would reject: when we write one, read one, or feed one to L.

use crate::support::Folder;

const COVERS_F6: &str = "00F0: 01 02 03 04 05 06 07 08 09 0A 0B 0C\n";
const L_WORKS_THERE: &str = "it loads into 00F6-00FB, where the monitor's L command works";
const RECORD: &str = ";030200A90160010F\r\n";
const END: &str = ";0000010001\r\n";

/// 256 records, and an end record as srec_cat writes it.
fn count_repeated() -> String {
    let record = |low: u16| format!(";0102{low:02X}EA{:04X}\n", 0xED + low);
    (0..256).map(record).collect::<String>() + ";0001000100\n"
}

#[test]
fn whatever_writes_such_a_tape_warns_of_it() {
    let folder = Folder::new();
    folder
        .write("f6.txt", COVERS_F6)
        .write("f6.s", ".org $F6\nnop")
        .write("stub.txt", "17EC: 60\n");
    for (command, warning) in [
        ("convert f6.txt a.ptp", L_WORKS_THERE),
        ("asm f6.s -o b.pap", L_WORKS_THERE),
        ("-e 'save c.ptp 0000 00FF'", L_WORKS_THERE),
        (
            "-e 'save d.ptp 1700 177F'",
            "it loads into 1740-177F, the ports",
        ),
        ("convert stub.txt e.kim", "it loads into 17E7-17F9"),
    ] {
        folder.kim1(command).says(&["warning", warning]).ok();
    }
    for harmless in [
        "convert f6.txt f.hex",
        "convert f6.txt g.kim",
        "convert stub.txt h.ptp",
    ] {
        assert_eq!(folder.kim1(harmless).err, "");
    }
}

#[test]
fn info_warns_of_what_a_real_l_would_not_take() {
    let folder = Folder::new();
    let info = |tape: &str| folder.write("t.ptp", tape).kim1("info t.ptp").ok();
    for (tape, warning) in [
        (
            count_repeated(),
            "line 257: the end record repeats the count",
        ),
        (
            format!("{RECORD};00\n"),
            "line 2: the end record is only ;00, so a real KIM-1's L waits for ever",
        ),
        (
            RECORD.into(),
            "with no end record, a real KIM-1's L waits for ever",
        ),
        (
            RECORD.to_lowercase() + END,
            "line 1: this record has lower case",
        ),
        (
            [RECORD, END, RECORD, END].concat(),
            "line 3: a second tape begins",
        ),
    ] {
        assert!(info(&tape).contains(warning), "{}", info(&tape));
    }
    assert!(!info(&[RECORD, END].concat()).contains("real KIM-1"));
}

/// What is said when a tape is typed after L.
fn load(tape: &str, options: &str) -> String {
    let folder = Folder::new();
    let script = format!("type \"L{}\"\nwait 5s", tape.escape_default());
    let ran = folder
        .write("script", script)
        .kim1(&format!("--baud 9600 {options} --script script"));
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.err
}

#[test]
fn a_failing_l_is_explained_once_with_the_record_and_the_cause() {
    let covers_f6 = ";0C00F00102030405060708090A0B0C014A\r\n";
    for (tape, options, diagnosis) in [
        (
            [covers_f6, END].concat(),
            "",
            "record 1, which loads over 00F6",
        ),
        (
            count_repeated(),
            "",
            "record 257, the end record, which repeats the count 0100",
        ),
        (
            format!("{RECORD};00\r\n"),
            "",
            "the rest of record 2, the end record, which has 2 digits",
        ),
        (
            format!("{RECORD};00"),
            "",
            "the rest of record 2, the end record, which has 2 digits",
        ),
        (
            RECORD.into(),
            "",
            "waits for an end record, which should follow record 1",
        ),
        (
            format!("{RECORD};030300A90160010F"),
            "",
            "record 2, for 0300, whose checksum is 010F, but whose bytes give 0110",
        ),
        (
            RECORD.replace("A9", "AO"),
            "",
            "record 1, which has `O` where",
        ),
        (
            RECORD.to_lowercase(),
            "--lower-case",
            "record 1, whose digits are in lower case",
        ),
    ] {
        let said = load(&tape, options);
        assert!(
            said.contains(diagnosis) && said.lines().count() == 1,
            "{tape}: {said}"
        );
    }
}

#[test]
fn a_sound_tape_gets_no_diagnosis_and_nor_does_text_that_looks_like_one() {
    assert_eq!(
        load(&["A PROGRAM FOR THE KIM\r\n", RECORD, END].concat(), ""),
        ""
    );
    assert_eq!(load(&format!("{RECORD};00\r\n"), "--no-diagnoses"), "");
    let folder = Folder::new();
    folder.source("echo.s", "loop: jsr GETCH\njmp loop");
    let typing = r#"-e 'type "\r\n0200 A9 LDA #0 ;CLEAR\r\n"; wait 5s'"#;
    assert_eq!(folder.kim1(&format!("echo.s --tty --go {typing}")).err, "");
}

#[test]
fn unpaced_input_is_lost_as_on_a_real_board() {
    let tape = format!(";180200{}1802\r\n{END}", "FF".repeat(24));
    let folder = Folder::new();
    let send = |options: &str, how: &str| {
        let script = format!(
            "type L; wait 1s; {how} \"{}\"\nwait 5s; mem 0217 0217",
            tape.escape_default()
        );
        folder.write("script", script.replace("type L", "type \"L\""));
        folder.kim1(&format!("{options} --script script"))
    };
    for (options, how) in [
        ("--baud 9600", "type"),
        ("--baud 2400 --unpaced", "stream 2"),
    ] {
        let ran = send(options, how);
        assert!(ran.err.is_empty() && ran.out.contains("FF"), "{ran:?}");
    }
    for (options, how) in [
        ("--baud 2400 --unpaced", "type"),
        ("--baud 9600 --unpaced", "stream 2"),
    ] {
        let ran = send(options, how).says(&["L has lost its place", "it came too fast"]);
        assert!(!ran.out.contains("FF"), "{ran:?}");
    }
}
