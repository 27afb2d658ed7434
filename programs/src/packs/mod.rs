//! Packs of phrases for `cryptogram-screen`. The build uses this module too.
//!
//! `docs/stored-formats.md` gives the format, which every later release must go on reading.

pub(crate) mod phrase;

use std::ops::RangeInclusive;
use std::str::FromStr;

use crc::{CRC_16_IBM_3740, Crc};
pub use phrase::Flaw;

/// The program that reads packs.
pub const GAME: &str = "cryptogram-screen";

/// Where it keeps one.
pub const ADDRESS: u16 = 0x1100;

const SIZE: usize = 768;
const MAGIC: &[u8] = b"QUIP";
const VERSION: u8 = 1;
const TITLE_SIZE: usize = 16;
const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_3740);

/// The bytes for phrases, after the magic, version, first number, count and title, and before the CRC.
const ROOM: usize = SIZE - (MAGIC.len() + 1 + 2 + 1 + TITLE_SIZE) - 2;

const MOST_PHRASES: u16 = 20;
const FIRST_TAPE_ID: u8 = 0xC1;

/// The game takes numbers of three digits.
const SLOTS: u16 = 999 / MOST_PHRASES;

macro_rules! supplied {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../cryptogram-screen/packs/", $name, ".txt")))),*]
    };
}

/// The name and text of each pack that comes with the game. Their order gives the puzzles their
/// numbers, so it never changes.
const SUPPLIED: [(&str, &str); 10] = supplied![
    "at-home",
    "in-the-kitchen",
    "in-the-garden",
    "animals",
    "on-the-move",
    "at-the-bench",
    "the-weather",
    "work-and-school",
    "books-and-music",
    "second-thoughts"
];

/// A pack's place in the numbering, from 0. Each has twenty numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u16);

impl Slot {
    /// The first that the supplied packs leave free.
    pub const FIRST_FREE: Slot = Slot(SUPPLIED.len() as u16);

    fn first(self) -> u16 {
        self.0 * MOST_PHRASES + 1
    }
}

/// A number that is not the first of a free slot.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "a pack of your own begins at {}, {} and so on up to {}",
    Slot::FIRST_FREE.first(),
    Slot::FIRST_FREE.first() + MOST_PHRASES,
    Slot(SLOTS - 1).first()
)]
pub struct NotFree;

impl FromStr for Slot {
    type Err = NotFree;

    /// The free slot whose first puzzle has this number.
    fn from_str(number: &str) -> Result<Slot, NotFree> {
        let mut free = (Slot::FIRST_FREE.0..SLOTS).map(Slot);
        let slot = free.find(|slot| number.parse() == Ok(slot.first()));
        slot.ok_or(NotFree)
    }
}

/// Why a text won't make a pack. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// A line won't do as a phrase.
    #[error("line {0}: {1}")]
    Phrase(usize, Flaw),
    /// From this line on, there are too many.
    #[error("line {0}: a pack holds {MOST_PHRASES} phrases, so put the rest in another")]
    TooMany(usize),
    /// From this line on, there is no room.
    #[error("line {0}: the pack is full, so shorten some phrases or put the rest in another")]
    Full(usize),
    /// All its lines are blank or comments.
    #[error("there are no phrases")]
    Empty,
}

/// Up to twenty numbered phrases, as the game keeps them in memory.
#[derive(Clone, Debug)]
pub struct Pack {
    /// What it is called, as a file might be.
    pub name: String,
    /// Its puzzles.
    pub numbers: RangeInclusive<u16>,
    /// The ID by which the game looks for it on a cassette.
    pub tape_id: u8,
    /// All of it.
    pub bytes: Vec<u8>,
}

impl Pack {
    /// Packs a text that has a phrase on each line, but for blank ones and `#` comments. It is read
    /// only as far as the first phrase that there is no room for.
    pub fn new(name: &str, text: &str, slot: Slot) -> Result<Pack, Vec<Fault>> {
        let (mut count, mut phrases, mut faults) = (0, Vec::new(), Vec::new());
        let lines = (1..).zip(text.lines().map(str::trim));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            count += 1;
            if count > MOST_PHRASES {
                faults.push(Fault::TooMany(number));
                break;
            }
            match phrase::checked(line) {
                Ok(phrase) => phrases.extend(phrase::counted(&phrase)),
                Err(flaw) => faults.push(Fault::Phrase(number, flaw)),
            }
            if phrases.len() > ROOM {
                faults.push(Fault::Full(number));
                break;
            }
        }
        faults.extend((count == 0).then_some(Fault::Empty));
        if !faults.is_empty() {
            return Err(faults);
        }

        let mut bytes = [MAGIC, &[VERSION], &slot.first().to_le_bytes()].concat();
        bytes.push(count as u8);
        bytes.extend(title_of(name));
        phrases.resize(ROOM, 0);
        bytes.extend(phrases);
        bytes.extend(CRC.checksum(&bytes).to_be_bytes());
        Ok(Pack {
            name: name.into(),
            numbers: slot.first()..=slot.first() + count - 1,
            tape_id: FIRST_TAPE_ID + slot.0 as u8,
            bytes,
        })
    }

    /// Those that come with the game, in order. The first is part of it.
    pub fn supplied() -> impl Iterator<Item = Pack> {
        (0..).zip(SUPPLIED).map(|(place, (name, text))| {
            let pack = Pack::new(name, text, Slot(place));
            pack.unwrap_or_else(|faults| panic!("packs/{name}.txt, {}", faults[0]))
        })
    }
}

/// Whether some bytes begin as a pack does.
pub fn is_pack(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// Whether they are a pack that the game will accept.
pub fn is_whole(bytes: &[u8]) -> bool {
    let is_known = bytes.starts_with(&[MAGIC, &[VERSION]].concat());
    is_known && bytes.len() == SIZE && CRC.checksum(bytes) == 0
}

/// `At home` for `at-home`, cut or padded to size.
fn title_of(name: &str) -> impl Iterator<Item = u8> {
    let shown = |(place, c): (usize, char)| match c {
        '-' | '_' | ' ' => b' ',
        _ if !c.is_ascii_graphic() => b'?',
        _ if place == 0 => c.to_ascii_uppercase() as u8,
        _ => c as u8,
    };
    let title = name.chars().enumerate().map(shown);
    title.chain(std::iter::repeat(b' ')).take(TITLE_SIZE)
}
