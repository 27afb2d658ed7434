//! The text of the files being assembled, and places in it.

use std::ops::{Index, Range};
use std::path::PathBuf;
use std::sync::Arc;

use crate::syntax::Syntax;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(u32);

/// Some bytes of one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) file: FileId,
    /// Counted from 0.
    pub(crate) line: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// From here to the end of `last`, unless an expansion took that from elsewhere.
    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            end: if self.shares_line(last) {
                self.end.max(last.end)
            } else {
                self.end
            },
            ..self
        }
    }

    pub(crate) fn shares_line(self, other: Self) -> bool {
        (self.file, self.line) == (other.file, other.line)
    }

    pub(crate) fn with(self, bytes: Range<usize>) -> Self {
        Self {
            start: bytes.start as u32,
            end: bytes.end as u32,
            ..self
        }
    }

    pub(crate) fn line_number(self) -> usize {
        self.line as usize + 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SourceFile {
    pub(crate) path: PathBuf,
    /// The path, as it is shown.
    pub(crate) name: Arc<str>,
    pub(crate) syntax: Syntax,
    pub(crate) lines: Vec<Box<str>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<SourceFile>);

impl Sources {
    pub(crate) fn add(&mut self, path: PathBuf, text: &str, syntax: Syntax) -> FileId {
        let name = printable(&path.to_string_lossy()).into();
        self.0.push(SourceFile {
            path,
            name,
            syntax,
            lines: text.lines().map(Box::from).collect(),
        });
        FileId(self.0.len() as u32 - 1)
    }

    pub(crate) fn named(&self, name: &str) -> Option<&SourceFile> {
        self.0.iter().find(|file| &*file.name == name)
    }

    /// The whole line that a span lies in.
    pub(crate) fn line(&self, span: Span) -> &str {
        self[span.file]
            .lines
            .get(span.line as usize)
            .map_or("", |line| line)
    }
}

impl Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.0[file.0 as usize]
    }
}

/// Text with nothing in it that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' => c,
        '\x0C' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
