//! Carries out the debugger's commands.

use kim1_board::{Cycles, Processor};

use super::memory::{first_lost, poke};
use super::{Audience, Runner, Task};
use crate::debugger::{Goal, LONGEST_STEP, Stop, Trace, riots};
use crate::script::debug::{Debug, Destination, Distance};
use crate::timeline::Input;
use crate::{HostError, Workbench};

/// How long `continue` and its like may run when nobody can step in.
const PATIENCE: Cycles = Cycles::seconds(600);

const NO_BUS_TRACE: &str = "the 65C02 is emulated by the instruction, so its bus cycles can't be shown; \
    use `trace on` or `history`";

impl Runner {
    /// Does a command, or starts it.
    pub(super) fn debug(
        &mut self,
        command: Debug,
        bench: &mut Workbench,
    ) -> Result<Option<Task>, HostError> {
        let debugger = &mut bench.debugger;
        let result = match command {
            Debug::Run { to, within } => return self.set_off(to, within, bench),
            Debug::Back(distance) => return self.back(distance, bench).map(|()| None),
            Debug::Reverse if debugger.points.is_empty() => {
                return Err("reverse: there is no breakpoint or watchpoint to go back to".into());
            }
            Debug::Reverse => {
                return match bench.reverse() {
                    Some(stop) => self.report(stop, bench).map(|()| None),
                    None => {
                        let cause =
                            format!("reverse: nothing stops the machine in {}", bench.history());
                        Ok(Some(Task::Fail(cause)))
                    }
                };
            }
            Debug::Trace(Some(Trace::Bus)) | Debug::History(Trace::Bus, _)
                if bench.kim.processor() == Processor::Cmos =>
            {
                return Err(NO_BUS_TRACE.into());
            }
            Debug::Point(point) => {
                let doubt = debugger.symbols.doubt(*point.range.start());
                bench.notices.extend(doubt);
                let line = debugger.points.add(point, &debugger.symbols);
                self.if_at_prompt(line)
            }
            Debug::Delete(numbers) => debugger.points.delete(&numbers).map(|()| String::new())?,
            Debug::Trace(trace) => {
                debugger.trace = trace;
                String::new()
            }
            Debug::Set(settings) => {
                let mut registers = bench.kim.registers();
                for (register, value) in settings {
                    register.set(&mut registers, value);
                }
                bench.input(Input::Registers(registers));
                self.if_at_prompt(bench.whereabouts())
            }
            Debug::Asm(address, line) => {
                let bytes = bench.assemble(address, &line)?;
                let last = address.saturating_add((bytes.len() as u16).saturating_sub(1));
                let image = kim1_formats::Image::from_bytes(address, &bytes)?;
                if let Some(address) = first_lost(bench, &image) {
                    return Err(format!("asm: there is no RAM at {address:04X}").into());
                }
                poke(bench, &image);
                self.if_at_prompt(bench.disassemble(Some(address), Some(last)))
            }
            Debug::ListPoints => debugger.points.list(&debugger.symbols),
            Debug::Who(address) => bench.last_writer(address),
            Debug::Where => bench.whereabouts(),
            Debug::Disasm(from, to) => bench.disassemble(from, to),
            Debug::Backtrace => bench.backtrace(),
            Debug::Riots => riots(&bench.kim),
            Debug::History(trace, steps) => {
                let since = bench.steps_ago(steps).unwrap_or_default();
                bench.trace(bench.kim.moment_at(since), trace)
            }
            Debug::Profile(time) => bench.profile(time),
        };
        self.print(&result, bench).map(|()| None)
    }

    fn set_off(
        &mut self,
        to: Destination,
        within: Option<Cycles>,
        bench: &mut Workbench,
    ) -> Result<Option<Task>, HostError> {
        let mut patience = match self.audience {
            Audience::PromptBesideView => Cycles::FOREVER,
            Audience::Script | Audience::PromptAlone => PATIENCE,
        };
        bench.watch_for(match to {
            Destination::AnyStop => Goal::None,
            Destination::Steps(0) => return Ok(None),
            Destination::Steps(steps) => {
                patience += LONGEST_STEP * steps;
                Goal::Steps(steps)
            }
            Destination::Over => bench.goal_over(),
            Destination::Out => bench.goal_out().ok_or("out: no call has led here")?,
            Destination::Address(address) => Goal::Address(address),
        });
        let within = within.unwrap_or(patience);
        Ok(Some(Task::Run {
            within,
            give_up: bench.kim.now() + within,
        }))
    }

    fn back(&mut self, distance: Distance, bench: &mut Workbench) -> Result<(), HostError> {
        let time = match distance {
            Distance::Steps(steps) => bench.steps_ago(steps),
            Distance::Time(time) => {
                Some(bench.kim.now() - time).filter(|&then| then >= bench.kim.beginning())
            }
        };
        if time.is_none() {
            let remark = format!("back: stopped at the beginning of {}", bench.history());
            self.remark(&remark, bench)?;
        }
        bench.go_back_to(time.unwrap_or_default());
        self.report(Stop::Goal, bench)
    }

    /// Says why the machine has stopped and, to a person, where.
    pub(super) fn report(&mut self, stop: Stop, bench: &mut Workbench) -> Result<(), HostError> {
        if let Some(reason) = stop.describe(&bench.kim, bench.symbols()) {
            self.remark(&reason, bench)?;
        }
        self.print(&self.if_at_prompt(bench.whereabouts()), bench)
    }

    /// Says something that is no part of a script's results.
    fn remark(&mut self, sentence: &str, bench: &mut Workbench) -> Result<(), HostError> {
        if self.audience == Audience::Script {
            bench.host.remark(sentence);
        }
        self.print(&self.if_at_prompt(format!("{sentence}\n")), bench)
    }

    fn if_at_prompt(&self, text: String) -> String {
        if self.audience == Audience::Script {
            String::new()
        } else {
            text
        }
    }
}
