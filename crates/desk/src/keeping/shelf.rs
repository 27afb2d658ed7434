//! The machines that have been put aside, so that a slip can be undone.

use kim1_workbench::SetAside;

use super::work::{self, Label, Work};

const MOST: usize = 16;

/// A machine as it was just before something took its place.
pub(crate) struct Aside {
    pub machine: SetAside,
    pub work: Work,
    pub cause: Cause,
}

/// Why a machine was put aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Another program, a snapshot, another machine put back, or a change of settings.
    Replaced,
    /// The jumper was opened under a teletype program.
    StrayTab,
    /// A watched source was saved.
    Reloaded,
    /// Time was wound back.
    Rewound,
}

/// The newest first.
#[derive(Default)]
pub(crate) struct Shelf(Vec<Aside>);

impl Shelf {
    pub(crate) fn add(&mut self, aside: Aside) {
        self.0.insert(0, aside);
        if self.0.len() > MOST
            && let Some(index) = work::least_wanted(&self.labels().collect::<Vec<_>>())
        {
            self.0.remove(index);
        }
    }

    pub(crate) fn latest(&self) -> Option<&Aside> {
        self.0.first()
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Aside> {
        self.0.iter().find(|aside| aside.work.label.id == id)
    }

    pub(crate) fn remove(&mut self, id: &str) {
        self.0.retain(|aside| aside.work.label.id != id);
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &Label> {
        self.0.iter().map(|aside| &aside.work.label)
    }
}
