//! Files that the user brings, and the list of those that the page has.

use std::path::{Path, PathBuf};

use kim1_desk::load::Loader;
use kim1_desk::{Action, Error, Files as _, Focus, is_editable};
use kim1_formats::{Advice, tape};
use kim1_workbench::Remedy;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Kim;
use crate::folder::{Bytes, STATE};
use crate::request::Request;

/// A file is read whole into the page's memory, which never shrinks. This is 48 minutes of sound
/// at a CD's rate.
const MEGABYTES: f64 = 256.0;

#[derive(Default)]
pub(crate) struct Files {
    /// The file that was deleted last, which can be put back.
    deleted: Option<(PathBuf, Bytes)>,
    /// What to add to the status once the files that are coming in have been opened.
    moved: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct FileList {
    files: Vec<Filed>,
    has_spare_tape: bool,
    deleted: Option<PathBuf>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Filed {
    name: PathBuf,
    note: String,
}

#[wasm_bindgen]
impl Kim {
    /// Says so if a file is too large to be read.
    pub fn has_room_for(&mut self, name: &str, bytes: f64) -> bool {
        let fits = bytes <= MEGABYTES * 1024.0 * 1024.0;
        if !fits {
            self.say(&format!(
                "Error: {name}: too large: the page's limit is {MEGABYTES} MB"
            ));
        }
        fits
    }

    /// Takes a file from the user's device. Only a source is kept, and none that was is lost.
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        let path = Path::new(name);
        if let Some(aside) = self.folder.make_way(path, &bytes) {
            let aside = aside.display();
            (self.files.moved).push(format!(" The {name} that was here is now {aside}."));
        }
        match is_editable(path) || self.folder.is_kept(path) {
            true => self.folder.keep(path, bytes),
            false => self.folder.lend(path, bytes),
        }
    }

    /// Loads files as one program. Those that the others include are left to the assembler.
    pub fn open(&mut self, names: Vec<String>) {
        let paths = Vec::from_iter(names.iter().map(PathBuf::from));
        let is_included = |path: &&PathBuf| {
            let main = self.desk.main_source(path);
            let is_only_text = is_editable(path) && !kim1_formats::is_source(path);
            is_only_text || main != **path && paths.contains(&main)
        };
        let (included, programs): (Vec<_>, Vec<_>) = paths.iter().partition(is_included);
        (self.desk).act(Action::Open(programs.iter().copied().cloned().collect()));
        let source = programs.iter().chain(&included).find(|it| is_editable(it));
        // The sources that come with a debug file need the linker, and are only to be shown.
        let is_linked = paths
            .iter()
            .any(|path| kim1_desk::load::is_debug_file(path));
        if let Some(source) = source.filter(|_| !is_linked) {
            let can_run = self.desk.review(self.draft(source)).verdict.is_ok();
            self.take_up_source(source, !can_run);
        }
        let moved = std::mem::take(&mut self.files.moved).concat();
        self.desk.add_to_status(&moved);
    }

    /// Takes text that was pasted with no field to go in. It is typed if it can be, or else opened.
    pub fn paste(&mut self, text: &str) {
        let is_keys = || !text.trim().contains('\n') && kim1_desk::keypad_keys(text).is_ok();
        match self.desk.focus() == Focus::Teletype && self.link_in(text).is_none() || is_keys() {
            true => self.desk.act(Action::Pasted(text.into())),
            false => self.open_text(text),
        }
    }

    /// Opens a link, or text as a program file or a source.
    pub fn open_text(&mut self, text: &str) {
        if let Some(fragment) = self.link_in(text) {
            return self.open_link(fragment);
        }
        let mut path = PathBuf::from("pasted.txt");
        self.add_file("pasted.txt", text.into());
        let read = Loader::new(&self.folder).program_quietly(&path.as_path().into());
        let is_source = matches!(read, Err(Error::Refused(notice))
            if notice.remedy() == Some(&Remedy::Reading(Advice::Assemble)));
        if is_source || kim1_asm::assemble(text).is_ok_and(|it| it.origin().is_some()) {
            self.folder.remove(&path);
            path = self.folder.spare_name("pasted.s".as_ref());
            self.folder.keep(&path, text.into());
        }
        self.open(vec![path.to_string_lossy().into()]);
    }

    /// A file's contents.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        Some(self.folder.bytes(path.as_ref())?.as_ref().into())
    }

    /// Hands a file to the user.
    pub fn download(&mut self, path: &str) {
        self.folder.request(Request::Download { path: path.into() });
    }

    /// Hands all the saves on the spare tape to the user, as one recording.
    pub fn download_spare_tape(&mut self) {
        let saves = self.spare_saves().into_iter();
        let signals = saves.filter_map(|path| Loader::new(&self.folder).tape(&path).ok());
        match tape::to_wav(&Vec::from_iter(signals.flatten())) {
            Ok(wav) => {
                self.add_file("spare-tape.wav", wav);
                self.download("spare-tape.wav");
            }
            Err(error) => self.say(&format!("Error: the spare tape: {error}")),
        }
    }

    /// Removes a file. Until another is removed, it can be put back.
    pub fn delete(&mut self, path: &str) {
        let bytes = self.folder.bytes(path.as_ref());
        self.files.deleted = bytes.map(|bytes| (path.into(), bytes));
        self.folder.remove(path.as_ref());
    }

    /// Puts it back.
    pub fn undelete(&mut self) {
        if let Some((path, bytes)) = self.files.deleted.take() {
            (self.folder).keep(&self.folder.spare_name(&path), bytes.as_ref().into());
        }
    }
}

impl Kim {
    pub(crate) fn file_list(&self) -> FileList {
        let filed = |name: PathBuf| {
            let bytes = self.folder.stat(&name).map_or(0, |stat| stat.length);
            let note = match self.folder.is_kept(&name) {
                true => format!("{bytes} bytes"),
                false => format!("{bytes} bytes, not kept"),
            };
            Filed { name, note }
        };
        FileList {
            files: self.folder.users_files().into_iter().map(filed).collect(),
            has_spare_tape: !self.spare_saves().is_empty(),
            deleted: self.files.deleted.as_ref().map(|(path, _)| path.clone()),
        }
    }

    /// The oldest first.
    fn spare_saves(&self) -> Vec<PathBuf> {
        self.folder.below(&Path::new(STATE).join("spare-tape-1"))
    }
}
