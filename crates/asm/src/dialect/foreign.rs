//! Dialects that we know by sight, and don't read.

use crate::lexer::{Kind, Token};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Foreign {
    /// What a source is said to be written for.
    pub(crate) title: &'static str,
    /// The word that a user might try to choose it by.
    name: &'static str,
    /// What its statements begin with, and none of ours.
    words: &'static [&'static str],
}

#[rustfmt::skip]
pub(super) static FOREIGN: [Foreign; 9] = [
    Foreign { title: "ACME", name: "acme", words: &[
        "!8", "!08", "!16", "!addr", "!align", "!bin", "!binary", "!by", "!byte", "!cpu", "!fill", "!for", "!if",
        "!ifdef", "!macro", "!pet", "!pseudopc", "!raw", "!scr", "!set", "!source", "!src", "!text", "!to", "!tx",
        "!wo", "!word", "!zn", "!zone"] },
    Foreign { title: "an assembler that calls the current address `**`", name: "**", words: &[".output"] },
    Foreign { title: "an assembler that has `@` labels, with `@F` and `@B`", name: "@", words: &["@", ".files"] },
    Foreign { title: "dasm", name: "dasm", words: &[
        "processor", "dc.b", "dc.w", "ds.b", "ds.w", "seg.u", "subroutine", "rorg"] },
    Foreign { title: "SB-Assembler", name: "sbasm", words: &[
        ".cr", ".or", ".tf", ".lf", ".en", ".eq", ".da", ".hs", ".bs", ".az"] },
    Foreign { title: "Kick Assembler", name: "kickass", words: &[".pc", ".label", ".eval"] },
    Foreign { title: "Merlin", name: "merlin", words: &["dfb", "ddb", "dci", "lup", "dend"] },
    Foreign { title: "Ophis", name: "ophis", words: &[".alias", ".advance", ".checkpc", ".require", ".scend"] },
    Foreign { title: "WLA DX", name: "wla", words: &[".memorymap", ".rombankmap", ".ramsection"] },
];

pub(super) static ACME: &Foreign = &FOREIGN[0];
pub(super) static DOUBLE_STAR: &Foreign = &FOREIGN[1];

/// The assembler that a word names, if it is one of these.
pub(crate) fn foreign_named(word: &str) -> Option<&'static str> {
    let is_named = |foreign: &&Foreign| foreign.name.eq_ignore_ascii_case(word);
    FOREIGN.iter().find(is_named).map(|foreign| foreign.title)
}

/// The dialect whose word some tokens begin with, and how many tokens that word is.
pub(super) fn recognise(tokens: &[Token]) -> Option<(&'static Foreign, usize)> {
    let first = tokens.first()?;
    let second = tokens.get(1);
    if second.is_some_and(|next| next.is_any(&[":", "=", ":="]) && first.kind == Kind::Name) {
        return None;
    }
    let joined = second.filter(|next| next.gap == 0);
    let length = |word: &str| {
        let (head, tail) = word.split_at_checked(first.text.len())?;
        match joined {
            _ if !first.is(head) => None,
            _ if tail.is_empty() => Some(1),
            Some(next) if next.is(tail) => Some(2),
            _ => None,
        }
    };
    FOREIGN.iter().find_map(|foreign| {
        let length = foreign.words.iter().find_map(|word| length(word))?;
        Some((foreign, length))
    })
}

/// Whether a line is `** = $0200`, which our dialects would skip as a comment.
pub(super) fn is_double_star(line: &[Token]) -> bool {
    matches!(line, [one, two, equals, value, ..]
        if one.is("*") && two.is("*") && two.gap == 0 && equals.is("=")
            && (matches!(value.kind, Kind::Number(_)) || value.kind == Kind::Name && line.len() == 4))
}
