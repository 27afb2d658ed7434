//! Loading a real KIM-1 through its teletype monitor, and reading its memory.
//!
//! A [`Transfer`] does no I/O. Its host opens a port with 8 data bits, no parity and two stop bits,
//! and then passes on the time and what it hears, and sends what it is given.
//!
//! ```text
//! sending, receiving    what to store or read next, and what has to be done again
//! payload               which bytes can go where, and the code that helps them
//! waking                back to the prompt, from wherever the monitor is
//! monitor               its commands
//! line                  characters and time
//! ```
//!
//! Each step is an `async fn`, so that the dialogue reads in its own order. There is no runtime:
//! the compiler makes the state machine, and [`Transfer::poll`] turns it.

mod line;
mod monitor;
mod payload;
mod receiving;
mod report;
mod sending;
mod waking;

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use kim1_formats::Image;

use crate::notice::Notice;
use crate::setup::Setup;
use line::Line;
use monitor::Monitor;
pub use report::{Done, Failure, Phase, Progress};
pub use waking::USUAL_SPEEDS;

/// The serial port.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    /// The speed that it was opened at.
    pub baud: NonZeroU32,
    /// How long the monitor has to answer, which is also the time to press RS in.
    pub timeout: Duration,
}

/// What to send.
#[derive(Clone, Debug)]
pub struct Upload {
    /// The program. The monitor is left showing its start.
    pub image: Image,
    /// Starts it.
    pub go: bool,
    /// Reads it back. After any trouble on the line, that is done anyway.
    pub verify: bool,
}

impl Upload {
    /// What our own machine would be loaded with.
    pub fn of(setup: &Setup, go: bool, verify: bool) -> Upload {
        let mut image = setup.image.clone();
        for poke in setup.pokes.segments() {
            _ = image.insert(poke.address(), poke.bytes());
        }
        image.start = setup.start;
        Upload { image, go, verify }
    }
}

/// What the host must do, in this order.
#[derive(Debug)]
pub struct Step {
    /// Tell the user these.
    pub notices: Vec<Notice>,
    /// Have the port at this speed.
    pub baud: NonZeroU32,
    /// Send these.
    pub bytes: Vec<u8>,
    /// Stop, if there is one.
    pub ending: Option<Result<Done, Failure>>,
    /// Poll again as soon as something is heard, or else at this time.
    pub alarm: Duration,
}

/// One upload or download, from waking the monitor to the last check.
pub struct Transfer {
    line: Line,
    dialogue: Pin<Box<dyn Future<Output = Result<Done, Failure>>>>,
}

impl Transfer {
    /// Loads a program.
    pub fn send(upload: Upload, port: Port) -> Transfer {
        let line = Line::new(port.baud, upload.image.len());
        let monitor = Monitor::new(line.clone(), port.timeout);
        let dialogue = Box::pin(sending::send(monitor, upload));
        Transfer { line, dialogue }
    }

    /// Reads memory.
    pub fn receive(range: RangeInclusive<u16>, port: Port) -> Transfer {
        let line = Line::new(port.baud, range.len());
        let monitor = Monitor::new(line.clone(), port.timeout);
        let dialogue = Box::pin(receiving::receive(monitor, range));
        Transfer { line, dialogue }
    }

    /// Goes on, given the time since the first call and all that has been heard since the last.
    /// It must not be called again after an ending.
    pub fn poll(&mut self, now: Duration, heard: &[u8]) -> Step {
        self.line.arrive(now, heard);
        let mut context = Context::from_waker(Waker::noop());
        self.line
            .step(match self.dialogue.as_mut().poll(&mut context) {
                Poll::Ready(ending) => Some(ending),
                Poll::Pending => None,
            })
    }

    /// How far it has got.
    pub fn progress(&self) -> Progress {
        self.line.progress()
    }

    /// What was heard after the end: the first words of a program that has been started.
    pub fn leftovers(self) -> Vec<u8> {
        self.line.take_heard()
    }
}
