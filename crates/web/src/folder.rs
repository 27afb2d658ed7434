//! The page's files. They are all in memory, and the page copies those that are kept to the
//! browser's storage. `docs/stored-formats.md` gives their names, which every later release must go
//! on reading.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use kim1_desk::load::Loader;
use kim1_desk::{Chore, Files, Kind, Stat, Stream};
use kim1_formats::{Format, tape};
use kim1_workbench::{Host, HostError, Sight};

use crate::request::Request;

/// The desk's state folder. Its lists of files leave out a name that begins with a dot.
pub(crate) const STATE: &str = ".state";

#[derive(Clone, Default)]
pub(crate) struct Folder(Rc<RefCell<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, File>,
    writes: u64,
    requests: Vec<Request>,
}

struct File {
    bytes: Bytes,
    /// How many writes had come before its last.
    edition: u64,
    is_kept: bool,
}

/// A file's contents, shared with whoever is reading them.
#[derive(Clone)]
pub(crate) struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Folder {
    pub(crate) fn bytes(&self, path: &Path) -> Option<Bytes> {
        Some(self.0.borrow().files.get(&plain(path))?.bytes.clone())
    }

    /// Every file below a folder.
    pub(crate) fn below(&self, folder: &Path) -> Vec<PathBuf> {
        let contents = self.0.borrow();
        let paths = contents.files.keys();
        paths.filter(|it| it.starts_with(folder)).cloned().collect()
    }

    /// All but the desk's own.
    pub(crate) fn users_files(&self) -> Vec<PathBuf> {
        let mut all = self.below(Path::new(""));
        all.retain(|path| !path.starts_with(STATE));
        all
    }

    pub(crate) fn is_kept(&self, path: &Path) -> bool {
        (self.0.borrow().files.get(path)).is_some_and(|file| file.is_kept)
    }

    /// This changes whenever any file does.
    pub(crate) fn edition(&self) -> u64 {
        self.0.borrow().writes
    }

    /// Takes a file that lasts only as long as the page is open.
    pub(crate) fn lend(&self, path: &Path, bytes: Vec<u8>) {
        self.put(path, bytes, false);
    }

    /// Takes a file that is in storage already, or forgets one that has gone from there.
    pub(crate) fn follow_storage(&self, path: &Path, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.put(path, bytes, true),
            None => self.drop_file(path),
        }
    }

    /// Takes a file, and has the page store it.
    pub(crate) fn keep(&self, path: &Path, bytes: Vec<u8>) {
        self.replace(path, bytes, Vec::new());
    }

    pub(crate) fn remove(&self, path: &Path) {
        let path = plain(path);
        if self.is_kept(&path) {
            self.request(Request::Forget { path: path.clone() });
        }
        self.drop_file(&path);
    }

    /// Moves a kept file out of the way of other bytes, and returns its new name.
    pub(crate) fn make_way(&self, path: &Path, new: &[u8]) -> Option<PathBuf> {
        let old = self.bytes(path).filter(|_| self.is_kept(path))?;
        let aside = self.spare_name(path);
        (old.as_ref() != new).then(|| {
            self.keep(&aside, old.as_ref().into());
            aside
        })
    }

    pub(crate) fn carry_out(&self, chore: Chore) {
        match chore {
            Chore::Write {
                path,
                bytes,
                replaces,
            } => self.replace(&path, bytes, replaces),
            Chore::Rename(from, to) => self.rename(&from, &to),
        }
    }

    pub(crate) fn rename(&self, from: &Path, to: &Path) {
        if let Some(bytes) = self.bytes(from) {
            self.replace(to, bytes.as_ref().into(), vec![from.into()]);
        }
    }

    pub(crate) fn request(&self, request: Request) {
        self.0.borrow_mut().requests.push(request);
    }

    pub(crate) fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.0.borrow_mut().requests)
    }

    /// The first of `game.s`, `game-2.s` and so on that no file has.
    pub(crate) fn spare_name(&self, path: &Path) -> PathBuf {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default();
        let numbered = |number| path.with_file_name(format!("{stem}-{number}"));
        let others = (2_u64..).map(|number| numbered(number).with_added_extension(extension));
        let mut names = [path.into()].into_iter().chain(others);
        let unused = names.find(|name| self.stat(name).is_none());
        unused.expect("no folder has every name")
    }

    fn replace(&self, path: &Path, bytes: Vec<u8>, replaces: Vec<PathBuf>) {
        let path = plain(path);
        replaces.iter().for_each(|old| self.drop_file(old));
        self.put(&path, bytes, true);
        // Each desk has names of its own in the state folder.
        let rescue = (!path.starts_with(STATE)).then(|| self.spare_name(&path));
        self.request(Request::Keep {
            path,
            replaces,
            rescue,
        });
    }

    fn put(&self, path: &Path, bytes: Vec<u8>, is_kept: bool) {
        let mut contents = self.0.borrow_mut();
        contents.writes += 1;
        let file = File {
            bytes: Bytes(bytes.into()),
            edition: contents.writes,
            is_kept,
        };
        contents.files.insert(plain(path), file);
    }

    fn drop_file(&self, path: &Path) {
        let mut contents = self.0.borrow_mut();
        contents.writes += 1;
        contents.files.remove(&plain(path));
    }
}

