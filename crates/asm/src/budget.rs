//! Counts the source that has been read or made by expansion, against the limits.

use crate::fault::{Result, fatal};
use crate::lexer::Token;
use crate::limits;
use crate::source::Span;

#[derive(Default)]
pub(crate) struct Budget {
    lines: usize,
    tokens: usize,
    bytes: usize,
}

impl Budget {
    pub(crate) fn spend_bytes(&mut self, bytes: usize, span: Span) -> Result {
        self.bytes += bytes;
        check(self.bytes, limits::TEXT, "the source", "bytes", span)
    }

    pub(crate) fn spend_tokens(&mut self, tokens: &[Token], span: Span) -> Result {
        let bytes = tokens.iter().map(|token| token.text.len()).sum();
        check_line_length(bytes, span)?;
        self.tokens += tokens.len();
        check(self.tokens, limits::TOKENS, "the source", "tokens", span)?;
        self.spend_bytes(bytes, span)
    }

    pub(crate) fn spend_line(&mut self, span: Span) -> Result {
        self.lines += 1;
        check(self.lines, limits::LINES, "the source", "lines", span)
    }
}

pub(crate) fn check_line_length(bytes: usize, span: Span) -> Result {
    check(bytes, limits::LINE_LENGTH, "this line", "bytes", span)
}

fn check(count: usize, limit: usize, what: &str, unit: &str, span: Span) -> Result {
    if count > limit {
        return Err(fatal(
            span,
            format!("{what} grows past the limit of {limit} {unit}"),
        ));
    }
    Ok(())
}
