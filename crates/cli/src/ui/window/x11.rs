//! The window under X11.
//!
//! minifb samples the mouse once a frame, and so loses quick clicks. Only one client may listen for
//! a window's buttons, so we lay an invisible child over it, on a connection of our own, and get
//! every press with the place where it happened.

#[path = "xlib.rs"]
mod xlib;

use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Result, anyhow, bail, ensure};
use kim1_desk::{Arrow, Chord};
use kim1_panel::Size;
use minifb::{InputCallback, Key as HostKey, ScaleMode};
use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt as _, CreateWindowAux,
    EventMask, Gravity, PropMode, Visibility, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use xkeysym::Keysym;

use super::host::{Bounds, Event, HostWindow, Monitor, open_minifb};
use super::icon;
use super::keyboard::{Code, Key, Modifiers, Stroke};
use super::mouse::Move;

const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

/// Larger than any window, which clips it.
const COVER: u16 = 0x7FFF;

/// The letters of a QWERTY keyboard, in rows with the key code of the first.
const QWERTY: [(u8, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_FRAME_EXTENTS,
        _NET_WM_ICON,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_MAXIMIZED_HORZ,
        _NET_WORKAREA,
    }
}

pub(super) struct Window {
    minifb: minifb::Window,
    server: Server,
    id: u32,
    reports: Receiver<Report>,
    keys: Keys,
    is_active: bool,
}

impl HostWindow for Window {
    #[expect(
        unsafe_code,
        reason = "Xlib takes this setting only from the environment"
    )]
    fn prepare() {
        // minifb crashes if this names an input method that isn't running.
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }

    fn open(size: impl FnOnce(Monitor) -> Size) -> Result<Window> {
        let server = Server::connect()?;
        let pointer = server.connection.query_pointer(server.root)?.reply()?;
        let mut monitor = server.monitor_at(pointer.root_x.into(), pointer.root_y.into())?;
        // The window has no frame to measure yet, so this allows for as thick a one as is usual.
        let [side, title] = [2.0, 38.0].map(|length| (length * monitor.density) as i32);
        monitor.room = monitor.room - frame([side, side, title, side]);

        let mut minifb = open_minifb(size(monitor), ScaleMode::UpperLeft)?;
        xlib::survive_loss(&minifb);
        let (sender, reports) = mpsc::channel();
        minifb.set_input_callback(Box::new(Listener(sender)));
        let id = minifb.get_window_handle() as usize as u32;
        server.listen(id)?;
        server.describe(id)?;
        Ok(Window {
            minifb,
            server,
            id,
            reports,
            keys: Keys::default(),
            is_active: false,
        })
    }

    fn events(&mut self) -> Result<Vec<Event>> {
        self.minifb.update();
        ensure!(!xlib::is_lost(), "the X server has closed it, or has gone");
        let mut events = self.server.events()?;
        let qwerty = |character| self.server.qwerty_letter(character);
        let strokes =
            (self.reports.try_iter()).filter_map(|report| self.keys.stroke(report, qwerty));
        events.extend(strokes.map(Event::Key));
        if std::mem::replace(&mut self.is_active, self.minifb.is_active()) && !self.is_active {
            self.keys = Keys::default();
            events.push(Event::Key(Stroke::FocusLost));
        }
        events.extend((!self.minifb.is_open()).then_some(Event::Closed));
        Ok(events)
    }

    fn size(&self) -> Size {
        let (width, height) = self.minifb.get_size();
        Size::new(width, height)
    }

    fn show(&mut self, pixels: &[u32], size: Size) -> Result<()> {
        Ok(self
            .minifb
            .update_with_buffer(pixels, size.width(), size.height())?)
    }

    fn whereabouts(&self) -> Result<Option<(Bounds, Monitor)>> {
        let (server, atoms) = (&self.server, &self.server.atoms);
        let full = [
            atoms._NET_WM_STATE_FULLSCREEN,
            atoms._NET_WM_STATE_MAXIMIZED_HORZ,
        ];
        let states = server.property(self.id, atoms._NET_WM_STATE)?;
        if states.iter().any(|&state| full.contains(&(state as u32))) {
            return Ok(None);
        }
        let corner = server
            .connection
            .translate_coordinates(self.id, server.root, 0, 0)?
            .reply()?;
        let bounds = Bounds::at((corner.dst_x.into(), corner.dst_y.into()), self.size());
        let mut monitor = server.monitor_at(
            bounds.left.midpoint(bounds.right),
            bounds.top.midpoint(bounds.bottom),
        )?;
        let extents = server.property(self.id, atoms._NET_FRAME_EXTENTS)?;
        monitor.room = monitor.room - frame(extents.try_into().unwrap_or_default());
        Ok(Some((bounds, monitor)))
    }

    fn place(&mut self, bounds: Bounds) -> Result<()> {
        let place = ConfigureWindowAux::new()
            .x(bounds.left)
            .y(bounds.top)
            .width(bounds.size().width() as u32)
            .height(bounds.size().height() as u32);
        self.server.connection.configure_window(self.id, &place)?;
        Ok(self.server.connection.flush()?)
    }
}

