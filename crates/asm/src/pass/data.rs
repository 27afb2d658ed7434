//! Directives that make data.

use std::collections::HashMap;

use super::Pass;
use super::finish::{Field, Task, Width};
use crate::assembly::Content;
use crate::cursor::Cursor;
use crate::expr::{Expr, Unary};
use crate::fault::{Result, error};
use crate::lexer::Kind;
use crate::output::ADDRESS_SPACE;
use crate::source::Span;
use crate::syntax::Syntax;

/// The codes that `.charmap` has given to characters.
#[derive(Default)]
pub(super) struct Charmap(HashMap<u8, u8>);

impl Charmap {
    pub(super) fn translate(&self, character: u8) -> u8 {
        self.0.get(&character).copied().unwrap_or(character)
    }
}

impl Pass<'_> {
    /// Adds bytes to the program, with the fields in them that are filled in at the end.
    pub(super) fn emit(
        &mut self,
        content: Content,
        bytes: Vec<u8>,
        fields: Vec<Field>,
        span: Span,
    ) -> Result {
        self.check_placement(true, span)?;
        let piece = self.output.emit(content, bytes, self.row(), span)?;
        fields
            .into_iter()
            .for_each(|field| self.defer(Task::Fill(piece, field)));
        Ok(())
    }

    /// The width of a byte of data. ca65 refuses negative ones unless told otherwise.
    pub(super) fn byte_width(&self, cursor: &Cursor) -> Width {
        if cursor.syntax == Syntax::Xa || self.features.force_range {
            Width::SignedByte
        } else {
            Width::Byte
        }
    }

    pub(super) fn bytes(&mut self, cursor: &mut Cursor) -> Result {
        self.list(cursor, self.byte_width(cursor), None)
    }

    pub(super) fn words(&mut self, cursor: &mut Cursor) -> Result {
        let is_signed = self.byte_width(cursor) == Width::SignedByte;
        self.list(
            cursor,
            if is_signed {
                Width::SignedWord
            } else {
                Width::Word
            },
            None,
        )
    }

    pub(super) fn asciiz(&mut self, cursor: &mut Cursor) -> Result {
        self.bytes(cursor)?;
        self.emit(Content::Data, vec![0], Vec::new(), cursor.last)
    }

    /// Values between commas, or `part` of each. Where they are bytes, strings may be among them.
    pub(super) fn list(
        &mut self,
        cursor: &mut Cursor,
        width: Width,
        part: Option<Unary>,
    ) -> Result {
        let start = cursor.last;
        let (mut bytes, mut fields) = (Vec::new(), Vec::new());
        loop {
            if width.length() == 1 && part.is_none() && sees_string(cursor) {
                bytes.extend(self.characters(cursor)?);
            } else {
                // In a list, ca65's `*` moves on from item to item, and xa's stays at the first.
                let advance = if cursor.syntax == Syntax::Ca65 {
                    bytes.len()
                } else {
                    0
                };
                let value = self.expression_at(self.output.address + advance, cursor)?;
                let value = part.into_iter().fold(value, Expr::then);
                fields.push(Field {
                    offset: bytes.len(),
                    width,
                    value,
                });
                bytes.resize(bytes.len() + width.length(), 0);
            }
            if !cursor.eat(",") {
                return self.emit(Content::Data, bytes, fields, start.to(cursor.last));
            }
        }
    }

    fn characters(&mut self, cursor: &mut Cursor) -> Result<Vec<u8>> {
        if let Some(token) = cursor.peek()
            && let Some(stranger) = token.text.chars().find(|c| !c.is_ascii())
        {
            let fault = error(
                token.span,
                format!("`{stranger}` is not an ASCII character"),
            );
            return Err(fault.help(
                "its bytes would depend on how the file was saved, so give them as numbers",
            ));
        }
        Ok(cursor
            .string()?
            .iter()
            .map(|&character| self.charmap.translate(character))
            .collect())
    }

    /// `.charmap character, code`
    pub(super) fn map_character(&mut self, cursor: &mut Cursor) -> Result {
        let start = cursor.here();
        let character = self.count(cursor)?;
        cursor.expect(",")?;
        let (Ok(character), Ok(code)) = (character.try_into(), self.count(cursor)?.try_into())
        else {
            return Err(error(
                start.to(cursor.last),
                "each of these must fit in a byte",
            ));
        };
        self.charmap.0.insert(character, code);
        Ok(())
    }

    /// `.res count [, fill]`
    pub(super) fn reserve(&mut self, cursor: &mut Cursor) -> Result {
        let start = cursor.last;
        let length = self.count(cursor)?;
        self.pad(length, start, cursor)
    }

    /// `.align boundary [, fill]`
    pub(super) fn align(&mut self, cursor: &mut Cursor) -> Result {
        let start = cursor.last;
        let boundary = self.count(cursor)?;
        let address = self.output.address;
        let aligned = address
            .checked_next_multiple_of(boundary)
            .ok_or_else(|| error(cursor.last, "can't align to 0"))?;
        self.pad(aligned - address, start, cursor)
    }

    fn pad(&mut self, length: usize, start: Span, cursor: &mut Cursor) -> Result {
        if !cursor.eat(",") {
            return self.set_aside(length, start.to(cursor.last));
        }
        let value = self.expression(cursor)?;
        let fill = Field {
            offset: 0,
            width: Width::Fill,
            value,
        };
        // Any more would only be a longer way past the last address.
        let bytes = vec![0; length.min(ADDRESS_SPACE + 1)];
        self.emit(Content::Data, bytes, vec![fill], start.to(cursor.last))
    }
}

/// Whether a string comes next, as opposed to a character that starts an expression: `"A"+1`.
fn sees_string(cursor: &Cursor) -> bool {
    matches!(cursor.peek().map(|token| &token.kind), Some(Kind::String(bytes)) if bytes.len() != 1)
}
