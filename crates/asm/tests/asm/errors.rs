//! What is said about mistakes.

use kim1_asm::{Style, assemble};

use crate::refuses;

#[test]
fn an_error_looks_like_rustcs() {
    let errors = assemble("loop:   dex\n        bne lopo\n").unwrap_err();
    let expected = "\
error: `lopo` is not defined
 --> source:2:13
  |
2 |         bne lopo
  |             ^^^^
  |
  = help: did you mean `loop`?";
    assert_eq!(errors.to_string(), expected);
    assert!(errors.render(Style::Coloured).contains("\x1B["));
}

#[test]
fn all_errors_come_in_one_run_in_order() {
    let errors =
        assemble(" jmp nowhere\n ldz #1\nn = missing\n lda #256\n .bite 1\n lda n\n sta #1")
            .unwrap_err();
    let lines: Vec<usize> = errors
        .diagnostics()
        .iter()
        .map(|error| error.location().unwrap().1)
        .collect();
    assert_eq!(lines, [1, 2, 3, 4, 5, 7]);
}

#[test]
fn an_error_in_a_macro_names_each_use_and_one_in_a_repeat_is_told_once() {
    let errors = assemble(".macro m\n sta #1\n.endmacro\n m\n m").unwrap_err();
    assert_eq!(
        errors.to_string().matches("in this use of a macro").count(),
        2
    );
    refuses(
        ".repeat 300\n lda missing\n.endrepeat",
        "`missing` is not defined",
    );
}

#[test]
fn each_mistake_is_named() {
    for (source, words) in [
        (" lad #1", "did you mean `lda`?"),
        ("*=$200\n lad #1", "did you mean `lda`?"),
        ("*=$200\nl lad count", "did you mean `lda`?"),
        (" .bytr 1", "did you mean `.byt"),
        ("Loop: jmp loop", "did you mean `Loop`?"),
        (" jsr SCANDS", ".include \"kim1.inc\""),
        ("a1: nop\n@l: nop\na2: jmp @l", "in another scope"),
        (" bne :+", "no such unnamed label"),
        ("l: nop\nl: nop", "first defined here"),
        ("n = m\nm = n + 1\n lda n", "in terms of itself"),
        (" lda #1/0", "divides by zero"),
        ("n = 1/m\nm = 0", "divides by zero"),
        (" lda #-1", "`<-1`"),
        (" .word $10000", "does not fit in a word"),
        (" lda ($100),y", "not in zero page"),
        (" bne *+130", "1 byte too far"),
        (" bne *-128", "2 bytes too far"),
        (" stx 1,x", "`stx zp,y`"),
        (" lda", "needs an operand"),
        (" lda (1),x", "the indirect modes are"),
        (" lda 1F", "starts with `$`"),
        (" lda #$100000000", "32 bits"),
        (" lda #(1", "expected `)`"),
        (" .byte \"abc", "no closing quote"),
        (" .byte \"café\"", "not an ASCII character"),
        (
            " .byte “a”",
            "`“` (U+201C) has no meaning outside a comment; write a plain `\"`",
        ),
        (" .byte \"it’s\"", "write a plain `'`"),
        (" lax 1", ".setcpu \"6502X\""),
        (" lda (1)", ".setcpu \"65C02\""),
        (" .setcpu \"65816\"", "the 65816 is not supported"),
        (" .import print\n jsr print", "needs a linker"),
        (" .pushseg", "`.pushseg` is not a supported directive"),
        (" .word .time", "`.time` is not supported"),
        (" .res size\nsize = 1", "`size` is not defined yet"),
        (" .res -1", "can't be negative"),
        ("n = 1\n.proc p\n.res n\nn = 2\n.endproc", "further down"),
        (".if 1", "no `.endif`"),
        (".if 0\n.else\n.else\n.endif", "after the `.else`"),
        (".endif", "no `.if`"),
        (".macro m", "no `.endmacro`"),
        (".proc p", "no `.endproc`"),
        (".proc p\n.endscope", "expected `.endproc`"),
        (".macro m p\n.endmacro\n m 1, 2", "at most 1 argument"),
        ("#define f(a,b) a\n .byt f(1)", "takes 2 arguments"),
        (" .byte .strat(\"ab\", 2)", "no character 2"),
        ("l: nop\n .byte .sizeof(l)", "size of `l`"),
        ("/* open", "no `*/`"),
        (" .assert end < $200, error, \"too long\"\nend:", "too long"),
        (" .error \"stop\"", "error: stop"),
    ] {
        refuses(source, words);
    }
}

#[test]
fn a_symbol_defined_later_in_a_scope_hides_the_outer_one() {
    assert_eq!(
        crate::bytes("n = 1\n.scope\nm = n + 1\n.byte m\nn = 5\n.endscope"),
        [6]
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let errors = assemble(" lda \x1B[2J ; \x07\u{9B}\n .error \"\x1B]0;title\"")
        .unwrap_err()
        .to_string();
    let listing = assemble(" nop ; \x1B[2J").unwrap().listing();
    assert!(!(errors + &listing).contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn one_cause_is_one_error() {
    let many = |line: &str| String::from_iter((0..300).map(|n| line.replace('N', &n.to_string())));
    for (source, words) in [
        (many(" lda missing\n"), "299 more places"),
        (many(" .bite N\n"), "299 more places"),
        (many(" print N\n"), "299 more places"),
        (many(" phx\n stz N\n"), "599 more places"),
        (many(" lda #‘a’\n lda 5–N\n"), "599 more places"),
        (many(" jsr OUTCH\n sta PADD\n"), "kim1.inc"),
        (many("kN: nop\n") + "l nop\nm nop", "ends with a colon"),
        (
            ".include “kim1.inc”\n".to_owned() + &many(" lda sN\n"),
            "write a plain",
        ),
        (
            format!(".macro m\n sta #1\n.endmacro\n{}", many(" m\n")),
            "297 more places",
        ),
        (
            format!(".repeat 2\n{}.endrepeat", many("lN: nop\n")),
            "read twice",
        ),
        (
            format!(
                ".if model\n{}.endif\n{}",
                many("sN = 1\n"),
                many(" lda sN\n")
            ),
            "`model`",
        ),
    ] {
        refuses(&source, words);
    }
    let alike = assemble(&many(" nop\n sta #1\n")).unwrap_err();
    assert_eq!(alike.diagnostics().len(), 5);
}

#[test]
fn what_is_no_source_gets_a_few_errors() {
    let prose = String::from_iter((0..500).map(|n| format!(" word{n} is not assembly\n")));
    let errors = assemble(&prose).unwrap_err();
    assert_eq!(errors.diagnostics().len(), 4);
    assert!(
        errors.diagnostics()[3]
            .message()
            .contains("most lines have errors")
    );
}

#[test]
fn the_place_is_counted_in_characters() {
    let errors = assemble("\u{A0}\tlda lopo ; é").unwrap_err();
    assert_eq!(errors.diagnostics()[0].columns(), Some(6..10));
}
