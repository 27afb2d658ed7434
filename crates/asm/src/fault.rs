//! Something wrong with the source, as the assembler passes it around.

use crate::diagnostic::Wish;
use crate::lexer::Name;
use crate::limits;
use crate::source::{FileId, Span};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<Fault>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Warning,
    Error,
    /// An error that assembly can't go on from.
    Fatal,
}

/// One mistake that shows in many places, and is told once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    /// A word of the source is no symbol, instruction or directive.
    Unknown(Name),
    MonitorNames,
    Processor,
    Linker,
    Colons,
    /// Curly quotes and the like.
    Lookalikes,
    /// The same lines of a file define their symbols again.
    ReadTwice(FileId),
    /// The place is in a macro or a repeat.
    Place(Span),
}

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) severity: Severity,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    /// Other places that have a part in it, and what to say of each.
    pub(crate) related: Vec<(Span, &'static str)>,
    pub(crate) cause: Option<Cause>,
    /// How many other places have the same fault.
    pub(crate) more: usize,
    /// The first of those, for an editor to mark.
    pub(crate) others: Vec<Fault>,
    pub(crate) wish: Option<Wish>,
}

pub(crate) fn error(span: Span, message: impl Into<String>) -> Box<Fault> {
    Fault::new(Severity::Error, span, message)
}

pub(crate) fn warning(span: Span, message: impl Into<String>) -> Box<Fault> {
    Fault::new(Severity::Warning, span, message)
}

pub(crate) fn fatal(span: Span, message: impl Into<String>) -> Box<Fault> {
    Fault::new(Severity::Fatal, span, message)
}

/// The message for going past [`limits::NESTING`]. `subject` ends with the verb, as in "scopes nest".
pub(crate) fn too_deep(subject: &str) -> String {
    format!("{subject} past the limit of {}", limits::NESTING)
}

impl Fault {
    pub(crate) fn new(severity: Severity, span: Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self {
            severity,
            span,
            message: message.into(),
            help: None,
            related: Vec::new(),
            cause: None,
            more: 0,
            others: Vec::new(),
            wish: None,
        })
    }

    pub(crate) fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn cause(mut self: Box<Self>, cause: Cause) -> Box<Self> {
        self.cause = Some(cause);
        self
    }

    pub(crate) fn wish(mut self: Box<Self>, wish: Wish) -> Box<Self> {
        self.wish = Some(wish);
        self
    }

    pub(crate) fn see(mut self: Box<Self>, span: Span, label: &'static str) -> Box<Self> {
        self.related.push((span, label));
        self
    }

    /// Suggests the candidate most like a misspelt word, if any is close.
    pub(crate) fn suggest<'a>(
        self: Box<Self>,
        word: &str,
        candidates: impl Iterator<Item = &'a str>,
    ) -> Box<Self> {
        const LONGEST: usize = 40;
        let word = word.to_ascii_lowercase();
        let tolerance = word.len().div_ceil(4).min(3);
        let sorted = |word: &str| {
            let mut letters = word.as_bytes().to_vec();
            letters.sort_unstable();
            letters
        };
        let candidates: Vec<&str> = candidates.take(limits::CANDIDATES + 1).collect();
        if word.len() > LONGEST || candidates.len() > limits::CANDIDATES {
            return self;
        }
        let nearest = candidates
            .into_iter()
            .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
            .filter_map(|candidate| {
                let lower = candidate.to_ascii_lowercase();
                let distance = strsim::osa_distance(&word, &lower);
                // Among equals, swapped letters are the likeliest slip.
                (distance <= tolerance && distance < word.len())
                    .then(|| (distance, sorted(&word) != sorted(&lower), candidate))
            })
            .min();
        match nearest {
            Some((.., candidate)) => self.help(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }
}
