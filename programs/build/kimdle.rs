//! KIMdle's words, as `pick_word` in its source unpacks them.

use crate::{Result, list};

const SCRAMBLE: u8 = 0xA5;

/// Three bytes a word, each XORed with its offset and with `SCRAMBLE`.
pub(crate) fn words() -> Result<Vec<u8>> {
    let words = list::read("kimdle/words.txt", hex_word)?;
    let plain = words
        .into_iter()
        .flat_map(|[a, b, c, d, e]| [a << 4 | b, c << 4 | d, e << 4]);
    Ok(plain
        .enumerate()
        .map(|(offset, byte)| byte ^ offset as u8 ^ SCRAMBLE)
        .collect())
}

/// The five hex digits that spell a word.
pub(crate) fn hex_word(word: &str) -> std::result::Result<[u8; 5], String> {
    let digit = |letter: char| match letter.to_ascii_lowercase() {
        'o' => Some(0),
        'i' => Some(1),
        's' => Some(5),
        letter @ 'a'..='f' => Some(letter as u8 - b'a' + 10),
        _ => None,
    };
    let digits = word.chars().map(digit).collect::<Option<Vec<u8>>>();
    let digits = digits.and_then(|digits| digits.try_into().ok());
    digits.ok_or_else(|| format!("{word:?} is not five letters from A-F, I, O and S"))
}
