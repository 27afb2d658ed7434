//! Stopping the machine, looking at it, and looking into its past. The answers are data.

mod by_line;
mod calls;
mod code;
mod condition;
mod frames;
mod goal;
mod imbalance;
mod ld65;
mod lines;
mod location;
mod points;
mod profile;
mod register;
mod search;
mod statement;
mod stopper;
mod symbols;
mod trace;
mod variables;

pub(crate) use by_line::{last_line, next_line};
pub(crate) use calls::{Call, Calls};
pub use code::Code;
pub(crate) use code::{assemble, instruction_before};
pub use condition::Condition;
pub use frames::Frame;
pub(crate) use frames::{frames, likely_frames};
pub use goal::Goal;
pub(crate) use imbalance::{Imbalance, imbalance};
pub use ld65::{DebugFile, WantedSource};
pub use lines::SourceLine;
pub use location::Location;
pub(crate) use points::Points;
pub use points::{Point, Trigger};
pub(crate) use profile::{Routine, Tally, profile};
pub use register::Register;
pub use search::LastWrite;
pub(crate) use search::{
    LONGEST_STEP, instructions_ago, last_in_ram, last_run, last_stop, last_write, steps_ago,
};
pub use stopper::Stop;
pub use symbols::{SuppliedSource, Symbols};
pub(crate) use trace::{Step, Trace, steps_since};
pub use variables::{Meaning, Variable};
pub(crate) use variables::{meaning, variables};
