//! Helping with a game as a person with a pencil could: from its card, the keys, the LEDs and the
//! paper. Nothing here reads the machine's memory.

mod card;
mod eye;
mod notes;
mod paper;
mod puzzle;
mod scorer;
mod sheet;

use kim1_programs::Bundled;

use card::Rules;
pub(crate) use card::{Command, Leds};
pub(crate) use eye::GLANCE;
use paper::Reader;
pub use puzzle::Puzzle;
pub(crate) use scorer::Scorer;

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub is_won: bool,
    pub guesses: Option<usize>,
    pub puzzle: Option<u32>,
}

/// The bundled game that is on the desk, and whoever follows it.
pub(crate) struct Game {
    pub program: &'static Bundled,
    rules: Rules,
    pub scorer: Option<Scorer>,
    pub reader: Option<Reader>,
}

impl Game {
    /// `notes` are what [`Scorer::written`] gave for this machine, or empty.
    pub(crate) fn new(program: &'static Bundled, notes: &str) -> Game {
        let mut rules = Rules::of(program);
        Game {
            program,
            scorer: rules.leds.take().map(|leds| Scorer::new(leds, notes)),
            reader: rules.endings.take().map(Reader::new),
            rules,
        }
    }

    pub(crate) fn title(&self) -> &'static str {
        self.program.manual.lines().next().unwrap_or_default()
    }

    /// The latest result, as text to pass on.
    pub(crate) fn result(&self) -> Option<String> {
        let printed = || {
            Some(format!(
                "{}: {}",
                self.title(),
                self.reader.as_ref()?.win()?
            ))
        };
        (self.scorer.as_ref()).map_or_else(printed, |scorer| scorer.result(self.title()))
    }
}

/// Whether a game's puzzles have numbers.
pub(crate) fn has_puzzles(program: &Bundled) -> bool {
    Rules::of(program).puzzles.is_some()
}
