//! One way in which a machine is set up, as data that a front end can word as an option.

use std::fmt;
use std::num::NonZeroU32;

use kim1_formats::Format;

use crate::notation::spaced;
use crate::notice::Part;
use crate::ram::Ram;

/// Something that the user could have asked for. It displays as a thing that a program gets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// A file is read as this format. It is named if there are several.
    Format(Option<String>, Format),
    /// A file's lowest byte goes here.
    At(Option<String>, u16),
    /// The program begins here.
    Start(u16),
    /// The jumper is closed.
    Teletype,
    /// The teletype has this speed.
    Baud(NonZeroU32),
    /// This RAM is fitted.
    Ram(Ram),
    /// The display card is fitted here.
    K1008(u16),
    /// The user port has switches and lamps.
    Switches,
    /// Its port A has a DAC.
    Dac,
    /// The processor is a 65C02.
    Cmos,
    /// The user's timer is wired to NMI.
    TimerToNmi,
    /// It is wired to IRQ.
    TimerToIrq,
    /// These bytes are stored here after loading.
    Poke(u16, Vec<u8>),
    /// What is loaded at 17F3 outlasts the reset.
    Keep17F3,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Choice::Format(Some(file), format) => write!(f, "{file} as {format}"),
            Choice::Format(None, format) => write!(f, "the format {format}"),
            Choice::At(Some(file), address) => write!(f, "{file} at {address:04X}"),
            Choice::At(None, address) => write!(f, "the load address {address:04X}"),
            Choice::Start(address) => write!(f, "a start at {address:04X}"),
            Choice::Teletype => f.write_str("the teletype"),
            Choice::Baud(baud) => write!(f, "{baud} baud"),
            Choice::Ram(ram) => Part::Ram(ram.clone()).fmt(f),
            Choice::K1008(address) => write!(f, "a K-1008 at {address:04X}"),
            Choice::Switches => f.write_str("switches and lamps"),
            Choice::Dac => f.write_str("a DAC"),
            Choice::Cmos => f.write_str("a 65C02"),
            Choice::TimerToNmi => f.write_str("the timer wired to NMI"),
            Choice::TimerToIrq => f.write_str("the timer wired to IRQ"),
            Choice::Poke(address, bytes) => {
                write!(f, "{} at {address:04X}", spaced(bytes.iter().copied()))
            }
            Choice::Keep17F3 => f.write_str("its own byte at 17F3"),
        }
    }
}
