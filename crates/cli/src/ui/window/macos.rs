//! The window under macOS.
//!
//! minifb samples the mouse once a frame, knows keys by their places on an American keyboard, draws
//! at half a Retina display's density, and has a Quit that ends the process on the spot. So we watch
//! the application's events ourselves, and are asked before it ends.

use kim1_desk::{Arrow, Chord};

use super::keyboard::{Code, Key, Modifiers, Stroke};
#[cfg(target_os = "macos")]
pub(super) use appkit::Window;

/// The letters of a QWERTY keyboard, by key code.
const QWERTY: &str = "asdfhgzxcv bqweryt             ou ip lj k    nm";

/// AppKit gives these characters for keys that make none.
const FUNCTION_KEYS: std::ops::RangeInclusive<char> = '\u{F700}'..='\u{F8FF}';

/// For a key going down that makes `text`, and would make `bare` with no modifier but Shift.
fn strokes(code: Code, text: &str, bare: &str, modifiers: Modifiers) -> Vec<Stroke> {
    let key = bare
        .chars()
        .next()
        .map_or(Key::Other, |bare| name(code, bare));
    let characters = text
        .chars()
        .filter(|it| !FUNCTION_KEYS.contains(it) && !modifiers.command);
    let characters = characters.map(|character| Stroke::Character(character, modifiers));
    [Stroke::Down(Some(code), key, modifiers)]
        .into_iter()
        .chain(characters)
        .collect()
}

fn name(code: Code, bare: char) -> Key {
    Key::Named(match bare {
        '\r' | '\x03' => Chord::Enter,
        '\t' | '\x19' => Chord::Tab,
        '\x1B' => Chord::Esc,
        '\x7F' => Chord::Backspace,
        '\u{F700}' => Chord::Arrow(Arrow::Up),
        '\u{F701}' => Chord::Arrow(Arrow::Down),
        '\u{F702}' => Chord::Arrow(Arrow::Left),
        '\u{F703}' => Chord::Arrow(Arrow::Right),
        '\u{F704}'..='\u{F70F}' => Chord::F((u32::from(bare) - 0xF703) as u8),
        // A PC keyboard's Insert is taken for Help.
        '\u{F727}' | '\u{F746}' => return Key::Insert,
        '\u{F728}' => Chord::Delete,
        '\u{F72C}' => Chord::PageUp,
        '\u{F72D}' => Chord::PageDown,
        _ if bare.is_ascii_alphabetic() => return Key::Letter(bare.to_ascii_lowercase()),
        _ => {
            let qwerty = QWERTY.chars().nth(code.into());
            let letter = qwerty.filter(|&letter| letter != ' ' && bare.is_alphabetic());
            return letter.map_or(Key::Other, Key::Letter);
        }
    })
}

#[cfg(target_os = "macos")]
#[expect(unsafe_code, reason = "this is the door to AppKit")]
mod appkit {
    use std::cell::Cell;
    use std::ptr::NonNull;
    use std::sync::mpsc::{self, Receiver, Sender};

    use anyhow::{Context, Result, bail};
    use block2::RcBlock;
    use kim1_panel::Size;
    use minifb::ScaleMode;
    use objc2::rc::{Retained, autoreleasepool};
    use objc2::runtime::{AnyObject, NSObject, NSObjectProtocol, ProtocolObject};
    use objc2::{
        AnyThread, DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send,
    };
    use objc2_app_kit::{
        NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSEvent, NSEventMask,
        NSEventModifierFlags, NSEventType, NSImage, NSScreen, NSView, NSWindow,
        NSWindowOcclusionState, NSWindowStyleMask,
    };
    use objc2_foundation::{NSData, NSPoint, NSRect, NSSize, NSString};
    use raw_window_handle::{HasWindowHandle, RawWindowHandle};

    use super::super::host::{Bounds, Event, HostWindow, Monitor, open_minifb};
    use super::super::icon;
    use super::super::mouse::Move;
    use super::{Modifiers, Stroke, strokes};

    /// In points. The window has no frame to measure before it is open.
    const TITLE_BAR: f64 = 32.0;
    /// How far a touchpad scrolls for one notch of a wheel, in points.
    const NOTCH: f64 = 48.0;

    pub(crate) struct Window {
        minifb: minifb::Window,
        window: Retained<NSWindow>,
        /// It shows the picture.
        view: Retained<NSView>,
        events: Receiver<Event>,
        is_active: Cell<bool>,
        is_hidden: Cell<bool>,
        /// The application doesn't keep these alive.
        _helpers: (Retained<Delegate>, Retained<AnyObject>),
    }

