//! Where the pane is looking, and how it works out what is there.

use kim1_board::monitor::ROM;
use kim1_board::{Cycles, Device, Kim1, Registers};
use kim1_workbench::{Frame, Register, Trigger, Workbench};

use super::inspection::{
    Call, CodeRow, Inspection, Keying, KeypadMode, MemoryByte, MemoryRow, RegisterValue, Selection,
};
use super::listing::{self, Item};
use super::monitor;
use crate::controls::Field;

/// The bytes in a row of memory.
pub(crate) const ROW: u16 = 8;

/// How much history is replayed at each stop to find the calls. Older ones are told from the stack.
const RECENT: Cycles = Cycles::millis(200);

/// The machine at a stop, with the registers that were shown.
struct Still {
    machine: Box<Kim1>,
    registers: Registers,
}

pub(crate) struct Inspector {
    /// How many rows of code, and of memory, the front end has room for.
    pub room: (usize, usize),
    /// Why the debugger has stopped the machine, for as long as it stands there.
    pub stopped: Option<String>,
    pub selection: Option<Selection>,
    pub guilty: Option<u16>,
    pub last_write: Option<String>,
    /// The instruction that is shown in place of the one that the pane follows.
    pub cursor: Option<u16>,
    first_instruction: u16,
    first_byte: u16,
    /// The monitor's open address, as last seen.
    open_address: Option<u16>,
    latest: Option<Still>,
    before: Option<Still>,
    /// Finding these replays history, so they are kept while the machine stands.
    frames: Option<((Cycles, Registers), Vec<Frame>)>,
}

impl Default for Inspector {
    fn default() -> Inspector {
        Inspector {
            room: (16, 8),
            stopped: None,
            selection: None,
            guilty: None,
            last_write: None,
            cursor: None,
            first_instruction: 0,
            first_byte: 0,
            open_address: None,
            latest: None,
            before: None,
            frames: None,
        }
    }
}

/// Moving about.
impl Inspector {
    /// Forgets a machine that another has replaced.
    pub(crate) fn forget(&mut self) {
        *self = Inspector {
            room: self.room,
            first_byte: self.first_byte,
            ..Inspector::default()
        };
    }

    /// Forgets what was worked out from memory, which has been changed by hand.
    pub(crate) fn note_poke(&mut self) {
        (self.frames, self.last_write) = (None, None);
    }

    /// What the monitor is doing. A stop in the ROM is shown as it is, like any other.
    pub(crate) fn keying(&self, bench: &mut Workbench) -> Option<Keying> {
        self.stopped.is_none().then(|| monitor::keying(bench))?
    }

    /// The instruction under the cursor, or else the one that the pane follows.
    pub(crate) fn instruction(&self, bench: &mut Workbench) -> u16 {
        let keying = self.keying(bench);
        self.cursor.unwrap_or_else(|| followed(bench, keying))
    }

    /// The byte that is selected, or else the one on the LEDs.
    pub(crate) fn byte(&self, keying: Option<Keying>) -> Option<u16> {
        match self.selection.as_ref().map(|selection| selection.field) {
            Some(Field::Byte(address)) => Some(address),
            _ => keying.map(|keying| keying.address),
        }
    }

    pub(crate) fn move_cursor(&mut self, bench: &mut Workbench, by: isize) {
        let from = self.instruction(bench);
        self.cursor = Some(listing::moved(bench, from, by));
    }

    /// The cursor comes along, at the middle of the code.
    pub(crate) fn scroll_code(&mut self, bench: &mut Workbench, by: isize) {
        self.first_instruction = listing::moved(bench, self.first_instruction, by);
        let middle = self.room.0 as isize / 2;
        self.cursor = Some(listing::moved(bench, self.first_instruction, middle));
    }

    pub(crate) fn scroll_memory(&mut self, rows: isize) {
        self.first_byte = (self.first_byte).wrapping_add_signed(rows as i16 * ROW as i16);
    }

