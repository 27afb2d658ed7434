//! What each system's window must do.

use anyhow::{Result, anyhow};
use kim1_panel::Size;
use minifb::{ScaleMode, WindowOptions};

use super::keyboard::Stroke;
use super::mouse::Move;

pub(super) trait HostWindow: Sized {
    /// Whatever must be done before any thread starts.
    fn prepare() {}

    /// Opens it with its icon, at the size that is chosen for the monitor that it will be on.
    fn open(size: impl FnOnce(Monitor) -> Size) -> Result<Self>;

    /// All that has happened since the last call, however briefly.
    fn events(&mut self) -> Result<Vec<Event>>;

    /// The picture's size, in the monitor's own pixels.
    fn size(&self) -> Size;

    /// Windows paints from these pixels again later, so they must live until the next call.
    fn show(&mut self, pixels: &[u32], size: Size) -> Result<()>;

    /// Where the picture lies, unless the window is maximised.
    fn whereabouts(&self) -> Result<Option<(Bounds, Monitor)>>;

    /// Asks for the picture to lie here. The system may take a while, or refuse.
    fn place(&mut self, bounds: Bounds) -> Result<()>;
}

pub(super) enum Event {
    Key(Stroke),
    Mouse(Move),
    /// Part of the window needs painting again.
    Uncovered,
    /// None of it can be seen, or some can again.
    Hidden(bool),
    /// The user wants to quit.
    Closed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Monitor {
    /// Where a picture may lie, with the window's frame round it and clear of any task bar.
    pub room: Bounds,
    /// Its pixels to each of an ordinary monitor's, along one side.
    pub density: f32,
}

/// A rectangle of the desktop's pixels, or four distances by which to move another's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    pub(super) fn at((left, top): (i32, i32), size: Size) -> Bounds {
        Bounds {
            left,
            top,
            right: left + size.width() as i32,
            bottom: top + size.height() as i32,
        }
    }

    pub(super) fn size(self) -> Size {
        let length = |from: i32, to: i32| (to - from).max(0) as usize;
        Size::new(length(self.left, self.right), length(self.top, self.bottom))
    }
}

impl std::ops::Sub for Bounds {
    type Output = Bounds;

    /// Edge by edge. A window less its picture is its frame, and a window less its frame its picture.
    fn sub(self, other: Bounds) -> Bounds {
        Bounds {
            left: self.left - other.left,
            top: self.top - other.top,
            right: self.right - other.right,
            bottom: self.bottom - other.bottom,
        }
    }
}

pub(super) fn open_minifb(size: Size, scale_mode: ScaleMode) -> Result<minifb::Window> {
    let options = WindowOptions {
        resize: true,
        scale_mode,
        ..WindowOptions::default()
    };
    let window = minifb::Window::new("KIM-1", size.width(), size.height(), options);
    let mut window = window.map_err(|error| match error {
        minifb::Error::WindowCreate(cause) => anyhow!(cause),
        other => anyhow!(other.to_string()),
    })?;
    // The session keeps the time.
    window.set_target_fps(0);
    Ok(window)
}
