//! An inspection laid out as lines of text, for a window or a terminal, and what a click there does.

use kim1_panel::debugger::{Band, Debugger, Line, Spot, Tone, Tool};
use kim1_workbench::Register;

use super::inspection::{CodeRow, Inspection, KeypadMode, MemoryRow};
use crate::controls::{Action, DebugAction, Field};

/// The columns of a row of code. The first two are for marks.
const ADDRESS: usize = 3;
const BYTES: usize = 9;
const LABEL: usize = 19;
const INSTRUCTION: usize = 28;
const COMMENT: usize = 43;

/// The columns of a row of memory.
const FIRST_BYTE: usize = 6;
const CHECKSUM: usize = 31;
const CHARACTERS: usize = 35;
const CALLS: usize = 46;

/// With fewer columns, memory isn't shown as characters too.
const ROOMY: usize = 66;

impl Inspection {
    /// The pane's text, cut to a width.
    pub fn text(&self, columns: usize) -> Debugger {
        let code = self.code.iter().map(|row| self.code_line(row).cut(columns));
        Debugger {
            is_running: self.is_running,
            has_byte: self.current_byte.is_some(),
            headline: self.headline_line(columns),
            registers: self.register_line().cut(columns),
            code: code.collect(),
            memory: self.memory_lines(columns),
        }
    }

    fn headline_line(&self, columns: usize) -> Line {
        let mut line = Line::default();
        match self.keying.and_then(|keying| keying.mode) {
            Some(KeypadMode::Address) => _ = line.put(0, "AD", Tone::Lit),
            Some(KeypadMode::Data) => _ = line.put(0, "DA", Tone::Lit),
            None => {}
        }
        let indent = if line.spans.is_empty() { 0 } else { 4 };
        let end = line.put(indent, &self.headline, Tone::Plain).end();
        let current = self.code.iter().find(|row| row.is_current);
        if let Some(source) = current.and_then(|row| row.source.as_ref()) {
            let name = source.name();
            let column = columns.saturating_sub(name.chars().count());
            line.put(column.max(end + 2), name, Tone::Faint);
        }
        line.cut(columns)
    }

    fn register_line(&self) -> Line {
        let (mut line, mut column) = (Line::default(), 0);
        for it in &self.registers {
            let (field, digits) = (Field::Register(it.register), it.digits);
            let value = (self.typing(field)).unwrap_or(format!("{:0digits$X}", it.value));
            line.put(column, &it.name, Tone::Faint);
            let span = line.put(0, value, self.tone(field, it.is_changed));
            let mut letters = it.name.bytes();
            span.spot = Some(Spot::Register(
                [0; 2].map(|_| letters.next().unwrap_or(b' ')),
            ));
            column = span.end() + 2;
        }
        for flag in &self.flags {
            let is_set = flag.value != 0;
            let (name, tone) = match is_set {
                true => (flag.name.clone(), Tone::Plain),
                false => (flag.name.to_ascii_lowercase(), Tone::Faint),
            };
            let tone = if flag.is_changed { Tone::Changed } else { tone };
            line.put(column, name, tone).spot = Some(Spot::Flag(flag.name.as_bytes()[0], is_set));
        }
        line
    }

    fn code_line(&self, row: &CodeRow) -> Line {
        let bands = [
            (row.is_guilty, Band::Guilty),
            (row.is_current, Band::Current),
            (row.has_cursor, Band::Cursor),
        ];
        let mut line = Line {
            band: bands
                .into_iter()
                .find_map(|(is_so, band)| is_so.then_some(band)),
            has_breakpoint: row.has_breakpoint,
            spot: Some(Spot::Instruction(row.address)),
            spans: Vec::new(),
        };
        line.put(ADDRESS, format!("{:04X}", row.address), Tone::Faint);
        for (offset, byte) in (0..).zip(&row.bytes) {
            let is_open = self.is_open(row.address.wrapping_add(offset));
            let tone = if is_open { Tone::Lit } else { Tone::Faint };
            line.put(BYTES, format!("{byte:02X}"), tone);
        }
        let ink = if row.is_unused {
            Tone::Faint
        } else {
            Tone::Plain
        };
        let tones = [
            (LABEL, Tone::Name),
            (INSTRUCTION, ink),
            (COMMENT, Tone::Comment),
        ];
        for (text, (column, tone)) in row.columns().into_iter().zip(tones) {
            if !text.is_empty() {
                line.put(
                    column,
                    Vec::from_iter(text.split_whitespace()).join(" "),
                    tone,
                );
            }
        }
        line
    }

