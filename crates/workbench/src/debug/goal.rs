//! Where a debugger's command runs to, and telling when the machine has got there.

use kim1_board::Access;

use super::Frame;
use crate::opcodes::{JMP_INDIRECT, JSR, RTI, RTS};

/// The last of these is how a routine returns past arguments that follow its call.
const RETURNS: [u8; 3] = [RTI, RTS, JMP_INDIRECT];

/// Where the machine is to get to, if no point stops it first. Running keeps it up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Goal {
    /// Nowhere in particular.
    AnyStop,
    /// The end of this many steps.
    Steps(u64),
    /// The end of the next instruction or, if that is a call, of the routine. `slot` is S.
    Over { slot: u8 },
    /// The return after the stack has been `unwound` by a pull from this `slot` or from above it.
    Return { slot: u8, unwound: bool },
    /// Any of these addresses.
    Reach(Vec<u16>),
    /// Any of these `stops`, which are in order. If it `skips_calls`, none counts while there is a
    /// `call` to return from.
    Line {
        stops: Vec<u16>,
        skips_calls: bool,
        call: Option<Box<Goal>>,
    },
}

impl Goal {
    /// The return to a frame's caller.
    pub fn out_of(frame: &Frame) -> Goal {
        Goal::return_from(frame.slot)
    }

    /// The return through the address whose high byte is at this place in the stack page.
    pub(super) fn return_from(slot: u8) -> Goal {
        let unwound = false;
        Goal::Return { slot, unwound }
    }

    /// Follows a push or a pull by an instruction with this opcode.
    pub(super) fn follow_stack(&mut self, access: Access, opcode: u8) {
        let at = access.address as u8;
        match self {
            Goal::Return { slot, unwound } => *unwound |= !access.is_write && at >= *slot,
            Goal::Line {
                call: Some(call), ..
            } => call.follow_stack(access, opcode),
            Goal::Line {
                skips_calls: true,
                call,
                ..
            } if opcode == JSR => *call = Some(Box::new(Goal::return_from(at))),
            _ => {}
        }
    }

    /// Whether it is reached, now that an instruction with this opcode has led to `pc`.
    pub(super) fn is_reached(&mut self, opcode: u8, pc: u16) -> bool {
        match self {
            Goal::AnyStop => false,
            Goal::Steps(left) => {
                *left = left.saturating_sub(1);
                *left == 0
            }
            &mut Goal::Over { slot } if opcode == JSR => {
                *self = Goal::return_from(slot);
                false
            }
            Goal::Over { .. } => true,
            Goal::Return { unwound, .. } => *unwound && RETURNS.contains(&opcode),
            Goal::Reach(addresses) => addresses.contains(&pc),
            Goal::Line { stops, call, .. } => {
                call.take_if(|call| call.is_reached(opcode, pc));
                call.is_none() && stops.binary_search(&pc).is_ok()
            }
        }
    }
}
