//! The strip of embossed tape along the foot of the board, which says whether the program fits.

use crate::canvas::Canvas;
use crate::colour::{BLACK, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};
use crate::layout::on_board;

/// Between the screw holes, and clear of the keypad, of a sheet on the board and of the status.
pub(crate) const PLACE: Rect = on_board(rect(40.0, 601.0, 462.0, 17.0));

/// Whether the program fits in 768 bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// `None` if that is not known.
    pub fits: Option<bool>,
    /// Whether it was never meant to fit, so that the strip is not red.
    pub is_large_by_design: bool,
    /// The answer, in a few words.
    pub headline: String,
    /// More about it, of which as much is shown as there is room for.
    pub detail: String,
}

impl Verdict {
    pub(crate) fn paint(&self, canvas: &mut Canvas, place: Rect, pointed: bool) {
        let (mark, plastic) = match self.fits {
            _ if self.is_large_by_design => ("", rgb(0x4a5058)),
            Some(true) => ("✓ ", rgb(0x16181a)),
            Some(false) => ("✗ ", rgb(0xb01e14)),
            None => ("? ", rgb(0x4a5058)),
        };
        let plastic = plastic.towards(WHITE, if pointed { 0.14 } else { 0.0 });
        let gloss = [
            (0.0, plastic.towards(WHITE, 0.3)),
            (0.2, plastic),
            (1.0, plastic.towards(BLACK, 0.3)),
        ];
        canvas.shaded(place.inset(0.5), 3.0, &gloss);
        let (bold, plain) = (
            Face::SansBold.style(12.0, WHITE),
            Face::Sans.style(11.0, rgb(0xe8e4dc)),
        );
        let headline = bold.fit(&format!("{mark}{}", self.headline), place.w - 16.0);
        let (x, y) = (place.x + 8.0, place.centre().1);
        canvas.text_from(&headline, (x, y), bold);
        let room = place.w - 28.0 - bold.width(&headline);
        canvas.text_to(
            &plain.fit(&self.detail, room),
            (place.right() - 8.0, y),
            plain,
        );
    }
}