    fn memory_lines(&self, columns: usize) -> Vec<Line> {
        let is_roomy = columns >= ROOMY;
        let beside = if is_roomy { CALLS } else { CHARACTERS + 1 };
        let mut heading = Line::default();
        heading.put(0, "Memory", Tone::Faint);
        let address = self.typing(Field::Address).unwrap_or("go to".into());
        let tone = if self.is_selected(Field::Address) {
            Tone::Selected
        } else {
            Tone::Name
        };
        heading.put(FIRST_BYTE + 3, address, tone).spot = Some(Spot::Address);
        heading.put(CHECKSUM - 1, "Sum", Tone::Faint);
        let stack = String::from_iter(self.stack.iter().map(|byte| format!("{byte:02X} ")));
        heading.put(beside, "Stack", Tone::Faint);
        heading.put(0, stack.trim_end(), Tone::Plain);

        let mut lines = Vec::from_iter(
            self.memory
                .iter()
                .map(|row| self.memory_line(row, is_roomy)),
        );
        let room = lines.len();
        for (row, (line, call)) in lines.iter_mut().zip(&self.calls).enumerate() {
            if row + 1 == room && self.calls.len() > room {
                line.put(
                    beside,
                    format!("and {} more", self.calls.len() - row),
                    Tone::Faint,
                );
                break;
            }
            line.put(
                beside,
                if call.is_interrupt { "int " } else { "from" },
                Tone::Faint,
            );
            line.put(0, &call.place, Tone::Name).spot = Some(Spot::Call(call.address));
        }
        lines.insert(0, heading);
        lines.into_iter().map(|line| line.cut(columns)).collect()
    }

    fn memory_line(&self, row: &MemoryRow, has_characters: bool) -> Line {
        let mut line = Line {
            spot: Some(Spot::Memory),
            ..Line::default()
        };
        line.put(0, format!("{:04X}", row.address), Tone::Faint);
        for (address, byte) in (row.address..=u16::MAX).zip(row.bytes) {
            let field = Field::Byte(address);
            let tone = match self.tone(field, byte.is_changed) {
                Tone::Plain if self.is_open(address) => Tone::Lit,
                Tone::Plain if !byte.is_writable => Tone::Faint,
                tone => tone,
            };
            let value = self.typing(field).unwrap_or(format!("{:02X}", byte.value));
            line.put(FIRST_BYTE, value, tone).spot = Some(Spot::Byte(address));
        }
        if let Some(checksum) = row.checksum {
            line.put(CHECKSUM, format!("{checksum:02X}"), Tone::Comment);
        }
        if has_characters {
            let character = |byte: u8| {
                if matches!(byte, b' '..=b'~') {
                    byte as char
                } else {
                    '.'
                }
            };
            let characters = row.bytes.map(|byte| character(byte.value));
            line.put(CHARACTERS, String::from_iter(characters), Tone::Faint);
        }
        line
    }

    fn tone(&self, field: Field, is_changed: bool) -> Tone {
        match is_changed {
            _ if self.is_selected(field) => Tone::Selected,
            true => Tone::Changed,
            false => Tone::Plain,
        }
    }

    fn is_open(&self, address: u16) -> bool {
        self.keying.is_some_and(|keying| keying.address == address)
    }
}

/// What a click in the pane asks for.
pub fn action_at(spot: Spot) -> Option<Action> {
    let register = |name: &[u8]| Register::named(str::from_utf8(name).ok()?.trim_end());
    Some(Action::Debug(match spot {
        Spot::Instruction(address) => DebugAction::Breakpoint(Some(address)),
        Spot::Call(address) => DebugAction::ShowCode(Some(address)),
        Spot::Byte(address) => DebugAction::Select(Some(Field::Byte(address))),
        Spot::Register(name) => DebugAction::Select(Some(Field::Register(register(&name)?))),
        Spot::Flag(name, is_set) => DebugAction::SetRegister(register(&[name])?, (!is_set).into()),
        Spot::Address => DebugAction::Select(Some(Field::Address)),
        Spot::Memory => DebugAction::Select(None),
        Spot::Tool(Tool::Pause) => return Some(Action::Pause),
        Spot::Tool(Tool::Close) => return Some(Action::Debugger),
        Spot::Tool(Tool::Continue) => DebugAction::Continue,
        Spot::Tool(Tool::Step) => DebugAction::Step,
        Spot::Tool(Tool::Over) => DebugAction::Over,
        Spot::Tool(Tool::Out) => DebugAction::Out,
        Spot::Tool(Tool::Back) => DebugAction::Back,
        Spot::Tool(Tool::Reverse) => DebugAction::Reverse,
        Spot::Tool(Tool::Insert) => DebugAction::Insert(None),
        Spot::Tool(Tool::Remove) => DebugAction::Remove(None),
        Spot::Tool(Tool::Who) => DebugAction::Who(None),
    }))
}
