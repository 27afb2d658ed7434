//! The mistakes that a real KIM-1 suffers in silence, and the accesses that may show one.

use crate::{Cycles, Interrupt, Tape};

pub(crate) const JSR: u8 = 0x20;
pub(crate) const JMP: u8 = 0x4C;
pub(crate) const RTS: u8 = 0x60;
pub(crate) const JMP_INDIRECT: u8 = 0x6C;

/// Something that is almost surely not what the user meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "Finding")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Symptom {
    /// An interrupt `at` this instruction went through a `vector` that still holds power-on noise.
    #[non_exhaustive]
    UnsetVector { vector: u16, at: u16, is_brk: bool },
    /// GO at `start` took decimal mode from 00F1, and the instruction `at` then relied on binary.
    #[non_exhaustive]
    InheritedDecimal { start: u16, at: u16 },
    /// The instruction `at` stored to an `address` with nothing there.
    #[non_exhaustive]
    LostStore { address: u16, at: u16 },
    /// The instruction `from` led to an `address` with nothing there.
    #[non_exhaustive]
    RanIntoNothing { address: u16, from: u16 },
    /// The instruction `from` led to an `opcode` that halted the processor `at` this address.
    #[non_exhaustive]
    Jam { opcode: u8, at: u16, from: u16 },
    /// The call `at` this address wants the teletype, whose jumper is open.
    #[non_exhaustive]
    NoTeletype { at: u16 },
    /// DUMPT has begun, and the recorder is not recording.
    NotRecording,
    /// LOADT has waited ten seconds, and no tape has been played.
    NoTape,
    /// LOADT is hunting for `id` on this `tape`. That is a mistake only if the tape lacks it.
    #[non_exhaustive]
    Hunting { id: u8, tape: Tape },
    /// LOADT has given up at this `position` of the `tape`, having reached this `sum`.
    #[non_exhaustive]
    LoadFailed {
        sum: u16,
        tape: Tape,
        position: Cycles,
    },
    /// The call `at` this address prints, but the jumper is open and no speed has been measured.
    #[doc(hidden)]
    NoPrinter { at: u16 },
    /// A key is down while the monitor listens only to the teletype.
    #[doc(hidden)]
    KeypadIgnored,
    /// The instruction `at` stored to an `address` that mirrors a `cell` of the running program.
    #[doc(hidden)]
    StoreThroughMirror { address: u16, cell: u16, at: u16 },
    /// The instruction `at` wrote segments for a digit that is selected, to a port that is an input.
    #[doc(hidden)]
    SegmentsToInput { at: u16 },
    /// The timer's interrupt is wired to nothing, and the program has a handler on this `line`.
    #[doc(hidden)]
    TimerUnwired { line: Interrupt },
    /// The RTS `at` this address went `to` no JSR's end, just before this `time`. That is a mistake
    /// only if the program did not push that address itself.
    #[doc(hidden)]
    OddReturn { at: u16, to: u16, time: Cycles },
    /// The instruction `at` went to this `entry` of the ROM, as it may if that is documented.
    #[doc(hidden)]
    EnteredRom { entry: u16, at: u16 },
}

/// An access after which the run loop pauses, so that its instruction can be diagnosed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Suspect {
    /// An opcode came from a marked address, or from nowhere.
    Fetch,
    /// An opcode has to do with [`Decimal`] mode.
    Decimal,
    /// A write to this address went nowhere, or through a mirror onto code.
    Write(u16),
    /// Segments were written to a port that is an input.
    Segments,
    /// An instruction that had not run before was reached by an odd return, or leads into the ROM.
    Flow,
}

/// Which kinds of [`Suspect`] the diagnoser still wants to see.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Checks {
    pub decimal: bool,
    pub empty_fetches: bool,
    pub lost_writes: bool,
    pub mirrors: bool,
    pub segments: bool,
    pub flow: bool,
}

/// What an instruction has to do with decimal mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Decimal {
    /// CLD or SED.
    Chooses,
    /// ADC or SBC.
    Depends,
}

impl Decimal {
    pub(crate) fn of(opcode: u8) -> Option<Decimal> {
        match opcode {
            0xD8 | 0xF8 => Some(Decimal::Chooses),
            // ADC and SBC are x11xxx01, and the 65C02 has one more of each.
            _ if opcode & 0x63 == 0x61 || opcode & 0x7F == 0x72 => Some(Decimal::Depends),
            _ => None,
        }
    }
}
