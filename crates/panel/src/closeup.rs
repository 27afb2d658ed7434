//! The board without its desk, for a front end that lays the rest out by itself.

use tiny_skia::Transform;

use crate::geometry::{Area, Rect, Size, rect};
use crate::layout::{BOARD, DISPLAY, Layout, on_board};
use crate::{Control, Panel, Scene, keypad};

/// How much of the board fills a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closeup {
    /// All of it.
    Board,
    /// The corner with the display and keypad, whose keys are large enough for a finger on a phone.
    Keypad,
}

impl Closeup {
    fn place(self) -> Rect {
        match self {
            Closeup::Board => BOARD,
            Closeup::Keypad => on_board(rect(180.0, 226.0, 340.0, 386.0)),
        }
    }

    /// The size of a picture that is this wide.
    pub fn size(self, width: usize) -> Size {
        let Rect { w, h, .. } = self.place();
        Size::new(width, (width as f32 * h / w).round() as usize)
    }

    /// Where the display lies in a picture that is this wide.
    pub fn display(self, width: usize) -> Area {
        self.layout(width).area(DISPLAY)
    }

    /// Where each key and the switch lie in it.
    pub fn controls(self, width: usize) -> impl Iterator<Item = (Area, Control)> {
        let layout = self.layout(width);
        keypad::cells().map(move |(cell, control)| (layout.area(on_board(cell)), control))
    }

    /// The pixels of a scene's board, as [`Panel::draw`] gives them, and the areas that have changed.
    pub fn draw<'a>(
        self,
        panel: &'a mut Panel,
        width: usize,
        scene: &Scene,
    ) -> (&'a [u32], Vec<Area>) {
        let board = Scene {
            glow: scene.glow,
            keys: scene.keys,
            sst: scene.sst,
            legends: scene.legends,
            marked: scene.marked,
            ..Scene::default()
        };
        panel.paint(self.layout(width), &board)
    }

    fn layout(self, width: usize) -> Layout {
        let (size, Rect { x, y, w, .. }) = (self.size(width), self.place());
        let scale = size.width() as f32 / w;
        Layout {
            transform: Transform::from_row(scale, 0.0, 0.0, scale, -x * scale, -y * scale),
            ..Layout::new(size, &Scene::default())
        }
    }
}
