//! Text that was laid out for 60 columns, as paragraphs that a page can fill to any width.

use serde::Serialize;
use tsify::Tsify;

/// A line that is shorter than this was ended on purpose.
const FULL_LINE: usize = 42;

/// A paragraph, or an item of a list or table.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct Paragraph {
    /// What hangs to its left, with the spaces after it: an item's number, or a key.
    label: String,
    text: String,
    /// Whether a blank line comes before it.
    apart: bool,
    is_heading: bool,
}

impl Paragraph {
    /// A row of a table or, with no label, a heading between rows.
    pub(crate) fn row(label: &str, text: &str, width: usize) -> Paragraph {
        Paragraph {
            label: format!("{label:width$}  "),
            text: text.into(),
            apart: false,
            is_heading: label.is_empty(),
        }
    }
}

pub(crate) fn paragraphs(text: &str) -> Vec<Paragraph> {
    let (mut all, mut before) = (Vec::<Paragraph>::new(), "");
    for line in text.lines().map(str::trim_end) {
        let (label, rest) = split(line);
        let goes_on = before.chars().count() >= FULL_LINE && label.trim().is_empty();
        match all.last_mut() {
            _ if line.is_empty() => {}
            Some(last) if goes_on && last.label.len() == label.len() => {
                last.text += &format!(" {rest}");
            }
            _ => all.push(Paragraph {
                label: label.into(),
                text: rest.into(),
                apart: before.is_empty(),
                is_heading: false,
            }),
        }
        before = line;
    }
    all
}

/// A line's indent and label, and the rest.
fn split(line: &str) -> (&str, &str) {
    let words = line.trim_start();
    let is_marker = |word: &str| {
        let number = word.strip_suffix('.');
        word == "-" || number.is_some_and(|n| n.len() == 1 && n.parse::<u8>().is_ok())
    };
    let item = words.split_once(' ').filter(|(first, _)| is_marker(first));
    let row = words.split_once("  ").filter(|(first, _)| first.len() < 20);
    let rest = row.or(item).map_or(words, |(_, rest)| rest.trim_start());
    line.split_at(line.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_lines_are_joined_and_items_are_not() {
        let text = "Guess a five-letter word in six tries. The letters are A to\nF.\n\n\
            1. Letters in the right place stay. The rest turn back to\n   8.\n\
            2. Short.\n   Apart.\n\
            H       lists words that your rack makes; again for more\nCtrl-L  draws it again\n";
        let shown = |it: Paragraph| format!("{}|{}", it.label, it.text);
        assert_eq!(
            Vec::from_iter(paragraphs(text).into_iter().map(shown)),
            [
                "|Guess a five-letter word in six tries. The letters are A to F.",
                "1. |Letters in the right place stay. The rest turn back to 8.",
                "2. |Short.",
                "   |Apart.",
                "H       |lists words that your rack makes; again for more",
                "Ctrl-L  |draws it again",
            ]
        );
    }
}
