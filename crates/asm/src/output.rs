//! The bytes being assembled, and the addresses that they go to.

use crate::assembly::{Content, Segment};
use crate::fault::{Fault, Result, error, fatal};
use crate::source::Span;

const ZERO_PAGE_END: usize = 0x100;
pub(crate) const ADDRESS_SPACE: usize = 0x1_0000;

/// What one statement put at one address.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) address: usize,
    pub(crate) length: usize,
    pub(crate) content: Content,
    /// Empty if the space is only set aside.
    pub(crate) bytes: Vec<u8>,
    /// The line that made it, as an index into the listing's rows.
    pub(crate) row: usize,
    pub(crate) span: Span,
    /// For space that is to be zeroed if code or data share its origin: that origin's number.
    zeroed_with: Option<usize>,
}

impl Piece {
    fn end(&self) -> usize {
        self.address + self.length
    }
}

pub(crate) struct Output {
    pub(crate) address: usize,
    pub(crate) pieces: Vec<Piece>,
    /// For each origin so far, whether code or data follow it.
    origins: Vec<bool>,
    emitted: usize,
}

impl Output {
    pub(crate) fn new() -> Self {
        Self {
            address: 0,
            pieces: Vec::new(),
            origins: vec![false],
            emitted: 0,
        }
    }

    /// Moves to an address, and returns any piece outside zero page that had no origin to go by.
    pub(crate) fn set_origin(&mut self, address: usize) -> Option<&Piece> {
        let is_first = self.origins.len() == 1;
        // Two bytes of data ahead of the first origin are a file's load address, not the program's.
        if is_first
            && self.emitted == 2
            && self
                .pieces
                .iter()
                .all(|piece| piece.content == Content::Data)
        {
            self.pieces.iter_mut().for_each(|piece| piece.length = 0);
            self.emitted = 0;
        }
        self.origins.push(false);
        self.address = address;
        is_first
            .then(|| {
                self.pieces
                    .iter()
                    .find(|piece| piece.length > 0 && piece.address >= ZERO_PAGE_END)
            })
            .flatten()
    }

    /// Adds bytes, and returns the index of their piece.
    pub(crate) fn emit(
        &mut self,
        content: Content,
        bytes: Vec<u8>,
        row: usize,
        span: Span,
    ) -> Result<usize> {
        self.emitted += bytes.len();
        let origin = self.origins.len() - 1;
        self.origins[origin] |= !bytes.is_empty();
        self.add(Piece {
            address: self.address,
            length: bytes.len(),
            content,
            bytes,
            row,
            span,
            zeroed_with: None,
        })?;
        if self.emitted > ADDRESS_SPACE {
            return Err(fatal(span, "the program grows past the limit of 64K"));
        }
        Ok(self.pieces.len() - 1)
    }

    /// Sets space aside. If `zeroed`, it is part of the image when code or data share its origin.
    pub(crate) fn reserve(
        &mut self,
        length: usize,
        zeroed: bool,
        row: usize,
        span: Span,
    ) -> Result {
        let zeroed_with = zeroed.then_some(self.origins.len() - 1);
        self.add(Piece {
            address: self.address,
            length,
            content: Content::Reserved,
            bytes: Vec::new(),
            row,
            span,
            zeroed_with,
        })
    }

    fn add(&mut self, piece: Piece) -> Result {
        if piece.end() > ADDRESS_SPACE {
            return Err(fatal(piece.span, "this goes past $FFFF, the last address"));
        }
        self.address = piece.end();
        self.pieces.push(piece);
        Ok(())
    }

    /// The pieces that are part of the image, by address.
    fn loaded(&self) -> Vec<&Piece> {
        let is_loaded = |piece: &&Piece| {
            piece.length > 0
                && (!piece.bytes.is_empty()
                    || piece.zeroed_with.is_some_and(|origin| self.origins[origin]))
        };
        let mut pieces: Vec<&Piece> = self.pieces.iter().filter(is_loaded).collect();
        pieces.sort_by_key(|piece| piece.address);
        pieces
    }

    /// Joins the pieces into runs of consecutive bytes.
    pub(crate) fn segments(&self) -> Result<Vec<Segment>> {
        let mut segments = Vec::new();
        let pieces = self.loaded();
        if let Some([a, b]) = pieces.array_windows().find(|[a, b]| a.end() > b.address) {
            return Err(overlap(a, b));
        }
        for run in pieces.chunk_by(|a, b| a.end() == b.address) {
            let mut bytes = Vec::new();
            for piece in run {
                bytes.extend(&piece.bytes);
                bytes.resize(piece.end() - run[0].address, 0);
            }
            segments.push(Segment {
                address: run[0].address as u16,
                bytes,
            });
        }
        Ok(segments)
    }
}

fn overlap(lower: &Piece, upper: &Piece) -> Box<Fault> {
    let (first, second) = if lower.row <= upper.row {
        (lower, upper)
    } else {
        (upper, lower)
    };
    error(
        second.span,
        format!("${:04X} is filled twice", upper.address),
    )
    .see(first.span, "first filled here")
}
