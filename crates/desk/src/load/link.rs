//! A program and its machine as the fragment of a web address. `docs/stored-formats.md` gives the
//! format, which every later release must go on reading.

mod packed;

use std::fmt::Display;
use std::path::{Component, Path, PathBuf};

use kim1_formats::{Format, Image, WriteOptions};
use kim1_programs::Bundled;
use kim1_workbench::{Ram, notation};

use super::bundled::bundled;
use super::loader::Loader;
use super::order::{Guessing, Named, Order, Source, Wishes};
use super::plan::Plan;
use super::program::Program;
use crate::error::Error;
use crate::files::Files;
use crate::games::Puzzle;
use crate::pacer::Speed;

/// Firefox takes no address of more than a million characters.
const MOST_CHARACTERS: usize = 500_000;

const USUAL_ADDRESS: u16 = 0x0200;

/// All that a link says.
#[derive(Clone, Debug)]
pub struct Link {
    /// What is loaded.
    pub program: Carried,
    /// The machine, with nothing left to guess.
    pub wishes: Wishes,
    /// The program's source and then what that includes, each with its name.
    pub sources: Vec<(PathBuf, String)>,
    /// How the visitor meets it.
    pub opening: Opening,
}

/// The program in a link.
#[derive(Clone, Debug)]
pub enum Carried {
    /// One that every release has, byte for byte.
    Bundled(&'static Bundled),
    /// Any other, with its name.
    Bytes(String, Image),
}

/// What happens when a link is opened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening {
    /// GO is pressed.
    pub go: bool,
    /// The page shows only the machine, and keeps nothing.
    pub bare: bool,
    /// The machine stands still, with the debugger showing.
    pub debug: bool,
    /// The loudspeaker is connected.
    pub sound: bool,
    /// The speed, unless it is the true one.
    pub speed: Option<Speed>,
    /// The puzzle to key in.
    pub puzzle: Option<Puzzle>,
    /// The lesson to begin in place of any program or, if this is empty, the list of them.
    pub lesson: Option<String>,
}

/// Making a link.
impl Link {
    /// For the machine of a plan.
    pub fn of(plan: &Plan) -> Link {
        let mut wishes = plan.settled.wishes.clone();
        wishes.setup.clone_from(&plan.setup);
        wishes.ram.get_or_insert(Ram::Stock);
        let image = std::mem::take(&mut wishes.setup.image);
        let game = match &plan.programs[..] {
            [only] => only.as_bundled().filter(|game| {
                let home = Program::bundled(game).image;
                home.segments() == image.segments()
            }),
            _ => None,
        };
        let name = plan.programs.first().map_or("", |program| &program.name);
        Link {
            program: game.map_or_else(|| Carried::named(name, image), Carried::Bundled),
            wishes,
            sources: Vec::new(),
            opening: Opening::default(),
        }
    }

    /// For a bundled program, on the machine that it needs.
    pub(crate) fn to_game(game: &'static Bundled) -> Link {
        let order = Order::new([Source::Bundled(game)], Wishes::new(kim1_roms::MONITOR));
        Link::of(&Plan::new(order, vec![Program::bundled(game)]))
    }

    /// Adds the text of the files that the assembler read, the main source first. Their folders
    /// are left out, but for those below the main source's.
    pub fn enclose(&mut self, paths: &[PathBuf], files: &dyn Files) {
        let folder = paths.first().and_then(|main| main.parent());
        for path in paths {
            let below = folder.and_then(|folder| path.strip_prefix(folder).ok());
            let name = below.filter(|name| is_inside(name));
            let name = name.or(path.file_name().map(Path::new));
            if let (Some(name), Ok(text)) = (name, files.read_text(path, packed::MEGABYTES))
                && self.sources.iter().all(|(other, _)| other != name)
            {
                self.sources.push((name.into(), text + "\n"));
            }
        }
    }

    /// Whether it has a program, and not only a machine or a source.
    pub fn has_bytes(&self) -> bool {
        !matches!(&self.program, Carried::Bytes(_, image) if image.is_empty())
            || !self.wishes.setup.rom_cards.is_empty()
    }

