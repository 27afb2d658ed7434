//! A change to the machine.

use std::num::NonZeroU32;
use std::path::PathBuf;

use kim1_board::{Interrupt, Processor};
use kim1_workbench::Ram;

use super::plug::Plug;

/// A part of the machine, and what it is to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The RAM that is fitted.
    Ram(Ram),
    /// What is in the socket.
    Processor(Processor),
    /// The files that hold the monitor. With none it is kim1's own.
    Rom(Vec<PathBuf>),
    /// The teletype's speed. With none its jumper is open.
    Teletype(Option<NonZeroU32>),
    /// Where the user timer's output is wired.
    TimerWire(Option<Interrupt>),
    /// Where the K-1008 display card is fitted.
    K1008(Option<u16>),
    /// What is plugged in.
    Plug(Plug),
    /// Whether RAM comes up full of noise, with no vectors set.
    Cold(bool),
}
