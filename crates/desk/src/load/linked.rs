//! What a program's debug file from ld65 adds to an order: its sources, and where its binary goes.

use std::path::{Path, PathBuf};

use kim1_formats::Format;
use kim1_workbench::{DebugFile, Notice, WantedSource};

use super::order::{Order, Source};
use crate::files::{Files, Kind};

/// Of all its sources together. Any beyond this count as missing.
const SOURCE_MEGABYTES: u64 = 32;

/// How many folders above the debug file's a source may be named from.
const MOST_ASCENTS: usize = 3;

/// How many of a source's own folders are looked for.
const MOST_FOLDERS: usize = 16;

/// Whether a file is named as a debug file is.
pub fn is_debug_file(path: &Path) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("dbg"))
}

/// Reads the sources of the debug file at `path`, and says which are missing or have changed.
pub(super) fn find_sources(
    debug_file: &mut DebugFile,
    path: &Path,
    files: &dyn Files,
) -> Vec<Notice> {
    let (mut missing, mut changed, mut room) = (Vec::new(), Vec::new(), SOURCE_MEGABYTES << 20);
    debug_file.find_sources(|WantedSource { name, size, is_own }| {
        let lengths = places(name, path).into_iter().filter_map(|place| {
            let stat = files.stat(&place).filter(|it| it.kind == Kind::File)?;
            Some((place, stat.length))
        });
        // Among namesakes the size tells. A library's source has to have it.
        let fitting = lengths.filter(|&(_, length)| length <= room && (is_own || length == size));
        let found = fitting.min_by_key(|&(_, length)| length != size);
        let read = found.and_then(|(place, length)| {
            room -= length;
            let text = files.read_text(&place, SOURCE_MEGABYTES).ok()?;
            // A copy may have the other kind of line ends.
            let ends = text.lines().count() as u64;
            if length != size && length.abs_diff(size).abs_diff(ends) > 1 {
                changed.push(name.to_owned());
            }
            Some((place.display().to_string(), text))
        });
        missing.extend((is_own && read.is_none()).then(|| name.to_owned()));
        read
    });
    let notices = [
        (debug_file.is_bare())
            .then(|| "it has no names or lines; give ca65 and cc65 the option -g".into()),
        some_of(&missing).map(|it| format!("can't find {it}, so lines have only their numbers")),
        some_of(&changed).map(|it| format!("{it} changed after the build, so lines may be wrong")),
    ];
    let notices = notices.into_iter().flatten();
    Vec::from_iter(notices.map(|text| Notice::warning(text).about(path.display())))
}

fn some_of(names: &[String]) -> Option<String> {
    match names {
        [] => None,
        [_] | [_, _] => Some(names.join(" and ")),
        [first, rest @ ..] => Some(format!("{first} and {} more", rest.len())),
    }
}

/// Where a source may be, the likeliest first. Its name is from wherever the build ran, which is
/// usually the debug file's folder or one above. If the files have moved, only its end still holds.
fn places(name: &str, debug_file: &Path) -> Vec<PathBuf> {
    let parts = Vec::from_iter(
        name.split(['/', '\\'])
            .filter(|it| !matches!(*it, "" | ".")),
    );
    let parent = |folder: &PathBuf| {
        Some(match folder.file_name() {
            Some(_) => folder.parent()?.into(),
            None => folder.join(".."),
        })
    };
    let folders = std::iter::successors(debug_file.parent().map(PathBuf::from), parent);
    let folders = Vec::from_iter(folders.take(1 + MOST_ASCENTS));
    let endings = (parts.len().saturating_sub(MOST_FOLDERS)..parts.len()).map(|n| &parts[n..]);
    let endings = endings.filter(|ending| !ending[0].ends_with(':'));
    let near = endings.flat_map(|ending| {
        let ending = PathBuf::from_iter(ending);
        folders.iter().map(move |folder| folder.join(&ending))
    });
    // Even looking for a file on another computer would call that computer.
    let is_remote = name.bytes().take(2).all(|byte| b"/\\".contains(&byte));
    let as_named = (!is_remote).then(|| PathBuf::from(name));
    let (whole, relative): (Vec<_>, _) = as_named.into_iter().partition(|it| it.is_absolute());
    whole.into_iter().chain(near).chain(relative).collect()
}

impl Order {
    /// If the file that ld65 wrote is among these, it goes where it was linked for. Its sources
    /// have then come only to be shown, as when they are all dropped on the page together.
    pub(super) fn follow(&mut self, debug_file: &DebugFile) {
        let is_called = |path: &Path, name: &str| {
            let last = name.rsplit(['/', '\\']).next().unwrap_or(name);
            path.file_name().is_some_and(|own| own == last)
        };
        let (outputs, mut has_output) = (debug_file.outputs(), false);
        for source in &mut self.sources {
            if let Source::File(file) = source
                && let Some((_, &at)) = outputs.iter().find(|it| is_called(&file.path, it.0))
            {
                has_output = true;
                let format = file.format.or(Format::from_extension(&file.path).ok());
                if format.is_none_or(|it| it == Format::Raw) && file.at.is_none() {
                    (file.at, file.format) = (Some(at), Some(Format::Raw));
                }
            }
        }
        let is_shown = |path: &Path| debug_file.source_names().any(|name| is_called(path, name));
        (self.sources)
            .retain(|it| !(has_output && it.as_named().is_some_and(|it| is_shown(&it.path))));
    }
}
