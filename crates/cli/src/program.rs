//! Finding and reading what the user names: a program file, a source, or a bundled program.

mod reading;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kim1_asm::{Assembler, Assembly};
use kim1_formats::{Format, Image, Loaded, ReadOptions};
use kim1_programs::Bundled;

use crate::ram::Ram;
use crate::{console, files};
pub(crate) use reading::read_file;

const SOURCE_EXTENSIONS: [&str; 6] = ["s", "asm", "a65", "xa", "src", "ca65"];
const SOURCE_MEGABYTES: u64 = 8;

/// A file as the command line names it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Named {
    pub path: PathBuf,
    pub at: Option<u16>,
    pub format: Option<Format>,
    pub tape_id: Option<u8>,
}

pub(crate) struct Program {
    /// For messages.
    pub name: String,
    pub image: Image,
    pub origin: Origin,
}

pub(crate) enum Origin {
    File(Loaded),
    Source(Assembly),
    Bundled(&'static Bundled),
}

impl Program {
    /// Reads a program, and passes on whatever its reader has to say.
    pub(crate) fn open(named: &Named) -> Result<Program> {
        let program = Program::open_quietly(named)?;
        match &program.origin {
            Origin::File(loaded) => {
                loaded
                    .notices
                    .iter()
                    .for_each(|text| console::notice(format_args!("{}: {text}", program.name)));
                loaded
                    .warnings
                    .iter()
                    .for_each(|text| console::warning(format_args!("{}: {text}", program.name)));
            }
            Origin::Source(assembly) => assembly.warnings().iter().for_each(console::diagnostic),
            Origin::Bundled(bundled) => {
                console::notice(format_args!(
                    "there is no file {}, so this is the bundled {}",
                    program.name, bundled.name
                ));
            }
        }
        Ok(program)
    }

    pub(crate) fn open_quietly(named: &Named) -> Result<Program> {
        let path = &named.path;
        let name = path.display().to_string();
        let program = match bundled(&name) {
            Some(bundled) if !path.exists() || path.is_dir() => Program {
                name,
                ..Program::bundled(bundled)
            },
            _ if named.format.is_none() && is_source(path) => {
                let assembly = assemble(&Assembler::new(), path, &mut Vec::new())?;
                Program::assembled(name, assembly)?
            }
            _ if named.format.is_none() && files::is_snapshot(path) => {
                bail!("{name}: this is a snapshot, not a program; use --restore")
            }
            _ => {
                let mut options = ReadOptions::default();
                (options.at, options.format, options.tape_id) =
                    (named.at, named.format, named.tape_id);
                let loaded = read_file(path, options, |source, options, progress| {
                    kim1_formats::read(source, options, progress)
                })?;
                return Ok(Program {
                    name,
                    image: loaded.image.clone(),
                    origin: Origin::File(loaded),
                });
            }
        };
        program.moved_to(named.at)
    }

    pub(crate) fn bundled(bundled: &'static Bundled) -> Program {
        let image = image_of(bundled.segments.iter().copied(), Some(bundled.start));
        Program {
            name: bundled.name.into(),
            image,
            origin: Origin::Bundled(bundled),
        }
    }

    pub(crate) fn assembled(name: String, assembly: Assembly) -> Result<Program> {
        let segments = assembly
            .segments()
            .iter()
            .map(|segment| (segment.address, &segment.bytes[..]));
        let image = image_of(segments, assembly.start());
        if image.is_empty() {
            bail!("{name}: the source has no instructions or data");
        }
        Ok(Program {
            name,
            image,
            origin: Origin::Source(assembly),
        })
    }

    fn moved_to(mut self, at: Option<u16>) -> Result<Program> {
        let home = self.image.span().map(|span| *span.start());
        if let Some((home, at)) = home.zip(at).filter(|(home, at)| home != at) {
            self.image = self.image.moved_to(at).with_context(|| self.name.clone())?;
            console::warning(format_args!(
                "{} was built for {home:04X}, and may not run at {at:04X}",
                self.name
            ));
        }
        Ok(self)
    }

    pub(crate) fn as_bundled(&self) -> Option<&'static Bundled> {
        match self.origin {
            Origin::Bundled(bundled) => Some(bundled),
            _ => None,
        }
    }
}

/// The bundled program of this name, with or without `.bin`.
pub(crate) fn bundled(name: &str) -> Option<&'static Bundled> {
    let name = name.to_ascii_lowercase();
    let name = name.strip_suffix(".bin").unwrap_or(&name);
    kim1_programs::ALL
        .iter()
        .find(|bundled| bundled.name == name)
}

/// A bundled program's size, its RAM and what it is played on, as the lists of programs give them.
pub(crate) fn particulars(bundled: &'static Bundled) -> (usize, String, &'static str) {
    let size = Program::bundled(bundled).image.len();
    let ram = Ram::from(bundled.memory).to_string().to_uppercase();
    (size, ram, bundled.baud.map_or("keypad", |_| "teletype"))
}

fn image_of<'a>(segments: impl Iterator<Item = (u16, &'a [u8])>, start: Option<u16>) -> Image {
    let mut image = Image::default();
    image.start = start;
    for (address, bytes) in segments {
        image
            .insert(address, bytes)
            .expect("the assembler stops at FFFF");
    }
    image
}

pub(crate) fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|found| {
        SOURCE_EXTENSIONS
            .iter()
            .any(|known| found.eq_ignore_ascii_case(known))
    })
}

/// Assembles a file, and adds every path that was tried to `tried`.
pub(crate) fn assemble(
    assembler: &Assembler,
    path: &Path,
    tried: &mut Vec<PathBuf>,
) -> Result<Assembly> {
    Ok(assembler.assemble(path, &mut |path: &Path| {
        tried.push(path.into());
        files::read(path, SOURCE_MEGABYTES)
    })?)
}

/// Where a program that doesn't say is likely to begin.
pub(crate) fn guess_start(image: &Image) -> Option<u16> {
    const USUAL: u16 = 0x0200;
    const BRK: u8 = 0x00;
    let segments = image.segments();
    // Small ranges beside a large one are data or vectors. Of equals, the lowest is taken.
    let largest = segments
        .iter()
        .rev()
        .max_by_key(|segment| segment.bytes().len())?;
    let begins_with_data = largest.address() < USUAL && largest.bytes()[0] == BRK;
    let usual = segments.iter().any(|segment| segment.address() == USUAL)
        && largest.address() < 0x0400
        || begins_with_data && largest.range().contains(&USUAL);
    Some(if usual { USUAL } else { largest.address() })
}
