//! The KIM-1, emulated at its pins.

mod keypad;

pub use keypad::{Key, Keys};
