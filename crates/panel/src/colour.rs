//! Colours, written as `0xRRGGBB`.

/// A colour and its opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Colour {
    pub(crate) channels: [u8; 3],
    pub(crate) opacity: f32,
}

pub(crate) const BLACK: Colour = rgb(0x000000);
pub(crate) const WHITE: Colour = rgb(0xffffff);

/// The colour of whatever is on.
pub(crate) const AMBER: Colour = rgb(0xffc266);
/// What sheets are written in, and the paper of what lies on them.
pub(crate) const BLACK_INK: Colour = rgb(0x221d18);
pub(crate) const GREY_INK: Colour = rgb(0x685e4e);
pub(crate) const PAPER: Colour = rgb(0xfcf8ec);

pub(crate) const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour {
        channels: [red, green, blue],
        opacity: 1.0,
    }
}

impl Colour {
    pub(crate) const fn faded(self, opacity: f32) -> Colour {
        Colour { opacity, ..self }
    }

    /// The colour that lies this share of the way to another.
    pub(crate) fn towards(mut self, other: Colour, share: f32) -> Colour {
        other.faded(share).cover(&mut self.channels, 255);
        self
    }

    /// Lays this colour over an opaque pixel, of which it covers `coverage` 255ths.
    pub(crate) fn cover(self, pixel: &mut [u8], coverage: u8) {
        let alpha = (self.opacity * f32::from(coverage)) as u32;
        for (under, over) in pixel.iter_mut().zip(self.channels) {
            let sum = u32::from(*under) * (255 - alpha) + u32::from(over) * alpha;
            *under = ((sum + 127) / 255) as u8;
        }
    }
}

impl From<Colour> for tiny_skia::Color {
    fn from(colour: Colour) -> Self {
        let [red, green, blue] = colour.channels;
        Self::from_rgba8(red, green, blue, (colour.opacity * 255.0) as u8)
    }
}
