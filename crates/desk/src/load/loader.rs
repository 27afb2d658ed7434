//! Finding and reading what the user names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use kim1_asm::{Assembler, Assembly};
use kim1_formats::{ReadError, ReadOptions, is_source, tape};
use kim1_workbench::{DebugFile, Level, Notice, Remedy, Snapshot};

use super::bundled::{bundled, every_bundled, nearest};
use super::linked;
use super::order::{Named, Order, Source};
use super::plan::Plan;
use super::program::{Origin, Program};
use crate::error::{Error, Remark};
use crate::files::{Files, Kind, Stat, Stream};

pub(crate) const SOURCE_MEGABYTES: u64 = 8;
const LABEL_MEGABYTES: u64 = 16;

/// A file of names that has been read.
enum Names {
    Labels(String),
    /// With what there is to say of its sources.
    Linked(Box<DebugFile>, Vec<Notice>),
}

impl Names {
    fn add_to(self, plan: &mut Plan, path: &Path) -> Result<(), Error> {
        match self {
            Names::Labels(text) => (plan.symbols.add_labels(&text))
                .map_err(|error| Error::about(path.display(), error))?,
            Names::Linked(debug_file, doubts) => {
                let absent = plan.symbols.add_debug_file(&debug_file, &plan.setup.image);
                // With no program, one may yet come from a tape or a snapshot.
                let absent = absent.filter(|_| !plan.programs.is_empty()).map(|address| {
                    let text = format!("its code is at {address:04X}, where nothing is loaded");
                    Notice::warning(text).about(path.display())
                });
                plan.findings.extend(doubts.into_iter().chain(absent));
            }
        }
        Ok(())
    }
}

/// Reads files, and keeps what is worth knowing even if the reading fails.
pub struct Loader<'a> {
    files: &'a dyn Files,
    /// What the user should be told, in order.
    pub remarks: Vec<Remark>,
    /// Every path that was tried, includes too, and what was there just before.
    pub tried: Vec<(PathBuf, Option<Stat>)>,
    /// Those that the assembler asked for.
    pub assembled: Vec<PathBuf>,
    /// How sources are assembled. A plan takes it from the order's wishes.
    pub assembler: Assembler,
}

