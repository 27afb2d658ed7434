//! What an instruction does with the address that it names.

use crate::instruction::Instruction;
use crate::opcodes::{Cpu, Mode};

/// The mnemonics that write to memory, by their first three letters.
const WRITERS: [&str; 25] = [
    "sta", "stx", "sty", "stz", "inc", "dec", "asl", "lsr", "rol", "ror", "trb", "tsb", "rmb",
    "smb", "slo", "rla", "sre", "rra", "dcp", "isc", "sax", "sha", "shx", "shy", "tas",
];

/// An address in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    /// Before any indexing. Of an indirect instruction, this is the pointer.
    pub address: u16,
    /// What is done there.
    pub effect: Effect,
    /// Whether X or Y is added to it.
    pub is_indexed: bool,
    /// Whether a byte would be saved if it were assembled as an address in zero page.
    pub has_shorter_form: bool,
}

/// What an instruction does at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Effect {
    Read,
    Write,
    Branch,
    Jump,
    Call,
}

impl Instruction {
    /// The address that it names, if any. For BBR and BBS that is where they branch to.
    #[doc(hidden)]
    pub fn operand(&self) -> Option<Operand> {
        use Mode::*;
        let (mnemonic, mode) = (self.opcode?.mnemonic, self.opcode?.mode);
        let effect = match (mnemonic, mode) {
            (_, Relative | ZeroPageRelative) => Effect::Branch,
            (_, Indirect | IndirectX | IndirectY | ZeroPageIndirect | AbsoluteIndirectX) => {
                Effect::Read
            }
            ("jmp", _) => Effect::Jump,
            ("jsr", _) => Effect::Call,
            _ if WRITERS.contains(&&mnemonic[..3]) => Effect::Write,
            _ => Effect::Read,
        };
        let forms = Cpu::having(mnemonic)?.instructions().forms(mnemonic)?;
        let target = self.branch_target().map(|target| target as u16);
        Some(Operand {
            address: target.or(self.operand_address())?,
            effect,
            is_indexed: matches!(
                mode,
                ZeroPageX | ZeroPageY | AbsoluteX | AbsoluteY | IndirectX | AbsoluteIndirectX
            ),
            has_shorter_form: mode == Absolute && forms.iter().any(|form| form.mode == ZeroPage),
        })
    }

    /// Whether the next byte is never run as a result of this instruction.
    #[doc(hidden)]
    pub fn ends_flow(&self) -> bool {
        matches!(
            self.mnemonic(),
            Some("jmp" | "rts" | "rti" | "brk" | "bra" | "jam" | "stp")
        )
    }
}
