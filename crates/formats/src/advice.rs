//! What a reader suggests doing about a file, for a front end to put in its own terms.

use std::fmt;

use crate::Format;

/// A suggestion within a notice or an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Advice {
    /// Say where bytes with no address go.
    ChooseAddress,
    /// Say where bytes with doubtful addresses go.
    MoveAddresses,
    /// Read the file again as this format.
    ReadAs(Format),
    /// Read it again as one of the other two binary formats.
    ReadAsPrgOrRaw,
    /// Give it to the assembler instead.
    Assemble,
    /// Take only the records with one ID.
    ChooseRecord,
}

impl Advice {
    const ALL: [Advice; 8] = [
        Advice::ChooseAddress,
        Advice::MoveAddresses,
        Advice::ReadAs(Format::Raw),
        Advice::ReadAs(Format::Prg),
        Advice::ReadAs(Format::Kimplement),
        Advice::ReadAsPrgOrRaw,
        Advice::Assemble,
        Advice::ChooseRecord,
    ];

    /// The advice in a message, with the text before and after it. [`Loaded`](crate::Loaded) and
    /// [`ReadError`](crate::ReadError) are promised to hold strings, so advice travels as its words.
    pub fn within(message: &str) -> Option<(&str, Advice, &str)> {
        Advice::ALL.into_iter().find_map(|advice| {
            let (before, after) = message.split_once(&advice.to_string())?;
            Some((before, advice, after))
        })
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Advice::ChooseAddress => f.write_str("a load address chooses another"),
            Advice::MoveAddresses => f.write_str("a load address moves them"),
            Advice::ReadAs(format) => write!(f, "read it as {format}"),
            Advice::ReadAsPrgOrRaw => f.write_str("try it as prg or raw"),
            Advice::Assemble => f.write_str("it must be assembled"),
            Advice::ChooseRecord => f.write_str("choose one by its ID"),
        }
    }
}