    /// Whether it asks for no more than a page does without one.
    pub fn is_blank(&self) -> bool {
        let blank = Link::to(Carried::named("", Image::default()));
        self.fragment().ok() == blank.fragment().ok()
    }

    /// What goes after the `#`. The checksum comes last, so that any cut is noticed.
    pub fn fragment(&self) -> Result<String, Error> {
        let Opening {
            go,
            bare,
            debug,
            sound,
            speed,
            puzzle,
            lesson,
        } = &self.opening;
        let mut fields = form_urlencoded::Serializer::new(String::new());
        for (flag, is_set) in [
            ("bare", bare),
            ("debug", debug),
            ("sound", sound),
            ("go", go),
        ] {
            if *is_set {
                fields.append_key_only(flag);
            }
        }
        let speed = speed.map(|speed| match speed {
            Speed::Megahertz(megahertz) => megahertz.to_string(),
            Speed::Max => "max".into(),
        });
        fields.extend_pairs(speed.map(|speed| ("speed", speed)));
        fields.extend_pairs(puzzle.map(|puzzle| ("puzzle", puzzle.to_string())));
        fields.extend_pairs(lesson.iter().map(|name| ("learn", name)));
        let fragment = fields.append_pair("v1", &packed::pack(self)?).finish();
        check_length(&fragment)?;
        Ok(fragment)
    }
}

/// Opening a link.
impl Link {
    /// Whether a fragment means to name a program, however badly it does.
    pub fn has_program(fragment: &str) -> bool {
        let names = fragment
            .split('&')
            .filter_map(|field| field.split_once('='));
        (names.map(|(name, _)| name))
            .any(|it| ["play", "hex", "learn"].contains(&it) || version(it).is_some())
    }

    /// Reads what comes after the `#`.
    pub fn parse(fragment: &str) -> Result<Link, Error> {
        check_length(fragment)?;
        let fields: Vec<_> = form_urlencoded::parse(fragment.as_bytes()).collect();
        let field = |wanted: &str| {
            let found = fields.iter().find(|(name, _)| name == wanted);
            found.map(|(_, value)| &**value)
        };
        let mut link = match (field("v1"), field("play"), field("hex")) {
            (Some(packed), ..) => packed::unpack(packed)?,
            (_, Some(name), _) => Link::to(Carried::bundled(name)?),
            (.., Some(hex)) => {
                let at = read("at", field("at"), notation::address)?;
                let bytes = notation::bytes(hex).map_err(|error| refusal_of("hex", error))?;
                let image = Image::from_bytes(at.unwrap_or(USUAL_ADDRESS), &bytes);
                let image = image.map_err(|error| refusal_of("hex", error))?;
                Link::to(Carried::named("", image))
            }
            _ if fields.iter().any(|(name, _)| version(name) > Some(1)) => {
                return Err(refusal("is from a later release, and needs its page"));
            }
            _ if field("learn").is_some() || field("bare").is_some() && fields.len() == 1 => {
                Link::to(Carried::named("", Image::default()))
            }
            _ => return Err(refusal("names no program: it may have been cut short")),
        };
        let wishes = &mut link.wishes;
        wishes.guessing = Guessing::Off;
        wishes.setup.tty |= field("tty").is_some();
        let start = read("start", field("start"), notation::address)?;
        wishes.setup.start = start.or(wishes.setup.start);
        wishes.ram = read("ram", field("ram"), str::parse)?.or(wishes.ram.take());
        link.opening = Opening {
            go: field("go").or(field("play")).or(field("puzzle")).is_some(),
            bare: field("bare").is_some(),
            debug: field("debug").is_some(),
            sound: field("sound").is_some(),
            speed: read("speed", field("speed"), str::parse)?,
            puzzle: read("puzzle", field("puzzle"), str::parse)?,
            lesson: field("learn").map(Into::into),
        };
        Ok(link)
    }

