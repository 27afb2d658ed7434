//! What a file's text shows of its dialect.
//!
//! ca65 and xa are told apart by a vote. Any other dialect needs a mark: a statement that it alone
//! has. Strings are never searched, and comments only for the name of 64tass.

use std::cmp::Ordering;

use super::ca65::{CA65, COLONLESS};
use super::easy6502::EASY6502;
use super::foreign::{self, ACME, DOUBLE_STAR, Foreign};
use super::tass::TASS;
use super::xa::XA;
use super::{Dialect, Directive, Labels, meaning, mtu};
use crate::lexer::{Kind, Lexer, Token};

use crate::opcodes::Cpu;
use crate::source::Span;
use crate::syntax::Syntax;

#[rustfmt::skip]
const ONLY_CA65: &[&str] = &[
    ".addr", ".asciiz", ".assert", ".code", ".define", ".endmacro", ".endproc", ".enum", ".export", ".import", ".incbin",
    ".mac", ".macpack", ".macro", ".proc", ".repeat", ".res", ".scope", ".segment", ".set", ".setcpu", ".struct", ".zeropage",
];
const ONLY_XA: &[&str] = &[
    ".aasc", ".asc", ".bin", ".block", ".dbyte", ".dsb", ".opt", ".wor",
];

/// Labels with no colon that are too many to be slips.
const HABIT: usize = 3;

/// The first place that shows a dialect, and how many do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark<T> {
    pub(crate) of: T,
    pub(crate) span: Span,
    count: usize,
}

/// How many lines point each way.
#[derive(Debug, Default)]
pub(crate) struct Marks {
    ca65: usize,
    xa: usize,
    /// `.feature` is how ca65 is told to take what would otherwise be marks of other dialects.
    has_feature: bool,
    /// With macros, any word might be the source's own.
    has_macros: bool,
    has_org: bool,
    labels_with_colons: usize,
    bare_labels: usize,
    /// The bare labels that a statement follows, so that they can't be misspelt instructions.
    sure_bare_labels: usize,
    /// Directives that begin with a dot or `#`, and those of them that 64tass lacks.
    dotted: usize,
    not_tass: usize,
    others: Vec<Mark<Syntax>>,
    /// A mark of 64tass that ca65 and xa would get past.
    hint_of_tass: Option<Span>,
    foreign: Vec<Mark<&'static Foreign>>,
    /// An operand such as `$0040`, which ACME makes absolute.
    padded_operand: Option<Span>,
}

impl Marks {
    /// `start` is the file's first line.
    pub(crate) fn of(lines: &[Box<str>], start: Span) -> Self {
        let mut marks = Self::default();
        for (place, text, tokens) in Lexer::new(&CA65).lines(lines, start) {
            marks.vote(&tokens);
            marks.seek_others(&tokens, text);
            marks.read_comment(text, tokens.last().map_or(place, |last| last.span));
        }
        marks
    }

    /// ca65 or xa, if the file leans either way.
    fn winner(&self) -> Option<Syntax> {
        match self.ca65.cmp(&self.xa) {
            _ if self.has_feature => Some(Syntax::Ca65),
            Ordering::Greater => Some(Syntax::Ca65),
            Ordering::Less => Some(Syntax::Xa),
            // One colon forgotten must be an error, not a change of dialect.
            Ordering::Equal => (self.bare_labels > self.labels_with_colons).then_some(Syntax::Xa),
        }
    }

