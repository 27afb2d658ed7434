//! The mouse on Windows and macOS, sampled once a frame as minifb offers it.

use anyhow::Result;
use kim1_panel::Size;
use minifb::{MouseButton, MouseMode, Window};

use super::Event;

pub(crate) fn prepare_environment() {}

pub(super) struct System {
    was_down: bool,
}

impl System {
    pub(super) fn attach(_: &Window) -> Result<System> {
        Ok(System { was_down: false })
    }

    pub(super) fn events(&mut self, window: &Window) -> Result<Vec<Event>> {
        let down = window.get_mouse_down(MouseButton::Left);
        let change = match (std::mem::replace(&mut self.was_down, down), down) {
            (false, true) => window
                .get_mouse_pos(MouseMode::Discard)
                .map(|(x, y)| Event::Down(x, y)),
            (true, false) => Some(Event::Up),
            _ => None,
        };
        // minifb paints from the last buffer that it was given, so it is given one every frame.
        Ok(change.into_iter().chain([Event::Uncovered]).collect())
    }

    /// minifb can't resize a window; the picture is fitted into the old size.
    pub(super) fn resize(&mut self, _: Size) -> Result<()> {
        Ok(())
    }
}
