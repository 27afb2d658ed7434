//! The desk in a window.
//!
//! minifb opens it and shows its pixels. Each system has a file that mends what minifb loses there,
//! behind [`HostWindow`]. The tests of every system's keys run on all of them.

mod host;
mod icon;
mod keyboard;
#[cfg(any(target_os = "macos", test))]
mod macos;
mod mouse;
mod placing;
#[cfg(any(windows, test))]
mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::mem::ManuallyDrop;

use anyhow::{Context, Result};
use kim1_desk::pixels::Scenery;
use kim1_desk::{Action, Request};
use kim1_panel::{Panel, Sheet};
use kim1_workbench::Notice;

use crate::outcome::Outcome;
use crate::session::{Attention, Session};
use host::{Event, HostWindow};
use keyboard::Keyboard;
#[cfg(target_os = "macos")]
use macos::Window;
use mouse::Mouse;
use placing::{Placer, Shapes};
#[cfg(windows)]
use windows::Window;
#[cfg(all(unix, not(target_os = "macos")))]
use x11::Window;

/// After so many frames with no event and the same picture, the window is idle.
const IDLE_FRAMES: u8 = 45;

/// No window could be opened, as over SSH. The machine has not run yet.
#[derive(Debug)]
pub(crate) struct NoWindow {
    pub cause: String,
}

impl std::fmt::Display for NoWindow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "can't open a window ({})", self.cause)
    }
}

impl std::error::Error for NoWindow {}

/// Must be called before any thread starts.
pub(crate) fn prepare_environment() {
    Window::prepare();
}

pub(crate) fn run(session: &mut Session, scale: f32) -> Result<Outcome> {
    let (mut scenery, mut placer) = (Scenery::default(), Placer::new(scale));
    let first = Shapes::of(&scenery.scene(&session.desk.view(), None));
    let window = Window::open(|monitor| placer.first_size(first, monitor));
    // The process ends with the window, and closing one that has been lost could hang or crash.
    let mut window = ManuallyDrop::new(window.map_err(|error| NoWindow {
        cause: format!("{error:#}"),
    })?);
    let (mut keyboard, mut mouse, mut panel) =
        (Keyboard::default(), Mouse::default(), Panel::new());
    let (mut is_hidden, mut is_stale, mut still_frames) = (false, true, 0_u8);

    loop {
        for event in window.events().context("lost the window")? {
            still_frames = 0;
            match event {
                Event::Key(stroke) => {
                    let actions = keyboard.follow(stroke, |chord| session.desk.meaning(chord));
                    actions.into_iter().for_each(|action| act(session, action));
                }
                Event::Mouse(moved) => mouse.follow(moved, &panel, |action| act(session, action)),
                Event::Uncovered => is_stale = true,
                Event::Hidden(is_so) => is_hidden = is_so,
                Event::Closed => return Ok(Outcome::Success),
            }
        }
        session.run_frame(|_| false);
        if let Some(ending) = session.ending() {
            return ending;
        }

        let view = session.desk.view();
        let hint = mouse.hint(&panel, &view);
        let mut scene = scenery.scene(&view, mouse.over(&panel));
        scene.status = hint.as_deref().unwrap_or(scene.status);
        let is_settled = placer.make_room(Shapes::of(&scene), &mut *window)?;
        let size = window.size();
        if is_settled && (is_stale || !is_hidden && !panel.is_current(size, &scene)) {
            window.show(panel.draw(size, &scene), size)?;
            (is_stale, still_frames) = (false, 0);
        }
        still_frames = still_frames.saturating_add(1);
        session.attention = match still_frames {
            _ if is_hidden => Attention::Hidden,
            IDLE_FRAMES.. => Attention::Idle,
            _ => Attention::Present,
        };
        let (rows, room) = (scene.sheet.map_or(0, Sheet::row_count), scene.sheet_room());
        let (drag, pane) = (mouse.drag(&scene, size), scene.debugger_room());
        session.desk.fit_dialog(rows, room);
        if let Some(room) = pane {
            session.desk.fit_debugger(room.code, room.memory);
        }
        drag.into_iter().for_each(|action| act(session, action));
        session.rest();
    }
}

fn act(session: &mut Session, action: Action) {
    for request in session.act(action) {
        match request {
            Request::ReadClipboard => paste(session),
            Request::Copy(text) => copy(session, text),
            _ => {}
        }
    }
}

fn copy(session: &mut Session, text: String) {
    // X11 keeps no clipboard of its own: the text is there for as long as its owner is.
    let clipboard = arboard::Clipboard::new().map(ManuallyDrop::new);
    if let Err(error) = clipboard.and_then(|mut clipboard| clipboard.set_text(text)) {
        session
            .desk
            .complain(Notice::error(format!("can't copy to the clipboard: {error}")).into());
    }
}

fn paste(session: &mut Session) {
    let refusal = match arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()) {
        Ok(text) => return act(session, Action::Pasted(text)),
        Err(arboard::Error::ContentNotAvailable) => "the clipboard holds no text".into(),
        Err(error) => format!("can't read the clipboard as text: {error}"),
    };
    session.desk.complain(Notice::error(refusal).into());
}
