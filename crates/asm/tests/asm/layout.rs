//! Origins, segments and space set aside.

use kim1_asm::assemble;

use crate::{bytes, refuses, segments};

#[test]
fn the_image_runs_from_the_lowest_address_with_zeros_in_the_gaps() {
    let program = assemble(".org $0204\n nop\n .org $0200\n .byte 1, 2").unwrap();
    assert_eq!(program.image(), [1, 2, 0, 0, 0xEA]);
    assert_eq!(
        (program.origin(), program.start()),
        (Some(0x0200), Some(0x0204))
    );
}

#[test]
fn an_empty_source_has_no_origin() {
    let program = assemble("").unwrap();
    assert_eq!(
        (program.origin(), program.start(), program.image()),
        (None, None, vec![])
    );
}

#[test]
fn space_is_zeroed_only_beside_code_or_data() {
    assert_eq!(
        segments(".org 0\nptr: .res 2\n.org $200\n nop\n .res 2"),
        [(0x0200, vec![0xEA, 0, 0])]
    );
    assert_eq!(
        segments("*=$200\n nop\n *=*+2\n nop"),
        [(0x0200, vec![0xEA]), (0x0203, vec![0xEA])]
    );
}

#[test]
fn the_usual_segments_follow_one_another() {
    let source = ".zeropage\nptr: .res 2\n.code\n lda text\n sta count\n.zeropage\nn: .res 1\n.segment \"CODE\"\n sta n\n.rodata\ntext: .byte 7\n.bss\ncount: .res 1";
    assert_eq!(
        segments(source),
        [(
            0x0200,
            vec![0xAD, 0x08, 0x02, 0x8D, 0x09, 0x02, 0x85, 0x02, 7]
        )]
    );
}

#[test]
fn what_only_a_linker_could_place_is_refused() {
    refuses(
        ".org $200\n nop\n.rodata\n .byte 1\n.code\n rts",
        "only a linker",
    );
    refuses(" nop\n.segment \"VECTORS\"\n .word 0", "only a linker");
    refuses(".bss\n .byte 1", "can only set space aside");
    assert_eq!(
        segments(" nop\n.segment \"VECTORS\"\n.org $17FA\n .word $1C00").len(),
        2
    );
}

#[test]
fn bytes_with_no_origin_before_bytes_with_one_get_a_warning() {
    let program = assemble("count: .res 1\n.org $0200\n inc count").unwrap();
    assert_eq!(
        program.warnings()[0].message(),
        "this comes before the first origin, so it is at $0200"
    );
}

#[test]
fn an_address_is_filled_once() {
    refuses(
        ".org $200\n jmp *\n.org $202\n nop",
        "$0202 is filled twice",
    );
}

#[test]
fn memory_ends_at_ffff() {
    assert_eq!(bytes(".org $FFFE\n bne $0003"), [0xD0, 0x03]);
    refuses(".org $FFFE\n jmp 0", "past $FFFF");
    refuses(".org $10000", "past $FFFF");
}
