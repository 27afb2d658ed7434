//! The debugger, as front ends and scripts work it.

use kim1_board::{Cycles, Device, Registers};

use super::{Blame, Workbench};
use crate::change::Change;
use crate::debug::{self, Code, Frame, Goal, LastWrite, Meaning, Point, Stop, Symbols, Variable};
use crate::history::Input;
use crate::host::HostError;

impl Workbench {
    /// Does as `trace off`. Returns whether there was a trace.
    #[doc(hidden)]
    pub fn end_trace(&mut self) -> bool {
        self.trace.take().is_some()
    }

    /// The first of these addresses at which a poke would store nothing.
    #[doc(hidden)]
    pub fn first_lost(&self, mut addresses: impl Iterator<Item = u16>) -> Option<u16> {
        addresses.find(|&address| {
            let (device, _) = self.machine().decode(address);
            matches!(device, Device::Rom | Device::RomCard | Device::Nothing)
        })
    }

    /// The names that the debugger shows. Pass them to [`Script::parse_with`](crate::Script::parse_with).
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Replaces those names. Each breakpoint and watchpoint moves with the names and lines that it
    /// was set by. If one of those has gone, there is a notice, and the point waits for it.
    pub fn set_symbols(&mut self, symbols: Symbols) {
        self.symbols = symbols;
        self.notices.extend(self.points.resolve(&self.symbols));
    }

    /// The debugger.
    #[doc(hidden)]
    pub fn debugger(&mut self) -> Debugger<'_> {
        Debugger(self)
    }
}

/// Stops the machine, looks at it and takes it back. [`Symbols`] looks up names and lines.
pub struct Debugger<'a>(&'a mut Workbench);

impl Debugger<'_> {
    /// Sets a breakpoint or watchpoint, and returns its number, which is never used again.
    pub fn set_point(&mut self, point: Point) -> usize {
        self.0
            .points
            .add(point, &self.0.symbols, self.0.timeline.kim())
    }

    /// Removes a point, if there is one of this number.
    pub fn delete_point(&mut self, number: usize) {
        self.0.points.delete(number);
    }

    /// The point of this number.
    pub fn point(&self, number: usize) -> Option<&Point> {
        self.0.points.get(number)
    }

    /// Every point, by its number.
    pub fn points(&self) -> impl Iterator<Item = (usize, &Point)> {
        self.0.points.iter()
    }

    /// The stop that a breakpoint would have made on coming to the next instruction.
    pub fn stop_here(&self) -> Option<Stop> {
        self.0.points.stop_here(self.0.machine())
    }

    /// Chooses the diagnoses that stop the machine.
    pub fn blame(&mut self, blame: Blame) {
        self.0.blame = blame;
    }

    /// The goal of a step by line, through any code that has no source. There is none unless this
    /// instruction or a caller has a line.
    pub fn next_line(&self, skips_calls: bool) -> Option<Goal> {
        let (symbols, registers) = (&self.0.symbols, self.0.machine().registers());
        let callers = self.likely_frames(registers.s).into_iter();
        let mut places = callers.map(|frame| frame.from).chain([registers.pc]);
        places.find_map(|at| symbols.line(at))?;
        Some(debug::next_line(symbols, registers.pc, skips_calls))
    }

    /// Runs until this time, or until the goal, a breakpoint or a watchpoint stops the machine. If
    /// time runs out first, pass the same goal again.
    pub fn advance_to(
        &mut self,
        goal: &mut Goal,
        until: Cycles,
    ) -> Result<Option<Stop>, HostError> {
        let mut stop = None;
        while stop.is_none() && self.0.timeline.now() < until {
            stop = self.0.run_towards(until, Some(goal))?;
        }
        Ok(stop)
    }

    /// The sentence that a script reports for a stop. There is none for reaching a goal.
    pub fn describe(&self, stop: &Stop) -> Option<String> {
        stop.describe(&self.0.symbols)
    }

    /// The calls and interrupts that have led here, innermost first.
    pub fn frames(&self) -> Vec<Frame> {
        self.frames_within(Cycles::seconds(2))
    }

    /// The same, from only this much history. The time that it takes is in proportion.
    pub fn frames_within(&self, recent: Cycles) -> Vec<Frame> {
        debug::frames(&self.0.timeline, recent)
    }

    /// The instruction at an address, with its source.
    pub fn code(&self, address: u16) -> Code {
        Code::at(self.0.machine(), &self.0.symbols, address)
    }

    /// The calls that the stack alone suggests, with this stack pointer. No history is replayed.
    pub fn likely_frames(&self, s: u8) -> Vec<Frame> {
        let mut kim = self.0.machine().clone();
        kim.set_registers(Registers {
            s,
            ..kim.registers()
        });
        debug::likely_frames(&kim)
    }

    /// Where the instruction before the one at this address most likely begins.
    pub fn instruction_before(&self, address: u16) -> u16 {
        debug::instruction_before(self.0.machine(), &self.0.symbols, address)
    }

    /// The variables that the program names, by address.
    pub fn variables(&self) -> Vec<(&str, Variable)> {
        debug::variables(self.0.machine(), &self.0.symbols)
    }

    /// What a name, a register, `[ADDR]` or a condition stands for.
    pub fn meaning(&self, expression: &str) -> Result<Meaning, String> {
        debug::meaning(self.0.machine(), &self.0.symbols, expression)
    }

    /// Does as `poke`.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.0.input(Input::Poke(address, bytes.into()));
    }

    /// Does as `set`.
    pub fn set_registers(&mut self, registers: Registers) {
        self.0.input(Input::Registers(registers));
    }

    /// When the latest instruction in RAM began, if history holds one.
    pub fn last_in_ram(&self) -> Option<Cycles> {
        debug::last_in_ram(&self.0.timeline)
    }

    /// When the latest line of source began, if history holds one.
    pub fn last_line(&self) -> Option<Cycles> {
        debug::last_line(&self.0.timeline, &self.0.symbols)
    }

    /// The latest write to a byte, if history holds one.
    pub fn last_write(&self, address: u16) -> Option<LastWrite> {
        debug::last_write(&self.0.timeline, &self.0.symbols, address)
    }

    /// When the step this many back began, unless that is before history does.
    pub fn steps_ago(&self, steps: u64) -> Option<Cycles> {
        debug::steps_ago(&self.0.timeline, steps)
    }

    /// Goes back to this time, or as far as history reaches. Running on from there replays what
    /// happened, unless something new is done.
    pub fn go_back_to(&mut self, time: Cycles) {
        self.0.timeline.wind_back_to(time);
        self.0.announce(Change::Wound);
    }

    /// Goes back to where a point would last have stopped the machine, if history has such a place.
    pub fn reverse(&mut self) -> Option<Stop> {
        let Workbench {
            timeline, points, ..
        } = &mut *self.0;
        let (time, stop) = debug::last_stop(timeline, points, timeline.now())?;
        self.go_back_to(time);
        Some(stop)
    }
}
