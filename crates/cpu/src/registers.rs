//! The programmer's view of the chip.

/// The six registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// Program counter.
    pub pc: u16,
    /// Accumulator.
    pub a: u8,
    /// Index register X.
    pub x: u8,
    /// Index register Y.
    pub y: u8,
    /// Stack pointer: the next push goes to 0100 + S.
    pub s: u8,
    /// Processor status.
    pub p: Status,
}

/// The six flags. As a byte they are `NV1-DIZC`: the chip has no latch for bits 5 and 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// Negative.
    pub n: bool,
    /// Overflow.
    pub v: bool,
    /// Decimal mode.
    pub d: bool,
    /// IRQ disabled.
    pub i: bool,
    /// Zero.
    pub z: bool,
    /// Carry.
    pub c: bool,
}

/// Bit 4 of a pushed status: set by BRK and PHP, clear for IRQ and NMI.
pub(crate) const BREAK: u8 = 0x10;

impl From<u8> for Status {
    #[inline(always)]
    fn from(byte: u8) -> Status {
        Status {
            n: byte & 0x80 != 0,
            v: byte & 0x40 != 0,
            d: byte & 0x08 != 0,
            i: byte & 0x04 != 0,
            z: byte & 0x02 != 0,
            c: byte & 0x01 != 0,
        }
    }
}

impl From<Status> for u8 {
    #[inline(always)]
    fn from(p: Status) -> u8 {
        u8::from(p.n) << 7
            | u8::from(p.v) << 6
            | 0x20
            | u8::from(p.d) << 3
            | u8::from(p.i) << 2
            | u8::from(p.z) << 1
            | u8::from(p.c)
    }
}
