//! The backdrop: a desktop of dark walnut, with a grain that stays out of the way.

use tiny_skia::{Pixmap, Transform};

/// The darkest of the grain.
const WALNUT: [u8; 3] = [39, 27, 20];

/// The grain is worked out once, across the planks, at this many samples to the pixel.
const SAMPLES: f32 = 4.0;

/// How far the grain wanders up and down, in units.
const WANDER: f32 = 14.0;

/// Covers the whole pixmap, however little of it the panes take.
pub(crate) fn paint(pixmap: &mut Pixmap, to_pixels: Transform) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let scale = to_pixels.sx;
    let grain: Vec<[u8; 4]> = (0..=((height as f32 + WANDER * scale) * SAMPLES) as usize)
        .map(|sample| {
            let y = (sample as f32 / SAMPLES - to_pixels.ty) / scale;
            let light = 0.4 * noise(y / 37.0) + 0.3 * noise(y / 6.1) + 0.3 * noise(y / 1.7);
            // Whole steps in all three channels at once, or the hue would band.
            let [red, green, blue] = WALNUT.map(|channel| channel + (light * 14.0) as u8);
            [red, green, blue, 255]
        })
        .collect();
    let wander: Vec<usize> = (0..width)
        .map(|x| noise((x as f32 - to_pixels.tx) / scale / 330.0))
        .map(|share| (share * WANDER * scale * SAMPLES) as usize)
        .collect();
    let rows = pixmap.data_mut().as_chunks_mut().0.chunks_mut(width);
    for (y, row) in rows.enumerate() {
        for (pixel, wander) in row.iter_mut().zip(&wander) {
            *pixel = grain[y * SAMPLES as usize + wander];
        }
    }
}

/// A smooth, fixed wiggle between 0 and 1, with a new height at each whole number.
fn noise(at: f32) -> f32 {
    let height = |at: f32| {
        let hash = (at as i32 as u32).wrapping_mul(0x9e37_79b1);
        ((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65536.0
    };
    let (from, t) = (at.floor(), at - at.floor());
    height(from) + (height(from + 1.0) - height(from)) * t * t * (3.0 - 2.0 * t)
}
