//! The saved state of each device.

use std::collections::VecDeque;

use super::field::{Field, put_list, record, take_list};
use crate::chips::riot::{Port, Riot};
use crate::chips::timer::{DIVIDERS, Timer};
use crate::io::cassette::Playback;
use crate::io::leds::{DIGITS, Leds};
use crate::io::teletype::keyboard::{FRAME_BITS, Frame, Keyboard};
use crate::io::teletype::printer::{Character, Printer, STOP_BIT};
use crate::io::teletype::queue::Queue;
use crate::{Cassette, Charset, Cycles, Flash, Pace, Tape, Teletype};

/// Every checkpoint of a history copies the flashes and the runs of typing. The eye holds 48 ms,
/// in which a 6502 makes far fewer flashes than this.
const MOST_FLASHES: u32 = 1 << 15;
const MOST_RUNS: u32 = 1 << 12;

/// An hour more than any file may play for.
const LONGEST_TAPE: Cycles = Cycles::seconds(5 * 3600);

record!(Riot {
    a,
    b,
    timer,
    interrupt_enabled
});
record!(Port { latch, direction });
record!(Timer { underflow, divider } where |timer| DIVIDERS.contains(&timer.divider));

record!(Leds { past, lit });
record!(Flash { digit, segments, start, end } where |flash| usize::from(flash.digit) < DIGITS);

record!(Teletype { bit, output, input_off, keyboard, printer;
    now: Cycles(0), charset: Charset::Ascii, unpaced: false }
    where |teletype| (Cycles(1)..=Cycles::seconds(1)).contains(&teletype.bit));
record!(Keyboard {
    queue,
    frame,
    free_since,
    polls,
    first_glance
});
record!(Frame { shift, bits_left, bit_ends } where |frame| (1..=FRAME_BITS).contains(&frame.bits_left));
record!(Printer { line_is_low, character; printed: Vec::new() });
record!(Character { next_bit, sample_at, data } where |character| character.next_bit <= STOP_BIT);

record!(Cassette { playing, output_is_low, last_edge, polls, last_listened;
    recording: None, now: Cycles(0) });

impl Field for VecDeque<Flash> {
    fn put(&self, out: &mut Vec<u8>) {
        put_list(self.iter(), out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        take_list(input, MOST_FLASHES)
    }
}

/// Runs of characters, each as long as its pace lasts.
impl Field for Queue {
    fn put(&self, out: &mut Vec<u8>) {
        let mut runs: Vec<(Pace, Vec<u8>)> = Vec::new();
        for (byte, pace) in self.iter() {
            match runs.last_mut() {
                Some((last, text)) if *last == pace => text.push(byte),
                _ => runs.push((pace, vec![byte])),
            }
        }
        put_list(runs.iter(), out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        let runs: Vec<(Pace, Vec<u8>)> = take_list(input, MOST_RUNS)?;
        let mut queue = Queue::default();
        for (pace, text) in runs {
            text.into_iter()
                .for_each(|byte| queue.push_back((byte, pace)));
        }
        Some(queue)
    }
}

impl Field for Pace {
    fn put(&self, out: &mut Vec<u8>) {
        match *self {
            Pace::WhenAwaited => 0_u8.put(out),
            Pace::Impatient(patience) => (1_u8, patience).put(out),
            Pace::At(time) => (2_u8, time).put(out),
        }
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        match u8::take(input)? {
            0 => Some(Pace::WhenAwaited),
            1 => Field::take(input).map(Pace::Impatient),
            2 => Field::take(input).map(Pace::At),
            _ => None,
        }
    }
}

impl Field for Playback {
    fn put(&self, out: &mut Vec<u8>) {
        self.position.put(out);
        self.tape.length.put(out);
        put_list(self.tape.changes.iter(), out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        let (position, length) = Field::take(input)?;
        let changes: Vec<Cycles> = take_list(input, u32::MAX)?;
        let sane = changes.iter().chain([&length, &LONGEST_TAPE]).is_sorted();
        sane.then(|| Playback {
            position,
            changes_passed: changes.partition_point(|&change| change <= position),
            tape: Tape {
                changes: changes.into(),
                length,
            },
        })
    }
}
