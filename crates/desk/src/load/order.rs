//! What the user asks for.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use kim1_asm::{Assembler, Syntax};
use kim1_board::{Interrupt, Processor, Rom};
use kim1_formats::Format;
use kim1_programs::Bundled;
use kim1_workbench::{Choice, Ram, Setup};

use super::linked::is_debug_file;

/// What to load, and on what machine.
#[derive(Clone, Debug)]
pub struct Order {
    /// Where they overlap, the later one wins.
    pub sources: Vec<Source>,
    /// The machine.
    pub wishes: Wishes,
}

/// Something to load.
#[derive(Clone, Debug)]
pub enum Source {
    /// A program file or assembly source or, if there is no such file, a bundled program.
    File(Named),
    /// A bundled program, whatever files there are.
    Bundled(&'static Bundled),
    /// A label file, which gives only names, or ld65's debug file, which gives lines too.
    Labels(PathBuf),
}

/// A file, with what the user has said about it.
#[derive(Clone, Debug, Default)]
pub struct Named {
    /// Where it is.
    pub path: PathBuf,
    /// Where its lowest byte goes.
    pub at: Option<u16>,
    /// Its format, if that is not to be told from its content.
    pub format: Option<Format>,
    /// Take only its cassette records with this ID.
    pub tape_id: Option<u8>,
    /// Whether it is fitted as a ROM card, and not loaded into RAM.
    pub is_card: bool,
}

/// What the user has chosen about the machine. A plan works out the rest.
#[derive(Clone, Debug)]
pub struct Wishes {
    /// The choices that no program has a say in. A plan fills in the image, the RAM and the baud
    /// rate, and the start if there is none.
    pub setup: Setup,
    /// The files of ROM cards. A loader reads each into the set-up, under its name.
    pub card_files: Vec<Named>,
    /// Without this, the least that will do.
    pub ram: Option<Ram>,
    /// The teletype's speed, which also closes the jumper.
    pub baud: Option<NonZeroU32>,
    /// Whether the processor was chosen, so that a source has no say in it.
    pub has_processor: bool,
    /// How much may be worked out.
    pub guessing: Guessing,
    /// The dialect of the sources. Without this, it is told from their text.
    pub syntax: Option<Syntax>,
    /// The other options for sources: constants, folders and instructions.
    pub assembler: Assembler,
    /// Whether a script reads the debugger's output, and not a person.
    pub is_for_script: bool,
}

/// How much a plan may work out from the table of known programs and from trial runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guessing {
    /// Nothing: the files go where they say, on the least RAM, with a simple guess at the start.
    Off,
    /// All but the jumper, since closing it would take the keypad from a script.
    SparingTheKeypad,
    /// Everything.
    All,
}

impl Order {
    /// These sources, on that machine. Any ROM cards among them become part of it, and a debug
    /// file is no program.
    pub fn new(sources: impl IntoIterator<Item = Source>, mut wishes: Wishes) -> Order {
        let mut sources = Vec::from_iter(sources.into_iter().map(|source| match source {
            Source::File(Named {
                path,
                at: None,
                format: None,
                ..
            }) if is_debug_file(&path) => Source::Labels(path),
            other => other,
        }));
        let is_card = |source: &mut Source| source.as_named().is_some_and(|file| file.is_card);
        let cards = sources.extract_if(.., is_card);
        (wishes.card_files).extend(cards.filter_map(|card| card.as_named().cloned()));
        Order { sources, wishes }
    }

    /// All that it asks for which a plan might otherwise decide.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        let Wishes {
            setup, ram, baud, ..
        } = &self.wishes;
        let files = Vec::from_iter(self.sources.iter().filter_map(Source::as_named));
        let mut choices = Vec::new();
        for file in &files {
            let name = || {
                (files.len() + setup.rom_cards.len() > 1).then(|| file.path.display().to_string())
            };
            choices.extend(file.format.map(|format| Choice::Format(name(), format)));
            choices.extend(file.at.map(|at| Choice::At(name(), at)));
        }
        let machine = [
            setup.start.map(Choice::Start),
            setup.tty.then_some(Choice::Teletype),
            baud.map(Choice::Baud),
            ram.clone().map(Choice::Ram),
            setup.k1008.map(Choice::K1008),
            setup.switches.then_some(Choice::Switches),
            setup.dac.then_some(Choice::Dac),
            (setup.processor == Processor::Cmos).then_some(Choice::Cmos),
            setup.timer_to.map(|line| match line {
                Interrupt::Nmi => Choice::TimerToNmi,
                Interrupt::Irq => Choice::TimerToIrq,
            }),
            setup.keeps_17f3.then_some(Choice::Keep17F3),
        ];
        choices.extend(machine.into_iter().flatten());
        let pokes = setup.pokes.segments().into_iter();
        choices.extend(pokes.map(|poke| Choice::Poke(poke.address(), poke.bytes().into())));
        choices
    }
}

impl Source {
    pub(super) fn as_named(&self) -> Option<&Named> {
        match self {
            Source::File(named) => Some(named),
            Source::Bundled(_) | Source::Labels(_) => None,
        }
    }
}

impl Wishes {
    /// No wishes but for this monitor.
    pub fn new(rom: &Rom) -> Wishes {
        Wishes {
            setup: Setup::new(rom),
            card_files: Vec::new(),
            ram: None,
            baud: None,
            has_processor: false,
            guessing: Guessing::All,
            syntax: None,
            assembler: Assembler::new(),
            is_for_script: false,
        }
    }

    /// The same machine, without what was meant for one program alone.
    pub(crate) fn for_another_program(&self, tty: bool) -> Wishes {
        let mut wishes = self.clone();
        (wishes.setup.start, wishes.setup.pokes) = Default::default();
        (wishes.setup.tty, wishes.syntax) = (tty, None);
        wishes.baud = self.baud.filter(|_| tty);
        wishes
    }
}

impl From<&Path> for Named {
    fn from(path: &Path) -> Named {
        Named {
            path: path.into(),
            ..Named::default()
        }
    }
}
