//! The two dialects, and how a file shows which it is in.

use std::cmp::Ordering;

use crate::lexer::{Kind, Lexer, Token};
use crate::limits;
use crate::opcodes::Cpu;
use crate::source::Span;

/// A dialect of assembly language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// cc65's assembler.
    #[default]
    Ca65,
    /// xa65, and the MOS listings that it descends from.
    Xa,
}

#[rustfmt::skip]
const ONLY_CA65: &[&str] = &[
    ".addr", ".asciiz", ".assert", ".code", ".define", ".endmacro", ".endproc", ".enum", ".export", ".import", ".incbin",
    ".mac", ".macpack", ".macro", ".proc", ".repeat", ".res", ".scope", ".segment", ".set", ".setcpu", ".struct", ".zeropage",
];
const ONLY_XA: &[&str] = &[
    ".aasc", ".asc", ".bin", ".block", ".dbyte", ".dsb", ".opt", ".wor",
];

/// How many lines point each way.
#[derive(Default)]
struct Signs {
    ca65: usize,
    xa: usize,
    labels_with_colons: usize,
    bare_labels: usize,
}

impl Syntax {
    /// The dialect that a file's text points to, if either.
    pub(crate) fn detect(text: &str) -> Option<Self> {
        let mut lexer = Lexer::new(Self::Ca65);
        let mut signs = Signs::default();
        for line in text
            .lines()
            .filter(|line| line.len() <= limits::LINE_LENGTH)
        {
            let tokens = lexer.tokens(line, Span::default());
            // This is how ca65 is told to take what would otherwise be signs of xa.
            if tokens.first().is_some_and(|token| token.is(".feature")) {
                return Some(Self::Ca65);
            }
            signs.count(&tokens);
        }
        match signs.ca65.cmp(&signs.xa) {
            Ordering::Greater => Some(Self::Ca65),
            Ordering::Less => Some(Self::Xa),
            // One colon forgotten must be an error, not a change of dialect.
            Ordering::Equal => (signs.bare_labels > signs.labels_with_colons).then_some(Self::Xa),
        }
    }

    /// Where a program goes until it gives an origin. MOS listings count on starting from zero;
    /// ca65 leaves it to the linker, which for a KIM-1 chooses the start of free RAM.
    pub(crate) fn default_origin(self) -> u16 {
        match self {
            Self::Ca65 => 0x0200,
            Self::Xa => 0x0000,
        }
    }
}

impl Signs {
    fn count(&mut self, line: &[Token]) {
        let statement = match line {
            [name, colon, rest @ ..] if is_label(name) && colon.is(":") => {
                self.labels_with_colons += 1;
                rest
            }
            [name, rest @ ..]
                if is_label(name) && rest.first().map_or(name.gap == 0, starts_statement) =>
            {
                self.bare_labels += 1;
                rest
            }
            _ => line,
        };
        let is_ca65_token = |token: &Token| {
            matches!(token.kind, Kind::Unnamed(_))
                || token.is_any(&[":=", "::"])
                || is_cheap_local(token)
        };
        match statement {
            [first, ..] if first.is_any(ONLY_CA65) => self.ca65 += 1,
            [first, ..] if first.is_any(ONLY_XA) || first.is("#") => self.xa += 1,
            [first, second, ..]
                if (first.is("*") && second.is("=")) || (first.is(".") && second.is("(")) =>
            {
                self.xa += 1
            }
            _ if line.iter().any(is_ca65_token) => self.ca65 += 1,
            [first, rest @ ..]
                if is_mnemonic(first)
                    && rest
                        .array_windows()
                        .any(|[a, b]| a.is(":") && is_mnemonic(b)) =>
            {
                self.xa += 1
            }
            _ => {}
        }
    }
}

fn is_mnemonic(token: &Token) -> bool {
    token.kind == Kind::Name && Cpu::having(&token.text).is_some()
}

fn is_label(token: &Token) -> bool {
    token.kind == Kind::Name && !is_mnemonic(token)
}

/// `@loop`, but not MOS's octal `@17`.
fn is_cheap_local(token: &Token) -> bool {
    matches!(token.text.as_bytes(), [b'@', next, ..] if !next.is_ascii_digit())
}

fn starts_statement(token: &Token) -> bool {
    token.kind == Kind::Keyword || token.is("*") || is_mnemonic(token)
}
