//! The records of a debug file, one to a line: `span id=4,seg=0,start=2,size=3`.

use std::collections::{BTreeMap, BTreeSet};

use super::{LONGEST_NAME, printable};
use crate::notation::shown;
use crate::syntax_error::SyntaxError;

pub(super) type Id = u32;

/// Every id in a record is that of another.
#[derive(Default)]
pub(super) struct Records {
    pub files: BTreeMap<Id, File>,
    pub lines: BTreeMap<Id, Line>,
    pub library_modules: BTreeSet<Id>,
    pub segments: BTreeMap<Id, Segment>,
    pub spans: BTreeMap<Id, Span>,
    pub scopes: BTreeMap<Id, Scope>,
    pub symbols: BTreeMap<Id, Symbol>,
}

pub(super) struct File {
    pub name: std::sync::Arc<str>,
    pub size: u64,
    pub modules: Vec<Id>,
}

pub(super) struct Line {
    pub file: Id,
    pub number: usize,
    pub language: Language,
    /// How many macros and repeats it lies within.
    pub depth: u32,
    pub spans: Vec<Id>,
}

/// The lines that say most to a person come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Language {
    C,
    Assembly,
    Macro,
}

pub(super) struct Segment {
    pub start: u32,
    pub size: u32,
    /// The file that holds its bytes, and where in it. A segment of variables has none.
    pub output: Option<(String, u32)>,
}

pub(super) struct Span {
    pub segment: Id,
    pub offset: u32,
    pub size: u32,
    /// `.byte`, `.word` and their like give a span a type.
    pub has_type: bool,
}

pub(super) struct Scope {
    pub name: String,
    pub module: Id,
    pub parent: Option<Id>,
}

pub(super) struct Symbol {
    pub name: String,
    /// An import has none.
    pub value: Option<u32>,
    pub is_label: bool,
    /// A label after `.org` has none.
    pub segment: Option<Id>,
    /// A cheap local has a parent instead.
    pub scope: Option<Id>,
    pub parent: Option<Id>,
    pub definitions: Vec<Id>,
}

/// A record's fields, and the ids of other records that have been read from them.
struct Fields<'a> {
    pairs: Vec<(&'a str, &'a str)>,
    references: Vec<(&'static str, Id)>,
}

