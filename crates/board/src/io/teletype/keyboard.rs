//! The teletype's keyboard, and a typist who never gets ahead of the program.
//!
//! The KIM-1 buffers nothing, so a character is lost unless the program is watching PA7 when its
//! start bit comes. The typist can tell from the port alone, whatever the ROM: a program that waits
//! reads port A over and over, while one that tests for a break only glances at it.

use super::queue::Queue;
use crate::Cycles;

/// A waiting program reads the port at least this many times running, this close together.
const POLLS: u8 = 8;
const POLL_GAP: Cycles = Cycles(100);

/// A start bit, eight data bits and two stop bits.
pub(crate) const FRAME_BITS: u8 = 11;

/// When a character leaves the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// When the program waits for it, however long that takes. Text sent this way is never lost.
    WhenAwaited,
    /// When the program waits for it, or has only glanced at the line for this long. That is how a
    /// key interrupts BASIC.
    Impatient(Cycles),
    /// In this cycle, ready or not, or as soon after as the line is free.
    At(Cycles),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keyboard {
    pub queue: Queue,
    pub frame: Option<Frame>,
    /// When the last frame ended.
    pub free_since: Cycles,
    /// The latest run of reads: how many, and when the last was.
    pub polls: Option<(u8, Cycles)>,
    /// When the program first looked at the line with the next character ready.
    pub first_glance: Option<Cycles>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The bits still to go, of which bit 0 is on the line.
    pub shift: u16,
    pub bits_left: u8,
    pub bit_ends: Cycles,
}

impl Keyboard {
    /// When the last character that is under way or has a time will have had both its stop bits.
    pub(super) fn free_at(&self, bit: Cycles) -> Cycles {
        match (self.queue.last_pace(), self.frame) {
            (Some(Pace::At(start)), _) => start + bit * FRAME_BITS.into(),
            (_, Some(frame)) => frame.bit_ends + bit * (frame.bits_left - 1).into(),
            (_, None) => self.free_since,
        }
    }

    pub(super) fn queue(&mut self, byte: u8, pace: Pace) {
        self.queue.push_back((byte, pace));
    }

    pub(super) fn clear(&mut self) {
        self.queue.clear();
        self.first_glance = None;
    }

    pub(super) fn unsent(&self) -> usize {
        self.queue.len() + usize::from(self.frame.is_some())
    }

    pub(super) fn level(&self) -> bool {
        self.frame.is_none_or(|frame| frame.shift & 1 != 0)
    }

    pub(super) fn is_awaited(&self, now: Cycles) -> bool {
        self.polls
            .is_some_and(|(count, last)| count >= POLLS && now <= last + POLL_GAP)
    }

    /// A program that writes the ports between reads is scanning the keypad, not waiting.
    pub(super) fn end_polling(&mut self) {
        self.polls = None;
    }

    /// Notes a read of the line. Returns whether a start bit begins with it.
    pub(super) fn poll(&mut self, now: Cycles, bit: Cycles) -> bool {
        if self.frame.is_some() {
            return false;
        }
        let run = self.polls.filter(|&(_, last)| now <= last + POLL_GAP);
        self.polls = Some((run.map_or(1, |(count, _)| count.saturating_add(1)), now));
        let go = match self.queue.front() {
            Some((_, Pace::WhenAwaited)) => self.is_awaited(now),
            Some((_, Pace::Impatient(patience))) => {
                self.is_awaited(now) || now >= *self.first_glance.get_or_insert(now) + patience
            }
            Some((_, Pace::At(_))) | None => false,
        };
        if go {
            self.begin_frame(now, bit);
        }
        go
    }

    /// Moves on by one bit, if one is due by `now`, and returns when it began.
    pub(super) fn next_bit(&mut self, now: Cycles, bit: Cycles) -> Option<Cycles> {
        let Some(frame) = &mut self.frame else {
            let (_, Pace::At(time)) = self.queue.front()? else {
                return None;
            };
            let start = Some(time.max(self.free_since)).filter(|&start| start <= now)?;
            self.begin_frame(start, bit);
            return Some(start);
        };
        let boundary = Some(frame.bit_ends).filter(|&boundary| boundary <= now)?;
        frame.shift >>= 1;
        frame.bits_left -= 1;
        frame.bit_ends += bit;
        // A sender that keeps its own time may cut the second stop bit.
        let hurried = matches!(self.queue.front(), Some((_, Pace::At(_))));
        if frame.bits_left <= u8::from(hurried) {
            self.frame = None;
            self.free_since = boundary;
        }
        Some(boundary)
    }

    fn begin_frame(&mut self, start: Cycles, bit: Cycles) {
        self.frame = self.queue.pop_front().map(|(byte, _)| Frame {
            shift: 0b11 << 9 | u16::from(byte) << 1,
            bits_left: FRAME_BITS,
            bit_ends: start + bit,
        });
        self.polls = None;
        self.first_glance = None;
    }
}
