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
    Symbol(Reference),
    Unary(Unary),
    Binary(Binary),
}

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy, Debug)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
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
    Min,
    Max,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unknown {
    /// It waits for a symbol, but only for one byte of it, as in `<later`.
    Byte,
    /// It waits for a symbol.
    Word,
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
        let mut stack: Vec<Value> = Vec::new();
        let pop =
            |stack: &mut Vec<Value>| stack.pop().expect("operands come before their operator");
        for term in &self.terms {
            let value = match term {
                Term::Number(value) => Ok(*value),
                Term::Symbol(reference) => lookup(reference).ok_or(Unknown::Word),
                Term::Unary(operator) => operator.apply(pop(&mut stack)),
                Term::Binary(operator) => {
                    let right = pop(&mut stack);
                    operator.apply(pop(&mut stack), right)
                }
            };
            stack.push(value);
        }
        pop(&mut stack)
    }
}

impl Unary {
    fn apply(self, operand: Value) -> Value {
        let value = match (self, operand) {
            (Self::LowByte | Self::HighByte | Self::BankByte, Err(Unknown::Word)) => {
                Err(Unknown::Byte)
            }
            _ => operand,
        }?;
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
    fn apply(self, left: Value, right: Value) -> Value {
        let (a, b) = match (self, left, right) {
            // These stop early, for the sake of `.if .defined(X) && X > 1`.
            (Self::And, Ok(0), _) => return Ok(0),
            (Self::Or, Ok(a), _) if a != 0 => return Ok(1),
            (Self::Divide | Self::Remainder, _, Ok(0)) => return Err(Unknown::DivisionByZero),
            (_, Err(a), Err(b)) => return Err(a.max(b)),
            (_, Err(Unknown::Byte), Ok(known)) | (_, Ok(known), Err(Unknown::Byte))
                if u8::try_from(known).is_err() =>
            {
                return Err(Unknown::Word);
            }
            (_, a, b) => (a?, b?),
        };
        let places = u32::try_from(b).unwrap_or(u32::MAX);
        Ok(match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.wrapping_div(b),
            Self::Remainder => a.wrapping_rem(b),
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
