//! The formats that are text.
//!
//! [`clean`] undoes whatever editors and terminals did to a file. What is left is records or dump
//! lines among prose, and the hard part is to tell prose from a damaged line. When in doubt the
//! readers refuse: a user can delete a line, but would never notice a missing one.

pub(crate) mod clean;
pub(crate) mod dump;
pub(crate) mod ihex;
pub(crate) mod page;
pub(crate) mod ptp;
pub(crate) mod punched;
pub(crate) mod records;
pub(crate) mod srec;

fn is_hex(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_hexdigit())
}

/// Whether text is hex but for a few slips, such as the letter O for a zero.
fn is_nearly_hex(text: &str) -> bool {
    let characters = || text.chars().filter(|c| !c.is_whitespace());
    let slips = characters()
        .filter(|&c| !c.is_ascii_hexdigit() && !is_mistaken_digit(c))
        .count();
    text.contains(|c: char| c.is_ascii_digit()) && slips * 8 <= characters().count()
}

/// Whether text has a word in it that can't be mistyped hex, as all prose does.
fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| {
        let letters = || word.chars().filter(|c| c.is_alphabetic());
        let unlike_hex = letters().any(|c| !c.is_ascii_hexdigit() && !is_mistaken_digit(c));
        let is_lettered = letters().count() >= 3 && !is_nearly_hex(word);
        unlike_hex && is_lettered || ["ID", "by", "of", "to", "at"].contains(&word)
    })
}

/// Typists and OCR put these for 0 and 1.
fn is_mistaken_digit(c: char) -> bool {
    matches!(c, 'O' | 'o' | 'I' | 'l')
}

fn longest_hex_run(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_hexdigit())
        .map(str::len)
        .max()
        .unwrap_or(0)
}

/// A piece of the user's text for a message: short, and with nothing that a terminal would act on.
fn quote(text: &str) -> String {
    const LONGEST: usize = 16;
    let shown: String = text.chars().take(LONGEST).collect();
    format!(
        "{shown:?}{}",
        if shown.len() < text.len() { "..." } else { "" }
    )
}
