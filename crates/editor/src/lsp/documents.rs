//! The texts that are open in the editor, laid over the disk.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use kim1_desk::{Files, Kind, Stat, Stream};
use lsp_types::{Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::columns::Encoding;
use super::uri;

pub(super) struct Document {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
    text: String,
    /// The bytes of each line, without its end.
    lines: Vec<Range<usize>>,
    /// How many texts there had been, of any document, when it got this one.
    edition: u64,
}

impl Document {
    /// Counted from 0.
    pub(super) fn line(&self, line: usize) -> &str {
        (self.lines.get(line)).map_or("", |bytes| &self.text[bytes.clone()])
    }

    fn find_lines(&mut self) {
        let (text, mut start) = (&self.text, 0);
        self.lines.clear();
        for (end, _) in text.match_indices(['\r', '\n']) {
            if end >= start {
                self.lines.push(start..end);
                start = end + 1 + usize::from(text[end..].starts_with("\r\n"));
            }
        }
        self.lines.push(start..text.len());
    }

    fn offset(&self, at: Position, encoding: Encoding) -> usize {
        let line = at.line as usize;
        let before = encoding.before(self.line(line), at.character);
        (self.lines.get(line)).map_or(self.text.len(), |bytes| bytes.start + before.len())
    }

    fn apply(&mut self, change: TextDocumentContentChangeEvent, encoding: Encoding) {
        let bytes = change.range.map_or(0..self.text.len(), |range| {
            let start = self.offset(range.start, encoding);
            start..self.offset(range.end, encoding).max(start)
        });
        self.text.replace_range(bytes, &change.text);
        self.find_lines();
    }
}

pub(super) struct Documents<'a> {
    disk: &'a dyn Files,
    /// By resolved path, since an include may spell it otherwise than the client does.
    open: BTreeMap<PathBuf, Document>,
    editions: u64,
}

impl<'a> Documents<'a> {
    pub(super) fn new(disk: &'a dyn Files) -> Self {
        Documents {
            disk,
            open: BTreeMap::new(),
            editions: 0,
        }
    }

    pub(super) fn get(&self, path: &Path) -> Option<&Document> {
        self.open.get(&self.resolve(path))
    }

    pub(super) fn add(&mut self, item: TextDocumentItem) {
        self.editions += 1;
        let path = self.resolve(&uri::to_path(&item.uri));
        let mut document = Document {
            uri: item.uri,
            version: item.version,
            text: item.text,
            lines: Vec::new(),
            edition: self.editions,
        };
        document.find_lines();
        self.open.insert(path, document);
    }

    pub(super) fn change(
        &mut self,
        uri: &Uri,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
        encoding: Encoding,
    ) {
        self.editions += 1;
        if let Some(document) = self.open.get_mut(&self.resolve(&uri::to_path(uri))) {
            (document.version, document.edition) = (version, self.editions);
            for change in changes {
                document.apply(change, encoding);
            }
        }
    }

    pub(super) fn remove(&mut self, uri: &Uri) {
        self.open.retain(|_, document| document.uri != *uri);
    }
}

impl Files for Documents<'_> {
    fn stat(&self, path: &Path) -> Option<Stat> {
        let open = self.get(path).map(|document| Stat {
            kind: Kind::File,
            length: document.text.len() as u64,
            modified: Duration::from_nanos(document.edition),
        });
        open.or_else(|| self.disk.stat(path))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        match self.get(path) {
            Some(document) => Ok(Box::new(Cursor::new(document.text.clone()))),
            // Reading one could wait for ever, or take the client's messages.
            None if self.disk.stat(path).is_some_and(|it| it.kind == Kind::Pipe) => {
                Err(io::Error::other("this is a pipe or a device"))
            }
            None => self.disk.open(path),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = PathBuf>>> {
        self.disk.list(folder)
    }

    /// A file that is not saved yet is known by its folder, so that saving it changes nothing.
    fn resolve(&self, path: &Path) -> PathBuf {
        match (self.disk.stat(path), path.parent(), path.file_name()) {
            (None, Some(folder), Some(name)) => uri::plain(&self.disk.resolve(folder)).join(name),
            _ => self.disk.resolve(path),
        }
    }
}
