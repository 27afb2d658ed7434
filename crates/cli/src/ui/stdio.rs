//! The teletype on standard input and output.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use kim1_board::Key;
use kim1_workbench::{Printable, Workbench};

use super::takeover::{self, Modes, Takeover};
use crate::session::{FRAME, Session};
use crate::sound::Sound;
use crate::typing::{self, CTRL_C, Typist};
use crate::{Outcome, console};

const CTRL_R: u8 = 0x12;
const CTRL_T: u8 = 0x14;
const CTRL_V: u8 = 0x16;
const LONGEST_FILE: usize = 16 << 20;

pub(crate) fn run(session: &mut Session, sound: &mut Sound) -> Result<Outcome> {
    let terminal = io::stdin().is_terminal().then(take_terminal).transpose()?;
    let mut input = Input::new(terminal.is_some());
    let mut printable = Printable::default();
    let is_waiting = |bench: &Workbench| bench.machine().teletype().is_awaited();
    loop {
        if let Some(terminal) = &terminal {
            terminal.resume().context("can't set up the terminal")?;
        }
        let scripted = session.is_scripted();
        console::defer_asides();
        let ran = session.run_frame(|bench| !scripted && is_waiting(bench));
        sound.follow(session);
        let written = console::teletype(&printable.filter(&session.take_printed()));
        ran?;
        match written {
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
    /// Ctrl-V has made the next key the teletype's, whatever it is.
    quoting: bool,
}

impl Input {
    fn new(from_person: bool) -> Input {
        // With no room in the channel, a long input stays in its pipe until it is wanted.
        let (sender, chunks) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            loop {
                let chunk = match takeover::read_in_foreground(|| io::stdin().read(&mut buffer)) {
                    Ok(0) => return,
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
            quoting: false,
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
            _ if self.from_person => return Ok(self.obey(bench, &chunk)),
            // UTF-16 can only be a file, and is read whole.
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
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

    /// Takes the keys that are the board's or ours out of what a person has typed or pasted.
    fn obey(&mut self, bench: &mut Workbench, chunk: &[u8]) -> State {
        for &byte in chunk {
            let mut tap = |key| {
                bench.press(key);
                bench.release(key);
            };
            match (std::mem::take(&mut self.quoting), byte) {
                (false, CTRL_C) => return State::Quit,
                (false, CTRL_R) => tap(Key::Rs),
                (false, CTRL_T) => tap(Key::St),
                (false, CTRL_V) => self.quoting = true,
                _ if chunk.len() == 1 => bench.type_key(byte),
                _ => bench.paste(&self.typist.keys(&[byte])),
            }
        }
        State::Open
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
    console::notice("this terminal is the teletype; Ctrl-R is RS, Ctrl-T is ST, and Ctrl-C quits");
    let modes = Modes {
        enter: "",
        // The program may have left colours on, or the cursor off or in the middle of its screen.
        leave: "\x1B[m\x1B[?25h\r\n\x1B[J",
    };
    Takeover::begin(modes).context("can't set up the terminal")
}
