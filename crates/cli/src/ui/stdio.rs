//! The teletype on standard input and output.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use kim1_workbench::{Printable, Workbench};

use super::takeover::{self, Modes, Takeover};
use crate::session::{FRAME, Session};
use crate::typing::{self, Typist};
use crate::{Outcome, console};

const CTRL_C: u8 = 0x03;
const LONGEST_FILE: usize = 16 << 20;

pub(crate) fn run(session: &mut Session) -> Result<Outcome> {
    let terminal = io::stdin().is_terminal().then(take_terminal).transpose()?;
    let mut input = Input::new(terminal.is_some());
    let mut printable = Printable::default();
    let is_waiting = |bench: &Workbench| bench.machine().teletype().is_awaited();
    loop {
        if let Some(terminal) = &terminal {
            terminal.resume().context("can't set up the terminal")?;
        }
        let scripted = session.is_scripted();
        session.run_frame(|bench| !scripted && is_waiting(bench))?;
        let mut out = io::stdout();
        match out
            .write_all(printable.filter(&session.take_printed()).as_bytes())
            .and_then(|()| out.flush())
        {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(Outcome::Success),
            result => result.context("can't write to standard output")?,
        }
        if let Some(outcome) = session.outcome() {
            return Ok(outcome);
        }

        // What comes down a pipe waits for the G that starts the program, and for room.
        let ready = !session.is_scripted() && session.bench.machine().teletype().unsent() == 0;
        let waiting = ready && is_waiting(&session.bench);
        if ready || terminal.is_some() {
            match input.feed(
                &mut session.bench,
                if waiting { FRAME } else { Duration::ZERO },
            )? {
                State::Ended if waiting => return Ok(Outcome::Success),
                State::Quit => return Ok(Outcome::Success),
                State::Open | State::Ended => {}
            }
        }
        session.rest();
    }
}

enum State {
    Open,
    Ended,
    Quit,
}

struct Input {
    chunks: Receiver<io::Result<Vec<u8>>>,
    from_person: bool,
    typist: Typist,
}

impl Input {
    fn new(from_person: bool) -> Input {
        // With no room in the channel, a long input stays in its pipe until it is wanted.
        let (sender, chunks) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            // No smaller than the buffer of `stdin`, or bytes would lie there unseen by the wait.
            let mut buffer = [0; 1 << 16];
            loop {
                takeover::await_input();
                let chunk = match io::stdin().read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Input {
            chunks,
            from_person,
            typist: Typist::default(),
        }
    }

    /// Passes on whatever arrives within the time.
    fn feed(&mut self, bench: &mut Workbench, time: Duration) -> Result<State> {
        let chunk = match self.chunks.recv_timeout(time) {
            Ok(chunk) => chunk.context("can't read standard input")?,
            Err(RecvTimeoutError::Timeout) => return Ok(State::Open),
            Err(RecvTimeoutError::Disconnected) => return Ok(State::Ended),
        };
        match chunk[..] {
            _ if self.from_person && chunk.contains(&CTRL_C) => return Ok(State::Quit),
            [key] if self.from_person => bench.type_key(key),
            // UTF-16 can only be a file, and is read whole.
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] if !self.from_person => {
                bench.paste(&self.whole_file(chunk).context("standard input")?);
            }
            // A character that comes alone was typed, even if it came down a pipe.
            [_] => self
                .typist
                .keys(&chunk)
                .into_iter()
                .for_each(|key| bench.type_key(key)),
            _ => bench.paste(&self.typist.keys(&chunk)),
        }
        Ok(State::Open)
    }

    fn whole_file(&self, mut file: Vec<u8>) -> Result<Vec<u8>> {
        for chunk in &self.chunks {
            file.extend(chunk?);
            ensure!(
                file.len() <= LONGEST_FILE,
                "UTF-16 text is limited to 16 MB"
            );
        }
        typing::file_keys(&file)
    }
}

fn take_terminal() -> Result<Takeover> {
    console::notice("this terminal is the teletype; Ctrl-C quits");
    let modes = Modes {
        enter: "",
        // The program may have left colours on or the cursor off.
        leave: "\x1B[m\x1B[?25h\r\n",
    };
    Takeover::begin(modes).context("can't set up the terminal")
}
