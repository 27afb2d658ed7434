//! ca65's functions of strings and tokens, which are worked out before a line is parsed.

use std::mem::discriminant;

use super::Pass;
use super::macros::{split_arguments, unbraced};
use crate::budget::check_line_length;
use crate::cursor::Cursor;
use crate::fault::{Result, error};
use crate::lexer::{Kind, Token, spell};
use crate::syntax::Syntax;

type Function = fn(&mut Call) -> Result<Vec<Token>>;

#[rustfmt::skip]
const FUNCTIONS: &[(&str, Function)] = &[
    (".blank",   |call| Ok(call.number(unbraced(call.inside).is_empty()))),
    (".tcount",  |call| Ok(call.number(unbraced(call.inside).len() as i64))),
    (".match",   |call| call.compare(is_alike)),
    (".xmatch",  |call| call.compare(is_same)),
    (".left",    |call| call.left()),
    (".mid",     |call| call.mid()),
    (".right",   |call| call.right()),
    (".strlen",  |call| call.string().map(|text| call.number(text.len() as i64))),
    (".strat",   |call| call.strat()),
    (".string",  |call| call.stringify()),
    (".concat",  |call| call.concat()),
    (".sprintf", |call| call.sprintf()),
    (".ident",   |call| call.ident()),
];

fn function(name: &Token) -> Option<Function> {
    let found = FUNCTIONS
        .iter()
        .find(|(spelling, _)| name.kind == Kind::Keyword && name.is(spelling));
    found.map(|(_, function)| *function)
}

impl Pass<'_> {
    /// Replaces each call with its result, innermost first.
    pub(super) fn apply_functions(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>> {
        if tokens.iter().all(|token| function(token).is_none()) {
            return Ok(tokens);
        }
        let mut done: Vec<Token> = Vec::new();
        // Where the open parentheses and braces are. Within braces, parentheses need not pair.
        let mut open: Vec<usize> = Vec::new();
        for token in tokens {
            match &*token.text {
                "(" | "{" => open.push(done.len()),
                "}" => while open.pop().is_some_and(|at| !done[at].is("{")) {},
                ")" if let Some(at @ 1..) = open.pop_if(|at| done[*at].is("("))
                    && let Some(function) = function(&done[at - 1]) =>
                {
                    let call = done.split_off(at - 1);
                    let name = Token {
                        span: call[0].span.to(token.span),
                        ..call[0].clone()
                    };
                    done.extend(self.apply(function, name, &call[2..])?);
                    continue;
                }
                _ => {}
            }
            done.push(token);
        }
        Ok(done)
    }

    fn apply(&mut self, function: Function, name: Token, inside: &[Token]) -> Result<Vec<Token>> {
        self.input.budget.spend_tokens(inside, name.span)?;
        // What is compared may be a lone parenthesis.
        let arguments = split_arguments(inside, !name.is_any(&[".match", ".xmatch"])).into_iter();
        let mut call = Call {
            pass: self,
            name,
            inside,
            arguments,
        };
        let takes_list = call.name.is_any(&[".blank", ".tcount"]);
        let result = function(&mut call).and_then(|result| match call.arguments.next() {
            Some(_) if !takes_list => Err(error(
                call.name.span,
                format!("`{}` is given too many arguments", call.name.text),
            )),
            _ => Ok(result),
        });
        let (span, result) = (
            call.name.span,
            result.unwrap_or_else(|fault| vec![call.name.to_fault(*fault)]),
        );
        self.input.budget.spend_tokens(&result, span)?;
        Ok(result)
    }
}

/// One use of a function.
struct Call<'p, 'f, 't> {
    pass: &'p mut Pass<'f>,
    name: Token,
    /// All that is between the parentheses.
    inside: &'t [Token],
    /// The arguments that have not been taken.
    arguments: std::vec::IntoIter<&'t [Token]>,
}

