//! The dialects, as users name them.

/// A dialect of assembly language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// cc65's assembler.
    #[default]
    Ca65,
    /// xa65, and the MOS listings that it descends from.
    Xa,
    /// 64tass.
    #[doc(hidden)]
    Tass,
    /// AS65, and A65.
    #[doc(hidden)]
    As65,
    /// The assembler of the easy6502 tutorial.
    #[doc(hidden)]
    Easy6502,
    /// MTU's cross-assembler.
    #[doc(hidden)]
    Mtu,
}

impl Syntax {
    /// Every dialect.
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [
        Self::Ca65,
        Self::Xa,
        Self::Tass,
        Self::As65,
        Self::Easy6502,
        Self::Mtu,
    ];

    /// The word that chooses it, in lower case.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Ca65 => "ca65",
            Self::Xa => "xa",
            Self::Tass => "64tass",
            Self::As65 => "as65",
            Self::Easy6502 => "easy6502",
            Self::Mtu => "mtu",
        }
    }

    /// What it is called in a sentence or a menu.
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        match self {
            Self::As65 => "AS65",
            Self::Mtu => "MTU",
            _ => self.name(),
        }
    }

    /// The assembler that a word names, if we know it and don't read its dialect.
    #[doc(hidden)]
    pub fn foreign(word: &str) -> Option<&'static str> {
        crate::dialect::foreign_named(word)
    }

    /// The dialect that a word chooses, in either case.
    #[doc(hidden)]
    pub fn named(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "xa65" | "mos" => Some(Self::Xa),
            "a65" => Some(Self::As65),
            word => Self::ALL.into_iter().find(|syntax| syntax.name() == word),
        }
    }
}
