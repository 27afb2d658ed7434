//! Packing numbers into fewer bits than a byte.

/// A stream of bits, high ones first. Zeros fill its last byte.
#[derive(Default)]
pub(crate) struct Bits {
    bytes: Vec<u8>,
    length: usize,
}

impl Bits {
    pub(crate) fn push(&mut self, value: u8, width: u32) {
        for bit in (0..width).rev() {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= (value >> bit & 1) << (7 - self.length % 8);
            self.length += 1;
        }
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
