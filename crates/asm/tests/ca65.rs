//! Sources in ca65's dialect.

use kim1_asm::assemble;

#[test]
fn a_small_program() {
    let program = assemble(
        r#"
        .include "kim1.inc"
        .macro wait n
        .local again
        ldx #n
again:  dex
        bne again
        .endmacro
        .org $10
ptr:    .res 2
        .org $0200
        .proc main
@top:   lda ptr
        lda a:ptr
:       sta (ptr),y
        bne :-
        beq :+
:       jmp @top
        .endproc
        wait 3
        .repeat 2, i
        .if i = 0
        .byte "hi", <end
        .else
        .word SCANDS
        .endif
        .endrepeat
        .res 2, $EA
end:    .assert * = $021A, error
        "#,
    )
    .unwrap();
    let expected = [
        0xA5, 0x10, 0xAD, 0x10, 0x00, 0x91, 0x10, 0xD0, 0xFC, 0xF0, 0x00, 0x4C, 0x00, 0x02, 0xA2,
        0x03, 0xCA, 0xD0, 0xFD, b'h', b'i', 0x1A, 0x1F, 0x1F, 0xEA, 0xEA,
    ];
    assert_eq!(
        (program.origin(), program.image()),
        (Some(0x0200), expected.to_vec())
    );
}
