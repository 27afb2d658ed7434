//! As much of ld65's work as one source needs: laying out its segments, and ca65's declarations.

use super::Pass;
use super::layout::{BSS, Bases, CODE, SECTIONS, ZERO_PAGE_SIZES};
use crate::assembly::{Content, Segment};
use crate::cursor::Cursor;
use crate::dialect::Directive;
use crate::expr::{Section, Size};
use crate::fault::{Cause, Fault, Result, error};
use crate::output::Piece;
use crate::source::Span;
use crate::symbols::Mention;

impl Pass<'_, '_> {
    /// The pieces that float, and the rest.
    fn floating_and_fixed(&self) -> (&[Piece], &[Piece]) {
        let pieces = &self.output.pieces;
        pieces.split_at(self.layout.first_fixed.unwrap_or(pieces.len()))
    }

    /// Where the floating part of each segment belongs, and the first that this pass put elsewhere.
    pub(super) fn link(&self) -> (Bases, Option<Span>) {
        let (floating, fixed) = self.floating_and_fixed();
        let mut bases = [self.layout.origin; SECTIONS.len()];
        let (mut next, mut misplaced) = (self.layout.origin, None);
        if !floating
            .iter()
            .any(|it| it.section != Some(Section::ZERO_PAGE))
        {
            return (bases, None);
        }
        for (rank, base) in bases.iter_mut().enumerate().skip(1) {
            let is_within = |piece: &&Piece| piece.section == Some(Section(rank));
            *base = next;
            next += floating
                .iter()
                .filter(is_within)
                .map(|it| it.length)
                .sum::<usize>();
            next = end_of_longest_run(fixed.iter().filter(is_within)).unwrap_or(next);
            if let Some((start, span)) = self.layout.starts[rank] {
                misplaced = misplaced.or((start != *base).then_some(span));
            }
        }
        (bases, misplaced)
    }

    /// Refuses variables that the layout has put on top of bytes which have an origin.
    pub(super) fn check_variables(&self, segments: &[Segment]) -> Result {
        let is_filled = |piece: &&Piece| {
            let after = segments.partition_point(|it| usize::from(it.address) < piece.end());
            let end = |it: &Segment| usize::from(it.address) + it.bytes.len();
            segments[..after]
                .last()
                .is_some_and(|it| end(it) > piece.address)
        };
        let floating = self.floating_and_fixed().0.iter();
        let mut variables = floating.filter(|it| it.section == Some(BSS) && it.length > 0);
        variables.find(is_filled).map_or(Ok(()), |piece| {
            let message = format!("this would be at ${:04X}, over code or data", piece.address);
            Err(error(piece.span, message).help("give segment \"BSS\" an `.org`"))
        })
    }

    /// The address of the instruction that comes first once the segments are in order.
    pub(super) fn first_instruction(&self) -> Option<u16> {
        let floating = self.floating_and_fixed().0.len();
        let rank = |(index, piece): &(usize, &Piece)| match piece.section {
            Some(Section::ZERO_PAGE) => SECTIONS.len(),
            Some(section) if *index < floating => section.0,
            _ => CODE.0,
        };
        let pieces = self.output.pieces.iter().enumerate();
        let code = pieces.filter(|(_, piece)| piece.content == Content::Code);
        code.min_by_key(rank).map(|(_, piece)| piece.address as u16)
    }

    /// `.export`, `.global` or `.import`, of `name [: size] [= value], ...`
    pub(super) fn declare(&mut self, directive: Directive, cursor: &mut Cursor) -> Result {
        loop {
            let name = cursor.name()?;
            let reference = self.scopes.reference(name);
            self.note_reference(&reference, std::slice::from_ref(name));
            let mut is_zero_page = matches!(
                directive,
                Directive::Global { is_zero_page: true } | Directive::Import { is_zero_page: true }
            );
            if cursor.eat(":") {
                is_zero_page = cursor.name()?.is_any(ZERO_PAGE_SIZES);
            }
            let is_export = directive == Directive::Export;
            if matches!(directive, Directive::Import { .. }) {
                self.imports.insert(name.text.clone());
            }
            // ca65 takes no size from an export.
            let size = (is_zero_page && !is_export).then_some(Size::ZeroPage);
            self.symbols.mention(
                &reference,
                Mention {
                    is_used: is_export,
                    size,
                },
            );
            if is_export && (cursor.sees(&["="]) || cursor.sees(&[":="])) {
                self.assign(reference.from, name, cursor)?;
            }
            if !cursor.eat(",") {
                return Ok(());
            }
        }
    }
}

/// The error for what only a program of several objects can have.
pub(super) fn needs_linker(span: Span, what: &str) -> Box<Fault> {
    error(span, format!("{what} needs a linker"))
        .help("build with ca65 and ld65 and open the result, or `.include` the other source")
        .cause(Cause::Linker)
}

/// A segment with several origins ends where most of it does, and not at a vector.
fn end_of_longest_run<'p>(pieces: impl Iterator<Item = &'p Piece>) -> Option<usize> {
    let pieces: Vec<&Piece> = pieces.collect();
    let bytes = |run: &&[&Piece]| run.iter().map(|piece| piece.bytes.len()).sum::<usize>();
    let runs = pieces.chunk_by(|a, b| a.origin == b.origin);
    Some(runs.max_by_key(bytes)?.last()?.end())
}
