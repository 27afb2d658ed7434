//! The machine with everything that stands around it.

use kim1_board::{Cycles, Key, Kim1, Pace, Probe, SpeakerEdge};

use crate::debugger::Debugger;
use crate::deck::Deck;
use crate::diagnoses::Diagnoses;
use crate::fingers::Fingers;
use crate::inspector::Inspector;
use crate::paper::Paper;
use crate::probes::Probes;
use crate::recording::Recording;
use crate::setup::RUBOUT;
use crate::timeline::{History, Input, Timeline};
use crate::{Host, HostError, Setup, Usage};

/// How long a key lets a program glance at the line before it interrupts.
const KEY_PATIENCE: Cycles = Cycles::millis(250);

const CTRL_C: u8 = 0x03;

/// A running KIM-1, with its teletype paper, its cassettes and a pair of hands.
///
/// Call [`finish`](Self::finish) at the end, so that a recording in progress reaches its file.
pub struct Workbench {
    pub(crate) kim: Timeline,
    pub(crate) host: Box<dyn Host>,
    pub(crate) paper: Paper,
    pub(crate) deck: Deck,
    pub(crate) debugger: Debugger,
    pub(crate) recording: Option<Recording>,
    pub(crate) notices: Vec<String>,
    pub(crate) diagnoses: Diagnoses,
    /// Whether the set-up asked for them.
    pub(crate) is_diagnosing: bool,
    pub(crate) fingers: Fingers,
    pub(crate) lower_case: bool,
    pub(crate) k1008: Option<u16>,
    pub(crate) listening: bool,
    pub(crate) usage: Option<Usage>,
    pub(crate) inspector: Option<Inspector>,
}

impl Workbench {
    /// Switches a machine on, and waits for its monitor to come up.
    pub fn new(setup: &Setup, host: impl Host + 'static) -> Workbench {
        let mut bench = Workbench {
            kim: Timeline::new(Kim1::new(&setup.rom), 0),
            host: Box::new(host),
            paper: Paper::default(),
            deck: Deck::default(),
            debugger: Debugger::default(),
            recording: None,
            notices: Vec::new(),
            diagnoses: Diagnoses::default(),
            fingers: Fingers::default(),
            lower_case: false,
            is_diagnosing: false,
            k1008: None,
            listening: false,
            usage: None,
            inspector: None,
        };
        bench.settle_in(setup);
        bench
    }

    /// Puts a new machine on the bench, beside the old one's paper and mounted tape.
    pub fn restart(&mut self, setup: &Setup) -> Result<(), HostError> {
        let saved = self.finish();
        self.settle_in(setup);
        saved
    }

    fn settle_in(&mut self, setup: &Setup) {
        let mut kim = setup.switch_on();
        (self.lower_case, self.k1008) = (setup.lower_case, setup.k1008);
        self.is_diagnosing = setup.diagnoses;
        self.usage = setup
            .note_usage
            .then(|| Usage::new(&kim, &setup.image, setup.start));
        self.inspector = (setup.diagnoses && setup.strict).then(|| Inspector::new(&kim, setup));
        if kim.set_traps(setup.traps) != setup.traps {
            self.notices
                .push("traps are off: this ROM's SCANDS or GETKEY is not the usual one".into());
        }
        self.paper.print(&kim.teletype_mut().take_printed());
        self.connect(kim);
    }

    /// Wires up a machine in place of the last, whose history goes with it.
    pub(crate) fn connect(&mut self, mut kim: Kim1) {
        kim.set_listening(self.listening);
        let history = self.kim.history;
        self.kim = Timeline::new(kim, self.paper.length());
        self.kim.history = history;
        self.fingers = Fingers::default();
        self.diagnoses = Diagnoses::default();
        self.deck.reconnect(&mut self.kim);
        self.restart_recording();
    }

    /// Chooses how history is kept from now on.
    pub fn keep_history(&mut self, history: History) {
        self.kim.history = history;
    }

