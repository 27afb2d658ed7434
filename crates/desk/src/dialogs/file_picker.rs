//! Choosing a file, with nothing from the host but its folders.

use std::path::{Path, PathBuf};

use kim1_formats::Format;

use super::dialog::{Body, Dialog, Entry};
use super::suitable::Judge;
use crate::controls::{Action, Errand};
use crate::files::{Files, Kind, name_of};

/// A larger folder is shown in part. Any file in it can still be typed by name.
const MOST_ENTRIES: usize = 20_000;

/// An ending for each format that can be written, the most useful first.
const EXTENSIONS: [&str; 9] = [
    "ptp", "bin", "hex", "s19", "txt", "prg", "wav", "kim", "tap",
];

pub(super) struct FilePicker {
    pub errand: Errand,
    /// What a program that is saved is called, unless another name is typed.
    program: String,
    folder: PathBuf,
    /// The programs that were opened last.
    recent: Vec<Entry>,
    /// Each with whether it could serve.
    listed: Vec<(Entry, bool)>,
    pub shows_all: bool,
    /// The files that have been ticked, in any folder.
    pub picked: Vec<PathBuf>,
    /// Part of a name, or a whole path.
    typed: String,
    shown: Vec<Entry>,
}

impl FilePicker {
    pub(super) fn new(
        errand: Errand,
        folder: &Path,
        program: &str,
        recent: &[Vec<PathBuf>],
        files: &dyn Files,
    ) -> FilePicker {
        let mut picker = FilePicker {
            errand,
            program: program.into(),
            folder: folder.into(),
            recent: recent.iter().map(|paths| recent_entry(paths)).collect(),
            listed: Vec::new(),
            shows_all: false,
            picked: Vec::new(),
            typed: String::new(),
            shown: Vec::new(),
        };
        let listing = files.list(folder);
        let parent = folder.parent().map(|parent| Entry {
            note: match &listing {
                Ok(_) => "the folder above".into(),
                Err(error) => format!("this folder can't be read: {}", error.kind()),
            },
            ..picker.entry("..".into(), parent.into(), files)
        });
        let found = listing.into_iter().flatten().take(MOST_ENTRIES);
        let mut paths = Vec::from_iter(found.filter(|path| !name_of(path).starts_with('.')));
        paths.sort_by_cached_key(|path| name_of(path).to_lowercase());
        let mut judge = Judge::new(errand);
        let judged = |path: PathBuf| {
            let serves = files.stat(&path).is_some_and(|stat| match stat.kind {
                Kind::File => judge.could_serve(&path, stat, files),
                other => other == Kind::Folder,
            });
            (picker.entry(name_of(&path), path, files), serves)
        };
        let mut listed = Vec::from_iter(paths.into_iter().map(judged));
        listed.retain(|&(_, serves)| serves || errand != Errand::Save);
        listed.sort_by_key(|(entry, _)| !entry.bold);
        picker.listed = parent
            .map(|parent| (parent, true))
            .into_iter()
            .chain(listed)
            .collect();
        picker.retype(files, |_| {});
        picker
    }

    /// Shows what is typed, taken as a whole path, and then every name that has it as a part.
    pub(super) fn retype(&mut self, files: &dyn Files, change: impl FnOnce(&mut String)) {
        change(&mut self.typed);
        let (typed, part) = (&self.typed, self.typed.to_lowercase());
        let whole = match Path::new(typed) {
            from_home if from_home.starts_with("~") => files.resolve(from_home),
            path => self.folder.join(path),
        };
        let is_wanted = |kind| kind == Kind::Folder || self.errand != Errand::Save;
        let exists = !typed.is_empty() && files.kind(&whole).is_some_and(is_wanted);
        let new_files = self
            .new_files(&whole, files)
            .into_iter()
            .filter(|_| !exists);
        let exact = exists.then(|| self.entry(typed.clone(), whole, files));
        let is_alike =
            |entry: &&Entry| entry.name.to_lowercase().contains(&part) && entry.name != *typed;
        let listed = self.listed.iter().filter(|(entry, _)| is_alike(&entry));
        let (alike, left_out): (Vec<_>, Vec<_>) =
            listed.partition(|(_, serves)| *serves || self.shows_all);
        let alike = alike.into_iter().map(|(entry, _)| entry);
        let alike = self
            .recent
            .iter()
            .filter(|_| typed.is_empty())
            .chain(alike)
            .cloned();
        let others = (!left_out.is_empty()).then(|| Entry {
            note: format!("{} that could not serve", left_out.len()),
            ..Entry::new("Show the other files", Action::ShowAllFiles)
        });
        self.shown = exact
            .into_iter()
            .chain(new_files)
            .chain(alike)
            .chain(others)
            .collect();
        if let Some(blank) = self.blank_tape(files) {
            let place = if typed.is_empty() {
                0
            } else {
                self.shown.len()
            };
            self.shown.insert(place, blank);
        }
    }

