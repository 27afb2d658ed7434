//! The run loop. It goes from one pause to the next, each time on the fastest bus that will do.
//!
//! A pause comes at the deadline, just before an interrupt, at an instruction whose gate is shut,
//! and after an access that the diagnoser or a probe wants to look at.

use std::ops::ControlFlow;

use super::{Kim1, traps};
use crate::bus::{LAST_CYCLE, Probing, fast, slow};
use crate::{Cycles, Key, Use};

impl Kim1 {
    pub(super) fn run(&mut self, deadline: Cycles, mut probe: Probing) -> ControlFlow<()> {
        let mut diagnoser = self.diagnoser.take();
        if let Some(diagnoser) = &mut diagnoser {
            diagnoser.begin_run(self);
        }
        (self.board.deadline, self.board.suspect) = (self.deadline_or_awaited_pin(deadline), None);
        let mut flow = ControlFlow::Continue(());
        while self.now() < self.board.deadline && flow.is_continue() {
            // While RS is held down, time passes and the 6502 does nothing.
            if self.keys().contains(Key::Rs) {
                self.board.clock = deadline;
                break;
            }
            flow = self.run_to_pause(probe.as_deref_mut());
            let suspect = self.board.suspect.take();
            if let Some(diagnoser) = &mut diagnoser
                && (suspect.is_some() || self.is_jammed())
            {
                diagnoser.examine(self, suspect);
            }
        }
        self.board.catch_up();
        if let Some(diagnoser) = &mut diagnoser {
            diagnoser.end_run(self);
        }
        self.diagnoser = diagnoser;
        flow
    }

    fn run_to_pause(&mut self, mut probe: Probing) -> ControlFlow<()> {
        let (cpu, board) = (&mut self.cpu, &mut *self.board);
        // Gates that were opened for one probe's interests may hide what another wants to see.
        let selection = probe.as_ref().map_or(Some(0), |probe| probe.selection());
        if std::mem::replace(&mut board.selection, selection) != selection {
            board.memory.shut_all();
        }
        let (interrupt, needs_every_cycle) = (board.next_interrupt(), selection.is_none());
        board.pause = board.deadline.min(interrupt - LAST_CYCLE);
        if board.clock < board.pause && cpu.is_undisturbed() && !needs_every_cycle {
            if board.memory.is_open(cpu.registers.pc, Use::Run) {
                return fast::run(cpu, self.processor, board, probe);
            }
            if self.traps && traps::serve(&mut cpu.registers, board, probe.as_deref_mut()) {
                return ControlFlow::Continue(());
            }
        }
        board.pause = board.deadline;
        let stay_until = if needs_every_cycle || cpu.is_jammed() {
            Cycles::FOREVER
        } else if cpu.is_waiting() {
            interrupt
        } else {
            Cycles(0)
        };
        slow::run(cpu, self.processor, board, probe, stay_until)
    }
}
