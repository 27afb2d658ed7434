use serde_json::{Value, json};

use crate::support::{Folder, Ran};

fn check(source: &str, options: &str) -> Ran {
    Folder::new()
        .source("a.s", source)
        .kim1(&format!("check a.s {options}"))
}

#[track_caller]
fn assert_strays(source: &str, options: &str, complaint: &str) {
    let ran = check(source, options);
    assert!(
        ran.code == Some(1) && ran.out.contains("does not fit") && ran.out.contains(complaint),
        "{ran:#?}"
    );
}

#[test]
fn every_bundled_1k_program_fits_under_its_play_through() {
    let stock = kim1_programs::ALL
        .iter()
        .filter(|program| program.memory == kim1_programs::Memory::Stock);
    for program in stock {
        let out = Folder::new().kim1(&format!("check {}", program.name)).ok();
        assert!(
            out.contains("fits in 768") && out.contains("play-through"),
            "{out}"
        );
    }
}

#[test]
fn the_totals_add_up() {
    let source =
        "jsr sub\nloop: jmp loop\nsub: lda table\nsta $10\npha\npla\nrts\ntable: .byte 1, 2";
    let report: Value = serde_json::from_str(&check(source, "--json -e display").ok()).unwrap();
    let keys = [
        "fits",
        "image_bytes",
        "touched_bytes",
        "stack_bytes",
        "code_bytes",
        "data_bytes",
        "variable_bytes",
        "free_bytes",
    ];
    assert_eq!(
        json!(keys.map(|key| &report[key])),
        json!([true, 16, 16, 3, 14, 2, 1, 734])
    );
    let text = check(source, "").ok();
    assert!(
        text.contains("0200  CCCCCCCCCCCCCCdd ....") && text.contains("5s unattended"),
        "{text}"
    );
}

#[test]
fn the_stack_ports_rom_and_monitor_cells_are_allowed() {
    let source = "
        pha
        tsx
        inc $0101,x     ; what was pushed
        pla
        sta $1700
        sta $17F9
        sta $FA
        sta $1C00       ; as a delay
        lda TABLE
        ldx #$FF
        sta $02FF,x
        lda $17F0,x     ; with a dummy read of 17EF
        lda $1681,x
        jmp START";
    assert_strays(source, "", "1780 is read");
    let lawful = source.replace(
        "lda $1681,x",
        "lda $16F0,x ; a dummy read of 16EF\n.byte $2C\nlda #1",
    );
    check(&lawful, "").ok();
}

#[test]
fn an_image_outside_the_768_bytes_does_not_fit() {
    for (origin, place) in [
        ("$00EE", "00EF is"),
        ("$03FF", "0400 is"),
        ("$0100", "0100-0101"),
        ("$1780", "1780-1781"),
    ] {
        assert_strays(&format!("jmp *\n.org {origin}\n.byte 1, 2"), "", place);
    }
}

#[test]
fn a_stray_access_is_named_with_its_instruction() {
    assert_strays(
        "nop\nsta $1780\njmp *",
        "",
        "1780 is written by 0201: sta $1780 (a.s, line 4)",
    );
    assert_strays(
        "ldx #3\nloop: sta $0100,x\ndex\nbpl loop\njmp *",
        "",
        "0100-0103 is written by 0202",
    );
    assert_strays("lda $0400\njmp *", "", "0400 is read by 0200");
    assert_strays(
        "lda #$60\npha\njsr $01FF\njmp *",
        "",
        "01FF is run as code, after 0203: jsr $01FF",
    );
}

#[test]
fn a_script_reaches_what_an_unattended_run_does_not() {
    let source = "loop: jsr GETKEY\ncmp #7\nbne loop\nsta $0140\njmp loop";
    check(source, "").ok();
    assert_strays(source, "-e 'keys 7'", "0140 is written");
}

#[test]
fn the_count_outlasts_a_snapshot_of_the_same_program_only() {
    let folder = Folder::new();
    folder.source("idle.s", "jmp *");
    let again = "check kimdle -e 'snapshot a.snap; restore a.snap; keys 0 A'";
    let straight = folder.kim1("check kimdle -e 'keys 0 A' --json").ok();
    assert_eq!(folder.kim1(&format!("{again} --json")).ok(), straight);
    folder
        .kim1("check idle.s -e 'restore a.snap'")
        .refused(&["another program"]);
}
