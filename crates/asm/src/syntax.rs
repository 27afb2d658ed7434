//! The two dialects, and how a file shows which it is in.

/// A dialect of assembly language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// cc65's assembler.
    #[default]
    Ca65,
    /// xa65, and the MOS listings that it descends from.
    Xa,
}

impl Syntax {
    /// The dialect that a file's text points to, if either.
    pub(crate) fn detect(_text: &str) -> Option<Self> {
        None
    }
}