impl<'a> Loader<'a> {
    /// A loader that has read nothing.
    pub fn new(files: &'a dyn Files) -> Loader<'a> {
        Loader {
            files,
            remarks: Vec::new(),
            tried: Vec::new(),
            assembled: Vec::new(),
            assembler: Assembler::new(),
        }
    }

    /// Reads all the sources, and works out their machine.
    pub fn plan(&mut self, order: &Order) -> Result<Plan, Error> {
        self.assembler = order.wishes.assembler.clone().syntax(order.wishes.syntax);
        let names = self.read_names(order)?;
        let (order, mut programs) = (&mut order.clone(), Vec::new());
        for (_, names) in &names {
            if let Names::Linked(debug_file, _) = names {
                order.follow(debug_file);
            }
        }
        let read = order.sources.iter().try_for_each(|source| {
            match source {
                Source::File(named) => programs.push(self.find(named, refuse_snapshot)?),
                Source::Bundled(bundled) => programs.push(Program::bundled(bundled)),
                Source::Labels(_) => {}
            }
            Ok(())
        });
        if let Err(error) = read {
            self.pass_on_all(order, &programs);
            return Err(error);
        }
        let (order, cards) = self.read_cards(order)?;
        // A plan that moves a file takes back what its reader said of where it goes.
        let mut plan = Plan::new(order.clone(), programs);
        self.pass_on_all(&order, &plan.programs);
        for assembly in cards.iter().filter_map(Program::assembly) {
            plan.symbols.add_assembly(assembly);
        }
        for (path, names) in names {
            names.add_to(&mut plan, &path)?;
        }
        for notice in plan.notices.iter().chain(&plan.findings).cloned() {
            match notice.level {
                Level::Error => return Err(notice.into()),
                _ => self.remarks.push(notice.into()),
            }
        }
        Ok(plan)
    }

    fn read_names(&mut self, order: &Order) -> Result<Vec<(PathBuf, Names)>, Error> {
        let mut all = Vec::new();
        for source in &order.sources {
            let Source::Labels(path) = source else {
                continue;
            };
            self.note(path);
            let text = self.files.read_text(path, LABEL_MEGABYTES)?;
            if !DebugFile::is_one(&text) {
                all.push((path.clone(), Names::Labels(text)));
                continue;
            }
            let parsed = DebugFile::parse(&text);
            let mut debug_file = parsed.map_err(|error| Error::about(path.display(), error))?;
            let doubts = linked::find_sources(&mut debug_file, path, self.files);
            all.push((path.clone(), Names::Linked(Box::new(debug_file), doubts)));
        }
        Ok(all)
    }

    /// The same order with its ROM cards as their files now are, and those as programs.
    pub fn read_cards(&mut self, order: &Order) -> Result<(Order, Vec<Program>), Error> {
        let files = order.wishes.card_files.iter();
        let cards: Vec<_> = files
            .map(|file| self.program(file))
            .collect::<Result<_, _>>()?;
        let mut order = order.clone();
        let fitted = &mut order.wishes.setup.rom_cards;
        fitted.retain(|(name, _)| cards.iter().all(|card| card.name != *name));
        fitted.extend(
            cards
                .iter()
                .map(|card| (card.name.clone(), card.image.clone())),
        );
        Ok((order, cards))
    }

    /// Reads a program, and passes on whatever its reader has to say.
    pub fn program(&mut self, named: &Named) -> Result<Program, Error> {
        let program = self.program_quietly(named)?;
        self.pass_on(&program);
        Ok(program)
    }

    fn pass_on_all(&mut self, order: &Order, programs: &[Program]) {
        let is_program = |source: &&Source| !matches!(source, Source::Labels(_));
        for (source, program) in order.sources.iter().filter(is_program).zip(programs) {
            if source.as_named().is_some() {
                self.pass_on(program);
            }
        }
    }

    fn pass_on(&mut self, program: &Program) {
        let name = &program.name;
        self.remarks
            .extend(program.remarks().into_iter().map(|remark| match remark {
                Remark::Notice(notice) => notice.about(name).into(),
                warning => warning,
            }));
        if let Some(bundled) = program.as_bundled() {
            let ours = bundled.name;
            let notice = format!("there is no file {name}, so this is the bundled {ours}");
            self.remarks.push(Notice::note(notice).into());
        }
    }

    /// Reads a program, and leaves its [`remarks`](Program::remarks) to the caller.
    pub fn program_quietly(&mut self, named: &Named) -> Result<Program, Error> {
        self.find(named, memory_in)
    }

    fn find(
        &mut self,
        named: &Named,
        read_snapshot: fn(&dyn Files, &Path) -> Result<Program, Notice>,
    ) -> Result<Program, Error> {
        let (path, name) = (&named.path, named.path.display().to_string());
        self.note(path);
        let is_absent = matches!(self.files.kind(path), None | Some(Kind::Folder));
        let program = match bundled(&name).filter(|_| is_absent) {
            Some(bundled) => Program {
                name,
                ..Program::bundled(bundled)
            },
            None if named.format.is_none() && is_source(path) => {
                let assembler = self.assembler.clone().origin_if_asked(named.at);
                Program::assembled(name, self.assemble(&assembler, path)?)?
            }
            None if named.format.is_none() && self.files.is_snapshot(path) => {
                read_snapshot(self.files, path).map_err(|refusal| refusal.about(name))?
            }
            None => {
                let loaded = self.read(named, |file, options, progress| {
                    kim1_formats::read(file, options, progress)
                })?;
                return Ok(Program {
                    name,
                    image: loaded.image.clone(),
                    origin: Origin::File(loaded),
                });
            }
        };
        self.moved(program, named.at)
    }

    /// Assembles a file, with all that it includes.
    pub fn assemble(&mut self, assembler: &Assembler, path: &Path) -> Result<Assembly, Error> {
        Ok(assembler.assemble(path, &mut |path: &Path| {
            self.note(path);
            self.assembled.push(path.into());
            self.files.read(path, SOURCE_MEGABYTES)
        })?)
    }

    /// Reads any program file as a cassette: half periods, in microseconds.
    pub fn tape(&mut self, path: &Path) -> Result<Vec<u32>, Notice> {
        self.read(&path.into(), |file, options, progress| {
            tape::signal_of_file(file, options, progress)
        })
    }

    fn read<T>(
        &mut self,
        named: &Named,
        reader: impl FnOnce(Box<dyn Stream>, &ReadOptions, &mut dyn FnMut(f32)) -> Result<T, ReadError>,
    ) -> Result<T, Notice> {
        let path = &named.path;
        let mut options = ReadOptions::default();
        (options.at, options.format, options.tape_id) = (named.at, named.format, named.tape_id);
        options.name = Some(path.clone());
        let read = match self.files.open_seekable(path) {
            Ok(file) => reader(file, &options, &mut self.files.progress())
                .map_err(|error| Notice::from_reader(Level::Error, &error.to_string())),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(not_found(path)),
            Err(error) => Err(Notice::error(error.to_string())),
        };
        read.map_err(|refusal| refusal.about(path.display()))
    }

    fn moved(&mut self, mut program: Program, at: Option<u16>) -> Result<Program, Error> {
        let (name, home) = (
            &program.name,
            program.image.span().map(|span| *span.start()),
        );
        if let Some((home, at)) = home.zip(at).filter(|(home, at)| home != at) {
            let moved = program.image.moved_to(at);
            program.image = moved.map_err(|error| Error::about(name, error))?;
            let warning = format!("{name} was built for {home:04X}, and may not run at {at:04X}");
            self.remarks.push(Notice::warning(warning).into());
        }
        Ok(program)
    }

    fn note(&mut self, path: &Path) {
        self.tried.push((path.into(), self.files.stat(path)));
    }
}

fn memory_in(files: &dyn Files, path: &Path) -> Result<Program, Notice> {
    let file = files.read(path, Snapshot::MEGABYTES);
    let image = Snapshot::from_bytes(&file.map_err(|it| Notice::error(it.to_string()))?)?.image();
    if image.is_empty() {
        return Err(Notice::error("this snapshot has nothing in its memory"));
    }
    Ok(Program {
        name: path.display().to_string(),
        image,
        origin: Origin::Snapshot,
    })
}

fn refuse_snapshot(_: &dyn Files, _: &Path) -> Result<Program, Notice> {
    Err(Notice::error("this is a snapshot, not a program; ").then(Remedy::OpenAsSnapshot))
}

fn not_found(path: &Path) -> Notice {
    let name = path.to_string_lossy();
    let names = every_bundled().map(|bundled| bundled.name);
    let refusal = Notice::error("there is no such file");
    match nearest(name.strip_suffix(".bin").unwrap_or(&name), names) {
        Some(name) => refusal.then(format!("; did you mean the bundled {name}?")),
        None => (refusal.then(", nor a bundled program of that name; ")).then(Remedy::ListPrograms),
    }
}
