//! The KIM-1 front panel as pixels, and what a click hits.
//!
//! Describe the moment in a [`Scene`], and a [`Panel`] draws it at any [`Size`]: the board on a
//! desk, a status line and, when asked for, a teletype, a video monitor, a cassette recorder or
//! memory map, a sheet of paper and a row of buttons. Windows, files and clocks are the caller's
//! business, and so is what a button does.
//!
//! ```
//! use kim1_board::Key;
//! use kim1_panel::{Control, Panel, Scene};
//!
//! let mut scene = Scene::default();
//! scene.status = "Press GO.";
//! scene.glow[0] = [0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]; // a 1 in the leftmost digit
//!
//! let size = scene.natural_size();
//! let mut panel = Panel::new();
//! let pixels = panel.draw(size, &scene);
//! assert_eq!(pixels.len(), size.width() * size.height());
//! assert!(panel.is_current(size, &scene));
//!
//! let go = Control::Key(Key::Go);
//! let (x, y) = scene.area(size, go).unwrap().centre();
//! assert_eq!(panel.hit(x, y), Some(go));
//! ```

mod backdrop;
mod board;
mod button;
mod canvas;
mod cell;
mod closeup;
mod colour;
#[doc(hidden)]
pub mod debugger;
mod display;
mod font;
mod geometry;
mod icon;
mod keypad;
mod layout;
#[doc(hidden)]
pub mod lesson;
mod map;
mod panel;
mod piece;
mod recorder;
mod scene;
#[doc(hidden)]
pub mod score;
mod screen;
mod scrollbar;
mod sheet;
mod status;
mod switches;
mod teletype;
mod toolbar;
mod verdict;
mod video;

pub use button::Button;
pub use cell::{Cell, Tint};
pub use geometry::{Area, Size};
pub use map::{ByteUse, Map};
pub use panel::Panel;
pub use recorder::Recorder;
pub use scene::{Control, Instrument, PngError, Scene};
pub use screen::Screen;
pub use sheet::{Choice, Sheet};
#[doc(hidden)]
pub use switches::{Switch, Switches};
pub use video::Picture;
#[doc(hidden)]
pub use {closeup::Closeup, keypad::KEYPAD, sheet::Setting, verdict::Verdict};

/// The notice of the embedded DejaVu fonts, which must accompany every copy of them.
pub const FONT_LICENSE: &str = include_str!("../FONT-LICENSE");
