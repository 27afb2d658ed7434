//! The window under Windows.
//!
//! minifb samples the mouse once a frame, knows keys by their places on an American keyboard, has
//! no Alt, and knows nothing of dense or small monitors. So our procedure hears the window's
//! messages before its own does.

use kim1_desk::{Arrow, Chord};

use super::keyboard::{Code, Key, Modifiers, Stroke};
#[cfg(windows)]
pub(super) use win32::Window;

/// The messages about keys.
#[derive(Clone, Copy)]
enum KeyMessage {
    Down,
    Up,
    Character,
}

/// `word` and `long` are the message's two parameters.
fn stroke(message: KeyMessage, word: usize, long: isize, modifiers: Modifiers) -> Option<Stroke> {
    let scan_code = Code::from((long >> 16) as u8);
    Some(match message {
        KeyMessage::Down => Stroke::Down(Some(scan_code), name(word as u8), modifiers),
        KeyMessage::Up => Stroke::Up(scan_code),
        KeyMessage::Character => Stroke::Character(char::from_u32(word as u32)?, modifiers),
    })
}

/// A virtual key follows the layout, and a layout that isn't Latin has QWERTY's.
fn name(virtual_key: u8) -> Key {
    Key::Named(match virtual_key {
        0x08 => Chord::Backspace,
        0x09 => Chord::Tab,
        0x0D => Chord::Enter,
        0x13 => Chord::Pause,
        0x1B => Chord::Esc,
        0x21 => Chord::PageUp,
        0x22 => Chord::PageDown,
        0x25 => Chord::Arrow(Arrow::Left),
        0x26 => Chord::Arrow(Arrow::Up),
        0x27 => Chord::Arrow(Arrow::Right),
        0x28 => Chord::Arrow(Arrow::Down),
        0x2D => return Key::Insert,
        0x2E => Chord::Delete,
        b'A'..=b'Z' => return Key::Letter(virtual_key.to_ascii_lowercase().into()),
        0x70..=0x7B => Chord::F(virtual_key - 0x6F),
        _ => return Key::Other,
    })
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "this is the door to Windows")]
mod win32 {
    use std::ptr::null_mut;
    use std::sync::mpsc::{self, Receiver, Sender};

    use anyhow::{Result, ensure};
    use kim1_panel::Size;
    use minifb::ScaleMode;
    use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
    use windows_sys::Win32::Graphics::Gdi::*;
    use windows_sys::Win32::UI::Controls::WM_MOUSELEAVE;
    use windows_sys::Win32::UI::HiDpi::*;
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
    use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
    use windows_sys::Win32::UI::WindowsAndMessaging::*;

    use super::super::host::{Bounds, Event, HostWindow, Monitor, open_minifb};
    use super::super::icon;
    use super::super::mouse::Move;
    use super::{KeyMessage, Modifiers, Stroke, stroke};

    /// What `CreateIconFromResourceEx` must be told that its bytes are.
    const ICON_VERSION: u32 = 0x0003_0000;

    pub(crate) struct Window {
        minifb: minifb::Window,
        handle: HWND,
        events: Receiver<Event>,
    }

    impl HostWindow for Window {
        fn open(size: impl FnOnce(Monitor) -> Size) -> Result<Window> {
            // Without this, Windows would stretch and blur the picture on a dense monitor.
            // SAFETY: it takes no pointer.
            unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
            // Windows chooses the monitor, so the size has to wait until the window is there.
            let mut minifb = open_minifb(Size::new(320, 200), ScaleMode::UpperLeft)?;
            // Until this, minifb passes over all messages, even those that give the size.
            minifb.update();
            let (handle, (sender, events)) = (minifb.get_window_handle(), mpsc::channel::<Event>());
            let sender = Box::into_raw(Box::new(sender));
            // SAFETY: the window is this thread's, and the sender is never freed.
            let is_heard = unsafe { SetWindowSubclass(handle, Some(hear), 0, sender as usize) };
            ensure!(is_heard != 0, "its messages can't be heard");
            let mut window = Window {
                minifb,
                handle,
                events,
            };
            window.set_icon()?;
            let monitor = window.monitor();
            let (size, room) = (size(monitor), monitor.room);
            let left = (room.left + room.right - size.width() as i32) / 2;
            let top = (room.top + room.bottom - size.height() as i32) / 2;
            window.place(Bounds::at((left, top), size))?;
            Ok(window)
        }

