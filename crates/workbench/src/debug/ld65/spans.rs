//! From a debug file's spans to statements, each with its address and its line.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::DebugFile;
use super::records::{Id, Language, Line, Span};

/// A segment, and an offset in it.
type Place = (Id, u32);

/// How far from its segment's addresses `.org` has moved the code, from each place on.
type Shifts = BTreeMap<Place, i64>;

/// The bytes of one statement.
pub(in crate::debug) struct Placed<'a> {
    pub address: u16,
    pub length: usize,
    /// False if it is known to be data. The file doesn't say so of all data.
    pub may_be_code: bool,
    /// Its line of C, or else of assembly: for a macro, the line that uses it.
    pub file: Arc<str>,
    pub line: usize,
    /// Empty if the source was not found.
    pub text: &'a str,
    /// The lines of macro and repeat bodies that begin here.
    pub body_lines: Vec<(Arc<str>, usize)>,
}

impl Span {
    fn place(&self) -> Place {
        (self.segment, self.offset)
    }
}

impl DebugFile {
    /// Every statement but those of a library whose source is not at hand.
    pub(in crate::debug) fn statements(&self) -> Vec<Placed<'_>> {
        let lines = self.records.lines.values();
        let mut spans = Vec::from_iter(lines.flat_map(|line| {
            let spans = line.spans.iter().map(|id| &self.records.spans[id]);
            spans.filter(|it| it.size > 0).map(move |it| (it, line))
        }));
        // Of the spans that begin at one place, the innermost is a statement's.
        let mut innermost = BTreeMap::new();
        spans.sort_by_key(|(span, line)| (span.size, u32::MAX - line.depth));
        for &(span, line) in spans.iter().filter(|it| it.1.language != Language::C) {
            innermost.entry(span.place()).or_insert((span, line));
        }
        let mut bodies = BTreeMap::<Place, Vec<_>>::new();
        for (span, line) in spans.iter().filter(|(_, line)| line.depth > 0) {
            let body_line = (self.path(line.file), line.number);
            bodies.entry(span.place()).or_default().push(body_line);
        }
        let files = self.records.files.keys().copied();
        let is_hidden = |file: &Id| self.is_librarys(*file) && !self.found.contains_key(file);
        let hidden = BTreeSet::from_iter(files.filter(is_hidden));
        let (shifts, mut statements) = (self.shifts(), Vec::new());
        // Each statement goes to the first line that covers it.
        spans.sort_by_key(|(_, line)| line.language);
        for (cover, owner) in spans {
            let end = (cover.segment, cover.offset.saturating_add(cover.size));
            for (place, (span, line)) in innermost.extract_if(cover.place()..end, |_, _| true) {
                let address = self.address(&shifts, place);
                let Some(address) = address.filter(|_| !hidden.contains(&owner.file)) else {
                    continue;
                };
                statements.push(Placed {
                    address,
                    length: span.size as usize,
                    may_be_code: self.may_be_code(span, line),
                    file: self.path(owner.file),
                    line: owner.number,
                    text: self.text(owner.file, owner.number).unwrap_or_default(),
                    body_lines: bodies.remove(&place).unwrap_or_default(),
                });
            }
        }
        statements.sort_by_key(|statement| statement.address);
        statements
    }

    fn may_be_code(&self, span: &Span, line: &Line) -> bool {
        let code = self.code(line).unwrap_or_default();
        let is_label = |word: &&str| word.ends_with(':');
        let mut words = code.split_inclusive([':', ' ', '\t']).map(str::trim);
        let first = words.find(|word| !word.is_empty() && !is_label(word));
        let is_stored = self.records.segments[&span.segment].output.is_some();
        is_stored && span.size <= 3 && !span.has_type && first.is_none_or(|it| !it.starts_with('.'))
    }

    /// The text of a line of assembly, without its comment.
    fn code(&self, line: &Line) -> Option<&str> {
        self.text(line.file, line.number)?.split(';').next()
    }

    fn path(&self, file: Id) -> Arc<str> {
        let found = self.found.get(&file).map(|(path, _)| path);
        found.unwrap_or(&self.records.files[&file].name).clone()
    }

    /// Spans take no account of `.org`, but labels do. So each label says where the statements from
    /// its own on really are.
    pub(super) fn shifts(&self) -> Shifts {
        let is_plain = |line: &&Line| line.language == Language::Assembly && line.depth == 0;
        let lines = self.records.lines.values().filter(is_plain);
        let places = BTreeMap::from_iter(lines.filter_map(|line| {
            let span = &self.records.spans[line.spans.last()?];
            Some(((line.file, line.number), span.place()))
        }));
        let mut anchors = Vec::new();
        for symbol in self.records.symbols.values().filter(|it| it.is_label) {
            let (Some(value), &[id]) = (symbol.value, &symbol.definitions[..]) else {
                continue;
            };
            let line = &self.records.lines[&id];
            let here = (line.file, line.number);
            // A label on a line of its own names the next statement, but `SCANDS := $1F1F` names none.
            let is_alone = self.code(line).is_some_and(|code| !code.contains('='));
            let next = places.range(here..=(line.file, usize::MAX)).next();
            if let Some((&there, &place)) = next.filter(|_| is_plain(&line))
                && (there == here || is_alone)
            {
                let start = self.records.segments[&place.0].start;
                let shift = match symbol.segment {
                    Some(_) => 0,
                    None => i64::from(value) - i64::from(start) - i64::from(place.1),
                };
                anchors.push((line.number, place, shift));
            }
        }
        // Of the labels before one statement, the nearest counts.
        anchors.sort_unstable();
        Shifts::from_iter(anchors.into_iter().map(|(_, place, shift)| (place, shift)))
    }

    pub(super) fn address(&self, shifts: &Shifts, place: Place) -> Option<u16> {
        let (segment, offset) = place;
        let before = shifts.range((segment, 0)..=place).next_back();
        let nearest = before.or_else(|| shifts.range(place..=(segment, u32::MAX)).next());
        let start = i64::from(self.records.segments[&segment].start);
        (start + i64::from(offset) + nearest.map_or(0, |(_, &shift)| shift))
            .try_into()
            .ok()
    }
}
