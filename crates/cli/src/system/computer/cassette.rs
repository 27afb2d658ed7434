//! Adding a recording to a cassette's file, which another `kim1` may be adding to as well.

use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use kim1_formats::tape;

use crate::system::{DISK, output};

/// A recording that the tape can't take is kept elsewhere, and the error says where.
pub(super) fn append(path: &Path, signal: &[u32]) -> Result<()> {
    try_to_append(path, signal).map_err(|error| match rescue(signal) {
        Ok(kept) => anyhow!("{error:#}. The recording is in {} instead", kept.display()),
        Err(_) => error,
    })
}

fn try_to_append(path: &Path, signal: &[u32]) -> Result<()> {
    output::check_writable(path)?;
    let mut turn = take_turn(path);
    if let Some(Turn::Tape(file)) = &mut turn
        && append_in_place(file, signal)
            .with_context(|| format!("can't write {}", path.display()))?
    {
        return Ok(());
    }
    output::write_with(path, |new| match &turn {
        // Windows lets nobody read a locked file but through the handle that has the lock.
        Some(Turn::Tape(old)) => Ok(tape::append(old, signal, new)?),
        _ => match DISK.open(path) {
            Ok(old) => Ok(tape::append(old, signal, new)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(tape::append(Cursor::new([]), signal, new)?)
            }
            Err(error) => Err(error.into()),
        },
    })
}

/// What is locked while a tape is written.
enum Turn {
    Tape(File),
    /// The tape is yet to be made.
    Folder {
        _lock: File,
    },
}

/// Waits until nobody else is writing the tape. Where the system has no lock to give, there is none.
fn take_turn(path: &Path) -> Option<Turn> {
    let length = |found: io::Result<fs::Metadata>| found.ok().map(|file| file.len());
    loop {
        if path.is_file() {
            let file = File::options().read(true).write(true).open(path).ok()?;
            file.lock().ok()?;
            // Whoever had the lock may have put a longer file in this one's place.
            if length(file.metadata()) == length(path.metadata()) {
                return Some(Turn::Tape(file));
            }
        } else {
            let folder = File::open(std::path::absolute(path).ok()?.parent()?).ok()?;
            folder.lock().ok()?;
            if !path.is_file() {
                return Some(Turn::Folder { _lock: folder });
            }
        }
    }
}

/// Spares a long tape a copy for each record. Returns whether it could.
fn append_in_place(file: &mut File, signal: &[u32]) -> Result<bool> {
    let old = file.metadata()?;
    // Other hard links keep the old contents, as they do with every file that is saved.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&old) > 1 {
        return Ok(false);
    }
    let added = match old.len() {
        0 => Ok(false),
        _ => tape::append_in_place(file, signal, File::sync_data),
    };
    Ok(added.inspect_err(|_| _ = file.set_len(old.len()))?)
}

fn rescue(signal: &[u32]) -> Result<PathBuf> {
    let file = tempfile::Builder::new()
        .prefix("kim1-recording-")
        .suffix(".wav")
        .tempfile()?;
    tape::append(Cursor::new([]), signal, file.as_file())?;
    Ok(file.keep()?.1)
}
