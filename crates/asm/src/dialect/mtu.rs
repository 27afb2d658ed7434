//! The cross-assembler of Micro Technology Unlimited, as its printed listings show it.

use super::Directive::*;
use super::{Binds, Dialect, Labels, PLAIN, Tolerance};
use crate::expr::Binary::*;
use crate::expr::Unary::Negate;
use crate::lexer::{Kind, number};
use crate::syntax::Syntax;

#[rustfmt::skip]
pub(super) static MTU: Dialect = Dialect {
    syntax: Syntax::Mtu,
    token: |ahead| hexadecimal(ahead.text).or_else(|| ahead.character()),
    labels: Labels::UnknownWord,
    here: &["."],
    directives: &[
        (&[".byte"],           Bytes),
        (&[".word"],           Words),
        (&[".end"],            End),
        (&[".page", ".title"], Harmless),
    ],
    // With one precedence, they go from left to right.
    binary: &[&[(&["+"], Add), (&["-"], Subtract), (&["*"], Multiply), (&["/"], Divide), (&["&"], BitAnd)]],
    unary: &[(&["-"], (Negate, Binds::NextValue))],
    values: Tolerance::Signed,
    addresses: Tolerance::Signed,
    with_accumulator: &[(&["asla"], "asl"), (&["lsra"], "lsr"), (&["rola"], "rol"), (&["rora"], "ror")],
    ..PLAIN
};

/// `X'1F`, which has no closing quote, and may have a blank after the opening one.
pub(super) fn hexadecimal(text: &str) -> Option<(Kind, usize)> {
    let rest = text.strip_prefix(['X', 'x'])?.strip_prefix('\'')?;
    let rest = rest.trim_start_matches(' ');
    let digits = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
    Some((
        number(&rest[..digits], 16),
        text.len() - rest.len() + digits,
    ))
}
