//! Six slanted seven-segment digits behind a red lens.
//!
//! The light of each segment is worked out once for a size. A frame adds up the lit ones and
//! exposes the sum as film would, so that bright segments burn paler.

use std::array;

use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK, WHITE, rgb};
use crate::geometry::{Point, Rect, rect};

/// The lens, on the board.
pub(crate) const LENS: Rect = rect(266.0, 236.0, 242.0, 64.0);

/// From one digit to the next, and the extra between address and data.
const PITCH: f32 = 35.5;
const GAP: f32 = 18.0;

/// From a digit's centre to the middle of its outer segments.
const HALF_WIDTH: f32 = 9.6;
const HALF_HEIGHT: f32 = 18.5;
const THICKNESS: f32 = 4.5;
/// Units to the right for each unit up.
const SLANT: f32 = 0.14;
/// How far from its segment a halo reaches.
const HALO: f32 = 11.0;

/// Segments a to g: the centre of each, and whether it stands upright.
const SEGMENTS: [(Point, bool); 7] = [
    ((0.0, -HALF_HEIGHT), false),
    ((HALF_WIDTH, -HALF_HEIGHT / 2.0), true),
    ((HALF_WIDTH, HALF_HEIGHT / 2.0), true),
    ((0.0, HALF_HEIGHT), false),
    ((-HALF_WIDTH, HALF_HEIGHT / 2.0), true),
    ((-HALF_WIDTH, -HALF_HEIGHT / 2.0), true),
    ((0.0, 0.0), false),
];

/// Brightness in steps too fine to see, so that a smaller flicker repaints nothing.
pub(crate) type Levels = [[u8; 7]; 6];
const NORMAL_LEVEL: f32 = 48.0;

pub(crate) fn levels(glow: &[[f32; 7]; 6]) -> Levels {
    glow.map(|digit| digit.map(|glow| (glow.clamp(0.0, 2.0) * NORMAL_LEVEL).round() as u8))
}

/// The centre of a digit, on the board.
pub(crate) fn digit_centre(digit: usize) -> Point {
    let (x, y) = LENS.centre();
    let gap = if digit < 4 { -GAP } else { GAP };
    (x + (digit as f32 - 2.5) * PITCH + gap / 2.0, y)
}

/// What one segment does to one pixel near it.
struct Spot {
    /// From the digit's centre, in pixels.
    x: i32,
    y: i32,
    /// How much of the pixel the segment itself covers.
    coverage: u8,
    light: f32,
}

/// The segments at one scale.
pub(crate) struct Leds {
    segments: [Vec<Spot>; 7],
    /// Red, green and blue for each amount of light.
    film: [[u8; 3]; 1024],
}

/// The entry of the film for a normally lit segment.
const NORMAL_LIGHT: f32 = 256.0;

impl Leds {
    pub(crate) fn new(scale: f32) -> Leds {
        let film = array::from_fn(|light| {
            let light = light as f32 / NORMAL_LIGHT;
            let white = light * light / (1.0 + 0.5 * light);
            let exposures = [3.2 * light, 0.03 * light + 0.21 * white, 0.15 * white];
            exposures.map(|exposure| (255.0 * (1.0 - (-exposure).exp())) as u8)
        });
        Leds {
            segments: SEGMENTS.map(|(centre, upright)| spots(centre, upright, scale)),
            film,
        }
    }

    /// The lens, and the dark digits dimly seen through it.
    pub(crate) fn paint_unlit(&self, canvas: &mut Canvas) {
        canvas.shadow(LENS, 4.0, 6.0);
        let rim = [
            (0.0, rgb(0x7a2420)),
            (0.08, rgb(0x3c0c0c)),
            (1.0, rgb(0x240606)),
        ];
        canvas.shaded(LENS, 4.0, &rim);
        let glass = LENS.inset(1.6);
        canvas.shaded(glass, 3.0, &[(0.0, rgb(0x260607)), (1.0, rgb(0x1e0405))]);
        for digit in 0..6 {
            let (x, y) = digit_centre(digit);
            canvas.slab(
                Rect::around((x, y), PITCH - 1.5, 54.0),
                1.5,
                BLACK.faded(0.4),
            );
            let unlit = rgb(0x2e0c0b);
            // The packages have a decimal point, which the KIM-1 leaves unwired.
            canvas.disc((x + 12.8, y + HALF_HEIGHT + 0.5), 1.8, unlit);
            let (x, y) = origin(canvas, digit);
            for spot in self.segments.iter().flatten() {
                if let Some(pixel) = canvas.pixel(x + spot.x, y + spot.y) {
                    unlit.cover(pixel, spot.coverage);
                }
            }
        }
        let gloss = [(0.0, WHITE.faded(0.075)), (0.42, WHITE.faded(0.0))];
        let (top, bottom) = ((glass.x, glass.y), (glass.x + 5.0, glass.bottom()));
        canvas.grade(&Shape::rounded(glass, 3.0), top, bottom, &gloss);
    }

