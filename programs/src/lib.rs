//! Word games for the KIM-1, assembled at build time.
//!
//! Each is a 6502 program that would run on a real board with the original ROM. Its source, word
//! list and manual are in a folder of this package.
//!
//! ```
//! let kimdle = kim1_programs::ALL.iter().find(|program| program.name == "kimdle").unwrap();
//! let &[(address, bytes)] = kimdle.segments else { panic!("it is one block") };
//! assert_eq!(address, 0x0200);
//! assert!(bytes.len() <= 512);
//! ```

mod bits;
#[doc(hidden)]
pub mod packs;
mod sources;

use std::num::NonZeroU32;

/// A program, and what it needs.
#[derive(Debug)]
#[non_exhaustive]
pub struct Bundled {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// How to play: plain text of at most 60 columns by 30 lines.
    pub manual: &'static str,
    /// Each block of bytes with its address. Once released, a program keeps its bytes.
    pub segments: &'static [(u16, &'static [u8])],
    /// Where it begins.
    pub start: u16,
    /// The RAM that it needs.
    pub memory: Memory,
    /// The speed of its teletype, or `None` if it uses the keypad.
    pub baud: Option<NonZeroU32>,
    /// A script that follows the first GO and plays through all that it does.
    pub play_through: &'static str,
    /// What its keys and pictures mean, as JSON.
    #[doc(hidden)]
    pub card: &'static str,
}

/// A size of KIM-1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memory {
    /// The board's own 1K.
    Stock,
    /// 0000-13FF.
    FiveK,
    /// That, and everything from 2000 up.
    SixtyFourK,
}

/// The entry for the program whose files are in the folder of its name. A baud of 0 stands for
/// the keypad.
macro_rules! bundled {
    ($name:literal, $memory:ident, $baud:literal, $summary:literal) => {
        Bundled {
            name: $name,
            summary: $summary,
            manual: include_str!(concat!("../", $name, "/manual.txt")),
            segments: include!(concat!(env!("OUT_DIR"), "/", $name, "/segments.rs")),
            start: 0x0200,
            memory: Memory::$memory,
            baud: NonZeroU32::new($baud),
            play_through: include_str!(concat!("../", $name, "/play-through.txt")),
            card: include_str!(concat!("../", $name, "/card.json")),
        }
    };
}

/// Every program: the best version of each game, those that fit a stock KIM-1, and the rest. More
/// may be added anywhere in the list, so find one by its name.
#[rustfmt::skip]
pub const ALL: &[Bundled] = &[
    bundled!("kimdle-az", FiveK, 0, "Guess a word in six tries: all 26 letters, 2048 puzzles"),
    bundled!("cryptogram-screen", FiveK, 9600, "Break a coded phrase: 200 puzzles, hints, undo"),
    bundled!("scrabble-club", SixtyFourK, 9600, "Scrabble with a mouse, hints and three levels"),
    bundled!("kimdle", Stock, 0, "Guess a five-letter word in six tries"),
    bundled!("kimdle-hints", Stock, 0, "KIMdle with blinking hints, and only real words"),
    bundled!("cryptogram-1k", Stock, 9600, "The cryptogram in 512 bytes"),
    bundled!("scrabble-1k", Stock, 9600, "Keep the score of a real game of Scrabble"),
    bundled!("cryptogram", FiveK, 9600, "Break a coded phrase; saves to cassette"),
    bundled!("scrabble", SixtyFourK, 9600, "Scrabble against people or the computer"),
];

/// The entry for the example of this name. Its card is its source's opening comment.
macro_rules! example {
    ($name:literal, $baud:literal, $summary:literal) => {
        Bundled {
            name: $name,
            summary: $summary,
            manual: include_str!(concat!(env!("OUT_DIR"), "/", $name, "/manual.txt")),
            segments: include!(concat!(env!("OUT_DIR"), "/", $name, "/segments.rs")),
            start: 0x0200,
            memory: Memory::Stock,
            baud: NonZeroU32::new($baud),
            play_through: include_str!(concat!("../examples/", $name, ".txt")),
            card: "{}",
        }
    };
}

/// Short programs to read and change, the simplest first. They are not in [`ALL`], since some need
/// hardware that only their cards name.
#[doc(hidden)]
#[rustfmt::skip]
pub const EXAMPLES: &[Bundled] = &[
    example!("example-digits", 0, "Show a number with SCANDS"),
    example!("example-snake", 0, "Light any segments that you like"),
    example!("example-scroll", 0, "Scroll a message across the LEDs"),
    example!("example-keys", 0, "Read each key once"),
    example!("example-clock", 0, "Keep exact time with an interrupt"),
    example!("example-tune", 0, "Make notes on a loudspeaker"),
    example!("example-tty", 2400, "Read and print a line"),
    example!("example-lamps", 0, "Add two numbers on the user port"),
    example!("example-k1008", 0, "Plot dots on a K-1008 display"),
];

/// The notice of SCOWL, from which the word lists come.
pub const WORD_LIST_LICENSE: &str = include_str!("../SCOWL-COPYRIGHT");
