//! Parsing expressions, with each dialect's order of operators.

use super::Pass;
use super::finish::Task;
use crate::cursor::Cursor;
use crate::expr::{Binary, Expr, Term, Unary, Unknown};
use crate::fault::{Result, error};
use crate::lexer::{Kind, Token};
use crate::limits;
use crate::symbols::{Reference, ScopeId, shown};
use crate::syntax::Syntax;

/// How tightly an operator binds: the higher, the sooner it is applied.
type Precedence = u8;
const LOOSEST: Precedence = 0;
const TIGHTEST: Precedence = 11;

pub(super) fn binary(token: &Token, syntax: Syntax) -> Option<(Binary, Precedence)> {
    use Binary::*;
    if !matches!(token.kind, Kind::Punctuation | Kind::Keyword) {
        return None;
    }
    // ca65 has Pascal's few levels, and xa has C's many.
    let (operator, ca65, xa) = match token.text.to_ascii_lowercase().as_str() {
        "*" => (Multiply, 5, 10),
        "/" => (Divide, 5, 10),
        ".mod" | "%" => (Remainder, 5, 10),
        "+" => (Add, 4, 9),
        "-" => (Subtract, 4, 9),
        "<<" | ".shl" => (ShiftLeft, 5, 8),
        ">>" | ".shr" => (ShiftRight, 5, 8),
        "<" => (Less, 3, 7),
        "<=" => (LessOrEqual, 3, 7),
        ">" => (Greater, 3, 7),
        ">=" => (GreaterOrEqual, 3, 7),
        "=" | "==" => (Equal, 3, 6),
        "<>" | "!=" => (NotEqual, 3, 6),
        "&" | ".bitand" => (BitAnd, 5, 5),
        "^" | ".bitxor" => (BitXor, 5, 4),
        "|" | ".bitor" => (BitOr, 4, 3),
        "&&" | ".and" => (And, 2, 2),
        ".xor" => (Xor, 2, 2),
        "||" | ".or" => (Or, 1, 1),
        _ => return None,
    };
    Some((operator, if syntax == Syntax::Ca65 { ca65 } else { xa }))
}

fn unary(token: &Token, syntax: Syntax) -> Option<(Unary, Precedence)> {
    use Unary::*;
    // `>table+2` is `(>table)+2` to ca65 and `>(table+2)` to xa.
    let byte = if syntax == Syntax::Ca65 {
        TIGHTEST
    } else {
        LOOSEST
    };
    Some(match token.text.to_ascii_lowercase().as_str() {
        "-" => (Negate, TIGHTEST),
        "~" | ".bitnot" => (Invert, TIGHTEST),
        "!" | ".not" => (Not, LOOSEST),
        "<" => (LowByte, byte),
        ">" => (HighByte, byte),
        "^" | ".bankbyte" => (BankByte, TIGHTEST),
        ".lobyte" => (LowByte, TIGHTEST),
        ".hibyte" => (HighByte, TIGHTEST),
        ".loword" => (LowWord, TIGHTEST),
        ".hiword" => (HighWord, TIGHTEST),
        _ => return None,
    })
}

/// One expression being parsed.
struct Parser<'p, 'f, 't> {
    pass: &'p mut Pass<'f>,
    cursor: &'p mut Cursor<'t>,
    terms: Vec<Term>,
    depth: usize,
}

impl Parser<'_, '_, '_> {
    /// Parses operands for as long as the operators between them bind tighter than `floor`.
    fn operation(&mut self, floor: Precedence) -> Result {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(error(
                self.cursor.last,
                format!(
                    "this expression nests past the limit of {}",
                    limits::NESTING
                ),
            ));
        }
        self.operand()?;
        while let Some((operator, precedence)) = self
            .cursor
            .peek()
            .and_then(|token| binary(token, self.cursor.syntax))
            && precedence > floor
        {
            self.cursor.next();
            self.operation(precedence)?;
            self.terms.push(Term::Binary(operator));
        }
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Result {
        let Some(token) = self.cursor.peek() else {
            return Err(self.cursor.expected("a value"));
        };
        if token.kind == Kind::Name || token.is("::") {
            let reference = self.pass.reference(self.cursor)?;
            self.pass.used.insert(reference.name.clone());
            self.terms.push(
                self.pass
                    .symbols
                    .variable(&reference)
                    .map_or(Term::Symbol(reference), Term::Number),
            );
            return Ok(());
        }
        let before = *self.cursor;
        self.cursor.next();
        let term = match &token.kind {
            Kind::Number(value) => Term::Number(*value),
            Kind::String(bytes) if bytes.len() == 1 => Term::Number(bytes[0].into()),
            Kind::Unnamed(distance) => {
                Term::Symbol(self.pass.scopes.unnamed(*distance, token.span))
            }
            _ if token.is_any(&["*", "$"]) => Term::Number(self.pass.output.address as i64),
            _ if token.is("+") => return self.operation(TIGHTEST),
            _ if token.is("(") => {
                return self
                    .operation(LOOSEST)
                    .and_then(|()| self.cursor.expect(")"));
            }
            _ if token.is("[") => {
                return self
                    .operation(LOOSEST)
                    .and_then(|()| self.cursor.expect("]"));
            }
            _ if let Some((operator, precedence)) = unary(token, self.cursor.syntax) => {
                self.operation(precedence)?;
                Term::Unary(operator)
            }
            Kind::Keyword => self.function(token)?,
            _ => return Err(before.expected("a value")),
        };
        self.terms.push(term);
        Ok(())
    }

    fn function(&mut self, name: &Token) -> Result<Term> {
        let function: fn(&mut Self) -> Result<Term> = match name.text.to_ascii_lowercase().as_str()
        {
            ".min" => |parser| parser.pair(Binary::Min),
            ".max" => |parser| parser.pair(Binary::Max),
            ".def" | ".defined" => {
                |parser| Ok(Term::Number(parser.pass.is_defined(parser.cursor)?.into()))
            }
            ".ref" | ".referenced" => {
                |parser| Ok(Term::Number(parser.pass.is_used(parser.cursor)?.into()))
            }
            _ => {
                return Err(error(
                    name.span,
                    format!("`{}` is not supported in an expression", name.text),
                ));
            }
        };
        self.cursor.expect("(")?;
        let term = function(self)?;
        self.cursor.expect(")")?;
        Ok(term)
    }

    fn pair(&mut self, operator: Binary) -> Result<Term> {
        self.operation(LOOSEST)?;
        self.cursor.expect(",")?;
        self.operation(LOOSEST)?;
        Ok(Term::Binary(operator))
    }
}