    /// Where the K-1008 display card is fitted, if it is.
    pub fn k1008(&self) -> Option<u16> {
        self.k1008
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Kim1 {
        &self.kim
    }

    /// What the program has done with memory, if the set-up asked for that to be noted. It ends
    /// when a snapshot of another program is restored.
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
        if self.kim.present().is_some() {
            let watcher = self.debugger.watcher.as_mut();
            self.kim
                .run(deadline, watcher.map(|watcher| watcher as &mut dyn Probe));
            self.paper.wind_to(self.kim.here().printed);
            return Ok(());
        }
        self.move_fingers();
        let chores = [self.fingers.next_move(), self.deck.next_look()];
        let deadline = chores.into_iter().flatten().fold(deadline, Cycles::min);
        let mut probes = Probes::default()
            .and(self.usage.as_mut())
            .and(self.inspector.as_mut())
            .and(self.debugger.watcher.as_mut());
        let printed = self.kim.run(deadline, probes.as_one());
        self.paper.print(&printed);
        self.diagnose();
        self.tend_tapes()
    }

    /// Lets a person's key go down or come up, if it is due to. Running does this by itself; call
    /// it to show a press on a machine that is standing still.
    pub fn move_fingers(&mut self) {
        if self.kim.present().is_none()
            && let Some((key, down)) = self.fingers.take_move(self.kim.now())
        {
            self.move_key(key, down);
            // After a reset the teletype monitor is mute until it has a character to time.
            if key == Key::Rs && down && self.kim.jumper() {
                self.offer_rubout();
            }
        }
    }

    /// Does something to the machine. In the past, that starts a different future.
    pub(crate) fn input(&mut self, input: Input) {
        self.abandon_future();
        if let (Input::Poke(first, bytes), Some(inspector)) = (&input, &mut self.inspector) {
            inspector.note_stores((*first..=u16::MAX).take(bytes.len()));
        }
        self.kim.apply(input);
    }

    pub(crate) fn move_key(&mut self, key: Key, down: bool) {
        self.input(Input::Key(key, down));
    }

    /// A person presses a key. However brief or hurried, the press reaches the machine, once; and
    /// the key stays down until it is released or another is pressed.
    pub fn press(&mut self, key: Key) {
        self.abandon_future();
        self.fingers.press(key);
    }

    /// A person lets a key go.
    pub fn release(&mut self, key: Key) {
        self.fingers.release(key);
    }

    /// Moves the single-step switch.
    pub fn set_sst(&mut self, on: bool) {
        self.input(Input::Sst(on));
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

    pub(crate) fn send(&mut self, text: &[u8], pace: Pace) {
        let text = if self.lower_case {
            text.to_vec()
        } else {
            text.to_ascii_uppercase()
        };
        self.input(Input::Type(text, pace));
    }

    /// What the teletype has printed since the last call, escape sequences and all. Pass it through
    /// [`Printable`](crate::Printable) before it reaches a real terminal.
    pub fn take_printed(&mut self) -> &[u8] {
        self.paper.take_new()
    }

    /// Whether the paper has been wound back or replaced since the last call. If so, clear the
    /// screen: the next [`take_printed`](Self::take_printed) gives the paper as it now stands.
    ///
    /// A front end that can't erase need never ask, and is given nothing twice by a replay.
    pub fn take_paper_change(&mut self) -> bool {
        self.paper.take_staleness()
    }

    /// Starts or stops noting changes on the pins that people wired speakers to.
    pub fn set_listening(&mut self, on: bool) {
        self.listening = on;
        self.kim.observers().set_listening(on);
    }

    /// Those changes since the last call. They pile up until they are taken.
    pub fn take_speaker_edges(&mut self) -> Vec<SpeakerEdge> {
        self.kim.observers().take_speaker_edges()
    }

    /// Things that the user should be told, a sentence each.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}
