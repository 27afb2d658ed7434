//! `.include` and `.incbin`, and finding the files that they name.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Pass;
use crate::assembly::Content;
use crate::cursor::Cursor;
use crate::fault::{Result, error, fatal};
use crate::files::{Files, decode};
use crate::input::Frame;
use crate::lexer::spell;
use crate::limits;
use crate::names::KIM1_INC;
use crate::source::{FileId, Span};
use crate::syntax::Syntax;

const BUILT_IN: [(&str, &str); 3] = [
    ("kim1.inc", KIM1_INC),
    ("generic.mac", include_str!("../../include/generic.mac")),
    (
        "longbranch.mac",
        include_str!("../../include/longbranch.mac"),
    ),
];

/// A failure here is only a message, since the main file has no line to blame.
type Outcome<T> = std::result::Result<T, String>;

/// The files, each read once.
pub(super) struct Library<'a> {
    files: &'a mut dyn Files,
    main: &'a Path,
    /// The dialect that the user named.
    syntax: Option<Syntax>,
    /// `None` for a file that is not there.
    contents: HashMap<PathBuf, Option<Rc<[u8]>>>,
    bytes_read: usize,
    decoded: HashMap<PathBuf, FileId>,
}

impl<'a> Library<'a> {
    pub(super) fn new(files: &'a mut dyn Files, main: &'a Path, syntax: Option<Syntax>) -> Self {
        Self {
            files,
            main,
            syntax,
            contents: HashMap::new(),
            bytes_read: 0,
            decoded: HashMap::new(),
        }
    }

    fn read(&mut self, path: &Path) -> Outcome<Option<Rc<[u8]>>> {
        if let Some(known) = self.contents.get(path) {
            return Ok(known.clone());
        }
        let bytes = match self.files.read(path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(format!("can't read {}: {error}", path.display())),
        };
        self.bytes_read += bytes.as_ref().map_or(0, Vec::len);
        if self.bytes_read > limits::TEXT {
            return Err(format!(
                "{} takes the source past the limit of {} MB",
                path.display(),
                limits::TEXT >> 20
            ));
        }
        Ok(self
            .contents
            .entry(path.into())
            .or_insert(bytes.map(Rc::from))
            .clone())
    }

    /// Finds the file that `includer` calls `name`.
    fn find(&mut self, name: &str, includer: &Path) -> Outcome<(PathBuf, Rc<[u8]>)> {
        let name = name.replace('\\', "/");
        for neighbour in [includer, self.main] {
            let path = neighbour.parent().unwrap_or(Path::new("")).join(&name);
            if let Some(bytes) = self.read(&path)? {
                return Ok((path, bytes));
            }
        }
        let built_in = BUILT_IN
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name));
        let (name, text) =
            built_in.ok_or_else(|| format!("can't find `{name}` beside {}", includer.display()))?;
        // No file has this path, so none can be mistaken for it.
        Ok((format!("<{name}>").into(), text.as_bytes().into()))
    }
}

impl Pass<'_> {
    /// Starts on the main file, and returns its dialect.
    pub(super) fn open_main(&mut self, path: &Path) -> Outcome<Syntax> {
        let bytes = self
            .library
            .read(path)?
            .ok_or_else(|| format!("can't read {}: there is no such file", path.display()))?;
        let file = self.load(path.into(), &bytes, Syntax::default())?;
        self.input
            .push(Frame::file(file, &self.sources), Span::default())
            .map_err(|fault| fault.message)?;
        Ok(self.sources[file].syntax)
    }

    /// Decodes a source file. One that shows no sign of either dialect is read in `usual`.
    fn load(&mut self, path: PathBuf, bytes: &[u8], usual: Syntax) -> Outcome<FileId> {
        if let Some(&file) = self.library.decoded.get(&path) {
            return Ok(file);
        }
        let text = decode(bytes)
            .ok_or_else(|| format!("{} is not text: it has a zero byte in it", path.display()))?;
        if text.lines().nth(limits::LINES).is_some() {
            return Err(format!(
                "{} is longer than the limit of {} lines",
                path.display(),
                limits::LINES
            ));
        }
        let syntax = self
            .library
            .syntax
            .or_else(|| Syntax::detect(&text))
            .unwrap_or(usual);
        let file = self.sources.add(path.clone(), &text, syntax);
        self.library.decoded.insert(path, file);
        Ok(file)
    }

    /// Finds the file whose name was just read. Without it, all that follows would be in error.
    fn find(&mut self, name: &str, cursor: &Cursor) -> Result<(PathBuf, Rc<[u8]>)> {
        let includer = &self.sources[cursor.last.file].path;
        self.library
            .find(name, includer)
            .map_err(|message| fatal(cursor.last, message))
    }

    pub(super) fn include(&mut self, cursor: &mut Cursor) -> Result {
        let name = match cursor.rest {
            [open, name @ .., close] if open.is("<") && close.is(">") => {
                cursor.take_rest();
                cursor.last = open.span.to(close.span);
                spell(name)
            }
            _ => cursor.text()?,
        };
        self.enter(&name, cursor)
    }

    pub(super) fn macpack(&mut self, cursor: &mut Cursor) -> Result {
        let name = format!("{}.mac", cursor.name()?.text);
        self.enter(&name, cursor)
    }

    fn enter(&mut self, name: &str, cursor: &Cursor) -> Result {
        if cursor.peek().is_some() {
            return Err(cursor.expected("the end of the line"));
        }
        let (path, bytes) = self.find(name, cursor)?;
        let file = self
            .load(path, &bytes, cursor.syntax)
            .map_err(|message| fatal(cursor.last, message))?;
        self.input
            .push(Frame::file(file, &self.sources), cursor.last)
    }

    /// `.incbin "file" [, offset [, length]]`
    pub(super) fn incbin(&mut self, cursor: &mut Cursor) -> Result {
        let start = cursor.last;
        let (_, bytes) = self.find(&cursor.text()?, cursor)?;
        let offset = if cursor.eat(",") {
            self.count(cursor)?
        } else {
            0
        };
        let length = if cursor.eat(",") {
            Some(self.count(cursor)?)
        } else {
            None
        };
        self.emit_part(&bytes, offset, length, start.to(cursor.last))
    }

    /// xa's `.bin offset, length, "file"`, where a length of 0 takes the rest.
    pub(super) fn bin(&mut self, cursor: &mut Cursor) -> Result {
        let start = cursor.last;
        let offset = self.count(cursor)?;
        cursor.expect(",")?;
        let length = self.count(cursor)?;
        cursor.expect(",")?;
        let (_, bytes) = self.find(&cursor.text()?, cursor)?;
        self.emit_part(
            &bytes,
            offset,
            (length > 0).then_some(length),
            start.to(cursor.last),
        )
    }

    fn emit_part(
        &mut self,
        bytes: &[u8],
        offset: usize,
        length: Option<usize>,
        span: Span,
    ) -> Result {
        let part = bytes
            .get(offset..)
            .and_then(|rest| rest.get(..length.unwrap_or(rest.len())));
        let part =
            part.ok_or_else(|| error(span, format!("the file has only {} bytes", bytes.len())))?;
        self.emit(Content::Data, part.to_vec(), Vec::new(), span)
    }
}
