//! Notices when a file that has been loaded is saved again.

use std::path::PathBuf;
use std::time::Duration;

use crate::files::{Files, Stat};
use crate::load::Order;

/// Looking is cheap, and unlike notification it works with every editor and file system.
const INTERVAL: Duration = Duration::from_millis(100);

/// The files of an order, watched.
#[derive(Clone)]
pub struct Watch {
    /// What to load again.
    pub order: Order,
    /// The files that the last load read, and what they were then.
    pub loaded: Vec<(PathBuf, Option<Stat>)>,
    last_seen: Vec<Option<Stat>>,
    last_look: Duration,
}

impl Watch {
    /// Watches what a loader has tried.
    pub fn new(order: Order, loaded: Vec<(PathBuf, Option<Stat>)>) -> Watch {
        Watch {
            order,
            loaded,
            last_seen: Vec::new(),
            last_look: Duration::ZERO,
        }
    }

    /// Whether the files have changed. An editor saves in several steps, so they must also have
    /// held still for one interval.
    pub fn has_news(&mut self, now: Duration, files: &dyn Files) -> bool {
        if now < self.last_look + INTERVAL {
            return false;
        }
        self.last_look = now;
        let seen = self.loaded.iter().map(|(path, _)| files.stat(path));
        let before = std::mem::replace(&mut self.last_seen, seen.collect());
        let loaded = self.loaded.iter().map(|(_, stat)| stat);
        self.last_seen == before && self.last_seen.iter().ne(loaded)
    }
}
