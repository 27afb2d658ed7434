//! MOS listings, and telling the dialects apart.

use kim1_asm::{Assembler, Syntax, assemble};

use crate::{assemble_files, bytes, refuses, segments};

#[test]
fn a_mos_listing() {
    let program = assemble(
        "
* A STAR STARTS A COMMENT
        .OPT NOLIST
        .PAGE 'CLOCK'
FLAG    *=*+1           DON'T CARE: ANY VALUE
PTR     *=*+2
OUTCH   =$1EA0          IN THE MONITOR
        *=$0200
TEXT    .BYTE 'IT''S', 0  AND A ZERO
        .DBYTE $1234
BEGIN   LDA #'A         A LETTER
        CMP #';
        LDX #@17 OCTAL
        ASL A           (TIMES TWO)
        ROL A THEN AGAIN
        STA (PTR),Y     2 MORE TO GO
        INX             AND THE NEXT
LOOP
        BNE LOOP        FOR EVER
        JMP OUTCH
        .END BEGIN
WHATEVER FOLLOWS
",
    )
    .unwrap();
    let code = [
        0xA9, b'A', 0xC9, b';', 0xA2, 0o17, 0x0A, 0x2A, 0x91, 0x01, 0xE8, 0xD0, 0xFE, 0x4C, 0xA0,
        0x1E,
    ];
    assert_eq!(program.image(), [b"IT'S\0\x12\x34", &code[..]].concat());
    assert_eq!(
        (program.origin(), program.start()),
        (Some(0x0200), Some(0x0207))
    );
    assert_eq!(program.warnings(), []);
}

#[test]
fn what_may_not_be_a_comment_is_not_skipped() {
    refuses("*=$200\n lda #1 oops", "found `oops`");
    refuses("*=$200\n LDA #1 STA 2", "found `STA`");
    refuses("*=$200 lda #1", "found `lda`");
    refuses("*=$200\n .BYTE 1  2", "found `2`");
    refuses(
        "*=$200\n STA 5  +1 FOR THE CARRY",
        "put a `;` before the comment",
    );
}

#[test]
fn a_doubtful_label_or_comment_gets_a_warning() {
    let warning = |source| assemble(source).unwrap().warnings()[0].to_string();
    assert!(warning("*=$200\n rst").contains("did you mean `rts`?"));
    assert!(warning("*=$200\n clc ; first: adc #1").contains("xa 2.3"));
    assert_eq!(
        assemble("*=$200\n here\n jmp here ; note: and so on")
            .unwrap()
            .warnings(),
        []
    );
}

/// Gives $14 in ca65 and $13 in xa.
const AMBIGUOUS: &str = " lda #>$12FF+2\n";

#[test]
fn the_dialect_is_detected() {
    let dialect = |sign: &str| match bytes(&format!("{AMBIGUOUS}{sign}"))[1] {
        0x14 => Syntax::Ca65,
        _ => Syntax::Xa,
    };
    for sign in [
        "",
        "l: nop",
        ".proc p\n.endproc",
        "@l: nop",
        ": bne :-",
        "; *=$200",
        ".feature labels_without_colons\nl nop",
        ".macro m\n.endmacro\nm",
    ] {
        assert_eq!(dialect(sign), Syntax::Ca65, "{sign}");
    }
    for sign in [
        "*=$200",
        "l nop",
        "l",
        "#define X",
        ".(\n.)",
        " .dsb 1",
        " nop : nop",
        "l: .asc \"a\"",
    ] {
        assert_eq!(dialect(sign), Syntax::Xa, "{sign}");
    }
}

#[test]
fn one_forgotten_colon_does_not_change_the_dialect() {
    refuses("one: nop\ntwo nop\n jmp two", "a label ends with a colon");
}

#[test]
fn the_dialect_can_be_named() {
    let high = |syntax| {
        Assembler::new()
            .syntax(syntax)
            .assemble_text("t", AMBIGUOUS)
            .unwrap()
            .image()[1]
    };
    assert_eq!((high(Syntax::Ca65), high(Syntax::Xa)), (0x14, 0x13));
}

#[test]
fn each_file_has_its_own_dialect_or_else_its_includers() {
    let ca65 = format!(".res 0\n{AMBIGUOUS}");
    let files = [
        ("main", &b"*=$200\n#include \"plain\"\n#include <ca65>"[..]),
        ("plain", AMBIGUOUS.as_bytes()),
        ("ca65", ca65.as_bytes()),
    ];
    assert_eq!(
        assemble_files(&files).unwrap().image(),
        [0xA9, 0x13, 0xA9, 0x14]
    );
}

#[test]
fn a_word_ahead_of_the_first_origin_is_a_header() {
    assert_eq!(
        segments(" .word $4200\n *=$0200\n nop"),
        [(0x0200, vec![0xEA])]
    );
    assert_eq!(
        segments(" .word main\n .org $0300\nmain: nop"),
        [(0x0300, vec![0xEA])]
    );
    assert_eq!(
        segments(" .org 0\n .word $0200\n .org $0200\n nop"),
        [(0, vec![0, 2]), (0x0200, vec![0xEA])]
    );
}

#[test]
fn symbols_given_beforehand_reach_both_kinds_of_condition() {
    let assembler = Assembler::new().define("FAST", 1).define("FAST", 2);
    for source in [
        ".ifdef FAST\n.byte FAST\n.endif",
        "#ifdef FAST\n.byt FAST\n#endif",
    ] {
        assert_eq!(assembler.assemble_text("t", source).unwrap().image(), [2]);
    }
}
