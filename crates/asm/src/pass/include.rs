//! `.include` and `.incbin`.

use std::path::PathBuf;
use std::rc::Rc;

use super::Pass;
use crate::assembly::Content;
use crate::cursor::Cursor;
use crate::fault::{Result, error, fatal};
use crate::input::Frame;
use crate::lexer::spell;
use crate::source::Span;

impl Pass<'_, '_> {
    /// Finds the file whose name was just read. Without it, all that follows would be in error.
    fn find(&mut self, name: &str, cursor: &Cursor) -> Result<(PathBuf, Rc<[u8]>)> {
        self.library
            .find(name, cursor.last.file)
            .map_err(|message| fatal(cursor.last, message))
    }

    pub(super) fn include(&mut self, cursor: &mut Cursor) -> Result {
        let name = match cursor.rest {
            [open, name @ .., close] if open.is("<") && close.is(">") => {
                cursor.take_rest();
                cursor.last = open.span.to(close.span);
                spell(name)
            }
            _ => cursor
                .text()
                .inspect_err(|_| self.report.has_lost_lines = true)?,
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
        let file = self.library.decode(path, &bytes);
        let file = file.map_err(|message| fatal(cursor.last, message))?;
        self.note_include(cursor.last, file);
        let dialect = match cursor.dialect {
            includer if includer.mixes => {
                (self.library.marks(file)).dialect(self.job.options.syntax, includer)
            }
            includer => includer,
        };
        self.input.push(Frame::file(file, dialect), cursor.last)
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
