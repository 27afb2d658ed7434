//! The host's files, as far as loading and choosing them needs. Writing goes through the
//! workbench's [`Host`](kim1_workbench::Host).

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use kim1_workbench::Snapshot;

use crate::error::Error;

/// The most of a pipe that is kept in memory, since it can't be read twice.
const PIPE_MEGABYTES: u64 = 256;

/// Files to read: a disk's, or those that a page has been given.
pub trait Files {
    /// What is at this path, through any links.
    fn stat(&self, path: &Path) -> Option<Stat>;

    /// Opens a file or a pipe. Only a file need be able to seek.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>>;

    /// The paths in a folder.
    fn list(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = PathBuf>>>;

    /// The path as it is best shown: whole, and without `~` or `..`.
    fn resolve(&self, path: &Path) -> PathBuf {
        path.into()
    }

    /// Something that is told how much of a long file has been read, from 0 to 1.
    fn progress(&self) -> Box<dyn FnMut(f32)> {
        Box::new(drop)
    }
}

/// An open file.
pub trait Stream: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Stream for T {}

/// What is known of a file without opening it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stat {
    /// What it is.
    pub kind: Kind,
    /// In bytes.
    pub length: u64,
    /// When it last changed, counted from any fixed time.
    pub modified: Duration,
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An ordinary file.
    File,
    /// A folder.
    Folder,
    /// A pipe or a device.
    Pipe,
}

impl dyn Files + '_ {
    /// Reads a file of at most this many megabytes. A larger one is refused unread.
    pub fn read(&self, path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
        let (file, limit) = (self.open(path)?, megabytes << 20);
        let mut bytes = Vec::new();
        // A pipe has no length to go by.
        if self.stat(path).is_some_and(|stat| stat.length > limit)
            || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
        {
            let complaint = format!("too large: the limit is {megabytes} MB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, complaint));
        }
        Ok(bytes)
    }

    /// Reads a text file in any common encoding.
    pub fn read_text(&self, path: &Path, megabytes: u64) -> Result<String, Error> {
        let bytes = self.read(path, megabytes);
        let bytes = bytes.map_err(|error| Error::about(path.display(), error))?;
        kim1_asm::decode_text(&bytes)
            .ok_or_else(|| Error::about(path.display(), "this is not a text file"))
    }

    pub(crate) fn kind(&self, path: &Path) -> Option<Kind> {
        self.stat(path).map(|stat| stat.kind)
    }

    /// Opens a file for a reader that seeks.
    pub(crate) fn open_seekable(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        match self.kind(path) {
            Some(Kind::Pipe) => Ok(Box::new(Cursor::new(self.read(path, PIPE_MEGABYTES)?))),
            _ => self.open(path),
        }
    }

    /// Whether a file begins as a snapshot does. A pipe is left unread.
    pub fn is_snapshot(&self, path: &Path) -> bool {
        let mut beginning = [0; 8];
        self.kind(path) == Some(Kind::File)
            && (self.open(path)).is_ok_and(|mut file| file.read_exact(&mut beginning).is_ok())
            && Snapshot::is_one(&beginning)
    }
}

/// A host with no files.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Files for NoFiles {
    fn stat(&self, _: &Path) -> Option<Stat> {
        None
    }

    fn open(&self, _: &Path) -> io::Result<Box<dyn Stream>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &Path) -> io::Result<Box<dyn Iterator<Item = PathBuf>>> {
        Ok(Box::new(std::iter::empty()))
    }
}

/// A file's name without its folder, to be shown.
pub(crate) fn name_of(path: impl AsRef<Path>) -> String {
    let name = path.as_ref().file_name().unwrap_or_default();
    name.to_string_lossy().into()
}
