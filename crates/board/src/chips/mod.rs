//! The chips on the bus, which know nothing of how the board wires them.

pub(crate) mod memory;
pub(crate) mod processor;
pub(crate) mod riot;
pub(crate) mod timer;
