//! The commands, as the runner gets them.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use kim1_board::{Cycles, Key, Pace};
use kim1_formats::{Format, Image, WriteOptions};

use super::expect::Expectation;
use super::list::Where;
use crate::debug::{Condition, Goal, Point, Register, Trace};
use crate::history::Input;
use crate::snapshot::Snapshot;

#[derive(Clone, Debug)]
pub(super) enum Command {
    /// One that only does something to the machine.
    Input(Input),
    Keys(Vec<Key>),
    Send(Vec<u8>, Pace),
    Wait(Cycles),
    Type(Vec<u8>),
    Display,
    Segments,
    Pins,
    Expect(Expectation, Cycles),
    Mem(RangeInclusive<u16>),
    Poke(Image),
    Push(Vec<u8>),
    Regs,
    Tty,
    Fits,
    Save(Save),
    TapePlay(PathBuf, Cycles),
    TapeRecord(PathBuf),
    TapeStop,
    Screenshot(PathBuf),
    Snapshot(PathBuf),
    Restore(PathBuf),
    RestoreInline(Box<Snapshot>),
    Help(Option<&'static str>),
    Quit,
    Debug(Debug),
}

#[derive(Clone, Debug)]
pub(super) struct Save {
    pub path: PathBuf,
    pub format: Format,
    pub range: RangeInclusive<u16>,
    pub options: WriteOptions,
}

/// The debugger's commands.
#[derive(Clone, Debug)]
pub(super) enum Debug {
    Point(Box<Point>),
    ListPoints,
    Delete(Vec<usize>),
    /// With the time that it may take.
    Run(Destination, Option<Cycles>),
    Call(u16, Option<Cycles>),
    Assert(Condition),
    List(Where),
    Back(Distance),
    Reverse,
    Who(u16),
    Where,
    Set(Vec<(Register, u16)>),
    Disasm(Option<u16>, Option<u16>),
    Asm(u16, String),
    Backtrace,
    Riots,
    Trace(Option<Trace>),
    History(Trace, u64),
    Profile(Cycles),
}

#[derive(Clone, Debug)]
pub(super) enum Destination {
    Goal(Goal),
    /// These two depend on where the machine stands when the command's turn comes.
    Over,
    Out,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Distance {
    Steps(u64),
    Time(Cycles),
}
