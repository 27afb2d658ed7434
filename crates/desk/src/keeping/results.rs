//! The results of games, for wins and streaks. `docs/stored-formats.md` gives the format, which
//! every later release must go on reading.
//!
//! No file is ever written twice. Each result makes a new one, which holds all that this desk has
//! read, and replaces just those files. Two desks that write at once leave two, and the next to
//! read them takes the results of both.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use kim1_panel::score::Tally;
use kim1_workbench::Notice;
use serde::{Deserialize, Serialize};

use super::Chore;
use crate::files::Files;

const VERSION: u32 = 1;
const EXTENSION: &str = "json";

/// The most results that are kept of each game, and the bound on a file's size.
const MOST: usize = 2000;
const MEGABYTES: u64 = 4;

/// A numbered puzzle that is finished again within this many milliseconds does not count again.
const SAME_DAY: u64 = 24 * 60 * 60 * 1000;

/// A game that was played to its end. They sort by date.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Played {
    /// In milliseconds since 1970.
    pub date: u64,
    pub game: String,
    pub won: bool,
    pub guesses: Option<usize>,
    pub puzzle: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    #[serde(default)]
    results: T,
}

#[derive(Default)]
pub(crate) struct Results {
    /// The folder, and this desk's number. Only a person's desk has them.
    place: Option<(PathBuf, u32)>,
    known: BTreeSet<Played>,
    /// The files whose results are all known.
    read: BTreeSet<PathBuf>,
    /// Those that have been found damaged, though the host may not have moved them yet.
    damaged: BTreeSet<PathBuf>,
    pub chores: Vec<Chore>,
    pub notices: Vec<Notice>,
}

impl Results {
    pub(super) fn keep_in(&mut self, state: &Path, instance: u32) {
        self.place = Some((state.join("results"), instance));
    }

    /// Looks at the folder again, since another window may have written to it.
    pub(crate) fn survey(&mut self, files: &dyn Files) {
        let Some((folder, _)) = self.place.clone() else {
            return;
        };
        for path in files.list(&folder).into_iter().flatten() {
            let is_new = !self.read.contains(&path) && !self.damaged.contains(&path);
            // One that can't be read just now is only passed over.
            if is_new
                && path.extension() == Some(EXTENSION.as_ref())
                && let Ok(bytes) = files.read(&path, MEGABYTES)
            {
                self.take_in(path, &bytes);
            }
        }
        let games: BTreeSet<String> = self.known.iter().map(|it| it.game.clone()).collect();
        games.iter().for_each(|game| self.forget_oldest(game));
    }

    fn take_in(&mut self, path: PathBuf, bytes: &[u8]) {
        let head = serde_json::from_slice::<File<serde::de::IgnoredAny>>(bytes);
        match serde_json::from_slice::<File<Vec<Played>>>(bytes) {
            // A later release wrote it, and will want it again.
            _ if head.is_ok_and(|file| file.version > VERSION) => {}
            Ok(file) => {
                self.known.extend(file.results);
                self.read.insert(path);
            }
            Err(_) => {
                let aside = path.with_file_name("results.damaged");
                self.notices.push(Notice::warning(format!(
                    "a file of wins and streaks was damaged, and is set aside as {}",
                    aside.display()
                )));
                self.damaged.insert(path.clone());
                self.chores.push(Chore::Rename(path, aside));
            }
        }
    }

    fn forget_oldest(&mut self, game: &str) {
        let mut surplus = self.of(game).count().saturating_sub(MOST);
        self.known.retain(|played| {
            let goes = surplus > 0 && played.game == game;
            surplus -= usize::from(goes);
            !goes
        });
    }

    fn of(&self, game: &str) -> impl Iterator<Item = &Played> {
        self.known.iter().filter(move |played| played.game == game)
    }

    pub(crate) fn add(&mut self, mut new: Played, files: &dyn Files) {
        self.survey(files);
        let is_same =
            |old: &Played| old.puzzle == new.puzzle && old.date.abs_diff(new.date) < SAME_DAY;
        if new.puzzle.is_some() && self.of(&new.game).any(is_same) {
            return;
        }
        // A streak needs the order, even if the clock has been put back.
        let latest = self.known.last().map_or(0, |last| last.date);
        new.date = new.date.max(latest.saturating_add(1));
        let (date, game) = (new.date, new.game.clone());
        self.known.insert(new);
        self.forget_oldest(&game);
        let Some((folder, instance)) = &self.place else {
            return;
        };
        let file = File {
            version: VERSION,
            results: &self.known,
        };
        let path = folder.join(format!("{date}-{instance}.{EXTENSION}"));
        let read = std::mem::replace(&mut self.read, [path.clone()].into());
        self.chores.push(Chore::Write {
            bytes: serde_json::to_vec(&file).expect("results are plain data"),
            replaces: read.into_iter().filter(|old| *old != path).collect(),
            path,
        });
    }

    pub(crate) fn tally(&self, game: &str) -> Tally {
        let mut tally = Tally::default();
        for played in self.of(game) {
            tally.played += 1;
            tally.won += usize::from(played.won);
            tally.streak = if played.won { tally.streak + 1 } else { 0 };
            tally.best = tally.best.max(tally.streak);
            let place = played.guesses.and_then(|guesses| guesses.checked_sub(1));
            if let Some(wins) = place.and_then(|place| tally.by_guesses.get_mut(place)) {
                *wins += usize::from(played.won);
            }
        }
        tally
    }
}
