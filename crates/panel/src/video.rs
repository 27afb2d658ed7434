//! A video monitor, for the picture of MTU's K-1008 card.

use crate::canvas::{Canvas, Shape};
use crate::colour::{BLACK, Colour, WHITE, rgb};
use crate::font::Face;
use crate::geometry::{Rect, rect};

const WIDTH: usize = 320;
const HEIGHT: usize = 200;

/// The K-1008's memory: 200 lines of 40 bytes, each with its leftmost dot in bit 7.
pub type Picture = [u8; WIDTH * HEIGHT / 8];

const GLASS: Colour = rgb(0x090c0e);
const PHOSPHOR: Colour = rgb(0xdcecf8);

/// Where the dots lie: a whole number of units to each, and above the chin if there is one.
pub(crate) fn raster(case: Rect) -> Rect {
    let dot = (case.w / WIDTH as f32).floor();
    let (x, y) = case.centre();
    let y = if has_chin(case) { y - 16.0 } else { y };
    Rect::around((x, y), WIDTH as f32 * dot, HEIGHT as f32 * dot)
}

fn has_chin(case: Rect) -> bool {
    case.h > 600.0
}

pub(crate) fn paint_case(canvas: &mut Canvas, case: Rect) {
    canvas.shadow(case, 10.0, 9.0);
    let edge = [
        (0.0, rgb(0x8a8c90)),
        (0.02, rgb(0x4a4c50)),
        (1.0, rgb(0x1a1b1d)),
    ];
    canvas.shaded(case, 10.0, &edge);
    let paint = [(0.0, rgb(0x3e4044)), (1.0, rgb(0x2a2b2e))];
    canvas.shaded(case.inset(1.5), 9.0, &paint);
    let glass = if has_chin(case) {
        rect(case.x + 22.0, case.y + 24.0, case.w - 44.0, case.h - 80.0)
    } else {
        case.inset(8.0)
    };
    let radius = glass.h / 28.0;
    let bevel = [
        (0.0, rgb(0x141516)),
        (0.97, rgb(0x222326)),
        (1.0, rgb(0x64666a)),
    ];
    canvas.shaded(glass.inset(-3.0), radius + 3.0, &bevel);
    canvas.slab(glass, radius, GLASS);
    canvas.stroke(&Shape::rounded(glass, radius), 1.5, BLACK);
    canvas.block(raster(case), PHOSPHOR.faded(0.035));
    if has_chin(case) {
        let y = glass.bottom() + 29.0;
        let name = Face::SansBold.style(11.0, rgb(0xc8cacc));
        canvas.text_from("K - 1 0 0 8", (glass.x + 12.0, y), name);
        let note = Face::Sans.style(11.0, WHITE.faded(0.45));
        canvas.text_to("320 × 200", (glass.right() - 12.0, y), note);
    }
}

/// Each pixel gets the average of the dots under it, so that thin lines survive at any size.
pub(crate) fn paint_picture(canvas: &mut Canvas, raster: Rect, picture: &Picture) {
    let bounds = canvas.bounds(raster);
    let [width, height] = [bounds.w, bounds.h].map(|side| side.round() as usize);
    let (columns, rows) = (shares(width, WIDTH), shares(height, HEIGHT));
    let (left, top) = (bounds.x.round() as i32, bounds.y.round() as i32);
    for (y, lines) in (top..).zip(&rows) {
        let mut light = [0.0; WIDTH];
        for &(line, share) in lines {
            for (dot, light) in light.iter_mut().enumerate() {
                let byte = picture[(line * WIDTH + dot) / 8];
                *light += share * f32::from(byte >> (7 - dot % 8) & 1);
            }
        }
        for (x, dots) in (left..).zip(&columns) {
            let light: f32 = dots.iter().map(|&(dot, share)| light[dot] * share).sum();
            if let Some(pixel) = canvas.pixel(x, y).filter(|_| light > 0.0) {
                PHOSPHOR.cover(pixel, (light * 255.0).round() as u8);
            }
        }
    }
}

/// For each pixel of a side, the dots under it and how much of it each covers.
fn shares(pixels: usize, dots: usize) -> Vec<Vec<(usize, f32)>> {
    let under = |pixel: usize| {
        // In lengths of which a pixel has `dots` and a dot has `pixels`.
        let (from, to) = (pixel * dots, (pixel + 1) * dots);
        let share = |dot: usize| to.min((dot + 1) * pixels) - from.max(dot * pixels);
        let touched = from / pixels..to.div_ceil(pixels);
        touched
            .map(|dot| (dot, share(dot) as f32 / dots as f32))
            .collect()
    };
    (0..pixels).map(under).collect()
}
