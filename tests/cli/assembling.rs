use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Folder, replay_arguments};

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

/// It needs every option for sources, and comes to `DA A5 07 A9 2A`.
fn needy_source() -> (Folder, &'static str) {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("lib")).unwrap();
    folder.write("lib/cells.inc", "cell = 7").write(
        "a.s",
        "*=$200\n phx\n lda CELL\n lda #level\n.include \"cells.inc\"",
    );
    (folder, "--syntax 64tass -D LEVEL=$2A -I lib --65c02")
}

#[test]
fn the_options_for_sources_work_wherever_one_is_named() {
    let (folder, options) = needy_source();
    let run = |command: &str| folder.kim1(&format!("{command} {options}"));
    for command in ["asm a.s -o", "convert a.s", "export a.s -o"] {
        let output = format!("{}.bin", &command[..3]);
        run(&format!("{command} {output}")).ok();
        assert_eq!(folder.read(&output), [0xDA, 0xA5, 7, 0xA9, 0x2A]);
    }
    assert!(run("disasm a.s").ok().contains("phx"));
    for command in ["a.s", "--load a.s", "check a.s"] {
        let ran = run(&format!("{command} -e 'expect mem 0204 2A'"));
        assert_ne!(ran.code, Some(2), "{command}");
        ran.says(&["65C02"]);
    }
    let info = run("info a.s --json").ok();
    for word in [
        "\"syntax\": \"64tass\"",
        "--syntax=64tass",
        "-DLEVEL=42",
        "-Ilib",
        "--65c02",
    ] {
        assert!(info.contains(word), "{info}");
    }
}

#[test]
fn a_recording_names_those_options() {
    let (folder, options) = needy_source();
    (folder.kim1(&format!(
        "a.s {options} --record r.txt -e 'keys AD 0 2 0 4'"
    )))
    .ok();
    let replay = replay_arguments(&folder.read("r.txt"));
    assert!(
        folder
            .kim1(&format!("{replay} -e display"))
            .ok()
            .contains("0204 2A")
    );
}

#[test]
fn the_dialect_that_is_taken_or_doubted_is_named() {
    let folder = Folder::new();
    folder
        .write("easy.asm", "top: jmp top\ndcb 1")
        .write("either.s", "*=$200\n lda cell\ncell = $40")
        .write("acme.s", "*=$200\n!byte 1\n!byte 2");
    let note = "read as easy6502, since line 2 has `dcb`";
    folder
        .kim1("asm easy.asm -o a.bin")
        .says(&[note, "at $0200"])
        .ok();
    folder
        .kim1("convert easy.asm b.bin --at 2000")
        .says(&[note])
        .ok();
    assert_eq!(folder.read("b.bin"), [0x4C, 0x00, 0x20, 1]);
    assert!(folder.kim1("info either.s").ok().contains("Dialect  xa"));
    folder
        .kim1("asm either.s -o c.bin")
        .says(&["other bytes", "--syntax 64tass"])
        .ok();
    for command in ["acme.s -e regs", "asm either.s -o d.bin --syntax acme"] {
        let ran = folder.kim1(command).says(&["ACME", "assemble it there"]);
        assert_eq!(ran.code, Some(2));
    }
}

#[test]
fn export_writes_the_include_file() {
    let folder = Folder::new();
    folder.kim1("export kim1.inc").ok();
    assert_eq!(folder.read("kim1.inc"), kim1_asm::KIM1_INC.as_bytes());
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
