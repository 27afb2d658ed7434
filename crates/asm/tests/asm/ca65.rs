//! The finer rules of ca65, xa and 64tass, with the bytes that they give.

use kim1_asm::{Assembler, Syntax, assemble};

use crate::generated::theirs;
use crate::{bytes, refuses, segments};

#[rustfmt::skip]
const RULES: &[(Syntax, &str, &[u8])] = &[
    (Syntax::Ca65, ".byte n\nn .set 0\nn .set n+1", &[0]),
    (Syntax::Ca65, "n .set 1\n.proc p\n.byte n, ::n\n.endproc\nn .set 2", &[2, 1]),
    (Syntax::Ca65, ".scope\nv=1\n.byte v\n.endscope\nv=2\n.ifref v\n.byte 7\n.endif", &[1]),
    (Syntax::Ca65, "v=2\n.scope\n.byte .def(v), .const(v), .def(v), .const(::v)\n.endscope", &[1, 0, 0, 1]),
    (Syntax::Ca65, "t: nop\nu: .byte .const(t), .const(u-t)", &[0xEA, 0, 1]),
    (Syntax::Ca65, ".feature string_escapes\n.byte .strlen(\"\\x80\"), .sprintf(\"%c%2s\", 200, \"\\x81\")", &[1, 200, 0x81, 32]),
    (Syntax::Ca65, ".export foo = $1234, bar := 5\n lda foo\n lda bar", &[0xAD, 0x34, 0x12, 0xA5, 5]),
    (Syntax::Ca65, ".feature force_range\n lda #$1234\n.byte -300\n.word $12345", &[0xA9, 0x34, 0xD4, 0x45, 0x23]),
    (Syntax::Ca65, ".byte .match(@a,b), .match(.and,&&), .match(z:,a:), .tcount(z:5), .xmatch('a',97)", &[0, 1, 0, 2, 0]),
    (Syntax::Ca65, "t: lda t-$1F0", &[0xAD, 0x10, 0]),
    (Syntax::Ca65, "e=l-$1000\nl=$1010\n lda e", &[0xAD, 0x10, 0]),
    (Syntax::Ca65, "v=$10\n.proc p\n lda v\n.proc q\n lda v\n.endproc\n.endproc", &[0xA5, 0x10, 0xAD, 0x10, 0]),
    (Syntax::Ca65, ".macpack longbranch\n.org $200\nnear=$210\n jne near\n jne $200", &[0xD0, 0x0E, 0xF0, 3, 0x4C, 0, 2]),
    (Syntax::Xa, "*=$200\nA=$10\n lsr A\n lsr", &[0x46, 0x10, 0x4A]),
    (Syntax::Xa, "*=$200\n lsr A\nA=$10", &[0x4E, 0x10, 0]),
    (Syntax::Xa, "*=$200\n .word -8>>1\nt=0\n lda t-1,x", &[0xFC, 0xFF, 0xBD, 0xFF, 0xFF]),
    (Syntax::Xa, "*=$200\ne=l+1\nl=$30\n lda e", &[0xAD, 0x31, 0]),
    (Syntax::Tass, "*=$200\nl .byte 1 >= l-$1000 | 1, (l-$1000)/$1000, l-l-1 < 0", &[0, 15, 1]),
    (Syntax::Tass, "*=$10\nl .fill 1\n*=$200\n lda l-$20,x\n lda l-$20", &[0xB5, 0xF0, 0xAD, 0xF0, 0xFF]),
    (Syntax::Tass, "*=$200\n asl a\nA=5", &[0x06, 5]),
];

#[test]
fn each_rule_gives_its_bytes() {
    for &(syntax, source, expected) in RULES {
        let program = Assembler::new().syntax(syntax).assemble_text("t", source);
        assert_eq!(program.unwrap().image(), expected, "{source}");
    }
}

#[test]
#[ignore = "needs ca65, ld65, xa and 64tass"]
fn those_are_the_real_assemblers_bytes() {
    let folder = tempfile::tempdir().unwrap();
    for &(syntax, source, expected) in RULES {
        let real = theirs(syntax, &format!("{source}\n"), folder.path());
        assert_eq!(real.unwrap(), expected, "{source}");
    }
}

#[track_caller]
fn warns(source: &str, words: &str) {
    let warnings = assemble(source).unwrap().warnings().to_vec();
    assert!(
        matches!(&warnings[..], [it] if it.to_string().contains(words)),
        "{warnings:?}"
    );
}

#[test]
fn an_outer_variable_that_changes_later_gets_a_warning() {
    warns(
        "n .set 1\n.proc p\n.byte n\n.endproc\nn .set 2",
        "write `::n`",
    );
}

#[test]
fn an_outer_constant_may_still_decide_what_is_assembled() {
    let source = "n = 2\n.proc p\n.if n\n.res n, 1\n.endif\n.ifdef n\n.byte 7\n.endif\n.endproc";
    assert_eq!(bytes(source), [1, 1, 7]);
}

#[test]
fn an_index_may_count_from_before_the_first_variable() {
    let source = ".zeropage\nt: .res 1\n.code\n lda t-1,x\n lda t-1,y";
    assert_eq!(bytes(source), [0xB5, 0xFF, 0xB9, 0xFF, 0xFF]);
    refuses("t = 0\n lda t-1,x", "-1 is not");
}

#[test]
fn a_program_starts_in_its_first_segment() {
    let source = ".zeropage\n rts\n.data\n rts\n.code\n nop\n.segment \"STARTUP\"\n.byte 1\n inx";
    assert_eq!(
        segments(source),
        [(0, vec![0x60]), (0x200, vec![1, 0xE8, 0xEA, 0x60])]
    );
    assert_eq!(assemble(source).unwrap().start(), Some(0x0201));
}

#[test]
fn variables_follow_the_code_and_not_a_vector() {
    let source = ".bss\nv: .res 2\n.code\n.org $300\n sta v\n.org $17FA\n.word 0";
    assert_eq!(segments(source)[0], (0x300, vec![0x8D, 3, 3]));
    refuses(&source.replace("$17FA", "$304"), "over code or data");
}

#[test]
fn a_word_of_data_in_its_own_segment_is_no_header() {
    assert_eq!(
        bytes(".rodata\n.word 7\n.code\n.org $200\n nop"),
        [0xEA, 7, 0]
    );
    let header = ".segment \"LOADADDR\"\n.word $200\n.code\n.org $200\n nop";
    assert_eq!(assemble(header).unwrap().warnings(), []);
    assert_eq!(bytes(header), [0xEA]);
}

#[test]
fn what_needs_ld65_or_a_65816_says_so_once() {
    warns(
        ".segment \"zp\" : zeropage\nv: .res 1\n.segment \"code\"\n lda v",
        "ld65",
    );
    warns(
        ".org $200\n.rodata\n.byte 1\n.code\n nop",
        "ld65 would put it earlier",
    );
    let tables = ".segment \"A\"\n nop\n.segment \"B\"\n nop\n".repeat(300);
    refuses(&format!(" nop\n{tables}"), "build with ca65 and ld65");
    refuses(
        ".import put, get\n.importzp p\n jsr put\n jsr get\n sta p",
        "build with ca65 and ld65",
    );
    refuses(".p816\n xce\n xce\n.p02", "the 65816 is not supported");
}
