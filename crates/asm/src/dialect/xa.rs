//! xa65, and the MOS listings that it descends from. Checked against xa 2.3.14.

use super::{Binds, Dialect, Escapes, Labels, PLAIN, Placing, Tolerance, ca65};
use crate::expr::Binary::*;
use crate::expr::Size;
use crate::expr::Unary::*;
use crate::lexer::{Ahead, Kind};
use crate::syntax::Syntax;

#[rustfmt::skip]
pub(super) static XA: Dialect = Dialect {
    syntax: Syntax::Xa,
    mixes: true,
    token,
    comments: &[";", "//"],
    has_c_lines: true,
    escapes: Escapes::Caret,
    labels: Labels::UnknownWord,
    has_xa_statements: true,
    has_bare_comments: true,
    assignments: ca65::ASSIGNMENTS,
    here: &["*", "$"],
    directives: ca65::DIRECTIVES,
    has_functions: true,
    local_prefix: Some('@'),
    // The lexer can't join the reversed comparisons, because `low=<table` is an assignment.
    binary: &[
        &[(&["||", ".or"], Or)],
        &[(&["&&", ".and"], And), (&[".xor"], Xor)],
        &[(&["|", ".bitor"], BitOr)],
        &[(&["^", ".bitxor"], BitXor)],
        &[(&["&", ".bitand"], BitAnd)],
        &[(&["=", "=="], Equal), (&["<>", "!=", "> <"], NotEqual)],
        &[(&["<"], Less), (&["<=", "= <"], LessOrEqual), (&[">"], Greater), (&[">=", "= >"], GreaterOrEqual)],
        &[(&["<<", ".shl"], ShiftLeft), (&[">>", ".shr"], ShiftRightSigned)],
        &[(&["+"], Add), (&["-"], Subtract)],
        &[(&["*"], Multiply), (&["/"], Divide), (&["%", ".mod"], Remainder)],
    ],
    unary: &[
        (&["-"],              (Negate, Binds::NextValue)),
        (&["~", ".bitnot"],   (Invert, Binds::NextValue)),
        (&["<"],              (LowByte, Binds::WholeExpression)),
        (&[">"],              (HighByte, Binds::WholeExpression)),
        (&[".lobyte"],        (LowByte, Binds::NextValue)),
        (&[".hibyte"],        (HighByte, Binds::NextValue)),
        (&["^", ".bankbyte"], (BankByte, Binds::NextValue)),
        (&[".loword"],        (LowWord, Binds::NextValue)),
        (&[".hiword"],        (HighWord, Binds::NextValue)),
    ],
    values: Tolerance::Signed,
    addresses: Tolerance::Signed,
    forced_sizes: &[(&["`"], Size::ZeroPage), (&["!"], Size::Absolute)],
    processors: ca65::PROCESSORS,
    placing: Placing::AfterHeader,
    ..PLAIN
};

fn token(ahead: &Ahead) -> Option<(Kind, usize)> {
    let is_immediate = ahead.previous.is_some_and(|token| token.is("#"));
    match ahead.text.as_bytes() {
        [b'.', b'(' | b')', ..] => Some((Kind::Keyword, 2)),
        [b'#', b'a'..=b'z' | b'A'..=b'Z', ..] if ahead.previous.is_none() => {
            Some((Kind::Keyword, ahead.word))
        }
        [b'@', b'0'..=b'9', ..] => Some(ahead.number(8)),
        [b'&', b'0'..=b'9', ..] if ahead.value_is_due() => Some(ahead.number(8)),
        [b'\'', b'\'', b'\'', after @ ..] if ends_operand(after) => {
            Some((Kind::Character(b'\''), 3))
        }
        // MOS leaves out the closing quote: LDA #'A
        [b'\'', character @ b' '..=b'~', after @ ..]
            if ends_operand(after) && (is_immediate || !after.contains(&b'\'')) =>
        {
            Some((Kind::Character(*character), 2))
        }
        _ => None,
    }
}

fn ends_operand(rest: &[u8]) -> bool {
    rest.first()
        .is_none_or(|c| !c.is_ascii_alphanumeric() && *c != b'\'')
}
