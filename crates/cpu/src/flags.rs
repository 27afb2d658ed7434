//! The flags, as the running chip keeps them.
//!
//! Nearly every instruction sets N and Z, and few look at them. So it is the result that is kept,
//! and the two flags are worked out when they are wanted.

use crate::Status;

// Never copied whole: the compiler would pack it into one register, and unpack it for every flag.
pub(crate) struct Flags {
    /// The last result. BIT and PLP can set N and Z both, which no byte does, so bit 8 is N too.
    result: usize,
    pub v: bool,
    pub d: bool,
    pub i: bool,
    pub c: bool,
}

impl Flags {
    #[inline(always)]
    pub(crate) fn new(status: Status) -> Flags {
        let Status { n, v, d, i, z, c } = status;
        Flags {
            result: result_with(n, z),
            v,
            d,
            i,
            c,
        }
    }

    #[inline(always)]
    pub(crate) fn status(&self) -> Status {
        let Flags { v, d, i, c, .. } = *self;
        Status {
            n: self.n(),
            v,
            d,
            i,
            z: self.z(),
            c,
        }
    }

    #[inline(always)]
    pub(crate) fn byte(&self) -> u8 {
        self.status().into()
    }

    #[inline(always)]
    pub(crate) fn set_byte(&mut self, byte: u8) {
        let Status { n, v, d, i, z, c } = byte.into();
        (self.v, self.d, self.i, self.c) = (v, d, i, c);
        self.set_nz(n, z);
    }

    #[inline(always)]
    pub(crate) fn n(&self) -> bool {
        self.result & 0x180 != 0
    }

    #[inline(always)]
    pub(crate) fn z(&self) -> bool {
        self.result & 0xFF == 0
    }

    /// Sets N and Z from a result.
    #[inline(always)]
    pub(crate) fn set_result(&mut self, result: u8) {
        self.result = result.into();
    }

    #[inline(always)]
    pub(crate) fn set_nz(&mut self, n: bool, z: bool) {
        self.result = result_with(n, z);
    }
}

#[inline(always)]
fn result_with(n: bool, z: bool) -> usize {
    usize::from(n) << 8 | usize::from(!z)
}
