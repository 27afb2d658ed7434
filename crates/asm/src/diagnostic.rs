//! Errors and warnings as users see them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::fault::{Fault, Severity};
use crate::source::{Sources, Span, printable};

/// How diagnostics are rendered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Text alone, as `Display` gives.
    Plain,
    /// With ANSI colours, for a terminal.
    Coloured,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    is_error: bool,
    message: String,
    help: Option<String>,
    /// Where it is, then any related places.
    excerpts: Vec<Excerpt>,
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
        }
    }

    /// An error that has no place in any source.
    pub(crate) fn general(message: &str) -> Self {
        Self {
            is_error: true,
            message: printable(message),
            help: None,
            excerpts: Vec::new(),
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
        let report = Group::with_title(level.primary_title(&self.message))
            .elements(snippets)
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
pub struct Errors(pub(crate) Vec<Diagnostic>);

impl Errors {
    /// The errors and warnings, in the order of the source.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// All of them, with blank lines between and no newline at the end.
    pub fn render(&self, style: Style) -> String {
        let each: Vec<String> = self
            .0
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
