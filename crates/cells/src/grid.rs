//! A screenful of cells, and the output that turns one screenful into the next.
//!
//! All that the terminal is sent about its contents comes from here, and a cell can't hold a
//! control character. So neither a guest program nor a file's name can command the terminal.

use std::fmt::Write;

use kim1_desk::Action;
use unicode_width::UnicodeWidthChar;

use crate::palette::{Colour, Depth, Palette, Tint};

const UPPER_HALF: char = '▀';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

pub(crate) const fn area(x: usize, y: usize, width: usize, height: usize) -> Area {
    Area {
        x,
        y,
        width,
        height,
    }
}

impl Area {
    pub(crate) fn contains(self, x: usize, y: usize) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn right(self) -> usize {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> usize {
        self.y + self.height
    }

    /// An area of this size in the middle, or as much of it as fits.
    pub(crate) fn centred(self, width: usize, height: usize) -> Area {
        let (width, height) = (width.min(self.width), height.min(self.height));
        let (x, y) = ((self.width - width) / 2, (self.height - height) / 2);
        area(self.x + x, self.y + y, width, height)
    }

    fn points(self) -> impl Iterator<Item = (usize, usize)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub ink: Colour,
    pub paper: Colour,
    pub bold: bool,
    pub dim: bool,
    pub underline: bool,
    pub inverse: bool,
}

impl Style {
    /// Leaves ANSI black as it is, since most terminals would turn it grey.
    pub(crate) fn bold(self) -> Style {
        let bold = self.ink != Colour::Idx(0);
        Style { bold, ..self }
    }

    pub(crate) fn inverse(self, inverse: bool) -> Style {
        Style { inverse, ..self }
    }

    fn select(self, out: &mut String) {
        out.push_str("\x1B[0");
        let flags = [self.bold, self.dim, self.underline, self.inverse];
        for (on, code) in flags.into_iter().zip([";1", ";2", ";4", ";7"]) {
            out.push_str(if on { code } else { "" });
        }
        for (colour, base) in [(self.ink, 30), (self.paper, 40)] {
            _ = match colour {
                Colour::Default => Ok(()),
                Colour::Idx(index @ 0..8) => write!(out, ";{}", base + index),
                Colour::Idx(index @ 8..16) => write!(out, ";{}", base + 60 + index - 8),
                Colour::Idx(index) => write!(out, ";{};5;{index}", base + 8),
                Colour::Rgb(r, g, b) => write!(out, ";{};2;{r};{g};{b}", base + 8),
            };
        }
        out.push('m');
    }
}

type Cell = (char, Style);

pub(crate) struct Grid {
    pub palette: Palette,
    /// Where the cursor shows, if it does.
    pub cursor: Option<(usize, usize)>,
    area: Area,
    cells: Vec<Cell>,
    /// What can be clicked. Later ones lie on top.
    targets: Vec<(Area, Action)>,
}

impl Grid {
    pub(crate) fn new((width, height): (usize, usize), palette: Palette) -> Grid {
        Grid {
            palette,
            cursor: None,
            area: area(0, 0, width, height),
            cells: vec![(' ', Style::default()); width * height],
            targets: Vec::new(),
        }
    }

    pub(crate) fn area(&self) -> Area {
        self.area
    }

    /// Makes a click in this place ask for this action.
    pub(crate) fn offer(&mut self, place: Area, action: Action) {
        self.targets.push((place, action));
    }

    pub(crate) fn hit(&self, x: usize, y: usize) -> Option<Action> {
        let (_, action) = self
            .targets
            .iter()
            .rfind(|(place, _)| place.contains(x, y))?;
        Some(action.clone())
    }

    pub(crate) fn style(&self, ink: Tint, paper: Tint) -> Style {
        Style {
            ink: self.palette.colour(ink),
            paper: self.palette.colour(paper),
            ..Style::default()
        }
    }

    /// The same, or reverse video where there is no colour.
    pub(crate) fn standout(&self, ink: Tint, paper: Tint) -> Style {
        self.style(ink, paper)
            .inverse(self.palette.depth == Depth::None)
    }

    fn cell(&mut self, x: usize, y: usize) -> Option<&mut Cell> {
        let index = self.area.contains(x, y).then(|| y * self.area.width + x)?;
        self.cells.get_mut(index)
    }

