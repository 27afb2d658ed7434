//! `.enum` and `.struct`: blocks that only number the names in them.

use super::Pass;
use crate::cursor::Cursor;
use crate::dialect::Closer;
use crate::expr::Expr;
use crate::fault::{Result, error};
use crate::lexer::{Kind, Token};
use crate::output::Space;
use crate::symbols::{Role, size_name};

/// Reads one line of a block, given the next number, and returns the number after.
type Member<'a, 'f> = fn(&mut Pass<'a, 'f>, &mut Cursor, i64) -> Result<i64>;

impl<'a, 'f> Pass<'a, 'f> {
    pub(super) fn enumeration(&mut self, cursor: &mut Cursor) -> Result {
        self.members(cursor, Closer::Enum, Self::enumerator)
            .map(drop)
    }

    pub(super) fn structure(&mut self, cursor: &mut Cursor) -> Result {
        let name = cursor.peek();
        let size = self.members(cursor, Closer::Struct, Self::field)?;
        name.map_or(Ok(()), |name| self.define_size(name, size))
    }

    /// Reads a block, in a scope of its own if it has a name, and returns the last number.
    fn members(
        &mut self,
        cursor: &mut Cursor,
        closer: Closer,
        member: Member<'a, 'f>,
    ) -> Result<i64> {
        let opener = *cursor;
        let body = self.body(closer, &opener)?;
        let name = cursor.next_if(|token| token.kind == Kind::Name);
        if name.is_some() {
            self.open_block(name, closer, &opener)?;
        }
        let mut next = 0;
        for line in body.iter().filter(|line| !line.tokens.is_empty()) {
            let tokens = self.rewrite(line.tokens.clone(), line.dialect)?;
            let mut cursor = Cursor::new(&tokens, line.dialect, line.span);
            match member(self, &mut cursor, next)
                .and_then(|after| cursor.expect_end().map(|()| after))
            {
                Ok(after) => next = after,
                Err(fault) => self.add_fault(fault),
            }
        }
        if name.is_some() {
            self.close_block(closer, &opener)?;
        }
        Ok(next)
    }

    fn enumerator(&mut self, cursor: &mut Cursor, next: i64) -> Result<i64> {
        let name = cursor.name()?;
        let value = if cursor.eat("=") {
            self.constant(cursor)?
        } else {
            next
        };
        self.define(name, Role::Constant, Some(Expr::number(value, name.span)))?;
        Ok(value.wrapping_add(1))
    }

    fn field(&mut self, cursor: &mut Cursor, offset: i64) -> Result<i64> {
        let name = cursor.next_if(|token| token.kind == Kind::Name);
        let keyword = cursor
            .next_if(|token| token.kind == Kind::Keyword)
            .ok_or_else(|| cursor.expected("`.byte`, `.word` or `.res`"))?;
        let unit = match keyword.text.to_ascii_lowercase().as_str() {
            ".byte" | ".res" => 1,
            ".word" | ".addr" | ".dbyt" => 2,
            ".dword" => 4,
            ".tag" => self.size_now(cursor)?,
            _ => {
                return Err(error(
                    keyword.span,
                    format!("`{}` is not supported in a `.struct`", keyword.text),
                ));
            }
        };
        let size = if cursor.at_end() {
            unit
        } else {
            unit.saturating_mul(self.count(cursor)? as i64)
        };
        if let Some(name) = name {
            self.define(name, Role::Constant, Some(Expr::number(offset, name.span)))?;
            self.define_size(name, size)?;
        }
        Ok(offset.saturating_add(size))
    }

    /// `.tag` sets aside room for a structure.
    pub(super) fn tag(&mut self, cursor: &mut Cursor) -> Result {
        let start = cursor.last;
        let size = self.size_now(cursor)?.clamp(0, u32::MAX.into());
        self.set_aside(size as usize, Space::ZerosBesideData, start.to(cursor.last))
    }

    fn size_now(&mut self, cursor: &mut Cursor) -> Result<i64> {
        let size = self.reference(cursor)?.to_size();
        self.value_now(Expr::symbol(size))
    }

    /// Keeps what `.sizeof(name)` gives, as a hidden symbol beside the name.
    pub(super) fn define_size(&mut self, name: &Token, size: i64) -> Result {
        let size = Some(Expr::number(size, name.span));
        self.symbols.define(
            self.scopes.of(&name.text),
            &size_name(&name.text),
            name.span,
            Role::Variable,
            size,
        )
    }
}
