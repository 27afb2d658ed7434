//! A 6502 assembler and disassembler, for the sources that KIM-1 owners already have: ca65's,
//! xa65's and MOS-style listings.
//!
//! ```
//! let program = kim1_asm::assemble(
//!     r#"
//!         .include "kim1.inc"
//!         .org $0200
//! show:   jsr SCANDS
//!         jmp show
//!     "#,
//! )?;
//! assert_eq!(program.image(), [0x20, 0x1F, 0x1F, 0x4C, 0x00, 0x02]);
//! assert_eq!(program.address_of("show"), Some(0x0200));
//! # Ok::<(), kim1_asm::Errors>(())
//! ```
//!
//! The crate does no input or output of its own: an [`Assembler`] reads through [`Files`].
//! [`Disassembler`] turns an image back into source, and [`Instruction`] one instruction.

mod assembler;
mod assembly;
mod budget;
mod cursor;
mod diagnostic;
mod disassembler;
mod expr;
mod fault;
mod files;
mod input;
mod instruction;
mod lexer;
mod limits;
mod listing;
mod names;
mod opcodes;
mod output;
mod pass;
mod source;
mod symbols;
mod syntax;

pub use assembler::{Assembler, assemble};
pub use assembly::{Assembly, Content, Region, Segment, Symbol};
pub use diagnostic::{Diagnostic, Errors, Style};
pub use disassembler::Disassembler;
pub use files::{Files, decode as decode_text};
pub use instruction::Instruction;
pub use names::{KIM1_INC, monitor_address, monitor_name};
pub use opcodes::Cpu;
pub use syntax::Syntax;
