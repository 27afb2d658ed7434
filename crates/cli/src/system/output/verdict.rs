//! Whether an output may replace what is there.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use kim1_desk::Stream;
use kim1_formats::is_source;

use super::contents::Contents;
use super::place::identity;

/// Each reason continues a sentence that begins with the file's name.
pub(super) enum Verdict {
    Replace,
    /// Replace, once the old file has another name.
    Keep(String),
    Refuse(String),
}

/// What is to be written.
pub(super) enum Use<'a> {
    /// More records, at the end of a tape.
    Tape,
    /// A file that is yet to be made. Only a refusal can be foreseen.
    Output,
    Contents(&'a mut dyn Stream),
}

/// The files that this run depends on.
struct InUse {
    sources: Vec<PathBuf>,
    tape: Option<PathBuf>,
    /// Whether any tape has been made ready to record on.
    is_taping: bool,
    /// Each with the option that names it.
    outputs: Vec<(PathBuf, &'static str)>,
}

/// A static, because it is true of the whole process, whichever part of that is writing.
static IN_USE: Mutex<InUse> = Mutex::new(InUse {
    sources: Vec::new(),
    tape: None,
    is_taping: false,
    outputs: Vec::new(),
});

fn in_use() -> MutexGuard<'static, InUse> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Names the files that the assembler has looked for, which may be called anything.
pub(crate) fn protect_sources<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) {
    let found = paths.into_iter().filter(|path| path.is_file());
    in_use().sources.extend(found.cloned());
}

/// Names the tape that is now mounted.
pub(crate) fn protect_tape(path: Option<PathBuf>) {
    in_use().tape = path;
}

/// Whether running on may add to some file.
pub(crate) fn is_recording() -> bool {
    let in_use = in_use();
    in_use.is_taping || !in_use.outputs.is_empty()
}

pub(super) fn note_taping() {
    in_use().is_taping = true;
}

pub(super) fn reserve(path: &Path, writer: &'static str) {
    in_use().outputs.push((path.into(), writer));
}

pub(super) fn release(path: &Path) {
    in_use().outputs.retain(|(other, _)| other != path);
}

pub(super) fn written_by(writer: &str) -> String {
    format!("is also written by {writer}")
}

/// `path` is the name that the user gave, and `target` the file that it leads to.
pub(super) fn verdict(path: &Path, target: &Path, purpose: Use) -> Verdict {
    let (in_use, this) = (in_use(), identity(target));
    let is_this = |other: &PathBuf| identity(other) == this;
    if in_use.sources.iter().any(is_this) {
        return Verdict::Refuse("is part of the source".into());
    }
    if let Some((_, writer)) = in_use.outputs.iter().find(|(other, _)| is_this(other)) {
        return Verdict::Refuse(written_by(writer));
    }
    if !matches!(purpose, Use::Tape) && in_use.tape.iter().any(is_this) {
        return Verdict::Refuse("is the mounted tape".into());
    }
    if !target.metadata().is_ok_and(|old| old.len() > 0) {
        return Verdict::Replace;
    }

    let old = || File::open(target).map(BufReader::new).ok();
    let is_signed = || old().is_some_and(|mut old| Contents::signed(&mut old).is_some());
    if [path, target].into_iter().any(is_named_as_source) && !is_signed() {
        return Verdict::Refuse("is source code".into());
    }
    let Use::Contents(new) = purpose else {
        return Verdict::Replace;
    };
    let old = old().map_or(Contents::Other, |mut old| Contents::of(&mut old, path));
    match (old, Contents::of(new, path)) {
        // A program of several ranges makes a tape of as many records, each time that it is built.
        (old, new) if old == new && old != Contents::Other => Verdict::Replace,
        (Contents::Tape(old) | Contents::Sound(old), _) if old.len() > 1 => {
            Verdict::Keep(format!("has {} records", old.len()))
        }
        (Contents::Tape(_), Contents::Tape(_)) => Verdict::Replace,
        (Contents::Sound(old), Contents::Sound(_)) if old.is_empty() => Verdict::Replace,
        _ => Verdict::Keep("holds something else".into()),
    }
}

fn is_named_as_source(path: &Path) -> bool {
    is_source(path) || (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("inc"))
}
