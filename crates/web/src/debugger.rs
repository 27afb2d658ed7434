//! The debugger's pane: the desk's inspection as text, and the page's clicks as its actions.

use kim1_desk::{Action, Call, CodeRow, DebugAction, Inspection, MemoryRow, RegisterValue};
use kim1_workbench::{Location, Register, SuppliedSource};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Kim;

pub(crate) const CODE_ROWS: usize = 9;
pub(crate) const MEMORY_ROWS: usize = 8;

/// So much of the stack is shown.
const STACK_BYTES: usize = 16;

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Inspected {
    headline: String,
    is_running: bool,
    code: Vec<Instruction>,
    registers: Vec<Value>,
    flags: Vec<Value>,
    calls: Vec<String>,
    stack: String,
    /// The address of the first byte of `memory`.
    address: u16,
    memory: Vec<Value>,
    last_write: String,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Instruction {
    address: u16,
    text: String,
    has_breakpoint: bool,
    is_current: bool,
    /// Whether a diagnosis blames it, or it wrote the byte that was asked about.
    is_pointed_out: bool,
}

/// A register, a flag or a byte.
#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Value {
    name: String,
    hex: String,
    is_changed: bool,
    is_writable: bool,
}

/// What has been asked of the debugger.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    /// Or pause, if the program is running.
    Continue,
    Step,
    Over,
    Out,
    Back,
    Reverse,
    Breakpoint(u16),
    Who(u16),
    Set(String, u16),
    Poke(u16, u8),
    Command(String),
}

impl Inspected {
    pub(crate) fn of(seen: &Inspection) -> Inspected {
        let value = |it: &RegisterValue| Value {
            name: it.name.clone(),
            hex: format!("{:01$X}", it.value, it.digits),
            is_changed: it.is_changed,
            is_writable: true,
        };
        let bytes = |row: &MemoryRow| {
            let places = (row.address..=0xFFFF).zip(row.bytes);
            places.map(|(address, byte)| Value {
                name: format!("{address:04X}"),
                hex: format!("{:02X}", byte.value),
                is_changed: byte.is_changed,
                is_writable: byte.is_writable,
            })
        };
        let call = |call: &Call| match call.is_interrupt {
            true => format!("{} (interrupt)", call.place),
            false => call.place.clone(),
        };
        Inspected {
            headline: seen.headline.clone(),
            is_running: seen.is_running,
            code: seen.code.iter().map(Instruction::of).collect(),
            registers: seen.registers.iter().map(value).collect(),
            flags: seen.flags.iter().map(value).collect(),
            calls: seen.calls.iter().map(call).collect(),
            stack: spaced(&seen.stack[..seen.stack.len().min(STACK_BYTES)]),
            address: seen.memory.first().map_or(0, |row| row.address),
            memory: seen.memory.iter().flat_map(bytes).collect(),
            last_write: seen.last_write.clone().unwrap_or_default(),
        }
    }
}

impl Instruction {
    fn of(row: &CodeRow) -> Instruction {
        let (address, bytes, text) = (row.address, spaced(&row.bytes), &row.text);
        let label = row.label.as_deref().unwrap_or_default();
        // The editor shows assembly, but a line of C can be seen only here.
        let is_c = |file: &str| {
            [".c", ".h"]
                .iter()
                .any(|end| file.to_lowercase().ends_with(end))
        };
        let compiled = row.source.as_ref().filter(|it| is_c(&it.file));
        // Nor does it show the monitor's source, or a bundled program's.
        let is_supplied =
            (row.source.as_ref()).is_some_and(|it| SuppliedSource::has_path(&it.file));
        let text = match compiled.filter(|it| !it.text.is_empty()) {
            Some(line) => format!("{address:04X} {text:13} {}", line.text),
            None if is_supplied => {
                let [label, instruction, comment] = row.columns();
                format!("{address:04X} {label:10} {instruction:16} {comment}")
            }
            None => format!("{address:04X} {bytes:8} {label:7} {text}"),
        };
        Instruction {
            address,
            text,
            has_breakpoint: row.has_breakpoint,
            is_current: row.is_current,
            is_pointed_out: row.is_guilty || row.has_cursor,
        }
    }
}

pub(crate) fn spaced(bytes: &[u8]) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
}

#[wasm_bindgen]
impl Kim {
    /// Shows memory at an address or a name, and gives the address.
    pub fn look_at(&mut self, place: &str) -> Option<u16> {
        let found = Location::parse(place.trim(), self.desk.bench().symbols());
        let found = found.map_err(|cause| self.desk.say(format!("Error: {cause}")));
        let address = found.ok()?.address();
        (self.desk).act(Action::Debug(DebugAction::ShowMemory(address)));
        Some(address)
    }

    /// Works the debugger.
    pub fn debug(&mut self, asked: Ts<Move>) {
        let is_running = (self.desk.view().debugger).is_some_and(|seen| seen.is_running);
        let action = match asked.to_rust() {
            Ok(Move::Continue) if is_running => return self.desk.act(Action::Pause),
            Ok(Move::Command(line)) => return self.desk.act(Action::Command(line)),
            Ok(Move::Continue) => DebugAction::Continue,
            Ok(Move::Step) => DebugAction::Step,
            Ok(Move::Over) => DebugAction::Over,
            Ok(Move::Out) => DebugAction::Out,
            Ok(Move::Back) => DebugAction::Back,
            Ok(Move::Reverse) => DebugAction::Reverse,
            Ok(Move::Breakpoint(address)) => DebugAction::Breakpoint(Some(address)),
            Ok(Move::Who(address)) => DebugAction::Who(Some(address)),
            Ok(Move::Poke(address, byte)) => DebugAction::Poke(address, byte),
            Ok(Move::Set(name, value)) => match Register::named(&name) {
                Some(register) => DebugAction::SetRegister(register, value),
                None => return,
            },
            Err(_) => return,
        };
        self.desk.act(Action::Debug(action));
    }
}
