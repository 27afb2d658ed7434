//! What an editor can ask about a source, whether or not it assembles.

mod completion;
mod hover;
mod mnemonic;
mod rename;

use std::sync::Arc;

use crate::assembler::Assembler;
use crate::diagnostic::Diagnostic;
use crate::dialect::{CA65, Dialect};
use crate::lexer::{Lexer, Token};
use crate::library::is_built_in;
use crate::listing::ListedLine;
use crate::opcodes::{Cpu, Opcode};
use crate::source::{Place, Sources, Span};
use crate::symbols::ScopeId;
use crate::syntax::Syntax;

pub use completion::Completion;
pub use hover::Hover;
pub use rename::Refusal;

/// A place between two characters.
#[derive(Clone, Copy, Debug)]
pub struct Caret<'a> {
    /// One of [`Analysis::files`].
    pub file: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 0.
    pub column: usize,
}

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Meaning {
    Label,
    Constant,
    Variable,
    /// A scope, a structure or an enumeration.
    Scope,
    Macro,
    Define,
    /// A parameter or a `.local` of a macro, or the counter of a repeat.
    Parameter,
    /// An included file.
    File,
    Instruction,
    Directive,
}

/// Something that the source has named.
#[derive(Clone, Debug)]
pub struct Named {
    /// As it is written, with no scopes.
    pub name: String,
    /// What it is.
    pub meaning: Meaning,
    /// For a variable, the last value.
    pub value: Option<i64>,
    /// Where it is first defined. `None` if that was before assembly began.
    pub(crate) span: Option<Span>,
    pub(crate) scope: ScopeId,
    /// The scope that it names.
    pub(crate) inner: Option<ScopeId>,
    /// The line that closes that scope, or the body of a macro.
    pub(crate) end: Option<Span>,
}

/// A name, where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Occurrence {
    pub(crate) span: Span,
    /// An index into [`Analysis::named`].
    pub(crate) named: usize,
}

/// What holds from the end of one line on.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) from: Span,
    pub(crate) dialect: &'static Dialect,
    pub(crate) cpu: Cpu,
    pub(crate) scope: ScopeId,
    pub(crate) locals: ScopeId,
}

/// A line of an outline.
#[derive(Clone, Debug)]
pub struct Heading<'a> {
    /// What is defined there.
    pub named: &'a Named,
    /// Where its name is.
    pub place: Place,
    /// The line that ends its block, or else its own.
    pub last_line: usize,
}

/// All that is known of a source and what it includes.
#[derive(Default)]
pub struct Analysis {
    /// The errors and warnings. One that has several places is here for each.
    pub diagnostics: Vec<Diagnostic>,
    /// The dialect that the main file was read in.
    pub syntax: Option<Syntax>,
    /// Each line that has an address. A line with an error may have taken no room.
    pub lines: Vec<ListedLine>,
    pub(crate) options: Assembler,
    pub(crate) sources: Sources,
    pub(crate) named: Vec<Named>,
    /// In order.
    pub(crate) occurrences: Vec<Occurrence>,
    /// Each mnemonic that was assembled.
    pub(crate) instructions: Vec<(Span, Opcode)>,
    pub(crate) contexts: Vec<Context>,
    /// The parent of each scope.
    pub(crate) parents: Vec<Option<ScopeId>>,
}

impl Analysis {
    /// The files that were read as source, the main one first. The built-in ones are left out.
    pub fn files(&self) -> impl Iterator<Item = &Arc<str>> {
        let names = self.sources.iter().map(|(_, file)| &file.name);
        names.filter(|name| !is_built_in(name))
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, file: &str, line: usize) -> &str {
        let text = (self.sources.named(file)).and_then(|it| it.lines.get(line.checked_sub(1)?));
        text.map_or("", |text| text)
    }

    /// Where the name at the caret is defined. For a built-in file, that is where it is included.
    pub fn definition(&self, caret: Caret) -> Option<Place> {
        let span = self.named[self.occurrence_at(caret)?.named].span?;
        let includes_it = |it: &&Occurrence| {
            let named = &self.named[it.named];
            named.meaning == Meaning::File && named.span == Some(span.file.start())
        };
        Some(self.sources.place(match self.is_built_in(span) {
            true => self.occurrences.iter().find(includes_it)?.span,
            false => span,
        }))
    }

    /// Everywhere that the name at the caret is written.
    pub fn references(&self, caret: Caret, with_definition: bool) -> Vec<Place> {
        let Some(Occurrence { named, .. }) = self.occurrence_at(caret) else {
            return Vec::new();
        };
        let is_wanted = |span: &Span| with_definition || self.named[named].span != Some(*span);
        let spans = self.spans_of(named).filter(is_wanted);
        let spans = spans.filter(|&span| !self.is_built_in(span));
        spans.map(|span| self.sources.place(span)).collect()
    }

    /// What a file defines, in order, but for parameters and local labels.
    pub fn outline(&self, file: &str) -> Vec<Heading<'_>> {
        let Some(file) = self.sources.id(file) else {
            return Vec::new();
        };
        let dialect = self.context_at(file.start()).dialect;
        let in_file = self.occurrences.iter().filter(|it| it.span.file == file);
        let headings = in_file.filter_map(|&Occurrence { span, named }| {
            let named = &self.named[named];
            let is_minor = named.meaning == Meaning::Parameter || dialect.is_local(&named.name);
            let end = named.end.filter(|end| end.file == file).unwrap_or(span);
            (named.span == Some(span) && !is_minor).then(|| Heading {
                named,
                place: self.sources.place(span),
                last_line: end.max(span).line_number(),
            })
        });
        headings.collect()
    }

    fn is_built_in(&self, span: Span) -> bool {
        is_built_in(&self.sources[span.file].name)
    }

    fn spans_of(&self, named: usize) -> impl Iterator<Item = Span> {
        let own = self.occurrences.iter().filter(move |it| it.named == named);
        own.map(|it| it.span)
    }

    /// The caret, as a span with nothing in it.
    fn point(&self, caret: Caret) -> Option<Span> {
        let line = Span {
            line: caret.line.checked_sub(1)?.try_into().ok()?,
            ..self.sources.id(caret.file)?.start()
        };
        let before = self.sources.line(line).chars().take(caret.column);
        let at = before.map(char::len_utf8).sum();
        Some(line.with(at..at))
    }

    fn occurrence_at(&self, caret: Caret) -> Option<Occurrence> {
        let point = self.point(caret)?;
        let mut all = self.occurrences.iter().copied();
        all.find(|it| it.span.touches(point))
    }

    fn context_at(&self, point: Span) -> Context {
        let is_above = |it: &&Context| it.from.file == point.file && it.from.line <= point.line;
        let above = self.contexts.iter().filter(is_above);
        let nearest = above.max_by_key(|it| it.from.line).copied();
        nearest.unwrap_or(Context {
            from: point,
            dialect: self.syntax.map_or(&CA65, Dialect::of),
            cpu: self.options.cpu,
            scope: ScopeId::GLOBAL,
            locals: ScopeId::GLOBAL,
        })
    }

    /// The tokens of some text, if that were at the start of this line.
    fn tokens(&self, text: &str, line: Span) -> Vec<Token> {
        Lexer::new(self.context_at(line).dialect).tokens(text, line)
    }
}
