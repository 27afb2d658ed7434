//! The machine in a window.

mod keyboard;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "window/x11.rs")]
#[cfg_attr(not(all(unix, not(target_os = "macos"))), path = "window/polled.rs")]
mod system;

use anyhow::{Context, Result};
use kim1_board::{Key, Kim1};
use kim1_panel::{Control, Panel, Scene, Screen, Size};
use kim1_workbench::Workbench;
use minifb::{ScaleMode, Window, WindowOptions};

use crate::Outcome;
use crate::session::Session;
use keyboard::Keyboard;
use system::System;
pub(crate) use system::prepare_environment;

/// What the window system reports that minifb would lose.
enum Event {
    /// The left button went down at this pixel.
    Down(f32, f32),
    Up,
    /// Part of the window needs painting again.
    Uncovered,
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

/// The machine as the panel draws it.
pub(crate) fn scene<'a>(machine: &Kim1, screen: &'a Screen) -> Scene<'a> {
    let mut scene = Scene::default();
    scene.glow = machine.glow();
    scene.keys = machine.keys();
    scene.sst = machine.sst();
    scene.teletype = machine.jumper().then_some(screen);
    scene.teletype_focused = machine.jumper();
    scene
}

pub(crate) fn run(session: &mut Session, manual: Option<&str>, scale: f32) -> Result<Outcome> {
    let mut screen = Screen::new();
    let usual_size = |machine: &Kim1, screen: &Screen| {
        let mut scene = scene(machine, screen);
        scene.manual = manual;
        let size = scene.natural_size();
        let scaled = |length: usize| (length as f32 * scale).round() as usize;
        Size::new(scaled(size.width()), scaled(size.height()))
    };
    let mut window = open(usual_size(session.bench.machine(), &screen))?;
    let mut system = System::attach(&window).map_err(|error| NoWindow(error.to_string()))?;
    let mut keyboard = Keyboard::attach(&mut window);
    let mut panel = Panel::new();
    let mut clicked = None;

    while window.is_open() {
        let had_teletype = session.bench.machine().jumper();
        let mut uncovered = false;
        for event in system.events(&window).context("lost the window")? {
            match event {
                Event::Down(x, y) => clicked = click(&mut session.bench, panel.hit(x, y)),
                Event::Up => clicked
                    .take()
                    .into_iter()
                    .for_each(|key| session.bench.release(key)),
                Event::Uncovered => uncovered = true,
            }
        }
        keyboard.pass_on(&mut session.bench, window.is_active());
        if session.bench.machine().jumper() != had_teletype {
            system.resize(usual_size(session.bench.machine(), &screen))?;
        }

        session.run_frame(|_| false)?;
        if let Some(outcome) = session.outcome() {
            return Ok(outcome);
        }
        screen.feed(session.bench.take_printed());

        let mut scene = scene(session.bench.machine(), &screen);
        scene.status = &session.status;
        scene.manual = manual;
        let (width, height) = window.get_size();
        let size = Size::new(width, height);
        if uncovered || !panel.is_current(size, &scene) {
            window.update_with_buffer(panel.draw(size, &scene), size.width(), size.height())?;
        }
        session.rest();
        window.update();
    }
    Ok(Outcome::Success)
}

fn open(size: Size) -> Result<Window, NoWindow> {
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let mut window = Window::new("KIM-1", size.width(), size.height(), options)
        .map_err(|error| NoWindow(format!("{error:?}")))?;
    // The session keeps the time.
    window.set_target_fps(0);
    Ok(window)
}

/// Returns the key that the mouse now holds.
fn click(bench: &mut Workbench, control: Option<Control>) -> Option<Key> {
    match control? {
        Control::Key(key) => {
            bench.press(key);
            return Some(key);
        }
        Control::Sst => bench.set_sst(!bench.machine().sst()),
        _ => {}
    }
    None
}
