//! Columns. The assembler counts characters, and a client the units of some encoding.

/// The assembler never sees this, and a client may count it.
const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Clone, Copy, Default)]
pub(super) enum Encoding {
    Utf8,
    /// Every client has this one.
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub(super) fn named(name: &str) -> Option<Self> {
        let mut all = [Self::Utf8, Self::Utf16, Self::Utf32].into_iter();
        all.find(|it| it.name() == name)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    fn width(self, character: char) -> u32 {
        match self {
            Self::Utf8 => character.len_utf8() as u32,
            Self::Utf16 => character.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }

    /// The client's column for one of the assembler's.
    pub(super) fn units(self, line: &str, column: usize) -> u32 {
        let mut count = 0;
        let before = line.chars().take_while(|&character| {
            count += usize::from(character != BYTE_ORDER_MARK);
            count <= column
        });
        before.map(|character| self.width(character)).sum()
    }

    /// The assembler's column for one of the client's.
    pub(super) fn column(self, line: &str, units: u32) -> usize {
        let before = self.before(line, units).chars();
        before.filter(|&it| it != BYTE_ORDER_MARK).count()
    }

    /// The part of a line that is before a column of the client's.
    pub(super) fn before(self, line: &str, units: u32) -> &str {
        let mut count = 0;
        let end = line.find(|character| {
            count += self.width(character);
            count > units
        });
        &line[..end.unwrap_or(line.len())]
    }
}
