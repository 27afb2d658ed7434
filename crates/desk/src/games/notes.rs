//! What is known of a word game, and how each key and each picture on the LEDs adds to it.
//!
//! The keys say what was typed, since a fifth letter may never be shown. But the LEDs have the last
//! word: a key that the game missed is struck out again, and only their count ends a guess.

use kim1_board::{Display, Key};
use kim1_panel::score::{LETTERS, TRIES};
use serde::{Deserialize, Serialize};

use super::card::{Command, Leds, Picture, Shape};

pub(super) const RIGHT: char = '=';
pub(super) const MISPLACED: char = '?';
pub(super) const WRONG: char = '-';

/// Autosaves keep these, as `docs/stored-formats.md` says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Notes {
    pub puzzle: Option<u32>,
    /// Each word and its hints. Both are empty for a guess that was not seen.
    pub guesses: Vec<(String, String)>,
    pub typed: String,
    pub outcome: Option<Outcome>,
    #[serde(skip)]
    pub stage: Stage,
    #[serde(skip)]
    pub is_shifted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Won,
    /// With the word.
    Lost(String),
}

/// What the game makes of the next key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    /// The game may be running: the LEDs will tell.
    #[default]
    Unsure,
    /// It is not. The monitor's digits can pass for a game's, so they are not read before a GO.
    Away,
    Title,
    Guessing,
    /// The next picture is the answer to a guess.
    Sent,
    Refused,
    Looking,
    Number,
    Over,
}

impl Notes {
    pub(super) fn press(&mut self, key: Key, leds: &Leds) {
        use Stage::*;
        let (command, was_shifted) = (leds.command(key), std::mem::take(&mut self.is_shifted));
        let has_room = self.typed.len() < LETTERS;
        self.stage = match (self.stage, command) {
            _ if matches!(key, Key::Rs | Key::St) => return self.leave(),
            (Away, _) if key == Key::Go => Unsure,
            (stage @ (Away | Unsure | Title | Sent), _) => stage,
            (_, Some(Command::Number)) | (Number, _) => Number,
            (Over, _) => Over,
            (_, Some(Command::LookBack)) if !self.guesses.is_empty() => Looking,
            (Looking, Some(Command::Send | Command::RubOut)) => Guessing,
            (_, Some(Command::Send)) if !has_room => Sent,
            (_, Some(command)) => {
                match command {
                    Command::Wipe => self.typed.clear(),
                    Command::RubOut if !was_shifted => _ = self.typed.pop(),
                    _ => self.is_shifted = command == Command::Shift && has_room,
                }
                Guessing
            }
            (_, None) => {
                let letter = leds.letter(key, was_shifted).filter(|_| has_room);
                self.typed.extend(letter);
                let is_whole = self.typed.len() == LETTERS;
                match is_whole && leds.key_for(Command::Send).is_none() {
                    true => Sent,
                    false => Guessing,
                }
            }
        };
    }

    /// The game has stopped, though it may go on.
    pub(super) fn leave(&mut self) {
        self.stage = Stage::Away;
        // With no guess made, going on could not be told from starting again.
        self.puzzle.take_if(|_| self.guesses.is_empty());
    }

    /// Returns whether the picture is one of the game's.
    pub(super) fn see(&mut self, shown: Display, leds: &Leds) -> bool {
        let read = |picture: &Option<Picture>| picture.as_ref()?.read(shown);
        // ACED can also be the beginning of a guess.
        let may_have_won = self.stage == Stage::Sent || self.typed.is_empty();
        if self.stage == Stage::Away {
            return false;
        } else if read(&leds.title).is_some() {
            *self = Notes::default();
            self.stage = Stage::Title;
        } else if let Some(number) = read(&leds.number) {
            self.puzzle = Some(number);
            if self.stage == Stage::Unsure {
                self.stage = self.outcome.as_ref().map_or(Stage::Number, |_| Stage::Over);
            }
        } else if read(&leds.refused).is_some() {
            self.see_refusal(leds);
        } else if let Some(misses) = leds.won.read(shown).filter(|_| may_have_won) {
            self.end(misses as usize + 1, Outcome::Won, leds);
        } else {
            return self.see_line(shown, leds).is_some();
        }
        true
    }

