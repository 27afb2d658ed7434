//! Working the debugger from its pane.

use std::time::Duration;

use kim1_board::{Cycles, Key};
use kim1_workbench::{Goal, History, Location, Notice, Point, Register, Stop, Trigger};

use super::{Afterwards, Desk};
use crate::controls::{Action, DebugAction, Field, Focus, Front, Grain, Pane, Scroll};
use crate::debugger::{self, Inspection, Inspector, Selection, Shift, Shifts};
use crate::error::Error;
use crate::status::{Offer, Step, While};
use crate::view::RunState;

/// How often the pane is brought up to date while the monitor runs, and while a program does.
const KEYING_INTERVAL: Duration = Duration::from_millis(50);
const RUNNING_INTERVAL: Duration = Duration::from_millis(200);

/// A step that is over within this is shown in the same frame as its key.
pub(super) const AT_ONCE: Cycles = Cycles::millis(30);

/// The pane, and what it has been asked to do.
#[derive(Default)]
pub(super) struct Debugging {
    /// What the pane shows, if it is open.
    pub shown: Option<Inspection>,
    /// When that is next worked out.
    pub due: Duration,
    /// Where the machine is running to.
    pub goal: Option<Goal>,
    /// Why the debugger has stopped it, for as long as it stands there.
    pub stop: Option<Stop>,
    /// When it came to the program's first instruction, if that is known.
    pub entry: Cycles,
    /// How many machines there have been before it.
    pub machine_number: u64,
    pub inspector: Inspector,
    shifts: Shifts,
    /// Whether a diagnosis opened the pane, and nobody has used it since.
    is_uninvited: bool,
}

impl Debugging {
    /// Forgets a machine that another has replaced. The pane stays open only if it was wanted.
    pub(super) fn forget(&mut self) {
        if std::mem::take(&mut self.is_uninvited) {
            self.shown = None;
        }
        (self.entry, self.machine_number) = (Cycles(0), self.machine_number + 1);
        self.inspector.forget();
        self.shifts = Shifts::default();
    }

    /// The program runs from here as it is now, so what was wrong with it is no longer known.
    pub(super) fn note_start(&mut self) {
        (self.inspector.guilty, self.inspector.cursor) = (None, None);
        self.shifts = Shifts::default();
    }
}

/// The pane itself.
impl Desk {
    /// Says how many rows of code, and of memory, the front end has room for.
    pub fn fit_debugger(&mut self, code: usize, memory: usize) {
        let room = (code.clamp(1, 200), memory.clamp(1, 200));
        if std::mem::replace(&mut self.debugging.inspector.room, room) != room {
            self.debugging.due = Duration::ZERO;
            self.follow_debugger();
        }
    }

    pub(super) fn is_debugging(&self) -> bool {
        self.debugging.shown.is_some()
    }

    /// The pane takes the keyboard from the teletype only while the machine stands.
    pub(super) fn debugger_focus(&self) -> Option<Focus> {
        (self.is_debugging() && self.dialogs.dialog().is_none()).then_some(())?;
        match self.debugging.inspector.selection {
            Some(_) => Some(Focus::Field),
            None => {
                (!self.at_teletype || self.state == RunState::Paused).then_some(Focus::Debugger)
            }
        }
    }

    /// A dialog that covers the pane is put away first.
    pub(super) fn toggle_debugger(&mut self) {
        self.debugging.is_uninvited = false;
        if self.is_debugging() && self.dialogs.dialog().is_none() {
            (self.debugging.shown, self.debugging.inspector.selection) = (None, None);
            self.follow_jumper();
            return;
        }
        self.open_debugger();
        // A small terminal shows the teletype in place of the pane for as long as a program runs.
        if self.front == Front::Terminal && self.at_teletype {
            self.set_state(RunState::Paused);
        }
    }

    fn open_debugger(&mut self) {
        self.bench.keep_history(History::Dense);
        self.inspect();
        self.follow_jumper();
        self.dialogs.close_all();
    }

