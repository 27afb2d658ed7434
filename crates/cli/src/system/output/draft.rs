//! A file that nobody sees until it is complete.
//!
//! The crate `atomic-write-file` works much like this, but can't save under a name of more than 247
//! bytes, in a folder that can't be listed or synced, or without `/proc`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::place::folder_of;

pub(super) struct Draft {
    pub file: File,
    /// Where the system allows, it has none until the end, so that even a kill leaves no litter.
    name: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    /// An empty file, with the owner and mode of the one that it is to replace.
    pub(super) fn replacing(target: &Path) -> io::Result<Draft> {
        let target = target.to_owned();
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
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
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, but anyone may choose among their own groups.
                _ = fchown(&file, None, Some(old.gid()));
                _ = fchown(&file, Some(old.uid()), None);
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(Draft { file, name, target })
    }

    /// Gives the old file the first free name of `NAME.bak`, `NAME.2.bak` and so on.
    pub(super) fn keep_old(&self) -> io::Result<PathBuf> {
        let numbered = (2_u64..).map(|number| format!("{number}.bak"));
        let endings = ["bak".to_owned()].into_iter().chain(numbered);
        let mut names = endings.map(|ending| self.target.with_added_extension(ending));
        let free = names.find(|name| name.symlink_metadata().is_err());
        let free = free.expect("no folder has every name");
        // With a link, the old name never stands empty. Not every file system has them.
        match fs::hard_link(&self.target, &free) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => self.keep_old(),
            Err(_) => fs::rename(&self.target, &free).map(|()| free),
            Ok(()) => Ok(free),
        }
    }

    /// Takes the old file's place in one step, and waits until that is on the disk.
    pub(super) fn publish(self) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            None => {
                let name = beside(&self.target, |path| nameless::link(&self.file, path))?.1;
                // Btrfs doesn't sync a file that has no name.
                self.file.sync_all()?;
                name
            }
        };
        (name.persist(&self.target)).map_err(|failure| failure.error)?;
        // Windows can't open a folder, nor can every file system sync one.
        let synced = File::open(folder_of(&self.target)).map_or(Ok(()), |folder| folder.sync_all());
        synced.or_else(|error| match error.kind() {
            io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported => Ok(()),
            _ => Err(error),
        })
    }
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
