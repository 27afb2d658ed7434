//! Sizes and areas in pixels, and rectangles in units.
//!
//! Everything is designed in units, which are pixels when a scene has its natural size.

/// The size of a picture in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// The longest side that a picture can have.
    const MAX_SIDE: usize = 8192;

    /// The size nearest to this one whose sides are between 1 and 8192.
    pub fn new(width: usize, height: usize) -> Size {
        Size {
            width: width.clamp(1, Size::MAX_SIDE),
            height: height.clamp(1, Size::MAX_SIDE),
        }
    }

    /// Pixels in a row.
    pub fn width(self) -> usize {
        self.width
    }

    /// Rows of pixels.
    pub fn height(self) -> usize {
        self.height
    }
}

/// A rectangle of pixels, counted from the picture's top left. It may be empty in a tiny picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The first column.
    pub x: usize,
    /// The first row.
    pub y: usize,
    /// How many columns.
    pub width: usize,
    /// How many rows.
    pub height: usize,
}

impl Area {
    /// The middle, as x and y.
    pub fn centre(self) -> (f32, f32) {
        (
            self.x as f32 + self.width as f32 / 2.0,
            self.y as f32 + self.height as f32 / 2.0,
        )
    }

    /// Whether this point lies inside.
    pub fn contains(self, x: f32, y: f32) -> bool {
        (self.x as f32..(self.x + self.width) as f32).contains(&x)
            && (self.y as f32..(self.y + self.height) as f32).contains(&y)
    }
}

/// An x and a y, in units.
pub(crate) type Point = (f32, f32);

/// A rectangle in units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) w: f32,
    pub(crate) h: f32,
}

pub(crate) const fn rect(x: f32, y: f32, w: f32, h: f32) -> Rect {
    Rect { x, y, w, h }
}

impl Rect {
    pub(crate) const fn around((x, y): Point, w: f32, h: f32) -> Rect {
        rect(x - w / 2.0, y - h / 2.0, w, h)
    }

    pub(crate) const fn right(self) -> f32 {
        self.x + self.w
    }

    pub(crate) const fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub(crate) const fn centre(self) -> Point {
        (self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// Smaller by this much on every side.
    pub(crate) const fn inset(self, by: f32) -> Rect {
        Rect::around(self.centre(), self.w - 2.0 * by, self.h - 2.0 * by)
    }

    pub(crate) const fn moved(self, dx: f32, dy: f32) -> Rect {
        rect(self.x + dx, self.y + dy, self.w, self.h)
    }
}
