//! The machine with everything that stands around it.
//!
//! The parts know nothing of the [`Workbench`]. It passes each request to the part concerned, and
//! tells them all of each [`Change`].

mod blaming;
mod calling;
mod controls;
mod debugger;
mod fitting;
mod tapes;
mod time_travel;

use std::collections::VecDeque;
use std::path::Path;

use kim1_board::{Cycles, Kim1, Pin, Probe, SpeakerEdge};

use crate::change::Change;
use crate::debug::{Calls, Goal, Points, Stop, Symbols, Trace};
use crate::diagnose::Observers;
use crate::explain::Diagnoses;
use crate::history::{SessionLog, Timeline};
use crate::host::{Host, HostError, Sight};
use crate::key_queue::KeyQueue;
use crate::notice::Notice;
use crate::printout::Printout;
use crate::setup::Setup;
use crate::tape::{TapeDeck, Wiring};
pub use blaming::Blame;
pub use debugger::Debugger;
pub use time_travel::SetAside;

/// A running KIM-1, with its teletype paper, its cassettes and a pair of hands.
///
/// Call [`finish`](Self::finish) at the end, so that a recording in progress reaches its file.
pub struct Workbench {
    timeline: Timeline,
    printout: Printout,
    /// What an unpaced line has carried, every bit of it, once a serial port has asked.
    transmitted: Option<Vec<u8>>,
    key_queue: KeyQueue,
    tape_deck: TapeDeck,
    diagnoses: Diagnoses,
    blame: Blame,
    points: Points,
    calls: Calls,
    session_log: Option<SessionLog>,
    lower_case: bool,
    k1008: Option<u16>,
    symbols: Symbols,
    /// The observers as they stood at this program's latest snapshots, by each machine's checksum.
    at_snapshots: VecDeque<(u32, Observers)>,
    /// What scripts show of each step that they run.
    trace: Option<Trace>,
    notices: Vec<Notice>,
    host: Box<dyn Host>,
}

impl Workbench {
    /// Switches a machine on, and waits for its monitor to come up.
    pub fn new(setup: &Setup, host: impl Host + 'static) -> Workbench {
        let mut bench = Workbench {
            timeline: Timeline::new(Kim1::new(&setup.rom), Observers::default()),
            printout: Printout::default(),
            transmitted: None,
            key_queue: KeyQueue::default(),
            tape_deck: TapeDeck::default(),
            diagnoses: Diagnoses::default(),
            blame: Blame::Nothing,
            points: Points::default(),
            calls: Calls::default(),
            session_log: None,
            lower_case: false,
            k1008: None,
            symbols: Symbols::default(),
            at_snapshots: VecDeque::new(),
            trace: None,
            notices: Vec::new(),
            host: Box::new(host),
        };
        bench.switch_on(setup);
        bench
    }

    /// Puts a new machine on the bench, beside the old one's paper and mounted tape.
    pub fn restart(&mut self, setup: &Setup) -> Result<(), HostError> {
        let saved = self.finish();
        self.switch_on(setup);
        saved
    }

    fn switch_on(&mut self, setup: &Setup) {
        let mut kim = setup.switch_on();
        if kim.set_traps(setup.traps) != setup.traps {
            let cause = "traps are off: this ROM's SCANDS or GETKEY is not the usual one";
            self.notify(Notice::note(cause));
        }
        let sign_on = &kim.teletype_mut().take_printed();
        let observers = Observers::new(&kim, setup);
        self.timeline.replace_machine(kim, observers);
        self.announce(Change::Restarted { setup, sign_on });
    }

