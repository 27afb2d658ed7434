//! Does the program fit in 768 bytes? `docs/check.md` gives the rules.
//!
//! The [`Usage`](crate::Usage) has what was loaded and what the run has done. A source adds what
//! is reserved, and what the code that has not run would do.

mod problem;
mod savings;
mod source;
mod verdict;

pub use problem::{Cause, Problem};
pub use savings::Savings;
pub use verdict::{Answer, ByteUse, Verdict};
