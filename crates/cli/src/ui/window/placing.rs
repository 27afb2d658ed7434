//! How large the window is, and where, so that all of it is on its monitor.

use anyhow::Result;
use kim1_panel::{Scene, Size};

use super::host::{Bounds, HostWindow, Monitor};

/// How long a new layout waits for the window to take its size, rather than flash up in the old one.
const RESIZING_FRAMES: u8 = 8;

/// The desk's natural sizes, with the panes beside the board and under it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shapes {
    wide: Size,
    tall: Size,
}

impl Shapes {
    pub(super) fn of(scene: &Scene) -> Shapes {
        Shapes {
            wide: scene.natural_size(),
            tall: scene.stacked_size(),
        }
    }

    /// The largest scale at which each fits.
    fn scales(self, room: Size) -> [f32; 2] {
        [self.wide, self.tall].map(|natural| {
            let across = room.width() as f32 / natural.width() as f32;
            across.min(room.height() as f32 / natural.height() as f32)
        })
    }
}

pub(super) struct Placer {
    /// How large the desk is wanted, on an ordinary monitor with room for it.
    scale: f32,
    /// Whether the user has made the window tall.
    is_tall: bool,
    /// The desk that the window was last fitted to, and the size that it was
    /// given. Any other size is the user's choice.
    fitted: Option<(Shapes, Size)>,
    /// The size that the window is about to leave, and for how many more frames that is waited for.
    leaving: Option<(Size, u8)>,
}

impl Placer {
    pub(super) fn new(scale: f32) -> Placer {
        Placer {
            scale,
            is_tall: false,
            fitted: None,
            leaving: None,
        }
    }

    pub(super) fn first_size(&mut self, shapes: Shapes, monitor: Monitor) -> Size {
        self.fit(shapes, monitor)
    }

    /// Keeps the board its size while panes come and go. Returns whether the window is fit to draw in.
    pub(super) fn make_room(
        &mut self,
        shapes: Shapes,
        window: &mut impl HostWindow,
    ) -> Result<bool> {
        let is_new = self.fitted.is_some_and(|(before, _)| before != shapes);
        if is_new && self.leaving.is_none() {
            match window.whereabouts()? {
                Some((old, monitor)) => {
                    let new = self.refit(shapes, old, monitor);
                    window.place(new)?;
                    self.leaving =
                        (new.size() != old.size()).then(|| (old.size(), RESIZING_FRAMES));
                }
                None => self.fitted = self.fitted.map(|(_, given)| (shapes, given)),
            }
        }
        let goes_on = |&(old, frames): &(Size, u8)| frames > 0 && window.size() == old;
        self.leaving = (self.leaving.filter(goes_on)).map(|(old, frames)| (old, frames - 1));
        Ok(self.leaving.is_none())
    }

    /// The top left corner stays where it is, if there is room.
    fn refit(&mut self, shapes: Shapes, old: Bounds, monitor: Monitor) -> Bounds {
        if let Some((before, _)) = self.fitted.filter(|&(_, given)| given != old.size()) {
            let [wide, tall] = before.scales(old.size());
            (self.scale, self.is_tall) = (wide.max(tall) / monitor.density, tall > wide);
        }
        let (size, room) = (self.fit(shapes, monitor), monitor.room);
        let left = old.left.min(room.right - size.width() as i32);
        let top = old.top.min(room.bottom - size.height() as i32);
        Bounds::at((left.max(room.left), top.max(room.top)), size)
    }

    fn fit(&mut self, shapes: Shapes, monitor: Monitor) -> Size {
        let wanted = self.scale * monitor.density;
        let [wide, tall] = shapes
            .scales(monitor.room.size())
            .map(|most| most.min(wanted));
        let (natural, scale) = match self.is_tall || tall > wide {
            true => (shapes.tall, tall),
            false => (shapes.wide, wide),
        };
        let scaled = |length: usize| (length as f32 * scale).round() as usize;
        let size = Size::new(scaled(natural.width()), scaled(natural.height()));
        self.fitted = Some((shapes, size));
        size
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monitor(width: usize, height: usize, density: f32) -> Monitor {
        let room = Bounds::at((0, 30), Size::new(width, height - 30));
        Monitor { room, density }
    }

    /// A board of 500 x 600, and panes that make it this wide.
    fn desk(width: usize) -> Shapes {
        Shapes {
            wide: Size::new(width, 600),
            tall: Size::new(width - 500, 1200),
        }
    }

    fn bounds(left: i32, top: i32, width: usize, height: usize) -> Bounds {
        Bounds::at((left, top), Size::new(width, height))
    }

    #[test]
    fn the_first_size_follows_the_density_as_far_as_there_is_room() {
        for (scale, monitor, (width, height)) in [
            (1.0, monitor(1920, 1080, 1.0), (1000, 600)),
            (1.0, monitor(1024, 600, 1.0), (950, 570)),
            (1.0, monitor(3840, 2160, 2.0), (2000, 1200)),
            (0.5, monitor(3840, 2160, 2.0), (1000, 600)),
            (1.0, monitor(1920, 1080, 2.0), (1750, 1050)),
            (6.0, monitor(1280, 1024, 1.0), (1280, 768)),
            (1.0, monitor(800, 1280, 1.0), (500, 1200)),
        ] {
            let size = Placer::new(scale).first_size(desk(1000), monitor);
            assert_eq!(size, Size::new(width, height), "{monitor:?}");
        }
    }

    #[test]
    fn a_window_that_had_to_shrink_for_a_pane_grows_back() {
        let (narrow, wide) = (desk(1000), desk(1500));
        let (mut placer, monitor) = (Placer::new(1.0), monitor(1200, 800, 1.0));
        let first = Bounds::at((100, 100), placer.first_size(narrow, monitor));
        let second = placer.refit(wide, first, monitor);
        assert_eq!(second, bounds(0, 100, 1200, 480));
        assert_eq!(
            placer.refit(narrow, second, monitor),
            bounds(0, 100, 1000, 600)
        );
    }

    #[test]
    fn the_size_that_the_user_chose_is_kept() {
        let (mut placer, monitor) = (Placer::new(1.0), monitor(3840, 2160, 2.0));
        placer.first_size(desk(1000), monitor);
        let new = placer.refit(desk(1500), bounds(10, 2000, 500, 400), monitor);
        assert_eq!(new, bounds(10, 1860, 750, 300));
    }

    #[test]
    fn a_window_that_the_user_made_tall_stays_so() {
        let (mut placer, monitor) = (Placer::new(1.0), monitor(1920, 1080, 1.0));
        placer.first_size(desk(1000), monitor);
        let new = placer.refit(desk(1500), bounds(0, 30, 400, 900), monitor);
        assert_eq!(new, bounds(0, 30, 750, 900));
    }
}
