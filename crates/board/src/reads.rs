//! Which addresses have been read.
//!
//! Unlike writes, these can't be noted for nothing, so only the watched bus notes them.

/// A bit for each address, as the 6502 gave it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Reads {
    bits: Box<[u64; 0x400]>,
    /// Whether none has gone unnoted.
    pub is_complete: bool,
}

impl Reads {
    pub(crate) fn new(is_complete: bool) -> Reads {
        Reads {
            bits: Box::new([0; 0x400]),
            is_complete,
        }
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, address: u16) {
        self.bits[usize::from(address / 64)] |= 1 << (address % 64);
    }

    pub(crate) fn may_include(&self, address: u16) -> bool {
        !self.is_complete || self.bits[usize::from(address / 64)] >> (address % 64) & 1 != 0
    }
}
