//! Splits a line of script into commands, and those into words.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::path::PathBuf;
use std::str::Chars;

use kim1_board::Cycles;

/// Word processors turn the plain quotation mark into the other two.
const QUOTES: [char; 3] = ['"', '“', '”'];

/// A word as it was written, less its quotation marks.
#[derive(Clone, Debug)]
struct Word {
    text: String,
    quoted: bool,
}

/// The words of one command that have not been used yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Words(VecDeque<Word>);

pub(super) fn split(line: &str) -> Result<Vec<Words>, String> {
    let mut commands = Vec::new();
    let mut words = VecDeque::new();
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '#' if !is_immediate(&words) => break,
            ';' => commands.push(Words(std::mem::take(&mut words))),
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
    commands.push(Words(words));
    commands.retain(|words| !words.0.is_empty());
    Ok(commands)
}

/// Whether a `#` here begins the operand in `asm 0200 lda #1`, rather than a comment.
fn is_immediate(words: &VecDeque<Word>) -> bool {
    words.len() == 3
        && words[0].text.eq_ignore_ascii_case("asm")
        && !words[2].quoted
        && [
            "adc", "and", "bit", "cmp", "cpx", "cpy", "eor", "lda", "ldx", "ldy", "ora", "sbc",
        ]
        .iter()
        .any(|mnemonic| words[2].text.eq_ignore_ascii_case(mnemonic))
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

impl Words {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes the next word if it is this one.
    pub(super) fn take(&mut self, keyword: &str) -> bool {
        let is_it = |word: &mut Word| !word.quoted && word.text.eq_ignore_ascii_case(keyword);
        self.0.pop_front_if(is_it).is_some()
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
        let time = suffix.parse("a duration after within", crate::notation::duration)?;
        suffix.end().map(|()| Some(time))
    }

    /// The next word. `what` describes it, in case it is missing.
    pub(super) fn next(&mut self, what: &str) -> Result<String, String> {
        self.0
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

    /// A file's name. A backslash that starts no `\\` or `\"` is itself, as on Windows.
    pub(super) fn path(&mut self) -> Result<PathBuf, String> {
        let quoted = self.0.front().is_some_and(|word| word.quoted);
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

    /// Takes `keyword VALUE` off the end, if it is there.
    pub(super) fn take_suffix(&mut self, keyword: &str) -> Option<Words> {
        let at = self
            .0
            .iter()
            .position(|word| !word.quoted && word.text.eq_ignore_ascii_case(keyword))?;
        let mut suffix = self.0.split_off(at);
        suffix.pop_front();
        Some(Words(suffix))
    }

    pub(super) fn end(self) -> Result<(), String> {
        match self.0.front() {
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

/// A user's word, quoted and tamed for a message.
pub(super) fn shown(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}

/// Which of the names a word is, in either case. The error suggests the nearest.
pub(super) fn one_of(
    word: &str,
    kind: &str,
    names: &[&'static str],
) -> Result<&'static str, String> {
    let wanted: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let nearest = names
        .iter()
        .map(|name| (strsim::osa_distance(&wanted, name), *name))
        .min();
    match nearest {
        Some((0, name)) => Ok(name),
        Some((slips @ (1 | 2), name)) if name.len() > 2 * slips => Err(format!(
            "unknown {kind} {}; did you mean {name}?",
            shown(word)
        )),
        _ if kind == "command" => Err(format!(
            "unknown command {}; `help` lists them",
            shown(word)
        )),
        _ => Err(format!(
            "unknown {kind} {}; use one of: {}",
            shown(word),
            names.join(" ")
        )),
    }
}
