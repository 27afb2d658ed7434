//! What there is to see at one moment, and where it falls in a picture.

use kim1_board::{Key, Keys};

use crate::geometry::{Area, Size};
use crate::layout::{Layout, Panes};
use crate::{Panel, Screen};

/// Everything that a picture shows. Start from the default, a dark board alone, and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The brightness of segments a to g of each digit, from the left, as the eye judges it:
    /// 0 is dark, 1 is what the monitor's scan gives, and 2, the most, is lit all the time.
    pub glow: [[f32; 7]; 6],
    /// The keys that are down.
    pub keys: Keys,
    /// Whether the single-step switch is on.
    pub sst: bool,
    /// The text under the board. It wraps to three lines, and ends in an ellipsis if it needs more.
    pub status: &'a str,
    /// The teletype's screen, to stand beside the board.
    pub teletype: Option<&'a Screen>,
    /// Whether host typing goes to the teletype, not the keypad.
    pub teletype_focused: bool,
    /// Plain text for a card beside the board. The card holds 30 lines of 60 columns, and an
    /// ellipsis marks whatever is cut off.
    pub manual: Option<&'a str>,
}

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key of the keypad.
    Key(Key),
    /// The single-step switch.
    Sst,
    /// Any part of the teletype.
    Teletype,
}

/// A picture could not be encoded.
#[derive(Debug, thiserror::Error)]
#[error("cannot encode the picture as PNG: {0}")]
pub struct PngError(String);

impl Scene<'_> {
    /// The size that this scene was designed for. It fits in a window on a 1366 x 768 screen.
    pub fn natural_size(&self) -> Size {
        Panes::of(self).natural_size()
    }

    /// Where a control lies in a picture of this size, if the scene has it.
    pub fn area(&self, size: Size, control: Control) -> Option<Area> {
        Layout::new(size, self).control(control)
    }

    /// Where the six digits lie in a picture of this size. Their light stays within this area.
    pub fn display_area(&self, size: Size) -> Area {
        Layout::new(size, self).display()
    }

    /// A picture of this scene, as the bytes of a PNG file.
    pub fn png(&self, size: Size) -> Result<Vec<u8>, PngError> {
        let mut panel = Panel::new();
        let pixels = panel.draw(size, self);
        let mut pixmap = crate::panel::pixmap(size);
        for (rgba, pixel) in pixmap.data_mut().as_chunks_mut().0.iter_mut().zip(pixels) {
            *rgba = (pixel << 8 | 0xff).to_be_bytes();
        }
        pixmap.encode_png().map_err(|why| PngError(why.to_string()))
    }
}
