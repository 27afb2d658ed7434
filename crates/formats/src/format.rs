//! The formats, and the names and extensions that they go by.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A way to keep a program in a file. It parses from, and displays as, its `--format` name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The bytes alone.
    Raw,
    /// The address, low byte first, then the bytes.
    Prg,
    /// As [`Prg`](Self::Prg), but the header is the address plus 4000. Never written.
    Kimplement,
    /// MOS Technology paper tape, which the monitor's L reads and Q writes.
    Ptp,
    /// Intel HEX.
    Ihex,
    /// Motorola S-records.
    Srec,
    /// Hex bytes, with or without addresses.
    Dump,
    /// MAME's cassette image.
    Kim,
    /// Hans Otten's cassette image.
    Tap,
    /// Cassette audio.
    Wav,
}

/// A name or an extension that stands for no format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownFormat {
    /// Not one of the `--format` names.
    #[error("there is no format {0:?}; the formats are {names}", names = Format::names())]
    Name(String),
    /// Not one of the extensions that can be written.
    #[error(
        "the extension must name a format: .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav"
    )]
    Extension,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Raw,
        Self::Prg,
        Self::Kimplement,
        Self::Ptp,
        Self::Ihex,
        Self::Srec,
        Self::Dump,
        Self::Kim,
        Self::Tap,
        Self::Wav,
    ];

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        self.labels().0
    }

    /// What to call the format in a sentence.
    pub fn description(self) -> &'static str {
        self.labels().1
    }

    /// The format in which to write a file of this name.
    pub fn from_extension(path: impl AsRef<Path>) -> Result<Self, UnknownFormat> {
        let extension = path
            .as_ref()
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("bin" | "rom") => Self::Raw,
            Some("prg") => Self::Prg,
            Some("ptp" | "pap" | "mos") => Self::Ptp,
            Some("hex" | "ihx") => Self::Ihex,
            Some("s19" | "srec") => Self::Srec,
            Some("txt") => Self::Dump,
            Some("kim" | "kim1") => Self::Kim,
            Some("tap") => Self::Tap,
            Some("wav") => Self::Wav,
            _ => return Err(UnknownFormat::Extension),
        })
    }

    fn labels(self) -> (&'static str, &'static str) {
        match self {
            Self::Raw => ("raw", "raw binary"),
            Self::Prg => ("prg", "PRG binary"),
            Self::Kimplement => ("kimplement", "KIMplement binary"),
            Self::Ptp => ("ptp", "MOS paper tape"),
            Self::Ihex => ("ihex", "Intel HEX"),
            Self::Srec => ("srec", "Motorola S-record"),
            Self::Dump => ("dump", "hex dump"),
            Self::Kim => ("kim", "MAME cassette image"),
            Self::Tap => ("tap", "binary tape image"),
            Self::Wav => ("wav", "cassette audio"),
        }
    }

    fn names() -> String {
        let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
        names.join(", ")
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = |format: &Self| format.name().eq_ignore_ascii_case(name);
        Self::ALL
            .iter()
            .copied()
            .find(named)
            .ok_or_else(|| UnknownFormat::Name(name.into()))
    }
}
