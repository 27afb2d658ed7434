//! A mistake on one line of a text.

use crate::notice::{Level, Notice};

/// A mistake in a script or a label file. Nothing of such a script is run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct SyntaxError {
    line: usize,
    cause: String,
    notice: Notice,
}

impl SyntaxError {
    pub(crate) fn new(line: usize, cause: impl Into<Notice>) -> SyntaxError {
        let mut notice = cause.into();
        notice.level = Level::Error;
        let cause = notice.to_string();
        SyntaxError {
            line,
            cause,
            notice,
        }
    }

    /// What is wrong, without saying where.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The same, with any remedy for a front end to word.
    #[doc(hidden)]
    pub fn notice(&self) -> Notice {
        self.notice.clone()
    }

    /// The line, counted from 1.
    #[doc(hidden)]
    pub fn line(&self) -> usize {
        self.line
    }
}
