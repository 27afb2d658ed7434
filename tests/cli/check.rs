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
fn the_1k_games_fit_under_their_play_throughs_with_their_released_figures() {
    for (name, figures) in [
        (
            "kimdle",
            "488 of 768 bytes. Image: 469 bytes. Deepest stack: 6",
        ),
        (
            "kimdle-hints",
            "534 of 768 bytes. Image: 507 bytes. Deepest stack: 6",
        ),
        (
            "cryptogram-1k",
            "669 of 768 bytes. Image: 512 bytes. Deepest stack: 10",
        ),
        (
            "scrabble-1k",
            "751 of 768 bytes. Image: 512 bytes. Deepest stack: 8",
        ),
    ] {
        let out = Folder::new().kim1(&format!("check {name}")).ok();
        let parts = ["fits in 768", "play-through", figures];
        assert!(parts.iter().all(|part| out.contains(part)), "{out}");
    }
}

#[test]
fn check_and_fits_give_each_awkward_program_the_same_true_verdict() {
    #[rustfmt::skip]
    let cases = [
        ("too-big.s", "Does not fit: 1491 bytes outside the 768; 0400-09D2 is loaded"),
        ("reserves-too-much.s", "Does not fit: 1507 bytes outside the 768; 00EF-00FE is reserved"),
        ("endless-recursion.s", "Does not fit: the stack overflows; the stack, 0100-01FF, overflows at 0200: jsr $0200"),
        ("three-tables.s", "Does not fit: 512 bytes outside the 768; 2300-23FF is written by 0209"),
        ("stack-as-ram.s", "Does not fit: 224 bytes outside the 768; 0100-01DF is read by 020C"),
        ("stack-as-ram.s --cpu 65c02", "Does not fit: 224 bytes outside the 768"),
        ("behind-a-key.s", "Does not fit: 2 bytes outside the 768; 0500 would be run as code, after 020D: jsr $0500 (behind-a-key.s, line 7)"),
        ("jam-first.s", "Not known: the run crashed; it halted at 0201"),
        ("loads-vector.s", "Fits: 3 of 768 bytes; all of its code has run"),
        ("blame-stz.s --cpu 65c02", "Does not fit: 1 byte outside the 768; 0400 is written by 0200: stz $0400"),
        ("blame-patched.s", "Does not fit: 1 byte outside the 768; 0400 is written by 0200: sta $0400"),
    ];
    for (arguments, beginning) in cases {
        let (folder, name) = (Folder::new(), arguments.split(' ').next().unwrap());
        folder.write(
            name,
            std::fs::read(format!("tests/cli/cases/{name}")).unwrap(),
        );
        let line = folder
            .kim1(&format!("{arguments} --go -e 'wait 1s; fits'"))
            .out;
        assert!(line.starts_with(beginning), "{line}");
        let ran = folder.kim1(&format!("check {arguments} --json"));
        let report: Value = serde_json::from_str(&ran.out).unwrap();
        let answer = line
            .split(':')
            .next()
            .unwrap()
            .to_lowercase()
            .replace(' ', "-");
        let fits = answer == "fits";
        assert_eq!(
            json!([
                report["summary"],
                report["verdict"],
                report["fits"],
                ran.code
            ]),
            json!([line.trim_end(), answer, fits, i32::from(!fits)])
        );
    }
}

#[test]
fn a_program_that_never_starts_is_not_known_and_a_file_that_cannot_be_read_has_no_verdict() {
    let ran = Folder::new()
        .write("a.hex", ":01020000EA99\n")
        .kim1("check a.hex --json");
    assert_eq!((ran.code, &*ran.out), (Some(2), ""));
    let ran = check("nop\njmp *", "-e 'keys RS; fits afresh; wait 1s' --json");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(
        json!([ran.code, report["verdict"], report["unrun_bytes"]]),
        json!([1, "not-known", 4])
    );
}

#[test]
fn a_snapshot_is_checked_from_where_it_stands_or_from_go() {
    let folder = Folder::new();
    folder.source(
        "a.s",
        "loop: jsr GETKEY\ncmp #7\nbne loop\nsta $0400\njmp loop",
    );
    for (options, verdict) in [
        ("", "Fits: 13 of 768 bytes"),
        ("--tty", "Fits: 13 of 768 bytes"),
        ("--go", "Not known: the image fits"),
    ] {
        folder
            .kim1(&format!("a.s {options} -e 'wait 1s; snapshot a.snap'"))
            .ok();
        let ran = folder.kim1("check a.snap");
        assert!(ran.out.contains(verdict), "{ran:#?}");
        let ran = folder.kim1("check a.snap -e 'keys 7'");
        assert!(
            ran.code == Some(1) && ran.out.contains("0400 is written"),
            "{ran:#?}"
        );
    }
    folder.kim1("check a.snap -e 'keys RS AD 0 2 0 0 GO'").ok();
}

#[test]
fn the_verdict_goes_back_with_a_restore() {
    let folder = Folder::new();
    folder.source(
        "a.s",
        "loop: jsr GETKEY\ncmp #7\nbne loop\ntax\nsta $03FF,x\njmp loop",
    );
    let script = "fits; snapshot a.snap; keys 7; fits; restore a.snap; fits";
    let out = folder.kim1(&format!("a.s --go -e '{script}'")).ok();
    let [before, between, after] = out.lines().collect::<Vec<_>>()[..] else {
        panic!("{out}");
    };
    assert!(
        before.starts_with("Fits") && between.starts_with("Does not") && after == before,
        "{out}"
    );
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
    let source = "loop: jsr GETKEY\ncmp #7\nbne loop\nldx #0\nsta $0140,x\njmp loop";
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

#[test]
fn json_is_still_json_when_a_name_has_a_control_character() {
    let (folder, name) = (Folder::new(), "a\u{9B}.s");
    folder.source(name, "sta $0400\njmp *");
    let out = folder.kim1(&format!("info {name} --json")).ok();
    let report: Value = serde_json::from_str(&out).unwrap();
    assert!(
        report["files"][0]["name"] == name && out.is_ascii(),
        "{out}"
    );
}

#[test]
fn a_source_for_the_65c02_is_checked_on_one() {
    let ran = check(".setcpu \"65C02\"\nstz $10\nphx\nstop: bra stop", "");
    assert!(ran.err.contains("65C02") && ran.ok().contains("Fits: 6 of 768"));
}
