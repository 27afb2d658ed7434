//! The saved state of each device.

use super::field::{Field, put_list, record};
use crate::cassette::Playback;
use crate::leds::{DIGITS, Leds};
use crate::riot::{Port, Riot};
use crate::teletype::keyboard::{FRAME_BITS, Frame, Keyboard};
use crate::teletype::printer::{Character, Printer, STOP_BIT};
use crate::teletype::queue::Queue;
use crate::timer::{DIVIDERS, Timer};
use crate::{Cassette, Cycles, Flash, Pace, Tape, Teletype};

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

record!(Teletype { bit, output, input_off, keyboard, printer; now: Cycles(0) }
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

impl Field for Queue {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().collect::<Vec<_>>().put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        let mut queue = Queue::default();
        for _ in 0..u32::take(input)? {
            queue.push_back(Field::take(input)?);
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
        let changes: Vec<Cycles> = Field::take(input)?;
        // A tape is made of half periods, none of which is longer than this.
        let longest = Cycles(u32::MAX.into()) * (changes.len() as u64 + 1);
        let sane = changes.iter().chain([&length]).is_sorted() && length <= longest;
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
