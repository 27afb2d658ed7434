//! Standard input and output as a teletype's keyboard and paper.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result};

use super::takeover::{self, Keys, Modes, Takeover};

pub(crate) type Chunks = Receiver<io::Result<Vec<u8>>>;

pub(crate) fn listen() -> Chunks {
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
    chunks
}

/// Takes the terminal over, if either end is one.
pub(crate) fn take_terminal() -> Result<Option<Takeover>> {
    let keys = match (io::stdin().is_terminal(), io::stdout().is_terminal()) {
        (true, _) => Keys::Bytes,
        (false, true) => Keys::Lines,
        (false, false) => return Ok(None),
    };
    let takeover = Takeover::begin(Modes {
        keys,
        enter: "",
        // The program may have left colours on, or the cursor off or in the middle of its screen.
        leave: "\x1B[m\x1B[?25h\r\n\x1B[J",
    });
    takeover.map(Some).context("can't set up the terminal")
}
