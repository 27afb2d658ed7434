//! The one way to load: an [`Order`] of sources and wishes becomes a [`Plan`] for a machine.
//!
//! A [`Loader`] reads each file once. [`Plan::new`] then decides, with no input or output.

mod baud;
mod bundled;
mod card;
mod guess;
mod improving;
mod link;
mod linked;
mod loader;
mod needs;
mod order;
mod plan;
mod program;
mod ram;
mod rom_cards;
mod supplied;
mod suspicions;

pub(crate) use bundled::written_for;
pub use bundled::{FIRST_RELEASED, Particulars, bundled, every_bundled, nearest};
pub use card::Card;
pub(crate) use guess::card_in;
pub use link::{Carried, Link, Opening};
pub use linked::is_debug_file;
pub use loader::Loader;
pub(crate) use loader::SOURCE_MEGABYTES;
pub use order::{Guessing, Named, Order, Source, Wishes};
pub(crate) use plan::tells_of_added_ram;
pub use plan::{Plan, StartFrom, guess_start};
pub use program::{Origin, Program};
pub(crate) use ram::{K1008_PLACES, contents, enlarged, expansion, is_ram};
pub(crate) use supplied::supply;
pub use supplied::{monitors_source, whole_source};
pub use suspicions::{monitor_calls, suspicions};
