//! Choosing between zero page and an absolute address, as each assembler does.

use super::Pass;
use super::hindsight::Question;
use crate::dialect::{Dialect, Sizing, Tolerance};
use crate::expr::{Expr, Size};
use crate::lexer::{Kind, Token};

impl Pass<'_, '_> {
    /// `first` is the operand's first token.
    pub(super) fn size_of(
        &mut self,
        operand: &Expr,
        first: &Token,
        is_indexed: bool,
        dialect: &Dialect,
    ) -> Size {
        let size = match dialect.sizing {
            Sizing::ByParts => match self.symbols.resolve(operand) {
                // ca65 would refuse this, if its parts are bytes.
                Ok(0x100..) => None,
                _ => self.symbols.size_by_parts(operand),
            },
            Sizing::AsRead => self.symbols.value_as_read(operand).ok().map(Size::of),
            Sizing::BySpelling => match first.kind {
                Kind::Number(value) if !first.is_padded_byte() => Some(Size::of(value)),
                _ => None,
            },
            Sizing::InHindsight => {
                // What is further down is usually close by.
                let guess = self.turns_out_zero_page(operand, is_indexed);
                let guess = guess.unwrap_or(self.output.address <= 0xFF);
                let question = Question::IsZeroPage {
                    operand: operand.clone(),
                    is_indexed,
                };
                (self.hindsight.ask(operand.span, question, guess) != 0).then_some(Size::ZeroPage)
            }
        };
        size.unwrap_or(Size::Absolute)
    }

    /// 64tass keeps `table-1,x` in zero page if `table` is there.
    pub(super) fn turns_out_zero_page(&self, operand: &Expr, is_indexed: bool) -> Option<bool> {
        let value = self.symbols.value(operand).ok()?;
        let anchor = is_indexed
            .then(|| self.symbols.anchor(&operand.terms))
            .flatten();
        Some(Size::of(anchor.unwrap_or(value)) == Size::ZeroPage)
    }

    /// What an indexed address may be. Our zero page begins at $00, where a linker's might not, so
    /// `first-1,x` wraps.
    pub(super) fn address_tolerance(&self, operand: &Expr, dialect: &Dialect) -> Tolerance {
        if dialect.sizing == Sizing::ByParts && self.symbols.is_in_zero_page_segment(operand) {
            Tolerance::Signed
        } else {
            dialect.addresses
        }
    }
}
