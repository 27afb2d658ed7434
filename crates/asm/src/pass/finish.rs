//! The end of the pass, when every symbol is known: filling in values and checking them.

use std::ops::RangeInclusive;

use super::Pass;
use crate::assembly::{Assembly, Region};
use crate::diagnostic::Errors;
use crate::expr::{Expr, Unknown};
use crate::fault::{Fault, Result, error, warning};
use crate::lexer::Token;
use crate::listing::Listing;
use crate::output::Piece;
use crate::source::Span;

/// Something to do at the end, for the line at `row`.
pub(super) struct Deferred {
    row: usize,
    task: Task,
}

pub(super) enum Task {
    /// Put a value into the piece with this index.
    Fill(usize, Field),
    /// Say why a symbol's definition has no value, if it has none.
    Evaluate(Expr),
    /// Report the fault unless the condition holds.
    Assert(Expr, Box<Fault>),
    /// Check that a value which was needed early has not changed.
    Confirm(Expr, i64),
    /// Take the address to start at.
    Start(Expr),
    /// Warn if this label, which looks like an instruction, was never used.
    ExpectUse(Token),
}

/// A place for a value among a statement's bytes.
pub(super) struct Field {
    pub(super) offset: usize,
    pub(super) width: Width,
    pub(super) value: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Byte,
    SignedByte,
    /// A byte that fills the whole piece.
    Fill,
    ZeroPage,
    Branch,
    Address,
    Word,
    SignedWord,
    BigEndianWord,
    DoubleWord,
}

impl Width {
    pub(super) fn length(self) -> usize {
        match self {
            Self::Byte | Self::SignedByte | Self::Fill | Self::ZeroPage | Self::Branch => 1,
            Self::Address | Self::Word | Self::SignedWord | Self::BigEndianWord => 2,
            Self::DoubleWord => 4,
        }
    }

    fn range(self) -> RangeInclusive<i64> {
        match self {
            Self::Byte | Self::ZeroPage => 0..=0xFF,
            Self::SignedByte | Self::Fill => -0x80..=0xFF,
            Self::Branch => -0x80..=0x7F,
            Self::Address | Self::Word => 0..=0xFFFF,
            Self::SignedWord | Self::BigEndianWord => -0x8000..=0xFFFF,
            Self::DoubleWord => -0x8000_0000..=0xFFFF_FFFF,
        }
    }

    fn check(self, value: i64, span: Span) -> Result<i64> {
        if self.range().contains(&value) {
            return Ok(value);
        }
        let shown = if value < 0 {
            value.to_string()
        } else {
            format!("${value:04X}")
        };
        let too_wide = |room: &str| error(span, format!("{shown} does not fit in {room}"));
        Err(match self {
            Self::Branch => {
                let excess = value.abs_diff(value.clamp(-0x80, 0x7F));
                error(
                    span,
                    format!(
                        "this is {excess} byte{} too far for a branch",
                        if excess == 1 { "" } else { "s" }
                    ),
                )
                .help("branch the other way, round a `jmp`")
            }
            Self::ZeroPage => error(
                span,
                format!("{shown} is not in zero page, as this operand must be"),
            ),
            Self::Address => error(span, format!("{shown} is not an address")),
            Self::Byte if value < 0 => {
                too_wide("a byte").help("ca65 wants a negative byte written as `<-1`")
            }
            Self::Word if value < 0 => {
                too_wide("a word").help("ca65 wants a negative word written as `.loword(-1)`")
            }
            Self::Byte | Self::SignedByte | Self::Fill => {
                too_wide("a byte").help("`<` takes the low byte and `>` the high one")
            }
            Self::Word | Self::SignedWord | Self::BigEndianWord => too_wide("a word"),
            Self::DoubleWord => too_wide("four bytes"),
        })
    }
}

