//! The folder where autosaves and the spare tape are kept, and the thread that writes there.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use kim1_desk::Chore;

use super::output;

/// `KIM1_STATE_DIR`, or this system's usual place.
pub(crate) fn folder() -> Result<PathBuf> {
    if let Some(chosen) = std::env::var_os("KIM1_STATE_DIR").filter(|path| !path.is_empty()) {
        return Ok(chosen.into());
    }
    let usual = choose_native_strategy().context("there is no home folder")?;
    Ok(usual
        .state_dir()
        .unwrap_or_else(|| usual.data_dir())
        .join("kim1"))
}

/// Does the desk's chores in order, since waiting for the disk would hold up a frame.
pub(crate) struct Writer {
    chores: Option<Sender<Chore>>,
    thread: Option<JoinHandle<()>>,
    first_failure: Receiver<anyhow::Error>,
}

impl Writer {
    pub(crate) fn start() -> Writer {
        let ((chores, waiting), (report, first_failure)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            let mut failures = waiting
                .into_iter()
                .filter_map(|chore| carry_out(chore).err());
            failures
                .next()
                .into_iter()
                .for_each(|first| _ = report.send(first));
            // Later chores are still tried, in case the folder has been mended.
            failures.for_each(drop);
        });
        Writer {
            chores: Some(chores),
            thread: Some(thread),
            first_failure,
        }
    }

    pub(crate) fn add(&self, chore: Chore) {
        _ = self.chores.as_ref().map(|chores| chores.send(chore));
    }

    /// Only the first failure is ever given.
    pub(crate) fn take_failure(&self) -> Option<anyhow::Error> {
        self.first_failure.try_recv().ok()
    }

    /// Waits until every chore is done.
    pub(crate) fn finish(&mut self) {
        self.chores = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn carry_out(chore: Chore) -> Result<()> {
    let cannot = |path: &Path| format!("can't write {}", path.display());
    match chore {
        Chore::Write {
            path,
            bytes,
            replaces,
        } => {
            let folder = path.parent().unwrap_or(&path);
            fs::create_dir_all(folder).with_context(|| cannot(folder))?;
            output::write_with(&path, |file| Ok(file.write_all(&bytes)?))?;
            // Another window may have removed one already.
            replaces.iter().for_each(|old| _ = fs::remove_file(old));
            Ok(())
        }
        Chore::Rename(from, to) => fs::rename(from, &to).with_context(|| cannot(&to)),
    }
}