    pub(crate) fn show_memory(&mut self, address: u16) {
        self.first_byte = address - address % ROW;
    }

    /// Scrolls to a byte that is just out of sight, and jumps to any other that is.
    pub(crate) fn reveal(&mut self, address: u16) {
        let rows = self.room.1 as i16;
        match (address.wrapping_sub(self.first_byte) as i16).div_euclid(ROW as i16) {
            row if row == rows => self.scroll_memory(1),
            row if (0..rows).contains(&row) => {}
            _ => self.show_memory(address),
        }
    }
}

/// Looking.
impl Inspector {
    pub(crate) fn inspect(&mut self, bench: &mut Workbench, is_paused: bool) -> Inspection {
        let keying = self.keying(bench);
        self.follow_open_address(keying);
        let registers = match keying {
            Some(_) => monitor::saved_registers(bench.machine()),
            None => bench.machine().registers(),
        };
        let is_running = !is_paused && keying.is_none();
        if !is_running {
            self.note_stop(bench.machine(), registers, keying.is_none());
        }
        let before = self.before.as_ref().filter(|_| !is_running);
        let (flags, whole) = (register_values(registers, before).into_iter())
            .partition(|value| matches!(value.register, Register::Flag(_)));
        // The monitor never stands still, so what it changes says nothing.
        let earlier = before.filter(|_| keying.is_none());
        let row = |row| {
            let address = self.first_byte.wrapping_add(row as u16 * ROW);
            memory_row(bench, address, earlier.map(|still| &*still.machine))
        };
        let memory = (0..self.room.1).map(row).collect();

        let calls = self.calls(bench, registers, is_paused && keying.is_none());
        // A program that lights the LEDs or waits for a key is nearly always in the ROM.
        let caller = calls
            .iter()
            .map(|call| call.address)
            .find(|at| !ROM.contains(at));
        let caller = caller.filter(|_| is_running && ROM.contains(&registers.pc));
        let current = caller.unwrap_or_else(|| followed(bench, keying));
        let stack = (registers.s..=0xFF).skip(1);
        let stack = stack.map(|slot| bench.machine().peek(0x0100 | u16::from(slot)));
        Inspection {
            stack: stack.collect(),
            headline: self.headline(keying, is_paused),
            is_running,
            keying,
            code: self.code(bench, current),
            source: (bench.debugger().code(registers.pc).source.as_ref()).map(Into::into),
            registers: whole,
            flags,
            calls,
            memory,
            selection: self.selection.clone(),
            current_byte: self.byte(keying),
            last_write: self.last_write.clone(),
        }
    }

    fn follow_open_address(&mut self, keying: Option<Keying>) {
        let address = keying.map(|keying| keying.address);
        let old = std::mem::replace(&mut self.open_address, address);
        if let Some(address) = address.filter(|_| old != address) {
            self.reveal(address);
            // A crash ends in the monitor, and its culprit stays in view until a key is pressed.
            self.cursor = self.cursor.filter(|_| self.cursor == self.guilty);
            self.last_write = None;
        }
    }

    fn note_stop(&mut self, machine: &Kim1, registers: Registers, by_the_clock: bool) {
        let is_same = |still: &Still| {
            still.registers == registers && (!by_the_clock || still.machine.now() == machine.now())
        };
        if !self.latest.as_ref().is_some_and(is_same) {
            let machine = Box::new(machine.clone());
            self.before = self.latest.replace(Still { machine, registers });
        }
    }

    fn headline(&self, keying: Option<Keying>, is_paused: bool) -> String {
        match (&self.stopped, keying) {
            (Some(why), _) => why.clone(),
            (None, _) if is_paused => "Paused".into(),
            (None, None) => "Running".into(),
            (None, Some(Keying { address, mode })) => match mode {
                Some(KeypadMode::Address) => "Hex keys change the address".into(),
                Some(KeypadMode::Data) => {
                    format!("Hex keys change the byte at {address:04X}")
                }
                None => format!("The monitor has {address:04X} open"),
            },
        }
    }

