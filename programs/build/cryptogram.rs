//! The phrases of both cryptograms, in the codes that `puzzle.inc` names.

use std::ops::RangeInclusive;

use crate::bits::Bits;
use crate::{Result, list};

const LENGTHS: RangeInclusive<usize> = 20..=75;
const MOST_PHRASES: usize = 64;

const CODE_BITS: u32 = 5;
const END_CODE: u8 = 0;
const SPACE_CODE: u8 = 27;
const OTHER_CODE: u8 = 28;
const OTHER_BITS: u32 = 6;

/// How many phrases there are, then each after a count of its bytes.
pub(crate) fn phrases() -> Result<Vec<u8>> {
    let phrases = read("cryptogram/phrases.txt", |c| matches!(c, ' '..='_'))?;
    let mut bytes = vec![phrases.len() as u8];
    for phrase in phrases {
        bytes.push(phrase.len() as u8);
        bytes.extend(phrase);
    }
    Ok(bytes)
}

/// The small game's phrases, end to end. It has no room to unpack punctuation.
pub(crate) fn phrases_1k() -> Result<Vec<u8>> {
    let phrases = read("cryptogram-1k/phrases.txt", |c| {
        matches!(c, ' ' | 'A'..='Z')
    })?;
    Ok(phrases.concat())
}

fn read(path: &str, allowed: fn(char) -> bool) -> Result<Vec<Vec<u8>>> {
    let mut count = 0;
    let phrases = list::read(path, |line| {
        count += 1;
        if count > MOST_PHRASES {
            return Err(format!("there is room for only {MOST_PHRASES} phrases"));
        }
        checked(line, allowed).map(|phrase| packed(&phrase))
    })?;
    if phrases.is_empty() {
        return Err(format!("{path}: there are no phrases").into());
    }
    Ok(phrases)
}

/// A line as the teletype will print it.
fn checked(line: &str, allowed: fn(char) -> bool) -> std::result::Result<String, String> {
    // Word processors put these in unasked.
    let plain = |c: char| match c {
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201C}' | '\u{201D}' => '"',
        '\u{2013}' | '\u{2014}' => '-',
        '\u{A0}' => ' ',
        _ => c.to_ascii_uppercase(),
    };
    let phrase: String = line.chars().map(plain).collect();
    if let Some(c) = phrase.chars().find(|&c| !allowed(c)) {
        return Err(format!("this game can't print {c:?}"));
    }
    if !LENGTHS.contains(&phrase.len()) {
        let (length, least, most) = (phrase.len(), LENGTHS.start(), LENGTHS.end());
        return Err(format!(
            "the phrase has {length} characters, and must have {least} to {most}"
        ));
    }
    if !phrase.contains(|c: char| c.is_ascii_uppercase() && !"AEIOU".contains(c)) {
        return Err("the phrase has no consonant to solve".into());
    }
    Ok(phrase)
}

fn packed(phrase: &str) -> Vec<u8> {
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
