//! Splits a line into tokens.
//!
//! Lexing never fails, because the line may be in a false `.if` or end in a MOS comment, which has
//! no semicolon. Nonsense becomes a [`Kind::Bad`] token, reported if the parser meets it.

use std::rc::Rc;

use crate::dialect::{Dialect, Escapes};
use crate::fault::Fault;
use crate::limits;
use crate::opcodes::Cpu;
use crate::source::Span;

pub(crate) type Name = Rc<str>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A symbol, mnemonic, macro or register.
    Name,
    /// A directive, such as `.byte`, `#define` or `db`, but also `.mod` or `.strlen`.
    Keyword,
    Number(i64),
    /// `'A'`, where that is no string.
    Character(u8),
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

    pub(crate) fn is_register(&self) -> bool {
        self.is_any(&["a", "x", "y"])
    }

    /// Whether it is a byte written with more than two hexadecimal digits, as `$0040` is.
    pub(crate) fn is_padded_byte(&self) -> bool {
        matches!(self.kind, Kind::Number(0..=0xFF)) && is_long_hexadecimal(&self.text)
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

/// Whether some text is `$` and more than two digits.
pub(crate) fn is_long_hexadecimal(text: &str) -> bool {
    let digits = text.strip_prefix('$').unwrap_or_default();
    digits.len() > 2 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Where a token begins.
pub(crate) struct Ahead<'a> {
    /// The rest of the line.
    pub(crate) text: &'a str,
    /// The length of its first character, with the letters and digits after it.
    pub(crate) word: usize,
    pub(crate) previous: Option<&'a Token>,
    pub(crate) gap: u8,
}

impl Ahead<'_> {
    /// The number that follows a prefix of one character.
    pub(crate) fn number(&self, radix: u32) -> (Kind, usize) {
        (number(&self.text[1..self.word], radix), self.word)
    }

    /// `'c'`, in which any character stands for itself.
    pub(crate) fn character(&self) -> Option<(Kind, usize)> {
        match self.text.as_bytes() {
            [b'\'', character @ b' '..=b'~', b'\'', ..] => Some((Kind::Character(*character), 3)),
            _ => None,
        }
    }

    /// Where a value is due, `%` and `&` may start numbers. Elsewhere they are operators.
    pub(crate) fn value_is_due(&self) -> bool {
        self.previous.is_none_or(|token| match token.kind {
            Kind::Name => Cpu::having(&token.text).is_some(),
            Kind::Keyword => true,
            Kind::Punctuation => !token.is_any(&[")", "]"]),
            _ => false,
        })
    }
}

/// Splits lines, one after another.
#[derive(Clone, Debug)]
pub(crate) struct Lexer {
    pub(crate) dialect: &'static Dialect,
    /// Where an unfinished `/*` is.
    pub(crate) open_comment: Option<Span>,
    /// ca65's `.feature string_escapes`.
    pub(crate) escapes: bool,
}

impl Lexer {
    pub(crate) fn new(dialect: &'static Dialect) -> Self {
        Self {
            dialect,
            open_comment: None,
            escapes: false,
        }
    }

