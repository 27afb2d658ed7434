//! A game's `card.json`, which `docs/stored-formats.md` describes.

use std::collections::BTreeMap;

use kim1_board::{Display, Key};
use kim1_programs::Bundled;
use serde::Deserialize;

const DIGIT_SHAPES: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rules {
    pub puzzles: Option<Puzzles>,
    pub leds: Option<Leds>,
    pub endings: Option<Endings>,
}

impl Rules {
    pub(super) fn of(program: &Bundled) -> Rules {
        serde_json::from_str(program.card).expect("the tests read every card")
    }
}

#[derive(Deserialize)]
pub(super) struct Puzzles {
    pub count: u32,
    #[serde(flatten)]
    pub entry: Entry,
}

/// How a puzzle's number goes in after GO. `{}` stands for its digits.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Entry {
    Keys(String),
    Type(String),
}

/// The words with which a game on the teletype begins to print its result.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Endings {
    pub won: Vec<String>,
    pub lost: Vec<String>,
}

/// How to read a word game that shows five letters and a count of misses.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Leds {
    pub(super) letters: BTreeMap<char, (Keys, Shape)>,
    pub(super) commands: BTreeMap<String, Command>,
    /// What stands for a letter that is not typed yet, one that earned no hint, and a shift.
    pub(super) blank: Shape,
    pub(super) absent: Shape,
    pub(super) shifted: Option<Shape>,
    /// The sixth digit for no misses, one, and so on.
    pub(super) misses: Picture,
    pub(super) title: Option<Picture>,
    pub(super) refused: Option<Picture>,
    pub(super) number: Option<Picture>,
    /// Its digit is the count of misses.
    pub(super) won: Picture,
    /// Whether misplaced letters blink, beginning dark.
    pub(super) marks_misplaced: bool,
    pub(super) advice: Advice,
}

/// What to do next, at each point of a game.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Advice {
    pub title: String,
    pub guessing: String,
    pub refused: String,
    pub looking: String,
    pub number: String,
    pub over: String,
}

/// What a key does that is no letter. A game with no key to send takes a guess at its fifth letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Command {
    Wipe,
    RubOut,
    Send,
    Shift,
    LookBack,
    Number,
}

impl Leds {
    /// The keys that type a capital, if the game has it.
    pub(crate) fn keys_for(&self, letter: char) -> Option<&[Key]> {
        Some(&self.letters.get(&letter)?.0.0)
    }

    /// The key for a command, which is GO if that is one of several.
    pub(crate) fn key_for(&self, wanted: Command) -> Option<Key> {
        let mut keys = [Key::Go].into_iter().chain(Key::ALL);
        keys.find(|&key| self.command(key) == Some(wanted))
    }

    /// The game's letters, in order.
    pub(crate) fn alphabet(&self) -> impl Iterator<Item = char> {
        self.letters.keys().copied()
    }

    pub(super) fn command(&self, key: Key) -> Option<Command> {
        self.commands.get(key.legend()).copied()
    }

    /// The letter that a key types. The shift key changes only those that have a second.
    pub(super) fn letter(&self, key: Key, is_shifted: bool) -> Option<char> {
        let typed_by = |count: usize| {
            let is_it = |keys: &[Key]| keys.len() == count && keys.last() == Some(&key);
            (self.alphabet()).find(|&letter| self.keys_for(letter).is_some_and(is_it))
        };
        typed_by(2).filter(|_| is_shifted).or_else(|| typed_by(1))
    }

    pub(super) fn letter_shown(&self, segments: u8) -> Option<char> {
        let mut letters = self.letters.iter();
        letters.find(|it| it.1.1.0 == segments).map(|it| *it.0)
    }

    pub(super) fn misses_shown(&self, segments: u8) -> Option<usize> {
        let mut places = self.misses.0.iter();
        places.position(|place| *place == Place::Shape(segments))
    }
}

/// Keys by their legends, with spaces between.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Keys(Vec<Key>);

impl TryFrom<String> for Keys {
    type Error = String;

    fn try_from(legends: String) -> Result<Keys, String> {
        let keys: Option<_> = legends.split(' ').map(Key::from_legend).collect();
        keys.map(Keys).ok_or(format!("{legends:?} are not keys"))
    }
}

/// A digit's segments in hex, with `a` as bit 0.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Shape(pub u8);

impl TryFrom<String> for Shape {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<Shape, Self::Error> {
        u8::from_str_radix(&hex, 16).map(Shape)
    }
}

/// Shapes with spaces between, of which `##` is any decimal digit and `..` is anything.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Picture(Vec<Place>);

#[derive(PartialEq)]
enum Place {
    Shape(u8),
    Digit,
    Anything,
}

impl TryFrom<String> for Picture {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Picture, Self::Error> {
        let place = |word| match word {
            "##" => Ok(Place::Digit),
            ".." => Ok(Place::Anything),
            hex => u8::from_str_radix(hex, 16).map(Place::Shape),
        };
        text.split(' ')
            .map(place)
            .collect::<Result<_, _>>()
            .map(Picture)
    }
}

impl Picture {
    /// If the LEDs show this, the number that its digits make.
    pub(super) fn read(&self, shown: Display) -> Option<u32> {
        let mut places = self.0.iter().zip(shown.0);
        places.try_fold(0, |number, (place, segments)| match place {
            Place::Shape(shape) => (*shape == segments).then_some(number),
            Place::Digit => {
                let digit = DIGIT_SHAPES.iter().position(|&shape| shape == segments)?;
                Some(10 * number + digit as u32)
            }
            Place::Anything => Some(number),
        })
    }
}
