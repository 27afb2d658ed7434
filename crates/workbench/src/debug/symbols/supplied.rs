//! The sources that come with `kim1`: the monitor's, and a bundled program's. Each is assembled
//! when it is first looked at, and its names yield to all of the user's.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use kim1_asm::{Assembler, Syntax, monitor_address};
use kim1_board::monitor::ROM;

use super::{Symbols, only};
use crate::debug::lines::components;

/// The folder that the supplied files seem to be in. No file of the user's has such a path.
const FOLDER: &str = "<kim1>/";

/// A source that is in memory, and on no disk.
#[derive(Clone, Debug)]
pub struct SuppliedSource {
    /// Each file's path and contents, the main one first.
    pub files: Vec<(&'static str, &'static [u8])>,
    /// A name that is defined for it.
    pub define: Option<&'static str>,
    /// Whether it stays out of sight until one of the supplied names or lines is asked for.
    pub is_quiet: bool,
}

impl SuppliedSource {
    /// Whether a path is that of a supplied file.
    pub fn has_path(path: &str) -> bool {
        path.starts_with(FOLDER)
    }

    /// The contents of the file at a path.
    pub fn file(&self, path: &Path) -> Option<&'static [u8]> {
        let wanted = components(path.to_str()?.trim_start_matches(FOLDER));
        let found = self.files.iter().find(|(own, _)| components(own) == wanted);
        found.map(|&(_, contents)| contents)
    }

    fn learn(&self) -> Symbols {
        let define = |assembler: Assembler, name| assembler.define(name, 1);
        let assembler = (self.define.into_iter()).fold(Assembler::new(), define);
        let main = format!("{FOLDER}{}", self.files[0].0);
        let mut read = |path: &Path| Ok(self.file(path).ok_or(ErrorKind::NotFound)?.to_vec());
        let assembly = assembler.syntax(Syntax::Ca65).assemble(main, &mut read);
        let mut symbols = Symbols::default();
        symbols.add_assembly(&assembly.expect("the build has assembled it"));
        symbols
    }
}

#[derive(Debug)]
struct Layer {
    source: SuppliedSource,
    symbols: OnceLock<Symbols>,
}

impl Layer {
    fn symbols(&self) -> &Symbols {
        self.symbols.get_or_init(|| self.source.learn())
    }
}

/// Copies share what has been assembled, and whether it has been asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct Supplied {
    program: Option<Arc<Layer>>,
    monitor: Option<Arc<Layer>>,
    is_asked_for: Arc<AtomicBool>,
}

impl Supplied {
    fn shown<'a>(&self, layer: &'a Option<Arc<Layer>>) -> Option<&'a Symbols> {
        let is_asked_for = self.is_asked_for.load(Ordering::Relaxed);
        let shown = (layer.as_ref()).filter(|layer| !layer.source.is_quiet || is_asked_for);
        shown.map(|layer| layer.symbols())
    }

    /// The program's, and then the monitor's, whether or not they are quiet.
    fn all(&self) -> impl Iterator<Item = &Symbols> {
        (self.program.iter().chain(&self.monitor)).map(|layer| layer.symbols())
    }
}

impl Symbols {
    /// Lays these sources under the user's names, in place of any that were there.
    #[doc(hidden)]
    pub fn supply(&mut self, program: Option<SuppliedSource>, monitor: Option<SuppliedSource>) {
        let layer = |source| {
            let symbols = OnceLock::new();
            Arc::new(Layer { source, symbols })
        };
        self.supplied = Supplied {
            program: program.map(layer),
            monitor: monitor.map(layer),
            ..Supplied::default()
        };
    }

    /// The path and the lines of each supplied file.
    #[doc(hidden)]
    pub fn supplied_files(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.supplied.all().flat_map(|it| it.files.texts())
    }

    /// Has even the quiet sources shown from now on.
    pub(crate) fn ask_for_supplied(&self) {
        self.supplied.is_asked_for.store(true, Ordering::Relaxed);
    }

    /// The bundled program's, if they are shown.
    pub(crate) fn bundled(&self) -> Option<&Symbols> {
        self.supplied.shown(&self.supplied.program)
    }

    /// The user's own, and then the bundled program's.
    pub(super) fn of_programs(&self) -> impl Iterator<Item = &Symbols> {
        let bundled = std::iter::once_with(|| self.bundled()).flatten();
        [self].into_iter().chain(bundled)
    }

    /// Those that are shown of the source that an address could be in.
    pub(super) fn supplied_at(&self, address: u16) -> Option<&Symbols> {
        match ROM.contains(&address) {
            true => self.supplied.shown(&self.supplied.monitor),
            false => self.bundled(),
        }
    }

    /// The value of a supplied name that is not the user's too. A quiet source never takes over a
    /// name from `kim1.inc`, as `start` would from `START`.
    pub(in crate::debug) fn supplied_value(&self, name: &str) -> Option<u16> {
        if !self.meanings(name).is_empty() {
            return None;
        }
        let is_public = monitor_address(name).is_some();
        let may_have_it = |layer: &&Arc<Layer>| {
            !is_public || !layer.source.is_quiet && name != name.to_ascii_uppercase()
        };
        let monitor = self.supplied.monitor.iter().filter(|_| !is_public);
        let layers = (self.supplied.program.iter().filter(may_have_it)).chain(monitor);
        let mut meanings = layers.map(|layer| layer.symbols().meanings(name));
        only(&meanings.find(|values| !values.is_empty())?).inspect(|_| self.ask_for_supplied())
    }

    /// The whole path of the supplied file that a name means, unless the user has one of that name.
    pub(crate) fn supplied_path(&self, name: &str) -> Option<&str> {
        if !self.files.matching(name).is_empty() || self.files.text(name).is_some() {
            return None;
        }
        let (path, _) = self.supplied.all().find_map(|it| it.files.text(name))?;
        self.ask_for_supplied();
        Some(path)
    }

    /// Whichever has the file at this path. A supplied one answers only to its whole path.
    pub(super) fn with_file(&self, path: &str) -> &Symbols {
        let has_it = |layer: &&Symbols| layer.files.text(path).is_some();
        let supplied = SuppliedSource::has_path(path).then(|| self.supplied.all().find(has_it));
        supplied.flatten().unwrap_or(self)
    }
}
