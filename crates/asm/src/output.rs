//! The bytes being assembled, and the addresses that they go to.

use crate::assembly::{Content, Segment};
use crate::expr::Section;
use crate::fault::{Fault, Result, error, fatal};
use crate::source::Span;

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
    /// The segment that it is in, if a linker would know that one.
    pub(crate) section: Option<Section>,
    /// The number of the origin that it follows, counting from 1. Before any, 0.
    pub(crate) origin: usize,
    space: Space,
}

/// What the image has where space is set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Gap,
    /// Zeros, if code or data share its origin.
    ZerosBesideData,
    Zeros,
}

impl Piece {
    pub(crate) fn end(&self) -> usize {
        self.address + self.length
    }
}

pub(crate) struct Output {
    pub(crate) address: usize,
    pub(crate) section: Option<Section>,
    pub(crate) pieces: Vec<Piece>,
    /// For each origin so far, whether code or data follow it.
    origins: Vec<bool>,
    emitted: usize,
}

impl Output {
    pub(crate) fn new() -> Self {
        Self {
            address: 0,
            section: None,
            pieces: Vec::new(),
            origins: vec![false],
            emitted: 0,
        }
    }

    pub(crate) fn has_origin(&self) -> bool {
        self.origins.len() > 1
    }

    pub(crate) fn set_origin(&mut self, address: usize) {
        self.origins.push(false);
        self.address = address;
    }

    /// Leaves out all so far, if that is just two bytes of data, which are a file's load address.
    pub(crate) fn drop_header(&mut self, may_be_header: impl Fn(&Piece) -> bool) {
        let is_header = |piece: &Piece| piece.content == Content::Data && may_be_header(piece);
        if self.emitted == 2 && self.pieces.iter().all(is_header) {
            self.pieces.iter_mut().for_each(|piece| piece.length = 0);
            self.emitted = 0;
        }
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
            section: self.section,
            origin,
            space: Space::Gap,
        })?;
        if self.emitted > ADDRESS_SPACE {
            return Err(fatal(span, "the program grows past the limit of 64K"));
        }
        Ok(self.pieces.len() - 1)
    }

    /// Sets space aside.
    pub(crate) fn reserve(
        &mut self,
        length: usize,
        space: Space,
        row: usize,
        span: Span,
    ) -> Result {
        self.add(Piece {
            address: self.address,
            length,
            content: Content::Reserved,
            bytes: Vec::new(),
            row,
            span,
            section: self.section,
            origin: self.origins.len() - 1,
            space,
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
            let is_zeroed = match piece.space {
                Space::Gap => false,
                Space::ZerosBesideData => self.origins[piece.origin],
                Space::Zeros => true,
            };
            piece.length > 0 && (!piece.bytes.is_empty() || is_zeroed)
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