    /// Opens the pane at the instruction that a diagnosis blames, unless a list or an editor is in use.
    pub(super) fn show_culprit(&mut self, address: u16) {
        if self.front.has_screen() {
            let inspector = &mut self.debugging.inspector;
            (inspector.guilty, inspector.cursor) = (Some(address), Some(address));
            if self.dialogs.focus().is_none() && self.remote.is_none() {
                self.debugging.is_uninvited |= !self.is_debugging();
                self.open_debugger();
            }
        }
    }

    pub(super) fn follow_debugger(&mut self) {
        if self.is_debugging() && self.now >= self.debugging.due {
            self.inspect();
        }
    }

    fn inspect(&mut self) {
        let is_paused = self.state == RunState::Paused;
        let seen = self.debugging.inspector.inspect(&mut self.bench, is_paused);
        self.debugging.due = match seen.keying {
            _ if is_paused => Duration::MAX,
            Some(_) => self.now + KEYING_INTERVAL,
            None => self.now + RUNNING_INTERVAL,
        };
        if self.debugging.shown.as_ref() != Some(&seen) {
            self.debugging.shown = Some(seen);
            self.edition += 1;
        }
    }

    pub(super) fn scroll_debugger(&mut self, pane: Pane, scroll: Scroll) {
        let inspector = &mut self.debugging.inspector;
        let is_memory =
            pane == Pane::Memory || pane == Pane::Focused && inspector.selection.is_some();
        let (code, memory) = inspector.room;
        let rows = match scroll {
            Scroll::Rows(rows) => rows.clamp(-1000, 1000),
            Scroll::Pages(pages) => pages.signum() * if is_memory { memory } else { code } as isize,
            Scroll::To(_) => 0,
        };
        if !is_memory {
            return inspector.scroll_code(&mut self.bench, rows);
        }
        inspector.scroll_memory(rows);
        if pane == Pane::Focused {
            self.move_selection(rows * debugger::ROW as isize);
        }
    }

    pub(super) fn work_debugger(&mut self, action: DebugAction) -> Result<(), Error> {
        self.debugging.is_uninvited = false;
        let inspector = &mut self.debugging.inspector;
        match action {
            DebugAction::Step | DebugAction::Over | DebugAction::Out => {
                self.step(&action, Grain::Instruction)?
            }
            DebugAction::Continue => self.run_on(),
            DebugAction::Back => self.step_back(Grain::Instruction)?,
            DebugAction::Reverse => self.reverse()?,

            DebugAction::Breakpoint(address) => {
                let address = address.unwrap_or_else(|| inspector.instruction(&mut self.bench));
                self.toggle_breakpoint(self.location_of(address));
            }
            DebugAction::LineBreakpoint(file, line) => self.toggle_line_breakpoint(&file, line)?,
            DebugAction::ShowCode(address) => inspector.cursor = address.or(inspector.byte(None)),
            DebugAction::MoveCursor(by) => inspector.move_cursor(&mut self.bench, by),
            DebugAction::ShowMemory(address) => inspector.show_memory(address),

            DebugAction::SetRegister(register, value) => self.set_register(register, value)?,
            DebugAction::Poke(address, byte) => self.poke(address, &[byte])?,
            DebugAction::Who(address) => self.find_last_write(address)?,
            DebugAction::Insert(address) => self.shift(Shift::Insert, address)?,
            DebugAction::Remove(address) => self.shift(Shift::Remove, address)?,
            DebugAction::MendReferences => {
                let done = self.debugging.shifts.mend(&mut self.bench);
                self.note_edit();
                self.say(done);
            }

            DebugAction::Select(field) => self.select(field),
            DebugAction::MoveSelection(by) => self.move_selection(by),
            DebugAction::Digit(digit) => self.type_digit(digit)?,
            DebugAction::RubOut => _ = inspector.selection.as_mut().map(|it| it.typed.pop()),
            DebugAction::Enter => self.enter()?,
        }
        Ok(())
    }
}

