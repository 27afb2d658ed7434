//! A slim scrollbar.

use crate::canvas::Canvas;
use crate::colour::Colour;
use crate::geometry::{Rect, rect};

const WIDTH: f32 = 4.0;
const SHORTEST: f32 = 24.0;

#[derive(PartialEq)]
pub(crate) struct Thumb {
    /// From 0 at the top to 1 at the bottom.
    position: f32,
    /// The share of the rows that is in sight.
    share: f32,
    colour: Colour,
}

impl Thumb {
    /// For `room` rows from `first` of `total`. There is none if they all fit.
    pub(crate) fn new(first: usize, room: usize, total: usize, colour: Colour) -> Option<Thumb> {
        (total > room).then(|| Thumb {
            position: first as f32 / (total - room) as f32,
            share: room as f32 / total as f32,
            colour,
        })
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, place: Rect) {
        let track = Rect::around(place.centre(), WIDTH, place.h);
        canvas.slab(track, WIDTH / 2.0, self.colour.faded(0.08));
        let length = (track.h * self.share).max(SHORTEST);
        let top = track.y + (track.h - length) * self.position;
        let thumb = rect(track.x, top, WIDTH, length);
        canvas.slab(thumb, WIDTH / 2.0, self.colour.faded(0.42));
    }
}
