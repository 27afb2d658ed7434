//! The mouse on Windows and macOS, sampled once a frame as minifb offers it.

use anyhow::{Context, Result};
use kim1_panel::Size;
use minifb::{MouseButton, MouseMode, Window};

use super::Event;
use super::mouse::Move;

pub(crate) fn prepare_environment() {}

pub(super) fn clipboard() -> Result<String> {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    text.context("can't read the clipboard")
}

pub(super) struct System {
    was_down: bool,
}

impl System {
    pub(super) fn attach(_: &Window) -> Result<System> {
        Ok(System { was_down: false })
    }

    pub(super) fn events(&mut self, window: &Window) -> Result<Vec<Event>> {
        let place = window.get_mouse_pos(MouseMode::Discard);
        let mut moves = vec![place.map_or(Move::Away, |(x, y)| Move::To(x, y))];
        let down = window.get_mouse_down(MouseButton::Left);
        if std::mem::replace(&mut self.was_down, down) != down {
            moves.push(if down { Move::Down } else { Move::Up });
        }
        if let Some((_, up)) = window.get_scroll_wheel().filter(|&(_, up)| up != 0.0) {
            moves.push(Move::Wheel(-up.signum() as isize));
        }
        // minifb paints from the last buffer that it was given, so it is given one every frame.
        Ok(moves
            .into_iter()
            .map(Event::Mouse)
            .chain([Event::Uncovered])
            .collect())
    }

    /// minifb can't resize a window; the picture is fitted into the old size.
    pub(super) fn resize(&mut self, _: Size) -> Result<()> {
        Ok(())
    }
}
