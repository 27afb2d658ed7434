//! An assembled program.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::listing::Listing;
use crate::reading::Reading;
use crate::source::printable;
use crate::syntax::Syntax;

/// Bytes at consecutive addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Segment {
    /// The address of the first.
    pub address: u16,
    /// At least one.
    pub bytes: Vec<u8>,
}

/// A name and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// With its scopes, as in `draw::loop`, or the label that it follows, as in `draw@loop`.
    pub name: String,
    /// For a variable, the last value.
    pub value: i64,
    /// Whether it is a label or was assigned with `:=`, and so is known to be an address.
    pub is_label: bool,
}

/// What a [`Region`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// One instruction.
    Code,
    /// Bytes that the source gives.
    Data,
    /// Space for variables, which the segments hold as zeros or leave out.
    Reserved,
}

/// The addresses that one statement took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// The first address.
    pub address: u16,
    /// How many bytes: at least one.
    pub length: usize,
    /// What is there.
    pub content: Content,
    /// The statement's file or, if a macro made it, the file that used the macro.
    pub file: Arc<str>,
    /// The line in that file, counted from 1.
    pub line: usize,
    /// The lines of macro and repeat bodies that were assembled since the region before, each as
    /// its file and number.
    #[doc(hidden)]
    pub body_lines: Vec<(Arc<str>, usize)>,
}

/// An assembled program.
#[derive(Clone, Debug)]
pub struct Assembly {
    pub(crate) segments: Vec<Segment>,
    pub(crate) regions: Vec<Region>,
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// The address that `.end` names.
    pub(crate) entry: Option<u16>,
    pub(crate) first_instruction: Option<u16>,
    pub(crate) names_65c02: bool,
    pub(crate) reading: Reading,
    pub(crate) listing: Listing,
}

impl Assembly {
    /// The bytes, by rising address, with a gap between each segment and the next.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The bytes from [`origin`](Self::origin) to the highest address, with zeros in the gaps.
    pub fn image(&self) -> Vec<u8> {
        let mut image = Vec::new();
        for segment in &self.segments {
            image.resize(usize::from(segment.address - self.segments[0].address), 0);
            image.extend(&segment.bytes);
        }
        image
    }

    /// The lowest address that has a byte. `None` if there are no bytes.
    pub fn origin(&self) -> Option<u16> {
        self.segments.first().map(|segment| segment.address)
    }

    /// Where to run it: the address that `.end` names, or else the source's first instruction, or
    /// else the origin.
    pub fn start(&self) -> Option<u16> {
        self.entry.or(self.first_instruction).or(self.origin())
    }

    /// Whether [`start`](Self::start) is what `.end` names.
    #[doc(hidden)]
    pub fn names_start(&self) -> bool {
        self.entry.is_some()
    }

    /// Whether any of it was assembled for the 65C02.
    #[doc(hidden)]
    pub fn names_65c02(&self) -> bool {
        self.names_65c02
    }

    /// The dialect in which the main file was read.
    #[doc(hidden)]
    pub fn syntax(&self) -> Syntax {
        self.reading.syntax
    }

    /// Which dialect was taken and why, if the user would not have expected it.
    #[doc(hidden)]
    pub fn syntax_note(&self) -> Option<&str> {
        self.reading.note.as_deref()
    }

    /// What each statement put where, in the order of the source.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The text of a line, as a [`Region`] names it, without control characters.
    pub fn source_line(&self, file: &str, line: usize) -> Option<String> {
        let file = self.listing.sources.named(file)?;
        file.lines
            .get(line.checked_sub(1)?)
            .map(|text| printable(text))
    }

    /// The symbols, in the order of their definitions.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// The value of a symbol.
    pub fn value_of(&self, name: &str) -> Option<i64> {
        self.symbols
            .iter()
            .find(|symbol| symbol.name == name)
            .map(|symbol| symbol.value)
    }

    /// The value of a symbol, if it can be an address.
    pub fn address_of(&self, name: &str) -> Option<u16> {
        self.value_of(name)?.try_into().ok()
    }

    /// Each line of source beside its address, bytes and cycles.
    pub fn listing(&self) -> String {
        self.listing.to_string()
    }

    /// The labels by address, in VICE's format, as ld65 writes it: `al 000200 .start`.
    pub fn vice_labels(&self) -> String {
        let is_address = |symbol: &&Symbol| symbol.is_label && u16::try_from(symbol.value).is_ok();
        let mut labels: Vec<&Symbol> = self.symbols.iter().filter(is_address).collect();
        labels.sort_by_key(|label| label.value);
        labels
            .iter()
            .map(|label| format!("al {:06X} .{}\n", label.value, label.name))
            .collect()
    }

    /// What looks wrong but did not stop the assembly.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