    fn to(program: Carried) -> Link {
        Link {
            program,
            wishes: Wishes::new(kim1_roms::MONITOR),
            sources: Vec::new(),
            opening: Opening::default(),
        }
    }

    /// The files that the host must put in a folder, for the desk to open it from.
    pub fn files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let bytes = self.program.file().and_then(|(name, image)| {
            let file = kim1_formats::write(image, Format::Ihex, &WriteOptions::default());
            Some((name, file.ok()?))
        });
        let sources = self.sources.iter().cloned();
        let sources = sources.map(|(name, text)| (name, text.into_bytes()));
        sources.chain(bytes).collect()
    }

    /// The order for its machine. The source, with its names and lines, takes the place of the
    /// bytes only if today's assembler makes those very bytes of it.
    pub(crate) fn order(&self, folder: &Path, files: &dyn Files) -> Order {
        let order_for = |source: Option<Source>| Order::new(source, self.wishes.clone());
        let file = |name: &Path, format| Named {
            format,
            ..Named::from(&*folder.join(name))
        };
        let (name, image) = match (&self.program, self.program.file()) {
            (Carried::Bundled(game), _) => return order_for(Some(Source::Bundled(game))),
            (_, None) => return order_for(None),
            (_, Some(found)) => found,
        };
        let source = self.sources.first().map(|(name, _)| file(name, None));
        let gives_image = |order: &Order| {
            let plan = Loader::new(files).plan(order);
            plan.is_ok_and(|plan| plan.setup.image.segments() == image.segments())
        };
        let by_source = source.map(|source| order_for(Some(Source::File(source))));
        let by_bytes = || order_for(Some(Source::File(file(&name, Some(Format::Ihex)))));
        by_source.filter(gives_image).unwrap_or_else(by_bytes)
    }
}

impl Carried {
    /// Only the stem of the name is kept, and of that only what is safe in any file's name.
    pub(crate) fn named(name: &str, image: Image) -> Carried {
        let stem = Path::new(name).file_stem().unwrap_or_default();
        let is_plain = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
        let stem = stem.to_string_lossy();
        Carried::Bytes(stem.chars().filter(is_plain).take(60).collect(), image)
    }

    fn bundled(name: &str) -> Result<Carried, Error> {
        let name: String = name.chars().take(40).collect();
        let absent = || refusal(format!("asks for {name:?}, which this page does not have"));
        bundled(&name).map(Carried::Bundled).ok_or_else(absent)
    }

    /// The name of the file for its bytes, and those, if it has any of its own.
    fn file(&self) -> Option<(PathBuf, &Image)> {
        match self {
            Carried::Bytes(_, image) if image.is_empty() => None,
            Carried::Bytes(name, image) if name.is_empty() => Some(("program.hex".into(), image)),
            Carried::Bytes(name, image) => Some((format!("{name}.hex").into(), image)),
            Carried::Bundled(_) => None,
        }
    }
}

/// The version of the field that has the program and its machine.
fn version(name: &str) -> Option<u32> {
    name.strip_prefix('v')?.parse().ok()
}

/// Whether a name stays within the folder that it is put in.
fn is_inside(name: &Path) -> bool {
    let is_plain = |part: Component| matches!(part, Component::Normal(_));
    name.file_name().is_some() && name.components().all(is_plain)
}

fn read<T, E: Display>(
    field: &str,
    text: Option<&str>,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, Error> {
    let value = text.map(parse).transpose();
    value.map_err(|error| refusal_of(field, error))
}

fn check_length(fragment: &str) -> Result<(), Error> {
    match fragment.len() {
        ..=MOST_CHARACTERS => Ok(()),
        length => Err(refusal(format!(
            "is too large: it has {length} characters, and the limit is {MOST_CHARACTERS}"
        ))),
    }
}

fn refusal(fault: impl Display) -> Error {
    Error::new(format!("the link {fault}"))
}

fn refusal_of(field: &str, cause: impl Display) -> Error {
    Error::about(format_args!("the link's {field}"), cause)
}
