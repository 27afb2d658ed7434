//! The desk in a terminal.

mod holding;
mod input;

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use kim1_cells::{Cells, Palette};
use kim1_desk::{Focus, Request};

use crate::console;
use crate::outcome::Outcome;
use crate::session::Session;
use crate::system::takeover::{Keys, Modes, Takeover};
use input::Input;

/// The other screen without line wrap, clicks and the wheel, focus, and bracketed paste.
const MODES: Modes = Modes {
    keys: Keys::Events,
    enter: "\x1B[?1049h\x1B[?7l\x1B[?1000h\x1B[?1006h\x1B[?1004h\x1B[?2004h",
    leave: "\x1B[?2004l\x1B[?1004l\x1B[?1006l\x1B[?1000l\x1B[?7h\x1B[m\x1B[2J\x1B[H\x1B[?25h\x1B[?1049l",
};

const SIGHUP: u8 = 1;

/// Whether there is a terminal to draw on and to hear from.
pub(crate) fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub(crate) fn run(session: &mut Session) -> Result<Outcome> {
    let mut cells = Cells::new(Palette::detect(|name| std::env::var(name).ok()));
    console::hold();
    let takeover = Takeover::begin(MODES).context("can't set up the terminal")?;
    let mut input = Input::listen();
    loop {
        let result = frame(session, &takeover, &mut input, &mut cells);
        // A terminal can close without a signal, and its errors are then beside the point.
        if !is_available() {
            return Ok(Outcome::Interrupted(SIGHUP));
        }
        result?;
        if let Some(ending) = session.ending() {
            return ending;
        }
        session.rest();
    }
}

fn frame(
    session: &mut Session,
    takeover: &Takeover,
    input: &mut Input,
    cells: &mut Cells,
) -> Result<()> {
    if takeover.resume()? {
        cells.forget();
    }
    input.pass_on(&mut session.desk, cells)?;
    // The kitty protocol reports keys, not the characters that a layout makes of them, so typing
    // is better off without it.
    let is_typing = matches!(session.desk.focus(), Focus::Teletype | Focus::Files);
    input.ask_for_releases(!is_typing, takeover, &mut session.desk)?;
    for request in session.run_frame(|_| false) {
        match request {
            Request::Copy(text) => {
                let mut sequence = String::new();
                CopyToClipboard::to_clipboard_from(text).write_ansi(&mut sequence)?;
                takeover
                    .write(&sequence)
                    .context("can't write to the terminal")?;
                session
                    .desk
                    .say("The result is on the clipboard, if this terminal lets programs copy.");
            }
            Request::Redraw => cells.forget(),
            Request::Suspend => takeover.suspend(),
            _ => {}
        }
    }
    if let Some(line) = console::take_latest() {
        session.desk.say(line);
    }
    let changes = cells.draw(&session.desk.view(), size());
    cells.fit(&mut session.desk);
    takeover
        .write(&changes)
        .context("can't write to the terminal")
}

/// A serial line has no size, and nothing is drawn larger than the limit.
fn size() -> (usize, usize) {
    const LIMIT: u16 = 1000;
    match crossterm::terminal::size() {
        Ok((width @ 1.., height @ 1..)) => (width.min(LIMIT).into(), height.min(LIMIT).into()),
        _ => (80, 24),
    }
}
