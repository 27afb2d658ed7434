//! Reading the clipboard under X11, as the ICCCM describes it.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, GetPropertyReply, Property,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use crate::ui::window::teletype::MEGABYTES;

/// The window stands still while the clipboard's owner makes up its mind.
const PATIENCE: Duration = Duration::from_secs(2);

const MOST_BYTES: usize = (MEGABYTES << 20) as usize;

/// A window of our own, on which the owner leaves the text.
struct Letterbox {
    x11: RustConnection,
    window: u32,
    property: Atom,
    deadline: Instant,
}

pub(in crate::ui::window) fn clipboard() -> Result<String> {
    let (x11, screen) = x11rb::connect(None)?;
    let atom = |name: &str| anyhow::Ok(x11.intern_atom(false, name.as_bytes())?.reply()?.atom);
    let (clipboard, utf8, incremental) = (atom("CLIPBOARD")?, atom("UTF8_STRING")?, atom("INCR")?);
    let property = atom("KIM1_PASTE")?;
    let (window, root) = (x11.generate_id()?, x11.setup().roots[screen].root);
    let events = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
    x11.create_window(
        0,
        window,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &events,
    )?;
    let deadline = Instant::now() + PATIENCE;
    let letterbox = Letterbox {
        x11,
        window,
        property,
        deadline,
    };

    ensure!(
        letterbox.ask(clipboard, utf8)? || letterbox.ask(clipboard, AtomEnum::STRING.into())?,
        "the clipboard holds no text"
    );
    let first = letterbox.take()?;
    let mut text = first.value;
    if first.type_ == incremental {
        // Taking each part asks for the next, and an empty one is the last.
        text.clear();
        loop {
            letterbox.wait(|event| {
                matches!(event, Event::PropertyNotify(change) if change.state == Property::NEW_VALUE).then_some(())
            })?;
            let part = letterbox.take()?.value;
            if part.is_empty() || text.len() > MOST_BYTES {
                break;
            }
            text.extend(part);
        }
    }
    ensure!(
        text.len() <= MOST_BYTES,
        "too much text: the limit is {MEGABYTES} MB"
    );
    Ok(String::from_utf8_lossy(&text).into())
}

impl Letterbox {
    /// Returns whether the owner has the selection in this form.
    fn ask(&self, selection: Atom, form: Atom) -> Result<bool> {
        self.x11
            .convert_selection(self.window, selection, form, self.property, CURRENT_TIME)?;
        self.x11.flush()?;
        self.wait(|event| match event {
            Event::SelectionNotify(answer) => Some(answer.property != NONE),
            _ => None,
        })
    }

    fn take(&self) -> Result<GetPropertyReply> {
        let words = MOST_BYTES as u32 / 4 + 1;
        let asked =
            self.x11
                .get_property(true, self.window, self.property, AtomEnum::ANY, 0, words);
        Ok(asked?.reply()?)
    }

    fn wait<T>(&self, wanted: impl Fn(Event) -> Option<T>) -> Result<T> {
        while Instant::now() < self.deadline {
            match self.x11.poll_for_event()?.map(&wanted) {
                Some(Some(found)) => return Ok(found),
                Some(None) => {}
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
        bail!("the program that holds the clipboard does not answer")
    }
}
