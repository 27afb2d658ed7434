//! What minifb misses under X11.
//!
//! It samples the mouse once a frame, and so loses quick clicks. Only one client may listen for a
//! window's buttons, so we lay an invisible child over it, on a connection of our own, and get
//! every press with the place where it happened.

#[path = "selection.rs"]
mod selection;

use anyhow::Result;
use kim1_panel::Size;
use minifb::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;

use super::Event;
use super::mouse::Move;
pub(super) use selection::clipboard;

const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

/// Larger than any window, which clips it.
const COVER: u16 = 0x7FFF;

/// Must be called before any thread starts.
#[expect(
    unsafe_code,
    reason = "Xlib takes this setting only from the environment"
)]
pub(crate) fn prepare_environment() {
    // minifb crashes if this names an input method that isn't running.
    // SAFETY: there is no other thread yet to read the environment.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
}

pub(super) struct System {
    connection: RustConnection,
    window: u32,
    /// In pixels.
    screen_width: u32,
}

impl System {
    pub(super) fn attach(window: &Window) -> Result<System> {
        let (connection, screen) = x11rb::connect(None)?;
        let screen_width = connection.setup().roots[screen].width_in_pixels.into();
        let window = window.get_window_handle() as usize as u32;
        let cover = connection.generate_id()?;
        let buttons = CreateWindowAux::new().event_mask(
            EventMask::BUTTON_PRESS
                | EventMask::BUTTON_RELEASE
                | EventMask::POINTER_MOTION
                | EventMask::LEAVE_WINDOW,
        );
        connection
            .create_window(
                0,
                cover,
                window,
                0,
                0,
                COVER,
                COVER,
                0,
                WindowClass::INPUT_ONLY,
                0,
                &buttons,
            )?
            .check()?;
        connection.map_window(cover)?;
        let exposure = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        connection
            .change_window_attributes(window, &exposure)?
            .check()?;
        Ok(System {
            connection,
            window,
            screen_width,
        })
    }

    pub(super) fn events(&mut self, _: &Window) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        while let Some(event) = self.connection.poll_for_event()? {
            let to = |x: i16, y: i16| Event::Mouse(Move::To(x.into(), y.into()));
            match event {
                XEvent::ButtonPress(press) => {
                    let moved = match press.detail {
                        LEFT_BUTTON => Move::Down,
                        WHEEL_UP => Move::Wheel(-1),
                        WHEEL_DOWN => Move::Wheel(1),
                        _ => continue,
                    };
                    events.extend([to(press.event_x, press.event_y), Event::Mouse(moved)]);
                }
                XEvent::ButtonRelease(release) if release.detail == LEFT_BUTTON => {
                    events.push(Event::Mouse(Move::Up));
                }
                XEvent::MotionNotify(motion) => events.push(to(motion.event_x, motion.event_y)),
                XEvent::LeaveNotify(_) => events.push(Event::Mouse(Move::Away)),
                XEvent::Expose(_) => events.push(Event::Uncovered),
                _ => {}
            }
        }
        Ok(events)
    }

    pub(super) fn resize(&mut self, size: Size) -> Result<()> {
        let size = ConfigureWindowAux::new()
            .width(self.screen_width.min(size.width() as u32))
            .height(size.height() as u32);
        self.connection.configure_window(self.window, &size)?;
        Ok(self.connection.flush()?)
    }
}
