//! The mouse: what it is over, and what it holds.

use kim1_panel::{Control, Panel, Size};

use super::desk::Desk;
use super::help;
use super::keyboard::Input;
use super::view::View;

/// Rows to a notch of the wheel.
const NOTCH: isize = 3;

pub(super) enum Move {
    To(f32, f32),
    /// Out of the window.
    Away,
    Down,
    Up,
    /// Down by this many notches.
    Wheel(isize),
}

#[derive(Default)]
pub(super) struct Mouse {
    at: Option<(f32, f32)>,
    held: Option<Control>,
    /// What it has clicked and not left since. The result matters more than a hint then.
    clicked: Option<Control>,
}

impl Mouse {
    pub(super) fn over(&self, panel: &Panel) -> Option<Control> {
        self.at.and_then(|(x, y)| panel.hit(x, y))
    }

    pub(super) fn hint(&self, panel: &Panel) -> Option<&'static str> {
        match self.over(panel).filter(|&over| self.clicked != Some(over)) {
            Some(Control::Button(button)) => help::hint(button),
            _ => None,
        }
    }

    pub(super) fn follow(&mut self, moved: Move, desk: &mut Desk, panel: &Panel, size: Size) {
        match moved {
            Move::To(x, y) => {
                self.at = Some((x, y));
                let over = self.over(panel);
                self.clicked.take_if(|clicked| Some(*clicked) != over);
            }
            Move::Away => self.at = None,
            Move::Down => {
                self.held = self.over(panel);
                self.clicked = self.held;
                self.held
                    .into_iter()
                    .for_each(|held| desk.obey(Input::Press(held)));
            }
            Move::Up => self
                .held
                .take()
                .into_iter()
                .for_each(|held| desk.obey(Input::Release(held))),
            Move::Wheel(notches) => {
                desk.scroll(self.over(panel), |first, _| {
                    first.saturating_add_signed(notches * NOTCH)
                });
            }
        }
        if let Some(bar @ (Control::SheetScrollbar | Control::TeletypeScrollbar)) = self.held
            && let Some(((_, y), area)) = self
                .at
                .zip(View::of(desk, None).scene(desk).area(size, bar))
        {
            // The ends are a little way in, so that they are easy to reach.
            let share = ((y - area.y as f32) / area.height as f32 - 0.05) / 0.9;
            desk.scroll(self.held, |_, last| {
                (share.clamp(0.0, 1.0) * last as f32).round() as usize
            });
        }
    }
}
