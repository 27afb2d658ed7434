//! The teletype on standard input and output.

use std::io::{self, IsTerminal};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use kim1_desk::{Action, Chord, Desk, FRAME, Request, Sender, file_keys};
use kim1_workbench::Printable;

use crate::console;
use crate::outcome::Outcome;
use crate::session::Session;
use crate::system::stdio::{Chunks, listen, take_terminal};

const LONGEST_FILE: usize = 16 << 20;

pub(crate) fn run(session: &mut Session) -> Result<Outcome> {
    let has_keyboard = io::stdin().is_terminal();
    if has_keyboard {
        console::notice(
            "this terminal is the teletype; Ctrl-R is RS, Ctrl-T is ST, and Ctrl-C quits",
        );
    }
    let terminal = take_terminal()?;
    let (chunks, mut printable) = (listen(), Printable::default());
    let is_waiting = |desk: &Desk| {
        !desk.is_scripted() && desk.backlog() == 0 && desk.bench().machine().teletype().is_awaited()
    };
    loop {
        if let Some(terminal) = &terminal {
            terminal.resume().context("can't set up the terminal")?;
        }
        console::defer_asides();
        let mut printed = String::new();
        for request in session.run_frame(is_waiting) {
            if let Request::Print(bytes) = request {
                printed += &printable.filter(&bytes);
            }
        }
        let written = console::teletype(&printed);
        match (session.ending(), written) {
            (Some(Err(failure)), _) => return Err(failure),
            (_, Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Ok(Outcome::Success);
            }
            (_, Err(error)) => return Err(error).context("can't write to standard output"),
            (Some(ending), _) => return ending,
            (None, _) => {}
        }

        // What comes down a pipe waits for the scripts, and for room.
        let desk = &mut session.desk;
        if has_keyboard || !desk.is_scripted() && desk.backlog() == 0 {
            let patience = if is_waiting(desk) {
                FRAME
            } else {
                Duration::ZERO
            };
            match chunks.recv_timeout(patience) {
                Ok(Err(error)) => return Err(error).context("can't read standard input"),
                Ok(Ok(chunk)) if has_keyboard => take_keys(desk, &chunk),
                Ok(Ok(chunk)) => desk.act(Action::Receive(piped(chunk, &chunks)?, Sender::Pipe)),
                Err(RecvTimeoutError::Disconnected) if is_waiting(desk) => {
                    return Ok(Outcome::Success);
                }
                Err(_) => {}
            }
        }
        session.rest();
    }
}

/// Takes the keys that are the board's or ours out of what a person has typed or pasted.
fn take_keys(desk: &mut Desk, chunk: &[u8]) {
    let mut text = Vec::new();
    for &byte in chunk {
        let chord = match byte {
            0x01..=0x1A => Chord::Ctrl((byte | 0x60).into()),
            _ => Chord::Char(byte.into()),
        };
        match desk.meaning(chord) {
            Some(Action::Type(_)) | None => text.push(byte),
            Some(action) => {
                let ending = action.ending();
                desk.act(Action::Receive(std::mem::take(&mut text), Sender::Terminal));
                [action]
                    .into_iter()
                    .chain(ending)
                    .for_each(|action| desk.act(action));
            }
        }
    }
    desk.act(Action::Receive(text, Sender::Terminal));
}

/// UTF-16 can only be a file, and is read whole.
fn piped(mut chunk: Vec<u8>, rest: &Chunks) -> Result<Vec<u8>> {
    if !matches!(chunk[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Ok(chunk);
    }
    for more in rest {
        chunk.extend(more.context("standard input")?);
        ensure!(
            chunk.len() <= LONGEST_FILE,
            "standard input: UTF-16 text is limited to 16 MB"
        );
    }
    file_keys(&chunk).context("standard input: this is not a text file")
}
