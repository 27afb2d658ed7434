//! All that the debugger's pane shows, as plain data.

use kim1_workbench::{Register, SourceLine};

use crate::controls::Field;

/// The machine as the debugger sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inspection {
    /// Why the machine has stopped, or what it is doing, in a line.
    pub headline: String,
    /// Whether a program is running, so that the button to offer is Pause and not Continue.
    pub is_running: bool,
    /// If the monitor has the machine, what it is doing. The registers, the stack and the calls are
    /// then the program's, as the monitor has saved them.
    pub keying: Option<Keying>,
    /// The instructions round the one that the pane follows.
    pub code: Vec<CodeRow>,
    /// The source of the instruction at PC.
    pub source: Option<SourcePlace>,
    /// PC, A, X, Y, S and P.
    pub registers: Vec<RegisterValue>,
    /// N, V, D, I, Z and C.
    pub flags: Vec<RegisterValue>,
    /// The calls and interrupts that have led here, innermost first.
    pub calls: Vec<Call>,
    /// What is on the stack, the latest byte first.
    pub stack: Vec<u8>,
    /// A window on memory.
    pub memory: Vec<MemoryRow>,
    /// The value that has the keyboard.
    pub selection: Option<Selection>,
    /// The byte that Who, Insert and Remove would work on.
    pub current_byte: Option<u16>,
    /// Who wrote the byte that was last asked about, in a sentence.
    pub last_write: Option<String>,
}

/// What the monitor is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keying {
    /// The address on the LEDs, or the one that is open on the teletype.
    pub address: u16,
    /// What a hex key would change. The teletype has no modes.
    pub mode: Option<KeypadMode>,
}

/// Which of the two keys was pressed last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeypadMode {
    /// AD.
    Address,
    /// DA.
    Data,
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourcePlace {
    /// The path by which the assembler knew the file.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Without the blanks round it.
    pub text: String,
}

/// An instruction, or a byte of data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodeRow {
    /// Where it begins.
    pub address: u16,
    /// One, two or three.
    pub bytes: Vec<u8>,
    /// The name of its address.
    pub label: Option<String>,
    /// Its disassembly.
    pub text: String,
    /// The line that it was assembled from, unless its opcode has changed or it has been patched.
    pub source: Option<SourcePlace>,
    /// Whether it lies where nothing has been loaded, keyed in or run.
    pub is_unused: bool,
    /// Whether the machine stops here.
    pub has_breakpoint: bool,
    /// Whether it comes next or, while keying in, has the byte that is on the LEDs. In a program that
    /// is running, a call of the ROM stands for all that the ROM does.
    pub is_current: bool,
    /// Whether the keyboard has picked it out.
    pub has_cursor: bool,
    /// Whether the latest diagnosis blames it.
    pub is_guilty: bool,
}

/// A register or a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterValue {
    /// Which it is.
    pub register: Register,
    /// In capitals. [`Register::named`] takes it.
    pub name: String,
    /// For a flag, 0 or 1.
    pub value: u16,
    /// How many hex digits it has.
    pub digits: usize,
    /// Whether it was something else at the stop before.
    pub is_changed: bool,
}

/// A return address on the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The JSR, or where an interrupt will return to.
    pub address: u16,
    /// That address with the name at or before it, as `0205 loop+2`.
    pub place: String,
    /// Whether an interrupt or BRK pushed it.
    pub is_interrupt: bool,
}

/// Eight bytes, as on a page to key in from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryRow {
    /// That of the first.
    pub address: u16,
    /// In order.
    pub bytes: [MemoryByte; 8],
    /// As that page has it, if any of them was loaded or keyed in.
    pub checksum: Option<u8>,
}

/// A byte of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryByte {
    /// What a read would give.
    pub value: u8,
    /// Whether it was something else at the stop before.
    pub is_changed: bool,
    /// Whether it is RAM or a port, and not ROM or nothing.
    pub is_writable: bool,
}

/// The value that has the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// Which it is.
    pub field: Field,
    /// The digits that have been typed there, and not yet stored.
    pub typed: String,
}

impl Inspection {
    /// What to show for a field that is selected and half typed, as `4_`.
    pub fn typing(&self, field: Field) -> Option<String> {
        let selection = self.selection.as_ref().filter(|it| it.field == field)?;
        let (typed, digits) = (&selection.typed, field.digits());
        (!typed.is_empty() || field == Field::Address).then(|| format!("{typed:_<digits$}"))
    }

    /// Whether a field has the keyboard.
    pub(super) fn is_selected(&self, field: Field) -> bool {
        self.selection.as_ref().is_some_and(|it| it.field == field)
    }
}

impl CodeRow {
    /// Its label, its instruction and its comment: as the source has them, or else disassembled.
    pub fn columns(&self) -> [&str; 3] {
        let label = self.label.as_deref().unwrap_or_default();
        let Some(SourcePlace { text, .. }) = &self.source else {
            return [label, &self.text, ""];
        };
        let mut is_quoted = false;
        let comment = text.find(|character| {
            is_quoted ^= matches!(character, '"' | '\'');
            character == ';' && !is_quoted
        });
        let (code, comment) = text.split_at(comment.unwrap_or(text.len()));
        // Whatever comes before the mnemonic is the label. A macro's call has no mnemonic, and the
        // disassembly says more.
        let mnemonic = self.text.split(' ').next().unwrap_or_default();
        let is_mnemonic = |word: &&str| word.eq_ignore_ascii_case(mnemonic);
        let word = code.split([' ', '\t', ':']).find(is_mnemonic);
        match word.map(|word| code.split_at(word.as_ptr().addr() - code.as_ptr().addr())) {
            Some(("", instruction)) => [label, instruction.trim_end(), comment],
            Some((own, instruction)) => {
                let own = own.trim_end().trim_end_matches(':');
                [own, instruction.trim_end(), comment]
            }
            None => [label, &self.text, text],
        }
    }
}

impl SourcePlace {
    /// As `sum.s:16`, without its folder.
    pub fn name(&self) -> String {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        format!("{name}:{}", self.line)
    }
}

impl From<&SourceLine> for SourcePlace {
    fn from(line: &SourceLine) -> SourcePlace {
        SourcePlace {
            file: line.file.to_string(),
            line: line.number,
            text: line.text.clone(),
        }
    }
}
