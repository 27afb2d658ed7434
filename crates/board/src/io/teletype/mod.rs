//! A teletype on the 20 mA loop.
//!
//! ```text
//!   keyboard ---+ OR +------+-------------> PA7
//!        PB5 ---+----+      |
//!                           +--+ AND +----> printer
//!        PB0 ------------------+-----+
//! ```
//!
//! 1 is the idle level. The board has no UART: programs time the bits themselves, and the echo is
//! only that AND gate.

pub(crate) mod keyboard;
pub(crate) mod printer;
pub(crate) mod queue;

use std::num::NonZeroU32;

use crate::Cycles;
use keyboard::Keyboard;
pub use keyboard::Pace;
use printer::Printer;

/// What the printer makes of bytes over 7F.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Charset {
    /// Bit 7 is ignored, as parity.
    #[default]
    Ascii,
    /// The IBM PC's code page 437, with its lines and blocks.
    Cp437,
}

/// The teletype. It is always wired up; the jumper only tells the monitor to use it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Teletype {
    /// How long a bit lasts.
    pub(crate) bit: Cycles,
    pub(crate) charset: Charset,
    pub(crate) unpaced: bool,
    pub(crate) keyboard: Keyboard,
    pub(crate) printer: Printer,
    /// PB0.
    pub(crate) output: bool,
    /// PB5.
    pub(crate) input_off: bool,
    /// The time up to which the printer has seen the line.
    pub(crate) now: Cycles,
}

impl Teletype {
    /// The speed unless another is set. Faster ones leave little slack for programs that start
    /// reading a character late.
    pub const DEFAULT_BAUD: NonZeroU32 = NonZeroU32::new(2400).unwrap();

    pub(crate) fn new() -> Teletype {
        Teletype {
            bit: bit_time(Teletype::DEFAULT_BAUD),
            charset: Charset::Ascii,
            unpaced: false,
            keyboard: Keyboard::default(),
            printer: Printer::default(),
            output: true,
            input_off: true,
            now: Cycles(0),
        }
    }

    /// Sets the speed of both keyboard and printer.
    pub fn set_baud(&mut self, baud: NonZeroU32) {
        self.bit = bit_time(baud);
    }

    /// How the bytes that it [prints](Self::take_printed) are to be read.
    #[doc(hidden)]
    pub fn charset(&self) -> Charset {
        self.charset
    }

    /// Changes the [charset](Self::charset).
    #[doc(hidden)]
    pub fn set_charset(&mut self, charset: Charset) {
        self.charset = charset;
    }

    /// Queues a character of eight data bits. Characters leave in the order given.
    pub fn send(&mut self, byte: u8, pace: Pace) {
        self.keyboard.queue(byte, pace);
    }

    /// Whether it stands for a serial port, which sends without waiting for the program.
    #[doc(hidden)]
    pub fn is_unpaced(&self) -> bool {
        self.unpaced
    }

    /// Makes it [unpaced](Self::is_unpaced). That only tells whoever types to use
    /// [`stream`](Self::stream).
    #[doc(hidden)]
    pub fn set_unpaced(&mut self, unpaced: bool) {
        self.unpaced = unpaced;
    }

    /// Sends as a serial port does: at once, or straight after the character before, which gets
    /// one stop bit or two.
    #[doc(hidden)]
    pub fn stream(&mut self, byte: u8, now: Cycles, two_stop_bits: bool) {
        let start = match two_stop_bits {
            true => self.keyboard.free_at(self.bit).max(now),
            false => now,
        };
        self.keyboard.queue(byte, Pace::At(start));
    }

    /// How many characters have not wholly left the keyboard.
    pub fn unsent(&self) -> usize {
        self.keyboard.unsent()
    }

    /// Drops the characters that have not begun to leave.
    pub fn cancel_unsent(&mut self) {
        self.keyboard.clear();
    }

    /// Whether the program is waiting for a character, with none on its way in either direction.
    pub fn is_awaited(&self) -> bool {
        self.unsent() == 0 && self.printer.is_idle() && self.keyboard.is_awaited(self.now)
    }

    /// Tears off what has been printed, echo included.
    pub fn take_printed(&mut self) -> Vec<u8> {
        self.printer.take()
    }

    /// PA7, as of the last catch-up.
    pub(crate) fn input(&self) -> bool {
        self.input_off || self.keyboard.level()
    }

    /// The program reads port A.
    pub(crate) fn poll(&mut self, now: Cycles) {
        self.catch_up(now);
        if !self.input_off && self.keyboard.poll(now, self.bit) {
            self.printer.set_line(now, false, self.bit);
        }
    }

    /// The program has written a port; these are now PB0 and PB5.
    pub(crate) fn drive(&mut self, now: Cycles, output: bool, input_off: bool) {
        self.keyboard.end_polling();
        if (output, input_off) != (self.output, self.input_off) {
            self.catch_up(now);
            (self.output, self.input_off) = (output, input_off);
            self.update_printer(now);
        }
    }

    pub(crate) fn catch_up(&mut self, now: Cycles) {
        while let Some(boundary) = self.keyboard.next_bit(now, self.bit) {
            self.update_printer(boundary);
        }
        self.printer.catch_up(now, self.bit);
        self.now = now;
    }

    fn update_printer(&mut self, now: Cycles) {
        self.printer
            .set_line(now, self.output && self.input(), self.bit);
    }
}

fn bit_time(baud: NonZeroU32) -> Cycles {
    let baud = u64::from(baud.get());
    Cycles(((Cycles::seconds(1).0 + baud / 2) / baud).max(1))
}
