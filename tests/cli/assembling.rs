use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::Folder;

#[test]
fn asm_writes_a_program_a_listing_and_labels() {
    let folder = Folder::new();
    folder
        .write("data.inc", ".org $0206\ntable: .byte LEVEL")
        .source("a.s", "start: lda table\nrts\n.include \"data.inc\"");
    folder
        .kim1("asm a.s -o a.bin -D LEVEL=$2A --listing a.lst --symbols a.lbl")
        .ok();
    assert_eq!(folder.read("a.bin"), [0xAD, 0x06, 0x02, 0x60, 0, 0, 0x2A]);
    assert!(
        String::from_utf8(folder.read("a.lst"))
            .unwrap()
            .contains("AD 06 02")
    );
    assert_eq!(
        folder.read("a.lbl"),
        b"al 000200 .start\nal 000206 .table\n"
    );
}

#[test]
fn errors_come_all_at_once_and_nothing_is_written() {
    let folder = Folder::new();
    let ran = folder
        .source("a.s", "jsr SCNADS\nlax $10")
        .kim1("asm a.s -o a.bin --listing a.lst");
    assert_eq!(
        ran.says(&["a.s:3", "SCANDS", "^^^", "a.s:4", "lax"]).code,
        Some(2)
    );
    folder
        .source("a.s", "lax $10")
        .kim1("asm a.s -o a.bin --undocumented --listing a.s")
        .refused(&["would be lost"]);
    assert_eq!(folder.names(), ["a.s"]);
}

#[test]
fn the_dialect_can_be_named() {
    let folder = Folder::new();
    folder.write("a.s", "t = $12FF\nlda #>t+2\n");
    for (syntax, high) in [("ca65", 0x14), ("xa", 0x13)] {
        folder
            .kim1(&format!("asm a.s -o a.bin --syntax {syntax}"))
            .ok();
        assert_eq!(folder.read("a.bin"), [0xA9, high]);
    }
}

#[test]
fn a_disassembly_assembles_back() {
    let folder = Folder::new();
    for (name, at) in [("kimdle", "200"), ("monitor", "1800")] {
        folder.kim1(&format!("export {name} -o a.bin")).ok();
        let source = folder.kim1(&format!("disasm a.bin --at {at}")).ok();
        assert!(source.contains("jsr GETKEY"));
        folder
            .write("back.s", source)
            .kim1("asm back.s -o back.bin")
            .ok();
        assert_eq!(folder.read("back.bin"), folder.read("a.bin"));
    }
}

#[test]
fn watch_runs_each_good_save_and_outlives_a_bad_one() {
    let folder = Folder::new();
    folder
        .source("a.s", ".include \"value.inc\"\nsta $10\njmp *")
        .write("value.inc", "lda #1");
    let script = "expect mem 10 01; mem 10 10; expect mem 10 22 within 100s; mem 10 10";
    let mut command = folder.command(&format!("a.s --watch -e '{script}'"));
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut notices = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert_eq!(results.next().unwrap(), "0010: 01");
    folder.write("value.inc", "lda #nothing");
    assert!(notices.any(|line| line.contains("value.inc:1")));
    folder.write("value.inc", "lda #$22");
    assert_eq!(results.next().unwrap(), "0010: 22");
    assert!(child.wait().unwrap().success());
}
