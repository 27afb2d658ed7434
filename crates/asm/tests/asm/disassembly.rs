//! From bytes to source and back.

use kim1_asm::{Assembler, Cpu, Disassembler, Instruction, assemble};
use proptest::prelude::*;

use crate::{bytes, seeded};

const CPUS: [Cpu; 3] = [Cpu::Nmos, Cpu::Undocumented, Cpu::Cmos];

#[test]
fn a_program_reads_as_source() {
    let image = bytes(
        ".org $200
main:   lda text,x
        sta $FA
        sta patch+1
patch:  lda a:$10
        jsr $1F1F
        bne main
        rts
text:   .byte \"HELLO\", 2, 3
        .res 20, $FF
        pha
        pla
        rti",
    );
    let expected = "        .setcpu \"6502\"

POINTL  = $FA
SCANDS  = $1F1F

        .org $0200
L0200:  lda L0211,x             ; 0200  BD 11 02
        sta POINTL              ; 0203  85 FA
        sta L0208+1             ; 0205  8D 09 02
L0208:  lda a:$0010             ; 0208  AD 10 00
        jsr SCANDS              ; 020B  20 1F 1F
        bne L0200               ; 020E  D0 F0
        rts                     ; 0210  60

L0211:  .byte \"HELLO\"           ; 0211
        .byte $02,$03           ; 0216
        .res 20, $FF            ; 0218
        pha                     ; 022C  48
        pla                     ; 022D  68
        rti                     ; 022E  40
";
    assert_eq!(Disassembler::new().disassemble([(0x0200, image)]), expected);
}

#[test]
fn all_of_memory_comes_back() {
    // One-byte instructions make the longest source.
    let image = vec![0xEA; 0x1_0000];
    assert_eq!(
        bytes(&Disassembler::new().disassemble([(0, &image)])),
        image
    );
}

#[test]
fn a_line_may_use_scoped_names_and_is_told_of_its_mistakes() {
    let assembler = Assembler::new()
        .define("draw::loop", 0x0210)
        .define("START", 0x0200);
    assert_eq!(
        assembler.assemble_line(0x0200, "bne draw::loop").unwrap(),
        [0xD0, 0x0E]
    );
    assert_eq!(
        assembler.assemble_line(0x0200, "JMP START").unwrap(),
        [0x4C, 0x00, 0x02]
    );
    assert!(
        assembler
            .assemble_line(0x0200, "rst")
            .unwrap_err()
            .to_string()
            .contains("did you mean `rts`?")
    );
}

/// Segments near the places with special cases, of bytes that often point into them.
fn image() -> impl Strategy<Value = Vec<(u16, Vec<u8>)>> {
    let address = prop_oneof![
        0..0x110u16,
        0x1700..0x2000u16,
        0xFF00..=0xFFFFu16,
        any::<u16>()
    ];
    let byte = prop_oneof![4 => any::<u8>(), 1 => prop::sample::select(&[0x00, 0x17, 0x1F, 0xFF, 0x60][..])];
    let run = prop_oneof![8 => prop::collection::vec(byte.clone(), 1..40), 1 => prop::collection::vec(b' '..=b'~', 1..40), 1 => byte.prop_map(|byte| vec![byte; 18])];
    let bytes = prop::collection::vec(run, 0..12).prop_map(|runs| runs.concat());
    prop::collection::vec((address, bytes), 0..4)
}

fn memory<'a>(
    segments: impl Iterator<Item = (u16, &'a Vec<u8>)>,
) -> std::collections::BTreeMap<u16, u8> {
    let each = |(start, bytes): (u16, &'a Vec<u8>)| {
        (0..)
            .zip(bytes)
            .map(move |(offset, &byte)| (start.wrapping_add(offset), byte))
    };
    segments
        .flat_map(each)
        .fold(Default::default(), |mut memory, (address, byte)| {
            memory.insert(address, byte);
            memory
        })
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn any_image_assembles_back(image in image(), cpu in prop::sample::select(&CPUS[..])) {
        let source = Disassembler::new().cpu(cpu).disassemble(image.clone());
        let program = assemble(&source).unwrap();
        let after = memory(program.segments().iter().map(|segment| (segment.address, &segment.bytes)));
        prop_assert_eq!(after, memory(image.iter().map(|(address, bytes)| (*address, bytes))));
        prop_assert_eq!(program.warnings(), []);
    }

    #[test]
    fn any_instruction_assembles_back(address in 0..0xFFFDu16, bytes: [u8; 3], cpu in prop::sample::select(&[Cpu::Nmos, Cpu::Cmos][..])) {
        let instruction = Instruction::decode(cpu, address, bytes);
        let again = Assembler::new().cpu(cpu).assemble_line(address, &instruction.to_string()).unwrap();
        prop_assert_eq!(again, instruction.bytes());
    }
}
