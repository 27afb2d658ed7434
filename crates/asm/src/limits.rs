//! The limits that keep a runaway source from using up time, memory or stack.

/// Bytes of source in one assembly, counting each include and expansion every time.
pub(crate) const TEXT: usize = 8 << 20;
/// Lines in one assembly, counted in the same way.
pub(crate) const LINES: usize = 500_000;
/// Bytes in one line, after expansion.
pub(crate) const LINE_LENGTH: usize = 16 << 10;
/// Depth of includes, macros and repeats together; of scopes; and of an expression.
pub(crate) const NESTING: usize = 100;
/// Errors after which assembly stops, and warnings after which no more are kept.
pub(crate) const DIAGNOSTICS: usize = 200;
