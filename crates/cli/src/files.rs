//! Reading files within limits, and writing them whole or not at all.

mod draft;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use kim1_workbench::Snapshot;

use draft::Draft;

/// Opens a file to read. A folder would open on Unix, and get a misleading error on Windows.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        return Err(not_a_file());
    }
    File::open(path)
}

/// Reads a file of at most this many megabytes. A larger one is refused unread.
pub(crate) fn read(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let file = open(path)?;
    let limit = megabytes << 20;
    let mut bytes = Vec::new();
    // A pipe or device has no length to go by.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        let complaint = format!("too large: the limit is {megabytes} MB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, complaint));
    }
    Ok(bytes)
}

/// Reads a text file in any common encoding. Unlike [`read`], it names the file in its errors.
pub(crate) fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    let text = || kim1_asm::decode_text(&read(path, megabytes)?).context("this is not a text file");
    text().with_context(|| path.display().to_string())
}

/// Whether a file begins as a snapshot does. A pipe is left unread.
pub(crate) fn is_snapshot(path: &Path) -> bool {
    let mut beginning = [0; 8];
    path.is_file()
        && open(path).is_ok_and(|mut file| file.read_exact(&mut beginning).is_ok())
        && Snapshot::is_one(&beginning)
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Fills a new file beside `path`, which takes its place only when it is complete and on the disk.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let write = || {
        if is_stream(path)? {
            return fill(&mut File::create(path)?);
        }
        let draft = Draft::replacing(path)?;
        let mut buffered = BufWriter::new(&draft.file);
        fill(&mut buffered)?;
        buffered
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?
            .sync_all()?;
        Ok(draft.publish()?)
    };
    write().with_context(|| format!("can't write {}", path.display()))
}

/// Finds out, without changing anything, whether [`write_with`] could begin.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let check = || match is_stream(path)? {
        true => Ok(()),
        false => Draft::replacing(path).map(drop),
    };
    check().with_context(|| format!("can't write {}", path.display()))
}

/// A pipe or a device can't be replaced, only written to.
fn is_stream(path: &Path) -> io::Result<bool> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(not_a_file()),
        found => Ok(found.is_ok_and(|old| !old.is_file())),
    }
}

fn not_a_file() -> io::Error {
    io::Error::new(io::ErrorKind::IsADirectory, "this is a folder, not a file")
}
