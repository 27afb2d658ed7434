//! The text of the files being assembled, and places in it.

use std::ops::{Index, Range};
use std::path::PathBuf;
use std::sync::Arc;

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

/// Part of a line, as an editor is told of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its file.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 0.
    pub columns: Range<usize>,
}

impl FileId {
    /// How many files were read before it.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The start of the file.
    pub(crate) fn start(self) -> Span {
        Span {
            file: self,
            ..Span::default()
        }
    }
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

    /// Whether a point is in it, or at either end.
    pub(crate) fn touches(self, point: Self) -> bool {
        self.shares_line(point) && (self.start..=self.end).contains(&point.start)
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
    pub(crate) lines: Arc<[Box<str>]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<SourceFile>);

impl Sources {
    pub(crate) fn add(&mut self, path: PathBuf, text: &str) -> FileId {
        let name = printable(&path.to_string_lossy()).into();
        self.0.push(SourceFile {
            path,
            name,
            lines: text.lines().map(Box::from).collect(),
        });
        FileId(self.0.len() as u32 - 1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).map(FileId).zip(&self.0)
    }

    pub(crate) fn id(&self, name: &str) -> Option<FileId> {
        let found = self.iter().find(|(_, file)| &*file.name == name);
        found.map(|(id, _)| id)
    }

    pub(crate) fn named(&self, name: &str) -> Option<&SourceFile> {
        Some(&self[self.id(name)?])
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        let line = self.line(span);
        let column = |at: u32| {
            line[..line.floor_char_boundary(at as usize)]
                .chars()
                .count()
        };
        Place {
            file: self[span.file].name.clone(),
            line: span.line_number(),
            columns: column(span.start)..column(span.end),
        }
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        let bytes = span.start as usize..span.end as usize;
        self.line(span).get(bytes).unwrap_or_default()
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
        &self.0[file.index()]
    }
}

/// Text with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' => c,
        '\x0C' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
