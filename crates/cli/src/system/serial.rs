//! This computer's serial ports.

use std::io::{self, ErrorKind};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serial2::{Settings, StopBits};

/// The longest that a signal or a key has to wait.
const GLANCE: Duration = Duration::from_millis(50);

/// A port as the KIM-1's monitor wants it: 8 data bits, no parity, two stop bits, no flow control.
pub(crate) struct SerialPort {
    port: serial2::SerialPort,
    baud: NonZeroU32,
}

pub(crate) fn list() -> Result<Vec<PathBuf>> {
    let mut ports = match serial2::SerialPort::available_ports() {
        // Windows has no list until it has had a port.
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        found => found.context("can't list the serial ports")?,
    };
    ports.sort();
    Ok(ports)
}

impl SerialPort {
    pub(crate) fn open(name: &Path, baud: NonZeroU32) -> Result<SerialPort> {
        let port = serial2::SerialPort::open(name, |mut settings: Settings| {
            settings.set_raw();
            settings.set_stop_bits(StopBits::Two);
            settings.set_baud_rate(baud.get())?;
            Ok(settings)
        });
        let port =
            port.map_err(|error| anyhow!("{}: {}", name.display(), explain(&error, name)))?;
        // What is waiting there was meant for somebody else.
        let discarded = port.discard_input_buffer();
        discarded.with_context(|| name.display().to_string())?;
        Ok(SerialPort { port, baud })
    }

    pub(crate) fn set_baud(&mut self, baud: NonZeroU32) -> io::Result<()> {
        if std::mem::replace(&mut self.baud, baud) != baud {
            let mut settings = self.port.get_configuration()?;
            settings.set_baud_rate(baud.get())?;
            self.port.set_configuration(&settings)?;
        }
        Ok(())
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.port.write_all(bytes)
    }

    /// Whatever arrives first within this time, or a shorter one.
    pub(crate) fn read(&mut self, patience: Duration) -> io::Result<Vec<u8>> {
        // The port counts whole milliseconds.
        if patience < Duration::from_millis(1) {
            std::thread::sleep(patience);
            return Ok(Vec::new());
        }
        self.port.set_read_timeout(patience.min(GLANCE))?;
        let mut buffer = [0; 1024];
        match self.port.read(&mut buffer) {
            Ok(0) => Err(io::Error::other("it has been unplugged or closed")),
            Ok(length) => Ok(buffer[..length].into()),
            Err(error) => match error.kind() {
                ErrorKind::TimedOut | ErrorKind::Interrupted | ErrorKind::WouldBlock => {
                    Ok(Vec::new())
                }
                _ => Err(error),
            },
        }
    }
}

fn explain(error: &io::Error, name: &Path) -> String {
    const BUSY: &str = "another program has this port; close that first";
    match error.kind() {
        ErrorKind::NotFound => {
            "there is no such port; plug the adapter in, and `kim1 ports` shows its name".into()
        }
        ErrorKind::ResourceBusy => BUSY.into(),
        ErrorKind::PermissionDenied if cfg!(windows) => BUSY.into(),
        ErrorKind::PermissionDenied => {
            "you have no permission to use this port; join its group, which is usually dialout \
             (`sudo usermod -aG dialout $USER`), and log in again"
                .into()
        }
        _ if name.is_file() || name.is_dir() => {
            "this is not a serial port; `kim1 ports` lists those".into()
        }
        _ => format!(
            "can't use it as a serial port at that speed: {error}; `kim1 ports` lists the ports"
        ),
    }
}
