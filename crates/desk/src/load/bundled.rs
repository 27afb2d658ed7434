//! Finding and describing the bundled programs.

use kim1_programs::{ALL, Bundled, EXAMPLES, Memory};
use kim1_workbench::Ram;

use super::needs::Needs;

/// The games of the first release. Scripts may count on what it printed about them.
pub const FIRST_RELEASED: [&str; 6] = [
    "kimdle",
    "kimdle-hints",
    "cryptogram",
    "cryptogram-1k",
    "scrabble",
    "scrabble-1k",
];

/// The games, and then the examples.
pub fn every_bundled() -> impl Iterator<Item = &'static Bundled> {
    ALL.iter().chain(EXAMPLES)
}

/// The bundled program of this name, with or without `.bin`.
pub fn bundled(name: &str) -> Option<&'static Bundled> {
    let name = name.to_ascii_lowercase();
    let name = name.strip_suffix(".bin").unwrap_or(&name);
    every_bundled().find(|bundled| bundled.name == name)
}

/// The name that a word is a slip of the fingers away from.
pub fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let (slips, name) = names
        .map(|name| (strsim::osa_distance(&word, name), name))
        .min()?;
    (slips <= name.len().div_ceil(4)).then_some(name)
}

/// What a list of programs says of one.
pub struct Particulars {
    /// Its size.
    pub bytes: usize,
    /// The RAM that it needs, and what it is played on: `1K, keypad`.
    pub machine: String,
}

impl Particulars {
    /// Whether a program is one of those that fit in a stock KIM-1's 768 bytes.
    pub fn fits(bundled: &Bundled) -> bool {
        bundled.memory == Memory::Stock
    }

    /// Those of this program.
    pub fn of(bundled: &Bundled) -> Particulars {
        let ram = ram_for(bundled).to_string().to_uppercase();
        let keys = bundled.baud.map_or("keypad", |_| "teletype");
        Particulars {
            bytes: bundled.segments.iter().map(|(_, bytes)| bytes.len()).sum(),
            machine: format!("{ram}, {keys}"),
        }
    }
}

/// What it needs, with its variables.
pub(super) fn ram_for(bundled: &Bundled) -> Ram {
    match bundled.memory {
        Memory::Stock => Ram::Stock,
        Memory::FiveK => Ram::FiveK,
        _ => Ram::SixtyFourK,
    }
}

/// The memory that a program was written for, if it was never meant to fit in 768 bytes.
pub(crate) fn written_for(bundled: &Bundled) -> Option<String> {
    match ram_for(bundled) {
        Ram::Stock => (Needs::in_lines(bundled.manual.lines()).k1008()).map(|_| "a K-1008".into()),
        ram => Some(format!("{} of RAM", ram.to_string().to_uppercase())),
    }
}
