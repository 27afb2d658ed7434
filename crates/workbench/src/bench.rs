//! The machine with everything that stands around it.

use kim1_board::{Cycles, Key, Kim1, Pace, SpeakerEdge};

use crate::deck::Deck;
use crate::diagnoses::Diagnoses;
use crate::fingers::Fingers;
use crate::paper::Paper;
use crate::setup::RUBOUT;
use crate::{Host, HostError, Setup, Usage};

/// How long a key lets a program glance at the line before it interrupts.
const KEY_PATIENCE: Cycles = Cycles::millis(250);

const CTRL_C: u8 = 0x03;

/// A running KIM-1, with its teletype paper, its cassettes and a pair of hands.
///
/// Call [`finish`](Self::finish) at the end, so that a recording in progress reaches its file.
pub struct Workbench {
    pub(crate) kim: Kim1,
    pub(crate) host: Box<dyn Host>,
    pub(crate) paper: Paper,
    pub(crate) deck: Deck,
    pub(crate) notices: Vec<String>,
    pub(crate) diagnoses: Diagnoses,
    fingers: Fingers,
    lower_case: bool,
    listening: bool,
    usage: Option<Usage>,
}

impl Workbench {
    /// Switches a machine on, and waits for its monitor to come up.
    pub fn new(setup: &Setup, host: impl Host + 'static) -> Workbench {
        let mut bench = Workbench {
            kim: setup.switch_on(),
            host: Box::new(host),
            paper: Paper::default(),
            deck: Deck::default(),
            notices: Vec::new(),
            diagnoses: Diagnoses::default(),
            fingers: Fingers::default(),
            lower_case: false,
            listening: false,
            usage: None,
        };
        bench.settle_in(setup);
        bench
    }

    /// Puts a new machine on the bench, beside the old one's paper and mounted tape.
    pub fn restart(&mut self, setup: &Setup) -> Result<(), HostError> {
        let saved = self.finish();
        self.kim = setup.switch_on();
        self.fingers = Fingers::default();
        self.deck.reconnect(&mut self.kim);
        self.settle_in(setup);
        saved
    }

    fn settle_in(&mut self, setup: &Setup) {
        self.kim.set_listening(self.listening);
        self.diagnoses = Diagnoses::default();
        self.lower_case = setup.lower_case;
        self.usage = setup
            .note_usage
            .then(|| Usage::new(&self.kim, &setup.image, setup.start));
        if self.kim.set_traps(setup.traps) != setup.traps {
            self.notices
                .push("traps are off: this ROM's SCANDS or GETKEY is not the usual one".into());
        }
        self.paper.print(&self.kim.teletype_mut().take_printed());
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Kim1 {
        &self.kim
    }

    /// What the program has done with memory, if the set-up asked for that to be noted.
    pub fn usage(&self) -> Option<&Usage> {
        self.usage.as_ref()
    }

    /// Runs until this time. It fails only if a recording can't be saved.
    pub fn run_until(&mut self, deadline: Cycles) -> Result<(), HostError> {
        while self.kim.now() < deadline {
            self.run_towards(deadline)?;
        }
        Ok(())
    }

    /// Runs until this time or until something needs attention, whichever comes first.
    pub(crate) fn run_towards(&mut self, deadline: Cycles) -> Result<(), HostError> {
        if let Some((key, down)) = self.fingers.take_move(self.kim.now()) {
            self.move_key(key, down);
            // After a reset the teletype monitor is mute until it has a character to time.
            if key == Key::Rs && down && self.kim.jumper() {
                self.offer_rubout();
            }
        }
        let chores = [self.fingers.next_move(), self.deck.next_look()];
        let deadline = chores.into_iter().flatten().fold(deadline, Cycles::min);
        match &mut self.usage {
            Some(usage) => _ = self.kim.run_probed(deadline, usage),
            None => self.kim.run_until(deadline),
        }
        self.paper.print(&self.kim.teletype_mut().take_printed());
        self.diagnose();
        self.tend_tapes()
    }

    pub(crate) fn move_key(&mut self, key: Key, down: bool) {
        if down {
            self.kim.press(key);
        } else {
            self.kim.release(key);
        }
    }

    /// A person presses a key. However brief or hurried, the press reaches the machine, once; and
    /// the key stays down until it is released or another is pressed.
    pub fn press(&mut self, key: Key) {
        self.fingers.press(key);
    }

    /// A person lets a key go.
    pub fn release(&mut self, key: Key) {
        self.fingers.release(key);
    }

    /// Moves the single-step switch.
    pub fn set_sst(&mut self, on: bool) {
        self.kim.set_sst(on);
    }

    /// Changes between keypad and teletype: moves the jumper, resets, and sends the RUBOUT.
    pub fn switch_to_teletype(&mut self, teletype: bool) {
        self.kim.set_jumper(teletype);
        self.kim.reset();
        self.kim.teletype_mut().cancel_unsent();
        if teletype {
            self.offer_rubout();
        }
    }

    fn offer_rubout(&mut self) {
        self.kim.teletype_mut().cancel_unsent();
        self.kim.teletype_mut().send(RUBOUT, Pace::WhenAwaited);
    }

    /// A person types one character. It reaches even a program that only tests for a break.
    pub fn type_key(&mut self, byte: u8) {
        self.send(byte, Pace::Impatient(KEY_PATIENCE));
    }

    /// Sends text, each character when the program waits for it, so that none is lost. Only
    /// Ctrl-C interrupts.
    pub fn paste(&mut self, text: &[u8]) {
        for &byte in text {
            match byte {
                CTRL_C => self.type_key(byte),
                _ => self.send(byte, Pace::WhenAwaited),
            }
        }
    }

    pub(crate) fn send(&mut self, byte: u8, pace: Pace) {
        let byte = if self.lower_case {
            byte
        } else {
            byte.to_ascii_uppercase()
        };
        self.kim.teletype_mut().send(byte, pace);
    }

    /// What the teletype has printed since the last call, escape sequences and all. Pass it through
    /// [`Printable`](crate::Printable) before it reaches a real terminal.
    pub fn take_printed(&mut self) -> &[u8] {
        self.paper.take_new()
    }

    /// Starts or stops noting changes on the pins that people wired speakers to.
    pub fn set_listening(&mut self, on: bool) {
        self.listening = on;
        self.kim.set_listening(on);
    }

    /// Those changes since the last call. They pile up until they are taken.
    pub fn take_speaker_edges(&mut self) -> Vec<SpeakerEdge> {
        self.kim.take_speaker_edges()
    }

    /// Things that the user should be told, a sentence each.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}
