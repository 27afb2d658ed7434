//! Carries out the debugger's commands.

use kim1_board::{Cycles, Processor};

use super::memory::{first_lost, poke};
use super::{Audience, Runner, Task};
use crate::debug::{self, Call, Goal, LONGEST_STEP, Stop, Trace};
use crate::history::Input;
use crate::host::HostError;
use crate::script::command::{Debug, Destination, Distance};
use crate::script::{list, show};
use crate::workbench::Workbench;

/// How long `continue` and its like may run when nobody can step in.
const PATIENCE: Cycles = Cycles::seconds(600);

const NO_BUS_TRACE: &str = "the 65C02 is emulated by the instruction, so its bus cycles can't be shown; \
    use `trace on` or `history`";

impl Runner {
    /// Does a command, or starts it.
    pub(super) fn debug(&mut self, command: Debug, bench: &mut Workbench) -> Result<(), HostError> {
        let result = match command {
            Debug::Run(to, within) => return self.start_running(to, within, bench),
            Debug::Call(address, within) => return self.call(address, within, bench),
            Debug::Assert(condition) => {
                self.assert(&condition, bench);
                String::new()
            }
            Debug::List(place) => list::list(bench, &place)?,
            Debug::Back(distance) => return self.back(distance, bench),
            Debug::Reverse => return self.reverse(bench),
            Debug::Trace(Some(Trace::Bus)) | Debug::History(Trace::Bus, _)
                if bench.machine().processor() == Processor::Cmos =>
            {
                return Err(NO_BUS_TRACE.into());
            }
            Debug::Trace(trace) => {
                *bench.trace() = trace;
                String::new()
            }
            Debug::Point(point) => {
                if let Some(doubt) = bench.symbols().doubt(point.at.address()) {
                    bench.notify(doubt);
                }
                let number = bench.debugger().set_point(*point);
                self.if_at_prompt(|| list_points(bench, &[number]))
            }
            Debug::ListPoints => match &all_points(bench)[..] {
                [] => "there are no breakpoints or watchpoints\n".into(),
                all => list_points(bench, all),
            },
            Debug::Delete(numbers) => delete(bench, numbers).map(|()| String::new())?,
            Debug::Set(settings) => {
                let mut registers = bench.machine().registers();
                for (register, value) in settings {
                    register.set(&mut registers, value);
                }
                bench.input(Input::Registers(registers));
                self.if_at_prompt(|| show::whereabouts(bench))
            }
            Debug::Asm(address, line) => {
                let last = assemble(bench, address, &line)?;
                self.if_at_prompt(|| show::disassembly(bench, Some(address), Some(last)))
            }
            Debug::Who(address) => show::last_write(bench, address),
            Debug::Where => show::whereabouts(bench),
            Debug::Disasm(from, to) => show::disassembly(bench, from, to),
            Debug::Backtrace => show::backtrace(bench),
            Debug::Riots => show::riots(bench.machine()),
            Debug::History(trace, count) => {
                let since = debug::instructions_ago(bench.timeline(), count).unwrap_or_default();
                show::trace(bench, bench.timeline().moment_at(since), trace)
            }
            Debug::Profile(time) => show::profile(bench, time),
        };
        self.print(&result, bench)
    }

    fn start_running(
        &mut self,
        to: Destination,
        within: Option<Cycles>,
        bench: &mut Workbench,
    ) -> Result<(), HostError> {
        let slot = bench.machine().registers().s;
        // A call that was stopped on its way still ends when it returns.
        let call = bench.calls().under_way(bench.machine());
        let goal = match to {
            Destination::Goal(Goal::AnyStop) => call.map_or(Goal::AnyStop, Call::goal),
            Destination::Goal(goal) => goal,
            Destination::Over => Goal::Over { slot },
            Destination::Out => {
                let frames = bench.debugger().frames();
                let frame = (frames.first()).filter(|it| call.is_none_or(|call| call.has_made(it)));
                let goal = frame.map(Goal::out_of).or(call.map(Call::goal));
                goal.ok_or("out: no call has led here")?
            }
        };
        let call = call.filter(|call| call.goal() == goal);
        self.run_to(goal, call, within, bench);
        Ok(())
    }

