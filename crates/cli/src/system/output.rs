//! Writing files whole or not at all, and never at the cost of other work.

mod contents;
mod draft;
mod place;
mod verdict;

use std::io::{self, BufWriter, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kim1_desk::Stream;

use crate::console;
use draft::Draft;
use place::Place;
pub(super) use place::not_a_file;
use verdict::{Use, Verdict, verdict};
pub(crate) use verdict::{is_recording, protect_sources, protect_tape};

/// Saves a file as its [`verdict`] allows.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    check(path, Use::Output)?;
    save(path, &mut Cursor::new(bytes))
}

/// Fills a file that is kept up to date rather than replaced: a tape that grows, or one in the
/// state folder.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let write = || match Place::of(path)? {
        Place::Stream(stream) => fill(&mut stream.open()?),
        Place::File(target) => Ok(filled(&target, fill)?.publish()?),
    };
    write().with_context(|| cannot_write(path))
}

/// Finds out, without changing anything, whether a tape could grow here.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    check(path, Use::Tape)?;
    try_draft(path).inspect(|()| verdict::note_taping())
}

/// Refuses these outputs before any is made, if one would be refused in its turn. Each comes with
/// the command that writes it, which may write the same file again.
pub(crate) fn check_all<'a>(
    outputs: impl IntoIterator<Item = (&'static str, &'a Path)>,
) -> Result<()> {
    let mut writers = std::collections::HashMap::new();
    for (writer, path) in outputs {
        check(path, Use::Output)?;
        if let Ok(Place::File(target)) = Place::of(path)
            && let Some(other) = writers.insert(place::identity(&target), writer)
            && other != writer
        {
            bail!(refusal(path, &verdict::written_by(other)));
        }
    }
    Ok(())
}

/// An output that will be written later, and whose name no other may take.
pub(crate) struct Reserved(PathBuf);

impl Reserved {
    /// Fails now if the writing would fail to begin. `writer` is the option that names the file.
    pub(crate) fn new(path: &Path, writer: &'static str) -> Result<Reserved> {
        check(path, Use::Output)?;
        try_draft(path)?;
        verdict::reserve(path, writer);
        Ok(Reserved(path.into()))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn write(&self, contents: &mut dyn Stream) -> Result<()> {
        verdict::release(&self.0);
        save(&self.0, contents)
    }
}

fn check(path: &Path, purpose: Use) -> Result<()> {
    if let Ok(Place::File(target)) = Place::of(path)
        && let Verdict::Refuse(reason) = verdict(path, &target, purpose)
    {
        bail!(refusal(path, &reason));
    }
    Ok(())
}

fn try_draft(path: &Path) -> Result<()> {
    let attempt = || match Place::of(path)? {
        Place::Stream(_) => Ok(()),
        Place::File(target) => Draft::replacing(&target).map(drop),
    };
    attempt().with_context(|| cannot_write(path))
}

/// It is too late to refuse here, so whatever may not be replaced is kept.
fn save(path: &Path, contents: &mut dyn Stream) -> Result<()> {
    let mut save = || -> Result<()> {
        contents.rewind()?;
        let target = match Place::of(path)? {
            Place::Stream(stream) => return Ok(pour(contents, &mut stream.open()?)?),
            Place::File(target) => target,
        };
        let draft = filled(&target, |file| Ok(io::copy(contents, file).map(drop)?))?;
        if let Verdict::Refuse(reason) | Verdict::Keep(reason) =
            verdict(path, &target, Use::Contents(contents))
        {
            let kept = draft.keep_old().context("can't keep the old file")?;
            tell_of(path, &reason, &kept);
        }
        Ok(draft.publish()?)
    };
    save().with_context(|| cannot_write(path))
}

fn filled(target: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Draft> {
    let draft = Draft::replacing(target)?;
    let mut buffered = BufWriter::new(&draft.file);
    fill(&mut buffered)?;
    let file = buffered.into_inner();
    file.map_err(io::IntoInnerError::into_error)?.sync_all()?;
    Ok(draft)
}

/// A reader that has had enough, such as `head`, is no error.
fn pour(contents: &mut dyn Stream, stream: &mut dyn Write) -> io::Result<()> {
    match io::copy(contents, stream) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.map(drop),
    }
}

fn tell_of(path: &Path, reason: &str, kept: &Path) {
    let [old, new] = [kept, path].map(|path| path.file_name().unwrap_or_default().display());
    console::set_headline(format!("Saved {new}. The old file is kept as {old}."));
    let (path, kept) = (path.display(), kept.display());
    console::notice(format_args!(
        "the old {path} {reason}, so it is kept as {kept}"
    ));
}

fn refusal(path: &Path, reason: &str) -> String {
    let path = path.display();
    format!("{path} {reason}, and would be lost; choose another name")
}

fn cannot_write(path: &Path) -> String {
    format!("can't write {}", path.display())
}
