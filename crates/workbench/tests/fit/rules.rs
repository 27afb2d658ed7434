//! What counts, and what does not.

use crate::{after, assemble, begins, loaded};

fn verdict(source: &str) -> String {
    after(&mut loaded(&assemble(source)), "keys GO")
}

#[test]
fn a_source_may_name_the_monitors_cells_the_ports_and_the_stack() {
    let names = "jmp *\n.bss\n.org $EF\n.res 17\n.org $0100\n.res 256\n.org $1700\n.res 8";
    begins(&verdict(names), "Fits: 3 of 768 bytes");
    for place in ["$0100", "$1780"] {
        let buffer = format!("jmp *\n.bss\n.org {place}\n.res 32");
        begins(&verdict(&buffer), "Does not fit: 32 bytes outside");
    }
}

#[test]
fn only_the_monitors_settings_may_be_loaded() {
    for (place, answer) in [
        ("$F1", "Fits"),
        ("$17F9", "Fits"),
        ("$17FF", "Fits"),
        ("$F6", "Does"),
    ] {
        begins(&verdict(&format!("jmp *\n.org {place}\n.byte 0")), answer);
    }
}

#[test]
fn code_that_has_not_run_is_blamed_only_for_what_is_sure() {
    let unrun = |code| verdict(&format!("jmp *\n{code}"));
    for sure in [
        "sta $0400,x",
        "lda $1600,y",
        "jmp $0100",
        "lda $0140",
        "sta $1780",
        "jmp ($0400)",
        "sta $2200",
        "bit $0150\nsta $0150",
    ] {
        begins(&unrun(sure), "Does not fit: 1 byte");
    }
    for doubtful in [
        "sta $01FF,x",
        "lda $1601,y",
        "lda $0103,x",
        "lda $01FE",
        "bit $04A9",
        "sta $2300",
        "stx patch+2\npatch: sta $0400",
        "sta patch,x\npatch: sta $0400",
        "stx patch\npatch: sta $0400",
        "sta SAD\njsr SCANDS\nsta NMIV",
    ] {
        begins(&unrun(doubtful), "Fits");
    }
    let count = "Fits: 6 of 768 bytes; 2 bytes of code not run yet";
    assert_eq!(unrun("sta $10"), count);
}

#[test]
fn a_crash_leaves_it_unknown_whatever_comes_after() {
    for (source, how) in [
        ("nop\n.byte 2\nsta $0400", "it halted at 0201"),
        ("nop", "it ran into 0201"),
        ("lda #8\npha\npha\nrts", "it ran into 0809"),
    ] {
        begins(
            &verdict(source),
            &format!("Not known: the run crashed; {how}"),
        );
    }
    begins(&verdict("nop\nbrk"), "Fits: 2 of");
    begins(
        &verdict("jmp $0400"),
        "Does not fit: 1 byte outside the 768; 0400 is run as code",
    );
}

#[test]
fn a_program_that_is_over_is_shown_where_to_save() {
    let source = "
        start:  jsr draw
                lda later
        again:  jmp again
        draw:   ldx count
                beq done
                inc count
                rts
        done:   stx count
                rts
        words:  .res 600, 1
        .bss
        count:  .res 1
        later = $10";
    let mut bench = loaded(&assemble(source));
    after(&mut bench, "keys GO");
    let text = bench.savings().unwrap().to_string();
    let lines = text
        .lines()
        .map(|line| line.split(" (").next().unwrap().trim());
    assert_eq!(
        lines.filter(|line| !line.is_empty()).collect::<Vec<_>>(),
        [
            "The largest routines and tables:",
            "600  0216 words, data",
            "13  0209 draw, code",
            "9  0200 start, code",
            "1  046E count, reserved",
            "Free:",
            "0011-00EE",
            "0000-000F",
            "Absolute addresses in zero page, a byte too long:",
            "0203: lda a:later",
            "Variables that would take less code in zero page:",
            "046E count saves 3 bytes",
        ]
    );
}

#[test]
fn a_bit_counts_unless_its_operand_is_an_instruction() {
    for address in ["$0400", "$1780", "$0102"] {
        begins(
            &verdict(&format!("bit {address}\njmp *")),
            "Does not fit: 1 byte",
        );
    }
    for hopped in ["lda #4", "sta $05", "inx\nphp", "bne *+6"] {
        begins(&verdict(&format!(".byte $2C\n{hopped}\njmp *")), "Fits");
    }
}

#[test]
fn a_call_into_an_empty_mirror_expects_more_memory() {
    for source in ["jsr $2000\njmp *", "jmp *\njsr $2300"] {
        let verdict = verdict(source);
        begins(&verdict, "Does not fit: 1 byte outside the 768; 2");
        assert!(verdict.ends_with("where there is no code"), "{verdict}");
    }
    begins(&verdict("jmp $2203\njmp $2203\njsr $2203"), "Fits");
}

#[test]
fn an_overflow_is_blamed_on_the_call_that_never_returns() {
    let mut bench = loaded(&assemble("loop: jsr leak\nleak: jsr SCANDS\njmp loop"));
    let verdict = after(&mut bench, "keys GO; wait 1s");
    assert!(
        verdict.ends_with("0200: jsr $0203 (source, line 3)"),
        "{verdict}"
    );
}

#[test]
fn a_poke_that_stores_nothing_counts_for_nothing() {
    let mut bench = loaded(&assemble("jmp *"));
    begins(&after(&mut bench, "keys GO; poke 0400 01"), "Fits: 3 of");
}

#[test]
fn bytes_that_are_put_beside_a_source_may_be_code_that_has_not_run() {
    let mut bench = loaded(&assemble("jmp *"));
    assert_eq!(
        after(&mut bench, "keys GO; poke 0300 8D 00 05"),
        "Fits: 6 of 768 bytes; 3 bytes not run or read yet"
    );
}