    pub(super) fn run_to(
        &mut self,
        goal: Goal,
        call: Option<Call>,
        within: Option<Cycles>,
        bench: &Workbench,
    ) {
        let patience = match goal {
            Goal::Steps(0) => return,
            _ if matches!(self.audience, Audience::PromptBesideView | Audience::Editor) => {
                Cycles::FOREVER
            }
            Goal::Steps(steps) => PATIENCE + LONGEST_STEP * steps,
            _ => PATIENCE,
        };
        let within = within.unwrap_or(patience);
        self.task = Some(Task::Run {
            goal,
            call,
            within,
            give_up: bench.machine().now() + within,
        });
    }

    fn back(&mut self, distance: Distance, bench: &mut Workbench) -> Result<(), HostError> {
        let (now, beginning) = (bench.machine().now(), bench.timeline().beginning());
        let time = match distance {
            Distance::Steps(steps) => bench.debugger().steps_ago(steps),
            Distance::Time(time) => Some(now - time).filter(|&then| then >= beginning),
        };
        if time.is_none() {
            let remark = format!("back: stopped at the beginning of {}", show::history(bench));
            self.remark(&remark, bench)?;
        }
        bench.debugger().go_back_to(time.unwrap_or_default());
        self.report(Stop::Goal, bench)
    }

    fn reverse(&mut self, bench: &mut Workbench) -> Result<(), HostError> {
        if bench.debugger().points().next().is_none() {
            return Err("reverse: there is no breakpoint or watchpoint to go back to".into());
        }
        let Some(stop) = bench.debugger().reverse() else {
            let cause = format!(
                "reverse: nothing stops the machine in {}",
                show::history(bench)
            );
            self.task = Some(Task::Fail(cause));
            return Ok(());
        };
        self.report(stop, bench)
    }

    /// Says why the machine has stopped and, to a person, where.
    pub(super) fn report(&mut self, stop: Stop, bench: &mut Workbench) -> Result<(), HostError> {
        self.latest_stop = Some(stop);
        if let Some(reason) = bench.debugger().describe(&stop) {
            self.remark(&reason, bench)?;
        }
        self.print(&self.if_at_prompt(|| show::whereabouts(bench)), bench)
    }

    /// Says something that is no part of a script's results.
    fn remark(&mut self, sentence: &str, bench: &mut Workbench) -> Result<(), HostError> {
        if self.audience == Audience::Script {
            bench.host().remark(sentence);
        }
        self.print(&self.if_at_prompt(|| format!("{sentence}\n")), bench)
    }

    fn if_at_prompt(&self, text: impl FnOnce() -> String) -> String {
        match self.audience {
            Audience::Script => String::new(),
            _ => text(),
        }
    }
}

fn all_points(bench: &mut Workbench) -> Vec<usize> {
    Vec::from_iter(bench.debugger().points().map(|(number, _)| number))
}

fn list_points(bench: &mut Workbench, numbers: &[usize]) -> String {
    let line = |&number: &usize| {
        let point = bench.debugger().point(number)?.clone();
        Some(show::point(bench.symbols(), number, &point))
    };
    numbers.iter().filter_map(line).collect()
}

/// Removes these points or, given none, all.
fn delete(bench: &mut Workbench, mut numbers: Vec<usize>) -> Result<(), String> {
    if numbers.is_empty() {
        numbers = all_points(bench);
    }
    let mut debugger = bench.debugger();
    if let Some(number) = numbers.iter().find(|&&n| debugger.point(n).is_none()) {
        return Err(format!(
            "delete: there is no breakpoint or watchpoint {number}"
        ));
    }
    numbers.into_iter().for_each(|n| debugger.delete_point(n));
    Ok(())
}

/// Stores the bytes of a line of source, and returns the address of the last.
fn assemble(bench: &mut Workbench, address: u16, line: &str) -> Result<u16, HostError> {
    let bytes = debug::assemble(bench.machine(), bench.symbols(), address, line)
        .map_err(|cause| format!("asm: {cause}"))?;
    let image = kim1_formats::Image::from_bytes(address, &bytes)?;
    if let Some(address) = first_lost(bench, &image) {
        return Err(format!("asm: there is no RAM at {address:04X}").into());
    }
    poke(bench, &image);
    Ok(address.saturating_add((bytes.len() as u16).saturating_sub(1)))
}
