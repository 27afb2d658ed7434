//! `--pty`: the teletype on a pseudo-terminal, for minicom, screen and the like.

use std::fs::File;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use kim1_workbench::{Printable, Workbench};
use rustix::fs::{Mode, OFlags};
use rustix::io::FdFlags;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, QueueSelector};

use crate::typing::Typist;

/// Output waits here while the device's own buffer is full, up to this much.
const LONGEST_BACKLOG: usize = 1 << 20;

/// When nothing has been read for this long, nobody is attached.
const ABSENCE: Duration = Duration::from_secs(2);

/// How much of the latest output is kept for whoever attaches next: a screenful or two.
const KEPT: usize = 3000;

/// Input beyond this many keys stays in the device, where it holds the sender up.
const TYPE_AHEAD: usize = 4096;

pub(crate) struct Pty {
    name: String,
    master: File,
    /// Held open so that the device outlasts each program that attaches.
    slave: File,
    printable: Printable,
    typist: Typist,
    backlog: Vec<u8>,
    last_drained: Instant,
}

impl Pty {
    pub(crate) fn open() -> io::Result<Pty> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        let name = pty::ptsname(&master, Vec::new())?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(&name, flags, Mode::empty())?;
        // Otherwise the device would echo the KIM-1's output back to it.
        let mut settings = termios::tcgetattr(&slave)?;
        settings.make_raw();
        termios::tcsetattr(&slave, OptionalActions::Now, &settings)?;
        rustix::io::ioctl_fionbio(&master, true)?;
        Ok(Pty {
            name: name.to_string_lossy().into_owned(),
            master: master.into(),
            slave: slave.into(),
            printable: Printable::default(),
            typist: Typist::default(),
            backlog: Vec::new(),
            last_drained: Instant::now(),
        })
    }

    /// The device to open, such as `/dev/pts/3`.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn print(&mut self, printed: &[u8]) {
        self.backlog.extend(self.printable.filter(printed).bytes());
    }

    pub(crate) fn clear_screen(&mut self) {
        self.printable = Printable::default();
        self.backlog = b"\x1B[m\x1B[H\x1B[2J".into();
    }

    /// Sends as much as the device will take without waiting.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        if !self.backlog.is_empty() {
            let written = unless_busy(self.master.write(&self.backlog))?;
            self.backlog.drain(..written);
            if written == 0 && self.is_unread() {
                return self.drop_old_output();
            } else if written == 0 {
                return Ok(());
            }
        }
        self.last_drained = Instant::now();
        Ok(())
    }

    fn is_unread(&self) -> bool {
        self.last_drained.elapsed() > ABSENCE || self.backlog.len() > LONGEST_BACKLOG
    }

    fn drop_old_output(&mut self) -> io::Result<()> {
        let mut cut = self.backlog.len().saturating_sub(KEPT);
        // What is kept should not begin inside an escape sequence.
        let is_start = |byte: &u8| matches!(byte, b'\r' | 0x1B);
        cut += self.backlog[cut..].iter().position(is_start).unwrap_or(0);
        self.backlog.drain(..cut);
        Ok(termios::tcflush(&self.slave, QueueSelector::IFlush)?)
    }

    /// Types whatever has arrived.
    pub(crate) fn feed(&mut self, bench: &mut Workbench) -> io::Result<()> {
        if bench.machine().teletype().unsent() >= TYPE_AHEAD {
            return Ok(());
        }
        let mut buffer = [0; TYPE_AHEAD];
        let length = unless_busy(self.master.read(&mut buffer))?;
        let is_backed_up = bench.machine().teletype().unsent() > 1;
        match buffer[..length] {
            [] => {}
            // A byte that comes alone was typed, unless it is part of a file sent slowly.
            [key] if !is_backed_up => {
                // A typed LINE FEED is the monitor's key for the cell before.
                self.typist.keys(&[key]);
                bench.type_key(key);
            }
            _ => bench.paste(&self.typist.keys(&buffer[..length])),
        }
        Ok(())
    }
}

fn unless_busy(result: io::Result<usize>) -> io::Result<usize> {
    use io::ErrorKind::{Interrupted, WouldBlock};
    match result {
        Err(error) if matches!(error.kind(), WouldBlock | Interrupted) => Ok(0),
        result => result,
    }
}