    define_class!(
        // SAFETY: NSObject asks nothing of a subclass, and this has no `Drop`.
        #[unsafe(super(NSObject))]
        #[thread_kind = MainThreadOnly]
        #[ivars = Sender<Event>]
        struct Delegate;

        unsafe impl NSObjectProtocol for Delegate {}

        unsafe impl NSApplicationDelegate for Delegate {
            /// Cmd-Q, Quit in either menu and logging out all come here. We end once the work is saved.
            #[unsafe(method(applicationShouldTerminate:))]
            fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
                _ = self.ivars().send(Event::Closed);
                NSApplicationTerminateReply::TerminateCancel
            }
        }
    );

    impl HostWindow for Window {
        fn open(size: impl FnOnce(Monitor) -> Size) -> Result<Window> {
            let main = MainThreadMarker::new().context("this is not the main thread")?;
            let screen = NSScreen::mainScreen(main).context("there is no screen")?;
            let (mut room, density) = (screen.visibleFrame(), screen.backingScaleFactor());
            room.size.height -= TITLE_BAR;
            let size = size(Monitor {
                room: bounds(room, density),
                density: density as f32,
            });
            // minifb sizes the window in points. Stretching gives each of our pixels one of the screen's.
            let points = |pixels: usize| (pixels as f64 / density) as usize;
            let size = Size::new(points(size.width()), points(size.height()));
            let minifb = open_minifb(size, ScaleMode::Stretch)?;
            let Ok(RawWindowHandle::AppKit(handle)) = minifb.window_handle().map(|it| it.as_raw())
            else {
                bail!("it has no view");
            };
            // SAFETY: the handle is of a living NSView.
            let view = unsafe { Retained::<NSView>::retain(handle.ns_view.as_ptr().cast()) };
            let view = view.context("it has no view")?;
            let window = view.window().context("its view is in no window")?;

            let (sender, events) = mpsc::channel();
            let application = NSApplication::sharedApplication(main);
            let png = NSData::with_bytes(&icon::draw(256).encode_png()?);
            let icon = NSImage::initWithData(NSImage::alloc(), &png);
            let delegate = Delegate::alloc(main).set_ivars(sender.clone());
            // SAFETY: this is NSObject's `init`.
            let delegate: Retained<Delegate> = unsafe { msg_send![super(delegate), init] };
            application.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
            // SAFETY: the icon may be nil, for the default.
            unsafe { application.setApplicationIconImage(icon.as_deref()) };
            let watcher = watch(view.clone(), sender).context("its events can't be watched")?;
            Ok(Window {
                minifb,
                window,
                view,
                events,
                is_active: Cell::new(false),
                is_hidden: Cell::new(false),
                _helpers: (delegate, watcher),
            })
        }

        fn events(&mut self) -> Result<Vec<Event>> {
            self.minifb.update();
            let mut events: Vec<_> = self.events.try_iter().collect();
            let is_active = self.window.isKeyWindow();
            if self.is_active.replace(is_active) && !is_active {
                events.push(Event::Key(Stroke::FocusLost));
            }
            let is_hidden = !self
                .window
                .occlusionState()
                .contains(NSWindowOcclusionState::Visible);
            if self.is_hidden.replace(is_hidden) != is_hidden {
                events.extend([Event::Hidden(is_hidden), Event::Uncovered]);
            }
            events.extend((!self.minifb.is_open()).then_some(Event::Closed));
            Ok(events)
        }

        fn size(&self) -> Size {
            self.picture().size()
        }

        fn show(&mut self, pixels: &[u32], size: Size) -> Result<()> {
            // minifb draws outside its own pool, where Metal's buffers for each frame would pile up.
            let (width, height) = (size.width(), size.height());
            Ok(autoreleasepool(|_| {
                self.minifb.update_with_buffer(pixels, width, height)
            })?)
        }

        fn whereabouts(&self) -> Result<Option<(Bounds, Monitor)>> {
            let is_full = self
                .window
                .styleMask()
                .contains(NSWindowStyleMask::FullScreen);
            let density = self.window.backingScaleFactor();
            Ok(self.window.screen().filter(|_| !is_full).map(|screen| {
                let frame = bounds(self.window.frame(), density) - self.picture();
                let room = bounds(screen.visibleFrame(), density) - frame;
                let density = density as f32;
                (self.picture(), Monitor { room, density })
            }))
        }

        fn place(&mut self, picture: Bounds) -> Result<()> {
            let density = self.window.backingScaleFactor();
            let outside = picture - (self.picture() - bounds(self.window.frame(), density));
            let points = |pixels: i32| (f64::from(pixels) / density).round();
            let corner = NSPoint::new(points(outside.left), -points(outside.bottom));
            let size = NSSize::new(
                points(outside.right - outside.left),
                points(outside.bottom - outside.top),
            );
            self.window
                .setFrame_display(NSRect::new(corner, size), true);
            Ok(())
        }
    }

    impl Window {
        fn picture(&self) -> Bounds {
            let in_window = self.view.convertRect_toView(self.view.bounds(), None);
            bounds(
                self.window.convertRectToScreen(in_window),
                self.window.backingScaleFactor(),
            )
        }
    }

    /// AppKit counts in points, and upwards.
    fn bounds(NSRect { origin, size }: NSRect, density: f64) -> Bounds {
        let pixels = |points: f64| (points * density).round() as i32;
        Bounds {
            left: pixels(origin.x),
            top: -pixels(origin.y + size.height),
            right: pixels(origin.x + size.width),
            bottom: -pixels(origin.y),
        }
    }

    /// Sees each of the application's events before it is delivered.
    fn watch(view: Retained<NSView>, sender: Sender<Event>) -> Option<Retained<AnyObject>> {
        let handler = RcBlock::new(move |event: NonNull<NSEvent>| {
            // SAFETY: the event lives for the call.
            let events = translate(unsafe { event.as_ref() }, &view);
            events
                .into_iter()
                .flatten()
                .for_each(|event| _ = sender.send(event));
            event.as_ptr()
        });
        // SAFETY: the handler returns the event that it was given.
        unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &handler) }
    }

    fn translate(event: &NSEvent, view: &NSView) -> Option<Vec<Event>> {
        let window = event
            .window(view.mtm())
            .filter(|window| Some(window) == view.window().as_ref())?;
        let to_pointer = || {
            let NSPoint { x, y } = view.convertPoint_fromView(event.locationInWindow(), None);
            let pixels = |points: f64| (points * window.backingScaleFactor()) as f32;
            Event::Mouse(Move::To(pixels(x), pixels(view.bounds().size.height - y)))
        };
        Some(match event.r#type() {
            NSEventType::MouseMoved | NSEventType::LeftMouseDragged => vec![to_pointer()],
            NSEventType::MouseExited => vec![Event::Mouse(Move::Away)],
            NSEventType::LeftMouseDown => vec![to_pointer(), Event::Mouse(Move::Down)],
            NSEventType::LeftMouseUp => vec![Event::Mouse(Move::Up)],
            NSEventType::ScrollWheel => {
                let notch = if event.hasPreciseScrollingDeltas() {
                    NOTCH
                } else {
                    1.0
                };
                let notches = -event.scrollingDeltaY() / notch;
                vec![to_pointer(), Event::Mouse(Move::Wheel(notches as f32))]
            }
            NSEventType::KeyDown => {
                let flags = event.modifierFlags();
                let modifiers = Modifiers {
                    shift: flags.contains(NSEventModifierFlags::Shift),
                    control: flags.contains(NSEventModifierFlags::Control),
                    alt: flags.contains(NSEventModifierFlags::Option),
                    command: flags.contains(NSEventModifierFlags::Command),
                };
                let text = |text: Option<Retained<NSString>>| {
                    text.map(|it| it.to_string()).unwrap_or_default()
                };
                let (text, bare) = (
                    text(event.characters()),
                    text(event.charactersIgnoringModifiers()),
                );
                let strokes = strokes(event.keyCode(), &text, &bare, modifiers);
                strokes.into_iter().map(Event::Key).collect()
            }
            NSEventType::KeyUp => vec![Event::Key(Stroke::Up(event.keyCode()))],
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use kim1_board::Key as Pad;
    use kim1_desk::{Action, Errand};

    use super::super::keyboard::tests::{at_keypad, at_teletype, with};
    use super::*;

    #[test]
    fn ctrl_and_cmd_go_by_the_layouts_letter_or_else_by_qwertys() {
        for (code, text, bare, modifier, key) in [
            (0x00, "\x01", "a", "ctrl", Pad::Ad),
            (0x00, "a", "a", "cmd", Pad::Ad),
            (0x0C, "\x01", "a", "ctrl", Pad::Ad),
            (0x00, "\x01", "ф", "ctrl", Pad::Ad),
            (0x11, "t", "е", "cmd", Pad::St),
            (0x23, "\x10", "з", "ctrl", Pad::Pc),
        ] {
            let actions = at_keypad(strokes(code, text, bare, with(modifier)));
            assert_eq!(actions, [Action::Press(key)], "{modifier} {bare}");
        }
        assert_eq!(name(0x2E, 'ь'), Key::Letter('m'));
    }

    #[test]
    fn cmd_pastes_but_types_no_control_code() {
        assert_eq!(
            at_teletype(strokes(0x09, "v", "v", with("cmd"))),
            [Action::Paste]
        );
        assert_eq!(at_teletype(strokes(0x08, "c", "c", with("cmd"))), []);
        assert_eq!(
            at_teletype(strokes(0x08, "\x03", "c", with("ctrl"))),
            [Action::Type(3)]
        );
    }

    #[test]
    fn option_types_its_character() {
        assert_eq!(
            at_teletype(strokes(0x25, "@", "l", with("alt"))),
            [Action::Type(b'@')]
        );
    }

    #[test]
    fn a_function_key_is_not_a_character_too() {
        let f3 = strokes(0x63, "\u{F706}", "\u{F706}", with(""));
        assert_eq!(f3.len(), 1);
        assert_eq!(at_keypad(f3), [Action::Browse(Errand::Open)]);
    }
}
