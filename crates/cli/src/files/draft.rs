//! A file that nobody sees until it is complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) struct Draft {
    pub file: File,
    /// Where the system allows, it has none until the end, so that even a kill leaves no litter.
    name: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    /// An empty file, to replace the one that `path` leads to through any links.
    pub(super) fn replacing(path: &Path) -> io::Result<Draft> {
        let target = follow_links(path)?;
        let old = fs::metadata(&target).ok().map(|old| old.permissions());
        if old.as_ref().is_some_and(fs::Permissions::readonly) {
            let kind = io::ErrorKind::PermissionDenied;
            return Err(io::Error::new(kind, "it is read-only"));
        }
        if old.is_some() {
            // Renaming asks only the folder's leave, and this may be somebody else's file.
            File::options().write(true).open(&target)?;
        }
        let (file, name) = match nameless::create(folder_of(&target)) {
            Some(file) => (file, None),
            None => {
                // Opened by us, so that it gets the usual permissions and its errors don't name it.
                let (file, name) = beside(&target, |path| File::create_new(path))?;
                (file, Some(name))
            }
        };
        if let Some(permissions) = old {
            file.set_permissions(permissions)?;
        }
        Ok(Draft { file, name, target })
    }

    /// Takes the old file's place in one step.
    pub(super) fn publish(self) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            None => beside(&self.target, |path| nameless::link(&self.file, path))?.1,
        };
        name.persist(self.target).map_err(|failure| failure.error)
    }
}

/// Unlike `fs::canonicalize`, this follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Makes a file under a hidden name that is not in use.
fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    let mut builder = tempfile::Builder::new();
    let made = builder.prefix(".kim1-").make_in(folder_of(target), make)?;
    Ok(made.into_parts())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?;
        Some(file.into()).filter(|file| handle(file).exists())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let flags = AtFlags::SYMLINK_FOLLOW;
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, flags)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::*;

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
