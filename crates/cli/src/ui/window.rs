//! The machine in a window.

mod browser;
mod desk;
mod help;
mod keyboard;
mod loader;
mod memory_map;
mod mouse;
mod papers;
mod recorder;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "window/x11.rs")]
#[cfg_attr(not(all(unix, not(target_os = "macos"))), path = "window/polled.rs")]
mod system;
mod teletype;
mod view;

use anyhow::{Context, Result};
use kim1_panel::{Panel, Size};
use minifb::{ScaleMode, Window, WindowOptions};

use crate::Outcome;
use crate::args::Machine;
use crate::session::Session;
use crate::sound::Sound;
use desk::Desk;
use keyboard::Keyboard;
use mouse::{Mouse, Move};
use system::System;
pub(crate) use system::prepare_environment;
use view::View;
pub(crate) use view::{picture, scene};

/// How long a new layout waits for the window to take its size, rather than flash up in the old one.
const RESIZING_FRAMES: u8 = 8;

/// What the window system reports that minifb would lose.
enum Event {
    Mouse(Move),
    /// Part of the window needs painting again.
    Uncovered,
}

/// What the command line has to say about the window.
pub(crate) struct Opening {
    pub manual: Option<&'static str>,
    /// Whether nothing was loaded.
    pub empty: bool,
    pub machine: Machine,
    pub scale: f32,
}

/// No window could be opened, as over SSH. The machine has not run yet.
#[derive(Debug)]
pub(crate) struct NoWindow(String);

impl std::fmt::Display for NoWindow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "can't open a window ({})", self.0)
    }
}

impl std::error::Error for NoWindow {}

pub(crate) fn run(session: &mut Session, sound: &mut Sound, opening: Opening) -> Result<Outcome> {
    let scale = opening.scale;
    let mut desk = Desk::new(session, sound, opening);
    let mut natural = View::of(&desk, None).scene(&desk).natural_size();
    let mut size = scaled(natural, scale);
    let mut window = open(size)?;
    let mut system = System::attach(&window).map_err(|error| NoWindow(error.to_string()))?;
    let mut keyboard = Keyboard::attach(&mut window);
    let (mut mouse, mut panel) = (Mouse::default(), Panel::new());
    let mut resizing = 0;

    while window.is_open() {
        let mut uncovered = false;
        for event in system.events(&window).context("lost the window")? {
            match event {
                Event::Mouse(moved) => mouse.follow(moved, &mut desk, &panel, size),
                Event::Uncovered => uncovered = true,
            }
        }
        let active = window.is_active();
        while let Some(input) = keyboard.next(desk.focus(), active) {
            desk.obey(input);
        }
        desk.run_frame()?;
        if let Some(outcome) = desk.session.outcome() {
            return Ok(outcome);
        }

        let view = View::of(&desk, mouse.over(&panel));
        let mut scene = view.scene(&desk);
        scene.status = mouse.hint(&panel).unwrap_or(scene.status);
        let (width, height) = window.get_size();
        if std::mem::replace(&mut size, Size::new(width, height)) != size {
            resizing = 0;
        }
        let before = std::mem::replace(&mut natural, scene.natural_size());
        if natural != before {
            // The board keeps its size, and the window makes room beside it.
            let scale = f32::min(
                width as f32 / before.width() as f32,
                height as f32 / before.height() as f32,
            );
            system.resize(scaled(natural, scale))?;
            resizing = RESIZING_FRAMES;
        }
        if resizing > 0 {
            resizing -= 1;
        } else if uncovered || !panel.is_current(size, &scene) {
            window.update_with_buffer(panel.draw(size, &scene), size.width(), size.height())?;
        }
        desk.rest();
        window.update();
    }
    Ok(Outcome::Success)
}

fn scaled(size: Size, scale: f32) -> Size {
    let scaled = |length: usize| (length as f32 * scale).round() as usize;
    Size::new(scaled(size.width()), scaled(size.height()))
}

fn open(size: Size) -> Result<Window, NoWindow> {
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let mut window = Window::new("KIM-1", size.width(), size.height(), options).map_err(
        |error| match error {
            minifb::Error::WindowCreate(cause) => NoWindow(cause),
            other => NoWindow(other.to_string()),
        },
    )?;
    // The session keeps the time.
    window.set_target_fps(0);
    Ok(window)
}
