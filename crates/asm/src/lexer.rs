//! Splits a line into tokens.
//!
//! Lexing never fails, because the line may be in a false `.if` or end in a MOS comment, which has
//! no semicolon. Nonsense becomes a [`Kind::Bad`] token, reported if the parser meets it.

use std::rc::Rc;

use crate::fault::Fault;
use crate::opcodes::Cpu;
use crate::source::Span;
use crate::syntax::Syntax;

pub(crate) type Name = Rc<str>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A symbol, mnemonic, macro or register.
    Name,
    /// `.byte` or `#define`, but also `.mod` or `.strlen`.
    Keyword,
    /// A number or one of ca65's character constants.
    Number(i64),
    String(Rc<[u8]>),
    /// ca65's `:+` or `:--`, with the number of labels to go forward.
    Unnamed(i64),
    Punctuation,
    /// Nonsense, and what to say if the parser meets it.
    Bad(Rc<str>),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) text: Name,
    pub(crate) span: Span,
    /// The width of the white space before it, counting a tab as two.
    pub(crate) gap: u8,
}

impl Token {
    /// Compares the text, ignoring case.
    pub(crate) fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub(crate) fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// A fault that is reported only if the parser gets as far as this token.
    pub(crate) fn to_fault(&self, fault: Fault) -> Self {
        Self {
            kind: Kind::Bad(fault.message.into()),
            span: fault.span,
            ..self.clone()
        }
    }

    /// A number that stands where this token stood.
    pub(crate) fn to_number(&self, value: i64) -> Self {
        Self {
            kind: Kind::Number(value),
            text: value.to_string().into(),
            ..*self
        }
    }
}

/// Tokens as text again.
pub(crate) fn spell(tokens: &[Token]) -> String {
    let words = tokens
        .iter()
        .flat_map(|token| [if token.gap > 0 { " " } else { "" }, &token.text]);
    words.collect::<String>().trim_start().into()
}

/// Splits lines, one after another.
#[derive(Clone, Debug)]
pub(crate) struct Lexer {
    syntax: Syntax,
    /// Where an unfinished `/*` is.
    pub(crate) open_comment: Option<Span>,
    /// ca65's `.feature string_escapes`.
    pub(crate) escapes: bool,
}

impl Lexer {
    pub(crate) fn new(syntax: Syntax) -> Self {
        Self {
            syntax,
            open_comment: None,
            escapes: false,
        }
    }