    /// Whatever falls outside the grid is left out.
    pub(crate) fn put(&mut self, x: usize, y: usize, glyph: char, style: Style) {
        let fits = glyph.is_ascii() || self.palette.unicode && glyph.width() == Some(1);
        let glyph = if fits && !glyph.is_control() {
            glyph
        } else {
            '?'
        };
        if let Some(cell) = self.cell(x, y) {
            *cell = (glyph, style);
        }
    }

    /// Returns the column after the text.
    pub(crate) fn text(&mut self, x: usize, y: usize, text: &str, style: Style) -> usize {
        text.chars().fold(x, |x, glyph| {
            self.put(x, y, glyph, style);
            x + 1
        })
    }

    pub(crate) fn fill(&mut self, area: Area, style: Style) {
        area.points().for_each(|(x, y)| self.put(x, y, ' ', style));
    }

    /// Draws a line just inside an area, which must be at least two cells each way.
    pub(crate) fn frame(&mut self, area: Area, style: Style) {
        let glyphs = match self.palette.unicode {
            true => [['┌', '─', '┐'], ['│', ' ', '│'], ['└', '─', '┘']],
            false => [['+', '-', '+'], ['|', ' ', '|'], ['+', '-', '+']],
        };
        let third = |at, first, end| usize::from(at > first) + usize::from(at + 1 == end);
        for (x, y) in area.points() {
            let glyph = glyphs[third(y, area.y, area.bottom())][third(x, area.x, area.right())];
            self.put(x, y, glyph, style);
        }
    }

    /// Colours pixels, of which a cell has two, one above the other.
    pub(crate) fn paint(&mut self, pixels: Area, tint: Tint) {
        let colour = self.palette.colour(tint);
        for (x, y) in pixels.points() {
            let Some((glyph, style)) = self.cell(x, y / 2) else {
                continue;
            };
            let upper = if *glyph == UPPER_HALF {
                style.ink
            } else {
                style.paper
            };
            let mut halves = [upper, style.paper];
            halves[y % 2] = colour;
            let [ink, paper] = halves;
            *glyph = if ink == paper { ' ' } else { UPPER_HALF };
            *style = Style {
                ink,
                paper,
                ..Style::default()
            };
        }
    }

    /// What to send to a terminal that shows `shown`, if that is known. Empty if nothing differs.
    pub(crate) fn changes(&self, shown: Option<&Grid>) -> String {
        let shown = shown.filter(|shown| shown.area == self.area);
        let mut out = String::from(if shown.is_none() { "\x1B[m\x1B[2J" } else { "" });
        let (mut next, mut pen) = (None, None);
        for (index, (x, y)) in self.area.points().enumerate() {
            let (glyph, style) = self.cells[index];
            if (glyph, style) == shown.map_or((' ', Style::default()), |shown| shown.cells[index]) {
                continue;
            }
            if next.replace((x + 1, y)) != Some((x, y)) {
                _ = write!(out, "\x1B[{};{}H", y + 1, x + 1);
            }
            if pen.replace(style) != Some(style) {
                style.select(&mut out);
            }
            out.push(glyph);
        }
        if !out.is_empty() || shown.is_some_and(|shown| shown.cursor != self.cursor) {
            out.insert_str(0, "\x1B[?25l");
            if let Some((x, y)) = self.cursor {
                _ = write!(out, "\x1B[{};{}H\x1B[?25h", y + 1, x + 1);
            }
        }
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(text: &str) -> Grid {
        let palette = Palette {
            depth: Depth::True,
            unicode: true,
        };
        let mut grid = Grid::new((12, 2), palette);
        grid.text(0, 1, text, Style::default());
        grid
    }

    #[test]
    fn only_what_differs_is_sent() {
        assert_eq!(grid("same").changes(Some(&grid("same"))), "");
        assert_eq!(
            grid("some").changes(Some(&grid("same"))),
            "\x1B[?25l\x1B[2;2H\x1B[0mo"
        );
    }

    #[test]
    fn text_stays_text_and_one_cell_wide() {
        let sent = grid("\x1B]0;é\x07\u{9B}漢 and the rest").changes(None);
        let mut terminal = vt100::Parser::new(2, 12, 0);
        terminal.process(sent.as_bytes());
        assert_eq!(terminal.screen().contents(), "\n?]0;é??? and");
    }
}
