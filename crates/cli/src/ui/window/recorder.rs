//! The cassette recorder's keys and face.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use kim1_panel::{Button, Recorder};
use kim1_workbench::Workbench;

/// The face, and the key that is down.
pub(super) fn face(bench: &Workbench) -> (Recorder, Option<Button>) {
    let mut face = Recorder::default();
    let Some(tape) = bench.tape_status() else {
        return (face, None);
    };
    face.tape = tape
        .path
        .file_name()
        .map(|name| name.to_string_lossy().into());
    (face.position, face.length) = (tape.position, tape.length);
    let playing = tape.playing.then_some(Button::Play);
    (face, tape.recording.then_some(Button::Record).or(playing))
}

pub(super) fn insert(bench: &mut Workbench, path: &Path) -> Result<()> {
    bench.mount_tape(path).map_err(|error| anyhow!(error))
}

/// Records on the tape that is in or, if there is none, on a new one. Returns its path.
pub(super) fn record(
    bench: &mut Workbench,
    blank: impl FnOnce() -> Option<PathBuf>,
) -> Result<PathBuf> {
    let path = match bench.tape_status() {
        Some(tape) => tape.path,
        None => {
            let path = blank().context("there is no tape")?;
            insert(bench, &path)?;
            path
        }
    };
    stop(bench)?;
    bench.record_tape(&path).map_err(|error| anyhow!(error))?;
    Ok(path)
}

pub(super) fn stop(bench: &mut Workbench) -> Result<()> {
    bench.stop_tape().map_err(|error| anyhow!(error))
}
