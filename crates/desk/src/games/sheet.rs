//! A scorer's notes, as a player is shown them.

use kim1_board::Key;
use kim1_panel::score::{Legend, Mark, Move, Score, TRIES, Tally, Tile};

use super::Scorer;
use super::card::Command;
use super::notes::{MISPLACED, Outcome, RIGHT, Stage};

const KEYBOARD: [&str; 3] = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];

impl Scorer {
    pub(crate) fn score(&self, title: &str, tally: Tally, offers_today: bool) -> Score {
        let notes = &self.notes;
        let mut score = Score {
            title: match notes.puzzle.filter(|_| notes.stage != Stage::Number) {
                Some(number) => format!("{title}, puzzle {number}"),
                None => title.into(),
            },
            answer: match &notes.outcome {
                Some(Outcome::Lost(answer)) => Some(answer.clone()),
                _ => None,
            },
            marks: match self.leds.marks_misplaced {
                true => &[Mark::Right, Mark::Misplaced, Mark::Absent],
                false => &[Mark::Right, Mark::NotHere],
            },
            buttons: match (self.is_running(), notes.outcome.is_some()) {
                (false, _) => vec![],
                (true, true) => vec![Move::Copy, Move::Again],
                (true, false) if self.leds.key_for(Command::Send).is_none() => vec![Move::RubOut],
                (true, false) => vec![Move::RubOut, Move::Send],
            },
            tally,
            ..Score::default()
        };
        if offers_today && (self.is_fresh() || notes.outcome.is_some()) {
            score.buttons.push(Move::Today);
        }
        let guesses = notes
            .guesses
            .iter()
            .map(|(word, hints)| match word.as_str() {
                "" => ("?????", ""),
                word => (word, hints.as_str()),
            });
        let lines = guesses.chain([(notes.typed.as_str(), "")]);
        for (row, (word, hints)) in score.rows.iter_mut().zip(lines) {
            let mut marks = hints.chars().map(|hint| self.mark(hint));
            for (tile, letter) in row.iter_mut().zip(word.chars()) {
                (tile.letter, tile.mark) = (Some(letter), marks.next().unwrap_or_default());
            }
        }
        score.keyboard = self.keyboard(score.rows.as_flattened());
        score
    }

    fn mark(&self, hint: char) -> Mark {
        match hint {
            RIGHT => Mark::Right,
            MISPLACED => Mark::Misplaced,
            _ if self.leds.marks_misplaced => Mark::Absent,
            _ => Mark::NotHere,
        }
    }

    /// A short alphabet goes in one row.
    fn keyboard(&self, tiles: &[Tile]) -> Vec<Vec<Tile>> {
        let key = |letter: char| {
            let uses = tiles.iter().filter(|tile| tile.letter == Some(letter));
            Tile {
                letter: Some(letter),
                mark: uses.map(|tile| tile.mark).max().unwrap_or_default(),
            }
        };
        match self.leds.alphabet().count() <= KEYBOARD[0].len() {
            true => vec![self.leds.alphabet().map(key).collect()],
            false => KEYBOARD.map(|row| row.chars().map(key).collect()).into(),
        }
    }

    /// Keys that are left out mean what is printed on them.
    pub(crate) fn legends(&self) -> Vec<Legend> {
        let legend = |key: Key| {
            let is_shifted = self.notes.is_shifted;
            let letter = self.leds.letter(key, is_shifted);
            let meaning = match (self.notes.stage, self.leds.command(key)) {
                (Stage::Number, Some(Command::Send)) => "Play",
                (Stage::Number, Some(Command::RubOut)) => "Wipe",
                (Stage::Number, _) if key as u8 <= Key::N9 as u8 => return None,
                (Stage::Number, _) => "",
                (Stage::Looking, Some(Command::Send | Command::RubOut)) => "Return",
                (Stage::Title | Stage::Over, Some(Command::Wipe)) => "New",
                (_, Some(Command::Wipe)) => "Wipe",
                (_, Some(Command::Number)) => "Puzzle",
                (Stage::Over, Some(Command::Send)) => "New",
                (Stage::Over, Some(_)) => "",
                (Stage::Over, None) if self.leds.key_for(Command::Send).is_some() => "",
                (_, Some(Command::RubOut)) => "Rub",
                (_, Some(Command::Send)) => "Enter",
                (_, Some(Command::Shift)) => "Shift",
                (_, Some(Command::LookBack)) => "Look",
                (_, None) => {
                    return Some(Legend {
                        key,
                        meaning: letter.into_iter().collect(),
                        shifted: self.leds.letter(key, true).filter(|&it| Some(it) != letter),
                    });
                }
            };
            Some(Legend {
                key,
                meaning: meaning.into(),
                shifted: None,
            })
        };
        let keys = Key::ALL
            .into_iter()
            .filter(|key| !matches!(key, Key::St | Key::Rs));
        keys.filter(|_| self.is_running())
            .filter_map(legend)
            .collect()
    }

    /// Where the game stands, and what to do next.
    pub(crate) fn advice(&self, start: u16, tally: Tally) -> Option<String> {
        let (notes, advice) = (&self.notes, &self.leds.advice);
        let guesses = notes.guesses.len();
        Some(match (notes.stage, &notes.outcome) {
            (Stage::Unsure | Stage::Away, _) if !self.has_run => return None,
            (Stage::Unsure | Stage::Away, _) => format!("AD {start:04X} GO starts the game again."),
            (Stage::Title, _) => advice.title.clone(),
            (Stage::Looking, _) => advice.looking.clone(),
            (Stage::Number, _) => advice.number.clone(),
            (Stage::Refused, _) => format!("That word is not in the list. {}", advice.refused),
            (_, Some(Outcome::Won)) => format!("Solved in {guesses}! {tally} {}", advice.over),
            (_, Some(Outcome::Lost(word))) => {
                format!("The word was {word}. {tally} {}", advice.over)
            }
            (_, None) => format!("Guess {} of {TRIES}. {}", guesses + 1, advice.guessing),
        })
    }

    /// The hints without the letters, which spoils nothing.
    pub(super) fn result(&self, title: &str) -> Option<String> {
        let score = self.score(title, Tally::default(), false);
        let guesses = self.notes.guesses.len();
        let count = match self.notes.outcome.as_ref()? {
            Outcome::Won => guesses.to_string(),
            Outcome::Lost(_) => "X".into(),
        };
        let square = |tile: &Tile| match tile.mark {
            Mark::Right => '🟩',
            Mark::Misplaced => '🟨',
            Mark::Absent | Mark::NotHere => '⬛',
            Mark::Unmarked => '❔',
        };
        let rows = score.rows.iter().take(guesses);
        let rows: Vec<String> = rows.map(|row| row.iter().map(square).collect()).collect();
        Some(format!(
            "{}: {count}/{TRIES}\n{}",
            score.title,
            rows.join("\n")
        ))
    }
}
