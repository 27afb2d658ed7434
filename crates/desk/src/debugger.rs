//! The debugger's pane: what it shows, and what it remembers between two looks at the machine.

mod inspection;
mod inspector;
mod listing;
mod monitor;
mod shifting;
mod text;

pub use inspection::{
    Call, CodeRow, Inspection, Keying, KeypadMode, MemoryByte, MemoryRow, RegisterValue, Selection,
    SourcePlace,
};
pub(crate) use inspector::{Inspector, ROW};

pub(crate) use listing::listing_round;
pub(crate) use monitor::{keying, saved_cells, saved_registers};
pub(crate) use shifting::{Shift, Shifts};
pub use text::action_at;
