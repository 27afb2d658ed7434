//! What can be asked of the debugger's pane.

use kim1_workbench::Register;

/// What a key or a click in the debugger has asked for. Where an address is optional, the default
/// is the one that is selected, or else the one that the pane follows.
#[derive(Clone, Debug, PartialEq)]
pub enum DebugAction {
    /// Runs one instruction. From the monitor, it presses GO and stops at the program's first.
    Step,
    /// The same, but a JSR is run until it returns.
    Over,
    /// Runs until this routine returns.
    Out,
    /// Takes one instruction back. From the monitor, it goes to the program's last.
    Back,
    /// Runs on. From the monitor, it presses GO.
    Continue,
    /// Goes back to where a breakpoint would last have stopped the machine.
    Reverse,

    /// Sets or removes the breakpoint at an instruction.
    Breakpoint(Option<u16>),
    /// The same for a source file's line, counted from 1.
    LineBreakpoint(String, usize),
    /// Shows the code at an address, until the machine next stops.
    ShowCode(Option<u16>),
    /// Moves the code's cursor down by so many instructions.
    MoveCursor(isize),
    /// Shows memory from the row that has this address.
    ShowMemory(u16),

    /// Sets a register or a flag. While the monitor runs, that is the one that it has saved.
    SetRegister(Register, u16),
    /// Stores a byte.
    Poke(u16, u8),
    /// Finds the latest write to a byte.
    Who(Option<u16>),
    /// Moves the rest of the program up, and puts a NOP here.
    Insert(Option<u16>),
    /// Moves the rest of the program down, over this byte.
    Remove(Option<u16>),
    /// Mends the branches and jumps that those two have left pointing to the wrong place.
    MendReferences,

    /// Gives the keyboard to a value, or takes it back.
    Select(Option<Field>),
    /// Moves that selection on by so many bytes, or registers.
    MoveSelection(isize),
    /// Types a hex digit there. The value is stored with its last digit.
    Digit(u8),
    /// Takes the last digit back.
    RubOut,
    /// Stores what has been typed, and lets the keyboard go.
    Enter,
}

/// How far one step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// One instruction.
    Instruction,
    /// To another line of source or, where there is no source, one instruction.
    Line,
}

/// A value in the pane that can be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// A whole register.
    Register(Register),
    /// A byte of memory.
    Byte(u16),
    /// The address of the memory to show.
    Address,
}

impl Field {
    /// How many hex digits it takes.
    pub fn digits(self) -> usize {
        match self {
            Field::Address | Field::Register(Register::Pc) => 4,
            Field::Register(Register::Flag(_)) => 1,
            Field::Register(_) | Field::Byte(_) => 2,
        }
    }
}