impl Pass<'_> {
    pub(super) fn expression(&mut self, cursor: &mut Cursor) -> Result<Expr> {
        let start = cursor.peek().map_or(cursor.last, |token| token.span);
        let mut parser = Parser {
            pass: self,
            cursor,
            terms: Vec::new(),
            depth: 0,
        };
        parser.operation(LOOSEST)?;
        Ok(Expr {
            terms: parser.terms,
            span: start.to(cursor.last),
        })
    }

    /// `name`, `scope::name` or `::name`.
    pub(super) fn reference(&mut self, cursor: &mut Cursor) -> Result<Reference> {
        let is_global = cursor.eat("::");
        let first = cursor.name()?;
        let from = if is_global {
            ScopeId::GLOBAL
        } else {
            self.scopes.of(&first.text)
        };
        let (mut path, mut name) = (Vec::new(), first.text.clone());
        while cursor.eat("::") {
            path.push(std::mem::replace(&mut name, cursor.name()?.text.clone()));
        }
        Ok(Reference {
            from,
            path: path.into(),
            name,
            span: first.span.to(cursor.last),
        })
    }

    pub(super) fn is_defined(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let reference = self.reference(cursor)?;
        Ok(self.symbols.is_defined(&reference))
    }

    pub(super) fn is_used(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let reference = self.reference(cursor)?;
        Ok(self.used.contains(&reference.name))
    }

    /// An expression whose value is needed now, because it decides what is assembled or where.
    pub(super) fn constant(&mut self, cursor: &mut Cursor) -> Result<i64> {
        let expr = self.expression(cursor)?;
        self.value_now(expr)
    }

    /// A constant, as an expression.
    pub(super) fn constant_expression(&mut self, cursor: &mut Cursor) -> Result<Expr> {
        let expr = self.expression(cursor)?;
        let span = expr.span;
        Ok(Expr::number(self.value_now(expr)?, span))
    }

    /// A constant that is not negative.
    pub(super) fn count(&mut self, cursor: &mut Cursor) -> Result<usize> {
        let expr = self.expression(cursor)?;
        let span = expr.span;
        let value = self.value_now(expr)?;
        match u32::try_from(value) {
            Ok(count) => Ok(count as usize),
            Err(_) if value < 0 => Err(error(
                span,
                format!("this is {value}, but it can't be negative"),
            )),
            Err(_) => Err(error(
                span,
                format!("this is {value}, which is far too large"),
            )),
        }
    }

    pub(super) fn value_now(&mut self, expr: Expr) -> Result<i64> {
        let effort = if self.report.wants(expr.span) {
            usize::MAX
        } else {
            0
        };
        match self.symbols.value_with_effort(&expr, effort) {
            Ok(value) => {
                if expr
                    .references()
                    .any(|reference| reference.from != ScopeId::GLOBAL)
                {
                    self.defer(Task::Confirm(expr, value));
                }
                Ok(value)
            }
            Err(Unknown::DivisionByZero) => Err(error(expr.span, "this divides by zero")),
            Err(_) => {
                let missing = expr
                    .references()
                    .find(|reference| !self.symbols.is_defined(reference));
                let message = match missing {
                    Some(Reference { name, .. }) if !name.starts_with(':') => {
                        format!("`{}` is not defined yet", shown(name))
                    }
                    _ => "this depends on something that is not defined yet".into(),
                };
                let fault = error(expr.span, message)
                    .help("the value is needed here, so it must be defined further up");
                Err(match missing {
                    Some(reference) if self.report.wants(expr.span) => {
                        self.symbols.suggest(fault, reference)
                    }
                    _ => fault,
                })
            }
        }
    }
}
