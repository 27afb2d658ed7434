//! Choosing a file, with nothing from the host but its folders.

use std::fs;
use std::path::{Path, PathBuf};

use kim1_panel::{Choice, Sheet};

/// A larger folder is shown in part. Any file in it can still be typed by name.
const MOST_ENTRIES: usize = 20_000;

const PARENT: &str = "..";

/// What the file is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Load,
    Send,
    Tape,
}

pub(super) struct Browser {
    pub purpose: Purpose,
    folder: PathBuf,
    entries: Vec<Entry>,
    /// Part of a name, or a whole path.
    typed: String,
}

#[derive(Clone)]
struct Entry {
    name: String,
    path: PathBuf,
    is_folder: bool,
    note: String,
}

impl Entry {
    fn new(name: String, path: PathBuf) -> Entry {
        let found = path.metadata();
        let note = match &found {
            Ok(found) if found.is_dir() => "folder".into(),
            Ok(found) if found.len() < 10_000 => format!("{} bytes", found.len()),
            Ok(found) if found.len() < 10_000_000 => format!("{} kB", found.len() / 1000),
            Ok(found) => format!("{} MB", found.len() / 1_000_000),
            Err(_) => String::new(),
        };
        let is_folder = found.is_ok_and(|found| found.is_dir());
        Entry {
            name,
            path,
            is_folder,
            note,
        }
    }
}

impl Browser {
    pub(super) fn new(purpose: Purpose, folder: &Path) -> Browser {
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
        let listing = fs::read_dir(&folder);
        let mut parent = Entry::new(PARENT.into(), folder.join(PARENT));
        parent.note = match &listing {
            Ok(_) => "the folder above".into(),
            Err(error) => format!("this folder can't be read: {}", error.kind()),
        };
        let found = listing.into_iter().flatten().flatten().take(MOST_ENTRIES);
        let mut entries: Vec<Entry> = found
            .map(|found| Entry::new(found.file_name().to_string_lossy().into(), found.path()))
            .filter(|entry| !entry.name.starts_with('.'))
            .collect();
        entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        if folder.parent().is_some() {
            entries.insert(0, parent);
        }
        Browser {
            purpose,
            folder,
            entries,
            typed: String::new(),
        }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn typed(&mut self) -> &mut String {
        &mut self.typed
    }

    /// What is typed, taken as a whole path, and then every name that has it as a part.
    fn shown(&self) -> Vec<Entry> {
        let whole = match (self.typed.strip_prefix('~'), std::env::home_dir()) {
            (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => {
                home.join(rest.trim_start_matches('/'))
            }
            _ => self.folder.join(&self.typed),
        };
        let part = self.typed.to_lowercase();
        let is_alike =
            |entry: &&Entry| entry.name.to_lowercase().contains(&part) && entry.name != self.typed;
        let mut shown: Vec<Entry> = self.entries.iter().filter(is_alike).cloned().collect();
        if !self.typed.is_empty() && whole.exists() {
            shown.insert(0, Entry::new(self.typed.clone(), whole));
        }
        if self.purpose == Purpose::Tape {
            shown.extend(self.blank_tape().map(|(name, path)| Entry {
                note: "a new, blank tape".into(),
                ..Entry::new(name, path)
            }));
            if self.typed.is_empty() {
                shown.rotate_right(1);
            }
        }
        shown
    }

    /// The name and path of a tape that does not exist yet: the one typed, or a fresh one.
    pub(super) fn blank_tape(&self) -> Option<(String, PathBuf)> {
        let unused = |name: String| {
            let path = self.folder.join(&name);
            (!path.exists()).then_some((name, path))
        };
        match self.typed.as_str() {
            "" => (1..).find_map(|number| unused(format!("tape-{number}.wav"))),
            name if name.to_lowercase().ends_with(".wav") => unused(name.into()),
            name => unused(format!("{name}.wav")),
        }
    }

    pub(super) fn sheet(&self) -> Sheet {
        let task = match self.purpose {
            Purpose::Load => "Open",
            Purpose::Send => "Send",
            Purpose::Tape => "Tape",
        };
        // The end of the path says the most.
        let path = self
            .folder
            .join(format!("{}▏", self.typed))
            .display()
            .to_string();
        let title = match path.char_indices().nth_back(36) {
            Some((start @ 1.., _)) => format!("{task}:  …{}", &path[start..]),
            _ => format!("{task}:  {path}"),
        };
        let choice = |entry: Entry| {
            let mut choice = Choice::default();
            (choice.name, choice.note, choice.bold) = (entry.name, entry.note, entry.is_folder);
            choice
        };
        let mut sheet = Sheet::choices(&title, self.shown().into_iter().map(choice));
        sheet.selected = (!self.typed.is_empty()).then_some(0);
        sheet
    }

    /// Goes into a folder, or returns a file.
    pub(super) fn choose(&mut self, index: usize) -> Option<PathBuf> {
        let entry = self.shown().into_iter().nth(index)?;
        if !entry.is_folder {
            return Some(entry.path);
        }
        *self = Browser::new(self.purpose, &entry.path);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(browser: &Browser) -> Vec<String> {
        browser
            .shown()
            .into_iter()
            .map(|entry| entry.name)
            .collect()
    }

    #[test]
    fn folders_come_first_and_typing_narrows_the_list() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("tapes")).unwrap();
        for name in ["B.ptp", "ab", "b", ".hidden", "tapes/tape-1.wav"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let mut browser = Browser::new(Purpose::Load, folder.path());
        assert_eq!(names(&browser), ["..", "tapes", "ab", "b", "B.ptp"]);
        browser.typed().push('b');
        assert_eq!(names(&browser), ["b", "ab", "B.ptp"]);
        *browser.typed() = ".hidden".into();
        assert!(browser.choose(0).unwrap().ends_with(".hidden"));

        let mut browser = Browser::new(Purpose::Tape, folder.path());
        assert_eq!(browser.choose(2), None);
        assert_eq!(names(&browser), ["tape-2.wav", "..", "tape-1.wav"]);
        *browser.typed() = "tape".into();
        assert_eq!(names(&browser), ["tape-1.wav", "tape.wav"]);
    }
}