    /// The table for the file: that of the dialect that the user has named, or else ca65's or xa's
    /// by the vote, or else its includer's.
    pub(crate) fn dialect(
        &self,
        named: Option<Syntax>,
        includer: &'static Dialect,
    ) -> &'static Dialect {
        let lacks_colons = self.bare_labels > self.labels_with_colons && self.sure_bare_labels > 0
            || self.sure_bare_labels >= HABIT
            || includer.syntax == Syntax::Ca65 && includer.labels != Labels::Nothing;
        match named.or(self.winner()).unwrap_or(includer.syntax) {
            Syntax::Ca65 if lacks_colons => &COLONLESS,
            syntax => Dialect::of(syntax),
        }
    }

    /// The dialect other than ca65 and xa that the file is marked as.
    pub(crate) fn marked(&self) -> Option<Mark<Syntax>> {
        let outweighs = |mark: &&Mark<Syntax>| match mark.of {
            Syntax::Tass => mark.count > self.not_tass,
            Syntax::Mtu => mark.count > self.ca65 + self.xa,
            _ => mark.count > self.dotted && !self.has_macros,
        };
        let marks = self.others.iter().filter(outweighs);
        let hint = self.hint_of_tass.filter(|_| self.not_tass == 0);
        let hinted = hint.map(|span| Mark::new(Syntax::Tass, span));
        let strongest = marks.max_by_key(|mark| mark.count).copied();
        strongest.or(hinted).filter(|_| !self.has_feature)
    }

    /// The commonest mark, even if it is outweighed.
    pub(crate) fn any(&self) -> Option<Mark<Syntax>> {
        let commonest = self.others.iter().max_by_key(|mark| mark.count);
        commonest.copied().or_else(|| self.marked())
    }

    /// The other dialects in which the file could just as well be written, if it is read as this one.
    pub(crate) fn rivals(&self, taken: Syntax) -> Vec<&'static Dialect> {
        let is_close = self.ca65 == self.xa && !self.has_feature;
        let is_plain = is_close && !self.has_org;
        let rivals = [
            (&COLONLESS, is_close && self.has_org),
            (&XA, is_plain),
            (
                &TASS,
                self.not_tass == 0 && (is_plain || taken == Syntax::Xa),
            ),
        ];
        let rivals = rivals.into_iter();
        rivals
            .filter(|(dialect, is_rival)| *is_rival && dialect.syntax != taken)
            .map(|(dialect, _)| dialect)
            .collect()
    }

    /// The dialect that we don't read, if the file is marked as one more than as any that we do.
    pub(crate) fn foreign(&self) -> Option<Mark<&'static str>> {
        let mark = self.foreign.iter().max_by_key(|mark| mark.count)?;
        let is_tass = |it: &Mark<Syntax>| it.of == Syntax::Tass && it.count > mark.count;
        let is_ours = self.has_feature || self.ca65 > mark.count || self.others.iter().any(is_tass);
        (!is_ours).then(|| Mark::new(mark.of.title, mark.span))
    }

    /// Whether a reading as one of ours could succeed, and be wrong.
    pub(crate) fn would_be_misread(&self) -> bool {
        self.foreign.iter().any(|mark| mark.of == DOUBLE_STAR)
    }

    /// The first operand that ACME would make a byte longer, unless the file can't be ACME's.
    pub(crate) fn doubt_of_acme(&self) -> Option<Mark<&'static str>> {
        let span = self.padded_operand.filter(|_| self.dotted == 0)?;
        Some(Mark::new(ACME.title, span))
    }

    fn vote(&mut self, line: &[Token]) {
        self.has_feature |= line.first().is_some_and(|first| first.is(".feature"));
        let statement = match line {
            [name, colon, rest @ ..] if is_label(name) && colon.is(":") => {
                self.labels_with_colons += 1;
                rest
            }
            [name, rest @ ..]
                if is_label(name) && rest.first().map_or(name.gap == 0, starts_statement) =>
            {
                self.bare_labels += 1;
                self.sure_bare_labels += usize::from(!rest.is_empty());
                rest
            }
            _ => line,
        };
        let is_ca65_token = |token: &Token| {
            matches!(token.kind, Kind::Unnamed(_))
                || token.is_any(&[":=", "::"])
                || is_cheap_local(token)
        };
        match statement {
            [first, ..] if first.is_any(ONLY_CA65) => self.ca65 += 1,
            [first, ..] if first.is_any(ONLY_XA) || first.is("#") => self.xa += 1,
            [first, second, ..]
                if (first.is("*") && second.is("=")) || (first.is(".") && second.is("(")) =>
            {
                self.xa += 1
            }
            _ if line.iter().any(is_ca65_token) => self.ca65 += 1,
            [first, rest @ ..]
                if is_mnemonic(first)
                    && rest
                        .array_windows()
                        .any(|[a, b]| a.is(":") && is_mnemonic(b)) =>
            {
                self.xa += 1
            }
            _ => {}
        }
    }

    fn seek_others(&mut self, line: &[Token], text: &str) {
        if foreign::is_double_star(line) {
            Mark::add(
                &mut self.foreign,
                DOUBLE_STAR,
                line[0].span.to(line[1].span),
            );
        }
        if line.first().is_some_and(|first| first.is("*")) && !XA.sets_address(line) {
            return;
        }
        let (label, statement) = split_label(line);
        let Some(first) = statement.first() else {
            return;
        };
        if let Some(span) = statement.iter().find_map(|token| mtu_number(token, text)) {
            Mark::add(&mut self.others, Syntax::Mtu, span);
        } else if is_mnemonic(first) {
            self.read_instruction(statement);
        } else if let Some((foreign, length)) = foreign::recognise(statement) {
            let span = first.span.to(statement[length - 1].span);
            Mark::add(&mut self.foreign, foreign, span);
        } else if let Some(syntax) = self.read_directive(label, statement) {
            let length = if first.is(".") { 2 } else { 1 };
            Mark::add(
                &mut self.others,
                syntax,
                first.span.to(statement[length - 1].span),
            );
        }
    }

    fn read_instruction(&mut self, statement: &[Token]) {
        if let [_, operand, ..] = statement
            && operand.is_padded_byte()
        {
            self.padded_operand.get_or_insert(operand.span);
        }
    }

    /// The dialect that a statement marks, if it is no instruction.
    fn read_directive(&mut self, label: &[Token], statement: &[Token]) -> Option<Syntax> {
        let (first, operands) = statement.split_first()?;
        let next = operands.first();
        let is_next = |texts: &[&str]| next.is_some_and(|next| next.is_any(texts));
        if first.kind == Kind::Keyword {
            return self.read_dotted(!label.is_empty(), first, next);
        }
        if first.is("#") && next.is_some_and(is_preprocessor) || first.is(".") && is_next(&["("]) {
            self.dotted += 1;
            self.not_tass += 1;
            self.has_macros |= is_next(&["define"]);
            return None;
        }
        let has_operand = next.is_some_and(|next| !next.is_any(&["=", ":=", ":"]));
        if first.is(".") && is_next(&["="]) {
            Some(Syntax::Mtu)
        } else if first.is_any(&["-", "+"]) && first.gap == 0 && next.is_none_or(is_mnemonic) {
            Some(Syntax::Tass)
        } else if has_operand && EASY6502.spells_directive(first) {
            Some(Syntax::Easy6502)
        } else if has_operand && first.is_any(&["org", "db", "dw", "ds", "include"])
            || first.is("macro") && !label.is_empty()
            || first.is("equ") && label.len() == 2
        {
            Some(Syntax::As65)
        } else {
            None
        }
    }

    fn read_dotted(
        &mut self,
        has_label: bool,
        word: &Token,
        next: Option<&Token>,
    ) -> Option<Syntax> {
        self.dotted += 1;
        self.has_org |= word.is(".org");
        self.has_macros |= word.is_any(&[".macro", ".mac", ".define"]);
        let is_ours = CA65.spells_directive(word) || meaning(CA65.assignments, word).is_some();
        let is_mark = match TASS.directive(word) {
            Some(Directive::ScopedMacro | Directive::LabelledProc) if !has_label => {
                self.not_tass += 1;
                false
            }
            Some(Directive::ScopedMacro) => true,
            Some(Directive::LabelledProc) => next.is_none(),
            Some(Directive::Text) if next.is_some() => {
                self.hint_of_tass.get_or_insert(word.span);
                false
            }
            Some(Directive::Bytes | Directive::Words | Directive::DoubleWords)
                if next.is_some_and(|next| next.is("?")) =>
            {
                true
            }
            Some(_) => !is_ours,
            // Any other word may be a macro of 64tass.
            None => {
                self.not_tass += usize::from(is_ours);
                word.is(".var")
            }
        };
        is_mark.then_some(Syntax::Tass)
    }

    /// `last` is the last token before it, or the start of the line.
    fn read_comment(&mut self, text: &str, last: Span) {
        const NAME: &[u8] = b"64tass";
        let start = last.end as usize;
        let mut words = text.as_bytes()[start..].windows(NAME.len());
        if let Some(at) = words.position(|word| word.eq_ignore_ascii_case(NAME)) {
            let span = last.with(start + at..start + at + NAME.len());
            self.hint_of_tass.get_or_insert(span);
        }
    }
}

