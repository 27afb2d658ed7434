//! ca65's functions of strings and tokens, which are worked out before a line is parsed.

use std::mem::discriminant;

use super::Pass;
use super::macros::{split_arguments, unbraced};
use crate::budget::check_line_length;
use crate::cursor::Cursor;
use crate::dialect::{CA65, meaning};
use crate::fault::{Result, error};
use crate::lexer::{Kind, Token, spell};

type Function = fn(&mut Call) -> Result<Vec<Token>>;

#[rustfmt::skip]
const FUNCTIONS: &[(&str, Function)] = &[
    (".blank",   |call| Ok(call.number(unbraced(call.inside).is_empty()))),
    (".tcount",  |call| Ok(call.number(units(unbraced(call.inside)).len() as i64))),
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

impl Pass<'_, '_> {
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
            is_ascii: true,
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
struct Call<'p, 'a, 'f, 't> {
    pass: &'p mut Pass<'a, 'f>,
    name: Token,
    /// All that is between the parentheses.
    inside: &'t [Token],
    /// The arguments that have not been taken.
    arguments: std::vec::IntoIter<&'t [Token]>,
    /// Whether its strings were typed in ASCII, whatever bytes their escapes make.
    is_ascii: bool,
}

impl<'a, 'f, 't> Call<'_, 'a, 'f, 't> {
    fn tokens(&mut self) -> Result<&'t [Token]> {
        self.arguments.next().ok_or_else(|| {
            error(
                self.name.span,
                format!("`{}` is given too few arguments", self.name.text),
            )
        })
    }

    fn parse<T>(&mut self, parser: fn(&mut Pass<'a, 'f>, &mut Cursor) -> Result<T>) -> Result<T> {
        let mut cursor = Cursor::new(self.tokens()?, &CA65, self.name.span);
        let value = parser(self.pass, &mut cursor)?;
        if cursor.at_end() {
            Ok(value)
        } else {
            Err(cursor.expected("`,` or `)`"))
        }
    }

    fn string(&mut self) -> Result<Vec<u8>> {
        let next = self
            .arguments
            .as_slice()
            .first()
            .copied()
            .unwrap_or_default();
        self.is_ascii &= next.iter().all(|token| token.text.is_ascii());
        self.parse(|_, cursor| Ok(cursor.string()?.to_vec()))
    }

    fn count(&mut self) -> Result<usize> {
        self.parse(Pass::count)
    }

    fn number(&self, value: impl Into<i64>) -> Vec<Token> {
        vec![self.name.to_number(value.into())]
    }

    fn text(&self, bytes: &[u8]) -> Vec<Token> {
        let text = match self.is_ascii && !bytes.is_ascii() {
            true => bytes.escape_ascii().to_string().into(),
            false => String::from_utf8_lossy(bytes),
        };
        vec![Token {
            kind: Kind::String(bytes.into()),
            text: format!("\"{text}\"").into(),
            ..self.name
        }]
    }

    fn compare(&mut self, agree: fn(&Token, &Token) -> bool) -> Result<Vec<Token>> {
        let (left, right) = (self.tokens()?, self.tokens()?);
        let agree = |(a, b): (&&[Token], &&[Token])| match (a, b) {
            ([a], [b]) => agree(a, b),
            _ => a.len() == b.len() && a[0].is(&b[0].text),
        };
        let (left, right) = (units(left), units(right));
        Ok(self.number(left.len() == right.len() && left.iter().zip(&right).all(agree)))
    }

    fn left(&mut self) -> Result<Vec<Token>> {
        let count = self.count()?;
        Ok(part(self.tokens()?, 0, count))
    }

    fn mid(&mut self) -> Result<Vec<Token>> {
        let (start, count) = (self.count()?, self.count()?);
        Ok(part(self.tokens()?, start, count))
    }

    fn right(&mut self) -> Result<Vec<Token>> {
        let (count, tokens) = (self.count()?, self.tokens()?);
        Ok(part(
            tokens,
            units(tokens).len().saturating_sub(count),
            count,
        ))
    }

    fn strat(&mut self) -> Result<Vec<Token>> {
        let (text, index) = (self.string()?, self.count()?);
        match text.get(index) {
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
        Ok(self.text(text.as_bytes()))
    }

    fn concat(&mut self) -> Result<Vec<Token>> {
        let parts: Result<Vec<_>> = (0..self.arguments.len()).map(|_| self.string()).collect();
        Ok(self.text(&parts?.concat()))
    }

    fn ident(&mut self) -> Result<Vec<Token>> {
        let name = self.parse(|_, cursor| cursor.text())?;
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
        let (mut text, mut rest) = (Vec::new(), &format[..]);
        while let Some(at) = rest.iter().position(|&c| c == b'%') {
            text.extend(&rest[..at]);
            let after = &rest[at + 1..];
            let length = after
                .iter()
                .take_while(|c| matches!(c, b'-' | b'0'..=b'9'))
                .count();
            let conversion = after.get(length).copied();
            let (converted, is_text) = (
                self.convert(conversion)?,
                matches!(conversion, Some(b's' | b'c')),
            );
            text.extend(pad(
                converted,
                is_text,
                &String::from_utf8_lossy(&after[..length]),
            ));
            check_line_length(text.len(), self.name.span)?;
            rest = &after[length + 1..];
        }
        text.extend(rest);
        Ok(self.text(&text))
    }

    fn convert(&mut self, conversion: Option<u8>) -> Result<Vec<u8>> {
        let number = match conversion.map(char::from) {
            Some('%') => return Ok("%".into()),
            Some('s') => return self.string(),
            Some('c') => return Ok(vec![self.parse(Pass::constant)? as u8]),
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
        };
        Ok(number.into())
    }
}

/// Pads as C does for a width such as `5`, `05` or `-5`, but text on the other side, as ca65 does.
fn pad(mut text: Vec<u8>, is_text: bool, specification: &str) -> Vec<u8> {
    let width = specification.trim_start_matches('-').parse();
    let lacking = width.map_or(0, |width: u16| {
        usize::from(width).saturating_sub(text.len())
    });
    let (at, filler) = match specification.bytes().next() {
        Some(b'-') if is_text => (0, b' '),
        _ if is_text => (text.len(), b' '),
        Some(b'-') => (text.len(), b' '),
        Some(b'0') => (usize::from(text.starts_with(b"-")), b'0'),
        _ => (0, b' '),
    };
    text.splice(at..at, std::iter::repeat_n(filler, lacking));
    text
}

/// The tokens as ca65 counts them, to which `a:` and `z:` are one each.
fn units(tokens: &[Token]) -> Vec<&[Token]> {
    let is_prefix = |a: &Token, b: &Token| a.is_any(&["a", "f", "z"]) && b.is(":") && b.gap == 0;
    tokens.chunk_by(is_prefix).collect()
}

fn part(tokens: &[Token], start: usize, count: usize) -> Vec<Token> {
    let units = units(tokens).into_iter().skip(start).take(count);
    units.flatten().cloned().collect()
}

/// Whether two tokens are spellings of one operator or directive.
fn is_synonym(a: &Token, b: &Token) -> bool {
    let operator = |it: &Token| CA65.binary.iter().find_map(|level| meaning(level, it));
    let is_among = |spellings: &[&str]| a.is_any(spellings) && b.is_any(spellings);
    operator(a).is_some_and(|it| Some(it) == operator(b))
        || [&["!", ".not"], &["~", ".bitnot"], &[".byte", ".byt"]]
            .iter()
            .any(|it| is_among(*it))
}

/// Whether two tokens are of one type: any two numbers, say, or any two names but registers.
fn is_alike(a: &Token, b: &Token) -> bool {
    let is_its_own_type = |token: &Token| {
        matches!(token.kind, Kind::Punctuation | Kind::Keyword) || token.is_register()
    };
    if is_its_own_type(a) || is_its_own_type(b) {
        a.is(&b.text) || is_synonym(a, b)
    } else {
        discriminant(&a.kind) == discriminant(&b.kind)
            && CA65.is_local(&a.text) == CA65.is_local(&b.text)
    }
}

fn is_same(a: &Token, b: &Token) -> bool {
    is_alike(a, b)
        && (a.kind == b.kind || matches!(a.kind, Kind::Unnamed(_)))
        && (a.kind != Kind::Name || a.is_register() || a.text == b.text)
}