    /// The listing stays where it is for as long as the instruction of interest is well within it.
    fn code(&mut self, bench: &mut Workbench, current: u16) -> Vec<CodeRow> {
        let (wanted, rows) = (self.cursor.unwrap_or(current), self.room.0);
        let mut listed = listing::list(bench, self.first_instruction, rows);
        let row = listed.iter().position(|code| code.address == wanted);
        if !row.is_some_and(|row| (rows / 8..rows - rows / 5).contains(&row)) {
            self.first_instruction = listing::lead_in(bench, wanted, rows / 3);
            listed = listing::list(bench, self.first_instruction, rows);
        }
        // Data may not read the same forwards as it did backwards.
        if listed.iter().all(|code| code.address != wanted) {
            self.first_instruction = wanted;
            listed = listing::list(bench, wanted, rows);
        }
        let breakpoints = breakpoints(bench);
        let row = |item: Item| CodeRow {
            is_unused: listing::is_unused(bench, item.address),
            has_breakpoint: breakpoints.contains(&item.address),
            is_current: item.address == current,
            has_cursor: Some(item.address) == self.cursor,
            is_guilty: Some(item.address) == self.guilty,
            ..item.in_words(bench)
        };
        listed.into_iter().map(row).collect()
    }

    fn calls(&mut self, bench: &mut Workbench, registers: Registers, stands: bool) -> Vec<Call> {
        let moment = (bench.machine().now(), registers);
        let frames = match self.frames.take().filter(|(then, _)| *then == moment) {
            Some((_, frames)) => frames,
            None if stands => bench.debugger().frames_within(RECENT),
            None => bench.debugger().likely_frames(registers.s),
        };
        let call = |frame: &Frame| Call {
            address: frame.from,
            place: bench.symbols().place(frame.from),

            is_interrupt: frame.is_interrupt,
        };
        let calls = frames.iter().map(call).collect();
        self.frames = stands.then_some((moment, frames));
        calls
    }
}

/// The instruction that comes next or, while keying in, the one with the byte that is on the LEDs.
fn followed(bench: &mut Workbench, keying: Option<Keying>) -> u16 {
    match keying {
        Some(Keying { address, .. }) => listing::instruction_with(bench, address),
        None => bench.machine().registers().pc,
    }
}

fn register_values(registers: Registers, before: Option<&Still>) -> Vec<RegisterValue> {
    let value = |(name, register): (&str, Register)| RegisterValue {
        register,
        name: name.to_ascii_uppercase(),
        value: register.get(registers),
        digits: Field::Register(register).digits(),
        is_changed: before.is_some_and(|it| register.get(it.registers) != register.get(registers)),
    };
    Register::NAMED.map(value).into()
}

fn memory_row(bench: &Workbench, address: u16, earlier: Option<&Kim1>) -> MemoryRow {
    let (kim, addresses) = (
        bench.machine(),
        std::array::from_fn(|index| address + index as u16),
    );
    let byte = |at: u16| MemoryByte {
        value: kim.peek(at),
        is_changed: earlier.is_some_and(|earlier| earlier.peek(at) != kim.peek(at)),
        is_writable: !matches!(kim.decode(at).0, Device::Rom | Device::Nothing),
    };
    let is_program = |at: u16| (bench.usage()).is_none_or(|usage| usage.marks(at).is_program());
    let program = addresses.map(|at| if is_program(at) { kim.peek(at) } else { 0 });
    MemoryRow {
        address,
        bytes: addresses.map(byte),
        checksum: (addresses.into_iter().any(is_program))
            .then(|| kim1_formats::row_checksum(address, program)),
    }
}

/// The addresses at which the machine stops.
fn breakpoints(bench: &mut Workbench) -> Vec<u16> {
    let debugger = bench.debugger();
    let points = debugger.points().map(|(_, point)| point);
    let awake = points.filter(|point| point.trigger == Trigger::Run && point.dormant().is_none());
    Vec::from_iter(awake.flat_map(|point| point.at.addresses()).copied())
}
