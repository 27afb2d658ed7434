//! One phrase of a cryptogram, in the codes that `puzzle.inc` names.

use std::ops::RangeInclusive;

use crate::bits::Bits;

const LENGTHS: RangeInclusive<usize> = 20..=75;

const CODE_BITS: u32 = 5;
const END_CODE: u8 = 0;
const SPACE_CODE: u8 = 27;
const OTHER_CODE: u8 = 28;
const OTHER_BITS: u32 = 6;

/// The characters that the games' tables cover.
const PRINTABLE: RangeInclusive<char> = ' '..='_';

/// Why a line won't do as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// It has this character.
    #[error("the game can't print {0:?}")]
    Unprintable(char),
    /// It has this many.
    #[error("the phrase's length is {0}, and must be {least} to {most}", least = LENGTHS.start(), most = LENGTHS.end())]
    Length(usize),
    /// With the vowels given, there would be nothing to solve.
    #[error("the phrase has no consonant to solve")]
    NoConsonant,
}

/// A line as the teletype will print it.
pub(crate) fn checked(line: &str) -> Result<String, Flaw> {
    let words: Vec<&str> = line.split_whitespace().collect();
    // Word processors put these in unasked.
    let phrase = (words.join(" ").to_ascii_uppercase())
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"")
        .replace(['–', '—'], "-")
        .replace('…', "...");
    if let Some(c) = phrase.chars().find(|c| !PRINTABLE.contains(c)) {
        return Err(Flaw::Unprintable(c));
    }
    if !LENGTHS.contains(&phrase.len()) {
        return Err(Flaw::Length(phrase.len()));
    }
    if !phrase.contains(|c: char| c.is_ascii_uppercase() && !"AEIOU".contains(c)) {
        return Err(Flaw::NoConsonant);
    }
    Ok(phrase)
}

/// The codes of a phrase that has been checked.
pub(crate) fn packed(phrase: &str) -> Vec<u8> {
    let mut bits = Bits::default();
    for byte in phrase.bytes() {
        match byte {
            b'A'..=b'Z' => bits.push(byte - b'@', CODE_BITS),
            b' ' => bits.push(SPACE_CODE, CODE_BITS),
            _ => {
                bits.push(OTHER_CODE, CODE_BITS);
                bits.push(byte - b' ', OTHER_BITS);
            }
        }
    }
    bits.push(END_CODE, CODE_BITS);
    bits.into_bytes()
}

/// The same after a count of their bytes, as `unpack_phrase` wants them.
pub(crate) fn counted(phrase: &str) -> Vec<u8> {
    let codes = packed(phrase);
    [vec![codes.len() as u8], codes].concat()
}
