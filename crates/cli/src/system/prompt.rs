//! The debugger's prompt. It has a thread of its own, so that a window stays alive beside it.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::console;

const PROMPT: &str = "kim1> ";

/// As long as a whole script may be.
const LONGEST_LINE: u64 = 16 << 20;

/// An empty line does these again.
const REPEATED: [&str; 8] = ["step", "s", "over", "next", "n", "back", "reverse", "rc"];

/// The terminal as it was, for as long as the editor has it. A static, because signals have no
/// other way to it.
static LENT: Mutex<Option<Terminal>> = Mutex::new(None);

fn lent() -> MutexGuard<'static, Option<Terminal>> {
    LENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The window may be closed, or a signal come, while the editor has the terminal.
pub(super) fn give_back() {
    lent().take().iter().for_each(Terminal::put_back);
}

pub(crate) enum Reply {
    Line(String),
    NotYet,
    Ended,
}

pub(crate) struct Prompt {
    requests: Sender<()>,
    /// A line for each request, or `None` at the end.
    lines: Receiver<Result<Option<String>>>,
    is_asking: bool,
    is_terminal: bool,
}

impl Prompt {
    pub(crate) fn open() -> Result<Prompt> {
        let is_terminal = io::stdin().is_terminal();
        // With the results going to a file, the prompt must still reach the person.
        let config = Config::builder()
            .behavior(Behavior::PreferTerm)
            .auto_add_history(true);
        let editor = is_terminal.then(|| DefaultEditor::with_config(config.build()));
        let mut editor = editor.transpose().context("can't set up the terminal")?;
        let ((requests, asked), (answers, lines)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut last = String::new();
            for () in asked {
                _ = answers.send(match &mut editor {
                    Some(editor) => edited_line(editor, &mut last),
                    None => piped_line(),
                });
            }
        });
        // At Ctrl-Z the editor puts the terminal back, signals the process, and takes the terminal
        // again. Only if its own thread gets the signal does it stop in between.
        #[cfg(unix)]
        if is_terminal {
            use nix::sys::signal::{SigSet, Signal};
            SigSet::from(Signal::SIGTSTP).thread_block()?;
        }
        Ok(Prompt {
            requests,
            lines,
            is_asking: false,
            is_terminal,
        })
    }

    pub(crate) fn is_for_a_person(&self) -> bool {
        self.is_terminal
    }

    /// Whether somebody may be in the middle of a line.
    pub(crate) fn is_showing(&self) -> bool {
        self.is_asking && self.is_for_a_person()
    }

    /// Shows the prompt, unless it is showing, and waits this long for a line.
    pub(crate) fn ask(&mut self, time: Duration) -> Result<Reply> {
        if !std::mem::replace(&mut self.is_asking, true) {
            *lent() = self.is_terminal.then(Terminal::note);
            _ = self.requests.send(());
        }
        let line = match self.lines.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => return Ok(Reply::NotYet),
            received => received.unwrap_or(Ok(None)),
        };
        (self.is_asking, *lent()) = (false, None);
        Ok(line
            .context("can't read standard input")?
            .map_or(Reply::Ended, Reply::Line))
    }
}

impl Drop for Prompt {
    fn drop(&mut self) {
        give_back();
    }
}

fn edited_line(editor: &mut DefaultEditor, last: &mut String) -> Result<Option<String>> {
    let line = match editor.readline(PROMPT) {
        Err(ReadlineError::Eof) => return Ok(None),
        Err(ReadlineError::Interrupted) => return Ok(Some(String::new())),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            console::notice("that line is dropped, since it is not UTF-8");
            return Ok(Some(String::new()));
        }
        line => line?,
    };
    if !line.trim().is_empty() {
        last.clone_from(&line);
    } else if last
        .split_whitespace()
        .next()
        .is_some_and(|word| REPEATED.contains(&word))
    {
        return Ok(Some(last.clone()));
    }
    Ok(Some(line))
}

fn piped_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .take(LONGEST_LINE + 1)
        .read_until(b'\n', &mut line)?;
    if line.len() as u64 > LONGEST_LINE {
        bail!("a line is too long: the limit is {} MB", LONGEST_LINE >> 20);
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into()))
}

#[cfg(unix)]
struct Terminal(Option<rustix::termios::Termios>);

#[cfg(unix)]
impl Terminal {
    fn note() -> Terminal {
        Terminal(rustix::termios::tcgetattr(io::stdin()).ok())
    }

    fn put_back(&self) {
        use rustix::termios::{OptionalActions, tcsetattr};
        if let Some(modes) = &self.0 {
            _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
        }
        if io::stderr().is_terminal() {
            // The editor asks for pasted text to be bracketed.
            console::aside("\x1B[?2004l");
        }
    }
}

#[cfg(not(unix))]
struct Terminal;

#[cfg(not(unix))]
impl Terminal {
    fn note() -> Terminal {
        Terminal
    }

    fn put_back(&self) {
        _ = crossterm::terminal::disable_raw_mode();
    }
}
