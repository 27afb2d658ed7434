//! `kim1 dap`: the editor that the desk's commands come from.

use std::time::Duration;

use anyhow::Result;
use kim1_desk::{Desk, Request};
use kim1_editor::dap::Adapter;

use crate::console::{self, Stream};
use crate::system::EditorPipe;

pub(crate) struct Editor {
    pub adapter: Adapter,
    pipe: EditorPipe,
    /// Whether the teletype's next output is only its paper again, after time has jumped.
    awaits_reprint: bool,
}

impl Editor {
    /// From now on, all that would be printed goes to the editor's console.
    pub(crate) fn connect() -> Editor {
        console::divert();
        Editor {
            adapter: Adapter::new(console::sentence),
            pipe: EditorPipe::open(),
            awaits_reprint: false,
        }
    }

    /// Waits so long for a message.
    pub(crate) fn listen(&mut self, patience: Duration) -> Result<()> {
        for message in self.pipe.receive(patience)? {
            self.adapter.receive(message);
        }
        if !self.pipe.is_open() {
            self.adapter.hang_up();
        }
        Ok(())
    }

    /// Carries out one request. Returns whether there may be more to do.
    pub(crate) fn step(&mut self, desk: Option<&mut Desk>) -> Result<bool> {
        self.awaits_reprint = false;
        self.pass_on_output();
        let is_busy = self.adapter.step(desk);
        self.pipe.send(self.adapter.take_messages())?;
        Ok(is_busy)
    }

    pub(crate) fn pass_on_output(&mut self) {
        for (stream, text) in console::take_diverted() {
            match stream {
                Stream::Output => self.adapter.print(&text),
                Stream::Error => self.adapter.log(&text),
            }
        }
    }

    /// Returns the request, unless it is one for the editor.
    pub(super) fn serve(&mut self, request: Request) -> Option<Request> {
        match request {
            Request::ClearLine => self.awaits_reprint = true,
            Request::Print(_) if std::mem::take(&mut self.awaits_reprint) => {}
            Request::Print(printed) => self.adapter.teletype(&printed),
            Request::Fail(failure) => self.adapter.fail(failure.cause),
            other => return Some(other),
        }
        None
    }
}
