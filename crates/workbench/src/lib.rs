//! A person at a KIM-1: switching it on, pressing keys, typing, changing tapes, following a script.
//!
//! Front ends drive a [`Workbench`] and give it a [`Host`] for files. Time here is emulated time
//! only; how fast it passes is the front end's business.
//!
//! ```
//! use kim1_workbench::{NoHost, Script, Setup, Workbench};
//!
//! let mut bench = Workbench::new(&Setup::new(kim1_roms::MONITOR), NoHost);
//! let script = Script::parse("keys AD 0 2 0 0 DA 4 2; expect mem 0200 42")?;
//! script.run(&mut bench)?;
//! assert_eq!(bench.machine().display().to_string(), "0200 42");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reading the source
//!
//! Begin with `workbench.rs`, which owns the parts and runs the machine in slices of time.
//!
//! | Module | What it does |
//! |---|---|
//! | `setup` | Builds a machine, loads it, and brings the monitor up |
//! | `history` | Logs every input and copies the machine now and then, so that any moment can be replayed |
//! | `key_queue`, `printout`, `speaker`, `tape` | The keypad, the teletype's paper, the sound and the cassettes, from the person's side |
//! | `snapshot` | The whole machine as a file |
//! | `debug` | Breakpoints, names and source lines, and searches of the past |
//! | `script` | Parses commands, and carries them out |
//! | `diagnose`, `explain` | Watch a run for mistakes, and put those into words |
//! | `fit` | Says whether a program fits in 768 bytes |
//! | `transfer` | Loads a real KIM-1 over a serial line |

mod addresses;
mod change;
mod choice;
mod debug;
mod diagnose;
mod explain;
mod fit;
mod history;
mod host;
mod key_queue;
pub mod notation;
mod notice;
mod opcodes;
mod printable;
mod printout;
mod ram;
mod script;
mod setup;
mod snapshot;
mod speaker;
mod syntax_error;
mod tape;
#[doc(hidden)]
pub mod transfer;
mod workbench;

pub use debug::Symbols;
pub use diagnose::{Marks, Stray, Touch, Usage};
pub use history::History;
pub use host::{Host, HostError, NoHost, Sight};
pub use printable::Printable;
pub use script::{Audience, Failure, Progress, Runner, Script};
pub use setup::Setup;
pub use snapshot::{Snapshot, SnapshotError};
pub use speaker::Speaker;
pub use syntax_error::SyntaxError;
pub use tape::TapeStatus;
#[doc(hidden)]
pub use workbench::SetAside;
pub use workbench::Workbench;
#[doc(hidden)]
pub use {
    addresses::ranges,
    choice::Choice,
    debug::{
        Code, Condition, DebugFile, Frame, Goal, LastWrite, Location, Meaning, Point, Register,
        SourceLine, Stop, SuppliedSource, Trigger, Variable, WantedSource,
    },
    fit::{Answer, ByteUse, Cause, Problem, Savings, Verdict},
    notice::{Level, Notice, Part, Remedy},
    ram::Ram,
    workbench::{Blame, Debugger},
};
