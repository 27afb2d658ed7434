//! A program that has been read.

mod pack;

use kim1_asm::Assembly;
use kim1_formats::{Advice, Format, Image, Loaded};
use kim1_programs::Bundled;
use kim1_workbench::{Level, Notice};

use super::bundled::every_bundled;
use crate::error::{Error, Remark};

/// A program that has been read.
pub struct Program {
    /// For messages.
    pub name: String,
    /// Its bytes, where they are to go.
    pub image: Image,
    /// Where they came from.
    pub origin: Origin,
}

/// What a program was read from.
pub enum Origin {
    /// A program file.
    File(Loaded),
    /// Assembly source.
    Assembly(Assembly),
    /// The programs that come with `kim1`.
    Bundled(&'static Bundled),
    /// The memory in a snapshot. Only the tools take that for a program.
    Snapshot,
}

/// Where a file's bytes go, and what the user would say to have them there.
#[derive(Clone)]
pub(super) struct Placement {
    pub image: Image,
    pub at: Option<u16>,
    pub format: Option<Format>,
}

impl Placement {
    pub(super) fn is_changed(&self) -> bool {
        self.at.is_some() || self.format.is_some()
    }
}

impl Program {
    /// One of those that come with `kim1`.
    pub fn bundled(bundled: &'static Bundled) -> Program {
        Program {
            name: bundled.name.into(),
            image: image_of(bundled.segments.iter().copied(), Some(bundled.start)),
            origin: Origin::Bundled(bundled),
        }
    }

    /// What the assembler has made, unless that is nothing.
    pub fn assembled(name: String, assembly: Assembly) -> Result<Program, Error> {
        let segments = assembly.segments().iter();
        let segments = segments.map(|segment| (segment.address, &segment.bytes[..]));
        let image = image_of(segments, assembly.start());
        if image.is_empty() {
            return Err(Error::about(name, "the source has no instructions or data"));
        }
        Ok(Program {
            name,
            image,
            origin: Origin::Assembly(assembly),
        })
    }

    /// The bundled program that it is, if it is one.
    pub fn as_bundled(&self) -> Option<&'static Bundled> {
        match self.origin {
            Origin::Bundled(bundled) => Some(bundled),
            _ => None,
        }
    }

    /// The bundled program whose very bytes it has, where they belong.
    pub(super) fn copy_of(&self) -> Option<&'static Bundled> {
        let is_there = |&(first, bytes): &(u16, &[u8])| {
            ((first..=0xFFFF).zip(bytes)).all(|(at, &byte)| self.image.get(at) == Some(byte))
        };
        every_bundled().find(|bundled| bundled.segments.iter().all(is_there))
    }

    /// The lines of the comment that its source opens with, without their semicolons.
    pub(super) fn opening_comment(&self) -> Vec<String> {
        let line = |number| self.assembly()?.source_line(&self.name, number);
        let text = |line: String| Some(line.trim_start().strip_prefix(';')?.to_owned());
        let lines = (1..).map_while(line).filter(|it| !it.trim().is_empty());
        lines.map_while(text).collect()
    }

    /// What it was assembled from, unless it has been moved, so that the names would mislead.
    pub fn assembly(&self) -> Option<&Assembly> {
        let Origin::Assembly(assembly) = &self.origin else {
            return None;
        };
        (self.image.span().map(|span| *span.start()) == assembly.origin()).then_some(assembly)
    }

    /// Whether it is a source for the 65C02.
    pub(super) fn names_65c02(&self) -> bool {
        matches!(&self.origin, Origin::Assembly(source) if source.names_65c02())
    }

    /// Whether its reader had to make its address up.
    pub(super) fn lacks_address(&self) -> bool {
        let says_so = |text: &String| advice_in(text) == Some(Advice::ChooseAddress);
        matches!(&self.origin, Origin::File(file) if file.notices.iter().any(says_so))
    }

    /// Puts a file elsewhere, and drops its reader's doubts about where it belongs.
    pub(super) fn place(&mut self, placement: Placement) {
        if let Origin::File(file) = &mut self.origin {
            file.format = placement.format.unwrap_or(file.format);
            file.notices.retain(|text| advice_in(text).is_none());
        }
        self.image = placement.image;
    }

    /// What its reader or the assembler had to say. The notices don't name the file.
    pub fn remarks(&self) -> Vec<Remark> {
        match &self.origin {
            Origin::File(loaded) => {
                let notes = loaded.notices.iter().map(|text| (Level::Note, text));
                let warnings = loaded.warnings.iter().map(|text| (Level::Warning, text));
                let all = notes.chain(warnings);
                all.map(|(level, text)| Notice::from_reader(level, text).into())
                    .collect()
            }
            Origin::Assembly(assembly) => {
                let warnings = assembly.warnings().iter().cloned();
                let note = assembly.syntax_note().map(|note| Notice::note(note).into());
                (note.into_iter().chain(warnings.map(Remark::Assembly))).collect()
            }
            Origin::Bundled(_) | Origin::Snapshot => Vec::new(),
        }
    }
}

fn advice_in(message: &str) -> Option<Advice> {
    Advice::within(message).map(|(_, advice, _)| advice)
}

fn image_of<'a>(segments: impl Iterator<Item = (u16, &'a [u8])>, start: Option<u16>) -> Image {
    let mut image = Image::default();
    image.start = start;
    for (address, bytes) in segments {
        let stored = image.insert(address, bytes);
        stored.expect("the assembler stops at FFFF");
    }
    image
}
