//! Keeps a picture up to date, repainting only what has changed.

use std::fmt;

use kim1_board::{Key, Keys};
use tiny_skia::{IntRect, Pixmap};

use crate::canvas::Canvas;
use crate::display::{Leds, Levels};
use crate::font::Glyphs;
use crate::geometry::{Area, Rect, Size};
use crate::layout::{BOARD, DISPLAY, Layout, STATUS};
use crate::screen::{Line, ROWS};
use crate::teletype::Teletype;
use crate::{Control, Scene, board, card, desk, display, keypad, status};

/// Draws scenes, and remembers the last one so that the next costs little.
#[derive(Default)]
pub struct Panel {
    last: Option<(Picture, Shown)>,
}

impl Panel {
    /// A panel that has drawn nothing yet.
    pub fn new() -> Panel {
        Panel::default()
    }

    /// The scene's pixels as `0x00RRGGBB`, row by row from the top left.
    pub fn draw(&mut self, size: Size, scene: &Scene) -> &[u32] {
        let layout = Layout::new(size, scene);
        let kept = self.last.take().filter(|last| last.0.suits(layout, scene));
        let (mut picture, before) = match kept {
            Some((picture, shown)) => (picture, Some(shown)),
            None => (Picture::new(layout, scene), None),
        };
        let now = Shown::of(scene);
        picture.update(before.as_ref(), &now);
        &self.last.insert((picture, now)).0.surface.pixels
    }

    /// Whether [`Panel::draw`] would give the same pixels as it did last time.
    pub fn is_current(&self, size: Size, scene: &Scene) -> bool {
        self.last.as_ref().is_some_and(|(picture, shown)| {
            picture.suits(Layout::new(size, scene), scene) && *shown == Shown::of(scene)
        })
    }

    /// The control at this point of the picture last drawn.
    pub fn hit(&self, x: f32, y: f32) -> Option<Control> {
        self.last.as_ref()?.0.surface.layout.hit(x, y)
    }
}

impl fmt::Debug for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Panel").finish_non_exhaustive()
    }
}

/// The parts of a scene that change from frame to frame.
#[derive(PartialEq)]
struct Shown {
    levels: Levels,
    keys: Keys,
    sst: bool,
    status: String,
    /// The teletype's lines, and whether it has the focus.
    teletype: Option<(Vec<Line>, bool)>,
}

impl Shown {
    fn of(scene: &Scene) -> Shown {
        let focused = scene.teletype_focused;
        Shown {
            levels: display::levels(&scene.glow),
            keys: scene.keys,
            sst: scene.sst,
            status: scene.status.to_owned(),
            teletype: scene.teletype.map(|screen| (screen.lines(), focused)),
        }
    }
}

/// A picture with one layout and one manual.
struct Picture {
    surface: Surface,
    leds: Leds,
    manual: Option<String>,
}

impl Picture {
    /// Paints all that never changes.
    fn new(layout: Layout, scene: &Scene) -> Picture {
        let (mut backdrop, mut glyphs) = (pixmap(layout.size), Glyphs::default());
        let leds = Leds::new(layout.transform.sx);
        desk::paint(&mut backdrop, layout.transform);
        let canvas = &mut Canvas::new(&mut backdrop, &mut glyphs, layout.transform);
        let on_board = &mut canvas.at((BOARD.x, BOARD.y));
        board::paint(on_board);
        keypad::paint_case(on_board);
        leds.paint_unlit(on_board);
        if let Some(place) = layout.panes.teletype {
            Teletype::at(place).paint_case(canvas);
        }
        if let (Some(place), Some(manual)) = (layout.panes.card, scene.manual) {
            card::paint(canvas, place, manual);
        }
        let surface = Surface {
            layout,
            pixels: packed(backdrop.data()).collect(),
            backdrop,
            glyphs,
        };
        Picture {
            surface,
            leds,
            manual: scene.manual.map(str::to_owned),
        }
    }

    fn suits(&self, layout: Layout, scene: &Scene) -> bool {
        self.surface.layout == layout && self.manual.as_deref() == scene.manual
    }

    /// Repaints each part that differs from what was shown before.
    fn update(&mut self, before: Option<&Shown>, now: &Shown) {
        let Picture { surface, leds, .. } = self;
        if before.is_none_or(|before| before.levels != now.levels) {
            surface.repaint(DISPLAY, |canvas| {
                leds.paint_lit(&mut canvas.at((BOARD.x, BOARD.y)), &now.levels);
            });
        }
        for key in Key::ALL {
            let down = now.keys.contains(key);
            if before.is_none_or(|before| before.keys.contains(key) != down)
                && let Some(cell) = surface.layout.place(Control::Key(key))
            {
                surface.repaint(cell, |canvas| keypad::paint_key(canvas, cell, key, down));
            }
        }
        if before.is_none_or(|before| before.sst != now.sst)
            && let Some(cell) = surface.layout.place(Control::Sst)
        {
            surface.repaint(cell, |canvas| keypad::paint_switch(canvas, cell, now.sst));
        }
        if before.is_none_or(|before| before.status != now.status) {
            surface.repaint(STATUS, |canvas| status::paint(canvas, STATUS, &now.status));
        }
        if let (Some(place), Some((lines, focused))) =
            (surface.layout.panes.teletype, &now.teletype)
        {
            let teletype = Teletype::at(place);
            let before = before.and_then(|before| before.teletype.as_ref());
            let before = before.filter(|(_, was_focused)| was_focused == focused);
            if before.is_none() {
                surface.repaint(teletype.hint(), |canvas| {
                    teletype.paint_hint(canvas, *focused)
                });
            }
            for row in (0..ROWS).filter(|&row| before.is_none_or(|(old, _)| old[row] != lines[row]))
            {
                surface.repaint(teletype.row(row), |canvas| {
                    teletype.paint_row(canvas, row, &lines[row], *focused);
                });
            }
        }
    }
}

/// The finished pixels, and the backdrop from which any patch of them can be painted afresh.
struct Surface {
    layout: Layout,
    backdrop: Pixmap,
    glyphs: Glyphs,
    pixels: Vec<u32>,
}

impl Surface {
    /// Paints on a clean copy of one patch of the backdrop. Patches must not overlap.
    fn repaint(&mut self, place: Rect, paint: impl FnOnce(&mut Canvas)) {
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
        paint(&mut Canvas::new(&mut patch, &mut self.glyphs, transform));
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
