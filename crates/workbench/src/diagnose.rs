//! Watching a program for mistakes, and for what it does with memory.
//!
//! The board finds the cheap symptoms by itself. The [`Observers`] have to follow the run.

mod finding;
mod marks;
mod observers;
mod pages;
mod stack;
mod strict;
mod usage;

pub(crate) use finding::Finding;
pub(crate) use marks::Fetched;
pub use marks::{Marks, Stray, Touch};
pub(crate) use observers::Observers;
pub use usage::Usage;
pub(crate) use usage::{Basis, Crash, Run};
