//! 64tass. Checked against 64tass 1.58.

use super::Directive::*;
use super::{
    Binds, Closer, Dialect, Escapes, Labels, Lookup, PLAIN, Processors, Sizing, Test, Tolerance,
    Unnamed,
};
use crate::expr::Binary::*;
use crate::expr::Size;
use crate::expr::Unary::*;
use crate::fault::Severity;
use crate::lexer::{Ahead, Kind, Token};
use crate::symbols::Role;
use crate::syntax::Syntax;

#[rustfmt::skip]
pub(super) static TASS: Dialect = Dialect {
    syntax: Syntax::Tass,
    token,
    escapes: Escapes::Doubled,
    labels: Labels::UnknownWord,
    unnamed: Unnamed::Signs,
    assignments: &[(&["="], Role::Constant), (&[":=", ".var"], Role::Variable)],
    directives: &[
        (&[".byte", ".char"],          Bytes),
        (&[".text"],                   Text),
        (&[".null"],                   TextAndZero),
        (&[".word", ".sint", ".addr"], Words),
        (&[".dword", ".dint"],         DoubleWords),
        (&[".fill"],                   Gap),
        (&[".align"],                  AlignWithGap),
        (&[".enc"],                    Encoding),
        (&[".include"],                Include),
        (&[".binary"],                 Incbin),
        (&[".end"],                    End),
        (&[".proc"],                   LabelledProc),
        (&[".pend", ".endproc"],       Close(Closer::Proc)),
        (&[".block"],                  LabelledBlock),
        (&[".bend", ".endblock"],      Close(Closer::Block)),
        (&[".if", ".ifne"],            If(Test::NotZero, true)),
        (&[".ifeq"],                   If(Test::NotZero, false)),
        (&[".elsif"],                  ElseIf),
        (&[".else"],                   Else),
        (&[".endif", ".fi"],           EndIf),
        (&[".macro"],                  ScopedMacro),
        (&[".endm", ".endmacro"],      EndBody(Closer::Macro)),
        (&[".rept"],                   Repeat),
        (&[".next", ".endrept"],       EndBody(Closer::Repeat)),
        (&[".comment"],                Comment),
        (&[".endc", ".endcomment"],    EndBody(Closer::Comment)),
        (&[".error"],                  Say(Severity::Error)),
        (&[".warn"],                   Say(Severity::Warning)),
        (&[".cpu"],                    Processor),
        (&[".proff", ".pron", ".hidemac", ".showmac"], Harmless),
        (&[".al", ".as", ".xl", ".xs", ".databank", ".dpage"], Needs65816),
        (&[".bfor", ".binclude", ".brept", ".cdef", ".cerror", ".cwarn", ".dsection", ".dstruct", ".edef", ".for",
           ".function", ".logical", ".namespace", ".offs", ".ptext", ".rta", ".section", ".shift", ".shiftl",
           ".switch", ".virtual", ".weak", ".while"], Unsupported),
    ],
    has_call_prefixes: true,
    ignores_case: true,
    local_prefix: Some('_'),
    locals_outlast_constants: true,
    scope_separator: ".",
    lookup: Lookup::InHindsight,
    // Unlike C's, the comparisons are looser than the operators on bits.
    binary: &[
        &[(&["||"], OrElse)],
        &[(&["&&"], AndThen)],
        &[(&["==", "="], Equal), (&["!=", "<>"], NotEqual), (&["<"], Less), (&["<="], LessOrEqual),
          (&[">"], Greater), (&[">="], GreaterOrEqual)],
        &[(&["|"], BitOr)],
        &[(&["^"], BitXor)],
        &[(&["&"], BitAnd)],
        &[(&["<<"], ShiftLeft), (&[">>"], ShiftRightSigned)],
        &[(&["+"], Add), (&["-"], Subtract)],
        &[(&["*"], Multiply), (&["/"], DivideDown), (&["%"], Modulo)],
    ],
    unary: &[
        (&["-"],  (Negate, Binds::NextValue)),
        (&["~"],  (Invert, Binds::NextValue)),
        (&["!"],  (Not, Binds::NextValue)),
        (&["<"],  (LowByte, Binds::WholeExpression)),
        (&[">"],  (HighByte, Binds::WholeExpression)),
        (&["`"],  (BankByte, Binds::WholeExpression)),
        (&["<>"], (LowWord, Binds::WholeExpression)),
    ],
    wraps_labels: true,
    has_blank_values: true,
    values: Tolerance::Inverted,
    addresses: Tolerance::Inverted,
    sizing: Sizing::InHindsight,
    forced_sizes: &[(&["@b"], Size::ZeroPage), (&["@w"], Size::Absolute)],
    aliases: &[(&["blt"], "bcc"), (&["bge"], "bcs"), (&["shl"], "asl"), (&["shr"], "lsr")],
    with_accumulator: &[(&["ina"], "inc"), (&["dea"], "dec")],
    has_bit_operands: true,
    processors: Processors::Named(".cpu", ["6502i", "65c02"]),
    ..PLAIN
};

fn token(ahead: &Ahead) -> Option<(Kind, usize)> {
    let follows_name = |token: &Token| token.kind == Kind::Name && ahead.gap == 0;
    match ahead.text.as_bytes() {
        // A macro's parameter.
        [b'\\', b'@', ..] => Some((Kind::Name, 2)),
        [b'\\', ..] if ahead.word > 1 => Some((Kind::Name, ahead.word)),
        [b'.', ..] if ahead.previous.is_some_and(follows_name) => Some((Kind::Punctuation, 1)),
        // Read as two tokens each, the last two would give other values.
        [b':', b'=', ..] | [b'*', b'*', ..] | [b'>', b'<', ..] => Some((Kind::Punctuation, 2)),
        _ => None,
    }
}
