//! What the user should be told, as data. Only a front end knows whether a remedy is a flag or a
//! button, so only a front end words it.

use std::fmt;
use std::num::NonZeroU32;

use kim1_board::Interrupt;
use kim1_formats::Advice;

use crate::choice::Choice;
use crate::ram::Ram;

/// How much a notice matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// Something was done or assumed.
    Note,
    /// Something looks wrong.
    Warning,
    /// Something could not be done.
    Error,
}

/// A sentence for the user. It displays in plain words, which name no flag and no button.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Notice {
    /// How much it matters.
    pub level: Level,
    /// Whether it says that a program has gone off the rails, so that winding back would help.
    pub is_crash: bool,
    /// The instruction that it blames, if it is a diagnosis that blames one of the program's.
    pub culprit: Option<u16>,
    parts: Vec<Part>,
}

/// A stretch of a notice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Words that are the same everywhere.
    Text(String),
    /// The name of an amount of RAM.
    Ram(Ram),
    /// The name of the bytes that are stored after loading.
    Pokes,
    /// What was chosen for the user, who could ask for the same.
    Choices(Vec<Choice>),
    /// What the user can do about it.
    Remedy(Remedy),
}

/// What the user can do about a notice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    /// Fit this RAM as well.
    AddRam(Ram),
    /// Fit this RAM, and not what was asked for.
    UseRam(Ram),
    /// Close the teletype jumper.
    ConnectTeletype,
    /// Run the teletype at this speed.
    UseBaud(NonZeroU32),
    /// Open it.
    OpenJumper,
    /// Wire the timer to this line.
    WireTimer(Interrupt),
    /// Run with a dump of the original monitor.
    UseOriginalRom,
    /// Put a tape in the recorder.
    MountTape,
    /// Have a tape in while a snapshot is restored.
    RestoreWithTape,
    /// Open the file as a program, not as a snapshot.
    OpenAsProgram,
    /// Open the file as a snapshot, not as a program.
    OpenAsSnapshot,
    /// Load a file before the script runs.
    OpenFirst,
    /// Look at the list of bundled programs.
    ListPrograms,
    /// Say where the program begins.
    ChooseStart,
    /// Load the file at this address.
    LoadAt(u16),
    /// Load the file elsewhere, or as the monitor.
    MoveOrUseAsMonitor,
    /// Have the loudspeaker connected.
    Listen,
    /// Put a 65C02 in the socket.
    Use65C02,
    /// What the file's reader suggests.
    Reading(Advice),
}

impl Notice {
    /// Begins a notice of [`Level::Note`].
    pub fn note(first: impl Into<Part>) -> Notice {
        Notice::new(Level::Note, first)
    }

    /// Begins one of [`Level::Warning`].
    pub fn warning(first: impl Into<Part>) -> Notice {
        Notice::new(Level::Warning, first)
    }

    /// Begins one of [`Level::Error`].
    pub fn error(first: impl Into<Part>) -> Notice {
        Notice::new(Level::Error, first)
    }

    fn new(level: Level, first: impl Into<Part>) -> Notice {
        let parts = vec![first.into()];
        Notice {
            level,
            is_crash: false,
            culprit: None,
            parts,
        }
    }

    /// What a file's reader has said, with its advice as a remedy.
    pub fn from_reader(level: Level, message: &str) -> Notice {
        match Advice::within(message) {
            Some((before, advice, after)) => Notice::new(level, before)
                .then(Remedy::Reading(advice))
                .then(after),
            None => Notice::new(level, message),
        }
    }

    /// Goes on with the sentence.
    pub fn then(mut self, part: impl Into<Part>) -> Notice {
        self.parts.push(part.into());
        self
    }

    /// Puts a file's name, or another place, in front.
    pub fn about(mut self, place: impl fmt::Display) -> Notice {
        self.parts.insert(0, format!("{place}: ").into());
        self
    }

    /// The sentence, for a front end to word.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// What the user can do about it, if anything.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.parts.iter().find_map(|part| match part {
            Part::Remedy(remedy) => Some(remedy),
            _ => None,
        })
    }
}

/// A [`HostError`](crate::HostError) that has a remedy is a notice.
impl std::error::Error for Notice {}

impl From<String> for Notice {
    fn from(text: String) -> Notice {
        Notice::note(text)
    }
}

impl From<String> for Part {
    fn from(text: String) -> Part {
        Part::Text(text)
    }
}

impl From<&str> for Part {
    fn from(text: &str) -> Part {
        Part::Text(text.into())
    }
}

impl From<Remedy> for Part {
    fn from(remedy: Remedy) -> Part {
        Part::Remedy(remedy)
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| part.fmt(f))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Part::Text(text) => f.write_str(text),
            Part::Ram(ram @ Ram::Ranges(_)) => write!(f, "RAM at {ram}"),
            Part::Ram(ram) => write!(f, "{} of RAM", ram.to_string().to_uppercase()),
            Part::Pokes => f.write_str("the bytes to store"),
            Part::Choices(choices) => choices.iter().enumerate().try_for_each(|(n, choice)| {
                let link = match (n, choices.len() - n) {
                    (0, _) => "",
                    (_, 1) => " and ",
                    _ => ", ",
                };
                write!(f, "{link}{choice}")
            }),
            Part::Remedy(remedy) => remedy.fmt(f),
        }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Remedy::AddRam(ram) | Remedy::UseRam(ram) => {
                return write!(f, "fit {}", Part::Ram(ram.clone()));
            }
            Remedy::ConnectTeletype => "connect the teletype",
            Remedy::UseBaud(baud) => return write!(f, "use {baud} baud"),
            Remedy::OpenJumper => "go back to the keypad",
            Remedy::WireTimer(Interrupt::Irq) => "wire the timer to IRQ",
            Remedy::WireTimer(Interrupt::Nmi) => "wire the timer to NMI",
            Remedy::UseOriginalRom => "it needs a dump of the original ROM",
            Remedy::MountTape => "put in a cassette",
            Remedy::RestoreWithTape => "put in a cassette and restore it again",
            Remedy::OpenAsProgram => "open it as a program",
            Remedy::OpenAsSnapshot => "restore it",
            Remedy::OpenFirst => "open the file before the script runs",
            Remedy::ListPrograms => "the list of programs shows those",
            Remedy::ChooseStart => "the monitor can start it elsewhere",
            Remedy::LoadAt(address) => return write!(f, "load it at {address:04X}"),
            Remedy::MoveOrUseAsMonitor => "it must go elsewhere, unless it is a monitor",
            Remedy::Listen => "turn the sound on",
            Remedy::Use65C02 => "fit a 65C02",
            Remedy::Reading(advice) => return advice.fmt(f),
        })
    }
}
