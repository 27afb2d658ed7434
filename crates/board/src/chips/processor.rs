//! The chips that fit the 6502's socket.

/// What is in the processor's socket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Processor {
    /// The NMOS 6502.
    #[default]
    Nmos,
    /// One from before June 1976, as in early KIM-1s.
    NmosWithoutRor,
    /// A 65C02, timed by the instruction rather than the cycle.
    Cmos,
}
