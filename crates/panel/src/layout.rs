//! Where the panes lie on the desk, and where the desk lies in the picture.
//!
//! ```text
//!   +-------+  +------------------------------+
//!   | board |  | teletype, video or sheet     |
//!   |       |  +------------------------------+
//!   |       |  | instrument                   |
//!   +-------+  +------------------------------+
//!    status     toolbar
//! ```
//!
//! The teletype has first claim on the right. A video monitor or sheet that it displaces goes on
//! top of the board, whose keypad is little used then. A sheet or the debugger sends a video monitor
//! there too. In a tall picture the whole right side goes under the status.

use tiny_skia::Transform;

use crate::geometry::{Area, Rect, Size, rect};
use crate::{Instrument, Scene, board, display};

const MARGIN: f32 = 14.0;

/// The right side's width with a screen on it, and without.
const WIDE: f32 = 784.0;
const NARROW: f32 = 624.0;

const INSTRUMENT_HEIGHT: f32 = 164.0;

pub(crate) const BOARD: Rect = rect(MARGIN, 12.0, board::WIDTH, board::HEIGHT);
pub(crate) const STATUS: Rect = rect(MARGIN, BOARD.bottom() + 6.0, BOARD.w, 52.0);
pub(crate) const DISPLAY: Rect = on_board(display::LENS);

/// Clear of the board's name, and of the verdict.
const SHEET_ON_BOARD: Rect = on_board(rect(27.0, 60.0, 487.0, 540.0));
/// Clear of the display and keypad.
const VIDEO_ON_BOARD: Rect = on_board(rect(24.0, 2.0, 344.0, 228.0));

pub(crate) const fn on_board(part: Rect) -> Rect {
    part.moved(BOARD.x, BOARD.y)
}

/// The places of the optional panes, in units.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Panes {
    pub(crate) teletype: Option<Rect>,
    pub(crate) video: Option<Rect>,
    pub(crate) sheet: Option<Rect>,
    pub(crate) debugger: Option<Rect>,
    pub(crate) recorder: Option<Rect>,
    pub(crate) map: Option<Rect>,
    pub(crate) toolbar: Option<Rect>,
}

impl Panes {
    pub(crate) fn of(scene: &Scene) -> Panes {
        let has_screen =
            scene.teletype.is_some() || scene.picture.is_some() && scene.debugger.is_none();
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
        let (sheet, video) = if scene.teletype.is_some() {
            panes.teletype = Some(main);
            (SHEET_ON_BOARD, VIDEO_ON_BOARD)
        } else if scene.debugger.is_some() {
            (main, VIDEO_ON_BOARD)
        } else {
            let video = scene.sheet.map_or(main, |_| VIDEO_ON_BOARD);
            (Rect::around(main.centre(), NARROW, main.h), video)
        };
        panes.sheet = scene.sheet.and(Some(sheet));
        panes.debugger = (scene.debugger.and(Some(sheet))).filter(|_| scene.sheet.is_none());
        panes.video = scene.picture.and(Some(video));
        // Or a blank strip of it would show above the sheet.
        panes.video = panes.video.filter(|_| !panes.is_board_covered());
        panes
    }

    /// Whether the sheet or the debugger hides the display and keypad.
    pub(crate) fn is_board_covered(self) -> bool {
        self.sheet.or(self.debugger) == Some(SHEET_ON_BOARD)
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Rect> {
        let Panes {
            teletype,
            video,
            sheet,
            debugger,
            recorder,
            map,
            toolbar,
        } = self;
        [teletype, video, sheet, debugger, recorder, map, toolbar]
            .into_iter()
            .flatten()
    }

    /// The same panes, with those that were beside the board centred under it.
    pub(crate) fn stacked(mut self) -> Panes {
        let mut beside = Vec::from_iter(self.all().filter(|pane| pane.x > BOARD.right()));
        let top = beside.iter().map(|pane| pane.y).fold(f32::MAX, f32::min);
        for pane in &mut beside {
            **pane = pane.moved(
                BOARD.centre().0 - pane.centre().0,
                STATUS.bottom() + 6.0 - top,
            );
        }
        self
    }

    /// The part of the desk that is in use.
    fn bounds(mut self) -> Rect {
        let (mut left, mut right, mut bottom) = (BOARD.x, BOARD.right(), STATUS.bottom());
        for pane in self.all() {
            (left, right) = (left.min(pane.x), right.max(pane.right()));
            bottom = bottom.max(pane.bottom());
        }
        rect(
            left - MARGIN,
            0.0,
            right - left + 2.0 * MARGIN,
            bottom + 2.0,
        )
    }

    pub(crate) fn natural_size(self) -> Size {
        let Rect { w, h, .. } = self.bounds();
        Size::new(w as usize, h as usize)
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
        let (width, height) = (size.width() as f32, size.height() as f32);
        let fitted = |panes: Panes| {
            let bounds = panes.bounds();
            (panes, bounds, (width / bounds.w).min(height / bounds.h))
        };
        let (wide, tall) = (fitted(Panes::of(scene)), fitted(Panes::of(scene).stacked()));
        let (panes, Rect { x: left, w, h, .. }, scale) = if tall.2 > wide.2 { tall } else { wide };
        let x = ((width - w * scale) / 2.0 - left * scale).round();
        let y = ((height - h * scale) / 2.0).round();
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
