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
//!
//! # How it works
//!
//! The 6502, in `kim1-cpu`, reads or writes one address in every cycle. The board decodes that
//! address, lets RAM, ROM or a 6530 answer, and adds one to the clock. Everything else follows from
//! such accesses. To light a digit, a program stores its segments at 1740 and its number at 1742.
//! Each store changes the pins of a 6530, the board passes the pins on to the LEDs, and the LEDs
//! note the cycle. When someone looks, brightness is worked out from how long each segment was lit.
//!
//! No device ticks. A timer keeps the cycle in which it will run out, and works out its count
//! when it is read; the teletype and the tape likewise catch up with the clock when they are asked.
//! Nor is there any real time here. A front end calls [`Kim1::run_for`] as fast as it wants the
//! machine to go, and presses keys between calls.
//!
//! # Reading the source
//!
//! These are a whole emulator:
//!
//! 1. `time.rs` has the clock, and `chips/memory.rs` says what is at each address.
//! 2. `chips/riot.rs` and `chips/timer.rs` are the 6530.
//! 3. `board.rs` is the schematic. Begin with `read`, `write`, `inputs` and `drive_outputs`.
//! 4. `io/` has what is wired to the pins: the keypad, LEDs, teletype and cassette.
//! 5. `bus/slow.rs` connects the 6502 to the board, a cycle at a time.
//! 6. `machine/mod.rs` is [`Kim1`], and `machine/run.rs` its run loop.
//!
//! These make it fast, and change no result:
//!
//! 7. `chips/memory/gates.rs` keeps a bit for each address, its *gate*, that is open if an access
//!    may go straight to memory. `bus/review.rs` decides when a gate opens.
//! 8. `bus/fast.rs` is a second connection to the 6502, which tests little but those bits.
//! 9. `machine/traps.rs` does the work of the monitor's two busiest routines without running them.
//!
//! The rest stand alone. `state/` saves and restores the machine, `user_port/` has what can be
//! plugged in, `observe/` is what a debugger sees, and `machine/diagnose.rs` notices mistakes.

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
