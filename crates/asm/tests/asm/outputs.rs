//! The listing, the symbols and the map.

use std::path::Path;

use kim1_asm::{Assembler, Assembly, Content, assemble};

const SOURCE: &str = "\
.macro put value
        lda #value
.endmacro
SIZE = 5
        .org $0200
.proc main
        put SIZE
@wait:  lda text,x
        bne @wait
.endproc
text:   .byte \"HELLO\"
count:  .res 2";

#[test]
fn the_listing_has_bytes_and_cycles() {
    let expected = " line  addr  bytes        cyc  source
                               ; ---- source
    1                          .macro put value
    2                                  lda #value
    3                          .endmacro
    4                          SIZE = 5
    5                                  .org $0200
    6  0200                    .proc main
    7                                  put SIZE
    +  0200  A9 05        2            lda #SIZE
    8  0202  BD 07 02     4+   @wait:  lda text,x
    9  0205  D0 FB        2+           bne @wait
   10                          .endproc
   11  0207  48 45 4C 4C       text:   .byte \"HELLO\"
       020B  4F
   12  020C                    count:  .res 2
";
    assert_eq!(assemble(SOURCE).unwrap().listing(), expected);
}

#[test]
fn labels_are_written_for_vice() {
    let program = assemble(SOURCE).unwrap();
    assert_eq!(
        program.vice_labels(),
        "al 000200 .main\nal 000202 .main@wait\nal 000207 .text\nal 00020C .count\n"
    );
    assert_eq!(
        (
            program.value_of("SIZE"),
            program.address_of("text"),
            program.address_of("lost")
        ),
        (Some(5), Some(0x0207), None)
    );
}

#[test]
fn each_region_has_its_content_and_line() {
    let program = assemble(SOURCE).unwrap();
    let regions: Vec<_> = program
        .regions()
        .iter()
        .map(|region| (region.address, region.length, region.content, region.line))
        .collect();
    let expected = [
        (0x0200, 2, Content::Code, 7),
        (0x0202, 3, Content::Code, 8),
        (0x0205, 2, Content::Code, 9),
        (0x0207, 5, Content::Data, 11),
        (0x020C, 2, Content::Reserved, 12),
    ];
    assert_eq!(regions, expected);
}

#[test]
fn a_program_can_be_sent_to_another_thread() {
    let program: Assembly = assemble(SOURCE).unwrap();
    assert_eq!(
        std::thread::spawn(move || program.start()).join().unwrap(),
        Some(0x0200)
    );
}

#[test]
fn each_line_has_its_address_and_all_that_it_made() {
    let source = ".macro m\n lda #1\n bne *\n.endmacro\ntop:\n m\n\n .res 2";
    let mut read = |_: &Path| Ok(source.into());
    let (analysis, _) = Assembler::new().analyse(Path::new("source"), &mut read);
    let lines = (analysis.lines.iter()).map(|it| (it.line, it.address, &it.bytes[..], &*it.cycles));
    let made = &[0xA9, 1, 0xD0, 0xFE][..];
    assert_eq!(
        Vec::from_iter(lines),
        [
            (5, 0x200, &[][..], ""),
            (6, 0x200, made, "4+"),
            (8, 0x204, &[], "")
        ]
    );
}