impl<T: PartialEq> Mark<T> {
    fn new(of: T, span: Span) -> Self {
        Self { of, span, count: 1 }
    }

    fn add(marks: &mut Vec<Self>, of: T, span: Span) {
        match marks.iter_mut().find(|mark| mark.of == of) {
            Some(mark) => mark.count += 1,
            None => marks.push(Self::new(of, span)),
        }
    }
}

/// The tokens of a line's label, in any dialect, and the rest.
fn split_label(line: &[Token]) -> (&[Token], &[Token]) {
    line.split_at(match line {
        [name, ..] if name.kind != Kind::Name => 0,
        [_, colon, ..] if colon.is(":") => 2,
        [_, word, ..] if word.is("macro") => 1,
        [name, ..] if is_mnemonic(name) => 0,
        [_, word, ..] if word.kind == Kind::Keyword && word.gap > 0 => 1,
        // easy6502's directives are often in the first column.
        [name, next, ..]
            if EASY6502.spells_directive(name) && !is_mnemonic(next) && !next.is("equ") =>
        {
            0
        }
        [_, value, ..] if matches!(value.kind, Kind::Number(_) | Kind::String(_)) => 0,
        [name, ..] if name.gap == 0 => 1,
        _ => 0,
    })
}

/// Whether xa has a directive that is this word after `#`.
fn is_preprocessor(word: &Token) -> bool {
    let spellings = XA.directives.iter().flat_map(|(spellings, _)| *spellings);
    (spellings.filter_map(|spelling| spelling.strip_prefix('#'))).any(|rest| word.is(rest))
}

/// Where `X'1F` is, if it begins with this token of the line `text`.
fn mtu_number(token: &Token, text: &str) -> Option<Span> {
    let start = token.span.start as usize;
    match mtu::hexadecimal(&text[start..])? {
        (Kind::Number(_), length) => Some(token.span.with(start..start + length)),
        _ => None,
    }
}

fn is_mnemonic(token: &Token) -> bool {
    token.kind == Kind::Name && Cpu::having(&token.text).is_some()
}

fn is_label(token: &Token) -> bool {
    token.kind == Kind::Name && !is_mnemonic(token)
}

/// `@loop`, but not MOS's octal `@17`.
fn is_cheap_local(token: &Token) -> bool {
    matches!(token.text.as_bytes(), [b'@', next, ..] if !next.is_ascii_digit())
}

fn starts_statement(token: &Token) -> bool {
    token.kind == Kind::Keyword || token.is("*") || is_mnemonic(token)
}
