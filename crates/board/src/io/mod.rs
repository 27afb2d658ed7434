//! What hangs on the 6530s' pins: each sees levels at a cycle, and never the bus.

pub(crate) mod cassette;
pub(crate) mod display;
pub(crate) mod keypad;
pub(crate) mod leds;
pub(crate) mod speaker;
pub(crate) mod teletype;