impl Records {
    pub(super) fn parse(text: &str) -> Result<Records, SyntaxError> {
        let (mut records, mut references) = (Records::default(), Vec::new());
        let (mut symbols, mut end) = (0, 1);
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            let Some(kind) = line.split_whitespace().next() else {
                continue;
            };
            let mistake = |cause: String| SyntaxError::new(number, cause);
            let mut fields = Fields::split(&line[kind.len()..]).map_err(mistake)?;
            match kind {
                "info" => symbols = fields.number("sym").map_err(mistake)?,
                _ => records.add(kind, &mut fields).map_err(mistake)?,
            }
            references.extend(fields.references.into_iter().map(|it| (number, it)));
            end = number;
        }
        // The symbols come last of all that is used.
        if records.symbols.len() < symbols as usize {
            let found = records.symbols.len();
            let cause = format!("the file ends early, with {found} of its {symbols} symbols");
            return Err(SyntaxError::new(end, cause));
        }
        match (references.into_iter()).find(|&(_, (kind, id))| !records.has(kind, id)) {
            Some((number, (kind, id))) => Err(SyntaxError::new(
                number,
                format!("there is no {kind} with id={id}"),
            )),
            None => Ok(records),
        }
    }

    fn has(&self, kind: &str, id: Id) -> bool {
        match kind {
            "file" => self.files.contains_key(&id),
            "line" => self.lines.contains_key(&id),
            "seg" => self.segments.contains_key(&id),
            "span" => self.spans.contains_key(&id),
            "scope" => self.scopes.contains_key(&id),
            "sym" => self.symbols.contains_key(&id),
            _ => true,
        }
    }

    /// Kinds of record and fields that are of no use here are passed over.
    fn add(&mut self, kind: &str, it: &mut Fields) -> Result<(), String> {
        match kind {
            "version" => match it.number("major")? {
                2 => {}
                other => return Err(format!("this is version {other}, and only 2 can be read")),
            },
            "file" => {
                let file = File {
                    name: printable(it.text("name")?).into(),
                    size: it.number("size")?.into(),
                    modules: it.ids("mod", "mod")?,
                };
                self.files.insert(it.number("id")?, file);
            }
            "line" => {
                let line = Line {
                    file: it.id("file", "file")?,
                    number: it.number("line")? as usize,
                    language: match it.optional("type")? {
                        None | Some(0) => Language::Assembly,
                        Some(1) => Language::C,
                        Some(_) => Language::Macro,
                    },
                    depth: it.optional("count")?.unwrap_or(0),
                    spans: it.ids("span", "span")?,
                };
                self.lines.insert(it.number("id")?, line);
            }
            "mod" if it.get("lib").is_some() => _ = self.library_modules.insert(it.number("id")?),
            "seg" => {
                let segment = Segment {
                    start: it.number("start")?,
                    size: it.number("size")?,
                    output: it.get("oname").map(printable).zip(it.optional("ooffs")?),
                };
                self.segments.insert(it.number("id")?, segment);
            }
            "span" => {
                let span = Span {
                    segment: it.id("seg", "seg")?,
                    offset: it.number("start")?,
                    size: it.number("size")?,
                    has_type: it.get("type").is_some(),
                };
                self.spans.insert(it.number("id")?, span);
            }
            "scope" => {
                let scope = Scope {
                    name: it.name()?,
                    module: it.number("mod")?,
                    parent: it.ids("parent", "scope")?.pop(),
                };
                self.scopes.insert(it.number("id")?, scope);
            }
            "sym" => {
                let symbol = Symbol {
                    name: it.name()?,
                    // A negative constant may be written with 64 bits. It is no address anyway.
                    value: it.get("val").map_or(Ok(None), |word| wide(word, "val"))?,
                    is_label: it.text("type")? == "lab",
                    segment: it.ids("seg", "seg")?.pop(),
                    scope: it.ids("scope", "scope")?.pop(),
                    parent: it.ids("parent", "sym")?.pop(),
                    definitions: it.ids("def", "line")?,
                };
                self.symbols.insert(it.number("id")?, symbol);
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'a> Fields<'a> {
    /// ld65 escapes nothing in a string, so one ends at the quotation mark that ends its field.
    fn split(text: &'a str) -> Result<Fields<'a>, String> {
        let (mut rest, mut pairs) = (text.trim_start(), Vec::new());
        while pairs.is_empty() || !rest.is_empty() {
            let (key, after) = (rest.split_once('='))
                .ok_or_else(|| format!("expected NAME=VALUE, but found {}", shown(rest)))?;
            let (value, after) = match after.strip_prefix('"') {
                Some(string) => (string.split_once("\","))
                    .or_else(|| Some((string.strip_suffix('"')?, "")))
                    .ok_or("this string has no closing \"")?,
                None => after.split_once(',').unwrap_or((after, "")),
            };
            pairs.push((key, value));
            rest = after;
        }
        let references = Vec::new();
        Ok(Fields { pairs, references })
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        let mut pairs = self.pairs.iter();
        pairs.find_map(|&(name, value)| (name == key).then_some(value))
    }

    fn text(&self, key: &str) -> Result<&'a str, String> {
        self.get(key)
            .ok_or_else(|| format!("this record has no {key}"))
    }

    fn name(&self) -> Result<String, String> {
        match self.text("name")? {
            name if name.len() > LONGEST_NAME => {
                Err(format!("a name may have up to {LONGEST_NAME} characters"))
            }
            name => Ok(printable(name)),
        }
    }

    fn number(&self, key: &str) -> Result<u32, String> {
        number(self.text(key)?, key)
    }

    fn optional(&self, key: &str) -> Result<Option<u32>, String> {
        self.get(key).map(|word| number(word, key)).transpose()
    }

    /// The id of a record of this kind.
    fn id(&mut self, key: &str, kind: &'static str) -> Result<Id, String> {
        let id = self.number(key)?;
        self.references.push((kind, id));
        Ok(id)
    }

    /// Any number of them, with `+` between.
    fn ids(&mut self, key: &str, kind: &'static str) -> Result<Vec<Id>, String> {
        let words = self.get(key).into_iter().flat_map(|list| list.split('+'));
        let ids: Vec<Id> = Result::from_iter(words.map(|word| number(word, key)))?;
        self.references.extend(ids.iter().map(|&id| (kind, id)));
        Ok(ids)
    }
}

fn number(word: &str, key: &str) -> Result<u32, String> {
    wide(word, key)?.ok_or_else(|| format!("its {key} is too large"))
}

/// `None` if it has more than 32 bits.
fn wide(word: &str, key: &str) -> Result<Option<u32>, String> {
    let number = match word.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16),
        None => word.parse(),
    };
    let number = number.map_err(|_| format!("its {key}, {}, is not a number", shown(word)))?;
    Ok(number.try_into().ok())
}
