//! Standard input and output as the line to an editor.

use std::io::{self, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, Result};
use kim1_editor::framing::{Deframer, Incoming, frame};
use serde_json::Value;

use super::stdio::{Chunks, listen};

pub(crate) struct EditorPipe {
    chunks: Chunks,
    deframer: Deframer,
    is_open: bool,
}

impl EditorPipe {
    pub(crate) fn open() -> EditorPipe {
        EditorPipe {
            chunks: listen(),
            deframer: Deframer::default(),
            is_open: true,
        }
    }

    /// False once the editor has closed either end.
    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// The messages that have come. If there are none, it waits so long for one: `Duration::MAX`
    /// is for ever.
    pub(crate) fn receive(&mut self, patience: Duration) -> Result<Vec<Incoming>> {
        let mut messages = Vec::new();
        while self.is_open && messages.is_empty() {
            match self.chunks.recv_timeout(patience) {
                Ok(chunk) => {
                    messages = (self.deframer).feed(&chunk.context("can't read standard input")?)
                }
                Err(RecvTimeoutError::Disconnected) => self.is_open = false,
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Ok(messages)
    }

    pub(crate) fn send(&mut self, messages: impl IntoIterator<Item = Value>) -> Result<()> {
        let bytes = Vec::from_iter(messages.into_iter().flat_map(|message| frame(&message)));
        let mut out = io::stdout().lock();
        match out.write_all(&bytes).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_open = false,
            result => result.context("can't write to standard output")?,
        }
        Ok(())
    }
}