        fn events(&mut self) -> Result<Vec<Event>> {
            self.minifb.update();
            Ok(self.events.try_iter().collect())
        }

        fn size(&self) -> Size {
            self.picture().size()
        }

        fn show(&mut self, pixels: &[u32], size: Size) -> Result<()> {
            Ok(self
                .minifb
                .update_with_buffer(pixels, size.width(), size.height())?)
        }

        fn whereabouts(&self) -> Result<Option<(Bounds, Monitor)>> {
            // SAFETY: the window is open.
            let is_free = unsafe { IsZoomed(self.handle) == 0 && IsIconic(self.handle) == 0 };
            Ok(is_free.then(|| (self.picture(), self.monitor())))
        }

        fn place(&mut self, picture: Bounds) -> Result<()> {
            move_to(self.handle, picture - (self.picture() - self.outside()));
            Ok(())
        }
    }

    impl Window {
        fn picture(&self) -> Bounds {
            let (mut inside, mut corner) = (RECT::default(), POINT::default());
            // SAFETY: the window is open, and the pointers are good for the calls.
            unsafe {
                GetClientRect(self.handle, &raw mut inside);
                ClientToScreen(self.handle, &raw mut corner);
            }
            Bounds::at((corner.x, corner.y), bounds(inside).size())
        }

        fn outside(&self) -> Bounds {
            let mut outside = RECT::default();
            // SAFETY: the window is open, and the pointer is good for the call.
            unsafe { GetWindowRect(self.handle, &raw mut outside) };
            bounds(outside)
        }

        fn monitor(&self) -> Monitor {
            let mut facts = MONITORINFO {
                cbSize: size_of::<MONITORINFO>() as u32,
                ..MONITORINFO::default()
            };
            // SAFETY: the window is open, and the pointer is good for the call.
            let dpi = unsafe {
                let monitor = MonitorFromWindow(self.handle, MONITOR_DEFAULTTONEAREST);
                GetMonitorInfoW(monitor, &raw mut facts);
                GetDpiForWindow(self.handle)
            };
            Monitor {
                room: bounds(facts.rcWork) - (self.outside() - self.picture()),
                density: dpi as f32 / USER_DEFAULT_SCREEN_DPI as f32,
            }
        }

        fn set_icon(&self) -> Result<()> {
            for (kind, side) in [(ICON_SMALL, 16.0), (ICON_BIG, 48.0)] {
                let png = icon::draw((side * self.monitor().density) as u32).encode_png()?;
                let (bytes, length) = (png.as_ptr(), png.len() as u32);
                // SAFETY: the window is open, and the bytes are good for the call.
                unsafe {
                    let icon = CreateIconFromResourceEx(bytes, length, 1, ICON_VERSION, 0, 0, 0);
                    SendMessageW(self.handle, WM_SETICON, kind as WPARAM, icon as LPARAM);
                }
            }
            Ok(())
        }
    }

    fn bounds(rect: RECT) -> Bounds {
        Bounds {
            left: rect.left,
            top: rect.top,
            right: rect.right,
            bottom: rect.bottom,
        }
    }

    fn move_to(window: HWND, outside: Bounds) {
        let (x, y, flags) = (outside.left, outside.top, SWP_NOZORDER | SWP_NOACTIVATE);
        // SAFETY: the window is open.
        unsafe {
            SetWindowPos(
                window,
                null_mut(),
                x,
                y,
                outside.right - x,
                outside.bottom - y,
                flags,
            )
        };
    }

    /// As they were when the message in hand was sent.
    fn modifiers() -> Modifiers {
        // SAFETY: it takes no pointer.
        let is_down = |key: VIRTUAL_KEY| unsafe { GetKeyState(key.into()) } < 0;
        Modifiers {
            shift: is_down(VK_SHIFT),
            control: is_down(VK_CONTROL),
            alt: is_down(VK_MENU),
            command: false,
        }
    }

