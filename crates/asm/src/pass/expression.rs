//! Parsing expressions, with each dialect's order of operators.

use super::Pass;
use super::finish::Task;
use crate::cursor::Cursor;
use crate::expr::{Binary, Expr, Term, Unary, Unknown};
use crate::fault::{Result, error};
use crate::lexer::{Kind, Token};
use crate::limits;
use crate::symbols::{Reference, Role, ScopeId, shown};
use crate::syntax::Syntax;

/// How tightly an operator binds: the higher, the sooner it is applied.
type Precedence = u8;
const LOOSEST: Precedence = 0;
const TIGHTEST: Precedence = 11;

#[derive(Clone, Copy)]
pub(super) struct Operator {
    pub(super) operation: Binary,
    precedence: Precedence,
    /// In tokens.
    pub(super) length: usize,
}

/// The binary operator that some tokens start with.
pub(super) fn binary(tokens: &[Token], syntax: Syntax) -> Option<Operator> {
    use Binary::*;
    let first = tokens
        .first()
        .filter(|token| matches!(token.kind, Kind::Punctuation | Kind::Keyword))?;
    // The lexer can't join xa's reversed comparisons, because `low=<table` is an assignment.
    let second = tokens
        .get(1)
        .filter(|second| syntax == Syntax::Xa && second.gap == 0);
    let (spelling, length) = match (&*first.text, second.map(|second| &*second.text)) {
        ("=", Some("<")) => ("<=", 2),
        ("=", Some(">")) => (">=", 2),
        (">", Some("<")) => ("<>", 2),
        (spelling, _) => (spelling, 1),
    };
    // ca65 has Pascal's few levels, and xa has C's many.
    let (operation, ca65, xa) = match spelling.to_ascii_lowercase().as_str() {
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
    Some(Operator {
        operation,
        precedence: if syntax == Syntax::Ca65 { ca65 } else { xa },
        length,
    })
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
        "!" | ".not" if syntax == Syntax::Ca65 => (Not, LOOSEST),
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
    /// The value of `*`.
    address: usize,
    terms: Vec<Term>,
    depth: usize,
}

impl<'f> Parser<'_, 'f, '_> {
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
        while let Some(operator) = binary(self.cursor.rest, self.cursor.syntax)
            && operator.precedence > floor
        {
            self.cursor.advance(operator.length);
            self.operation(operator.precedence)?;
            self.terms.push(Term::Binary(operator.operation));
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
            // What may be given another value later stands for the one that it has now.
            let changeable: &[Role] = match self.cursor.syntax {
                Syntax::Ca65 => &[Role::Variable],
                Syntax::Xa => &[Role::Variable, Role::Constant],
            };
            let value = self.pass.symbols.value_as(&reference, changeable);
            self.terms
                .push(value.map_or(Term::Symbol(reference), Term::Number));
            return Ok(());
        }
        let before = *self.cursor;
        self.cursor.next();
        let term = match &token.kind {
            Kind::Number(value) if token.text.starts_with('\'') => self.character(*value as u8),
            Kind::Bad(_) => return Err(before.expected("a value")),
            Kind::Number(value) => Term::Number(*value),
            Kind::String(bytes) if bytes.len() == 1 => self.character(bytes[0]),
            Kind::Unnamed(distance) => {
                Term::Symbol(self.pass.scopes.unnamed(*distance, token.span))
            }
            _ if token.is_any(&["*", "$"]) => Term::Number(self.address as i64),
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

    fn character(&self, code: u8) -> Term {
        Term::Number(self.pass.charmap.translate(code).into())
    }

    fn function(&mut self, name: &Token) -> Result<Term> {
        let function: fn(&mut Self) -> Result<Term> = match name.text.to_ascii_lowercase().as_str()
        {
            ".min" => |parser| parser.pair(Binary::Min),
            ".max" => |parser| parser.pair(Binary::Max),
            ".sizeof" => |parser| {
                Ok(Term::Symbol(
                    parser.pass.reference(parser.cursor)?.to_size(),
                ))
            },
            ".def" | ".defined" => |parser| parser.test(Pass::is_defined),
            ".ref" | ".referenced" => |parser| parser.test(Pass::is_used),
            ".definedmacro" => |parser| {
                parser.test(|pass, cursor| Ok(pass.macros.contains_key(&cursor.name()?.text)))
            },
            ".const" => Self::is_constant,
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

    fn test(&mut self, test: fn(&mut Pass<'f>, &mut Cursor) -> Result<bool>) -> Result<Term> {
        Ok(Term::Number(test(self.pass, self.cursor)?.into()))
    }

    fn is_constant(&mut self) -> Result<Term> {
        let start = self.terms.len();
        self.operation(LOOSEST)?;
        let expr = Expr {
            terms: self.terms.split_off(start),
            span: self.cursor.last,
        };
        Ok(Term::Number(
            self.pass.symbols.resolve(&expr).is_ok().into(),
        ))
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
        self.expression_at(self.output.address, cursor)
    }

    /// An expression in which `*` is `address`.
    pub(super) fn expression_at(&mut self, address: usize, cursor: &mut Cursor) -> Result<Expr> {
        let start = cursor.here();
        let mut parser = Parser {
            pass: self,
            cursor,
            address,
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
        Ok(self.symbols.is_defined(&reference) || self.defines.contains_key(&reference.name))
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

    /// The value so far, which is checked again at the end in case a nearer symbol has turned up.
    pub(super) fn value_now(&mut self, expr: Expr) -> Result<i64> {
        let value = self.early_value(&expr)?;
        if expr
            .references()
            .any(|reference| reference.from != ScopeId::GLOBAL)
        {
            self.defer(Task::Confirm(expr, value));
        }
        Ok(value)
    }

    pub(super) fn early_value(&mut self, expr: &Expr) -> Result<i64> {
        let unknown = match self.symbols.resolve(expr) {
            Ok(value) => return Ok(value),
            Err(unknown) => unknown,
        };
        if unknown == Unknown::DivisionByZero {
            return Err(error(expr.span, "this divides by zero"));
        }
        let help = "the value is needed here, so it must be defined further up";
        let missing = expr
            .references()
            .find(|reference| !self.symbols.is_defined(reference));
        Err(
            match missing.filter(|reference| !reference.name.starts_with(':')) {
                Some(reference) if self.is_news(self.row(), expr.span) => {
                    let fault = error(
                        expr.span,
                        format!("`{}` is not defined yet", shown(&reference.name)),
                    );
                    self.symbols.suggest(fault.help(help), reference)
                }
                _ => error(
                    expr.span,
                    "this depends on something that is not defined yet",
                )
                .help(help),
            },
        )
    }
}
