//! What is written on the card that lies beside the board.

use kim1_programs::Bundled;

use super::bundled::every_bundled;
use crate::wrap::wrap;

/// How wide a card is.
const COLUMNS: usize = 60;

/// A program's title and how to play it, whether it is bundled or only known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    /// Who wrote it, unless it is our own or nobody knows.
    pub author: Option<&'static str>,
    /// All of the card, in lines of at most 60 columns. The first is the title.
    pub text: &'static str,
    /// Its name, if it is bundled. Only then does the card say what its keys and pictures mean.
    pub bundled: Option<&'static str>,
}

impl Card {
    /// The card of the bundled program that begins with the bytes in some memory, as it does when
    /// it has been exported and opened as a file.
    pub(crate) fn of_bundled(byte_at: impl Fn(u16) -> Option<u8>) -> Option<Card> {
        const TELLING: usize = 256;
        let is_there = |bundled: &&Bundled| {
            let (first, bytes) = bundled.segments[0];
            let mut beginning = (first..=0xFFFF).zip(bytes).take(TELLING);
            beginning.all(|(address, &byte)| byte_at(address) == Some(byte))
        };
        every_bundled().find(is_there).map(Card::from)
    }

    pub(super) fn is_of_example(&self) -> bool {
        (kim1_programs::EXAMPLES.iter()).any(|example| self.bundled == Some(example.name))
    }

    /// What the program is called.
    pub fn title(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default()
    }
}

impl From<&'static Bundled> for Card {
    fn from(bundled: &'static Bundled) -> Card {
        Card {
            author: None,
            text: bundled.manual,
            bundled: Some(bundled.name),
        }
    }
}

/// Lays paragraphs out as the text of a card.
pub(super) fn lay_out(paragraphs: impl Iterator<Item = String>) -> String {
    let wrapped = |paragraph: String| wrap(&paragraph, COLUMNS).join("\n");
    paragraphs.map(wrapped).collect::<Vec<_>>().join("\n\n")
}
