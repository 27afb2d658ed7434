//! Leaving ca65 and xa only on a mark, and saying so.

use kim1_asm::{Assembler, Syntax, Wish, assemble};

use crate::{assemble_files, bytes, refuses};

#[track_caller]
fn taken(source: &str) -> Syntax {
    assemble(source).unwrap().syntax()
}

#[test]
fn the_note_names_the_mark_whether_or_not_the_source_assembles() {
    let note = Some("read as 64tass, since line 2 has `.null`");
    assert_eq!(assemble(" nop\n .null 1").unwrap().syntax_note(), note);
    let errors = assemble(" lda missing\n .null 1").unwrap_err();
    assert_eq!(
        (errors.syntax(), errors.syntax_note()),
        (Some(Syntax::Tass), note)
    );
    assert_eq!(assemble("l: nop").unwrap().syntax_note(), None);
}

#[test]
fn what_only_looks_like_a_mark_changes_nothing() {
    for source in [
        "; org $200, dcb 1, X'1F, !byte and .fill\n .byte \"X'1F .null 64tass\"",
        "; ported from 64tass\n .org $200\n nop",
        ".macro db v\n.byte v\n.endmacro\n db 1\n db 2\n db 3\n db 4",
        ".if 0\n .fill 1\n .fill 2\n .null 3\n .byte ?\n.endif\nl: .db 1",
        "dcb: nop\ndefine: jmp dcb\norg = 1\nprocessor = 2",
        ".res 0\n .text \"a^M\"",
    ] {
        assert_eq!(taken(source), Syntax::Ca65, "{source}");
    }
    for source in [
        "*=$200\n LDA #1   X'1F IS THE OLD VALUE\n NOP   DCB NEXT",
        "*=$200\n .text \"a\"\n .dsb 1",
        "*=$200\n** = TWO STARS = **\nORG LDA #1\nDB .BYTE 1\nDEFINE RTS",
    ] {
        assert_eq!(taken(source), Syntax::Xa, "{source}");
    }
}

#[test]
fn one_slip_is_an_error_and_no_change_of_dialect() {
    refuses(".org $200\n db 1", "`db` is not an instruction");
    refuses(
        ".org $200\n .fill 1",
        "`.fill` is not a supported directive",
    );
    let line = |text| Assembler::new().assemble_line(0x0200, text);
    assert!(line("dcb 1").is_err() && line("here nop").is_err());
}

#[test]
fn a_comment_or_an_include_may_have_the_only_mark() {
    assert_eq!(bytes("; for 64TASS\n*=$200\nEntry jmp entry"), [0x4C, 0, 2]);
    let program = assemble_files(&[
        ("main", b"*=$200\n .include \"macros\"\n put 5"),
        ("macros", b"put .macro\n lda #\\1\n .endm"),
    ]);
    let note = "read as 64tass, since line 1 of macros has `.macro`";
    assert_eq!(program.unwrap().syntax_note(), Some(note));
}

#[test]
fn two_readings_that_differ_get_a_warning_at_the_cause_until_one_is_named() {
    let source = "*=$200\n jmp done\n lda cell\ndone rts\ncell = $40";
    let program = assemble(source).unwrap();
    let [warning] = program.warnings() else {
        panic!()
    };
    assert_eq!(
        warning.message(),
        "this was read as xa, but 64tass would make other bytes of it"
    );
    assert_eq!(warning.location(), Some(("source", 3)));
    assert_eq!(warning.wish(), Some(Wish::Syntax(Syntax::Tass)));
    let named = Assembler::new()
        .syntax(Syntax::Xa)
        .assemble_text("t", source);
    assert_eq!(named.unwrap().warnings(), []);
    assert_eq!(
        assemble(&source.replace("$40", "$400")).unwrap().warnings(),
        []
    );
}

#[test]
fn a_source_that_fails_is_told_of_a_dialect_that_takes_it() {
    let errors = assemble("*=$200\nEntry jmp ENTRY").unwrap_err();
    assert!(
        errors
            .syntax_note()
            .unwrap()
            .ends_with("as 64tass it has no errors")
    );
}

#[test]
fn ca65s_labels_may_lack_colons_by_habit() {
    let source = "a1: nop\na2: nop\na3: nop\na4: .res 0\nb1 nop\nb2 nop\nb3 .byte 1<<2+1";
    assert!(bytes(source).ends_with(&[0xEA, 5]));
}

#[test]
fn a_macro_of_64tass_may_be_named_like_another_dialects_directive() {
    assert_eq!(
        bytes("db .macro\n .byte \\1\n .endm\n .db 1\n .db 2\n .db 3"),
        [1, 2, 3]
    );
}

#[test]
fn a_symbol_called_a_wins_over_the_accumulator() {
    assert_eq!(
        bytes("A equ 5\n org 0\n asl A\n asl a\n lda A"),
        [0x06, 5, 0x0A, 0xA5, 5]
    );
    assert_eq!(bytes("A = X'05\n ASL A\n ASLA"), [0x06, 5, 0x0A]);
}

#[test]
fn as65_shows_the_65c02_by_using_it() {
    let program = assemble(" org $200\n lda (1)\n stz 2\n phx").unwrap();
    assert_eq!(program.image(), [0xB2, 1, 0x64, 2, 0xDA]);
    assert!(program.names_65c02() && program.warnings().len() == 1);
    refuses(" org $200\n lda (1)", "a 65C02 instruction");
}

#[test]
fn easy6502_goes_where_it_is_told_or_warns() {
    let source = "top: jmp top\ndcb 1";
    assert!(
        assemble(source).unwrap().warnings()[0]
            .message()
            .ends_with("at $0200")
    );
    let told = Assembler::new().origin_if_asked(Some(0x2000));
    let program = told.assemble_text("t", source).unwrap();
    assert_eq!(
        (program.image(), program.warnings()),
        (vec![0x4C, 0, 0x20, 1], &[][..])
    );
    assert_eq!(
        told.assemble_text("t", " nop").unwrap().origin(),
        Some(0x0200)
    );
}

#[test]
fn what_64tass_would_read_otherwise_is_refused() {
    for (statement, words) in [
        (" .text $000D", "two bytes"),
        (" .text cr\ncr = $000D", "two bytes"),
        (" .word ><$1234", "found `><`"),
        (" .byte 2**-1", "found `**`"),
        (" .enc \"screen\"", "no encoding"),
        (" .logical $10\n nop\n .here", "assemble this with 64tass"),
        (" .cpu \"65816\"", "65816"),
        ("m\nm .macro\n .endm", "above its first use"),
        (" bne --", "no such unnamed label"),
    ] {
        refuses(&format!(" .fill 1\n{statement}"), words);
    }
}

#[test]
fn other_rare_dialects_are_named() {
    for (source, title) in [
        (".pc = $200\n lda #1\n.label x = 2", "Kick Assembler"),
        ("      ORG $200\nTABLE DFB 1,2", "Merlin"),
        (".alias x 5\n.org $200", "Ophis"),
        (".memorymap\n.endme", "WLA DX"),
    ] {
        refuses(source, title);
    }
}
