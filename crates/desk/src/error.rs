//! What the desk has to say when something is amiss.

use std::fmt::Display;

use kim1_asm::{Diagnostic, Errors};
use kim1_workbench::{HostError, Notice};

/// Why something could not be done.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The reason, in a sentence.
    #[error(transparent)]
    Refused(#[from] Notice),
    /// A source has mistakes.
    #[error(transparent)]
    Assembly(#[from] Errors),
}

/// Something worth knowing, which has stopped nothing.
#[derive(Clone, Debug)]
pub enum Remark {
    /// A sentence.
    Notice(Notice),
    /// The assembler's warning.
    Assembly(Diagnostic),
}

impl Error {
    pub(crate) fn new(cause: impl Display) -> Error {
        Notice::error(cause.to_string()).into()
    }

    pub(crate) fn about(place: impl Display, cause: impl Display) -> Error {
        Notice::error(cause.to_string()).about(place).into()
    }

    /// The error in one line, for a status line.
    pub fn headline(&self) -> String {
        let first = match self {
            Error::Assembly(errors) => errors.diagnostics().iter().find(|found| found.is_error()),
            Error::Refused(_) => None,
        };
        match first.map(|first| (first.location(), first.message())) {
            Some((Some((file, line)), message)) => format!("{file}, line {line}: {message}"),
            Some((None, message)) => message.into(),
            None => self.to_string(),
        }
    }
}

impl From<HostError> for Error {
    fn from(error: HostError) -> Error {
        notice_of(error).into()
    }
}

/// The host's error as a notice, with its remedy if it has one.
pub(crate) fn notice_of(error: HostError) -> Notice {
    match error.downcast() {
        Ok(notice) => *notice,
        Err(other) => Notice::error(other.to_string()),
    }
}

impl From<Notice> for Remark {
    fn from(notice: Notice) -> Remark {
        Remark::Notice(notice)
    }
}
