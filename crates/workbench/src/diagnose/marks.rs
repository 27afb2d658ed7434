//! What a [`Usage`](super::Usage) knows of one byte.

use kim1_asm::{Cpu, Instruction};

/// What has happened to one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// It was part of the image.
    pub loaded: bool,
    /// It was put there by a poke or through the monitor: by keypad, teletype or tape.
    #[doc(hidden)]
    pub keyed: bool,
    /// It was fetched as part of an instruction.
    pub run: bool,
    /// An instruction has read it.
    pub read: bool,
    /// An instruction has written it.
    pub written: bool,
    /// Something has been pushed there.
    pub pushed: bool,
}

impl Marks {
    /// Whether the running program has had anything to do with it.
    pub fn is_touched(self) -> bool {
        self.run || self.read || self.written
    }

    /// Whether it is touched, loaded or keyed in.
    pub fn is_used(self) -> bool {
        self.is_program() || self.is_touched()
    }

    /// Whether it was loaded or keyed in.
    #[doc(hidden)]
    pub fn is_program(self) -> bool {
        self.loaded || self.keyed
    }

    /// Whether anything has been put there. If not, a real KIM-1 has noise there.
    pub(super) fn is_filled(self) -> bool {
        self.is_program() || self.written || self.pushed
    }
}

/// What an instruction did to a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
#[non_exhaustive]
pub enum Touch {
    Ran,
    Read,
    Wrote,
}

/// The first time that a program used one byte outside its own, in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stray {
    /// The byte.
    pub address: u16,
    /// What was done to it.
    pub touch: Touch,
    /// The instruction that did it or, for code, the one in its place that first led there.
    pub by: u16,
    /// That instruction, as it was then.
    pub(crate) bytes: [u8; 3],
}

/// An instruction as it was fetched, since it may be changed later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fetched {
    pub address: u16,
    /// Those beyond its length mean nothing.
    pub bytes: [u8; 3],
}

impl Fetched {
    pub(super) fn strayed(self, cpu: Cpu, address: u16, touch: Touch) -> Stray {
        let (by, mut bytes) = (self.address, self.bytes);
        let length = Instruction::decode(cpu, by, bytes).bytes().len();
        bytes[length..].fill(0);
        Stray {
            address,
            touch,
            by,
            bytes,
        }
    }
}
