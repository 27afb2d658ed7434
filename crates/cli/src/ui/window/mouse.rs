//! The mouse: what it is over, and what it holds.

use kim1_desk::{Action, Scroll, View, pixels};
use kim1_panel::{Control, Panel, Scene, Size};

pub(super) enum Move {
    To(f32, f32),
    /// Out of the window.
    Away,
    Down,
    Up,
    /// Down by this many notches. A touchpad gives parts of one.
    Wheel(f32),
}

#[derive(Default)]
pub(super) struct Mouse {
    at: Option<(f32, f32)>,
    held: Option<Control>,
    /// The scrollbar that it has pulled since the last frame, and to what height.
    pull: Option<(Control, f32)>,
    /// What it has clicked and not left since. The result matters more than a hint then.
    clicked: Option<Control>,
    /// The part of a notch that the wheel has turned and nothing has scrolled by.
    turned: f32,
}

impl Mouse {
    pub(super) fn over(&self, panel: &Panel) -> Option<Control> {
        self.at.and_then(|(x, y)| panel.hit(x, y))
    }

    pub(super) fn hint(&self, panel: &Panel, view: &View) -> Option<String> {
        pixels::hint(
            self.over(panel)
                .filter(|&over| self.clicked != Some(over))?,
            view,
        )
    }

    pub(super) fn follow(&mut self, moved: Move, panel: &Panel, act: impl FnOnce(Action)) {
        let mut action = None;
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
                action = self.held.and_then(pixels::action);
            }
            Move::Up => {
                action = self
                    .held
                    .take()
                    .and_then(|held| pixels::action(held)?.ending())
            }
            Move::Wheel(notches) => {
                let turned = self.turned + notches;
                self.turned = turned.fract();
                let scroll = Scroll::notches(turned as isize);
                action = (turned.abs() >= 1.0)
                    .then(|| Action::Scroll(pixels::pane(self.over(panel)), scroll));
            }
        }
        if let Some((bar @ (Control::SheetScrollbar | Control::TeletypeScrollbar), (_, y))) =
            self.held.zip(self.at)
        {
            self.pull = Some((bar, y));
        }
        if let Some(action) = action {
            act(action);
        }
    }

    /// The scrolling that a pull on one of this scene's scrollbars asks for.
    pub(super) fn drag(&mut self, scene: &Scene, size: Size) -> Option<Action> {
        let (bar, y) = self.pull.take()?;
        let area = scene.area(size, bar)?;
        // The ends are a little way in, so that they are easy to reach.
        let share = ((y - area.y as f32) / area.height as f32 - 0.05) / 0.9;
        Some(Action::Scroll(pixels::pane(Some(bar)), Scroll::To(share)))
    }
}

#[cfg(test)]
mod tests {
    use kim1_desk::Pane;

    use super::*;

    #[test]
    fn a_touchpads_small_steps_add_up_to_notches() {
        let (mut mouse, mut actions) = (Mouse::default(), Vec::new());
        for notches in [0.5, 0.25, 0.5, -0.25, -2.0] {
            mouse.follow(Move::Wheel(notches), &Panel::new(), |action| {
                actions.push(action)
            });
        }
        let by = |notches| Action::Scroll(Pane::Focused, Scroll::notches(notches));
        assert_eq!(actions, [by(1), by(-2)]);
    }
}