/// From its thicknesses, in the order of `_NET_FRAME_EXTENTS`.
fn frame([left, right, top, bottom]: [i32; 4]) -> Bounds {
    Bounds {
        left: -left,
        top: -top,
        right,
        bottom,
    }
}

/// Our own connection.
struct Server {
    connection: RustConnection,
    root: u32,
    atoms: Atoms,
}

impl Server {
    fn connect() -> Result<Server> {
        let named = |variable| std::env::var(variable).ok().filter(|name| !name.is_empty());
        let (connection, screen) = x11rb::connect(None).map_err(|error| {
            match (named("DISPLAY"), named("WAYLAND_DISPLAY")) {
                (None, None) => anyhow!("DISPLAY is not set"),
                (None, Some(_)) => anyhow!("under Wayland it needs XWayland"),
                (Some(display), None) => anyhow!("display {display}: {error}"),
                (Some(display), Some(_)) => anyhow!("XWayland's display {display}: {error}"),
            }
        })?;
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Server {
            connection,
            root,
            atoms,
        })
    }

    /// It is empty if the window doesn't have it.
    fn property(&self, window: u32, name: u32) -> Result<Vec<i32>> {
        let request = self
            .connection
            .get_property(false, window, name, AtomEnum::ANY, 0, 32)?;
        let reply = request.reply()?;
        Ok(reply
            .value32()
            .into_iter()
            .flatten()
            .map(u32::cast_signed)
            .collect())
    }

    /// The one with this point, or else the first. No window's frame is allowed for.
    fn monitor_at(&self, x: i32, y: i32) -> Result<Monitor> {
        let bounds = |x: i16, y: i16, width: u16, height: u16| {
            Bounds::at((x.into(), y.into()), Size::new(width.into(), height.into()))
        };
        // A server without RandR has one monitor.
        let listed = self.connection.randr_get_monitors(self.root, true).ok();
        let listed = listed.and_then(|request| request.reply().ok());
        let monitors = listed.iter().flat_map(|reply| &reply.monitors);
        let all = self.connection.get_geometry(self.root)?.reply()?;
        let mut room = (monitors.map(|it| bounds(it.x, it.y, it.width, it.height)))
            .min_by_key(|it| !(it.left..it.right).contains(&x) || !(it.top..it.bottom).contains(&y))
            .unwrap_or(bounds(0, 0, all.width, all.height));

        let settings = x11rb::resource_manager::new_from_resource_manager(&self.connection)?;
        let dpi = settings.and_then(|settings| settings.get_value::<f32>("Xft.dpi", "").ok()?);
        let density = match dpi.filter(|dpi| (48.0..=960.0).contains(dpi)) {
            Some(dpi) => dpi / 96.0,
            // Where no desktop says, a monitor is taken to be about as large as one of 1080 rows.
            None => (room.size().width().min(room.size().height()) / 1080).max(1) as f32,
        };
        if let [left, top, width, height, ..] =
            self.property(self.root, self.atoms._NET_WORKAREA)?[..]
        {
            let clear = Bounds {
                left: room.left.max(left),
                top: room.top.max(top),
                right: room.right.min(left.saturating_add(width)),
                bottom: room.bottom.min(top.saturating_add(height)),
            };
            // Some window managers give the first monitor's work area alone.
            if clear.left < clear.right && clear.top < clear.bottom {
                room = clear;
            }
        }
        Ok(Monitor { room, density })
    }

    /// Tells the window manager what the window is.
    fn describe(&self, window: u32) -> Result<()> {
        let (connection, replace) = (&self.connection, PropMode::REPLACE);
        connection.change_property8(
            replace,
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            b"kim1\0Kim1\0",
        )?;
        let mut icons = Vec::new();
        for side in [16, 32, 64, 128] {
            icons.extend([side, side]);
            icons.extend(icon::draw(side).pixels().iter().map(|pixel| {
                let colour = pixel.demultiply();
                u32::from_be_bytes([colour.alpha(), colour.red(), colour.green(), colour.blue()])
            }));
        }
        connection.change_property32(
            replace,
            window,
            self.atoms._NET_WM_ICON,
            AtomEnum::CARDINAL,
            &icons,
        )?;
        // With this gravity, a place that we ask for is the picture's and not its frame's.
        let hints = WmSizeHints {
            win_gravity: Some(Gravity::STATIC),
            ..WmSizeHints::default()
        };
        Ok(hints.set_normal_hints(connection, window)?.check()?)
    }

    fn listen(&self, window: u32) -> Result<()> {
        let connection = &self.connection;
        let cover = connection.generate_id()?;
        let buttons = CreateWindowAux::new().event_mask(
            EventMask::BUTTON_PRESS
                | EventMask::BUTTON_RELEASE
                | EventMask::POINTER_MOTION
                | EventMask::LEAVE_WINDOW,
        );
        let class = WindowClass::INPUT_ONLY;
        let made =
            connection.create_window(0, cover, window, 0, 0, COVER, COVER, 0, class, 0, &buttons);
        made?.check()?;
        connection.map_window(cover)?;
        let exposure = ChangeWindowAttributesAux::new().event_mask(
            EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY | EventMask::VISIBILITY_CHANGE,
        );
        Ok(connection
            .change_window_attributes(window, &exposure)?
            .check()?)
    }

    fn events(&self) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        while let Some(event) = self.connection.poll_for_event()? {
            let to = |x: i16, y: i16| Event::Mouse(Move::To(x.into(), y.into()));
            match event {
                XEvent::ButtonPress(press) => {
                    let moved = match press.detail {
                        LEFT_BUTTON => Move::Down,
                        WHEEL_UP => Move::Wheel(-1.0),
                        WHEEL_DOWN => Move::Wheel(1.0),
                        _ => continue,
                    };
                    events.extend([to(press.event_x, press.event_y), Event::Mouse(moved)]);
                }
                XEvent::ButtonRelease(release) if release.detail == LEFT_BUTTON => {
                    events.push(Event::Mouse(Move::Up));
                }
                XEvent::MotionNotify(motion) => events.push(to(motion.event_x, motion.event_y)),
                XEvent::LeaveNotify(_) => events.push(Event::Mouse(Move::Away)),
                XEvent::DestroyNotify(_) => bail!("another program has destroyed it"),
                XEvent::UnmapNotify(_) => events.push(Event::Hidden(true)),
                XEvent::MapNotify(_) => events.push(Event::Hidden(false)),
                XEvent::VisibilityNotify(change) => {
                    events.push(Event::Hidden(change.state == Visibility::FULLY_OBSCURED))
                }
                XEvent::Expose(_) => events.push(Event::Uncovered),
                _ => {}
            }
        }
        Ok(events)
    }

    /// What QWERTY has on the key that makes this letter.
    fn qwerty_letter(&self, letter: char) -> Option<char> {
        QWERTY.into_iter().find_map(|(first, row)| {
            let request = self.connection.get_keyboard_mapping(first, row.len() as u8);
            let map = request.ok()?.reply().ok()?;
            let makes_it = |&symbol: &u32| Keysym::new(symbol).key_char() == Some(letter);
            let place = map.keysyms.iter().position(makes_it)?;
            row.chars()
                .nth(place / usize::from(map.keysyms_per_keycode))
        })
    }
}

