//! What the workbench needs from the computer that it runs on.

use std::path::{Path, PathBuf};

use kim1_board::Kim1;

/// Why the host could not do something. It names the file, if there is one.
pub type HostError = Box<dyn std::error::Error + Send + Sync>;

/// What there is to see on the bench.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Sight<'a> {
    /// The machine.
    pub machine: &'a Kim1,
    /// What its teletype has printed.
    pub paper: &'a [u8],
    /// Where the K-1008 display card is fitted, if it is.
    pub k1008: Option<u16>,
}

/// Files and standard output. Whatever a host leaves out is refused.
pub trait Host {
    /// Shows a command's result, or what the teletype prints while the debugger runs it.
    fn print(&mut self, _text: &str) -> Result<(), HostError> {
        refuse("print")
    }

    /// Says at once something that is no result, such as why a script's `continue` has ended.
    fn remark(&mut self, _sentence: &str) {}

    /// Whether there is a file of this name with anything in it.
    fn exists(&self, _path: &Path) -> bool {
        false
    }

    /// Reads a file, unless it has more than this many megabytes.
    fn read_file(&mut self, _path: &Path, _megabytes: u64) -> Result<Vec<u8>, HostError> {
        refuse("read files")
    }

    /// Writes a file whole, or not at all.
    fn write_file(&mut self, _path: &Path, _bytes: &[u8]) -> Result<(), HostError> {
        refuse("write files")
    }

    /// Saves a picture of the machine.
    fn screenshot(&mut self, _path: &Path, _sight: Sight<'_>) -> Result<(), HostError> {
        refuse("draw")
    }

    /// Reads a file as a cassette: half periods, in microseconds.
    fn read_tape(&mut self, _path: &Path) -> Result<Vec<u32>, HostError> {
        refuse("read tapes")
    }

    /// Makes sure that [`append_tape`](Self::append_tape) will be able to add to this cassette.
    fn check_tape(&mut self, _path: &Path) -> Result<(), HostError> {
        refuse("write tapes")
    }

    /// Adds half periods to the end of a cassette, which need not exist yet.
    fn append_tape(&mut self, _path: &Path, _signal: &[u32]) -> Result<(), HostError> {
        refuse("write tapes")
    }

    /// The files in a folder, with their lengths. A folder that can't be read has none.
    #[doc(hidden)]
    fn list_files(&mut self, _folder: &Path) -> Vec<(PathBuf, u64)> {
        Vec::new()
    }

    /// Makes a folder and those above it, unless they are there.
    #[doc(hidden)]
    fn make_folder(&mut self, _folder: &Path) -> Result<(), HostError> {
        refuse("make folders")
    }

    /// Removes a file.
    #[doc(hidden)]
    fn remove_file(&mut self, _path: &Path) -> Result<(), HostError> {
        refuse("remove files")
    }
}

fn refuse<T>(what: &str) -> Result<T, HostError> {
    Err(format!("this host can't {what}").into())
}

/// A host with no files and no output.
#[derive(Clone, Copy, Debug)]
pub struct NoHost;

impl Host for NoHost {}
