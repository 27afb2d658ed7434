//! The machine, and how it came to be as it is.
//!
//! Every input passes through here and is logged with its cycle. The machine is deterministic, so
//! the log and a copy of the machine from time to time are enough to bring back any moment.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use kim1_board::{Cycles, Key, Kim1, Pin, Probe, SpeakerEdge};

use super::moment::Output;
use super::{Input, Moment};
use crate::change::Change;
use crate::diagnose::{Finding, Observers};

/// How far back history reaches.
const SPAN: Cycles = Cycles::seconds(11 * 60);

/// How often the machine is copied. History reaches as far back with each; fewer copies take less
/// memory and time to make, and more time to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum History {
    /// Every two seconds, for a debugger.
    #[default]
    Dense,
    /// Every five, for a key that winds time back.
    Thin,
    /// Every minute, for when nobody is expected to look.
    Sparse,
}

impl History {
    /// The most that a step back has to replay.
    fn interval(self) -> Cycles {
        Cycles::seconds(match self {
            History::Dense => 2,
            History::Thin => 5,
            History::Sparse => 60,
        })
    }
}

/// The machine with its history. Only [`apply`](Self::apply) and time change the machine.
pub(crate) struct Timeline {
    here: Moment,
    /// The furthest that the machine has got, while it stands before that.
    present: Option<Moment>,
    /// Oldest first, and never none.
    checkpoints: VecDeque<Moment>,
    log: VecDeque<(Cycles, Input)>,
    /// How many inputs have been dropped from the front of the log.
    forgotten: usize,
    /// Sound from the cassette output that the tape deck has not taken.
    sound: Vec<u32>,
    settings: Settings,
}

/// What outlasts a change of machine.
#[derive(Clone, Copy, Default)]
struct Settings {
    history: History,
    /// Whether inputs outlive the checkpoints that need them.
    keeps_all_inputs: bool,
    is_listening: bool,
}

impl Timeline {
    pub(crate) fn new(kim: Kim1, observers: Observers) -> Timeline {
        let mut here = Moment::new(kim, observers);
        Timeline {
            checkpoints: [here.checkpoint()].into(),
            here,
            present: None,
            log: VecDeque::new(),
            forgotten: 0,
            sound: Vec::new(),
            settings: Settings::default(),
        }
    }

    /// Begins the history of another machine, and forgets this one's.
    pub(crate) fn replace_machine(&mut self, mut kim: Kim1, observers: Observers) {
        kim.set_listening(self.settings.is_listening);
        *self = Timeline {
            settings: self.settings,
            ..Timeline::new(kim, observers)
        };
    }

    pub(crate) fn keep_history(&mut self, history: History) {
        self.settings.history = history;
    }

    pub(super) fn keep_all_inputs(&mut self) {
        self.settings.keeps_all_inputs = true;
    }

    pub(crate) fn set_listening(&mut self, on: bool) {
        self.settings.is_listening = on;
        for moment in self.present.iter_mut().chain([&mut self.here]) {
            moment.kim.set_listening(on);
        }
    }

    pub(crate) fn take_speaker_edges(&mut self) -> Vec<SpeakerEdge> {
        self.here.kim.take_speaker_edges()
    }

    /// Has runs end early when this byte is stored at this address, or this pin comes to this level.
    pub(crate) fn await_change(&mut self, store: Option<(u16, u8)>, pin: Option<(Pin, bool)>) {
        self.here.kim.await_store(store);
        self.here.kim.await_pin(pin);
    }

    pub(crate) fn here(&self) -> &Moment {
        &self.here
    }

    pub(crate) fn kim(&self) -> &Kim1 {
        &self.here.kim
    }

    pub(crate) fn now(&self) -> Cycles {
        self.here.kim.now()
    }

    /// The earliest time that can be returned to.
    pub(crate) fn beginning(&self) -> Cycles {
        self.checkpoints[0].kim.now()
    }

    /// Whether the machine has been wound back, and has not caught up with the present.
    pub(crate) fn is_in_past(&self) -> bool {
        self.present.is_some()
    }

    /// Does something to the machine. It must have no future that this would contradict.
    pub(crate) fn apply(&mut self, input: Input) {
        debug_assert!(!self.is_in_past());
        self.here.apply(&input);
        self.log.push_back((self.now(), input));
    }