    pub(crate) fn tokens(&mut self, line: &str, place: Span) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let (mut at, mut gap) = (0, 0u8);
        while let Some(first) = line[at..].chars().next() {
            let rest = &line[at..];
            if self.open_comment.is_some() {
                let Some(end) = rest.find("*/") else { break };
                self.open_comment = None;
                (at, gap) = (at + end + 2, 1);
            } else if rest.starts_with("/*") {
                self.open_comment = Some(place.with(at..at + 2));
                at += 2;
            } else if first == ';' || (self.syntax == Syntax::Xa && rest.starts_with("//")) {
                break;
            } else if first.is_whitespace() {
                gap = gap.saturating_add(if first == '\t' { 2 } else { 1 });
                at += first.len_utf8();
            } else {
                let (kind, length) = self.token(rest, tokens.last());
                tokens.push(Token {
                    kind,
                    text: rest[..length].into(),
                    span: place.with(at..at + length),
                    gap,
                });
                (at, gap) = (at + length, 0);
            }
        }
        tokens
    }

    /// The kind and length of the token that `text` starts with.
    fn token(&self, text: &str, previous: Option<&Token>) -> (Kind, usize) {
        use Syntax::{Ca65, Xa};
        let word = 1 + text
            .bytes()
            .skip(1)
            .take_while(|&c| c.is_ascii_alphanumeric() || c == b'_')
            .count();
        // Where a value is due, xa's `%` and `&` start numbers. Elsewhere they are operators.
        let value_is_due = || {
            previous.is_none_or(|token| match token.kind {
                Kind::Name => Cpu::having(&token.text).is_some(),
                Kind::Keyword => true,
                Kind::Punctuation => !token.is_any(&[")", "]"]),
                _ => false,
            })
        };
        match (self.syntax, text.as_bytes()) {
            (_, [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..]) => (Kind::Name, word),
            (_, [b'.', b'a'..=b'z' | b'A'..=b'Z', ..]) => (Kind::Keyword, word),
            (Xa, [b'.', b'(' | b')', ..]) => (Kind::Keyword, 2),
            (Xa, [b'#', b'a'..=b'z' | b'A'..=b'Z', ..]) if previous.is_none() => {
                (Kind::Keyword, word)
            }
            (_, [b'$', ..]) if word > 1 => (number(&text[1..word], 16), word),
            (_, [b'%', b'0'..=b'9', ..]) if self.syntax == Ca65 || value_is_due() => {
                (number(&text[1..word], 2), word)
            }
            (Xa, [b'@', b'0'..=b'9', ..]) => (number(&text[1..word], 8), word),
            (Xa, [b'&', b'0'..=b'9', ..]) if value_is_due() => (number(&text[1..word], 8), word),
            (_, [b'@', ..]) if word > 1 => (Kind::Name, word),
            (_, [b'0'..=b'9', ..]) => (unprefixed_number(&text[..word]), word),
            (Ca65, [b':', sign @ (b'+' | b'-'), ..]) => {
                let count = text.bytes().skip(1).take_while(|c| c == sign).count();
                let direction = if *sign == b'+' { 1 } else { -1 };
                (Kind::Unnamed(direction * count as i64), 1 + count)
            }
            (_, [b'\'', rest @ ..]) if let Some(character) = self.character(rest, previous) => {
                character
            }
            (_, [b'"' | b'\'', ..]) => self.string(text),
            (Ca65, [b':', b':' | b'=', ..]) => (Kind::Punctuation, 2),
            _ => punctuation(text),
        }
    }

    /// The character constant that a single quote and `rest` make, if they are not a string.
    fn character(&self, rest: &[u8], previous: Option<&Token>) -> Option<(Kind, usize)> {
        let is_immediate = previous.is_some_and(|token| token.is("#"));
        let length = match (self.syntax, rest) {
            (Syntax::Ca65, [b' '..=b'~', b'\'', ..]) => 3,
            (Syntax::Xa, [b'\'', b'\'', after @ ..]) if ends_operand(after) => 3,
            // MOS leaves out the closing quote: LDA #'A
            (Syntax::Xa, [b' '..=b'~', after @ ..])
                if ends_operand(after) && (is_immediate || !after.contains(&b'\'')) =>
            {
                2
            }
            _ => return None,
        };
        Some((Kind::Number(rest[0].into()), length))
    }

    fn string(&self, text: &str) -> (Kind, usize) {
        let quote = text.as_bytes()[0];
        let mut bytes = Vec::new();
        let mut rest = &text.as_bytes()[1..];
        loop {
            let (byte, length) = match (self.syntax, rest) {
                (_, []) => {
                    return (
                        Kind::Bad("this string has no closing quote".into()),
                        text.len(),
                    );
                }
                (Syntax::Xa, [b'\'', b'\'', ..]) if quote == b'\'' => (quote, 2),
                (_, [c, ..]) if *c == quote => break,
                (Syntax::Xa, [b'^', c, ..]) if *c != b'\'' => (caret_escape(*c), 2),
                (_, [b'\\', escape @ ..]) if self.escapes => match backslash_escape(escape) {
                    Some(escape) => escape,
                    None => {
                        return (
                            Kind::Bad("this string has an unknown escape".into()),
                            text.len(),
                        );
                    }
                },
                (_, [c, ..]) => (*c, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
        (Kind::String(bytes.into()), text.len() - rest.len() + 1)
    }
}

fn ends_operand(rest: &[u8]) -> bool {
    rest.first()
        .is_none_or(|c| !c.is_ascii_alphanumeric() && *c != b'\'')
}

fn unprefixed_number(text: &str) -> Kind {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => number(&text[2..], 16),
        [.., b'h' | b'H'] => number(&text[..text.len() - 1], 16),
        _ => number(text, 10),
    }
}

fn number(digits: &str, radix: u32) -> Kind {
    match u32::from_str_radix(digits, radix) {
        Ok(value) => Kind::Number(value.into()),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
            Kind::Bad("this number does not fit in 32 bits".into())
        }
        Err(_) => Kind::Bad(
            match radix {
                2 => "this is not a binary number",
                8 => "this is not an octal number",
                10 => "this is not a decimal number, and a hexadecimal one starts with `$`",
                _ => "this is not a hexadecimal number",
            }
            .into(),
        ),
    }
}

/// xa writes control characters as `^M`.
fn caret_escape(c: u8) -> u8 {
    if matches!(c, b'^' | b'"') {
        c
    } else {
        c & 0x1F
    }
}

/// The byte that a backslash and `rest` stand for, and the length of the escape.
fn backslash_escape(rest: &[u8]) -> Option<(u8, usize)> {
    match rest {
        [b'n', ..] => Some((b'\n', 2)),
        [b'r', ..] => Some((b'\r', 2)),
        [b't', ..] => Some((b'\t', 2)),
        [c @ (b'\\' | b'"' | b'\''), ..] => Some((*c, 2)),
        [b'x', high, low, ..] => {
            let digit = |c: &u8| char::from(*c).to_digit(16);
            Some(((digit(high)? * 16 + digit(low)?) as u8, 4))
        }
        _ => None,
    }
}

fn punctuation(text: &str) -> (Kind, usize) {
    const PAIRS: [&str; 9] = ["<<", ">>", "<=", ">=", "<>", "&&", "||", "==", "!="];
    if PAIRS.iter().any(|pair| text.starts_with(pair)) {
        (Kind::Punctuation, 2)
    } else if text.as_bytes()[0].is_ascii_punctuation() {
        (Kind::Punctuation, 1)
    } else {
        (
            Kind::Bad("this character has no meaning outside a comment".into()),
            text.ceil_char_boundary(1),
        )
    }
}
