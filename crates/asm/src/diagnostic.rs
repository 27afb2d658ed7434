//! Errors and warnings as users see them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::fault::{Fault, Severity};
use crate::opcodes::Cpu;
use crate::reading::Reading;
use crate::source::{Place, Sources, Span, printable};
use crate::syntax::Syntax;

/// How diagnostics are rendered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Text alone, as `Display` gives.
    Plain,
    /// With ANSI colours, for a terminal.
    Coloured,
}

/// An option that might be what the user wants. A front end knows how it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// Read it in this dialect.
    Syntax(Syntax),
    /// Allow these instructions.
    Cpu(Cpu),
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    is_error: bool,
    message: String,
    help: Option<String>,
    /// Where it is, then any related places.
    excerpts: Vec<Excerpt>,
    /// How many other places have the same fault.
    more: usize,
    /// The first of those, if the source was analysed.
    others: Vec<Diagnostic>,
    pub(crate) wish: Option<Wish>,
}

/// A line of source with part of it marked.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    file: Arc<str>,
    line: usize,
    text: String,
    marked: Range<usize>,
    label: Option<&'static str>,
}

impl Excerpt {
    fn new(sources: &Sources, span: Span, label: Option<&'static str>) -> Self {
        let line = sources.line(span);
        let offset = |at: u32| printable(&line[..line.floor_char_boundary(at as usize)]).len();
        Self {
            file: sources[span.file].name.clone(),
            line: span.line_number(),
            text: printable(line),
            marked: offset(span.start)..offset(span.end),
            label,
        }
    }
}

impl Diagnostic {
    pub(crate) fn new(fault: &Fault, sources: &Sources) -> Self {
        let related = fault
            .related
            .iter()
            .map(|&(span, label)| Excerpt::new(sources, span, Some(label)));
        Self {
            is_error: fault.severity != Severity::Warning,
            message: printable(&fault.message),
            help: fault.help.as_deref().map(printable),
            excerpts: [Excerpt::new(sources, fault.span, None)]
                .into_iter()
                .chain(related)
                .collect(),
            more: fault.more,
            others: (fault.others.iter().map(|other| Self::new(other, sources))).collect(),
            wish: fault.wish,
        }
    }

    /// An error that has no place in any source.
    pub(crate) fn general(message: &str) -> Self {
        Self {
            is_error: true,
            message: printable(message),
            help: None,
            excerpts: Vec::new(),
            more: 0,
            others: Vec::new(),
            wish: None,
        }
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How it might be mended.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The file and the line, counted from 1. `None` if the main file could not be read.
    pub fn location(&self) -> Option<(&str, usize)> {
        self.excerpts
            .first()
            .map(|excerpt| (&*excerpt.file, excerpt.line))
    }

    /// The marked part of that line, in characters counted from 0.
    #[doc(hidden)]
    pub fn columns(&self) -> Option<Range<usize>> {
        Some(self.places().next()?.0.columns)
    }

    /// Where it is, and then any related places, with what to say of each.
    #[doc(hidden)]
    pub fn places(&self) -> impl Iterator<Item = (Place, &'static str)> {
        self.excerpts.iter().map(|excerpt| {
            let column = |at: usize| excerpt.text[..at].chars().count();
            let place = Place {
                file: excerpt.file.clone(),
                line: excerpt.line,
                columns: column(excerpt.marked.start)..column(excerpt.marked.end),
            };
            (place, excerpt.label.unwrap_or_default())
        })
    }

    /// Itself, and each other place that has the same fault.
    pub(crate) fn each(&self) -> impl Iterator<Item = Self> {
        let mut first = self.clone();
        let others = std::mem::take(&mut first.others);
        [first].into_iter().chain(others)
    }

    /// An option that would settle it.
    #[doc(hidden)]
    pub fn wish(&self) -> Option<Wish> {
        self.wish
    }

    /// Its message, its help, and what `advise` says of its wish.
    #[doc(hidden)]
    pub fn sentences(&self, advise: fn(Wish) -> String) -> Vec<String> {
        let all = [
            Some(self.message.clone()),
            self.help.clone(),
            self.wish.map(advise),
        ];
        all.into_iter().flatten().collect()
    }

    /// The message with its line of source and a caret, as rustc would show it.
    pub fn render(&self, style: Style) -> String {
        let level = if self.is_error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let snippets = self.excerpts.iter().map(|excerpt| {
            let kind = if excerpt.label.is_some() {
                AnnotationKind::Context
            } else {
                AnnotationKind::Primary
            };
            Snippet::source(&excerpt.text)
                .path(&*excerpt.file)
                .line_start(excerpt.line)
                .annotation(kind.span(excerpt.marked.clone()).label(excerpt.label))
        });
        let more = match self.more {
            0 => None,
            1 => Some("the same goes for 1 more place".into()),
            more => Some(format!("the same goes for {more} more places")),
        };
        let report = Group::with_title(level.primary_title(&self.message))
            .elements(snippets)
            .elements(more.map(|more: String| Level::NOTE.message(more)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        match style {
            Style::Plain => Renderer::plain().render(&[report]),
            Style::Coloured => Renderer::styled().render(&[report]),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style::Plain))
    }
}

/// Why a source did not assemble: every error in it, and any warnings.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.render(Style::Plain))]
pub struct Errors {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) reading: Option<Reading>,
}

impl Errors {
    /// One error, of a source that was not read in any dialect.
    pub(crate) fn only(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostics: vec![diagnostic],
            reading: None,
        }
    }

    /// The dialect in which the main file was read, if it was.
    #[doc(hidden)]
    pub fn syntax(&self) -> Option<Syntax> {
        self.reading.as_ref().map(|reading| reading.syntax)
    }

    /// Which dialect was taken and why, if the user would not have expected it.
    #[doc(hidden)]
    pub fn syntax_note(&self) -> Option<&str> {
        self.reading.as_ref()?.note.as_deref()
    }

    /// The errors and warnings, in the order of the source.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// All of them, with blank lines between and no newline at the end.
    pub fn render(&self, style: Style) -> String {
        let each: Vec<String> = self
            .diagnostics
            .iter()
            .map(|diagnostic| diagnostic.render(style))
            .collect();
        each.join("\n\n")
    }
}

/// As `Display`, so that `unwrap` in a test or a build script shows the source.
impl fmt::Debug for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