    pub(crate) fn paint_lit(&self, canvas: &mut Canvas, levels: &Levels) {
        let (left, top) = canvas.to_pixels((LENS.x, LENS.y));
        let (left, top) = (left as i32, top as i32);
        let [width, height] = [LENS.w, LENS.h].map(|side| (side * canvas.scale()) as i32 + 1);
        let mut light = vec![0.0; (width * height) as usize];
        for (digit, levels) in levels.iter().enumerate() {
            let (x, y) = origin(canvas, digit);
            for (spots, &level) in self.segments.iter().zip(levels).filter(|lit| *lit.1 > 0) {
                // The film flattens bright light, so dim segments need less than their share.
                let glow = f32::from(level) / NORMAL_LEVEL;
                let strength = glow * (0.4 + 0.6 * glow.min(1.0)) * NORMAL_LIGHT;
                for spot in spots {
                    let (x, y) = (x + spot.x - left, y + spot.y - top);
                    if (0..width).contains(&x) && (0..height).contains(&y) {
                        light[(y * width + x) as usize] += spot.light * strength;
                    }
                }
            }
        }
        for (y, row) in (top..).zip(light.chunks(width as usize)) {
            for (x, &light) in (left..).zip(row).filter(|lit| *lit.1 >= 1.0) {
                let exposed = self.film[(light as usize).min(self.film.len() - 1)];
                for (under, over) in canvas.pixel(x, y).into_iter().flatten().zip(exposed) {
                    *under += (u32::from(255 - *under) * u32::from(over) / 255) as u8;
                }
            }
        }
    }
}

/// A digit's centre, moved to a pixel's corner so that all six digits look alike.
fn origin(canvas: &Canvas, digit: usize) -> (i32, i32) {
    let (x, y) = canvas.to_pixels(digit_centre(digit));
    // The nudge settles exact halves the same way in the backdrop and in a patch of it.
    ((x + 0.013).round() as i32, (y + 0.013).round() as i32)
}

/// The pixels that a segment lights: a bar with pointed ends, hottest along its middle, in a halo.
fn spots(centre: Point, upright: bool, scale: f32) -> Vec<Spot> {
    let half_length = if upright {
        HALF_HEIGHT / 2.0
    } else {
        HALF_WIDTH
    } - 0.7;
    let reach = half_length + HALO + 2.0;
    let span = |middle: f32| ((middle - reach) * scale) as i32..=((middle + reach) * scale) as i32;
    let mut spots = Vec::new();
    for y in span(centre.1) {
        for x in span(centre.0 - centre.1 * SLANT) {
            let (u, v) = ((x as f32 + 0.5) / scale, (y as f32 + 0.5) / scale);
            let (u, v) = ((u + v * SLANT - centre.0).abs(), (v - centre.1).abs());
            let (along, across) = if upright { (v, u) } else { (u, v) };
            let past_point = (along + across - half_length) * std::f32::consts::FRAC_1_SQRT_2;
            let outside = (across - THICKNESS / 2.0).max(past_point);
            let coverage = (0.5 - outside * scale).clamp(0.0, 1.0);
            let from_middle = (along - half_length + THICKNESS).max(0.0).hypot(across);
            let near = 1.0 - from_middle / (HALO + THICKNESS / 2.0);
            if near > 0.0 {
                let core = 1.15 - 0.55 * (across / THICKNESS * 2.0).min(1.0).powi(2);
                let halo = 0.085 * near.powi(2) + 0.2 * near.powi(6);
                spots.push(Spot {
                    x,
                    y,
                    coverage: (coverage * 255.0) as u8,
                    light: core * coverage * coverage.sqrt() + halo,
                });
            }
        }
    }
    spots
}
