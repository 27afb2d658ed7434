use std::fs;
use std::path::Path;

use crate::support::Folder;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/formats/tests/samples");

#[test]
fn every_sample_runs_or_is_refused() {
    let folder = Folder::new();
    let table = fs::read_to_string(Path::new(SAMPLES).join("expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 48);
    for row in rows {
        let name = row[0];
        fs::copy(Path::new(SAMPLES).join(name), folder.path(name)).unwrap();
        let format = if name.starts_with("kimplement") {
            "--format kimplement"
        } else {
            ""
        };
        let ran = folder.kim1(&format!(
            "{name} {format} --go -e 'display; keys 7; display'"
        ));
        match row[1] {
            "load" => assert_eq!(ran.ok(), "C0dE 42\nC0dE 07\n", "{name}"),
            _ => ran.refused(&[name]),
        }
    }
    folder
        .kim1("kimplement-4200.bin -e display")
        .says(&["--format kimplement"])
        .ok();
}

#[test]
fn every_written_format_holds_the_same_program() {
    let folder = Folder::new();
    folder.kim1("export kimdle -o k.bin").ok();
    let last = 0x01FF + folder.read("k.bin").len();
    for extension in [
        "bin", "prg", "ptp", "pap", "hex", "s19", "txt", "kim", "tap", "wav",
    ] {
        folder
            .kim1(&format!("export kimdle -o exported.{extension}"))
            .ok();
        folder
            .kim1(&format!("convert k.bin converted.{extension} --at 200"))
            .ok();
        folder
            .kim1(&format!("k.bin -e 'save saved.{extension} 200 {last:X}'"))
            .ok();
        for stem in ["exported", "converted", "saved"] {
            folder
                .kim1(&format!("convert {stem}.{extension} back.prg"))
                .ok();
            assert_eq!(
                folder.read("back.prg"),
                [vec![0x00, 0x02], folder.read("k.bin")].concat(),
                "{stem}.{extension}"
            );
        }
    }
}

#[test]
fn our_paper_tapes_load_through_the_monitors_l() {
    let folder = Folder::new();
    folder.kim1("export kimdle -o k.ptp").ok();
    let tape = folder.read("k.ptp").escape_ascii().to_string();
    folder.write(
        "load.txt",
        format!("type \"L{tape}\"; expect tty \" KIM\"; mem 200 3FF; tty"),
    );
    let direct = folder.kim1("kimdle -e 'mem 200 3FF'").ok();
    for baud in [110, 9600] {
        let out = folder
            .kim1(&format!("--baud {baud} --script load.txt"))
            .ok();
        assert!(out.starts_with(&direct) && !out.contains("ERR"), "{out}");
    }
}

#[test]
fn our_wavs_load_through_the_monitors_loadt() {
    let folder = Folder::new();
    let direct = folder
        .kim1("kimdle -e 'mem 200 3FF; save saved.wav 200 3FF id 5A speed 6x'")
        .ok();
    let mut tapes = vec!["saved.wav".to_owned()];
    for speed in ["rom", "2x", "3x", "hypertape"] {
        folder
            .kim1(&format!(
                "export kimdle -o {speed}.wav --id 5A --tape-speed {speed}"
            ))
            .ok();
        tapes.push(format!("{speed}.wav"));
    }
    for tape in tapes {
        let script =
            format!("tape play {tape}; expect display \"0000 ..\" within 80s; mem 200 3FF");
        assert_eq!(
            folder
                .kim1(&format!("--poke 17F9=5A --start 1873 --go -e '{script}'"))
                .ok(),
            direct,
            "{tape}"
        );
    }
}

#[test]
fn a_failed_conversion_leaves_the_old_file_alone() {
    let folder = Folder::new();
    folder
        .write("two.txt", "0010: 01\n0013: 02\n")
        .write("out.bin", "old");
    folder
        .kim1("convert two.txt out.bin")
        .refused(&["out.bin", ".ptp"]);
    folder
        .kim1("convert two.txt out.doc")
        .refused(&["out.doc", ".hex"]);
    assert_eq!(
        (folder.read("out.bin"), folder.names()),
        (b"old".to_vec(), vec!["out.bin".into(), "two.txt".into()])
    );
    folder.kim1("convert two.txt out.bin --fill FF").ok();
    assert_eq!(folder.read("out.bin"), [1, 0xFF, 0xFF, 2]);
}

#[test]
fn info_tells_what_a_file_needs_and_what_is_odd() {
    let folder = Folder::new();
    folder.kim1("export kimdle -o k.tap --id 42").ok();
    let info = folder.kim1("info k.tap").ok();
    for phrase in [
        "(tap)",
        "0200-03",
        "ID 42",
        "stock",
        "SCANDS 1F1F",
        "GETKEY 1F6A",
    ] {
        assert!(info.contains(phrase) && !info.contains("Warning"), "{info}");
    }
    let moved = folder.kim1("info k.tap --at 0").ok();
    assert!(
        moved.contains("try --at 0200") && moved.contains("00F6-00FB"),
        "{moved}"
    );
    assert!(
        folder
            .kim1("info k.tap --at 2000")
            .ok()
            .contains("RAM      64k")
    );
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = Folder::new();
    fs::File::create(folder.path("huge.ptp"))
        .unwrap()
        .set_len(100 << 20)
        .unwrap();
    for arguments in [
        "huge.ptp",
        "--script huge.ptp",
        "--rom huge.ptp",
        "asm huge.ptp -o a.bin",
    ] {
        folder.kim1(arguments).refused(&["huge.ptp", "limit"]);
    }
}

#[test]
fn our_own_listing_reads_back_as_the_program() {
    let folder = Folder::new();
    folder.write(
        "tricky.s",
        ".macro twelve\n .byte $01,$02\n inc $10\n.endmacro\n\
         .org $0200\nA1: twelve\n.if 0\n .byte $03\n.endif\n\
         FACE:\n .byte \"0300: 01 02 03\" ; 0200 G\n bne A1\n",
    );
    let monitor = concat!(env!("CARGO_MANIFEST_DIR"), "/roms/monitor/monitor.s");
    for (name, source) in [("a", "tricky.s"), ("b", monitor)] {
        let assemble = format!("asm '{source}' -o {name}.ptp --listing {name}.lst");
        folder.kim1(&assemble).ok();
        folder.kim1(&format!("convert {name}.lst {name}.pap")).ok();
        let tape = |extension| folder.read(&format!("{name}.{extension}"));
        assert_eq!(tape("pap"), tape("ptp"), "{source}");
    }
}
