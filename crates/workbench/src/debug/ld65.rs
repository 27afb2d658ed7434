//! The debug file that `ld65 --dbgfile` writes: names, and the lines of assembly or C behind each byte.
//!
//! A span is a stretch of a segment. A line lists the spans that it made, so the spans of a macro's
//! call, or of a line of C, cover those of the statements within.

mod records;
mod spans;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use records::{Id, Language, Records, Symbol};
pub(super) use spans::Placed;

use crate::syntax_error::SyntaxError;

/// A name that would be longer with its scopes goes without the outer ones.
const LONGEST_NAME: usize = 255;

/// What ld65 knew of a program.
pub struct DebugFile {
    records: Records,
    /// The path and the lines of each source that has been found.
    found: BTreeMap<Id, (Arc<str>, Arc<[String]>)>,
}

/// A source that a debug file names.
pub struct WantedSource<'a> {
    /// As the assembler or compiler was given it, perhaps on another computer.
    pub name: &'a str,
    /// In bytes, at that time.
    pub size: u64,
    /// Whether it is the user's own: not a library's, nor the assembly that cc65 made.
    pub is_own: bool,
}

impl DebugFile {
    /// Whether a text begins as a debug file does, and as no label file can.
    pub fn is_one(text: &str) -> bool {
        let mut words = text.split_whitespace();
        words.next() == Some("version") && words.next().is_some_and(|it| it.starts_with("major="))
    }

    /// Reads one.
    pub fn parse(text: &str) -> Result<DebugFile, SyntaxError> {
        Ok(DebugFile {
            records: Records::parse(text)?,
            found: BTreeMap::new(),
        })
    }

    /// Whether it has neither names nor lines, as when the sources were assembled without `-g`.
    pub fn is_bare(&self) -> bool {
        self.records.symbols.is_empty() && self.records.spans.is_empty()
    }

    /// The names of all its sources, with or without code.
    pub fn source_names(&self) -> impl Iterator<Item = &str> {
        self.records.files.values().map(|file| &*file.name)
    }

    /// Asks for the path and the text of each source that made any bytes.
    pub fn find_sources(&mut self, mut find: impl FnMut(WantedSource) -> Option<(String, String)>) {
        let Records { files, lines, .. } = &self.records;
        let in_c = self.c_files();
        let compiled = self.modules_of(&in_c);
        let mut wanted = BTreeMap::<Id, bool>::new();
        for line in lines.values().filter(|line| !line.spans.is_empty()) {
            *wanted.entry(line.file).or_default() |= line.language != Language::Macro;
        }
        for (id, has_statements) in wanted {
            let file = &files[&id];
            let is_generated = file.modules.iter().all(|it| compiled.contains(it));
            let is_written = in_c.contains(&id) || has_statements && !is_generated;
            let source = WantedSource {
                name: &file.name,
                size: file.size,
                is_own: is_written && !self.is_librarys(id),
            };
            if let Some((path, text)) = find(source) {
                let lines = text.lines().map(printable).collect();
                self.found.insert(id, (printable(&path).into(), lines));
            }
        }
    }

    /// Each file that ld65 wrote, with the address of its first byte.
    pub fn outputs(&self) -> BTreeMap<&str, u16> {
        let shifts = self.shifts();
        let mut outputs = BTreeMap::new();
        for (&id, segment) in &self.records.segments {
            if let Some((name, 0)) = segment.output.as_ref().filter(|_| segment.size > 0) {
                outputs.extend(self.address(&shifts, (id, 0)).map(|at| (&**name, at)));
            }
        }
        outputs
    }

    /// The path and the lines of each source that has been found.
    pub(super) fn texts(&self) -> impl Iterator<Item = &(Arc<str>, Arc<[String]>)> {
        self.found.values()
    }

    /// Each name with its value, and whether the value is best shown by that name.
    pub(super) fn names(&self) -> Vec<(String, u16, bool)> {
        let compiled = self.modules_of(&self.c_files());
        let mut names = Vec::new();
        for symbol in self.records.symbols.values() {
            let Some(value) = symbol.value.and_then(|value| value.try_into().ok()) else {
                continue;
            };
            let scope = symbol.scope.map(|id| &self.records.scopes[&id]);
            let is_c = scope.is_some_and(|scope| compiled.contains(&scope.module));
            // cc65 puts an underscore before each of C's names. The rest are its own, as L0016.
            if let Some(name) = symbol.name.strip_prefix('_').filter(|_| is_c) {
                names.push((name.into(), value, symbol.is_label));
            }
            names.push((self.full_name(symbol), value, symbol.is_label && !is_c));
        }
        names
    }

    /// As `main::loop`, or `main@loop` for a cheap local.
    fn full_name(&self, symbol: &Symbol) -> String {
        let parent = symbol.parent.map(|id| &self.records.symbols[&id]);
        let mut name = format!("{}{}", parent.map_or("", |it| &it.name), symbol.name);
        let mut next = parent.unwrap_or(symbol).scope;
        while let Some(scope) = next.map(|id| &self.records.scopes[&id])
            && !scope.name.is_empty()
            && scope.name.len() + name.len() < LONGEST_NAME
        {
            (name, next) = (format!("{}::{name}", scope.name), scope.parent);
        }
        name
    }

    fn c_files(&self) -> BTreeSet<Id> {
        let lines = self.records.lines.values();
        let in_c = lines.filter(|line| line.language == Language::C);
        in_c.map(|line| line.file).collect()
    }

    fn modules_of(&self, files: &BTreeSet<Id>) -> BTreeSet<Id> {
        let modules = files.iter().flat_map(|id| &self.records.files[id].modules);
        modules.copied().collect()
    }

    fn is_librarys(&self, file: Id) -> bool {
        let mut modules = self.records.files[&file].modules.iter();
        modules.all(|module| self.records.library_modules.contains(module))
    }

    fn text(&self, file: Id, number: usize) -> Option<&str> {
        Some(self.found.get(&file)?.1.get(number.checked_sub(1)?)?)
    }
}

/// A line that can't command a terminal, cut to a length that can be shown.
fn printable(line: &str) -> String {
    kim1_asm::printable(&String::from_iter(line.chars().take(1000)))
}