    pub(crate) fn tokens(&mut self, line: &str, place: Span) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let (mut at, mut gap) = (0, 0u8);
        while let Some(first) = line[at..].chars().next() {
            let text = &line[at..];
            if self.open_comment.is_some() {
                let Some(end) = text.find("*/") else { break };
                self.open_comment = None;
                (at, gap) = (at + end + 2, 1);
            } else if first.is_whitespace() {
                gap = gap.saturating_add(if first == '\t' { 2 } else { 1 });
                at += first.len_utf8();
            } else if self.dialect.has_c_lines && text.starts_with("/*") {
                self.open_comment = Some(place.with(at..at + 2));
                at += 2;
            } else if self.dialect.comments.iter().any(|it| text.starts_with(it)) {
                break;
            } else {
                let is_of_word = |&c: &u8| c.is_ascii_alphanumeric() || c == b'_';
                let ahead = Ahead {
                    text,
                    word: 1 + text.bytes().skip(1).take_while(is_of_word).count(),
                    previous: tokens.last(),
                    gap,
                };
                let own = (self.dialect.token)(&ahead);
                let (kind, length) = own.unwrap_or_else(|| self.common_token(&ahead));
                tokens.push(Token {
                    kind,
                    text: text[..length].into(),
                    span: place.with(at..at + length),
                    gap,
                });
                (at, gap) = (at + length, 0);
            }
        }
        if let Some(at) = (self.dialect.undotted)(&tokens) {
            tokens[at].kind = Kind::Keyword;
        }
        tokens
    }

    /// The place, text and tokens of each line of a file, but for any that is too long. `start` is
    /// the file's first line.
    pub(crate) fn lines(
        mut self,
        lines: &[Box<str>],
        start: Span,
    ) -> impl Iterator<Item = (Span, &str, Vec<Token>)> {
        let short = (0..)
            .zip(lines)
            .filter(|(_, text)| text.len() <= limits::LINE_LENGTH);
        short.map(move |(line, text)| {
            let place = Span { line, ..start };
            (place, &**text, self.tokens(text, place))
        })
    }

    /// The kind and length of a token that every dialect spells alike.
    fn common_token(&self, ahead: &Ahead) -> (Kind, usize) {
        let Ahead { text, word, .. } = *ahead;
        match text.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Kind::Name, word),
            [b'.', b'a'..=b'z' | b'A'..=b'Z', ..] => (Kind::Keyword, word),
            [b'$', ..] if word > 1 => ahead.number(16),
            [b'%', b'0'..=b'9', ..] if ahead.value_is_due() => ahead.number(2),
            [b'@', ..] if word > 1 => (Kind::Name, word),
            [b'0'..=b'9', ..] => (unprefixed_number(&text[..word]), word),
            [b'"' | b'\'', ..] => self.string(text),
            _ => punctuation(text),
        }
    }

    fn string(&self, text: &str) -> (Kind, usize) {
        let bad = |why: &str| (Kind::Bad(why.into()), text.len());
        let (quote, style) = (text.as_bytes()[0], self.dialect.escapes);
        let doubles = style == Escapes::Doubled || style == Escapes::Caret && quote == b'\'';
        let has_backslashes = style == Escapes::Backslash || self.escapes;
        let mut bytes = Vec::new();
        let mut rest = &text.as_bytes()[1..];
        loop {
            let (byte, length) = match rest {
                [] => return bad("this string has no closing quote"),
                [one, two, ..] if doubles && [*one, *two] == [quote; 2] => (quote, 2),
                [c, ..] if *c == quote => break,
                [b'^', c, ..] if style == Escapes::Caret && *c != b'\'' => (caret_escape(*c), 2),
                [b'\\', escape @ ..] if has_backslashes => match backslash_escape(escape) {
                    Some(escape) => escape,
                    None => return bad("this string has an unknown escape"),
                },
                [c, ..] => (*c, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
        (Kind::String(bytes.into()), text.len() - rest.len() + 1)
    }
}

fn unprefixed_number(text: &str) -> Kind {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => number(&text[2..], 16),
        [.., b'h' | b'H'] => number(&text[..text.len() - 1], 16),
        _ => number(text, 10),
    }
}

pub(crate) fn number(digits: &str, radix: u32) -> Kind {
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
        let character = text.chars().next().unwrap_or_default();
        let (name, code) = (character.escape_debug(), u32::from(character));
        let advice = match plain_twin(character) {
            Some(twin) => format!("; write a plain `{twin}`"),
            None => String::new(),
        };
        let why = format!("`{name}` (U+{code:04X}) has no meaning outside a comment{advice}");
        (Kind::Bad(why.into()), character.len_utf8())
    }
}

/// What was typed, if a word processor or a web page has made this character of it.
pub(crate) fn plain_twin(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' | '″' | '«' | '»' => "\"",
        '‘' | '’' | '‚' | '′' | '´' => "'",
        '‐' | '‑' | '‒' | '–' | '—' | '−' => "-",
        '…' => "...",
        '×' | '∗' => "*",
        '÷' => "/",
        _ => return None,
    })
}
