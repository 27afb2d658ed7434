//! Where the panes lie on the desk, and where the desk lies in the picture.
//!
//! ```text
//!   +-------+  +------------------------------+
//!   | board |  | teletype, monitor or sheet   |
//!   |       |  +------------------------------+
//!   |       |  | instrument                   |
//!   +-------+  +------------------------------+
//!    status     toolbar
//! ```
//!
//! The teletype has first claim on the right. A monitor or sheet that it displaces goes on top of
//! the board, whose keypad is little used then.

use tiny_skia::Transform;

use crate::geometry::{Area, Rect, Size, rect};
use crate::{Instrument, Scene, board, display};

const MARGIN: f32 = 14.0;

/// The right side's width with a screen on it, and without.
const WIDE: f32 = 784.0;
const NARROW: f32 = 540.0;

const INSTRUMENT_HEIGHT: f32 = 164.0;

pub(crate) const BOARD: Rect = rect(MARGIN, 12.0, board::WIDTH, board::HEIGHT);
pub(crate) const STATUS: Rect = rect(MARGIN, BOARD.bottom() + 6.0, BOARD.w, 52.0);
pub(crate) const DISPLAY: Rect = on_board(display::LENS);

/// Clear of the board's name.
const SHEET_ON_BOARD: Rect = on_board(rect(27.0, 60.0, 487.0, 547.0));
/// Clear of the display and keypad.
const MONITOR_ON_BOARD: Rect = on_board(rect(24.0, 2.0, 344.0, 228.0));

pub(crate) const fn on_board(part: Rect) -> Rect {
    part.moved(BOARD.x, BOARD.y)
}

/// The places of the optional panes, in units.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Panes {
    pub(crate) teletype: Option<Rect>,
    pub(crate) monitor: Option<Rect>,
    pub(crate) sheet: Option<Rect>,
    pub(crate) recorder: Option<Rect>,
    pub(crate) map: Option<Rect>,
    pub(crate) toolbar: Option<Rect>,
}

impl Panes {
    pub(crate) fn of(scene: &Scene) -> Panes {
        let has_screen = scene.teletype.is_some() || scene.picture.is_some();
        let width = if has_screen { WIDE } else { NARROW };
        let beside = |y, h| rect(BOARD.right() + 16.0, y, width, h);
        let shelf = beside(BOARD.bottom() - INSTRUMENT_HEIGHT, INSTRUMENT_HEIGHT);
        let main = match scene.instrument {
            Some(_) => beside(BOARD.y, shelf.y - 8.0 - BOARD.y),
            None => beside(BOARD.y, BOARD.h),
        };
        let mut panes = Panes::default();
        match scene.instrument {
            Some(Instrument::Recorder(_)) => panes.recorder = Some(shelf),
            Some(Instrument::Map(_)) => panes.map = Some(shelf),
            None => {}
        }
        panes.toolbar = scene.toolbar.then_some(beside(STATUS.y + 2.0, 48.0));
        let (sheet, monitor) = if scene.teletype.is_some() {
            panes.teletype = Some(main);
            (SHEET_ON_BOARD, MONITOR_ON_BOARD)
        } else {
            (Rect::around(main.centre(), NARROW, main.h), main)
        };
        panes.sheet = scene.sheet.and(Some(sheet));
        panes.monitor = scene.picture.and(Some(monitor));
        // Or a blank strip of it would show above the sheet.
        panes.monitor = panes.monitor.filter(|_| !panes.is_board_covered());
        panes
    }

    /// Whether the sheet hides the display and keypad.
    pub(crate) fn is_board_covered(self) -> bool {
        self.sheet == Some(SHEET_ON_BOARD)
    }

    pub(crate) fn natural_size(self) -> Size {
        let upper = [self.teletype, self.monitor, self.sheet];
        let lower = [self.recorder, self.map, self.toolbar];
        let panes = upper.into_iter().chain(lower).flatten();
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

    /// A point of the picture, in units.
    pub(crate) fn to_units(self, x: f32, y: f32) -> (f32, f32) {
        let Transform { sx, sy, tx, ty, .. } = self.transform;
        ((x - tx) / sx, (y - ty) / sy)
    }
}
