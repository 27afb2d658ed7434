//! A parser's place in a line of tokens.

use std::rc::Rc;

use crate::dialect::Dialect;
use crate::fault::{Cause, Fault, Result, error};
use crate::lexer::{Kind, Token, plain_twin};
use crate::source::Span;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub(crate) rest: &'a [Token],
    pub(crate) dialect: &'static Dialect,
    /// The place of the last token taken.
    pub(crate) last: Span,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(tokens: &'a [Token], dialect: &'static Dialect, start: Span) -> Self {
        Self {
            rest: tokens,
            dialect,
            last: start,
        }
    }

    pub(crate) fn peek(&self) -> Option<&'a Token> {
        self.rest.first()
    }

    /// Whether these tokens come next.
    pub(crate) fn sees(&self, texts: &[&str]) -> bool {
        texts.len() <= self.rest.len()
            && texts
                .iter()
                .zip(self.rest)
                .all(|(text, token)| token.is(text))
    }

    pub(crate) fn next_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Option<&'a Token> {
        let token = self.peek().filter(|token| wanted(token))?;
        self.rest = &self.rest[1..];
        self.last = token.span;
        Some(token)
    }

    pub(crate) fn next(&mut self) -> Option<&'a Token> {
        self.next_if(|_| true)
    }

    pub(crate) fn advance(&mut self, count: usize) {
        for _ in 0..count {
            self.next();
        }
    }

    pub(crate) fn eat(&mut self, text: &str) -> bool {
        self.next_if(|token| token.is(text)).is_some()
    }

    /// Takes all of these tokens, or none.
    pub(crate) fn eat_all(&mut self, texts: &[&str]) -> bool {
        self.sees(texts) && texts.iter().all(|text| self.eat(text))
    }

    pub(crate) fn take_rest(&mut self) -> &'a [Token] {
        std::mem::take(&mut self.rest)
    }

    /// The place of the next token, or else of the last.
    pub(crate) fn here(&self) -> Span {
        self.peek().map_or(self.last, |token| token.span)
    }

    /// Whether the statement is over.
    pub(crate) fn at_end(&self) -> bool {
        self.peek()
            .is_none_or(|token| self.dialect.has_xa_statements && token.is(":"))
    }

    pub(crate) fn expect(&mut self, text: &str) -> Result {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    pub(crate) fn expect_end(&self) -> Result {
        if self.at_end() {
            Ok(())
        } else {
            Err(self.expected("the end of the statement"))
        }
    }

    pub(crate) fn name(&mut self) -> Result<&'a Token> {
        self.next_if(|token| token.kind == Kind::Name)
            .ok_or_else(|| self.expected("a name"))
    }

    pub(crate) fn string(&mut self) -> Result<Rc<[u8]>> {
        match self.peek().map(|token| &token.kind) {
            Some(Kind::String(bytes)) => {
                self.next();
                Ok(bytes.clone())
            }
            _ => Err(self.expected("a string")),
        }
    }

    /// A string that is a message or a name, not data.
    pub(crate) fn text(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.string()?).into_owned())
    }

    /// The error for finding something other than `what` next.
    pub(crate) fn expected(&self, what: &str) -> Box<Fault> {
        match self.peek() {
            Some(token) if let Kind::Bad(why) = &token.kind => {
                let fault = error(token.span, &**why);
                match token.text.chars().next().and_then(plain_twin) {
                    Some(_) => fault.cause(Cause::Lookalikes),
                    None => fault,
                }
            }
            Some(token) => error(
                token.span,
                format!("expected {what}, found `{}`", token.text),
            ),
            None => error(
                Span {
                    start: self.last.end,
                    ..self.last
                },
                format!("expected {what}, but the line ends"),
            ),
        }
    }
}
