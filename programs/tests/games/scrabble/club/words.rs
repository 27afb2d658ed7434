//! The packed dictionary, read as `dictionary.s` describes it.

use std::collections::HashMap;

use super::model::{self, Words};
use super::{EASY_WORDS, WORDS};

const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/scrabble-club/words.bin"));
const NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/scrabble-club/words.inc"));

fn unpack(root: &str) -> Words {
    let definitions = NAMES.lines().filter_map(|line| line.split_once(" = $"));
    let names: HashMap<&str, usize> = definitions
        .map(|(name, value)| (name, usize::from_str_radix(value, 16).unwrap()))
        .collect();
    let byte = |address: usize| usize::from(PACKED[address - names["DICTIONARY"]]);
    let (labels, near) = (names["DICTIONARY"], names["NEAR"]);
    let (steps, common) = (labels + 256, labels + 512);
    let implied = common + 2 * (256 - near);
    let address = |low, gap| byte(low) + 256 * byte(low + gap);

    let mut words = Words::new();
    let mut edges = vec![(names[root], String::new())];
    while let Some((edge, before)) = edges.pop() {
        let code = byte(edge);
        let child = match code {
            _ if code < names["FOLLOWS_CODES"] => address(implied + code, names["WHOLE_CODES"]),
            _ if code < names["BYTE_CODES"] => edge + 1,
            _ if code >= names["ADDRESS_CODES"] => address(edge + 1, 1),
            _ if byte(edge + 1) < near => edge + 1 + byte(edge + 1),
            _ => address(common + byte(edge + 1) - near, 256 - near),
        };
        let label = byte(labels + code) as u8;
        let word = format!("{before}{}", char::from(b'@' + label % 32));
        words.extend((label >= 32).then(|| word.clone()));
        edges.extend((child != 0).then_some((child, word)));
        edges.extend((byte(steps + code) < 128).then_some((edge + byte(steps + code), before)));
    }
    words
}

#[test]
fn it_holds_the_lists_and_nothing_else() {
    let words = unpack("ROOT");
    assert!(words == *WORDS && words.is_superset(&model::WORDS));
    for word in ["QIS", "QAT", "ZEN", "ZAX", "AXE", "QOPH", "EW", "OK"] {
        assert!(words.contains(word), "{word}");
    }
    assert!(unpack("EASY_ROOT") == *EASY_WORDS);
    assert!(EASY_WORDS.iter().all(|word| word.len() <= 5));
}
