//! Expressions, kept until the symbols in them have values.

use crate::source::Span;
use crate::symbols::Reference;

/// An expression in postfix order, so that evaluating it needs no recursion.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) terms: Vec<Term>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Number(i64),
    /// The address of a label or a statement. If ca65 would leave it to the linker, it has a section.
    Address(i64, Option<Section>),
    Symbol(Reference),
    Unary(Unary),
    Binary(Binary),
}

/// A segment that a linker would place, by its rank among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Section(pub(crate) usize);

impl Section {
    pub(crate) const ZERO_PAGE: Self = Self(0);
}

/// How wide an address is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    ZeroPage,
    Absolute,
}

impl Size {
    pub(crate) fn of(value: i64) -> Self {
        match value {
            0..=0xFF => Self::ZeroPage,
            _ => Self::Absolute,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Invert,
    Not,
    LowByte,
    HighByte,
    BankByte,
    LowWord,
    HighWord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// Rounds down, where `Divide` rounds towards zero.
    DivideDown,
    /// The remainder of `DivideDown`.
    Modulo,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    Xor,
    /// The first operand that is zero, or else the last.
    AndThen,
    /// The first operand that is not zero, or else the last.
    OrElse,
    Min,
    Max,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unknown {
    /// It waits for a symbol.
    Waiting,
    DivisionByZero,
}

pub(crate) type Value = Result<i64, Unknown>;

impl Expr {
    pub(crate) fn number(value: i64, span: Span) -> Self {
        Self {
            terms: vec![Term::Number(value)],
            span,
        }
    }

    pub(crate) fn symbol(reference: Reference) -> Self {
        Self {
            span: reference.span,
            terms: vec![Term::Symbol(reference)],
        }
    }

    pub(crate) fn then(mut self, operator: Unary) -> Self {
        self.terms.push(Term::Unary(operator));
        self
    }

    pub(crate) fn references(&self) -> impl Iterator<Item = &Reference> {
        self.terms.iter().filter_map(|term| match term {
            Term::Symbol(reference) => Some(reference),
            _ => None,
        })
    }

    pub(crate) fn evaluate(&self, lookup: impl Fn(&Reference) -> Option<i64>) -> Value {
        self.evaluate_wrapping(lookup, |_| false)
    }

    /// `wraps` is whether some terms make a value that is cut to 16 bits, if it is past them, for
    /// anything but a sum or a difference.
    pub(crate) fn evaluate_wrapping(
        &self,
        lookup: impl Fn(&Reference) -> Option<i64>,
        wraps: impl Fn(&[Term]) -> bool,
    ) -> Value {
        // Each value has the index of its first term.
        let mut stack: Vec<(usize, Value)> = Vec::new();
        let pop = |stack: &mut Vec<_>| stack.pop().expect("operands come before their operator");
        let wrapped = |(start, value): (usize, Value), end: usize| match value {
            Ok(value @ (..0 | 0x1_0000..)) if wraps(&self.terms[start..end]) => Ok(value & 0xFFFF),
            _ => value,
        };
        for (at, term) in self.terms.iter().enumerate() {
            let entry = match term {
                Term::Number(value) | Term::Address(value, _) => (at, Ok(*value)),
                Term::Symbol(reference) => (at, lookup(reference).ok_or(Unknown::Waiting)),
                Term::Unary(operator) => {
                    let operand = pop(&mut stack);
                    (operand.0, operator.apply(wrapped(operand, at)))
                }
                Term::Binary(operator) => {
                    let (right, left) = (pop(&mut stack), pop(&mut stack));
                    let value = match operator {
                        Binary::Add | Binary::Subtract => operator.apply(left.1, right.1),
                        _ => operator.apply(wrapped(left, right.0), wrapped(right, at)),
                    };
                    (left.0, value)
                }
            };
            stack.push(entry);
        }
        pop(&mut stack).1
    }
}

impl Unary {
    pub(crate) fn apply(self, operand: Value) -> Value {
        let value = operand?;
        Ok(match self {
            Self::Negate => value.wrapping_neg(),
            Self::Invert => !value,
            Self::Not => (value == 0).into(),
            Self::LowByte => value & 0xFF,
            Self::HighByte => (value >> 8) & 0xFF,
            Self::BankByte => (value >> 16) & 0xFF,
            Self::LowWord => value & 0xFFFF,
            Self::HighWord => (value >> 16) & 0xFFFF,
        })
    }
}

impl Binary {
    pub(crate) fn apply(self, left: Value, right: Value) -> Value {
        let (a, b) = match (self, left, right) {
            // These stop early, for the sake of `.if .defined(X) && X > 1`.
            (Self::And | Self::AndThen, Ok(0), _) => return Ok(0),
            (Self::Or, Ok(a), _) if a != 0 => return Ok(1),
            (Self::OrElse, Ok(a), _) if a != 0 => return Ok(a),
            (Self::Divide | Self::Remainder | Self::DivideDown | Self::Modulo, _, Ok(0)) => {
                return Err(Unknown::DivisionByZero);
            }
            (_, Err(a), Err(b)) => return Err(a.max(b)),
            (_, a, b) => (a?, b?),
        };
        let places = u32::try_from(b).unwrap_or(u32::MAX);
        let is_rounded_up = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
        Ok(match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.wrapping_div(b),
            Self::Remainder => a.wrapping_rem(b),
            Self::DivideDown => a.wrapping_div(b) - i64::from(is_rounded_up()),
            Self::Modulo => a.wrapping_rem(b) + if is_rounded_up() { b } else { 0 },
            Self::ShiftRightSigned => a.unbounded_shr(places),
            Self::AndThen | Self::OrElse => b,
            Self::ShiftLeft => a.unbounded_shl(places),
            Self::ShiftRight => a.cast_unsigned().unbounded_shr(places).cast_signed(),
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::LessOrEqual => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::GreaterOrEqual => (a >= b).into(),
            Self::And | Self::Or => (b != 0).into(),
            Self::Xor => ((a != 0) != (b != 0)).into(),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        })
    }
}
