//! Calling a routine from outside the machine.

use kim1_board::{Cycles, Registers};

use super::Workbench;
use crate::debug::{Call, Calls, Stop};
use crate::history::Input;

impl Workbench {
    pub(crate) fn calls(&self) -> &Calls {
        &self.calls
    }

    /// Puts bytes on the stack, in this order.
    pub(crate) fn push(&mut self, bytes: Vec<u8>) {
        let s = self.machine().registers().s;
        self.input(Input::Push { s, bytes });
    }

    /// Does in no time what a JSR would from where the machine stands. A breakpoint may stop it there.
    pub(crate) fn begin_call(&mut self, pc: u16) -> (Call, Option<Stop>) {
        let call = Call::from(self.machine());
        self.push(call.return_address().into());
        let registers = self.machine().registers();
        self.input(Input::Registers(Registers { pc, ..registers }));
        self.calls.add(call);
        (call, self.points.stop_here(self.machine()))
    }

    /// The cycles of a call, if the machine has just returned from it.
    pub(crate) fn finish_call(&mut self, call: Call) -> Option<Cycles> {
        self.calls.finish(call, self.timeline.kim())
    }
}
