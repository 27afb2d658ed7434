//! Parsing expressions, with each dialect's order of operators.

use super::Pass;
use super::finish::Task;
use super::hindsight::Question;
use crate::cursor::Cursor;
use crate::dialect::{Binds, Dialect, Lookup, Unnamed, meaning};
use crate::expr::{Binary, Expr, Term, Unary, Unknown};
use crate::fault::{Result, error, too_deep};
use crate::lexer::{Kind, Token};
use crate::limits;
use crate::symbols::{Reference, ScopeId, Symbols, shown};

/// How tightly an operator binds: the higher, the sooner it is applied.
type Precedence = usize;
const LOOSEST: Precedence = 0;
const TIGHTEST: Precedence = usize::MAX;

#[derive(Clone, Copy)]
pub(super) struct Operator {
    pub(super) operation: Binary,
    precedence: Precedence,
    /// In tokens.
    pub(super) length: usize,
}

/// The binary operator that some tokens start with.
pub(super) fn binary(tokens: &[Token], dialect: &Dialect) -> Option<Operator> {
    let may_be_one = |it: &&Token| matches!(it.kind, Kind::Punctuation | Kind::Keyword);
    let first = tokens
        .first()
        .filter(may_be_one)
        .filter(|it| !it.is_any(&[",", ")"]))?;
    let find = |length, is_spelt: &dyn Fn(&&str) -> bool| {
        dialect
            .binary
            .iter()
            .zip(1..)
            .find_map(|(level, precedence)| {
                let &(_, operation) = level.iter().find(|row| row.0.iter().any(is_spelt))?;
                Some(Operator {
                    operation,
                    precedence,
                    length,
                })
            })
    };
    let second = tokens.get(1).filter(may_be_one).filter(|it| it.gap == 0);
    let pair = second.and_then(|second| {
        find(2, &|spelling| {
            spelling.split_once(' ') == Some((&first.text, &second.text))
        })
    });
    pair.or_else(|| find(1, &|spelling| first.is(spelling)))
}

/// One expression being parsed.
struct Parser<'p, 'a, 'f, 't> {
    pass: &'p mut Pass<'a, 'f>,
    cursor: &'p mut Cursor<'t>,
    /// The value of `*`.
    address: usize,
    /// Whether the value decides what is assembled or where.
    is_needed_now: bool,
    terms: Vec<Term>,
    depth: usize,
}

impl<'a, 'f> Parser<'_, 'a, 'f, '_> {
    /// Parses operands for as long as the operators between them bind tighter than `floor`.
    fn operation(&mut self, floor: Precedence) -> Result {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(error(self.cursor.last, too_deep("this expression nests")));
        }
        self.operand()?;
        while let Some(operator) = binary(self.cursor.rest, self.cursor.dialect)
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
        let (dialect, unary) = (self.cursor.dialect, self.unary(token));
        let signs = &mut self.pass.scopes.signs;
        if dialect.unnamed == Unnamed::Signs
            && let Some(label) = signs.reference(self.cursor)
        {
            self.terms.push(label);
            return Ok(());
        }
        if token.kind == Kind::Name && unary.is_none() || token.is("::") {
            let symbol = self.pass.symbol(self.cursor, self.is_needed_now)?;
            self.terms.push(symbol);
            return Ok(());
        }
        let before = *self.cursor;
        self.cursor.next();
        let term = match &token.kind {
            Kind::Character(code) => self.character(*code),
            Kind::Bad(_) => return Err(before.expected("a value")),
            Kind::Number(value) => Term::Number(*value),
            Kind::String(bytes) if bytes.len() == 1 => self.character(bytes[0]),
            Kind::Unnamed(distance) => {
                Term::Symbol(self.pass.scopes.unnamed(*distance, token.span))
            }
            _ if token.is_any(dialect.here) => self.pass.address_term(self.address),
            _ if token.is("%")
                && let Some(value) = self.binary_digits() =>
            {
                Term::Number(value)
            }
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
            _ if let Some((operator, binds)) = unary => {
                self.operation(match binds {
                    Binds::NextValue => TIGHTEST,
                    Binds::WholeExpression => LOOSEST,
                })?;
                Term::Unary(operator)
            }
            Kind::Keyword if dialect.has_functions => self.function(token)?,
            _ => return Err(before.expected("a value")),
        };
        self.terms.push(term);
        Ok(())
    }

    /// An operator that is a word is one only in lower case, and if no symbol has its name.
    fn unary(&self, token: &Token) -> Option<(Unary, Binds)> {
        let operator = meaning(self.cursor.dialect.unary, token)?;
        let name = Reference::to(token, ScopeId::GLOBAL);
        let is_symbol = || {
            let is_last = self
                .cursor
                .rest
                .get(1)
                .is_none_or(|it| it.is_any(&[",", ")"]));
            is_last
                || token.text.contains(char::is_uppercase)
                || self.pass.symbols.is_defined(&name)
        };
        (token.kind != Kind::Name || !is_symbol()).then_some(operator)
    }

    /// What follows a `%` that the lexer took for an operator, as after the name of a macro.
    fn binary_digits(&mut self) -> Option<i64> {
        let digits = self.cursor.peek().filter(|digits| digits.gap == 0)?;
        let value = u32::from_str_radix(&digits.text, 2).ok()?;
        self.cursor.next();
        Some(value.into())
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
                let size = parser.pass.reference(parser.cursor)?.to_size();
                Ok(Term::Symbol(
                    parser.pass.symbols.pinned(&size).unwrap_or(size),
                ))
            },
            ".def" | ".defined" => |parser| parser.test(Pass::is_defined),
            ".ref" | ".referenced" => |parser| parser.test(Pass::is_referenced),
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

    fn test(&mut self, test: fn(&mut Pass<'a, 'f>, &mut Cursor) -> Result<bool>) -> Result<Term> {
        Ok(Term::Number(test(self.pass, self.cursor)?.into()))
    }

    fn is_constant(&mut self) -> Result<Term> {
        let start = self.terms.len();
        let was_needed_now = std::mem::take(&mut self.is_needed_now);
        self.operation(LOOSEST)?;
        self.is_needed_now = was_needed_now;
        let expr = Expr {
            terms: self.terms.split_off(start),
            span: self.cursor.last,
        };
        Ok(Term::Number(
            self.pass.is_constant(&expr, self.cursor.dialect).into(),
        ))
    }

    fn pair(&mut self, operator: Binary) -> Result<Term> {
        self.operation(LOOSEST)?;
        self.cursor.expect(",")?;
        self.operation(LOOSEST)?;
        Ok(Term::Binary(operator))
    }
}

