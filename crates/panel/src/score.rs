//! A word game's score sheet, and what it calls the keys.

mod paint;

use std::fmt;

use kim1_board::Key;

pub(crate) use paint::{Part, arrange};

/// How many letters a word has.
pub const LETTERS: usize = 5;
/// How many guesses a game allows.
pub const TRIES: usize = 6;

/// What a player with a pencil would have written down.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The game's name, with the puzzle's number once that is known.
    pub title: String,
    /// The guesses, then the one being typed, then empty rows.
    pub rows: [[Tile; LETTERS]; TRIES],
    /// The word, once a lost game has shown it.
    pub answer: Option<String>,
    /// The game's letters, in rows as on a keyboard, each with the best mark that it has earned.
    pub keyboard: Vec<Vec<Tile>>,
    /// The marks that this game gives.
    pub marks: &'static [Mark],
    /// What there is to press besides the letters.
    pub buttons: Vec<Move>,
    /// How the games so far have gone.
    pub tally: Tally,
}

/// A square of the sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// A capital, or `?` for a guess that was made while nobody kept score.
    pub letter: Option<char>,
    /// Its hint.
    pub mark: Mark,
}

/// What is known of a letter, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// Nothing yet.
    #[default]
    Unmarked,
    /// It is not in this place, and the game says no more.
    NotHere,
    /// The word has none, or no more.
    Absent,
    /// It belongs somewhere else.
    Misplaced,
    /// It is in the right place.
    Right,
}

impl Mark {
    /// What it means, for the key to a sheet.
    pub fn meaning(self) -> &'static str {
        match self {
            Mark::Unmarked => "",
            Mark::NotHere => "not in that place",
            Mark::Absent => "not in the word",
            Mark::Misplaced => "somewhere else",
            Mark::Right => "right place",
        }
    }
}

/// Something that a player asks of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Types this capital.
    Letter(char),
    /// Rubs out a letter or, if the game can't, the whole guess.
    RubOut,
    /// Sends the guess.
    Send,
    /// Starts another game.
    Again,
    /// Starts the day's puzzle.
    Today,
    /// Puts the result on the clipboard.
    Copy,
}

impl Move {
    /// What its button says. A letter's says the letter.
    pub fn label(self) -> &'static str {
        match self {
            Move::Letter(_) => "",
            Move::RubOut => "Rub out",
            Move::Send => "Enter",
            Move::Again => "New game",
            Move::Today => "Today's puzzle",
            Move::Copy => "Copy the result",
        }
    }
}

/// Wins and streaks. It prints as a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games that were played to the end.
    pub played: usize,
    /// Those that were won.
    pub won: usize,
    /// Wins since the last loss.
    pub streak: usize,
    /// The longest streak.
    pub best: usize,
    /// The wins at the first guess, the second, and so on.
    pub by_guesses: [usize; TRIES],
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Won {} of {}; ", self.won, self.played)?;
        write!(f, "streak {}, best {}.", self.streak, self.best)
    }
}

/// What a key means to the game that is running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// The key.
    pub key: Key,
    /// A letter, or a word of up to six. Empty for a key that does nothing.
    pub meaning: String,
    /// The letter that it types after the shift key.
    pub shifted: Option<char>,
}