impl<'f, 't> Call<'_, 'f, 't> {
    fn tokens(&mut self) -> Result<&'t [Token]> {
        self.arguments.next().ok_or_else(|| {
            error(
                self.name.span,
                format!("`{}` is given too few arguments", self.name.text),
            )
        })
    }

    fn parse<T>(&mut self, parser: fn(&mut Pass<'f>, &mut Cursor) -> Result<T>) -> Result<T> {
        let mut cursor = Cursor::new(self.tokens()?, Syntax::Ca65, self.name.span);
        let value = parser(self.pass, &mut cursor)?;
        if cursor.at_end() {
            Ok(value)
        } else {
            Err(cursor.expected("`,` or `)`"))
        }
    }

    fn string(&mut self) -> Result<String> {
        self.parse(|_, cursor| cursor.text())
    }

    fn count(&mut self) -> Result<usize> {
        self.parse(Pass::count)
    }

    fn number(&self, value: impl Into<i64>) -> Vec<Token> {
        vec![self.name.to_number(value.into())]
    }

    fn text(&self, text: &str) -> Vec<Token> {
        vec![Token {
            kind: Kind::String(text.as_bytes().into()),
            text: format!("\"{text}\"").into(),
            ..self.name
        }]
    }

    fn compare(&mut self, agree: fn(&Token, &Token) -> bool) -> Result<Vec<Token>> {
        let (left, right) = (self.tokens()?, self.tokens()?);
        Ok(self
            .number(left.len() == right.len() && left.iter().zip(right).all(|(a, b)| agree(a, b))))
    }

    fn left(&mut self) -> Result<Vec<Token>> {
        let count = self.count()?;
        Ok(self.tokens()?.iter().take(count).cloned().collect())
    }

    fn mid(&mut self) -> Result<Vec<Token>> {
        let (start, count) = (self.count()?, self.count()?);
        Ok(self
            .tokens()?
            .iter()
            .skip(start)
            .take(count)
            .cloned()
            .collect())
    }

    fn right(&mut self) -> Result<Vec<Token>> {
        let (count, tokens) = (self.count()?, self.tokens()?);
        Ok(tokens[tokens.len().saturating_sub(count)..].to_vec())
    }

    fn strat(&mut self) -> Result<Vec<Token>> {
        let (text, index) = (self.string()?, self.count()?);
        match text.as_bytes().get(index) {
            Some(&character) => Ok(self.number(self.pass.charmap.translate(character))),
            None => Err(error(
                self.name.span,
                format!("the string has no character {index}, counting from 0"),
            )),
        }
    }

    fn stringify(&mut self) -> Result<Vec<Token>> {
        let text = match self.arguments.as_slice() {
            [[name]] if name.kind == Kind::Name => spell(self.tokens()?),
            _ => self.parse(Pass::constant)?.to_string(),
        };
        Ok(self.text(&text))
    }

    fn concat(&mut self) -> Result<Vec<Token>> {
        let parts: Result<String> = (0..self.arguments.len()).map(|_| self.string()).collect();
        Ok(self.text(&parts?))
    }

    fn ident(&mut self) -> Result<Vec<Token>> {
        let name = self.string()?;
        let letters = name.strip_prefix('@').unwrap_or(&name);
        if letters.is_empty()
            || !letters
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            return Err(error(self.name.span, format!("`{name}` can't be a name")));
        }
        Ok(vec![Token {
            kind: Kind::Name,
            text: name.into(),
            ..self.name
        }])
    }

    fn sprintf(&mut self) -> Result<Vec<Token>> {
        let format = self.string()?;
        let (mut text, mut rest) = (String::new(), format.as_str());
        while let Some((plain, specification)) = rest.split_once('%') {
            text.push_str(plain);
            let (width, after) = specification.split_at(
                specification
                    .bytes()
                    .take_while(|c| matches!(c, b'-' | b'0'..=b'9'))
                    .count(),
            );
            let mut after = after.chars();
            text.push_str(&pad(&self.convert(after.next())?, width));
            check_line_length(text.len(), self.name.span)?;
            rest = after.as_str();
        }
        Ok(self.text(&(text + rest)))
    }

    fn convert(&mut self, conversion: Option<char>) -> Result<String> {
        Ok(match conversion {
            Some('%') => "%".into(),
            Some('s') => self.string()?,
            Some('c') => char::from(self.parse(Pass::constant)? as u8).into(),
            Some('d' | 'i' | 'u') => self.parse(Pass::constant)?.to_string(),
            Some('o') => format!("{:o}", self.parse(Pass::constant)?),
            Some('x') => format!("{:x}", self.parse(Pass::constant)?),
            Some('X') => format!("{:X}", self.parse(Pass::constant)?),
            _ => {
                return Err(error(
                    self.name.span,
                    "`.sprintf` supports a width, then one of `%scdiuoxX`",
                ));
            }
        })
    }
}

/// Pads as C does for a width such as `5`, `05` or `-5`.
fn pad(text: &str, specification: &str) -> String {
    let width = specification
        .trim_start_matches('-')
        .parse()
        .map_or(0, |width: u16| width.into());
    match (specification.bytes().next(), text.strip_prefix('-')) {
        (Some(b'-'), _) => format!("{text:<width$}"),
        (Some(b'0'), Some(digits)) => {
            format!("-{digits:0>width$}", width = width.saturating_sub(1))
        }
        (Some(b'0'), None) => format!("{text:0>width$}"),
        _ => format!("{text:>width$}"),
    }
}

fn is_register(token: &Token) -> bool {
    token.is_any(&["a", "x", "y"])
}

/// Whether two tokens are of one type: any two numbers, say, or any two names but registers.
fn is_alike(a: &Token, b: &Token) -> bool {
    let is_its_own_type = |token: &Token| {
        matches!(token.kind, Kind::Punctuation | Kind::Keyword) || is_register(token)
    };
    if is_its_own_type(a) || is_its_own_type(b) {
        a.is(&b.text)
    } else {
        discriminant(&a.kind) == discriminant(&b.kind)
    }
}

fn is_same(a: &Token, b: &Token) -> bool {
    is_alike(a, b)
        && a.kind == b.kind
        && (a.kind != Kind::Name || is_register(a) || a.text == b.text)
}