/// minifb knows a key by what the first layout makes of it, and passes over most that aren't ASCII.
enum Report {
    Key(HostKey, bool),
    Character(char),
}

/// Polling loses quick taps; this callback gets them all.
struct Listener(Sender<Report>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        _ = char::from_u32(code).map(|character| self.0.send(Report::Character(character)));
    }

    fn set_key_state(&mut self, key: HostKey, is_down: bool) {
        _ = self.0.send(Report::Key(key, is_down));
    }
}

#[derive(Default)]
struct Keys {
    down: Vec<HostKey>,
    /// Whether the last report was of a key going down, which the next character then belongs to.
    is_known: bool,
}

impl Keys {
    fn stroke(&mut self, report: Report, qwerty: impl Fn(char) -> Option<char>) -> Option<Stroke> {
        let (was_known, modifiers) = (std::mem::take(&mut self.is_known), self.modifiers());
        Some(match report {
            Report::Key(key, false) => {
                self.down.retain(|&other| other != key);
                Stroke::Up(key as Code)
            }
            Report::Key(key, true) => {
                self.down.push(key);
                if self.modifiers() != modifiers {
                    return None;
                }
                self.is_known = true;
                Stroke::Down(Some(key as Code), name(key), modifiers)
            }
            Report::Character(character) if modifiers.is_shortcut() && !was_known => {
                let letter = match character {
                    '\x01'..='\x1A' => char::from(character as u8 | 0x60),
                    _ if character.is_alphabetic() => qwerty(character)?,
                    _ => return None,
                };
                Stroke::Down(None, Key::Letter(letter), modifiers)
            }
            Report::Character(character) => Stroke::Character(character, modifiers),
        })
    }

