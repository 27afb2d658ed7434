//! As much of assembly language as it takes to find the bytes in a listing.

/// The 6502's, and then those that the 65C02 adds.
const MNEMONICS: &str = "\
    ADC AND ASL BCC BCS BEQ BIT BMI BNE BPL BRK BVC BVS CLC CLD CLI CLV CMP CPX CPY DEC DEX DEY EOR \
    INC INX INY JMP JSR LDA LDX LDY LSR NOP ORA PHA PHP PLA PLP ROL ROR RTI RTS SBC SEC SED SEI STA \
    STX STY TAX TAY TSX TXA TXS TYA BRA PHX PHY PLX PLY STZ TRB TSB";
/// Micro-ADE joins the addressing mode to the mnemonic, as in `LDAIM`.
const MODES: &str = "A AX AY I IM IX IY X Y Z ZX ZY";
const DATA_DIRECTIVES: &str = "ASC DB DC DFB DFW DW FCB FCC FDB";
/// Without a dot or the like in front, these are words of prose.
const MARKED_DATA_DIRECTIVES: &str = "ADDR ASCII ASCIIZ BYT BYTE DBYT DBYTE HEX TEXT WOR WORD";
const EQUATES: &str = "EQU SET";

/// What a line of source does.
#[derive(Clone, Copy)]
pub(super) enum Statement {
    Instruction,
    Data,
    /// Gives a name or the current address a value.
    Equate,
}

impl Statement {
    /// The statement that a word begins, if it begins one.
    pub(super) fn of(word: &str) -> Option<Self> {
        let unmarked = word.trim_start_matches(['.', '!']);
        let end = unmarked.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let (name, after) = unmarked.split_at(end.unwrap_or(unmarked.len()));
        let is_marked = unmarked.len() < word.len();
        let is_mnemonic = name.split_at_checked(3).is_some_and(|(mnemonic, mode)| {
            is_among(mnemonic, MNEMONICS) && (mode.is_empty() || is_among(mode, MODES))
        });
        if after.starts_with('=') || word.starts_with("*=") || word == ":=" {
            Some(Self::Equate)
        } else if after.starts_with(':') {
            None
        } else if is_among(name, EQUATES) {
            Some(Self::Equate)
        } else if is_among(name, DATA_DIRECTIVES)
            || is_marked && is_among(name, MARKED_DATA_DIRECTIVES)
        {
            Some(Self::Data)
        } else {
            (is_mnemonic && !is_marked).then_some(Self::Instruction)
        }
    }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|known| known.eq_ignore_ascii_case(word))
}

/// An opcode's low digit gives its addressing mode, near enough, and so its length.
pub(super) fn instruction_length(opcode: u8) -> usize {
    const BRK: u8 = 0x00;
    const JSR: u8 = 0x20;
    const RTI: u8 = 0x40;
    const RTS: u8 = 0x60;
    match (opcode, opcode & 0x1F) {
        (BRK | RTI | RTS, _) | (_, 0x08 | 0x0A | 0x18 | 0x1A) => 1,
        (JSR, _) | (_, 0x0C..=0x0F | 0x19 | 0x1B..=0x1F) => 3,
        _ => 2,
    }
}
