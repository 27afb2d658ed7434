//! The assembler of the easy6502 tutorial, as a KIM-1 in the browser has it. An operand is one
//! number or name, or a byte of one.

use super::Directive::{DefineOperand, LooseBytes};
use super::{Binds, Dialect, PLAIN, Placing, Sizing};
use crate::expr::Unary::{HighByte, LowByte};
use crate::lexer::Token;
use crate::syntax::Syntax;

pub(super) static EASY6502: Dialect = Dialect {
    syntax: Syntax::Easy6502,
    assignments: &[],
    directives: &[(&["dcb"], LooseBytes), (&["define"], DefineOperand)],
    undotted,
    unary: &[
        (&["<"], (LowByte, Binds::NextValue)),
        (&[">"], (HighByte, Binds::NextValue)),
    ],
    sizing: Sizing::BySpelling,
    origin: 0x0200,
    placing: Placing::Asked,
    ..PLAIN
};

/// A directive comes after the label, which always has a colon.
fn undotted(line: &[Token]) -> Option<usize> {
    let is_labelled = line.get(1).is_some_and(|colon| colon.is(":"));
    let at = if is_labelled { 2 } else { 0 };
    EASY6502.spells_directive(line.get(at)?).then_some(at)
}
