//! A dump without addresses. A lost line would shift all that follows it, so no text is left out
//! without a word to the user.

use super::line::Line;
use super::words::{count_pairs, first_word, is_pair, words};
use super::{Dump, unclear};
use crate::{Format, Loaded, Place, ReadError};

pub(super) fn read(dump: Dump, at: Option<u16>) -> Result<Loaded, ReadError> {
    let (mut all, mut start) = (Vec::new(), None);
    let (mut first, mut last) = (usize::MAX, 0);
    for (number, text, line) in dump.lines() {
        let place = Place::Line(number);
        match line {
            Line::Bytes(_, bytes) => {
                all.extend(bytes.values);
                (first, last) = (first.min(number), number);
            }
            Line::Run(address) => start = Some((place, address)),
            Line::Prose | Line::Doubtful(_) | Line::Comment => {}
            Line::Number(_) | Line::Repeat => return Err(unclear(place, text)),
            Line::Damaged(cause) => return Err(place.damaged(cause)),
        }
    }
    let mut loaded = Loaded::without_address(Format::Dump, &all, at)?;
    if let Some((place, address)) = start {
        loaded.start_at(place, address)?;
    }

    let mut has_prose_around = false;
    let is_prose = |line: &Line| matches!(line, Line::Prose | Line::Doubtful(_));
    for (number, text, _) in dump.lines().filter(|(.., line)| is_prose(line)) {
        let place = Place::Line(number);
        if !(first..last).contains(&number) {
            has_prose_around = true;
        } else if may_be_bytes(text) {
            return Err(unclear(place, text));
        } else {
            loaded.warn(format!("{place}: this text among the bytes was left out"));
        }
    }
    if has_prose_around {
        let notice = format!("the bytes are those of lines {first} to {last}; the rest is text");
        loaded.notices.push(notice);
    }
    Ok(loaded)
}

/// Among the bytes, only a label or a sentence is clearly something else.
fn may_be_bytes(text: &str) -> bool {
    match words(text).count() {
        1 => !text.ends_with(':'),
        2 | 3 => count_pairs(text) > 0,
        _ => is_pair(first_word(text)),
    }
}
