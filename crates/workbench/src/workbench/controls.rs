//! What a person does to the machine: at the keypad, the switches and the teletype.

use kim1_board::{Cycles, Key, Pace, Pin, Pull};

use super::Workbench;
use crate::history::Input;
use crate::setup::RUBOUT;

/// How long a key lets a program glance at the line before it interrupts.
const KEY_PATIENCE: Cycles = Cycles::millis(250);

const CTRL_C: u8 = 0x03;

impl Workbench {
    /// Does something to the machine. In the past, that starts a different future.
    pub(crate) fn input(&mut self, input: Input) {
        self.abandon_future();
        self.timeline.apply(input);
    }

    /// Lets a person's key go down or come up, if it is due to. Running does this by itself; call
    /// it to show a press on a machine that is standing still.
    pub fn move_fingers(&mut self) {
        if !self.timeline.is_in_past()
            && let Some((key, down)) = self.key_queue.take_move(self.timeline.now())
        {
            self.input(Input::Key(key, down));
            // After a reset the teletype monitor is mute until it has a character to time.
            if key == Key::Rs && down && self.machine().jumper() {
                self.offer_rubout();
            }
        }
    }

    /// A person presses a key. However brief or hurried, the press reaches the machine, once; and
    /// the key stays down until it is released or another is pressed.
    pub fn press(&mut self, key: Key) {
        self.abandon_future();
        self.key_queue.press(key);
    }

    /// A person lets a key go.
    pub fn release(&mut self, key: Key) {
        self.key_queue.release(key);
    }

    /// Moves the single-step switch.
    pub fn set_sst(&mut self, on: bool) {
        self.input(Input::Sst(on));
    }

    /// Moves the switch on a pin of the user port.
    #[doc(hidden)]
    pub fn pull_pin(&mut self, pin: Pin, pull: Pull) {
        self.input(Input::Pin(pin, pull));
    }

    /// Changes between keypad and teletype: moves the jumper, resets, and sends the RUBOUT.
    pub fn switch_to_teletype(&mut self, teletype: bool) {
        self.input(Input::Jumper(teletype));
        self.input(Input::Reset);
        self.input(Input::CancelTyping);
        if teletype {
            self.offer_rubout();
        }
    }

    fn offer_rubout(&mut self) {
        self.input(Input::CancelTyping);
        self.send(&[RUBOUT], Pace::WhenAwaited);
    }

    /// A person types one character. It reaches even a program that only tests for a break.
    pub fn type_key(&mut self, byte: u8) {
        self.send(&[byte], Pace::Impatient(KEY_PATIENCE));
    }

    /// Sends text, each character when the program waits for it, so that none is lost. Only
    /// Ctrl-C interrupts.
    pub fn paste(&mut self, text: &[u8]) {
        for run in text.chunk_by(|&a, &b| a != CTRL_C && b != CTRL_C) {
            match run {
                [CTRL_C] => self.type_key(CTRL_C),
                _ => self.send(run, Pace::WhenAwaited),
            }
        }
    }

    /// Sends what the terminal itself has to say, such as a mouse report. It waits for the program
    /// as text does, but it is no typing, so its small letters stay small.
    #[doc(hidden)]
    pub fn report(&mut self, report: &[u8]) {
        self.input(Input::Type(report.to_vec(), Pace::WhenAwaited));
    }

    pub(crate) fn send(&mut self, text: &[u8], pace: Pace) {
        let text = if self.lower_case {
            text.to_vec()
        } else {
            text.to_ascii_uppercase()
        };
        // The RUBOUT that follows a reset must wait for RS to come up.
        let is_after_reset = text == [RUBOUT] && pace == Pace::WhenAwaited;
        match self.machine().teletype().is_unpaced() && !is_after_reset {
            true => self.stream(&text, false),
            false => self.input(Input::Type(text, pace)),
        }
    }

    /// Sends bytes as they are, at the line's speed, whether or not the program listens.
    #[doc(hidden)]
    pub fn stream(&mut self, bytes: &[u8], two_stop_bits: bool) {
        self.input(Input::Stream(bytes.into(), two_stop_bits));
    }
}
