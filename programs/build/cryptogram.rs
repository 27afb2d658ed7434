//! The phrases that are built into the cryptograms.

use crate::packs::Pack;
use crate::packs::phrase::{self, Flaw};
use crate::{Result, list};

const MOST_PHRASES: usize = 64;

/// How many phrases there are, then each after a count of its bytes.
pub(crate) fn phrases() -> Result<Vec<u8>> {
    let phrases = read("cryptogram/phrases.txt", |_| true)?;
    let mut bytes = vec![phrases.len() as u8];
    bytes.extend(phrases.iter().flat_map(|text| phrase::counted(text)));
    Ok(bytes)
}

/// The small game's phrases, end to end. It has no room to unpack punctuation.
pub(crate) fn phrases_1k() -> Result<Vec<u8>> {
    let phrases = read("cryptogram-1k/phrases.txt", |c| {
        matches!(c, ' ' | 'A'..='Z')
    })?;
    Ok(Vec::from_iter(
        phrases.iter().flat_map(|text| phrase::packed(text)),
    ))
}

/// The pack that the screen game starts with. All are made, so that a bad line stops the build.
pub(crate) fn first_pack() -> Vec<u8> {
    Vec::from_iter(Pack::supplied()).remove(0).bytes
}

fn read(path: &str, allowed: fn(char) -> bool) -> Result<Vec<String>> {
    let mut count = 0;
    let phrases = list::read(path, |line| {
        count += 1;
        if count > MOST_PHRASES {
            return Err(format!("there is room for only {MOST_PHRASES} phrases"));
        }
        let phrase = phrase::checked(line).map_err(|flaw| flaw.to_string())?;
        match phrase.chars().find(|&c| !allowed(c)) {
            Some(c) => Err(Flaw::Unprintable(c).to_string()),
            None => Ok(phrase),
        }
    })?;
    if phrases.is_empty() {
        return Err(format!("{path}: there are no phrases").into());
    }
    Ok(phrases)
}