impl Pass<'_, '_> {
    pub(super) fn expression(&mut self, cursor: &mut Cursor) -> Result<Expr> {
        self.expression_at(self.output.address, cursor)
    }

    /// An expression in which `*` is `address`.
    pub(super) fn expression_at(&mut self, address: usize, cursor: &mut Cursor) -> Result<Expr> {
        self.parse(address, false, cursor)
    }

    fn parse(&mut self, address: usize, is_needed_now: bool, cursor: &mut Cursor) -> Result<Expr> {
        let start = cursor.here();
        let mut parser = Parser {
            pass: self,
            cursor,
            address,
            is_needed_now,
            terms: Vec::new(),
            depth: 0,
        };
        parser.operation(LOOSEST)?;
        Ok(Expr {
            terms: parser.terms,
            span: start.to(cursor.last),
        })
    }

    pub(super) fn is_constant(&mut self, expr: &Expr, dialect: &Dialect) -> bool {
        self.symbols.resolve(expr).is_ok()
            && (dialect.lookup != Lookup::AtTheEnd || self.symbols.is_constant(expr))
    }

    /// An expression whose value is needed now, because it decides what is assembled or where.
    pub(super) fn constant(&mut self, cursor: &mut Cursor) -> Result<i64> {
        let expr = self.parse(self.output.address, true, cursor)?;
        if cursor.dialect.lookup != Lookup::InHindsight {
            return self.value_now(expr);
        }
        let guess = self.symbols.resolve(&expr);
        self.hindsight.has_made_up_a_value |= guess.is_err();
        self.defer(Task::Evaluate(expr.clone()));
        Ok(self
            .hindsight
            .ask(expr.span, Question::Value(expr), guess.unwrap_or(0)))
    }

    /// A constant that is not negative.
    pub(super) fn count(&mut self, cursor: &mut Cursor) -> Result<usize> {
        let start = cursor.here();
        let value = self.constant(cursor)?;
        let span = start.to(cursor.last);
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
                Some(reference) => {
                    let fault = error(
                        expr.span,
                        format!("`{}` is not defined yet", shown(&reference.name)),
                    );
                    let cause = Symbols::cause_of(reference);
                    match self.will_be_shown(&cause, expr.span) {
                        true => self.symbols.suggest(fault.help(help), reference),
                        false => fault.cause(cause),
                    }
                }
                None => error(
                    expr.span,
                    "this depends on something that is not defined yet",
                )
                .help(help),
            },
        )
    }
}