    pub(super) fn dialog(&self) -> Dialog {
        let title = match self.errand {
            Errand::Open => "Open",
            Errand::Send => "Send",
            Errand::Tape => "Tape",
            Errand::Save => "Save as",
            Errand::Rom => "ROM",
            Errand::RomCard => "ROM card",
        };
        let with_box = |mut entry: Entry| {
            if let Action::Take(Errand::Open | Errand::Rom, path) = &entry.action
                && !entry.bold
            {
                entry.is_marked = self.picked.contains(path);
                let label = if entry.is_marked { "[x]" } else { "[ ]" };
                entry.button = Some((label, Action::Pick(path.clone())));
            }
            entry
        };
        let body = Body::List(self.shown.iter().cloned().map(with_box).collect());
        let (opener, last) = (Action::Browse(self.errand), self.picked.last());
        Dialog {
            button: last.map(|path| ("Take those ticked", Action::Take(self.errand, path.clone()))),
            path: Some(self.folder.join(&self.typed).display().to_string()),
            selected: (!self.typed.is_empty() || self.errand == Errand::Save).then_some(0),
            ..Dialog::new(title, body, opener)
        }
    }

    /// The file that is typed or, if its ending is no format's, one of that name in each format.
    /// With nothing typed, they get a name that replaces nothing.
    fn new_files(&self, typed: &Path, files: &dyn Files) -> Vec<Entry> {
        let with = |stem: &Path| EXTENSIONS.map(|extension| stem.with_added_extension(extension));
        let paths = match self.typed.as_str() {
            _ if self.errand != Errand::Save => Vec::new(),
            "" => {
                let numbered = (2_u64..).map(|number| format!("{}-{number}", self.program));
                let stems = [self.program.clone()].into_iter().chain(numbered);
                let mut sets = stems.map(|stem| with(&self.folder.join(stem)));
                let unused = sets.find(|set| set.iter().all(|path| files.stat(path).is_none()));
                unused.expect("no folder has every name").into()
            }
            _ if Format::from_extension(typed).is_ok() => vec![typed.into()],
            _ => with(typed).into(),
        };
        let entry = |path: PathBuf| {
            let format = Format::from_extension(&path).map_or("", Format::description);
            let warning = files
                .stat(&path)
                .map_or("", |_| ", in place of the old file");
            Entry {
                note: format!("{format}{warning}"),
                ..Entry::new(name_of(&path), Action::Take(Errand::Save, path))
            }
        };
        paths.into_iter().map(entry).collect()
    }

    /// A tape that does not exist yet: the one typed, or a fresh one.
    fn blank_tape(&self, files: &dyn Files) -> Option<Entry> {
        let name = match self.typed.as_str() {
            _ if self.errand != Errand::Tape => return None,
            "" => name_of(fresh_tape(&self.folder, files)),
            name if name.to_lowercase().ends_with(".wav") => name.into(),
            name => format!("{name}.wav"),
        };
        let path = self.folder.join(&name);
        files.stat(&path).is_none().then(|| Entry {
            note: "a new, blank tape".into(),
            ..self.entry(name, path, files)
        })
    }

    fn entry(&self, name: String, path: PathBuf, files: &dyn Files) -> Entry {
        let found = files.stat(&path).map(|stat| (stat.kind, stat.length));
        Entry {
            note: match found {
                Some((Kind::Folder, _)) => "folder".into(),
                Some((_, bytes @ ..10_000)) => format!("{bytes} bytes"),
                Some((_, bytes @ ..10_000_000)) => format!("{} kB", bytes / 1000),
                Some((_, bytes)) => format!("{} MB", bytes / 1_000_000),
                None => String::new(),
            },
            bold: matches!(found, Some((Kind::Folder, _))),
            ..Entry::new(name, Action::Take(self.errand, path))
        }
    }
}

fn recent_entry(paths: &[PathBuf]) -> Entry {
    let names = Vec::from_iter(paths.iter().map(name_of));
    let folder = paths.first().and_then(|path| path.parent()?.file_name());
    Entry {
        note: folder.map_or("recent".into(), |name| {
            format!("recent, in {}", name.display())
        }),
        ..Entry::new(names.join(" + "), Action::Open(paths.into()))
    }
}

/// The first of `tape-1.wav`, `tape-2.wav` and so on that a folder lacks.
pub(super) fn fresh_tape(folder: &Path, files: &dyn Files) -> PathBuf {
    let mut paths = (1_u64..).map(|number| folder.join(format!("tape-{number}.wav")));
    let unused = paths.find(|path| files.stat(path).is_none());
    unused.expect("no folder has every name")
}
