//! Directives that make data.

use std::collections::HashMap;

use super::Pass;
use super::field::{Field, Width};
use super::finish::Task;
use crate::assembly::Content;
use crate::cursor::Cursor;
use crate::dialect::{Directive, Tolerance};
use crate::expr::Expr;
use crate::fault::{Cause, Result, error};
use crate::lexer::{Kind, plain_twin};
use crate::output::{ADDRESS_SPACE, Space};
use crate::source::Span;

/// The codes that `.charmap` has given to characters.
#[derive(Default)]
pub(super) struct Charmap(HashMap<u8, u8>);

impl Charmap {
    pub(super) fn translate(&self, character: u8) -> u8 {
        self.0.get(&character).copied().unwrap_or(character)
    }
}

impl Pass<'_, '_> {
    /// Adds bytes to the program, with the fields in them that are filled in at the end.
    pub(super) fn emit(
        &mut self,
        content: Content,
        bytes: Vec<u8>,
        fields: Vec<Field>,
        span: Span,
    ) -> Result {
        if self.layout.drops_bytes {
            return self.set_aside(bytes.len(), Space::Gap, span);
        }
        self.check_placement(true, span)?;
        let piece = self.output.emit(content, bytes, self.row(), span)?;
        fields
            .into_iter()
            .for_each(|field| self.defer(Task::Fill(piece, field)));
        Ok(())
    }

    /// What an immediate, a byte or a word may be.
    pub(super) fn tolerance(&self, cursor: &Cursor) -> Tolerance {
        if self.features.force_range {
            Tolerance::Any
        } else {
            cursor.dialect.values
        }
    }

    /// Values between commas. Where they are bytes, strings may be among them.
    pub(super) fn list(&mut self, directive: Directive, cursor: &mut Cursor) -> Result {
        use Directive::*;
        let (width, part) = match directive {
            Words => (Width::Word, None),
            BigEndianWords => (Width::BigEndianWord, None),
            DoubleWords => (Width::DoubleWord, None),
            PartBytes(part) => (Width::Byte, Some(part)),
            _ => (Width::Byte, None),
        };
        let (start, first_address) = (cursor.last, self.output.address);
        let (mut bytes, mut fields) = (Vec::new(), Vec::new());
        loop {
            if directive == LooseBytes && (cursor.at_end() || cursor.sees(&[","])) {
                // An item that is left out makes nothing.
            } else if cursor.dialect.has_blank_values && cursor.eat("?") {
                let (span, before) = (start.to(cursor.last), std::mem::take(&mut bytes));
                self.emit(Content::Data, before, std::mem::take(&mut fields), span)?;
                self.set_aside(width.length(), Space::Gap, span)?;
            } else if width == Width::Byte && part.is_none() && sees_string(cursor) {
                bytes.extend(self.characters(cursor)?);
            } else {
                let moves = cursor.dialect.here_moves_in_lists;
                let here = first_address + if moves { bytes.len() } else { 0 };
                let value = self.expression_at(here, cursor)?;
                if matches!(directive, Text | TextAndZero) {
                    self.defer(Task::ExpectNarrow(value.clone()));
                }
                fields.push(Field {
                    offset: bytes.len(),
                    width,
                    tolerance: self.tolerance(cursor),
                    value: part.into_iter().fold(value, Expr::then),
                });
                bytes.resize(bytes.len() + width.length(), 0);
            }
            if !cursor.eat(",") {
                break;
            }
        }
        self.emit(Content::Data, bytes, fields, start.to(cursor.last))?;
        if matches!(directive, BytesAndZero | TextAndZero) {
            self.emit(Content::Data, vec![0], Vec::new(), cursor.last)?;
        }
        Ok(())
    }

    fn characters(&mut self, cursor: &mut Cursor) -> Result<Vec<u8>> {
        if let Some(token) = cursor.peek()
            && let Some(character) = token.text.chars().find(|c| !c.is_ascii())
        {
            let fault = error(
                token.span,
                format!("`{character}` is not an ASCII character"),
            );
            return Err(match plain_twin(character) {
                Some(twin) => fault
                    .help(format!("write a plain `{twin}`"))
                    .cause(Cause::Lookalikes),
                None => fault.help(
                    "its bytes would depend on how the file was saved, so give them as numbers",
                ),
            });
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
    pub(super) fn reserve(&mut self, space: Space, cursor: &mut Cursor) -> Result {
        let start = cursor.last;
        let length = self.count(cursor)?;
        self.pad(length, space, start, cursor)
    }

    /// `.align boundary [, fill]`
    pub(super) fn align(&mut self, space: Space, cursor: &mut Cursor) -> Result {
        let start = cursor.last;
        let boundary = self.count(cursor)?;
        let address = self.output.address;
        let aligned = address
            .checked_next_multiple_of(boundary)
            .ok_or_else(|| error(cursor.last, "can't align to 0"))?;
        self.pad(aligned - address, space, start, cursor)
    }

    fn pad(&mut self, length: usize, space: Space, start: Span, cursor: &mut Cursor) -> Result {
        if !cursor.eat(",") {
            return self.set_aside(length, space, start.to(cursor.last));
        }
        let value = self.expression(cursor)?;
        let fill = Field {
            offset: 0,
            width: Width::Fill,
            tolerance: self.tolerance(cursor),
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