impl Field {
    fn fill(&self, piece: &mut Piece, mut value: i64) -> Result {
        if self.width == Width::Branch {
            // The program counter wraps, so a branch can reach round either end of memory.
            let target = Width::Address.check(value, self.value.span)?;
            value = ((target - (piece.address + piece.bytes.len()) as i64) as i16).into();
        }
        let bytes = self.width.check(value, self.value.span)?.to_le_bytes();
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

impl Pass<'_> {
    pub(super) fn defer(&mut self, task: Task) {
        self.deferred.push(Deferred {
            row: self.row(),
            task,
        });
    }

    pub(super) fn finish(mut self) -> std::result::Result<Assembly, Errors> {
        while let Some(fault) = self
            .conditions
            .pop()
            .map(|open| open.unclosed())
            .or_else(|| self.scopes.unclosed())
        {
            self.complain(fault);
        }
        for circle in self.symbols.settle_all() {
            self.complain(circle);
        }
        let mut entry = None;
        for Deferred { row, task } in std::mem::take(&mut self.deferred) {
            if let Err(fault) = self.perform(task, row, &mut entry) {
                self.complain_of(row, fault);
            }
        }
        let segments = self.output.segments().unwrap_or_else(|fault| {
            self.complain(fault);
            Vec::new()
        });

        let failed = self.report.has_errors();
        let regions = self.regions();
        let diagnostics = self.report.into_diagnostics(&self.sources);
        if failed {
            return Err(Errors(diagnostics));
        }
        let listing = Listing {
            sources: self.sources,
            rows: self.rows,
            pieces: self.output.pieces,
        };
        Ok(Assembly {
            segments,
            regions,
            symbols: self.symbols.export(),
            warnings: diagnostics,
            entry,
            listing,
        })
    }

    fn perform(&mut self, task: Task, row: usize, entry: &mut Option<u16>) -> Result {
        match task {
            Task::Fill(piece, field) if let Some(value) = self.final_value(&field.value, row) => {
                field.fill(&mut self.output.pieces[piece], value)
            }
            Task::Evaluate(definition) => {
                self.final_value(&definition, row);
                Ok(())
            }
            Task::Assert(condition, fault) if self.final_value(&condition, row) == Some(0) => {
                Err(fault)
            }
            Task::Confirm(expr, early)
                if self
                    .final_value(&expr, row)
                    .is_some_and(|value| value != early) =>
            {
                let fault = error(
                    expr.span,
                    "this needed a symbol that its own scope defines further down",
                );
                Err(fault.help("move the definition up, or write `::name` for the outer symbol"))
            }
            Task::Start(expr) if let Some(value) = self.final_value(&expr, row) => {
                *entry = Some(Width::Address.check(value, expr.span)? as u16);
                Ok(())
            }
            Task::ExpectUse(label) if !self.used.contains(&label.text) => {
                let fault = warning(
                    label.span,
                    format!("`{}` is taken as a label, but nothing uses it", label.text),
                );
                Err(fault.suggest(&label.text, self.cpu.instructions().mnemonics()))
            }
            _ => Ok(()),
        }
    }

    /// The value, or `None` once the reason is reported, here or at some symbol's definition.
    fn final_value(&mut self, expr: &Expr, row: usize) -> Option<i64> {
        let value = self.symbols.value(expr);
        if value == Err(Unknown::DivisionByZero) {
            self.complain_of(row, error(expr.span, "this divides by zero"));
        } else if value.is_err() {
            for reference in expr.references() {
                if self.is_news(row, reference.span) && !self.symbols.is_defined(reference) {
                    self.complain_of(row, self.symbols.undefined(reference));
                }
            }
        }
        value.ok()
    }

    fn regions(&self) -> Vec<Region> {
        let region = |piece: &Piece| {
            let row = &self.rows[piece.row];
            let place = row.call_site.unwrap_or(row.span);
            Region {
                address: piece.address as u16,
                length: piece.length,
                content: piece.content,
                file: self.sources[place.file].name.clone(),
                line: place.line_number(),
            }
        };
        self.output
            .pieces
            .iter()
            .filter(|piece| piece.length > 0)
            .map(region)
            .collect()
    }
}
