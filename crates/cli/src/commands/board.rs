//! The subcommands for a real KIM-1 on a serial port.

mod link;
mod send;
mod terminal;

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use kim1_workbench::notation;
use kim1_workbench::transfer::{Done, Transfer};

use super::convert::{Writing, format_for};
use crate::console;
use crate::outcome::Outcome;
use crate::system::output::Reserved;
use crate::system::serial;
use link::{Link, PortOptions};
use terminal::Terminal;

#[derive(Subcommand)]
pub(crate) enum Board {
    /// Load a real KIM-1 through its monitor
    #[command(after_help = "Example: kim1 send game.s --port /dev/ttyUSB0 --go")]
    Send(Box<send::Send>),
    /// Read a real KIM-1's memory into a file
    #[command(after_help = "Example: kim1 receive 0200 03FF -o game.hex --port /dev/ttyUSB0")]
    Receive(Receive),
    /// Be a real KIM-1's terminal
    #[command(after_help = "Example: kim1 connect --port COM3 --baud 1200")]
    Connect {
        /// Send lower case as it is, not as capitals
        #[arg(long)]
        lower_case: bool,

        #[command(flatten)]
        port: PortOptions,
    },
    /// List the serial ports
    #[command(after_help = "`kim1 send FILE --port NAME` loads a real KIM-1 on one of them.")]
    Ports,
}

impl Board {
    pub(super) fn run(self) -> Result<Outcome> {
        match self {
            Board::Send(send) => send.run(),
            Board::Receive(receive) => receive.run(),
            Board::Connect { lower_case, port } => {
                let mut link = Link::open(port)?;
                let ended = Terminal::new(lower_case).run(&mut link, &[], || false)?;
                Ok(ended.unwrap_or(Outcome::Success))
            }
            Board::Ports => list_ports(),
        }
    }
}

fn list_ports() -> Result<Outcome> {
    let ports = serial::list()?;
    if ports.is_empty() {
        console::notice("there are no serial ports; plug the adapter in, or install its driver");
    }
    for port in ports {
        console::print(&format!("{}\n", port.display()))?;
    }
    Ok(Outcome::Success)
}

#[derive(Args)]
pub(crate) struct Receive {
    /// The first address
    #[arg(value_parser = notation::address)]
    from: u16,

    /// The last address
    #[arg(value_parser = notation::address)]
    to: u16,

    /// The file to write: .bin .prg .ptp .pap .hex .s19 .txt .kim .tap or .wav
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    port: PortOptions,

    #[command(flatten)]
    writing: Writing,
}

impl Receive {
    fn run(self) -> Result<Outcome> {
        let Receive { from, to, .. } = self;
        ensure!(
            from <= to,
            "{to:04X} is before {from:04X}; give the first address, then the last"
        );
        let (format, output) = (
            format_for(&self.output)?,
            Reserved::new(&self.output, "-o")?,
        );
        let mut link = Link::open(self.port)?;
        let done = match link.transfer(&mut Transfer::receive(from..=to, link.port)) {
            Ok(done) => done,
            Err(outcome) => return Ok(outcome),
        };
        if let Done::Received(image) = &done {
            let file = self.writing.encode(image.clone(), &self.output, format)?;
            output.write(&mut Cursor::new(file))?;
        }
        console::print(&format!("{done} into {}\n", self.output.display()))?;
        Ok(Outcome::Success)
    }
}
