use crate::support::Folder;

/// Prints each character's code, slowly, and glances at the line meanwhile as BASIC does.
const CODES: &str = "
next:   jsr GETCH
        pha
        ldy #40
think:  dex
        bne think
        bit SAD
        bpl broken
        dey
        bne think
        pla
        jsr PRTBYT
        jmp next
broken: jsr CRLF
        jmp START";

#[test]
fn the_monitor_signs_on_at_every_speed() {
    for baud in [110, 150, 300, 600, 1200, 2400, 4800, 9600] {
        let script = r#"type "200 a9.\n"; expect tty "0201 00"; expect tty "0200 A9 "; tty"#;
        let out = Folder::new()
            .kim1(&format!("--tty --baud {baud} -e '{script}'"))
            .ok();
        assert_eq!(
            out, "\nKIM\n0000 00 200 \n0200 00 A9.\n0201 00 \n\n0200 A9 \n",
            "{baud}"
        );
    }
    Folder::new().kim1("--baud 19200").refused(&["9600"]);
}

#[test]
fn a_pipe_loses_nothing_and_ends_when_the_machine_wants_more() {
    let folder = Folder::new();
    let ran = folder.source("codes.s", CODES).piped(
        "\u{FEFF}Ab\r\n1\n".as_bytes(),
        "--tty --ui stdio codes.s --go",
    );
    assert_eq!(ran.ok(), "\r\nKIM\r\n0200 20 GA41B42\r0D131\r0D");
    let ran = folder.piped(b"ab", "--ui stdio codes.s --go --lower-case");
    assert!(ran.ok().ends_with("Ga61b62"));

    let long = "0123456789\n".repeat(500);
    let out = folder
        .piped(long.as_bytes(), "--baud 9600 --ui stdio codes.s --go")
        .ok();
    assert_eq!(
        out.matches("030131232333434535636737838939\r0D").count(),
        500
    );
}

#[test]
fn a_key_interrupts_a_program_that_only_glances() {
    let folder = Folder::new();
    folder.source(
        "loop.s",
        "loop: dex\nbne loop\nbit SAD\nbmi loop\nwait: dex\nbne wait\ndey\nbne wait\njmp START",
    );
    folder
        .kim1(r#"loop.s --tty --go -e 'expect tty "G"; wait 1s; type "x"; expect tty "KIM"'"#)
        .ok();
    assert_eq!(
        folder
            .piped(b"x", "loop.s --ui stdio --go")
            .ok()
            .matches("KIM")
            .count(),
        2
    );
}

#[test]
fn typing_at_a_program_that_never_looks_fails() {
    let folder = Folder::new();
    let ran = folder
        .source("deaf.s", "jmp *")
        .kim1(r#"deaf.s --tty --go -e 'type "x"'"#);
    assert_eq!(ran.says(&["did not read"]).code, Some(1));
}

#[test]
fn a_program_can_colour_the_terminal_but_not_retitle_it() {
    let folder = Folder::new();
    let source = "ldx #0\nloop: lda text,x\nbeq done\njsr OUTCH\ninx\nbne loop\ndone: jsr GETCH\n\
                  text: .byte 27, \"]0;pwned\", 7, 27, \"[31mRED\", 0";
    assert!(
        folder
            .source("red.s", source)
            .kim1("red.s --ui stdio --go")
            .ok()
            .ends_with("G\x1B[31mRED")
    );
}

#[test]
fn scrabble_answered_ahead_is_still_dealt_by_the_moment_of_go() {
    let deal = |delay: u32| {
        let script = format!("wait {delay}c; type \"G\\r\\r\\r\\r\"; wait 5s; tty");
        Folder::new().kim1(&format!("scrabble -e '{script}'")).ok()
    };
    assert_eq!(deal(100), deal(100));
    assert_ne!(deal(100), deal(200));
}

#[test]
fn a_speed_gets_a_warning_if_and_only_if_the_monitor_garbles_it() {
    let folder = Folder::new();
    let script = r#"type "1FE7 200 A9.\n"; wait 1s; tty"#;
    let run = |baud: u32| folder.kim1(&format!("--baud {baud} -e '{script}'"));
    let (right, mut garbled) = (run(2400).ok(), Vec::new());
    for baud in (4800..=9600).step_by(100) {
        let ran = run(baud);
        assert_eq!(ran.err.contains("garbles"), ran.out != right, "{baud}");
        garbled.extend((ran.out != right).then_some(baud));
    }
    assert!(garbled.contains(&7200), "{garbled:?}");
    run(5200).says(&["warning", "5200 baud", "use --baud 4800"]);
    run(9000).says(&["use --baud 9600"]);
    assert_eq!(run(110).err, "");
}