    /// Makes this moment the present, if it is not.
    pub(crate) fn abandon_future(&mut self) -> Option<Change<'static>> {
        let (lost, keys, now) = (self.future_sound(), self.kim().keys(), self.now());
        let present = self.present.take()?;
        self.log.truncate(self.here.inputs - self.forgotten);
        self.checkpoints.retain(|then| then.kim.now() <= now);
        let untaken = lost.min(self.sound.len());
        self.sound.truncate(self.sound.len() - untaken);
        // The releases of these keys have been forgotten with the future.
        for key in Key::ALL {
            if keys.contains(key) && !present.kim.keys().contains(key) {
                self.apply(Input::Key(key, false));
            }
        }
        self.set_listening(self.settings.is_listening);
        let lost_sound = lost - untaken;
        Some(Change::Branched { lost_sound, keys })
    }

    /// Runs towards this time. In the past it replays instead, and has no new output to return.
    pub(crate) fn run(
        &mut self,
        deadline: Cycles,
        probe: Option<&mut dyn Probe>,
    ) -> Option<Output> {
        if let Some(present) = &self.present {
            let next = self.log.get(self.here.inputs - self.forgotten);
            let until = next.map_or(present.kim.now(), |&(time, _)| time);
            _ = self.here.run(until.min(deadline), probe);
            apply_due(&self.log, self.forgotten, &mut self.here);
            self.rejoin_present();
            return None;
        }
        let latest = &self.checkpoints[self.checkpoints.len() - 1];
        let due = latest.kim.now() + self.settings.history.interval();
        let (_, output) = self.here.run(deadline.min(due), probe);
        self.sound.extend(&output.recorded);
        if self.now() >= due {
            self.add_checkpoint();
        }
        Some(output)
    }

    /// The half periods recorded since the last call.
    pub(crate) fn take_recorded(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.sound)
    }

    /// What the next such call would give.
    pub(crate) fn untaken_sound(&self) -> &[u32] {
        &self.sound
    }

    /// How many of the half periods recorded so far lie after this moment.
    pub(crate) fn future_sound(&self) -> usize {
        self.present
            .as_ref()
            .map_or(0, |present| present.recorded - self.here.recorded)
    }

    fn add_checkpoint(&mut self) {
        while self
            .checkpoints
            .get(1)
            .is_some_and(|next| next.kim.now() + SPAN <= self.now())
        {
            self.checkpoints.pop_front();
            if !self.settings.keeps_all_inputs {
                let first_needed = self.checkpoints[0].inputs;
                self.log.drain(..first_needed - self.forgotten);
                self.forgotten = first_needed;
            }
        }
        self.checkpoints.push_back(self.here.checkpoint());
    }

    /// Goes back to the first instruction that began at or after this time.
    pub(crate) fn wind_back_to(&mut self, time: Cycles) {
        if time < self.now() {
            let mut then = self.checkpoint_before(time).clone();
            _ = self.replay(&mut then, time, None);
            let left = std::mem::replace(&mut self.here, then);
            self.present.get_or_insert(left);
            self.rejoin_present();
        }
    }

    /// Swaps a replay that has caught up for the present machine, which the speaker is wired to.
    fn rejoin_present(&mut self) {
        let now = self.now();
        if let Some(present) = self.present.take_if(|present| present.kim.now() <= now) {
            self.here = present;
        }
    }

    /// The latest checkpoint at or before this time, or else the first.
    fn checkpoint_before(&self, time: Cycles) -> &Moment {
        let after = self
            .checkpoints
            .partition_point(|then| then.kim.now() <= time);
        &self.checkpoints[after.saturating_sub(1)]
    }

    /// A copy of the machine as it was, after that cycle's inputs.
    pub(crate) fn moment_at(&self, time: Cycles) -> Moment {
        let mut moment = self.checkpoint_before(time).unobserved();
        _ = self.replay(&mut moment, time, None);
        moment
    }

    /// When a finding of the latest run, which `began` then, was made. It is found by halving.
    pub(crate) fn date(&self, finding: &Finding, began: Cycles) -> Cycles {
        let mut before = self.checkpoint_before(began).clone();
        _ = self.replay(&mut before, began, None);
        let (mut found, mut stride) = (self.now(), (self.now() - began).0);
        while stride > 0 && before.kim.now() < found {
            let mut trial = before.clone();
            let (_, output) = trial.run(found.min(before.kim.now() + Cycles(stride)), None);
            match (output.findings.iter()).any(|it| it.culprits().eq(finding.culprits())) {
                true => (found, stride) = (trial.kim.now(), stride / 2),
                false => before = trial,
            }
        }
        found
    }

    /// Takes a copy on through history, to this time or until the probe stops it.
    pub(crate) fn replay(
        &self,
        moment: &mut Moment,
        until: Cycles,
        mut probe: Option<&mut dyn Probe>,
    ) -> ControlFlow<()> {
        apply_due(&self.log, self.forgotten, moment);
        while moment.kim.now() < until {
            let next = self.log.get(moment.inputs - self.forgotten);
            let pause = next.map_or(until, |&(time, _)| time.min(until));
            let (flow, _) = moment.run(pause, probe.as_deref_mut());
            apply_due(&self.log, self.forgotten, moment);
            flow?;
        }
        ControlFlow::Continue(())
    }

    /// The past in stretches from one checkpoint to the next, latest first, each as its two ends.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = (&Moment, &Moment)> {
        let past = self.checkpoints.iter().rev();
        let past = past.filter(|then| then.kim.now() <= self.now());
        past.clone().zip(std::iter::once(&self.here).chain(past))
    }

    /// The inputs that have led here and are still known, leaving out the first `skipped` ever.
    pub(crate) fn inputs(
        &self,
        skipped: usize,
    ) -> impl DoubleEndedIterator<Item = &(Cycles, Input)> {
        let end = self.here.inputs - self.forgotten;
        self.log
            .range(skipped.saturating_sub(self.forgotten).min(end)..end)
    }
}

fn apply_due(log: &VecDeque<(Cycles, Input)>, forgotten: usize, moment: &mut Moment) {
    while let Some((time, input)) = log.get(moment.inputs - forgotten)
        && *time <= moment.kim.now()
    {
        moment.apply(input);
    }
}
