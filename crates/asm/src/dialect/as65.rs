//! AS65, and A65, which differs only in ways that no source for AS65 uses: capitals, a colon after
//! every label, and `1FH`.

use super::Directive::*;
use super::{Binds, Closer, Dialect, Escapes, Labels, PLAIN, Processors, Test, Tolerance};
use crate::expr::Binary::*;
use crate::expr::Unary::*;
use crate::lexer::{Kind, Token};
use crate::symbols::Role;
use crate::syntax::Syntax;

#[rustfmt::skip]
pub(super) static AS65: Dialect = Dialect {
    syntax: Syntax::As65,
    token: |ahead| ahead.character(),
    escapes: Escapes::Backslash,
    labels: Labels::FirstColumn,
    assignments: &[(&["equ"], Role::Constant), (&["="], Role::Reassignable)],
    here: &["*", "$"],
    directives: &[
        (&["db"],      Bytes),
        (&["dw"],      Words),
        (&["ds"],      Zeros),
        (&["include"], Include),
        (&["org"],     Origin),
        (&["code"],    Enter("CODE")),
        (&["bss"],     Variables),
        (&["end"],     Start),
        (&["if"],      If(Test::NotZero, true)),
        (&["else"],    Else),
        (&["endif"],   EndIf),
        (&["macro"],   LabelledMacro),
        (&["endm"],    EndBody(Closer::Macro)),
        (&["exitm"],   ExitMacro),
        (&["local"],   Local),
        (&["list", "nolist", "page", "title"], Harmless),
    ],
    undotted,
    binary: &[
        &[(&["||"], Or)],
        &[(&["&&"], And)],
        &[(&["|"], BitOr)],
        &[(&["^"], BitXor)],
        &[(&["&"], BitAnd)],
        &[(&["=", "=="], Equal), (&["!="], NotEqual)],
        &[(&["<"], Less), (&["<="], LessOrEqual), (&[">"], Greater), (&[">="], GreaterOrEqual)],
        &[(&["<<"], ShiftLeft), (&[">>"], ShiftRightSigned)],
        &[(&["+"], Add), (&["-"], Subtract)],
        &[(&["*"], Multiply), (&["/"], Divide), (&["%"], Remainder)],
    ],
    unary: &[
        (&["-"],  (Negate, Binds::NextValue)),
        (&["~"],  (Invert, Binds::NextValue)),
        (&["!"],  (Not, Binds::NextValue)),
        (&["lo"], (LowByte, Binds::WholeExpression)),
        (&["hi"], (HighByte, Binds::WholeExpression)),
    ],
    values: Tolerance::Inverted,
    has_bit_operands: true,
    processors: Processors::Implied,
    ..PLAIN
};

/// A directive comes after the label, and a word in the first column is a label.
fn undotted(line: &[Token]) -> Option<usize> {
    let at = match line {
        [_, colon, ..] if colon.is(":") => 2,
        [first, ..] if first.gap > 0 => 0,
        // No statement starts with a value, so this can't be a label.
        [_, value, ..] if matches!(value.kind, Kind::Number(_) | Kind::String(_)) => 0,
        _ => 1,
    };
    AS65.spells_directive(line.get(at)?).then_some(at)
}
