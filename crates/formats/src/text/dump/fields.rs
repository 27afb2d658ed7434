//! The parts of a listing's line, after any line number.

use super::bytes::Bytes;
use super::line::{Address, Line, MARGIN};
use super::source::{Statement, instruction_length};
use super::words::{first_word, is_pair};
use crate::text::{is_hex, is_nearly_hex, quote};

pub(super) struct Fields<'a> {
    pub(super) address: Option<Address>,
    /// How much space follows the address.
    pub(super) lead: usize,
    /// The words that may be bytes.
    bytes: Vec<&'a str>,
    /// The first word after them.
    pub(super) next_word: &'a str,
    /// Whether that is in a column of its own.
    pub(super) is_set_apart: bool,
    label: Option<&'a str>,
    pub(super) statement: Option<Statement>,
}

impl<'a> Fields<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let text = text.trim_start_matches(MARGIN);
        let (first, rest) = split_word(text);
        match address(first) {
            Some(address) => Self::after(Some(address), rest),
            None => Self::after(None, text),
        }
    }

    /// Reads what follows the address.
    pub(super) fn after(address: Option<Address>, mut rest: &'a str) -> Self {
        let lead = gap(rest);
        // Bytes are evenly spaced, and hardly further from each other than from their address.
        let mut widest_gap = lead.max(2);
        let mut bytes = Vec::new();
        if let (word, after) = split_word(rest)
            && is_run(word)
        {
            (bytes, rest, widest_gap) = (vec![word], after, 1);
        } else {
            while let (word, after) = split_word(rest)
                && is_byte(word)
                && gap(rest) <= widest_gap
            {
                bytes.push(word);
                if bytes.len() == 2 {
                    widest_gap = gap(rest);
                }
                rest = after;
            }
        }

        let is_set_apart = gap(rest) > widest_gap;
        let mut source = rest
            .split(is_space)
            .filter(|word| !word.is_empty())
            .peekable();
        let next_word = source.peek().copied().unwrap_or("");
        source.next_if(|word| is_set_apart && is_count(word));
        let label = source.next_if(|word| Statement::of(word).is_none());
        let is_name = |word: &str| !is_comment(word) && !word.starts_with(char::is_numeric);
        let statement = source.next().filter(|_| label.is_none_or(is_name));
        Self {
            address,
            lead,
            bytes,
            next_word,
            is_set_apart,
            label,
            statement: statement.and_then(Statement::of),
        }
    }

    /// How many bytes there are.
    pub(super) fn count(&self) -> usize {
        self.bytes.iter().map(|word| word.len() / 2).sum()
    }

    pub(super) fn is_packed(&self) -> bool {
        self.count() > self.bytes.len()
    }

    pub(super) fn has_no_source(&self) -> bool {
        self.next_word.is_empty() || is_comment(self.next_word)
    }

    /// Whether all that there is could be a name, such as `A1` or `FACE`.
    pub(super) fn may_be_lone_label(&self) -> bool {
        matches!(self.bytes[..], [word] if word.starts_with(char::is_alphabetic))
            && self.has_no_source()
    }

    /// Whether the source shows that the bytes are all there, and that nothing else is among them.
    pub(super) fn is_vouched_for(&self, in_packed_listing: bool) -> bool {
        let Some(opcode) = self.opcode() else {
            return false;
        };
        let is_label_clear = self.is_set_apart || !self.label.is_some_and(is_garbled_bytes);
        match self.statement {
            Some(Statement::Instruction) => self.count() == instruction_length(opcode),
            // Where bytes are spaced, four digits are a word, whose byte order is unknown.
            Some(Statement::Data) => is_label_clear && (in_packed_listing || !self.is_packed()),
            // Micro-ADE's directive for a byte is `=`.
            Some(Statement::Equate) => is_label_clear && self.count() == 1,
            None => false,
        }
    }

    /// Why the source doesn't vouch for the bytes.
    pub(super) fn fault(&self) -> String {
        match (self.statement, self.opcode()) {
            _ if is_garbled_bytes(self.next_word) => {
                format!("{} is not a hex byte", quote(self.next_word))
            }
            (Some(Statement::Instruction), Some(opcode)) => format!(
                "the instruction {opcode:02X} has a length of {}, not {}",
                instruction_length(opcode),
                self.count()
            ),
            (Some(Statement::Data), _) if self.is_packed() => {
                format!("can't tell the byte order of {}", quote(self.bytes[0]))
            }
            _ => "can't tell where the bytes end and the source begins".into(),
        }
    }

    pub(super) fn into_line(self) -> Line {
        Line::Bytes(self.address, Bytes::of_run(&self.bytes.concat()))
    }

    fn opcode(&self) -> Option<u8> {
        u8::from_str_radix(&self.bytes.first()?[..2], 16).ok()
    }
}

/// Reads `0200`, `$0200:`, `0200-`, or `C:0200` with the letter of a segment.
pub(super) fn address(word: &str) -> Option<Address> {
    let word = word.trim_end_matches([':', '-']);
    let digits = match word.split_once(':') {
        Some((segment, digits)) if segment.len() == 1 => digits,
        _ => word.trim_start_matches('$'),
    };
    let value = u16::from_str_radix(digits, 16).ok()?;
    ([4, 6].contains(&digits.len()) && is_hex(digits)).then_some(Address {
        value: value.into(),
        digits: digits.len(),
        is_marked: true,
    })
}

/// The first word of a text, and the rest.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = &text[gap(text)..];
    text.split_at(text.find(is_space).unwrap_or(text.len()))
}

/// How much space a text begins with.
fn gap(text: &str) -> usize {
    text.len() - text.trim_start_matches(is_space).len()
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == ','
}

pub(super) fn is_byte(word: &str) -> bool {
    word.len() == 2 && is_hex(word)
}

/// Whether a word is several bytes without spaces.
pub(super) fn is_run(word: &str) -> bool {
    word.len() > 2 && word.len().is_multiple_of(2) && is_hex(word)
}

/// Whether a word could be bytes with a slip in them.
pub(super) fn is_garbled_bytes(word: &str) -> bool {
    let is_short = word.len() <= 2 && word.contains(char::is_alphanumeric);
    let has_one_slip = word.matches(|c: char| !c.is_ascii_hexdigit()).count() == 1
        && word.matches(char::is_numeric).count() >= 2;
    is_short
        || has_one_slip
        || is_pair(first_word(word))
        || word.starts_with(char::is_numeric)
        || is_nearly_hex(word)
}

/// Whether a word is a line number, or cycles such as `4+`.
fn is_count(word: &str) -> bool {
    word.trim_end_matches(['+', '*']).parse::<u32>().is_ok()
}

fn is_comment(word: &str) -> bool {
    word.starts_with([';', '#', '/'])
}
