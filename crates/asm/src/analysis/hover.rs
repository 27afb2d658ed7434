//! What there is to say of the word at a place.

use super::{Analysis, Caret, Meaning, Named, mnemonic};
use crate::lexer::Kind;
use crate::opcodes::Cpu;
use crate::source::{Place, Span, printable};

/// Lines of the comment above a definition that are shown with it.
const COMMENT_LINES: usize = 12;

/// What there is to say of a word.
#[derive(Clone, Debug)]
pub struct Hover {
    /// The word.
    pub place: Place,
    /// Plain text, for a font of fixed width.
    pub text: String,
    /// The value of a name or a number.
    pub value: Option<i64>,
}

impl Named {
    /// In hex, as an address if it is a label's.
    pub fn shown_value(&self) -> Option<String> {
        Some(match (self.meaning, self.value?) {
            (Meaning::Label, address @ 0..) => format!("${address:04X}"),
            (_, value) => number(value),
        })
    }
}

fn number(value: i64) -> String {
    match value {
        ..0 => value.to_string(),
        0..=0xFF => format!("${value:02X} = {value} = %{value:08b}"),
        _ => format!("${value:04X} = {value}"),
    }
}

impl Analysis {
    /// A name's value and definition, a number in other bases, or an instruction's flags and cycles.
    pub fn hover(&self, caret: Caret) -> Option<Hover> {
        let hover = |span, text, value| Hover {
            place: self.sources.place(span),
            text,
            value,
        };
        if let Some(found) = self.occurrence_at(caret) {
            let named = &self.named[found.named];
            return Some(hover(found.span, self.describe(named), named.value));
        }
        let point = self.point(caret)?;
        let tokens = self.tokens(self.sources.line(point), point);
        let mut touched = tokens.iter().filter(|token| token.span.touches(point));
        touched.find_map(|token| match token.kind {
            Kind::Number(value) => Some(hover(token.span, number(value), Some(value))),
            Kind::Name => Some(hover(token.span, self.instruction(token.span)?, None)),
            _ => None,
        })
    }

    /// The forms that a mnemonic was assembled in or, if it was not, all that it has.
    fn instruction(&self, span: Span) -> Option<String> {
        let (word, mut cpu) = (self.sources.text(span), self.context_at(span).cpu);
        let mut forms = Vec::new();
        for (_, form) in self.instructions.iter().filter(|it| it.0 == span) {
            forms.extend(Some(*form).filter(|form| !forms.contains(form)));
        }
        if forms.is_empty() {
            if cpu.instructions().forms(word).is_none() {
                cpu = Cpu::having(word)?;
            }
            let set = cpu.instructions();
            forms.extend(set.forms(word)?);
            forms.dedup_by_key(|form| form.mode);
        }
        Some(mnemonic::describe(cpu, &forms))
    }

    fn describe(&self, named: &Named) -> String {
        let name = &named.name;
        let headline = match (named.meaning, named.shown_value()) {
            (Meaning::File, _) => return name.clone(),
            (Meaning::Variable, Some(value)) => format!("{name} = {value}, when last set"),
            (_, Some(value)) => format!("{name} = {value}"),
            (Meaning::Scope, _) => format!("{name} is a scope"),
            (Meaning::Macro | Meaning::Define, _) => format!("{name} is a macro"),
            (Meaning::Parameter, _) => format!("{name} stands for something else in each use"),
            _ => format!("{name} has no value, because of an error"),
        };
        match named.span {
            Some(span) => format!("{headline}\n\n{}", self.quote(span)),
            None => format!("{headline}, given before assembly began"),
        }
    }

    /// A line, after the comment that is just above it.
    fn quote(&self, span: Span) -> String {
        let marks = self.context_at(span).dialect.comments;
        let is_comment = |line: &str| marks.iter().any(|it| line.trim().starts_with(it));
        let (above, rest) = self.sources[span.file].lines.split_at(span.line as usize);
        // The built-in files' comments are headings, each for many lines.
        let most = if self.is_built_in(span) {
            0
        } else {
            COMMENT_LINES
        };
        let comment = above
            .iter()
            .rev()
            .take(most)
            .take_while(|it| is_comment(it))
            .count();
        let lines = above[above.len() - comment..].iter().chain(rest.first());
        Vec::from_iter(lines.map(|line| printable(line.trim()))).join("\n")
    }
}
