//! `--watch`: notices when a source has been saved, and prepares the machine again.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail};
use kim1_asm::Assembler;
use kim1_workbench::Setup;

use crate::args::Options;
use crate::program::{self, Named, Program};

/// Looking is cheap, and unlike notification it works with every editor and file system.
const INTERVAL: Duration = Duration::from_millis(100);

/// A file's time and length, unless it is missing.
type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct Watch {
    files: Vec<Named>,
    options: Options,
    /// Those files and all that they include.
    paths: Vec<PathBuf>,
    loaded: Vec<Stamp>,
    last_seen: Vec<Stamp>,
    last_look: Instant,
}

impl Watch {
    pub(super) fn new(files: Vec<Named>, options: Options) -> Result<Watch> {
        if files.is_empty() {
            bail!("--watch needs a file to watch, as in `kim1 game.s --watch`");
        }
        let (paths, loaded, last_seen) = Default::default();
        let mut watch = Watch {
            files,
            options,
            paths,
            loaded,
            last_seen,
            last_look: Instant::now(),
        };
        watch.take_stock();
        Ok(watch)
    }

    /// The new machine and its status line, if the files have changed.
    pub(crate) fn poll(&mut self) -> Option<Result<(Setup, String)>> {
        if self.last_look.elapsed() < INTERVAL {
            return None;
        }
        self.last_look = Instant::now();
        // An editor saves in several steps, so the files must hold still for one interval.
        let seen = self.stamps();
        let before = std::mem::replace(&mut self.last_seen, seen);
        if self.last_seen != before || self.last_seen == self.loaded {
            return None;
        }
        self.take_stock();
        Some(self.prepare())
    }

    /// The names in the files as they are now.
    pub(crate) fn symbols(&self) -> Result<kim1_workbench::Symbols> {
        super::names::symbols(&self.files, &self.options.symbols)
    }

    fn prepare(&self) -> Result<(Setup, String)> {
        let programs = self
            .files
            .iter()
            .map(Program::open)
            .collect::<Result<Vec<_>>>()?;
        let setup = super::setup(&programs, &self.options.start, &self.options.machine)?;
        let status = super::status(&programs, &setup, true);
        Ok((setup, status))
    }

    fn take_stock(&mut self) {
        self.paths.clear();
        for Named { path, .. } in &self.files {
            if program::is_source(path) {
                // Only the names matter here; errors are reported when it is loaded.
                _ = program::assemble(&Assembler::new(), path, &mut self.paths);
            } else {
                self.paths.push(path.clone());
            }
        }
        self.loaded = self.stamps();
    }

    fn stamps(&self) -> Vec<Stamp> {
        let stamp = |path: &PathBuf| {
            path.metadata()
                .and_then(|file| Ok((file.modified()?, file.len())))
                .ok()
        };
        self.paths.iter().map(stamp).collect()
    }
}

/// An error in one line, for the status line.
pub(crate) fn headline(error: &anyhow::Error) -> String {
    let errors = error.downcast_ref::<kim1_asm::Errors>();
    let first =
        errors.and_then(|errors| errors.diagnostics().iter().find(|found| found.is_error()));
    match first.map(|first| (first.location(), first.message())) {
        Some((Some((file, line)), message)) => format!("{file}, line {line}: {message}"),
        Some((None, message)) => message.into(),
        None => format!("{error:#}"),
    }
}