/// Running and stopping.
impl Desk {
    /// Has the machine stand where the debugger has brought it.
    pub(super) fn halt(&mut self, stop: Stop) {
        self.set_state(RunState::Paused);
        let reason = self.bench.debugger().describe(&stop);
        let mut why = match self.bench.machine().is_jammed() {
            true => "The processor has halted".into(),
            false => reason.unwrap_or_else(|| "Stopped".into()),
        };
        why[..1].make_ascii_uppercase();
        if self.remote.is_some() && stop != Stop::Diagnosis {
            self.say_while(While::Paused, format!("{why}."));
        }
        self.debugging.stop = Some(stop);
        let inspector = &mut self.debugging.inspector;
        (inspector.stopped, inspector.cursor, inspector.last_write) = (Some(why), None, None);
        // Somebody with a prompt or an editor, or in the middle of a list, has chosen where to look.
        let is_busy = self.afterwards != Afterwards::RunOn || self.dialogs.focus().is_some();
        if self.front.has_screen() && !is_busy && self.remote.is_none() {
            self.open_debugger();
        }
    }

    /// The same, and says why in the status line unless the pane or an editor does.
    pub(super) fn halt_and_say_so(&mut self, stop: Stop) {
        self.halt(stop);
        let reason = self.bench.debugger().describe(&stop);
        if let Some(reason) = reason.filter(|_| !self.is_debugging() && self.remote.is_none()) {
            self.tell(Notice::note(reason));
        }
    }

    pub(super) fn step(&mut self, how: &DebugAction, grain: Grain) -> Result<(), Error> {
        self.take_over()?;
        let slot = self.bench.machine().registers().s;
        let goal = match (self.debugging.inspector.keying(&mut self.bench), how) {
            (Some(keying), _) => {
                self.start_from_monitor(keying.address);
                Goal::Reach(vec![keying.address])
            }
            (None, DebugAction::Out) => {
                let frames = self.bench.debugger().frames();
                Goal::out_of(frames.first().ok_or(Error::new("no call has led here"))?)
            }
            (None, _)
                if grain == Grain::Line
                    && let Some(goal) =
                        self.bench.debugger().next_line(*how == DebugAction::Over) =>
            {
                goal
            }
            (None, DebugAction::Over) => Goal::Over { slot },
            (None, _) => Goal::Steps(1),
        };
        self.set_state(RunState::Running);
        self.debugging.goal = Some(goal);
        if self.scripts.is_empty() {
            self.run_freely(self.bench.machine().now() + AT_ONCE);
        }
        Ok(())
    }

    pub(super) fn run_on(&mut self) {
        match self.debugging.inspector.keying(&mut self.bench) {
            Some(keying) if self.scripts.is_empty() => self.start_from_monitor(keying.address),
            _ if self.state == RunState::Paused => self.toggle_pause(),
            _ => {}
        }
        self.debugging.inspector.cursor = None;
        self.set_state(RunState::Running);
    }

    pub(super) fn start_from_monitor(&mut self, address: u16) {
        self.say_while(While::Untouched, format!("Started at {address:04X}."));
        match self.jumper {
            true => self.bench.paste(b"G"),
            false => {
                self.bench.release(Key::Go);
                self.bench.press(Key::Go);
                self.bench.release(Key::Go);
            }
        }
        self.started = Some(self.bench.machine().now());
        self.debugging.note_start();
    }

    pub(super) fn step_back(&mut self, grain: Grain) -> Result<(), Error> {
        self.take_over()?;
        let time = match self.debugging.inspector.keying(&mut self.bench) {
            _ if grain == Grain::Line && self.bench.symbols().has_lines() => {
                self.bench.debugger().last_line()
            }
            Some(_) => self.bench.debugger().last_in_ram(),
            None => self.bench.debugger().steps_ago(1),
        };
        let time = time.ok_or(Error::new(
            "history has no earlier instruction of the program's",
        ))?;
        self.bench.debugger().go_back_to(time);
        self.halt(Stop::Goal);
        Ok(())
    }

