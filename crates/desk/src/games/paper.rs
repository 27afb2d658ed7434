//! Watching the teletype's paper for a game's result.

use super::Ending;
use super::card::Endings;

/// No result is longer.
const LONGEST: usize = 120;

pub(crate) struct Reader {
    endings: Endings,
    /// What has been printed since the last full stop or control character.
    sentence: String,
    win: Option<String>,
}

impl Reader {
    pub(super) fn new(endings: Endings) -> Reader {
        Reader {
            endings,
            sentence: String::new(),
            win: None,
        }
    }

    /// What the latest game printed, if it was won.
    pub(crate) fn win(&self) -> Option<&str> {
        self.win.as_deref()
    }

    pub(crate) fn read(&mut self, printed: &[u8]) -> Option<Ending> {
        let mut ending = None;
        for &byte in printed {
            let is_text = (b' '..=b'~').contains(&byte);
            if is_text && self.sentence.len() < LONGEST {
                self.sentence.push(byte.into());
            }
            if !is_text || byte == b'.' {
                ending = self.end_sentence().or(ending);
                self.sentence.clear();
            }
        }
        ending
    }

    fn end_sentence(&mut self) -> Option<Ending> {
        let find = |markers: &[String]| markers.iter().find_map(|it| self.sentence.find(it));
        let won = find(&self.endings.won);
        let result = self.sentence[won.or(find(&self.endings.lost))?..].trim_end();
        let number = |(_, rest): (&str, &str)| {
            let mut numbers = rest.split(|character: char| !character.is_ascii_digit());
            numbers.next()?.parse().ok()
        };
        self.win = won.map(|_| result.into());
        Some(Ending {
            is_won: won.is_some(),
            guesses: None,
            puzzle: result.split_once("Puzzle ").and_then(number),
        })
    }
}
