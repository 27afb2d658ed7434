//! Reading files within limits, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Opens a file to read. A folder opens without complaint on Unix, so that is checked here.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    if file.metadata()?.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::IsADirectory,
            "this is a folder, not a file",
        ));
    }
    Ok(file)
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

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Fills a new file beside `path`, which takes its place only when it is complete and on the disk.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let write = || {
        if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            // A pipe or a device can't be replaced, only written to.
            return fill(&mut File::create(path)?);
        }
        let (target, mut new) = stand_in(path)?;
        let mut buffered = BufWriter::new(new.as_file_mut());
        fill(&mut buffered)?;
        buffered
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?
            .sync_all()?;
        new.persist(target).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("can't write {}", path.display()))
}

/// Finds out, without changing anything, whether [`write_with`] could begin.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    stand_in(path)
        .map(drop)
        .with_context(|| format!("can't write {}", path.display()))
}

/// The file that `path` leads to through any links, and an empty one to replace it with.
fn stand_in(path: &Path) -> io::Result<(std::path::PathBuf, tempfile::NamedTempFile)> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&target).ok().map(|old| old.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    let folder = target.parent().unwrap_or(&target);
    // Opened by us, so that it gets the usual permissions and its errors don't name it.
    let create = |path: &Path| File::create_new(path);
    let new = tempfile::Builder::new()
        .prefix(".kim1-")
        .make_in(folder, create)?;
    if let Some(permissions) = old {
        new.as_file().set_permissions(permissions)?;
    }
    Ok((target, new))
}