    unsafe extern "system" fn hear(
        window: HWND,
        message: u32,
        word: WPARAM,
        long: LPARAM,
        _id: usize,
        sender: usize,
    ) -> LRESULT {
        // SAFETY: this is the sender that `open` gave.
        let send = |event| _ = unsafe { &*(sender as *const Sender<Event>) }.send(event);
        let key = |message| {
            stroke(message, word, long, modifiers())
                .map(Event::Key)
                .into_iter()
                .for_each(send)
        };
        let mouse = |moved| send(Event::Mouse(moved));
        let to_pointer = Move::To((long as i16).into(), ((long >> 16) as i16).into());
        // SAFETY: the window is open, and each message's parameters are as Windows documents them.
        unsafe {
            match message {
                WM_KEYDOWN => key(KeyMessage::Down),
                // F10 comes so, and any key with Alt. minifb would keep Alt-F4 from closing the window.
                WM_SYSKEYDOWN => {
                    key(KeyMessage::Down);
                    if modifiers().alt {
                        return DefWindowProcW(window, message, word, long);
                    }
                }
                WM_KEYUP | WM_SYSKEYUP => key(KeyMessage::Up),
                WM_CHAR => key(KeyMessage::Character),
                WM_KILLFOCUS => send(Event::Key(Stroke::FocusLost)),
                WM_MOUSEMOVE => {
                    mouse(to_pointer);
                    TrackMouseEvent(&mut TRACKMOUSEEVENT {
                        cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
                        dwFlags: TME_LEAVE,
                        hwndTrack: window,
                        dwHoverTime: 0,
                    });
                }
                WM_MOUSELEAVE => mouse(Move::Away),
                // While we have captured the mouse, its button is heard to come up anywhere.
                WM_LBUTTONDOWN => {
                    SetCapture(window);
                    [to_pointer, Move::Down].into_iter().for_each(mouse);
                }
                WM_LBUTTONUP => {
                    mouse(Move::Up);
                    ReleaseCapture();
                }
                WM_CAPTURECHANGED => mouse(Move::Up),
                WM_MOUSEWHEEL => mouse(Move::Wheel(
                    -f32::from((word >> 16) as i16) / WHEEL_DELTA as f32,
                )),
                WM_SIZE => [
                    Event::Hidden(word == SIZE_MINIMIZED as WPARAM),
                    Event::Uncovered,
                ]
                .into_iter()
                .for_each(send),
                WM_DPICHANGED => move_to(window, bounds(*(long as *const RECT))),
                // The window stays until the work is saved, so that Windows waits for that.
                WM_CLOSE | WM_QUERYENDSESSION => {
                    send(Event::Closed);
                    return (message == WM_QUERYENDSESSION).into();
                }
                _ => {}
            }
            DefSubclassProc(window, message, word, long)
        }
    }
}

#[cfg(test)]
mod tests {
    use kim1_board::Key as Pad;
    use kim1_desk::Action;

    use super::super::keyboard::tests::{at_keypad, at_teletype, with};
    use super::*;

    /// The messages for a key going down, from its scan code, virtual key and any character.
    fn press(scan_code: isize, virtual_key: u8, text: &str, modifiers: &str) -> Vec<Stroke> {
        let characters = text
            .encode_utf16()
            .map(|unit| (KeyMessage::Character, unit.into()));
        let messages = [(KeyMessage::Down, virtual_key.into())]
            .into_iter()
            .chain(characters);
        let heard = |(message, word)| stroke(message, word, scan_code << 16 | 1, with(modifiers));
        messages.filter_map(heard).collect()
    }

    #[test]
    fn ctrl_goes_by_the_layouts_letter() {
        // AZERTY has A where QWERTY has Q, and the other way about.
        assert_eq!(
            at_keypad(press(0x10, b'A', "\x01", "ctrl")),
            [Action::Press(Pad::Ad)]
        );
        assert_eq!(at_keypad(press(0x1E, b'Q', "\x11", "ctrl")), []);
    }

    #[test]
    fn altgr_types_its_character_and_no_control_code() {
        assert_eq!(
            at_teletype(press(0x10, b'Q', "@", "ctrl alt")),
            [Action::Type(b'@')]
        );
    }

    #[test]
    fn alt_f4_is_not_f4() {
        assert_eq!(at_keypad(press(0x3E, 0x73, "", "alt")), []);
        assert_eq!(at_keypad(press(0x3B, 0x70, "", "")), [Action::Help]);
    }

    #[test]
    fn enter_is_typed_once_and_a_key_comes_up_by_its_scan_code() {
        assert_eq!(
            at_teletype(press(0x1C, 0x0D, "\r", "")),
            [Action::Type(b'\r')]
        );
        let up = stroke(
            KeyMessage::Up,
            b'B'.into(),
            0xC030_0001_u32 as isize,
            with(""),
        );
        let actions = at_keypad(press(0x30, b'B', "b", "").into_iter().chain(up));
        assert_eq!(actions.last(), Action::Press(Pad::B).ending().as_ref());
    }
}