/// The path from the top of the folder, with no `.` or `..` in it.
pub(crate) fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
    }
    plain
}

impl Files for Folder {
    fn stat(&self, path: &Path) -> Option<Stat> {
        let (path, contents) = (plain(path), self.0.borrow());
        let (first, file) = contents.files.range(path.clone()..).next()?;
        let kind = match *first == path {
            true => Kind::File,
            false => Kind::Folder,
        };
        first.starts_with(&path).then(|| Stat {
            kind,
            length: file.bytes.0.len() as u64,
            modified: Duration::from_secs(file.edition),
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        let bytes = self.bytes(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn list(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = PathBuf>>> {
        let (folder, mut children) = (plain(folder), Vec::new());
        for path in self.below(&folder) {
            let name = path.iter().nth(folder.iter().count());
            children.extend(name.map(|name| folder.join(name)));
        }
        children.dedup();
        Ok(Box::new(children.into_iter()))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        plain(path)
    }
}

impl Host for Folder {
    fn print(&mut self, text: &str) -> Result<(), HostError> {
        self.request(Request::Print { text: text.into() });
        Ok(())
    }

    fn remark(&mut self, sentence: &str) {
        _ = self.print(&format!("{sentence}\n"));
    }

    fn exists(&self, path: &Path) -> bool {
        self.stat(path).is_some_and(|stat| stat.length > 0)
    }

    fn read_file(&mut self, path: &Path, megabytes: u64) -> Result<Vec<u8>, HostError> {
        let bytes = (self as &dyn Files).read(path, megabytes);
        Ok(bytes.map_err(|error| format!("{}: {error}", path.display()))?)
    }

    /// Whatever the user saves is downloaded, and kept as well.
    fn write_file(&mut self, path: &Path, bytes: &[u8]) -> Result<(), HostError> {
        let path = plain(path);
        if path.file_name().is_none() {
            return Err("a file needs a name".into());
        }
        if !path.starts_with(STATE) {
            self.make_way(&path, bytes);
            self.request(Request::Download { path: path.clone() });
        }
        self.keep(&path, bytes.into());
        Ok(())
    }

    fn screenshot(&mut self, path: &Path, sight: Sight<'_>) -> Result<(), HostError> {
        self.write_file(path, &kim1_desk::pixels::screenshot(sight)?)
    }

    fn read_tape(&mut self, path: &Path) -> Result<Vec<u32>, HostError> {
        Ok(Loader::new(self).tape(path)?)
    }

    fn check_tape(&mut self, path: &Path) -> Result<(), HostError> {
        let name = path.display();
        match self.bytes(path).filter(|_| self.exists(path)) {
            Some(old) => Ok(tape::check_appendable(Cursor::new(old))
                .map_err(|error| format!("{name}: {error}"))?),
            None if Format::from_extension(path) == Ok(Format::Wav) => Ok(()),
            None => Err(format!("{name}: a new tape's name must end in .wav").into()),
        }
    }

    fn append_tape(&mut self, path: &Path, signal: &[u32]) -> Result<(), HostError> {
        let (old, mut new) = (self.bytes(path), Vec::new());
        let old = old.as_ref().map_or(&[][..], Bytes::as_ref);
        tape::append(Cursor::new(old), signal, &mut new)?;
        self.keep(path, new);
        Ok(())
    }

    fn list_files(&mut self, folder: &Path) -> Vec<(PathBuf, u64)> {
        let sized = |path: PathBuf| self.stat(&path).map(|stat| (path, stat.length));
        self.below(folder).into_iter().filter_map(sized).collect()
    }

    fn make_folder(&mut self, _: &Path) -> Result<(), HostError> {
        Ok(())
    }

    fn remove_file(&mut self, path: &Path) -> Result<(), HostError> {
        self.remove(path);
        Ok(())
    }
}
