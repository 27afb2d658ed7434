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

mod addresses;
mod bench;
mod debugger;
mod deck;
mod diagnoses;
mod fingers;
mod host;
mod inspector;
pub mod notation;
mod paper;
mod printable;
mod probes;
mod recording;
mod rewind;
mod script;
mod setup;
mod snapshot;
mod speaker;
mod symbols;
mod timeline;
mod usage;

pub use bench::Workbench;
pub use deck::TapeStatus;
pub use host::{Host, HostError, NoHost, Sight};
pub use printable::Printable;
pub use script::{Audience, Failure, Progress, Runner, Script, SyntaxError};
pub use setup::Setup;
pub use snapshot::{Snapshot, SnapshotError};
pub use speaker::Speaker;
pub use symbols::Symbols;
pub use timeline::History;
pub use usage::{Marks, Stray, Touch, Usage};
