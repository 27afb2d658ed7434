//! The six LED digits, segment by segment.

use kim1_board::{Display, Glow};

use crate::grid::{Grid, Style, area};
use crate::palette::{LED, LENS};

/// The level of a segment that the monitor is scanning.
const NORMAL: f32 = 4.0;

/// The brightness of each segment of each digit, as an index into [`LED`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Levels([[u8; 7]; 6]);

impl Levels {
    pub(crate) fn reading(&self) -> Display {
        Display(
            self.0
                .map(|digit| (0..7).map(|at| u8::from(digit[at] > 0) << at).sum()),
        )
    }

    /// A level moves only when its glow is well past the halfway mark, so that the ripple of a
    /// steady scan sends nothing to the terminal.
    pub(crate) fn follow(&mut self, glow: &Glow) {
        for (level, glow) in self
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(glow.as_flattened())
        {
            let exact = (glow * NORMAL).min((LED.len() - 1) as f32);
            if (exact - f32::from(*level)).abs() > 0.8 || (exact == 0.0) != (*level == 0) {
                *level = (exact.round() as u8).max(u8::from(exact > 0.0));
            }
        }
    }
}

/// A size of digit, in pixels: a cell is one across and two down.
#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub width: usize,
    pub height: usize,
    pub stroke: usize,
    /// From one digit to the next.
    pub pitch: usize,
    /// The extra room between address and data.
    pub gap: usize,
}

const A: usize = 0;
const B: usize = 1;
const C: usize = 2;
const D: usize = 3;
const E: usize = 4;
const F: usize = 5;
const G: usize = 6;

impl Font {
    /// The width of all six.
    pub(crate) const fn span(self) -> usize {
        5 * self.pitch + self.gap + self.width
    }

    /// The brightness of a pixel, if it is part of the digit. At this size gaps between segments
    /// would break a figure up, so they overlap, and only the outer corners are cut.
    fn level(self, x: usize, y: usize, digit: &[u8; 7]) -> Option<u8> {
        let below = self.height.checked_sub(y + 1)?;
        let (from_side, from_end) = (x.min(self.width - 1 - x), y.min(below));
        let (is_left, is_middle) = (x < self.width / 2, y.abs_diff(below) < self.stroke);
        let is_upright = from_side < self.stroke && from_end > 0;
        let covering = [
            (A, from_side > 0 && y < self.stroke),
            (D, from_side > 0 && below < self.stroke),
            (G, from_side > 0 && is_middle),
            (if is_left { F } else { B }, is_upright && y <= below),
            (if is_left { E } else { C }, is_upright && y >= below),
        ];
        covering
            .into_iter()
            .filter(|part| part.1)
            .map(|(segment, _)| digit[segment])
            .max()
    }

    /// The brightness of a whole cell, and the ASCII character that draws it.
    fn ascii(self, x: usize, row: usize, digit: &[u8; 7]) -> (u8, char) {
        let last = (self.height / 2 - 1) / 2 * 2;
        let (middle, from_side) = (last / 2, x.min(self.width - 1 - x));
        let bar = [(0, A), (middle, G), (last, D)]
            .into_iter()
            .find(|bar| bar.0 == row);
        let bar = bar
            .filter(|_| from_side > 0)
            .map_or(0, |(_, segment)| digit[segment]);
        let [upper, lower] = if x < self.width / 2 { [F, E] } else { [B, C] }.map(|at| digit[at]);
        let upright = match row {
            _ if from_side >= self.stroke || row == 0 || row > last => 0,
            _ if row > middle => lower,
            _ if row == middle && self.stroke > 1 => upper.max(lower),
            _ => upper,
        };
        match self.stroke {
            1 if from_side == 0 => (upright, '|'),
            1 => (bar, '_'),
            _ if row == last => (bar, '#'),
            _ => (bar.max(upright), '#'),
        }
    }

    /// Draws the display with its top left at this pixel.
    pub(crate) fn draw(self, grid: &mut Grid, left: usize, top: usize, levels: &Levels) {
        for (place, digit) in levels.0.iter().enumerate() {
            let left = left + place * self.pitch + if place < 4 { 0 } else { self.gap };
            for x in 0..self.width {
                if grid.palette.has_pixels() {
                    self.paint_column(grid, (left, top), x, digit);
                } else {
                    self.print_column(grid, (left, top.div_ceil(2)), x, digit);
                }
            }
        }
    }

    fn paint_column(self, grid: &mut Grid, (left, top): (usize, usize), x: usize, digit: &[u8; 7]) {
        for y in 0..self.height {
            if let Some(level) = self.level(x, y, digit) {
                grid.paint(area(left + x, top + y, 1, 1), LED[usize::from(level)]);
            }
        }
    }

    /// Without colour or without block characters, only what is lit is drawn.
    fn print_column(self, grid: &mut Grid, (left, top): (usize, usize), x: usize, digit: &[u8; 7]) {
        for row in 0..self.height.div_ceil(2) {
            let (level, glyph) = if grid.palette.unicode {
                let [upper, lower] =
                    [0, 1].map(|half| self.level(x, 2 * row + half, digit).unwrap_or(0));
                let glyph =
                    [[' ', '▄'], ['▀', '█']][usize::from(upper > 0)][usize::from(lower > 0)];
                (upper.max(lower), glyph)
            } else {
                self.ascii(x, row, digit)
            };
            if level > 0 {
                let style = Style {
                    dim: f32::from(level) <= NORMAL / 2.0,
                    ..grid.style(LED[usize::from(level)], LENS)
                };
                grid.put(left + x, top + row, glyph, style);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ripple_is_ignored_but_dimming_is_not() {
        let mut levels = Levels::default();
        let seen = [1.1, 1.15, 1.1, 0.5, 0.05, 0.0, 2.1].map(|glow| {
            levels.follow(&[[glow; 7]; 6]);
            levels.0[5][6]
        });
        assert_eq!(seen, [4, 4, 4, 2, 1, 0, 8]);
    }
}
