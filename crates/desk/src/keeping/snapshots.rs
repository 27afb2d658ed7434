//! Where the keys that save and restore keep their snapshots: in the current folder, named after the
//! program and numbered, as `kimdle-1.snap`, so that nothing is ever replaced.

use std::path::{Path, PathBuf};

use super::work::stem;
use crate::error::Error;
use crate::files::Files;

/// What a machine with no program's name is called.
const NAMELESS: &str = "kim1";

/// The name after the highest that is in use for this program.
pub(crate) fn next(name: &str, files: &dyn Files) -> Result<PathBuf, Error> {
    let name = if name == NAMELESS { "" } else { name };
    let last = numbered(files)
        .filter(|found| found.0 == name)
        .map(|found| found.1)
        .max();
    let prefix = if name.is_empty() { NAMELESS } else { name };
    let number = last.unwrap_or(0).saturating_add(1);
    let path = PathBuf::from(format!("{prefix}-{number}.snap"));
    match files.stat(&path) {
        None => Ok(path),
        Some(_) => Err(Error::new(format!("{} is in the way", path.display()))),
    }
}

/// The highest numbered of this program's or, if it has none, of the program that was saved last.
pub(crate) fn newest(name: &str, files: &dyn Files) -> Option<PathBuf> {
    let all: Vec<_> = numbered(files)
        .filter(|found| files.is_snapshot(&found.2))
        .collect();
    let is_own = |other: &str| !name.is_empty() && other == name;
    let saved = |path: &Path| files.stat(path).map(|stat| stat.modified);
    let (name, ..) = all
        .iter()
        .max_by_key(|found| (is_own(&found.0), saved(&found.2)))?;
    let (.., path) = all.iter().filter(|found| found.0 == *name).max()?;
    Some(path.file_name()?.into())
}

/// The name of the program that a snapshot says it holds. Empty for none.
pub(crate) fn program_in(path: &Path) -> String {
    name_and_number(path).map_or_else(|| stem(path), |(name, _)| name)
}

fn name_and_number(path: &Path) -> Option<(String, u32)> {
    let (name, number) = path
        .file_name()?
        .to_str()?
        .strip_suffix(".snap")?
        .rsplit_once('-')?;
    Some((
        if name == NAMELESS { "" } else { name }.into(),
        number.parse().ok()?,
    ))
}

fn numbered(files: &dyn Files) -> impl Iterator<Item = (String, u32, PathBuf)> {
    let paths = files.list(Path::new(".")).into_iter().flatten();
    paths.filter_map(|path| name_and_number(&path).map(|(name, number)| (name, number, path)))
}
