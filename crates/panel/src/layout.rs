//! Where the panes lie on the desk, and where the desk lies in the picture.
//!
//! ```text
//!   +-------+  +--------------+
//!   | board |  |   teletype   |     Either pane on the right
//!   |       |  +--------------+     takes the board's height
//!   +-------+  | card, opened |     when it is alone.
//!    status    +--------------+
//! ```
//!
//! A new pane needs a place in [`Panes`], and painting in `panel.rs`.

use kim1_board::Key;
use tiny_skia::Transform;

use crate::geometry::{Area, Rect, Size, rect};
use crate::{Control, Scene, board, display, keypad};

const MARGIN: f32 = 14.0;

pub(crate) const BOARD: Rect = rect(MARGIN, 12.0, board::WIDTH, board::HEIGHT);
pub(crate) const STATUS: Rect = rect(MARGIN, BOARD.bottom() + 6.0, BOARD.w, 52.0);
pub(crate) const DISPLAY: Rect = on_board(display::LENS);

const fn on_board(part: Rect) -> Rect {
    part.moved(BOARD.x, BOARD.y)
}

/// The places of the optional panes, in units.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Panes {
    pub(crate) teletype: Option<Rect>,
    pub(crate) card: Option<Rect>,
}

impl Panes {
    pub(crate) fn of(scene: &Scene) -> Panes {
        let beside = |top, w, h| Some(rect(BOARD.right() + 16.0, BOARD.y + top, w, h));
        let (teletype, card) = match (scene.teletype, scene.manual) {
            (None, None) => (None, None),
            (Some(_), None) => (beside(0.0, 784.0, BOARD.h), None),
            (None, Some(_)) => (None, beside(0.0, 540.0, BOARD.h)),
            (Some(_), Some(_)) => (beside(0.0, 784.0, 440.0), beside(448.0, 784.0, 216.0)),
        };
        Panes { teletype, card }
    }

    pub(crate) fn natural_size(self) -> Size {
        let panes = [self.teletype, self.card].into_iter().flatten();
        let right = panes.map(Rect::right).fold(BOARD.right(), f32::max);
        Size::new((right + MARGIN) as usize, STATUS.bottom() as usize + 2)
    }
}

/// The panes, scaled to fit a picture and centred in it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    pub(crate) size: Size,
    pub(crate) panes: Panes,
    /// From units to pixels.
    pub(crate) transform: Transform,
}

impl Layout {
    pub(crate) fn new(size: Size, scene: &Scene) -> Layout {
        let panes = Panes::of(scene);
        let sides = |size: Size| (size.width() as f32, size.height() as f32);
        let ((width, height), (w, h)) = (sides(size), sides(panes.natural_size()));
        let scale = (width / w).min(height / h);
        let [x, y] = [width - w * scale, height - h * scale].map(|spare| (spare / 2.0).round());
        Layout {
            size,
            panes,
            transform: Transform::from_row(scale, 0.0, 0.0, scale, x, y),
        }
    }

    /// The pixels of a rectangle. Rectangles that share an edge share no pixel.
    pub(crate) fn area(&self, shape: Rect) -> Area {
        let Transform { sx, sy, tx, ty, .. } = self.transform;
        let column = |x: f32| ((x * sx + tx).round() as usize).min(self.size.width());
        let row = |y: f32| ((y * sy + ty).round() as usize).min(self.size.height());
        let (x, y) = (column(shape.x), row(shape.y));
        Area {
            x,
            y,
            width: column(shape.right()) - x,
            height: row(shape.bottom()) - y,
        }
    }

    pub(crate) fn display(&self) -> Area {
        self.area(DISPLAY)
    }

    /// The place of a control, in units.
    pub(crate) fn place(&self, control: Control) -> Option<Rect> {
        match control {
            Control::Teletype => self.panes.teletype,
            Control::Key(_) | Control::Sst => keypad::cell(control).map(on_board),
        }
    }

    pub(crate) fn control(&self, control: Control) -> Option<Area> {
        self.place(control).map(|place| self.area(place))
    }

    pub(crate) fn hit(&self, x: f32, y: f32) -> Option<Control> {
        let keys = Key::ALL.into_iter().map(Control::Key);
        keys.chain([Control::Sst, Control::Teletype])
            .find(|&control| {
                self.control(control)
                    .is_some_and(|area| area.contains(x, y))
            })
    }
}
