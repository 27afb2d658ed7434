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

const BUILT_IN: &str = "kim1.inc";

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

    fn read(&mut self, path: &Path) -> std::result::Result<Option<Rc<[u8]>>, String> {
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
    fn find(
        &mut self,
        name: &str,
        includer: &Path,
    ) -> std::result::Result<(PathBuf, Rc<[u8]>), String> {
        let name = name.replace('\\', "/");
        for neighbour in [includer, self.main] {
            let path = neighbour.parent().unwrap_or(Path::new("")).join(&name);
            if let Some(bytes) = self.read(&path)? {
                return Ok((path, bytes));
            }
        }
        if name.eq_ignore_ascii_case(BUILT_IN) {
            return Ok((BUILT_IN.into(), KIM1_INC.as_bytes().into()));
        }
        Err(format!("can't find `{name}` beside {}", includer.display()))
    }
}

impl Pass<'_> {
    pub(super) fn open_main(&mut self, path: &Path) -> std::result::Result<(), String> {
        let bytes = self
            .library
            .read(path)?
            .ok_or_else(|| format!("can't read {}: there is no such file", path.display()))?;
        let frame = self.open(path.into(), &bytes, Syntax::default())?;
        self.input
            .push(frame, Span::default())
            .map_err(|fault| fault.message)
    }

    /// Starts on a source file. One that shows no sign of either dialect is read in `usual`.
    fn open(
        &mut self,
        path: PathBuf,
        bytes: &[u8],
        usual: Syntax,
    ) -> std::result::Result<Frame, String> {
        if let Some(&file) = self.library.decoded.get(&path) {
            return Ok(Frame::file(file, &self.sources));
        }
        let text = decode(bytes).ok_or_else(|| {
            format!(
                "{} is not text, so it can't be assembly source",
                path.display()
            )
        })?;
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
        Ok(Frame::file(file, &self.sources))
    }

    /// Reads a file's name and finds the file. Without it, all that follows would be in error.
    fn named_file(&mut self, cursor: &mut Cursor) -> Result<(PathBuf, Rc<[u8]>)> {
        let name = match cursor.rest {
            [open, name @ .., close] if open.is("<") && close.is(">") => {
                cursor.take_rest();
                cursor.last = open.span.to(close.span);
                spell(name)
            }
            _ => cursor.text()?,
        };
        let includer = &self.sources[cursor.last.file].path;
        self.library
            .find(&name, includer)
            .map_err(|message| fatal(cursor.last, message))
    }

    pub(super) fn include(&mut self, cursor: &mut Cursor) -> Result {
        let (path, bytes) = self.named_file(cursor)?;
        if cursor.peek().is_some() {
            return Err(cursor.expected("the end of the line"));
        }
        let frame = self
            .open(path, &bytes, cursor.syntax)
            .map_err(|message| fatal(cursor.last, message))?;
        self.input.push(frame, cursor.last)
    }

    /// `.incbin "file" [, offset [, length]]`
    pub(super) fn incbin(&mut self, cursor: &mut Cursor) -> Result {
        let (_, bytes) = self.named_file(cursor)?;
        let span = cursor.last;
        let offset = if cursor.eat(",") {
            self.count(cursor)?
        } else {
            0
        };
        let length = if cursor.eat(",") {
            self.count(cursor)?
        } else {
            bytes.len().saturating_sub(offset)
        };
        let part = bytes.get(offset..).and_then(|rest| rest.get(..length));
        let part = part.ok_or_else(|| {
            error(
                span.to(cursor.last),
                format!("the file has only {} bytes", bytes.len()),
            )
        })?;
        self.emit(Content::Data, part.to_vec(), Vec::new(), span)
    }
}
