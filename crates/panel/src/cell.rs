//! One place on the teletype's screen.

/// A character, and how it was printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// A space where nothing was printed.
    pub character: char,
    /// The character's colour.
    pub ink: Tint,
    /// The colour behind it.
    pub paper: Tint,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is faint.
    pub dim: bool,
    /// Whether it is underlined.
    pub underline: bool,
    /// Whether ink and paper are to change places.
    pub inverse: bool,
}

/// A colour, as a program asks a terminal for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tint {
    /// The terminal's own ink or paper.
    #[default]
    Default,
    /// One of xterm's 256, of which the first 16 are the ANSI colours.
    Indexed(u8),
    /// Red, green and blue.
    Rgb(u8, u8, u8),
}

impl Cell {
    pub(crate) fn of(cell: &vt100::Cell) -> Cell {
        let tint = |colour| match colour {
            vt100::Color::Default => Tint::Default,
            vt100::Color::Idx(index) => Tint::Indexed(index),
            vt100::Color::Rgb(red, green, blue) => Tint::Rgb(red, green, blue),
        };
        Cell {
            character: cell.contents().chars().next().unwrap_or(' '),
            ink: tint(cell.fgcolor()),
            paper: tint(cell.bgcolor()),
            bold: cell.bold(),
            dim: cell.dim(),
            underline: cell.underline(),
            inverse: cell.inverse(),
        }
    }
}
