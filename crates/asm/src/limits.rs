//! The limits that keep a runaway source from using up time, memory or stack.

/// Bytes of source in one assembly, counting each include and expansion every time.
pub(crate) const TEXT: usize = 8 << 20;
/// Lines in one assembly, counted in the same way.
pub(crate) const LINES: usize = 500_000;
/// Tokens in one assembly, counted in the same way.
pub(crate) const TOKENS: usize = 2_000_000;
/// Bytes in one line, after expansion.
pub(crate) const LINE_LENGTH: usize = 16 << 10;
/// Depth of includes, macros and repeats together; of defines; of scopes; and of an expression.
pub(crate) const NESTING: usize = 100;
/// Errors after which assembly stops, and warnings after which no more are kept.
pub(crate) const DIAGNOSTICS: usize = 200;
/// Further places of those errors that an analysis keeps.
pub(crate) const OTHER_PLACES: usize = 1000;
/// Fatal errors that an analysis reads on past, for the names below them.
pub(crate) const FATAL_ERRORS: usize = 10;
/// Terms read in all attempts to work out, before the end, definitions that waited for later ones.
/// Past this they are taken as not yet known.
pub(crate) const EFFORT: usize = 2_000_000;
/// Names among which a misspelt one is sought.
pub(crate) const CANDIDATES: usize = 10_000;
/// Passes over a source whose later lines decide how its earlier ones are assembled.
pub(crate) const PASSES: usize = 20;
/// Terms read in the definitions behind one operand, to learn its size.
pub(crate) const TERMS_BEHIND: usize = 64;
