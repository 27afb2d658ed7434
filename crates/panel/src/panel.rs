//! Keeps a picture up to date, repainting only what has changed.

use std::fmt;

use tiny_skia::{IntRect, Pixmap};

use crate::canvas::Canvas;
use crate::display::Leds;
use crate::font::Glyphs;
use crate::geometry::{Area, Rect, Size};
use crate::layout::{BOARD, Layout};
use crate::piece::{Arrangement, Piece};
use crate::{
    Control, Scene, backdrop, board, debugger, keypad, map, recorder, sheet, teletype, video,
};

/// Draws scenes, and remembers the last one so that the next costs little.
#[derive(Default)]
pub struct Panel {
    last: Option<(Surface, Arrangement)>,
}

impl Panel {
    /// A panel that has drawn nothing yet.
    pub fn new() -> Panel {
        Panel::default()
    }

    /// The scene's pixels as `0x00RRGGBB`, row by row from the top left.
    pub fn draw(&mut self, size: Size, scene: &Scene) -> &[u32] {
        self.paint(Layout::new(size, scene), scene).0
    }

    /// The same in any layout, with the areas that have changed since the last time.
    pub(crate) fn paint(&mut self, layout: Layout, scene: &Scene) -> (&[u32], Vec<Area>) {
        let kept = self.last.take().filter(|last| last.0.layout == layout);
        let (is_new, mut changed) = (kept.is_none(), Vec::new());
        let (mut surface, before) =
            kept.unwrap_or_else(|| (Surface::new(layout), Arrangement::default()));
        let now = Arrangement::of(scene, layout.panes);
        for (place, _) in &before.pieces {
            if !now.pieces.iter().any(|(other, _)| other == place) {
                surface.repaint(*place, None);
                changed.push(layout.area(*place));
            }
        }
        for new in now.pieces.iter().filter(|new| !before.pieces.contains(new)) {
            surface.repaint(new.0, Some(&new.1));
            changed.push(layout.area(new.0));
        }
        if is_new {
            let (width, height) = (layout.size.width(), layout.size.height());
            changed = vec![Area {
                x: 0,
                y: 0,
                width,
                height,
            }];
        }
        (&self.last.insert((surface, now)).0.pixels, changed)
    }

    /// Whether [`Panel::draw`] would give the same pixels as it did last time.
    pub fn is_current(&self, size: Size, scene: &Scene) -> bool {
        let layout = Layout::new(size, scene);
        self.last.as_ref().is_some_and(|(surface, shown)| {
            surface.layout == layout && *shown == Arrangement::of(scene, layout.panes)
        })
    }

    /// The control at this point of the picture last drawn.
    pub fn hit(&self, x: f32, y: f32) -> Option<Control> {
        let (Surface { layout, .. }, shown) = self.last.as_ref()?;
        let mut controls = shown.controls.iter();
        match controls.rfind(|(place, _)| layout.area(*place).contains(x, y)) {
            Some(&(_, control)) => Some(control),
            None => map::byte_at(layout.panes.map?, layout.to_units(x, y)).map(Control::Byte),
        }
    }
}

impl fmt::Debug for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Panel").finish_non_exhaustive()
    }
}

/// The finished pixels, and the backdrop from which any patch of them can be painted afresh.
struct Surface {
    layout: Layout,
    backdrop: Pixmap,
    glyphs: Glyphs,
    leds: Leds,
    pixels: Vec<u32>,
}

impl Surface {
    /// Paints all that never changes.
    fn new(layout: Layout) -> Surface {
        let (mut backdrop, mut glyphs) = (pixmap(layout.size), Glyphs::default());
        let leds = Leds::new(layout.transform.sx);
        backdrop::paint(&mut backdrop, layout.transform);
        let canvas = &mut Canvas::new(&mut backdrop, &mut glyphs, layout.transform);
        let on_board = &mut canvas.at((BOARD.x, BOARD.y));
        board::paint(on_board);
        keypad::paint_case(on_board);
        leds.paint_unlit(on_board);
        let mut paint = |pane: Option<Rect>, painter: fn(&mut Canvas, Rect)| {
            pane.into_iter().for_each(|place| painter(canvas, place));
        };
        paint(layout.panes.teletype, teletype::paint_case);
        paint(layout.panes.video, video::paint_case);
        paint(layout.panes.sheet, sheet::paint_paper);
        paint(layout.panes.debugger, debugger::paint_case);
        paint(layout.panes.recorder, recorder::paint_case);
        paint(layout.panes.map, map::paint_case);
        Surface {
            layout,
            pixels: packed(backdrop.data()).collect(),
            backdrop,
            glyphs,
            leds,
        }
    }

    /// Paints a piece, or nothing, on a clean copy of one patch of the backdrop.
    fn repaint(&mut self, place: Rect, piece: Option<&Piece>) {
        let Area {
            x,
            y,
            width,
            height,
        } = self.layout.area(place);
        let patch = IntRect::from_xywh(x as i32, y as i32, width as u32, height as u32);
        let Some(mut patch) = patch.and_then(|patch| self.backdrop.clone_rect(patch)) else {
            return;
        };
        let transform = self
            .layout
            .transform
            .post_translate(-(x as f32), -(y as f32));
        if let Some(piece) = piece {
            let canvas = &mut Canvas::new(&mut patch, &mut self.glyphs, transform);
            piece.paint(canvas, place, &self.leds);
        }
        let rows = self.pixels.chunks_mut(self.layout.size.width()).skip(y);
        for (row, painted) in rows.zip(patch.data().chunks(4 * width)) {
            for (pixel, painted) in row[x..].iter_mut().zip(packed(painted)) {
                *pixel = painted;
            }
        }
    }
}

pub(crate) fn pixmap(size: Size) -> Pixmap {
    Pixmap::new(size.width() as u32, size.height() as u32).expect("a size is never empty or vast")
}

/// Opaque RGBA bytes as 0RGB words.
fn packed(rgba: &[u8]) -> impl Iterator<Item = u32> {
    let pixels = rgba.as_chunks().0.iter();
    pixels.map(|&pixel| u32::from_be_bytes(pixel) >> 8)
}
