//! The files of one assembly. Each is found, read and decoded once, however many passes there are.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::dialect::Marks;
use crate::files::{Files, decode};
use crate::limits;
use crate::names::KIM1_INC;
use crate::source::{FileId, Sources};

const BUILT_IN: [(&str, &str); 3] = [
    ("kim1.inc", KIM1_INC),
    ("generic.mac", include_str!("../include/generic.mac")),
    ("longbranch.mac", include_str!("../include/longbranch.mac")),
];

/// Whether a source's name, such as `<kim1.inc>`, is that of a built-in file.
pub(crate) fn is_built_in(name: &str) -> bool {
    let inner = name.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
    BUILT_IN.iter().any(|(known, _)| inner == Some(known))
}

/// A failure here is only a message, since the main file has no line to blame.
type Outcome<T> = Result<T, String>;

pub(crate) struct Library<'a> {
    files: &'a mut dyn Files,
    main: &'a Path,
    /// Where else includes are sought.
    folders: &'a [PathBuf],
    /// `None` for a file that is not there.
    contents: HashMap<PathBuf, Option<Rc<[u8]>>>,
    bytes_read: usize,
    decoded: HashMap<PathBuf, FileId>,
    pub(crate) sources: Sources,
    /// The marks of each source, in the order of `sources`.
    pub(crate) marks: Vec<Rc<Marks>>,
}

impl<'a> Library<'a> {
    pub(crate) fn new(files: &'a mut dyn Files, main: &'a Path, folders: &'a [PathBuf]) -> Self {
        Self {
            files,
            main,
            folders,
            contents: HashMap::new(),
            bytes_read: 0,
            decoded: HashMap::new(),
            sources: Sources::default(),
            marks: Vec::new(),
        }
    }

    pub(crate) fn open_main(&mut self) -> Outcome<FileId> {
        let path = self.main;
        let missing = || format!("can't read {}: there is no such file", path.display());
        let bytes = self.read(path)?.ok_or_else(missing)?;
        self.decode(path.into(), &bytes)
    }

    fn read(&mut self, path: &Path) -> Outcome<Option<Rc<[u8]>>> {
        if let Some(known) = self.contents.get(path) {
            return Ok(known.clone());
        }
        let bytes = match self.files.read(path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(format!("can't read {}: {error}", path.display())),
        };
        self.bytes_read += bytes.as_ref().map_or(0, Vec::len);
        if self.bytes_read > limits::TEXT {
            return Err(format!(
                "{} takes the source past the limit of {} MB",
                path.display(),
                limits::TEXT >> 20
            ));
        }
        let known = self.contents.entry(path.into());
        Ok(known.or_insert(bytes.map(Rc::from)).clone())
    }

    /// Finds the file that `includer` calls `name`.
    pub(crate) fn find(&mut self, name: &str, includer: FileId) -> Outcome<(PathBuf, Rc<[u8]>)> {
        let name = name.replace('\\', "/");
        let includer = self.sources[includer].path.clone();
        let beside = [&*includer, self.main].map(|file| file.parent().unwrap_or(Path::new("")));
        let given = self.folders.iter().map(PathBuf::as_path);
        for path in beside.into_iter().chain(given).map(|it| it.join(&name)) {
            if let Some(bytes) = self.read(&path)? {
                return Ok((path, bytes));
            }
        }
        let mut built_in = BUILT_IN.iter();
        let Some((name, text)) = built_in.find(|(known, _)| known.eq_ignore_ascii_case(&name))
        else {
            let given = self
                .folders
                .iter()
                .map(|it| format!(" or in {}", it.display()));
            let (includer, given) = (includer.display(), String::from_iter(given));
            return Err(format!("can't find `{name}` beside {includer}{given}"));
        };
        // No file has this path, so none can be mistaken for it.
        Ok((format!("<{name}>").into(), text.as_bytes().into()))
    }

    /// Takes a file's bytes as source.
    pub(crate) fn decode(&mut self, path: PathBuf, bytes: &[u8]) -> Outcome<FileId> {
        if let Some(&file) = self.decoded.get(&path) {
            return Ok(file);
        }
        let text = decode(bytes)
            .ok_or_else(|| format!("{} is not text: it has a zero byte in it", path.display()))?;
        if text.lines().nth(limits::LINES).is_some() {
            return Err(format!(
                "{} is longer than the limit of {} lines",
                path.display(),
                limits::LINES
            ));
        }
        let file = self.sources.add(path.clone(), &text);
        let marks = Marks::of(&self.sources[file].lines, file.start());
        self.marks.push(Rc::new(marks));
        self.decoded.insert(path, file);
        Ok(file)
    }

    pub(crate) fn marks(&self, file: FileId) -> Rc<Marks> {
        self.marks[file.index()].clone()
    }
}
