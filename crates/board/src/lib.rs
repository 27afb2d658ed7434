//! The KIM-1, emulated at its pins.
//!
//! Programs multiplex the LEDs, time teletype bits and make tape tones by writing ports, so those
//! signals are what is modelled, and any ROM will do. The machine is plain data with one clock:
//! the same inputs at the same cycles always give the same state.
//!
//! This is `examples/embed.rs`:
//!
//! ```
#![doc = include_str!("../examples/embed.rs")]
//! ```

mod board;
mod bus;
mod cassette;
mod display;
mod doctor;
mod keypad;
mod leds;
mod machine;
mod memory;
mod reads;
mod riot;
mod speaker;
mod state;
mod teletype;
mod time;
mod timer;
mod traps;

pub use board::Interrupt;
pub use bus::{Access, Probe};
pub use cassette::{Cassette, Tape};
pub use display::Display;
pub use doctor::Symptom;
pub use keypad::{Key, Keys};
pub use kim1_cpu::{Purpose, Registers, Status};
pub use leds::{Flash, Glow};
pub use machine::{Kim1, Processor};
pub use memory::{Device, Expansion, Rom};
pub use riot::RiotState;
pub use speaker::SpeakerEdge;
pub use state::BadState;
pub use teletype::{Pace, Teletype};
pub use time::Cycles;
