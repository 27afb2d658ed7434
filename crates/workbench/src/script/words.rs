//! Splits a line of script into commands, and those into words.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::path::PathBuf;
use std::str::Chars;

use kim1_asm::{Assembler, Cpu};
use kim1_board::{Charset, Cycles};
use kim1_formats::Image;

use crate::debug::{Location, Symbols};
use crate::notation::{self, shown};
use crate::printout;

/// Word processors turn the plain quotation mark into the other two.
const QUOTES: [char; 3] = ['"', '“', '”'];

/// A word as it was written, less its quotation marks.
#[derive(Clone, Debug)]
struct Word {
    text: String,
    quoted: bool,
}

/// The words of one command that have not been used yet.
pub(super) struct Words<'a> {
    words: VecDeque<Word>,
    /// The names that addresses may be written as.
    pub symbols: &'a Symbols,
}

pub(super) fn split<'a>(line: &str, symbols: &'a Symbols) -> Result<Vec<Words<'a>>, String> {
    let mut commands = Vec::new();
    let mut words = VecDeque::new();
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '#' if !begins_operand(&words, chars.clone()) => break,
            ';' => commands.push(std::mem::take(&mut words)),
            c if is_blank(c) => {}
            c if QUOTES.contains(&c) => words.push_back(quoted(&mut chars)?),
            c => {
                let rest =
                    std::iter::from_fn(|| chars.next_if(|&c| !is_blank(c) && !";#\"".contains(c)));
                words.push_back(Word {
                    text: std::iter::once(c).chain(rest).collect(),
                    quoted: false,
                });
            }
        }
    }
    commands.push(words);
    commands.retain(|words| !words.is_empty());
    Ok(Vec::from_iter(
        commands.into_iter().map(|words| Words { words, symbols }),
    ))
}

/// Whether a `#` between these words and the rest of the line begins an operand, as in
/// `asm 0200 lda #1`, rather than a comment.
fn begins_operand(words: &VecDeque<Word>, rest: impl Iterator<Item = char>) -> bool {
    let Some(mnemonic) = lone_mnemonic(words) else {
        return false;
    };
    let needs_none = |cpu| {
        Assembler::new()
            .cpu(cpu)
            .assemble_line(0, &mnemonic)
            .is_ok()
    };
    if !needs_none(Cpu::Undocumented) && !needs_none(Cpu::Cmos) {
        return true;
    }
    // After `nop` or `lsr` it may be either, so it takes two of three signs to make an operand.
    let mut rest = rest.peekable();
    let text = String::from_iter(std::iter::from_fn(|| rest.next_if(|&c| !";#".contains(c))));
    let is_tight = text.starts_with(|c| !is_blank(c));
    let is_number = text
        .trim_start()
        .starts_with(|c| "0123456789$%<>'(".contains(c))
        && !(text.split(is_blank)).any(|word| word.starts_with(char::is_alphabetic));
    let command_follows = rest.next() == Some(';');
    u8::from(is_tight) + u8::from(is_number) + u8::from(command_follows) >= 2
}

/// The mnemonic of an `asm` command that has come no further, after any labels.
fn lone_mnemonic(words: &VecDeque<Word>) -> Option<String> {
    words
        .front()
        .filter(|first| first.text.eq_ignore_ascii_case("asm"))?;
    let line = Vec::from_iter(words.iter().skip(2).map(|word| word.text.as_str())).join(" ");
    let is_name = |text: &str| {
        !text
            .trim()
            .contains(|c: char| !c.is_alphanumeric() && !"_@".contains(c))
    };
    let last = line.rsplit(':').next()?.trim();
    (line.split(':').all(is_name) && !last.is_empty()).then(|| last.into())
}

/// Byte order marks, zero-width spaces and DOS's end-of-file mark are as invisible as spaces.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\x1A')
}

fn quoted(chars: &mut Peekable<Chars>) -> Result<Word, String> {
    let mut text = String::new();
    while let Some(c) = chars.next() {
        if QUOTES.contains(&c) {
            return Ok(Word { text, quoted: true });
        }
        text.push(c);
        if c == '\\' {
            text.extend(chars.next());
        }
    }
    Err("this string has no closing \"".into())
}