    fn see_refusal(&mut self, leds: &Leds) {
        if self.stage == Stage::Sent {
            self.stage = Stage::Refused;
            if leds.key_for(Command::Send).is_none() {
                self.typed.clear();
            }
        }
    }

    /// Five letters, blanks or hints, and the count of misses.
    fn see_line(&mut self, Display([line @ .., count]): Display, leds: &Leds) -> Option<()> {
        let misses = leds.misses_shown(count)?;
        let signs = [
            Shape(0),
            leds.blank,
            leds.absent,
            leds.shifted.unwrap_or(leds.blank),
        ];
        let is_known = |&it: &u8| signs.contains(&Shape(it)) || leds.letter_shown(it).is_some();
        let has_blank = line.contains(&leds.blank.0);
        let is_monitors = self.stage == Stage::Unsure && misses == 0 && self.typed.is_empty();
        if !line.iter().all(is_known) || is_monitors && !has_blank {
            return None;
        }
        let letters = line.iter().map_while(|&shape| leds.letter_shown(shape));
        let letters: String = letters.collect();
        if misses == TRIES {
            self.end(TRIES, Outcome::Lost(letters), leds);
            return Some(());
        }
        if self.stage == Stage::Looking && misses > 0 {
            return Some(());
        }
        if self.outcome.is_some() || misses == 0 && !self.guesses.is_empty() {
            let puzzle = self.puzzle.filter(|_| self.stage == Stage::Number);
            *self = Notes::default();
            self.puzzle = puzzle;
        }
        if misses > self.guesses.len() {
            let hint = |&shape: &u8| match shape {
                0 => MISPLACED,
                _ if shape == leds.absent.0 => WRONG,
                _ => RIGHT,
            };
            self.add_guess(misses, line.iter().map(hint).collect());
        }
        let is_shifted = leds.shifted.is_some_and(|shift| line.contains(&shift.0));
        if (has_blank || is_shifted) && leds.blank != leds.absent {
            // Such a line can't be hints, so it is just what has been typed.
            (self.typed, self.is_shifted) = (letters, is_shifted);
        } else {
            let agreed = self.typed.chars().zip(letters.chars());
            let agreed = agreed.take_while(|(typed, shown)| typed == shown).count();
            // A guess that brings no answer has lost its last key.
            let is_short = self.stage == Stage::Sent && leds.key_for(Command::Send).is_none();
            self.typed
                .truncate(agreed.min(LETTERS - usize::from(is_short)));
        }
        if self.stage != Stage::Refused {
            self.stage = Stage::Guessing;
        }
        Some(())
    }

    /// Makes what has been typed the guess of this number, if it was seen to be sent.
    fn add_guess(&mut self, number: usize, hints: String) {
        let word = std::mem::take(&mut self.typed);
        let is_seen = self.stage == Stage::Sent && number == self.guesses.len() + 1;
        self.guesses.resize(number - 1, Default::default());
        self.guesses.push(if is_seen {
            (word, hints)
        } else {
            Default::default()
        });
    }

    /// The last guess gets no hints on the LEDs, but the word is known by then.
    fn end(&mut self, guesses: usize, outcome: Outcome, leds: &Leds) {
        if self.outcome.is_none() {
            let answer = match &outcome {
                Outcome::Won => &self.typed,
                Outcome::Lost(answer) => answer,
            };
            let hints = hints(&self.typed, answer, leds.marks_misplaced);
            self.add_guess(guesses.min(TRIES), hints);
            self.outcome = Some(outcome);
        }
        self.stage = Stage::Over;
    }
}

/// Each letter of the answer earns one hint at most, and a right place comes first.
fn hints(guess: &str, answer: &str, marks_misplaced: bool) -> String {
    let pairs = || guess.chars().zip(answer.chars());
    let unspent = pairs().filter(|(guessed, right)| guessed != right && marks_misplaced);
    let mut unspent: Vec<char> = unspent.map(|(_, right)| right).collect();
    let hint = |(guessed, right): (char, char)| {
        if guessed == right {
            return RIGHT;
        }
        let found = unspent.iter().position(|&letter| letter == guessed);
        found
            .map(|place| unspent.remove(place))
            .map_or(WRONG, |_| MISPLACED)
    };
    pairs().map(hint).collect()
}
