//! `--pty` on systems that have no pseudo-terminals.

use std::io;
use std::time::Duration;

use kim1_desk::{Desk, Request};

pub(crate) enum Pty {}

impl Pty {
    pub(crate) fn open() -> io::Result<Pty> {
        Err(io::Error::other(
            "that needs Unix; use --ui stdio or --ui terminal",
        ))
    }

    pub(crate) fn name(&self) -> &str {
        match *self {}
    }

    pub(crate) fn serve(&mut self, _: &Request) {}

    pub(crate) fn frame(&self) -> Duration {
        match *self {}
    }

    pub(crate) fn exchange(&mut self, _: &mut Desk) -> io::Result<()> {
        match *self {}
    }
}
