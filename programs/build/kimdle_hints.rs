//! KIMdle's words again, as `look_up` in the hinted game's source unpacks them.

use std::collections::BTreeSet;

use crate::bits::Bits;
use crate::{Result, kimdle, list};

const LIST: &str = "kimdle/words.txt";

/// The hex digits in the order of the source's `alphabet`.
const ALPHABET: [u8; 9] = [0x5, 0xE, 0xD, 0x0, 0xA, 0x1, 0xF, 0xC, 0xB];

/// A count, then each word as the number of letters that it shares with the last, and the rest.
pub(crate) fn words() -> Result<Vec<u8>> {
    let words = BTreeSet::from_iter(list::read(LIST, kimdle::hex_word)?);
    let count = u8::try_from(words.len()).ok().filter(|&count| count > 0);
    let mut bits = Bits::default();
    bits.push(count.ok_or(format!("{LIST}: no words, or too many"))?, 8);
    let mut last: &[u8] = &[];
    for word in &words {
        let shared = last.iter().zip(word).take_while(|(a, b)| a == b).count();
        let place = |letter| ALPHABET.iter().take_while(|&other| other != letter).count();
        for number in [shared].into_iter().chain(word[shared..].iter().map(place)) {
            (0..number).for_each(|_| bits.push(1, 1));
            bits.push(0, 1);
        }
        last = word;
    }
    Ok(bits.into_bytes())
}
