//! Seeing the cycles on the bus: all of them, or a selection.

use std::ops::ControlFlow;

use kim1_cpu::Purpose;

use crate::Cycles;

/// One cycle on the bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// When.
    pub cycle: Cycles,
    /// As the 6502 gave it, before decoding.
    pub address: u16,
    /// The byte read or written.
    pub data: u8,
    /// Whether R/W was low.
    pub is_write: bool,
    /// Why the 6502 did it.
    pub purpose: Purpose,
}

/// What an access does with its address.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// An instruction begins there. This stands for its operands too.
    Run,
    /// Data, a pull or a vector.
    Read,
    /// Data or a push.
    Write,
}

impl Use {
    #[inline(always)]
    pub(crate) fn of(purpose: Purpose, is_write: bool) -> Option<Use> {
        match purpose {
            Purpose::Opcode => Some(Use::Run),
            Purpose::Preempted | Purpose::Operand | Purpose::Dummy => None,
            Purpose::Data | Purpose::Stack | Purpose::Vector if is_write => Some(Use::Write),
            Purpose::Data | Purpose::Stack | Purpose::Vector => Some(Use::Read),
        }
    }
}

/// What a probe with a [selection](Probe::selection) wants of one [`Use`] of one address.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    /// Nothing more.
    None,
    /// To see it each time.
    See,
    /// That, and to be asked afterwards whether to [proceed](Probe::proceed).
    Stop,
}

impl Interest {
    pub fn see_if(is_wanted: bool) -> Interest {
        if is_wanted {
            Interest::See
        } else {
            Interest::None
        }
    }
}

/// How far the program has got while a probe was not looking.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    /// Where the latest instruction began. That is in RAM or ROM, and in no mirror.
    pub instruction: u16,
    /// Its bytes, and any that follow.
    pub bytes: [u8; 3],
}

/// Something that watches the machine run, without changing what it does.
pub trait Probe {
    /// Sees each cycle.
    fn access(&mut self, _access: Access) {}

    /// Is told when an instruction sets S without a push or a pull, as TXS does.
    #[doc(hidden)]
    fn stack_moved(&mut self, _s: u8) {}

    /// Is asked after each instruction or interrupt sequence whether to go on at `pc`.
    fn proceed(&mut self, _pc: u16) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A probe that can do without most cycles, and so lets the machine run fast, gives a number
    /// here. It is 0 for no interest at all, and must change whenever the interest grows. That may
    /// be between runs, or in an instruction that the probe has seen begin.
    ///
    /// Such a probe sees the first [`Use`] of each kind at each address, and the next for as long
    /// as it has an [`interest`](Self::interest). It may see any other cycle too, and always sees
    /// interrupt sequences, and every use of a mirror, a 6530's registers or an empty address. It
    /// is asked whether to proceed before each instruction that it is going to see begin.
    #[doc(hidden)]
    fn selection(&self) -> Option<u64> {
        None
    }

    /// Is asked after an access has been seen.
    #[doc(hidden)]
    fn interest(&self, _address: u16, _how: Use) -> Interest {
        Interest::None
    }

    /// Is told before anything else, when instructions have begun unseen.
    #[doc(hidden)]
    fn skip_to(&mut self, _whereabouts: Whereabouts) {}

    /// Whether calls may be served by the host. The probe then sees the pushes, pulls and stores of
    /// a typical call, with their addresses right but not their cycles or data.
    #[doc(hidden)]
    fn allows_traps(&self) -> bool {
        false
    }

    /// All that comes of one access in the fast loop, for the price of one call.
    #[doc(hidden)]
    fn glimpse(&mut self, whereabouts: Whereabouts, access: &Access, how: Use) -> Interest {
        self.skip_to(whereabouts);
        self.access(*access);
        self.interest(access.address, how)
    }
}

/// No probe.
impl Probe for () {}
