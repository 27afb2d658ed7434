//! How a transfer is going, and how it has ended.

use std::fmt;
use std::num::NonZeroU32;
use std::time::Duration;

use kim1_formats::Image;

use crate::notation::byte_count;
use crate::notice::{Notice, Remedy};

/// What a transfer is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Waiting for the monitor's prompt.
    Waking,
    /// Storing the program.
    Sending,
    /// Reading it back.
    Verifying,
    /// Reading memory for a file.
    Receiving,
}

/// How far a transfer has got. It displays as one line, with the time left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What it is doing.
    pub phase: Phase,
    /// How many bytes there are.
    pub total: usize,
    /// How many the board has taken.
    pub sent: usize,
    /// How many have been read back, or received.
    pub read: usize,
    /// The first address that has still to be sent or received.
    pub next: Option<u16>,
    /// An estimate of the time that the rest will take.
    pub left: Duration,
}

impl Progress {
    /// The part that is done, by time, when this much has passed.
    pub fn fraction(&self, elapsed: Duration) -> f64 {
        match self.phase {
            Phase::Waking => 0.0,
            _ => elapsed.div_duration_f64((elapsed + self.left).max(Duration::from_millis(1))),
        }
    }

    /// What to say if it ends here.
    pub fn how_far(&self) -> String {
        let Progress {
            total, sent, read, ..
        } = self;
        let next = self.next.map(|next| format!(", and {next:04X} was next"));
        let next = next.unwrap_or_default();
        match self.phase {
            Phase::Waking => "nothing was transferred".into(),
            Phase::Receiving => format!("{read} of {total} bytes had been received{next}"),
            Phase::Sending | Phase::Verifying => {
                format!("{sent} of {total} bytes had been sent, {read} verified{next}")
            }
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, count) = match self.phase {
            Phase::Waking => return f.write_str("waiting for the monitor"),
            Phase::Sending => ("sent", self.sent),
            Phase::Verifying => ("verified", self.read),
            Phase::Receiving => ("received", self.read),
        };
        let (total, left) = (self.total, self.left.as_secs() + 1);
        let (minutes, seconds) = (left / 60, left % 60);
        write!(
            f,
            "{verb} {count} of {total} bytes, {minutes}:{seconds:02} left"
        )
    }
}

/// A transfer that has succeeded. It displays as a summary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Done {
    /// A program is in the board.
    Sent {
        /// How many of its bytes.
        count: usize,
        /// Whether they were read back.
        is_verified: bool,
        /// Where it begins.
        start: Option<u16>,
        /// Whether it has been started.
        is_running: bool,
    },
    /// This is what its memory holds.
    Received(Image),
}

impl fmt::Display for Done {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Done::Received(ref image) => write!(f, "received {}", byte_count(image.len())),
            Done::Sent {
                count,
                is_verified,
                start,
                is_running,
            } => {
                let verified = if is_verified { " and verified" } else { "" };
                write!(f, "sent{verified} {}", byte_count(count))?;
                match start {
                    Some(start) if is_running => write!(f, ", and started at {start:04X}"),
                    Some(start) => write!(f, "; G starts at {start:04X}"),
                    None => Ok(()),
                }
            }
        }
    }
}

/// Why a transfer has been given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Nothing comes back.
    NoEcho,
    /// What is sent comes back, and nothing answers it.
    NoMonitor,
    /// The monitor has learnt another speed: this one, if it is a usual one.
    WrongSpeed(Option<NonZeroU32>),
    /// An address keeps nothing that is stored there.
    NoRam(u16),
    /// An address is only another name for one in the first 8K.
    Mirror(u16),
    /// An address keeps some bytes, but not the program's.
    BadRam {
        /// Where.
        address: u16,
        /// What was stored.
        stored: u8,
        /// What it holds.
        found: u8,
    },
    /// Too many characters are lost or damaged.
    Noise,
}

impl Failure {
    /// The cause, and what to try.
    pub fn notice(self) -> Notice {
        const MORE_RAM: &str = "fit RAM there, or build the program for another address";
        Notice::error(match self {
            Failure::NoEcho => "no echo: the board sends back nothing of what it is sent. \
                 Check the port, the cable and the power, and press RS"
                .into(),
            Failure::NoMonitor => {
                "the board echoes, so the cable is good, but no monitor answers. \
                 Close the teletype jumper, and press RS"
                    .into()
            }
            Failure::WrongSpeed(Some(baud)) => {
                let cause = format!("wrong speed: the monitor answers at {baud} baud. ");
                return Notice::error(cause + "Press RS, or ").then(Remedy::UseBaud(baud));
            }
            Failure::WrongSpeed(None) => "the answers are garbled, as at a wrong speed. \
                 Press RS, and the monitor learns this one; if that fails, try a lower speed"
                .into(),
            Failure::NoRam(address) => {
                format!("the board has no RAM at {address:04X}: {MORE_RAM}")
            }
            Failure::Mirror(address) => format!(
                "the board has no RAM at {address:04X}, only a mirror of {:04X}: {MORE_RAM}",
                address & 0x1FFF
            ),
            Failure::BadRam {
                address,
                stored,
                found,
            } => format!(
                "{address:04X} holds {found:02X} each time that {stored:02X} is stored, so the \
                 board has no RAM there, or a faulty chip: check it, or {MORE_RAM}"
            ),
            Failure::Noise => "too many characters are lost or damaged. Check the cable, close \
                 any other program that has the port, or press RS and try a lower speed"
                .into(),
        })
    }
}
