//! The KIM-1 front panel as pixels, and what a click hits.
//!
//! Describe the moment in a [`Scene`], and a [`Panel`] draws it at any [`Size`]: the board on a
//! desk, a status line and, when asked for, the teletype and a card with a program's manual.
//! Windows, files and clocks are the caller's business.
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

mod board;
mod canvas;
mod card;
mod colour;
mod desk;
mod display;
mod font;
mod geometry;
mod keypad;
mod layout;
mod panel;
mod scene;
mod screen;
mod status;
mod teletype;

pub use geometry::{Area, Size};
pub use panel::Panel;
pub use scene::{Control, PngError, Scene};
pub use screen::Screen;

/// The notice of the embedded DejaVu fonts, which must accompany every copy of them.
pub const FONT_LICENSE: &str = include_str!("../FONT-LICENSE");
