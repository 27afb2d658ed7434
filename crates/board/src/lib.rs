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

// From the bottom up: `chips`, `io` and `user_port` are the parts, `board` wires them, `bus` is the
// 6502's socket, `machine` runs the whole, and `state` saves it. `observe` is what is noted on the side.
mod board;
mod bus;
mod chips;
mod io;
mod machine;
#[doc(hidden)]
pub mod monitor;
mod observe;
mod state;
mod time;
mod user_port;

pub use board::Interrupt;
pub use chips::memory::{Device, Expansion, Rom};
pub use chips::processor::Processor;
pub use chips::riot::RiotState;
pub use io::cassette::{Cassette, Tape};
pub use io::display::Display;
pub use io::keypad::{Key, Keys};
pub use io::leds::{Flash, Glow};
pub use io::speaker::SpeakerEdge;
pub use io::teletype::{Pace, Teletype};
pub use kim1_cpu::{Purpose, Registers, Status};
pub use machine::Kim1;
pub use observe::probe::{Access, Probe};
#[doc(hidden)]
pub use observe::probe::{Interest, Use, Whereabouts};
pub use observe::symptom::Symptom;
pub use state::BadState;
#[doc(hidden)]
pub use state::Unreadable;
pub use time::Cycles;
#[doc(hidden)]
pub use {
    io::teletype::Charset,
    user_port::{Pin, PinState, Pull},
};