    fn reverse(&mut self) -> Result<(), Error> {
        self.take_over()?;
        if self.bench.debugger().points().next().is_none() {
            return Err(Error::new("there is no breakpoint to go back to"));
        }
        let stop = self.bench.debugger().reverse();
        self.halt_and_say_so(stop.ok_or(Error::new("history never comes to a breakpoint"))?);
        Ok(())
    }

    /// Ends whatever else is driving the machine.
    pub(super) fn take_over(&mut self) -> Result<(), Error> {
        self.finish_pressing_go();
        if self.scripts.has_line() {
            self.interrupt()?;
        }
        self.debugging.inspector.selection = None;
        Ok(())
    }
}

/// Breakpoints.
impl Desk {
    /// An instruction's line if that names it alone, so that a breakpoint there outlasts an edit.
    fn location_of(&self, address: u16) -> Location {
        let symbols = self.bench.symbols();
        let line = symbols.line(address);
        let statement = line.and_then(|it| Location::of_statement(&it.file, it.number, symbols));
        (statement.filter(|it| it.addresses() == [address])).unwrap_or(address.into())
    }

    fn toggle_line_breakpoint(&mut self, file: &str, line: usize) -> Result<(), Error> {
        if !self.remove_breakpoints(|point| point.at.line() == Some((file, line))) {
            let location = Location::of_statement(file, line, self.bench.symbols());
            let cause = format!("the program that is loaded has no code from line {line} on");
            self.toggle_breakpoint(location.ok_or(Error::about(file, cause))?);
        }
        Ok(())
    }

    fn toggle_breakpoint(&mut self, at: Location) {
        let is_there = |point: &Point| {
            point.dormant().is_none() && point.at.addresses().contains(&at.address())
        };
        if !self.remove_breakpoints(is_there) {
            (self.bench.debugger()).set_point(Point::new(Trigger::Run, at));
        }
    }

    /// Returns whether there were any.
    fn remove_breakpoints(&mut self, which: impl Fn(&Point) -> bool) -> bool {
        self.remove_points(|point| point.trigger == Trigger::Run && which(point))
    }

    pub(super) fn remove_points(&mut self, which: impl Fn(&Point) -> bool) -> bool {
        let mut debugger = self.bench.debugger();
        let found = debugger.points().filter(|(_, point)| which(point));
        let numbers = Vec::from_iter(found.map(|(number, _)| number));
        (numbers.iter()).for_each(|&number| debugger.delete_point(number));
        !numbers.is_empty()
    }
}

/// Changing registers and memory.
impl Desk {
    pub(super) fn set_register(&mut self, register: Register, value: u16) -> Result<(), Error> {
        if value > register.largest() {
            return Err(Error::new(format!(
                "{value:X} is too large for that register"
            )));
        }
        if self.debugging.inspector.keying(&mut self.bench).is_some() {
            let mut registers = debugger::saved_registers(self.bench.machine());
            register.set(&mut registers, value);
            let (address, bytes) = debugger::saved_cells(registers);
            self.bench.debugger().poke(address, &bytes);
        } else {
            let mut registers = self.bench.machine().registers();
            register.set(&mut registers, value);
            self.bench.debugger().set_registers(registers);
        }
        self.note_edit();
        Ok(())
    }

    pub(super) fn poke(&mut self, address: u16, bytes: &[u8]) -> Result<(), Error> {
        if usize::from(address) + bytes.len() > 0x1_0000 {
            return Err(Error::new("memory ends at FFFF"));
        }
        if let Some(address) = self.bench.first_lost((address..=0xFFFF).take(bytes.len())) {
            return Err(Error::new(format!("there is no RAM at {address:04X}")));
        }
        self.bench.debugger().poke(address, bytes);
        self.note_edit();
        Ok(())
    }

    /// An edit is work to keep, as a key is.
    fn note_edit(&mut self) {
        self.work.label.keys = self.work.label.keys.saturating_add(1);
        self.debugging.inspector.note_poke();
        self.doubt_verdict();
    }

