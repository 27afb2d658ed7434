//! Numbered puzzles, and the day's.

use std::fmt;
use std::str::FromStr;

use kim1_workbench::Script;

use super::Game;
use super::card::Entry;
use crate::error::Error;

/// The day whose puzzle is number 1: the first of January 2026, in days since 1970.
const FIRST_DAY: i64 = 20454;

/// Which of a game's puzzles is wanted. It is read from `today` or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// The one for the date that the host has given.
    Today,
    /// This one, counting from 1.
    Number(u32),
}

impl FromStr for Puzzle {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Puzzle, Self::Err> {
        match text.parse() {
            Ok(number) => Ok(Puzzle::Number(number)),
            Err(_) if text.eq_ignore_ascii_case("today") => Ok(Puzzle::Today),
            Err(_) => Err("a puzzle is `today` or a number, such as 137"),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Puzzle::Today => f.write_str("today"),
            Puzzle::Number(number) => write!(f, "{number}"),
        }
    }
}

impl Game {
    pub(crate) fn has_puzzles(&self) -> bool {
        self.rules.puzzles.is_some()
    }

    /// The keys that choose a puzzle, just after GO. `today` is in days since 1970.
    pub(crate) fn script_for(&self, puzzle: Puzzle, today: Option<i64>) -> Result<Script, Error> {
        let refusal = |cause: &str| Error::about(self.program.name, cause);
        let puzzles = self.rules.puzzles.as_ref();
        let puzzles = puzzles.ok_or_else(|| refusal("this game has no numbered puzzles"))?;
        let count = puzzles.count;
        let digits = match (puzzle, today) {
            (Puzzle::Number(number), _) if (1..=count).contains(&number) => number.to_string(),
            (Puzzle::Number(number), _) => {
                let cause = format!("there is no puzzle {number}; they run from 1 to {count}");
                return Err(refusal(&cause));
            }
            (Puzzle::Today, Some(day)) => {
                ((day - FIRST_DAY).rem_euclid(count.into()) + 1).to_string()
            }
            (Puzzle::Today, None) => return Err(refusal("today's date is not known")),
        };
        let line = match &puzzles.entry {
            Entry::Keys(keys) => {
                let digits: Vec<String> = digits.chars().map(String::from).collect();
                format!("keys {}", keys.replace("{}", &digits.join(" ")))
            }
            Entry::Type(text) => format!("type {:?}", text.replace("{}", &digits)),
        };
        Ok(Script::parse(&line).expect("the tests key in a puzzle of every game"))
    }
}
