//! Where a path leads.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf, is_separator};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Place {
    Stream(Stream),
    /// An ordinary file, which need not exist yet. This is its own name, and no link's.
    File(PathBuf),
}

/// A pipe, a device or an open descriptor. It can't be replaced, only written to.
pub(super) struct Stream(PathBuf);

impl Place {
    /// Unlike `fs::canonicalize`, this follows a link to a file that is yet to be made.
    pub(super) fn of(path: &Path) -> io::Result<Place> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if is_descriptor(&path) {
                return Ok(Place::Stream(Stream(path)));
            }
            if let Ok(next) = fs::read_link(&path) {
                path = path.with_file_name("").join(next);
                continue;
            }
            return match fs::metadata(&path) {
                _ if path.to_string_lossy().ends_with(is_separator) => Err(not_a_file()),
                Ok(old) if old.is_dir() => Err(not_a_file()),
                Ok(old) if !old.is_file() => Ok(Place::Stream(Stream(path))),
                _ => Ok(Place::File(path)),
            };
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

impl Stream {
    pub(super) fn open(&self) -> io::Result<File> {
        // On Linux a descriptor that is opened by name has a place of its own in its file, and the
        // shell's next line would land on top of ours.
        #[cfg(unix)]
        if is_descriptor(&self.0) {
            use std::os::fd::AsFd;
            match self.0.file_name().and_then(|number| number.to_str()) {
                Some("0") => return Ok(io::stdin().as_fd().try_clone_to_owned()?.into()),
                Some("1") if crate::console::is_diverted() => {
                    return Err(io::Error::other("the editor has standard output"));
                }
                Some("1") => return Ok(io::stdout().as_fd().try_clone_to_owned()?.into()),
                Some("2") => return Ok(io::stderr().as_fd().try_clone_to_owned()?.into()),
                _ => {}
            }
        }
        File::options().append(true).open(&self.0)
    }
}

/// `/dev/stdout` is a link to one of these, and that to whatever the shell has opened.
fn is_descriptor(path: &Path) -> bool {
    let ours = fs::canonicalize("/dev/fd");
    ours.is_ok_and(|ours| fs::canonicalize(folder_of(path)).is_ok_and(|folder| folder == ours))
}

/// The same for every path that leads to one file, even one that is yet to be made.
pub(super) fn identity(path: &Path) -> PathBuf {
    let target = match Place::of(path) {
        Ok(Place::File(target)) => target,
        _ => path.into(),
    };
    let name = target.file_name().unwrap_or_default();
    let whole = fs::canonicalize(&target)
        .or_else(|_| fs::canonicalize(folder_of(&target)).map(|folder| folder.join(name)));
    whole.unwrap_or(target)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

pub(crate) fn not_a_file() -> io::Error {
    io::Error::new(io::ErrorKind::IsADirectory, "this is a folder, not a file")
}
