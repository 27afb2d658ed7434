//! Scrabble Club, through its keys, clicks and screen.

mod cassette;
mod computer;
mod entry;
mod seat;
mod timing;
mod words;

use std::sync::LazyLock;

use super::model::{self, Words, words_in};

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let more = words_in(include_str!("../../../scrabble-club/more-words.txt"));
    &*model::WORDS | &more
});

static EASY_WORDS: LazyLock<Words> =
    LazyLock::new(|| words_in(include_str!("../../../scrabble-club/easy-words.txt")));
