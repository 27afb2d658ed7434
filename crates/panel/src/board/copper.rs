//! Traces and vias, and how they look under the solder mask.

use super::TIN;
use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK, WHITE, rgb};
use crate::geometry::Point;

#[derive(Default)]
pub(super) struct Copper {
    /// Signals on the component side.
    front: Vec<Vec<Point>>,
    /// Signals on the solder side, which show dimly through the board.
    back: Vec<Vec<Point>>,
    /// The supply rails.
    rails: Vec<Vec<Point>>,
    vias: Vec<Point>,
}

impl Copper {
    pub(super) fn trace(&mut self, points: &[Point]) {
        self.front.push(points.to_vec());
    }

    /// A trace that ends by going through the board.
    pub(super) fn stub(&mut self, points: &[Point]) {
        self.trace(points);
        self.vias.extend(points.last());
    }

    pub(super) fn beneath(&mut self, points: &[Point]) {
        self.back.push(points.to_vec());
    }

    pub(super) fn rail(&mut self, points: &[Point]) {
        self.rails.push(points.to_vec());
    }

    pub(super) fn via(&mut self, at: Point) {
        self.vias.push(at);
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        for trace in &self.back {
            canvas.stroke(&Shape::route(trace, 5.0), 2.0, rgb(0x04261a).faded(0.3));
        }
        // The mask pools dark beside the copper, and lies thin and pale on top of it.
        for (margin, colour) in [(1.5, rgb(0x0d422d)), (0.0, rgb(0x47996b))] {
            for (traces, width) in [(&self.rails, 5.0), (&self.front, 1.5)] {
                for trace in traces {
                    canvas.stroke(&Shape::route(trace, 3.5), width + margin, colour);
                }
            }
        }
        for &via in &self.vias {
            canvas.disc(via, 2.3, TIN);
            canvas.disc(via, 1.0, rgb(0x14241c));
        }
    }
}

/// A pad with its dome of solder.
pub(super) fn paint_joint(canvas: &mut Canvas, (x, y): Point) {
    canvas.disc((x + 0.3, y + 0.5), 2.9, BLACK.faded(0.3));
    canvas.disc((x, y), 2.6, rgb(0x939c98));
    canvas.disc((x - 0.3, y - 0.3), 1.8, TIN);
    canvas.disc((x - 0.8, y - 0.8), 0.7, WHITE);
}
