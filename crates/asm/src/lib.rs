//! A 6502 assembler and disassembler, for the sources that KIM-1 owners already have: those of
//! ca65, xa65, 64tass, AS65, easy6502 and MTU, and MOS-style listings.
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
//!
//! # Reading the source
//!
//! ```text
//! file -> lexer -> input -> pass -> output -> Assembly
//!         tokens   lines    pieces  segments
//! ```
//!
//! `input.rs` hands out lines of tokens, from files and from macros. `pass/` assembles each line at
//! once, leaving room for its values, and `pass/finish.rs` fills those in when `symbols.rs` knows
//! them all. Begin at `pass/mod.rs`, `pass/statement.rs` and `pass/instruction.rs`.
//!
//! All that differs between assemblers is a table in `dialect/`, and `reading.rs` chooses the table.
//! `analysis.rs` answers an editor's questions from notes that the pass takes.

mod analysis;
mod assembler;
mod assembly;
mod budget;
mod cursor;
mod diagnostic;
mod dialect;
mod disassembler;
mod expr;
mod fault;
mod files;
mod input;
mod instruction;
mod lexer;
mod library;
mod limits;
mod listing;
mod names;
mod opcodes;
mod operand;
mod output;
mod pass;
mod reading;
mod source;
mod symbols;
mod syntax;

#[doc(hidden)]
pub use analysis::{Analysis, Caret, Completion, Heading, Hover, Meaning, Named, Refusal};
pub use assembler::{Assembler, assemble};
pub use assembly::{Assembly, Content, Region, Segment, Symbol};
#[doc(hidden)]
pub use diagnostic::Wish;
pub use diagnostic::{Diagnostic, Errors, Style};
pub use disassembler::Disassembler;
pub use files::{Files, decode as decode_text};
pub use instruction::Instruction;
#[doc(hidden)]
pub use listing::ListedLine;
pub use names::{KIM1_INC, monitor_address, monitor_name};
pub use opcodes::Cpu;
#[doc(hidden)]
pub use operand::{Effect, Operand};
#[doc(hidden)]
pub use source::{Place, printable};
pub use syntax::Syntax;
