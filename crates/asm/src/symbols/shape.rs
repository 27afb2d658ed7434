//! What ca65 and 64tass know of an expression besides its value, which decides an operand's size.

use super::{Reference, Symbol, Symbols};
use crate::expr::{Binary, Expr, Section, Size, Term, Unary};
use crate::limits;

/// ca65 works out at once only what is made of numbers and of its own scope's constants. Anything
/// else is as wide as its widest part, whatever its value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    /// The value, if it is worked out at once.
    literal: Option<i64>,
    /// `None` if a part's size is not known.
    size: Option<Size>,
    /// How the value moves when the linker moves the sections: each has a byte of this number.
    /// `None` if it can't be told, or if a symbol is not known.
    drift: Option<i64>,
}

impl Shape {
    pub(super) fn literal(value: i64) -> Self {
        Self {
            literal: Some(value),
            size: Some(Size::of(value.saturating_abs())),
            drift: Some(0),
        }
    }

    fn within(section: Section) -> Self {
        let size = match section {
            Section::ZERO_PAGE => Size::ZeroPage,
            _ => Size::Absolute,
        };
        Self {
            literal: None,
            size: Some(size),
            drift: Some(1 << (8 * section.0)),
        }
    }

    fn unary(self, operator: Unary) -> Self {
        if let Some(Ok(value)) = self.literal.map(|value| operator.apply(Ok(value))) {
            return Self::literal(value);
        }
        let size = match operator {
            Unary::LowByte | Unary::HighByte | Unary::BankByte | Unary::Not => Some(Size::ZeroPage),
            Unary::LowWord | Unary::HighWord => Some(Size::Absolute),
            Unary::Negate | Unary::Invert => self.size,
        };
        let drift = match operator {
            Unary::Negate => self.drift.map(i64::wrapping_neg),
            _ => self.drift.filter(|&drift| drift == 0),
        };
        Self {
            literal: None,
            size,
            drift,
        }
    }

    fn binary(self, operator: Binary, right: Self) -> Self {
        use Binary::*;
        let both = self.literal.zip(right.literal);
        if let Some(Ok(value)) = both.map(|(a, b)| operator.apply(Ok(a), Ok(b))) {
            return Self::literal(value);
        }
        let size = match operator {
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | And | Or | Xor => {
                Some(Size::ZeroPage)
            }
            _ => self.size.zip(right.size).map(|(a, b)| a.max(b)),
        };
        let drift = self
            .drift
            .zip(right.drift)
            .and_then(|(a, b)| match operator {
                Add => Some(a.wrapping_add(b)),
                Subtract => Some(a.wrapping_sub(b)),
                _ if (a, b) == (0, 0) => Some(0),
                Multiply => (right.literal.map(|times| a.wrapping_mul(times)))
                    .or(self.literal.map(|times| b.wrapping_mul(times))),
                _ => None,
            });
        Self {
            literal: None,
            size,
            drift,
        }
    }
}

impl Symbols {
    /// The size that ca65 gives an operand.
    pub(crate) fn size_by_parts(&self, expr: &Expr) -> Option<Size> {
        self.shape_of(expr).size
    }

    /// ca65's `.const`: it is known here, and no linker could change it.
    pub(crate) fn is_constant(&self, expr: &Expr) -> bool {
        self.shape_of(expr).drift == Some(0)
    }

    /// Whether it is counted from a label of the zero-page segment.
    pub(crate) fn is_in_zero_page_segment(&self, expr: &Expr) -> bool {
        let shape = self.shape_of(expr);
        shape.drift == Shape::within(Section::ZERO_PAGE).drift
    }

    pub(super) fn shape_of(&self, expr: &Expr) -> Shape {
        self.shape(expr, true, &mut { limits::TERMS_BEHIND })
    }

    /// `folds` is whether its symbols can be worked out at once.
    fn shape(&self, expr: &Expr, folds: bool, fuel: &mut usize) -> Shape {
        let mut stack: Vec<Shape> = Vec::new();
        for term in &expr.terms {
            let mut pop = || stack.pop().expect("operands come before their operator");
            let shape = match *term {
                Term::Number(value) | Term::Address(value, None) => Shape::literal(value),
                Term::Address(_, Some(section)) => Shape::within(section),
                Term::Symbol(ref reference) => {
                    let shape = self.shape_of_reference(reference, fuel);
                    Shape {
                        literal: shape.literal.filter(|_| folds),
                        ..shape
                    }
                }
                Term::Unary(operator) => pop().unary(operator),
                Term::Binary(operator) => {
                    let right = pop();
                    pop().binary(operator, right)
                }
            };
            stack.push(shape);
        }
        stack.pop().unwrap_or_default()
    }

    fn shape_of_reference(&self, reference: &Reference, fuel: &mut usize) -> Shape {
        if let Some(symbol) = self.find_at_home(reference) {
            return self.shape_of_symbol(symbol, fuel);
        }
        // The scope may yet define it. Meanwhile, it has the size of the nearest one further out.
        let [here, beyond] = [0, 1].map(|skipped| {
            let scopes = self.searched(reference).skip(skipped);
            let (symbol, mention) = self.nearest(&reference.name, scopes);
            symbol.and_then(|it| it.shape.size).or(mention.size)
        });
        Shape {
            size: here.or(beyond),
            ..Shape::default()
        }
    }

    /// A definition that had to wait is read again, but only another name is worked out.
    fn shape_of_symbol(&self, symbol: &Symbol, fuel: &mut usize) -> Shape {
        let waiting = symbol.definition.as_ref();
        let Some(definition) = waiting.filter(|_| symbol.shape.drift.is_none()) else {
            return symbol.shape;
        };
        let Some(left) = fuel.checked_sub(definition.terms.len()) else {
            return Shape {
                size: symbol.shape.size.or(symbol.value.map(Size::of)),
                ..symbol.shape
            };
        };
        *fuel = left;
        let shape = self.shape(definition, definition.terms.len() == 1, fuel);
        Shape {
            size: symbol.shape.size.or(shape.size),
            ..shape
        }
    }

    /// The label that 64tass counts an expression from, as `table` is of `table-1`.
    pub(crate) fn anchor(&self, terms: &[Term]) -> Option<i64> {
        self.anchor_within(terms, &mut { limits::TERMS_BEHIND })
    }

    fn anchor_within(&self, terms: &[Term], fuel: &mut usize) -> Option<i64> {
        *fuel = fuel.checked_sub(terms.len())?;
        let mut stack: Vec<Option<i64>> = Vec::new();
        for term in terms {
            let anchor = match term {
                Term::Number(_) => None,
                Term::Address(address, _) => Some(*address),
                Term::Symbol(reference) => (self.find(reference))
                    .and_then(|index| self.all[index].definition.as_ref())
                    .and_then(|definition| self.anchor_within(&definition.terms, fuel)),
                Term::Unary(_) => stack.pop()?.and(None),
                Term::Binary(operator) => match (operator, stack.pop()?, stack.pop()?) {
                    (Binary::Add, right, left) => left.xor(right),
                    (Binary::Subtract, None, left) => left,
                    _ => None,
                },
            };
            stack.push(anchor);
        }
        stack.pop()?
    }
}