    fn modifiers(&self) -> Modifiers {
        let either = |left, right| self.down.contains(&left) || self.down.contains(&right);
        Modifiers {
            shift: either(HostKey::LeftShift, HostKey::RightShift),
            control: either(HostKey::LeftCtrl, HostKey::RightCtrl),
            alt: either(HostKey::LeftAlt, HostKey::RightAlt),
            command: false,
        }
    }
}

fn name(key: HostKey) -> Key {
    let within = |first: HostKey, last: HostKey| {
        (first as u8..=last as u8)
            .contains(&(key as u8))
            .then(|| key as u8 - first as u8)
    };
    Key::Named(match key {
        HostKey::Enter | HostKey::NumPadEnter => Chord::Enter,
        HostKey::Tab => Chord::Tab,
        HostKey::Escape => Chord::Esc,
        HostKey::Backspace => Chord::Backspace,
        HostKey::Delete => Chord::Delete,
        HostKey::Up => Chord::Arrow(Arrow::Up),
        HostKey::Down => Chord::Arrow(Arrow::Down),
        HostKey::Right => Chord::Arrow(Arrow::Right),
        HostKey::Left => Chord::Arrow(Arrow::Left),
        HostKey::PageUp => Chord::PageUp,
        HostKey::PageDown => Chord::PageDown,
        HostKey::Pause => Chord::Pause,
        HostKey::Insert => return Key::Insert,
        _ if let Some(index) = within(HostKey::F1, HostKey::F12) => Chord::F(1 + index),
        _ if let Some(index) = within(HostKey::A, HostKey::Z) => {
            return Key::Letter((b'a' + index).into());
        }
        _ => return Key::Other,
    })
}
