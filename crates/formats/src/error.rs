//! Why a file was refused. The caller, who knows the file's name, puts that in front.

use std::time::Duration;
use std::{fmt, io};

use crate::{Format, PastEndOfMemory};

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text, counted from 1.
    Line(usize),
    /// A byte of a binary file, counted from 0.
    Offset(usize),
    /// A moment in a recording.
    Time(Duration),
}

/// Why nothing of a file was loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is past one of the stated limits.
    #[error("too large: the limit for {kind} is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The kind of input, such as "text".
        kind: &'static str,
        /// The limit, with its unit.
        limit: &'static str,
    },
    /// Part of the data is wrong or missing.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// Where.
        place: Place,
        /// What is wrong there.
        cause: String,
    },
    /// The file holds no program; the text says what it lacks or what it is instead.
    #[error("nothing to load: {0}")]
    NoData(String),
    /// A recording can't be decoded as sound.
    #[error("unreadable audio: {0}")]
    Audio(String),
    /// The bytes don't fit at the address chosen for them.
    #[error(transparent)]
    PastEndOfMemory(#[from] PastEndOfMemory),
}

/// Why a file could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The source or the sink failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The image has no bytes.
    #[error("there is nothing to write")]
    Empty,
    /// The format is only ever read.
    #[error("{} files can be read but not written; use .prg", .0.description())]
    ReadOnly(Format),
    /// The image has gaps, which the format can't express.
    #[error(
        "a {} holds one address range, but there are several ({ranges}); \
         use .ptp, .hex or .s19, which hold any number",
        format.description()
    )]
    #[non_exhaustive]
    SeveralRanges {
        /// The format asked for.
        format: Format,
        /// The first few ranges, as text.
        ranges: String,
    },
    /// The result would be longer than the format can express, or than could be read back.
    #[error("too long for a file of this kind, which holds {0}")]
    TooLong(&'static str),
    /// A recording can't be added to without altering what it holds.
    #[error("can't add to this recording: {0}")]
    CannotAppend(&'static str),
}

impl Place {
    pub(crate) fn damaged(self, cause: impl ToString) -> ReadError {
        ReadError::Damaged {
            place: self,
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Offset(offset) => write!(f, "byte {offset}"),
            Self::Time(time) => {
                let (seconds, tenths) = (time.as_secs(), time.subsec_millis() / 100);
                write!(
                    f,
                    "{}:{:02}.{tenths} on the tape",
                    seconds / 60,
                    seconds % 60
                )
            }
        }
    }
}