    fn byte_meant(&mut self, address: Option<u16>) -> Result<u16, Error> {
        let keying = self.debugging.inspector.keying(&mut self.bench);
        (address.or(self.debugging.inspector.byte(keying))).ok_or(Error::new("choose a byte first"))
    }

    fn find_last_write(&mut self, address: Option<u16>) -> Result<(), Error> {
        let address = self.byte_meant(address)?;
        let write = self.bench.debugger().last_write(address);
        let (symbols, now) = (self.bench.symbols(), self.bench.machine().now());
        let (cell, inspector) = (symbols.cell(address), &mut self.debugging.inspector);
        let sentence = match write {
            None => format!("Nothing has written {cell}, as far back as history goes."),
            Some(write) => {
                let (byte, ago) = (write.byte, (now - write.time).0);
                match write.by {
                    None => format!("You put {byte:02X} in {cell}, {ago} cycles ago."),
                    Some(code) => {
                        inspector.cursor = Some(code.address);
                        let place = symbols.place(code.address);
                        format!("{place} wrote {byte:02X} to {cell}, {ago} cycles ago.")
                    }
                }
            }
        };
        inspector.last_write = Some(sentence.clone());
        self.say(sentence);
        Ok(())
    }

    fn shift(&mut self, shift: Shift, address: Option<u16>) -> Result<(), Error> {
        let (address, program) = (self.byte_meant(address)?, self.program_ranges());
        let shifts = &mut self.debugging.shifts;
        let done = shifts.shift(&mut self.bench, &program, (shift, address));
        let (done, warning) = (done.map_err(Error::new)?, shifts.warning());
        self.note_edit();
        self.say(done);
        if let Some(warning) = warning {
            self.status.text += &format!(" {warning}");
            let mend = Step::Act(Action::Debug(DebugAction::MendReferences));
            self.status.offer = Some(Offer::new("Mend them", mend));
        }
        Ok(())
    }
}

/// Typing values.
impl Desk {
    fn select(&mut self, field: Option<Field>) {
        let (inspector, typed) = (&mut self.debugging.inspector, String::new());
        if let Some(Field::Byte(address)) = field {
            inspector.reveal(address);
        }
        inspector.selection = field.map(|field| Selection { field, typed });
    }

    fn move_selection(&mut self, by: isize) {
        const WHOLE: [Register; 6] = {
            use Register::*;
            [Pc, A, X, Y, S, P]
        };
        let selection = self.debugging.inspector.selection.as_ref();
        self.select(selection.map(|selection| match selection.field {
            Field::Byte(address) => Field::Byte(address.wrapping_add_signed(by as i16)),
            Field::Register(register) => {
                let index = WHOLE.iter().position(|&it| it == register).unwrap_or(0);
                Field::Register(WHOLE[(index as isize + by.signum()).rem_euclid(6) as usize])
            }
            Field::Address => Field::Address,
        }));
    }

    fn type_digit(&mut self, digit: u8) -> Result<(), Error> {
        let Some(Selection { field, typed }) = &mut self.debugging.inspector.selection else {
            return Ok(());
        };
        *typed += &format!("{:X}", digit & 0x0F);
        let field = *field;
        if typed.len() == field.digits() {
            self.enter()?;
            if let Field::Byte(address) = field {
                self.select(Some(Field::Byte(address.wrapping_add(1))));
            }
        }
        Ok(())
    }

    fn enter(&mut self) -> Result<(), Error> {
        let Some(Selection { field, typed }) = self.debugging.inspector.selection.take() else {
            return Ok(());
        };
        match (field, u16::from_str_radix(&typed, 16)) {
            (_, Err(_)) => {}
            (Field::Register(register), Ok(value)) => self.set_register(register, value)?,
            (Field::Byte(address), Ok(value)) => self.poke(address, &[value as u8])?,
            (Field::Address, Ok(address)) => {
                self.debugging.inspector.show_memory(address);
                self.select(Some(Field::Byte(address)));
            }
        }
        Ok(())
    }
}
