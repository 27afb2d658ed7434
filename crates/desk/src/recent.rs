//! The programs that were opened last, in a file of the state folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::{Files, Kind};
use crate::keeping::Chore;

/// Another version of the format gets another name.
const FILE: &str = "recent-1.json";

const MOST_KEPT: usize = 20;
const MOST_SHOWN: usize = 5;

/// Each program is the whole paths of its files, and the latest comes first.
#[derive(Default, Deserialize, Serialize)]
struct Stored {
    programs: Vec<Vec<PathBuf>>,
}

#[derive(Default)]
pub(crate) struct Recent {
    /// What this desk has opened, which the host may not have written yet.
    own: Vec<Vec<PathBuf>>,
    /// The same, as of the last time that it was written.
    stored: Vec<Vec<PathBuf>>,
}

impl Recent {
    pub(crate) fn add(&mut self, paths: impl Iterator<Item = PathBuf>, files: &dyn Files) {
        let paths = Vec::from_iter(paths.map(|path| files.resolve(&path)));
        // JSON has no way to write a name that is not Unicode.
        if is_there(&paths, files) && paths.iter().all(|path| path.to_str().is_some()) {
            self.own.retain(|known| *known != paths);
            self.own.insert(0, paths);
            self.own.truncate(MOST_KEPT);
        }
    }

    /// The write that brings the folder up to date, if it needs one.
    pub(crate) fn chore(&mut self, folder: &Path, files: &dyn Files) -> Option<Chore> {
        (self.stored != self.own).then(|| self.stored.clone_from(&self.own))?;
        let programs = self.all(Some(folder), files);
        Some(Chore::Write {
            path: folder.join(FILE),
            bytes: serde_json::to_vec_pretty(&Stored { programs }).ok()?,
            replaces: Vec::new(),
        })
    }

    /// The latest few whose files are still there.
    pub(crate) fn shown(&self, folder: Option<&Path>, files: &dyn Files) -> Vec<Vec<PathBuf>> {
        let all = self.all(folder, files).into_iter();
        all.filter(|paths| is_there(paths, files))
            .take(MOST_SHOWN)
            .collect()
    }

    /// The file is read each time, since other windows write it too. A damaged one is no loss.
    fn all(&self, folder: Option<&Path>, files: &dyn Files) -> Vec<Vec<PathBuf>> {
        let file = folder.and_then(|folder| files.read(&folder.join(FILE), 1).ok());
        let stored = file.and_then(|file| serde_json::from_slice::<Stored>(&file).ok());
        let others = stored.unwrap_or_default().programs.into_iter();
        let others = others.filter(|paths| !self.own.contains(paths));
        self.own
            .iter()
            .cloned()
            .chain(others)
            .take(MOST_KEPT)
            .collect()
    }
}

fn is_there(paths: &[PathBuf], files: &dyn Files) -> bool {
    !paths.is_empty()
        && paths
            .iter()
            .all(|path| files.kind(path) == Some(Kind::File))
}
