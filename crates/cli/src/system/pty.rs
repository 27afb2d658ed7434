//! `--pty`: the teletype on a pseudo-terminal, for minicom, screen and the like.

use std::fs::File;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use kim1_desk::{Action, Desk, FRAME, Request, Sender};
use kim1_workbench::Printable;
use rustix::fs::{Mode, OFlags};
use rustix::io::FdFlags;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, ControlModes, LocalModes, OptionalActions, QueueSelector};

/// Output waits here while the device's own buffer is full, up to this much.
const LONGEST_BACKLOG: usize = 1 << 20;

/// When nothing has been read for this long, nobody is attached.
const ABSENCE: Duration = Duration::from_secs(2);

/// How much of the latest output is kept for whoever attaches next: a screenful or two.
const KEPT: usize = 3000;

/// Input beyond this many keys stays in the device, where it holds the sender up.
const TYPE_AHEAD: usize = 4096;

/// The same for an unpaced line, where each waiting key is part of every snapshot.
const UNPACED_TYPE_AHEAD: usize = 1024;

/// A sender that waits for each echo gets frames this short, which is about a USB adapter's delay.
const BRISK_FRAME: Duration = Duration::from_millis(4);
const BRISK_FOR: Duration = Duration::from_millis(250);

pub(crate) struct Pty {
    name: String,
    master: File,
    /// Held open so that the device outlasts each program that attaches.
    slave: File,
    printable: Printable,
    backlog: Vec<u8>,
    last_drained: Instant,
    /// Whether it stands for a serial port, which neither waits nor filters.
    is_unpaced: bool,
    brisk_until: Instant,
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
            backlog: Vec::new(),
            last_drained: Instant::now(),
            is_unpaced: false,
            brisk_until: Instant::now(),
        })
    }

    /// The device to open, such as `/dev/pts/3`.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Takes whatever is meant for the line.
    pub(crate) fn serve(&mut self, request: &Request) {
        match request {
            _ if self.is_unpaced => {}
            Request::Print(printed) => self.backlog.extend(self.printable.filter(printed).bytes()),
            Request::ClearLine => {
                self.printable = Printable::default();
                self.backlog = b"\x1B[m\x1B[H\x1B[2J".into();
            }
            _ => {}
        }
    }

    /// Sends as much as the device will take without waiting.
    fn flush(&mut self) -> io::Result<()> {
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

    /// How soon it wants its next exchange.
    pub(crate) fn frame(&self) -> Duration {
        match Instant::now() < self.brisk_until {
            true => BRISK_FRAME,
            false => FRAME,
        }
    }

    /// Sends what it can, and types whatever has arrived.
    pub(crate) fn exchange(&mut self, desk: &mut Desk) -> io::Result<()> {
        self.is_unpaced = desk.bench().machine().teletype().is_unpaced();
        self.backlog.extend(desk.take_transmitted());
        self.undo_clients()?;
        self.flush()?;
        let room = if self.is_unpaced {
            UNPACED_TYPE_AHEAD
        } else {
            TYPE_AHEAD
        };
        let mut buffer = [0; TYPE_AHEAD];
        if desk.backlog() < room
            && let length @ 1.. = unless_busy(self.master.read(&mut buffer[..room]))?
        {
            if self.is_unpaced {
                let modes = termios::tcgetattr(&self.slave)?.control_modes;
                desk.stream(&buffer[..length], modes.contains(ControlModes::CSTOPB));
                self.brisk_until = Instant::now() + BRISK_FOR;
            } else {
                desk.act(Action::Receive(buffer[..length].into(), Sender::Terminal));
            }
        }
        Ok(())
    }

    /// The device never closes, so it keeps what its clients leave behind. screen leaves it exclusive.
    /// Another may leave echo on, which would feed the monitor its own output.
    fn undo_clients(&self) -> io::Result<()> {
        termios::ioctl_tiocnxcl(&self.slave)?;
        let (mut settings, echo) = (
            termios::tcgetattr(&self.slave)?,
            LocalModes::ECHO | LocalModes::ECHONL,
        );
        if settings.local_modes.intersects(echo) {
            settings.local_modes -= echo;
            termios::tcsetattr(&self.slave, OptionalActions::Now, &settings)?;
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
