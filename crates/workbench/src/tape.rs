//! Working the cassette recorder: by hand, or through a tape that looks after itself.

mod deck;
mod framing;
mod ids;
mod label;
mod mounted;
mod spare;
mod supplied;
mod take;

pub use deck::TapeStatus;
pub(crate) use deck::{TapeDeck, Wiring};
pub(crate) use ids::{ANY_ID, list_ids};
