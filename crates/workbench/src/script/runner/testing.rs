//! Carries out `call` and `assert`.

use kim1_board::Cycles;

use super::{Runner, Task};
use crate::debug::{Call, Condition, Stop};
use crate::host::HostError;
use crate::workbench::Workbench;

impl Runner {
    pub(super) fn call(
        &mut self,
        address: u16,
        within: Option<Cycles>,
        bench: &mut Workbench,
    ) -> Result<(), HostError> {
        if let Some(doubt) = bench.symbols().doubt(address) {
            bench.notify(doubt);
        }
        let (call, breakpoint) = bench.begin_call(address);
        match breakpoint {
            Some(stop) => self.report(stop, bench),
            None => {
                self.run_to(call.goal(), Some(call), within, bench);
                Ok(())
            }
        }
    }

    /// Prints the cycles of a call that has returned.
    pub(super) fn end_call(
        &mut self,
        call: Call,
        stop: Stop,
        bench: &mut Workbench,
    ) -> Result<(), HostError> {
        match bench.finish_call(call) {
            Some(Cycles(cycles)) => self.print(&format!("{cycles} cycles\n"), bench)?,
            None if stop == Stop::Goal => {
                let place = bench.symbols().place(bench.machine().registers().pc);
                let cause = format!("call: the routine did not return, and has come to {place}");
                (self.task, self.due) = (Some(Task::Fail(cause)), bench.machine().now());
            }
            None => {}
        }
        Ok(())
    }

    pub(super) fn assert(&mut self, condition: &Condition, bench: &Workbench) {
        let cycles = bench.calls().cycles(bench.machine().now());
        if let Err(seen) = condition.check(bench.machine(), cycles) {
            self.task = Some(Task::Fail(format!("assert {condition} failed: {seen}")));
        }
    }
}
