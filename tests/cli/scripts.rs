use crate::support::Folder;

fn run(script: &str) -> crate::support::Ran {
    Folder::new().kim1(&format!("-e '{script}'"))
}

#[test]
fn the_display_is_printed_as_text_or_segments() {
    let out = run("poke 200 A9; keys AD 0 2 0 0; display; segments").ok();
    assert_eq!(out, "0200 A9\n3F 5B 3F 3F 77 6F\n");
}

#[test]
fn memory_is_printed_sixteen_bytes_to_a_line() {
    let out =
        run("POKE $20f d8 0xA2 2 # a comment; display\n mem 200 211; mem 17FA 17FF; mem FFFC").ok();
    let lines = [
        "0200: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 D8",
        "0210: A2 02",
        "17FA: 00 1C 00 00 00 1C",
        "FFFC: 22 1C 1F 1C",
    ];
    assert_eq!(out.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn expect_ignores_case_and_takes_wildcards() {
    run(r#"keys a b; expect display "00aB .."; expect display "00AB00"; expect segments 3F .. 77 7c .. .. within 0c"#).ok();
}

#[test]
fn expect_mem_catches_a_value_that_is_there_for_a_moment() {
    let out = run("poke 200 E6 10 4C 00 02; keys 2 0 0 GO; expect mem 10 7B; mem 10 10").ok();
    assert_eq!(out, "0010: 7B\n");
}

#[test]
fn a_failed_expect_shows_what_it_saw_and_exits_1() {
    let ran = run("wait 1ms\nexpect display \"1234 56\" within 250ms; display");
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""));
    ran.says(&["line 2", "\"1234 56\"", "250ms", "\"0000 00\""]);
}

#[test]
fn a_failed_expect_quotes_the_text_between_a_screens_escape_sequences() {
    let ran = Folder::new().kim1(r#"play cryptogram-screen -e 'expect tty "zzz"'"#);
    let ran = ran.says(&[r#""L" "  Load a saved game" "S" "#]);
    assert!(!ran.err.contains("x1b"), "{}", ran.err);
}

#[test]
fn single_step_runs_one_instruction_for_each_go() {
    let script = "poke 200 A9 05 AA E8 4C 00 02; keys 2 0 0; sst on; keys GO; display; keys GO GO; display; mem F3 F5";
    assert_eq!(run(script).ok(), "0202 AA\n0204 4C\n00F3: 05 00 06\n");
}

#[test]
fn the_timer_can_be_wired_to_nmi() {
    let folder = Folder::new();
    folder.source("clock.s", "lda #10\nsta $170F\njmp *");
    assert_eq!(
        folder.kim1("clock.s --go --timer-to nmi -e display").ok(),
        "0205 4C\n"
    );
    assert_eq!(folder.kim1("clock.s --go -e display").ok(), "       \n");
}

#[test]
fn a_typo_stops_the_script_before_it_starts() {
    run("display\n\nkyes 1").refused(&["line 3", "\"kyes\"", "did you mean keys"]);
    run("keys 0200").refused(&["\"0200\" is not a key"]);
    run("wait 5").refused(&["not a duration"]);
    run("mem 300 200").refused(&["backwards"]);
    run("type \"abc").refused(&["closing"]);
    run("display now").refused(&["unexpected \"now\""]);
    run("poke FFFF 1 2").refused(&["past FFFF"]);
}

#[test]
fn a_script_file_loads_however_it_was_saved() {
    let script = "# Setup\r\n\tkeys 1\u{A0}2\r\nexpect display “0012 00”\r\ndisplay";
    let utf16: Vec<u8> = format!("\u{FEFF}{script}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let folder = Folder::new();
    for bytes in [
        script.into(),
        format!("\u{FEFF}{script}\r\n\x1A").into_bytes(),
        utf16,
    ] {
        assert_eq!(
            folder
                .write("script.txt", bytes)
                .kim1("--script script.txt")
                .ok(),
            "0012 00\n"
        );
    }
    folder
        .kim1("--script missing.txt")
        .refused(&["missing.txt"]);
}

#[test]
fn runs_repeat_exactly_and_traps_change_nothing() {
    let run = |options: &str| {
        let script = "wait 3s; keys 1 A B C D E; display; regs; mem 0 FF";
        Folder::new()
            .kim1(&format!("play kimdle {options} -e '{script}'"))
            .ok()
    };
    assert_eq!(run(""), run("--traps"));
    assert_eq!(run("--cold --seed 7"), run("--cold --seed 7"));
    assert_ne!(run("--cold --seed 7"), run("--cold --seed 8"));
}

#[test]
fn a_screenshot_needs_no_window() {
    let folder = Folder::new();
    folder
        .kim1("-e 'screenshot a.png; keys 1; screenshot b.png'")
        .ok();
    assert!(folder.read("a.png").starts_with(b"\x89PNG"));
    assert_ne!(folder.read("a.png"), folder.read("b.png"));
}

#[test]
fn a_hash_after_a_mnemonic_never_hides_the_next_command() {
    for instruction in [
        "lsr #4",
        "lsr#4",
        "LSR # 4",
        "lsr #INH",
        "here: lsr #4",
        "here:lsr#4",
        "rts #1",
        "sta #4",
        "ldq #4",
    ] {
        run(&format!("asm 0200 {instruction}; expect mem 0200 FF")).refused(&["asm:"]);
    }
    run("asm 0200 lsr #4").refused(&["`lsr` can't take this operand"]);
    for (cpu, instruction, bytes) in [
        ("6502", "lda # 4", "A9 04"),
        ("6502", "here: lda #4", "A9 04"),
        ("6502", "ldx#<SAD", "A2 40"),
        ("6502", "anc #$12", "0B 12"),
        ("6502", "lax #0", "AB 00"),
        ("6502", "nop #$12", "80 12"),
        ("65c02", ": bit #1", "89 01"),
    ] {
        let ran = Folder::new().kim1(&format!(
            "--cpu {cpu} -e 'asm 0200 {instruction}; mem 200 201'"
        ));
        assert_eq!(ran.ok(), format!("0200: {bytes}\n"));
    }
}

#[test]
fn a_comment_may_follow_a_whole_instruction() {
    for (line, opcode) in [
        ("nop # note", "EA"),
        ("nop #note", "EA"),
        ("nop # 1", "EA"),
        ("nop #", "EA"),
        ("nop ## 2; or so", "EA"),
        ("lsr # halve; then round", "4A"),
        ("lsr # 4 times; no more", "4A"),
        ("lsr a #4", "4A"),
        ("lda #1 #2", "A9"),
        ("lda a:INH # wide", "AD"),
        ("here: rts # done", "60"),
    ] {
        let out = run(&format!("asm 0200 {line}\nmem 200 200")).ok();
        assert_eq!(out, format!("0200: {opcode}\n"), "{line}");
    }
}
