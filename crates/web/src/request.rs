//! What only the page can do.

use std::path::PathBuf;

use serde::Serialize;
use tsify::Tsify;

/// Something for the page to do, in its turn.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Request {
    /// Store a file and remove some others, all or nothing.
    Keep {
        /// The file.
        path: PathBuf,
        /// What it makes needless.
        replaces: Vec<PathBuf>,
        /// Where to move the stored file, if another tab has changed it meanwhile.
        #[tsify(type = "string | null")]
        rescue: Option<PathBuf>,
    },
    /// Remove a file from storage, unless another tab has changed it.
    Forget {
        /// The file.
        path: PathBuf,
    },
    /// Hand a file to the user.
    Download {
        /// The file.
        path: PathBuf,
    },
    /// Add to the debugger's log.
    Print {
        /// Whole lines or not.
        text: String,
    },
    /// Read the clipboard, and paste that.
    ReadClipboard,
    /// Write to the clipboard.
    Copy {
        /// What to write.
        text: String,
    },
}