    /// Tells every part that the machine has changed. The pattern names each field, so a new part
    /// does not compile until it is told here, or said to have no need.
    fn announce(&mut self, change: Change<'_>) {
        let Workbench {
            timeline,
            printout,
            transmitted: _,
            key_queue,
            tape_deck,
            diagnoses,
            blame: _,
            points,
            calls,
            session_log,
            lower_case,
            k1008,
            symbols: _,
            at_snapshots,
            trace: _,
            notices,
            host,
        } = self;
        match change {
            Change::Restarted { setup, .. } => {
                (*lower_case, *k1008) = (setup.lower_case, setup.k1008);
                at_snapshots.clear();
            }
            Change::Restored(saved) => (*lower_case, *k1008) = (saved.lower_case, saved.k1008),
            Change::Wound | Change::Branched { .. } => {}
        }
        printout.follow(change, timeline.here().printed);
        let host = &mut **host;
        tape_deck.follow(
            change,
            &mut Wiring {
                timeline,
                host,
                notices,
            },
        );
        key_queue.follow(change, timeline);
        diagnoses.follow(change);
        points.follow(change);
        calls.follow(change, timeline.now());
        // The log comes last, since it may take a snapshot of the other parts.
        if let Some(mut log) = session_log.take() {
            log.follow(change, &self.timeline, || self.snapshot());
            self.session_log = Some(log);
        }
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Kim1 {
        self.timeline.kim()
    }

    /// Where the K-1008 display card is fitted, if it is.
    pub fn k1008(&self) -> Option<u16> {
        self.k1008
    }

    /// Runs until this time. It fails only if a recording can't be saved.
    pub fn run_until(&mut self, deadline: Cycles) -> Result<(), HostError> {
        while self.timeline.now() < deadline {
            self.run_towards(deadline, None)?;
        }
        Ok(())
    }

    /// Runs until this time or until some part needs attention, whichever comes first. With a goal,
    /// the machine also stops there, and at any breakpoint or watchpoint.
    pub(crate) fn run_towards(
        &mut self,
        mut deadline: Cycles,
        goal: Option<&mut Goal>,
    ) -> Result<Option<Stop>, HostError> {
        if !self.timeline.is_in_past() {
            self.move_fingers();
            let chores = [self.key_queue.next_move(), self.tape_deck.next_look()];
            deadline = chores.into_iter().flatten().fold(deadline, Cycles::min);
        }
        let began = self.timeline.now();
        let blame = goal.as_ref().map_or(Blame::Nothing, |_| self.blame);
        let mut stopper = goal.and_then(|goal| self.points.stopper(self.timeline.kim(), goal));
        let probe = stopper.as_mut().map(|stopper| stopper as &mut dyn Probe);
        let output = self.timeline.run(deadline, probe);
        let stop = stopper.and_then(|mut stopper| stopper.take_stop(self.timeline.kim()));
        let Some(output) = output else {
            self.announce(Change::Wound);
            return Ok(stop);
        };
        self.printout.print(&output.printed);
        let kim = self.timeline.kim();
        if let Some(transmitted) = self
            .transmitted
            .as_mut()
            .filter(|_| kim.teletype().is_unpaced())
        {
            transmitted.extend(&output.transmitted);
        }
        self.notices
            .extend(self.diagnoses.read_paper(&output.printed, kim));
        if let Some(stop) = self.diagnose(&output.findings, began, blame) {
            return Ok(Some(stop));
        }
        let (deck, mut wiring) = self.tape_deck();
        deck.update(&mut wiring).map(|()| stop)
    }

    /// What the teletype has printed since the last call, escape sequences and all. Pass it through
    /// [`Printable`](crate::Printable) before it reaches a real terminal.
    pub fn take_printed(&mut self) -> &[u8] {
        self.printout.take_new()
    }

    /// What an unpaced line has carried since the last call, with its NULs and its eighth bits.
    /// Nothing is kept before the first.
    #[doc(hidden)]
    pub fn take_transmitted(&mut self) -> Vec<u8> {
        self.transmitted.replace(Vec::new()).unwrap_or_default()
    }

    /// Whether the paper has been wound back or replaced since the last call. If so, clear the
    /// screen: the next [`take_printed`](Self::take_printed) gives the paper as it now stands.
    ///
    /// A front end that can't erase need never ask, and is given nothing twice by a replay.
    pub fn take_paper_change(&mut self) -> bool {
        self.printout.take_staleness()
    }

    /// Starts or stops noting changes on the pins that people wired speakers to.
    pub fn set_listening(&mut self, on: bool) {
        self.timeline.set_listening(on);
    }

    /// Those changes since the last call. They pile up until they are taken.
    pub fn take_speaker_edges(&mut self) -> Vec<SpeakerEdge> {
        self.timeline.take_speaker_edges()
    }

    /// Things that the user should be told, a sentence each.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.take_news().iter().map(Notice::to_string).collect()
    }

    /// The same, with remedies that a front end can word in its own way.
    #[doc(hidden)]
    pub fn take_news(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }
}

/// What scripts need besides.
impl Workbench {
    pub(crate) fn notify(&mut self, notice: impl Into<Notice>) {
        self.notices.push(notice.into());
    }

    /// The host that it was given, for others who have files to write.
    #[doc(hidden)]
    pub fn host(&mut self) -> &mut dyn Host {
        &mut *self.host
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn printout(&mut self) -> &mut Printout {
        &mut self.printout
    }

    pub(crate) fn key_queue(&mut self) -> &mut KeyQueue {
        &mut self.key_queue
    }

    pub(crate) fn trace(&mut self) -> &mut Option<Trace> {
        &mut self.trace
    }

    pub(crate) fn await_change(&mut self, store: Option<(u16, u8)>, pin: Option<(Pin, bool)>) {
        self.timeline.await_change(store, pin);
    }

    pub(crate) fn screenshot(&mut self, path: &Path) -> Result<(), HostError> {
        let sight = Sight {
            machine: self.timeline.kim(),
            paper: self.printout.all(),
            k1008: self.k1008,
        };
        self.host.screenshot(path, sight)
    }
}
