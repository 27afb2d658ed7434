//! The pictures that the page puts on canvases: the board, and the K-1008's.

use kim1_panel::{Area, Closeup, Control, Panel};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::controls::SST;
use crate::{Kim, to_page};

const DOT: [u8; 4] = [0xDC, 0xEC, 0xF8, 0xFF];
const NO_DOT: [u8; 4] = [0x10, 0x14, 0x17, 0xFF];

#[derive(Default)]
pub(crate) struct Board {
    panel: Panel,
    /// What fills the canvas, and how wide that is.
    fit: Option<(Closeup, usize)>,
}

/// The canvas, and where things lie on it, in its pixels.
#[derive(Serialize, Tsify)]
pub struct Layout {
    width: usize,
    height: usize,
    display: Spot,
    keys: Vec<Spot>,
}

#[derive(Serialize, Tsify)]
struct Spot {
    name: &'static str,
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

/// A part of the board that has been painted again.
#[wasm_bindgen]
pub struct Patch {
    /// Its left edge.
    pub x: usize,
    /// Its top.
    pub y: usize,
    /// In pixels.
    pub width: usize,
    pixels: Vec<u8>,
}

#[wasm_bindgen]
impl Patch {
    /// As RGBA. This frees the patch.
    pub fn into_pixels(self) -> Clamped<Vec<u8>> {
        Clamped(self.pixels)
    }
}

#[wasm_bindgen]
impl Kim {
    /// Says how wide the canvas is, and whether it has only the keypad's corner of the board. Gives
    /// the layout, if that is a change.
    pub fn fit_board(&mut self, is_corner: bool, width: usize) -> Option<Ts<Layout>> {
        let closeup = match is_corner {
            true => Closeup::Keypad,
            false => Closeup::Board,
        };
        if width == 0 || self.board.fit.replace((closeup, width)) == Some((closeup, width)) {
            return None;
        }
        let spot = |name, area: Area| Spot {
            name,
            x: area.x,
            y: area.y,
            width: area.width,
            height: area.height,
        };
        let key = |(area, control)| match control {
            Control::Key(key) => spot(key.legend(), area),
            _ => spot(SST, area),
        };
        Some(to_page(&Layout {
            width,
            height: closeup.size(width).height(),
            display: spot("", closeup.display(width)),
            keys: closeup.controls(width).map(key).collect(),
        }))
    }

    /// What has changed on the board.
    pub fn paint(&mut self) -> Vec<Patch> {
        let Some((closeup, width)) = self.board.fit else {
            return Vec::new();
        };
        let scene = self.shown.scenery.scene(&self.desk.view(), None);
        let (pixels, changed) = closeup.draw(&mut self.board.panel, width, &scene);
        let patch = |area: Area| {
            let mut rgba = Vec::with_capacity(4 * area.width * area.height);
            for row in pixels.chunks(width).skip(area.y).take(area.height) {
                for pixel in &row[area.x..][..area.width] {
                    rgba.extend((pixel << 8 | 0xFF).to_be_bytes());
                }
            }
            Patch {
                x: area.x,
                y: area.y,
                width: area.width,
                pixels: rgba,
            }
        };
        let patches = changed.into_iter().map(patch);
        patches.filter(|patch| !patch.pixels.is_empty()).collect()
    }

    /// What the K-1008 shows, as RGBA.
    pub fn picture(&mut self) -> Clamped<Vec<u8>> {
        let scene = self.shown.scenery.scene(&self.desk.view(), None);
        let bytes = scene.picture.into_iter().flatten();
        let dots = bytes.flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
        let colours = dots.flat_map(|dot| if dot == 1 { DOT } else { NO_DOT });
        Clamped(colours.collect())
    }
}
