//! A place for a value among a statement's bytes, and what fits there.

use crate::dialect::Tolerance;
use crate::expr::Expr;
use crate::fault::{Result, error};
use crate::output::Piece;
use crate::source::Span;

pub(super) struct Field {
    pub(super) offset: usize,
    pub(super) width: Width,
    pub(super) tolerance: Tolerance,
    pub(super) value: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Byte,
    /// A byte that fills the whole piece.
    Fill,
    ZeroPage,
    Branch,
    Address,
    Word,
    BigEndianWord,
    DoubleWord,
}

impl Width {
    pub(super) fn length(self) -> usize {
        match self {
            Self::Byte | Self::Fill | Self::ZeroPage | Self::Branch => 1,
            Self::Address | Self::Word | Self::BigEndianWord => 2,
            Self::DoubleWord => 4,
        }
    }

    fn holds(self, value: i64, tolerance: Tolerance) -> bool {
        let count = 1 << (8 * self.length());
        match (self, tolerance) {
            (Self::Branch, _) => (-0x80..0x80).contains(&value),
            (_, Tolerance::Any) => true,
            (_, Tolerance::Inverted) => (-count..count).contains(&value),
            (Self::Byte | Self::ZeroPage | Self::Address | Self::Word, Tolerance::Unsigned) => {
                (0..count).contains(&value)
            }
            _ => (-count / 2..count).contains(&value),
        }
    }

    pub(super) fn check(self, value: i64, tolerance: Tolerance, span: Span) -> Result<i64> {
        if self.holds(value, tolerance) {
            return Ok(value);
        }
        let shown = if value < 0 {
            value.to_string()
        } else {
            format!("${value:04X}")
        };
        let too_wide = |room: &str| error(span, format!("{shown} does not fit in {room}"));
        let is_only_negative = value < 0 && tolerance == Tolerance::Unsigned;
        Err(match self {
            Self::Branch => {
                let excess = value.abs_diff(value.clamp(-0x80, 0x7F));
                let bytes = if excess == 1 { "byte" } else { "bytes" };
                error(
                    span,
                    format!("this is {excess} {bytes} too far for a branch"),
                )
                .help("branch the other way, round a `jmp`")
            }
            Self::ZeroPage => error(
                span,
                format!("{shown} is not in zero page, as this operand must be"),
            ),
            Self::Address => error(span, format!("{shown} is not an address")),
            Self::Byte if is_only_negative => {
                too_wide("a byte").help("ca65 wants a negative byte written as `<-1`")
            }
            Self::Word if is_only_negative => {
                too_wide("a word").help("ca65 wants a negative word written as `.loword(-1)`")
            }
            Self::Byte | Self::Fill => {
                too_wide("a byte").help("`<` takes the low byte and `>` the high one")
            }
            Self::Word | Self::BigEndianWord => too_wide("a word"),
            Self::DoubleWord => too_wide("four bytes"),
        })
    }
}

impl Field {
    pub(super) fn fill(&self, piece: &mut Piece, mut value: i64) -> Result {
        let span = self.value.span;
        if self.width == Width::Branch {
            // The program counter wraps, so a branch can reach round either end of memory.
            let target = Width::Address.check(value, Tolerance::Unsigned, span)?;
            value = ((target - (piece.address + piece.bytes.len()) as i64) as i16).into();
        }
        let bytes = self.width.check(value, self.tolerance, span)?.to_le_bytes();
        let length = self.width.length();
        match self.width {
            Width::Fill => piece.bytes.fill(bytes[0]),
            Width::BigEndianWord => {
                piece.bytes[self.offset..][..length].copy_from_slice(&[bytes[1], bytes[0]])
            }
            _ => piece.bytes[self.offset..][..length].copy_from_slice(&bytes[..length]),
        }
        Ok(())
    }
}
