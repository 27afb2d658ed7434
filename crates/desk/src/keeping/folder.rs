//! The folder of autosaves.
//!
//! Each machine has a file of its own, and only the desk that has the machine writes it. So two
//! windows never write the same file, and a new game never replaces an old one.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Duration;

use kim1_workbench::{Notice, Snapshot};

use super::autosave::{self, Unusable};
use super::work::{self, Label, stem};
use crate::files::Files;

const EXTENSION: &str = "autosave";
const DAMAGED: &str = "damaged";

/// The bounds on the folder: its autosaves, the size of each and of all, and its damaged files.
const MOST: usize = 40;
const MEGABYTES_EACH: u64 = 16;
const MOST_BYTES: usize = 100 << 20;
const MOST_DAMAGED: usize = 4;

/// Where the user's state is kept between runs, and what the desk must be told to use it.
pub struct StateFolder {
    /// It need not exist yet.
    pub path: PathBuf,
    /// The time since 1970 when the desk's own clock was at zero.
    pub date: Duration,
    /// A number that no other desk running at this time has.
    pub instance: u32,
}

/// Something for the host to do in the state folder: in order, and without holding up a frame.
#[derive(Debug)]
pub enum Chore {
    /// Write a file whole or not at all and then, if that has worked, remove some others.
    Write {
        /// The file. Its folder may have to be made.
        path: PathBuf,
        /// What it is to hold.
        bytes: Vec<u8>,
        /// What it makes needless.
        replaces: Vec<PathBuf>,
    },
    /// Give a file another name.
    Rename(PathBuf, PathBuf),
}

pub(crate) struct Autosaves {
    folder: PathBuf,
    /// What the folder held when it was last looked at, or has been given since, the newest first.
    /// Each comes with its size.
    known: Vec<(Label, usize)>,
    /// Files that have been asked to go, though the host may not have got round to it.
    gone: Vec<PathBuf>,
    /// Files that are to go with the next write.
    needless: Vec<PathBuf>,
    pub chores: Vec<Chore>,
    pub notices: Vec<Notice>,
}

impl Autosaves {
    pub(crate) fn new(state: &Path) -> Autosaves {
        Autosaves {
            folder: state.join("autosaves"),
            known: Vec::new(),
            gone: Vec::new(),
            needless: Vec::new(),
            chores: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &Label> {
        self.known.iter().map(|(label, _)| label)
    }

    /// Looks at the folder again, since another window may have written to it.
    pub(crate) fn survey(&mut self, files: &dyn Files) {
        let mut paths: Vec<PathBuf> = files.list(&self.folder).into_iter().flatten().collect();
        paths.retain(|path| !self.gone.contains(path));
        paths.sort();
        let of_kind = |kind| {
            paths
                .iter()
                .rev()
                .filter(move |path| path.extension() == Some(kind))
        };
        self.needless
            .extend(of_kind(DAMAGED.as_ref()).skip(MOST_DAMAGED).cloned());
        let read = |path: &PathBuf| self.read(&stem(path), files, |snapshot| Some(snapshot.len()));
        self.known = of_kind(EXTENSION.as_ref()).filter_map(read).collect();
        self.known.sort_by_key(|(label, _)| Reverse(label.date));
    }

    /// The machine in an autosave, unless that has gone or is damaged.
    pub(crate) fn open(&mut self, id: &str, files: &dyn Files) -> Option<(Label, Snapshot)> {
        self.read(id, files, |snapshot| Snapshot::from_bytes(snapshot).ok())
    }

    /// Has this autosave go once the next has been written.
    pub(crate) fn discard(&mut self, id: &str) {
        self.known.retain(|(label, _)| label.id != id);
        self.needless.push(self.path(id));
        self.gone.push(self.path(id));
    }

    pub(crate) fn save(&mut self, label: &Label, snapshot: &Snapshot, files: &dyn Files) {
        // The folder gains a file, and must be known if it is to be kept within its bounds.
        if self.labels().all(|known| known.id != label.id) {
            self.survey(files);
        }
        let bytes = autosave::encode(label, &snapshot.to_bytes());
        if bytes.len() as u64 > MEGABYTES_EACH << 20 {
            let cause = "there is no autosave while so long a tape is playing";
            return self.notices.push(Notice::warning(cause));
        }
        self.known.retain(|(other, _)| other.id != label.id);
        self.known.insert(0, (label.clone(), bytes.len()));
        while (self.known.len() > MOST
            || self.known.iter().map(|known| known.1).sum::<usize>() > MOST_BYTES)
            && let Some(index) = work::least_wanted(&self.labels().collect::<Vec<_>>())
        {
            self.discard(&self.known[index].0.id.clone());
        }
        let path = self.path(&label.id);
        self.gone.retain(|other| *other != path);
        let mut replaces = std::mem::take(&mut self.needless);
        replaces.retain(|other| *other != path);
        self.chores.push(Chore::Write {
            path,
            bytes,
            replaces,
        });
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.{EXTENSION}"))
    }

    /// A damaged file is set aside. One that can't be read just now is only passed over.
    fn read<T>(
        &mut self,
        id: &str,
        files: &dyn Files,
        take: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(Label, T)> {
        let path = self.path(id);
        let file = files.read(&path, MEGABYTES_EACH).ok()?;
        let decoded = autosave::decode(id, &file);
        match decoded
            .and_then(|(label, snapshot)| Ok((label, take(snapshot).ok_or(Unusable::Damaged)?)))
        {
            Ok(found) => return Some(found),
            Err(Unusable::Newer) => {}
            Err(Unusable::Damaged) => {
                let aside = path.with_extension(DAMAGED);
                let notice = format!(
                    "an autosave was damaged, and is set aside as {}",
                    aside.display()
                );
                self.notices.push(Notice::warning(notice));
                self.known.retain(|(label, _)| label.id != id);
                self.gone.push(path.clone());
                self.chores.push(Chore::Rename(path, aside));
            }
        }
        None
    }
}
