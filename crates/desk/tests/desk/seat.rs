//! A front end for tests.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use kim1_board::{Cycles, Key};
use kim1_desk::load::{Loader, Order, Source, Wishes};
use kim1_desk::{
    Action, Chord, Chore, Desk, FRAME, Files, Front, Kind, Request, Stat, StateFolder, Stream, Wake,
};
use kim1_formats::tape;
use kim1_workbench::{Audience, Host, HostError};

/// Files, and what has been printed. The current folder is `/home`.
#[derive(Clone, Default)]
pub(crate) struct Memory(Rc<RefCell<Store>>);

#[derive(Default)]
struct Store {
    files: BTreeMap<PathBuf, (Vec<u8>, Duration)>,
    saves: u64,
    opened: Vec<PathBuf>,
    printed: String,
}

impl Memory {
    pub(crate) fn write(&self, name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> &Memory {
        let (path, mut store) = (self.resolve(name.as_ref()), self.0.borrow_mut());
        store.saves += 1;
        let modified = Duration::from_secs(store.saves);
        store.files.insert(path, (bytes.into(), modified));
        self
    }

    /// Writes a ca65 source for 0200 that knows the KIM-1's names.
    pub(crate) fn source(&self, name: &str, lines: &str) -> &Memory {
        self.write(
            name,
            format!(".include \"kim1.inc\"\n.org $0200\n{lines}\n"),
        )
    }

    pub(crate) fn read(&self, name: impl AsRef<Path>) -> Option<Vec<u8>> {
        let store = self.0.borrow();
        Some(store.files.get(&self.resolve(name.as_ref()))?.0.clone())
    }

    pub(crate) fn remove(&self, path: &Path) -> Option<Vec<u8>> {
        Some(self.0.borrow_mut().files.remove(&self.resolve(path))?.0)
    }

    pub(crate) fn autosaves(&self) -> Vec<PathBuf> {
        self.list("/state/autosaves".as_ref()).unwrap().collect()
    }

    pub(crate) fn times_opened(&self, name: &str) -> usize {
        let opened = &self.0.borrow().opened;
        opened.iter().filter(|path| path.ends_with(name)).count()
    }
}

impl Files for Memory {
    fn stat(&self, path: &Path) -> Option<Stat> {
        let (path, store) = (self.resolve(path), self.0.borrow());
        let (found, (bytes, modified)) =
            store.files.iter().find(|file| file.0.starts_with(&path))?;
        Some(Stat {
            kind: if *found == path {
                Kind::File
            } else {
                Kind::Folder
            },
            length: bytes.len() as u64,
            modified: *modified,
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        self.0.borrow_mut().opened.push(path.into());
        Ok(Box::new(Cursor::new(
            self.read(path).ok_or(io::ErrorKind::NotFound)?,
        )))
    }

    fn list(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = PathBuf>>> {
        let (folder, store) = (self.resolve(folder), self.0.borrow());
        let child =
            |path: &PathBuf| Some(folder.join(path.strip_prefix(&folder).ok()?.iter().next()?));
        let mut children: Vec<PathBuf> = store.files.keys().filter_map(child).collect();
        children.dedup();
        Ok(Box::new(children.into_iter()))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        Path::new("/home").join(path).components().collect()
    }
}

impl Host for Memory {
    fn print(&mut self, text: &str) -> Result<(), HostError> {
        self.0.borrow_mut().printed += text;
        Ok(())
    }

    fn exists(&self, path: &Path) -> bool {
        self.stat(path).is_some()
    }

    fn read_file(&mut self, path: &Path, _: u64) -> Result<Vec<u8>, HostError> {
        Ok(self.read(path).ok_or("there is no such file")?)
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8]) -> Result<(), HostError> {
        self.write(path, bytes);
        Ok(())
    }

    fn read_tape(&mut self, path: &Path) -> Result<Vec<u32>, HostError> {
        Ok(Loader::new(self).tape(path)?)
    }

    fn check_tape(&mut self, _: &Path) -> Result<(), HostError> {
        Ok(())
    }

    fn append_tape(&mut self, path: &Path, signal: &[u32]) -> Result<(), HostError> {
        let (old, mut new) = (self.read(path).unwrap_or_default(), Vec::new());
        tape::append(Cursor::new(old), signal, &mut new)?;
        self.write_file(path, &new)
    }

    fn list_files(&mut self, folder: &Path) -> Vec<(PathBuf, u64)> {
        let sized = |path: PathBuf| (path.clone(), self.stat(&path).unwrap().length);
        self.list(folder).unwrap().map(sized).collect()
    }

    fn remove_file(&mut self, path: &Path) -> Result<(), HostError> {
        Ok(self.remove(path).map(drop).ok_or("there is no such file")?)
    }
}

pub(crate) struct Seat {
    pub desk: Desk,
    pub files: Memory,
    now: Duration,
    requests: Vec<Request>,
}

pub(crate) fn order(names: &[&str]) -> Order {
    let source = |name: &&str| Source::File(Path::new(name).into());
    Order::new(names.iter().map(source), Wishes::new(kim1_roms::MONITOR))
}

/// Where a game comes in the list of programs.
pub(crate) fn place_of(name: &str) -> usize {
    kim1_programs::ALL
        .iter()
        .position(|game| game.name == name)
        .unwrap()
}

impl Seat {
    pub(crate) fn new(front: Front) -> Seat {
        Seat::with(front, &Memory::default(), &order(&[]))
    }

    pub(crate) fn with(front: Front, files: &Memory, order: &Order) -> Seat {
        let plan = Loader::new(files).plan(order).unwrap();
        Seat {
            desk: Desk::new(front, plan, files.clone(), files.clone()),
            files: files.clone(),
            now: Duration::ZERO,
            requests: Vec::new(),
        }
    }

    /// A person's desk, so many hours after the start of 2027.
    pub(crate) fn keeping(front: Front, files: &Memory, names: &[&str], hours: u32) -> Seat {
        let mut seat = Seat::with(front, files, &order(names));
        let instance = files.0.borrow().opened.len() as u32;
        seat.desk.keep_state(&StateFolder {
            path: "/state".into(),
            date: Duration::from_secs(1_798_761_600) + Duration::from_secs(3600) * hours,
            instance,
        });
        // The next desk gets another number.
        _ = files.open("nothing".as_ref());
        seat
    }

    pub(crate) fn quit(mut self) {
        self.desk.finish().unwrap();
        self.serve();
    }

    fn serve(&mut self) {
        for request in self.desk.take_requests() {
            match request {
                Request::Store(Chore::Write {
                    path,
                    bytes,
                    replaces,
                }) => {
                    self.files.write(path, bytes);
                    replaces.iter().for_each(|old| _ = self.files.remove(old));
                }
                Request::Store(Chore::Rename(from, to)) => {
                    _ = self.files.write(to, self.files.remove(&from).unwrap())
                }
                other => self.requests.push(other),
            }
        }
    }

    /// The whole machine.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.desk.view().machine.to_bytes()
    }

    /// As `--watch` begins, whether or not the order can be loaded.
    pub(crate) fn watching(files: &Memory, order: Order) -> Seat {
        let mut loader = Loader::new(files);
        let failure = loader.plan(&order).err();
        let (is_loaded, empty) = (failure.is_none(), self::order(&[]));
        let mut seat = Seat::with(
            Front::Window,
            files,
            if is_loaded { &order } else { &empty },
        );
        seat.desk.watch(order, loader.tried, failure);
        if is_loaded {
            seat.desk.go();
        }
        seat
    }

    /// Lets this much of the wall clock's time pass. Flat out, a frame is an emulated second.
    pub(crate) fn wait(&mut self, millis: u64) {
        let end = self.now + Duration::from_millis(millis);
        while self.now < end {
            self.now += FRAME;
            _ = (0..10).find(|_| self.desk.tick(self.now) != Wake::Now);
            self.serve();
        }
    }

    /// Taps a key of the host's, and gives the machine time to see it.
    pub(crate) fn key(&mut self, chord: Chord) {
        if let Some(action) = self.desk.meaning(chord) {
            let ending = action.ending();
            [action]
                .into_iter()
                .chain(ending)
                .for_each(|action| self.desk.act(action));
        }
        self.wait(130);
    }

    pub(crate) fn types(&mut self, text: &str) {
        text.chars()
            .for_each(|character| self.key(Chord::Char(character)));
    }

    /// Clicks keys of the keypad.
    pub(crate) fn click(&mut self, legends: &str) {
        for key in legends
            .split(' ')
            .map(|legend| Key::from_legend(legend).unwrap())
        {
            self.desk.act(Action::Press(key));
            self.desk.act(Action::Release(key));
            self.wait(130);
        }
    }

    /// Has a line carried out at the debugger's prompt, and returns what it printed.
    pub(crate) fn command(&mut self, line: &str) -> String {
        self.desk.debug(Audience::PromptBesideView);
        self.desk.act(Action::Command(line.into()));
        for _ in 0..1000 {
            if self.desk.is_scripted() {
                self.wait(1);
            }
        }
        assert!(!self.desk.is_scripted(), "{line} has not ended");
        std::mem::take(&mut self.files.0.borrow_mut().printed)
    }

    pub(crate) fn leds(&self) -> String {
        self.desk.view().machine.display().to_string()
    }

    pub(crate) fn cycles(&self) -> Cycles {
        self.desk.view().machine.now()
    }

    pub(crate) fn peek(&self, address: u16) -> u8 {
        self.desk.view().machine.peek(address)
    }

    pub(crate) fn paper(&self) -> String {
        self.desk.view().screen.text()
    }

    #[track_caller]
    pub(crate) fn says(&self, phrase: &str) {
        let status = self.desk.view().status;
        assert!(status.contains(phrase), "no {phrase:?} in {status:?}");
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = self.desk.view().dialog.unwrap().entries();
        entries.iter().map(|entry| entry.name.clone()).collect()
    }

    /// What has been asked of the host since the last call.
    pub(crate) fn requests(&mut self) -> Vec<Request> {
        self.serve();
        std::mem::take(&mut self.requests)
    }
}