impl<'a> Words<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// Takes the next word if it is this one.
    pub(super) fn take(&mut self, keyword: &str) -> bool {
        let is_it = |word: &mut Word| !word.quoted && word.text.eq_ignore_ascii_case(keyword);
        self.words.pop_front_if(is_it).is_some()
    }

    pub(super) fn optional<T, E: ToString>(
        &mut self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, String> {
        (!self.is_empty())
            .then(|| self.parse("", parse))
            .transpose()
    }

    /// All the remaining words as one text.
    pub(super) fn rest(&mut self, what: &str) -> Result<String, String> {
        Ok(self.parse_rest(what, str::parse::<String>)?.join(" "))
    }

    /// Takes `within DURATION` off the end, if it is there.
    pub(super) fn within(&mut self) -> Result<Option<Cycles>, String> {
        let Some(mut suffix) = self.take_suffix("within") else {
            return Ok(None);
        };
        let time = suffix.parse("a duration after within", notation::duration)?;
        suffix.end().map(|()| Some(time))
    }

    /// The next word. `what` describes it, in case it is missing.
    pub(super) fn next(&mut self, what: &str) -> Result<String, String> {
        self.words
            .pop_front()
            .map(|word| word.text)
            .ok_or_else(|| format!("expected {what}"))
    }

    pub(super) fn parse<T, E: ToString>(
        &mut self,
        what: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, String> {
        parse(&self.next(what)?).map_err(|error| error.to_string())
    }

    /// All the remaining words, of which there must be one.
    pub(super) fn parse_rest<T, E: ToString>(
        &mut self,
        what: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, String> {
        let mut all = vec![self.parse(what, &parse)?];
        while !self.is_empty() {
            all.push(self.parse(what, &parse)?);
        }
        Ok(all)
    }

    /// Takes one of these names of a `kind` of thing, in either case.
    pub(super) fn choice(
        &mut self,
        what: &str,
        kind: &str,
        names: &[&'static str],
    ) -> Result<&'static str, String> {
        let word = self.next(what)?;
        let advice = match nearest(&word, names.iter().copied()) {
            Some(name) if name.eq_ignore_ascii_case(&word) => return Ok(name),
            Some(name) => format!("did you mean {name}?"),
            None => format!("use one of: {}", names.join(" ")),
        };
        Err(format!("unknown {kind} {}; {advice}", shown(&word)))
    }

    pub(super) fn duration(&mut self) -> Result<Cycles, String> {
        self.parse("a duration", notation::duration)
    }

    pub(super) fn location(&mut self) -> Result<Location, String> {
        Location::parse(&self.next("an address")?, self.symbols)
    }

    pub(super) fn address(&mut self) -> Result<u16, String> {
        Ok(self.location()?.address())
    }

    pub(super) fn optional_address(&mut self) -> Result<Option<u16>, String> {
        (!self.is_empty()).then(|| self.address()).transpose()
    }

    pub(super) fn bytes_at_address(&mut self) -> Result<Image, String> {
        Image::from_bytes(self.address()?, &self.parse_rest("a byte", notation::byte)?)
            .map_err(|error| error.to_string())
    }

    /// A file's name. A backslash that starts no `\\` or `\"` is itself, as on Windows.
    pub(super) fn path(&mut self) -> Result<PathBuf, String> {
        let quoted = self.words.front().is_some_and(|word| word.quoted);
        let name = self.next("a file name")?;
        Ok(if quoted {
            name.replace("\\\"", "\"").replace("\\\\", "\\")
        } else {
            name
        }
        .into())
    }

    /// A string, with its escapes worked out.
    pub(super) fn string(&mut self) -> Result<Vec<u8>, String> {
        let text = self.next("text in \"quotes\"")?;
        let mut chars = text.chars();
        let mut bytes = Vec::new();
        while let Some(c) = chars.next() {
            bytes.push(match c {
                '\\' => escape(&mut chars)?,
                c if c.is_ascii() => c as u8,
                c => return Err(format!("{c:?} is not ASCII; write other bytes as \\xNN")),
            });
        }
        Ok(bytes)
    }

    /// A string as the paper would show it in ASCII, and in code page 437. That one's characters
    /// may be written as themselves.
    pub(super) fn printed_string(&mut self) -> Result<[String; 2], String> {
        let text = self.next("text in \"quotes\"")?;
        let (mut chars, mut printed) = (text.chars(), [String::new(), String::new()]);
        while let Some(c) = chars.next() {
            let byte = match c {
                '\\' => Some(escape(&mut chars)?),
                c if c.is_ascii() => Some(c as u8),
                c if printout::can_print(&c.to_string()) => None,
                c => return Err(format!("{c:?} is not ASCII, nor in code page 437")),
            };
            for (text, charset) in printed.iter_mut().zip([Charset::Ascii, Charset::Cp437]) {
                *text += &byte.map_or(c.into(), |byte| printout::decode(&[byte], charset));
            }
        }
        Ok(printed)
    }

    /// Takes `keyword VALUE` off the end, if it is there.
    pub(super) fn take_suffix(&mut self, keyword: &str) -> Option<Words<'a>> {
        let at = self
            .words
            .iter()
            .position(|word| !word.quoted && word.text.eq_ignore_ascii_case(keyword))?;
        let mut suffix = self.words.split_off(at);
        suffix.pop_front();
        Some(Words {
            words: suffix,
            ..*self
        })
    }

    pub(super) fn end(self) -> Result<(), String> {
        match self.words.front() {
            Some(word) => Err(format!(
                "unexpected {}; end a command with ; or a new line",
                shown(&word.text)
            )),
            None => Ok(()),
        }
    }
}

fn escape(chars: &mut Chars) -> Result<u8, String> {
    match chars.next() {
        Some('r') => Ok(b'\r'),
        Some('n') => Ok(b'\n'),
        Some('t') => Ok(b'\t'),
        Some('e') => Ok(0x1B),
        Some(c @ ('"' | '\\')) => Ok(c as u8),
        Some('x') => {
            let mut digit = || chars.next().and_then(|c| c.to_digit(16));
            let byte = digit()
                .zip(digit())
                .map(|(high, low)| (high * 16 + low) as u8);
            byte.ok_or_else(|| "\\x needs two hex digits".into())
        }
        _ => Err(r#"unknown escape; strings take \r \n \t \e \xNN \" \\"#.into()),
    }
}

/// The name that a word is, in either case, or that it is a slip or two away from.
pub(super) fn nearest(
    word: &str,
    names: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let wanted: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let distances = names.map(|name| (strsim::osa_distance(&wanted, name), name));
    let (slips, name) = distances.min()?;
    (slips <= 2 && name.len() > 2 * slips).then_some(name)
}
