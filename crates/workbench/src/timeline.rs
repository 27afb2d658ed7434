//! The machine, and how it came to be as it is.
//!
//! Every input passes through here and is logged with its cycle. The machine is deterministic, so
//! the log and a copy of the machine from time to time are enough to bring back any moment.

mod input;
mod moment;

use std::collections::VecDeque;
use std::ops::{ControlFlow, Deref};

use kim1_board::{Cycles, Kim1, Probe};

pub(crate) use input::Input;
pub(crate) use moment::{Moment, Output};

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

/// It can be looked at as a [`Kim1`], but changed only by [`apply`](Self::apply).
pub(crate) struct Timeline {
    here: Moment,
    /// The furthest that the machine has got, while it stands before that.
    present: Option<Moment>,
    /// Oldest first, and never none.
    checkpoints: VecDeque<Moment>,
    log: VecDeque<(Cycles, Input)>,
    /// How many inputs have been dropped from the front of the log.
    forgotten: usize,
    /// Whether inputs outlive the checkpoints that need them.
    pub keeps_all_inputs: bool,
    pub history: History,
    /// Sound from the cassette output that the deck has not taken.
    sound: Vec<u32>,
}

impl Deref for Timeline {
    type Target = Kim1;

    fn deref(&self) -> &Kim1 {
        &self.here.kim
    }
}

impl Timeline {
    /// Begins history, with this many characters already on the paper.
    pub(crate) fn new(kim: Kim1, printed: usize) -> Timeline {
        let mut here = Moment::new(kim, printed);
        Timeline {
            checkpoints: [here.checkpoint()].into(),
            here,
            present: None,
            log: VecDeque::new(),
            forgotten: 0,
            keeps_all_inputs: false,
            history: History::default(),
            sound: Vec::new(),
        }
    }

    /// The machine, for attaching and reading observers. Nothing that it does may be changed.
    pub(crate) fn observers(&mut self) -> &mut Kim1 {
        &mut self.here.kim
    }

    pub(crate) fn here(&self) -> &Moment {
        &self.here
    }

    /// The earliest time that can be returned to.
    pub(crate) fn beginning(&self) -> Cycles {
        self.checkpoints[0].kim.now()
    }

    /// The furthest that the machine has got, if it has been wound back from there.
    pub(crate) fn present(&self) -> Option<Cycles> {
        self.present.as_ref().map(|present| present.kim.now())
    }

    /// Does something to the machine. It must have no future that this would contradict.
    pub(crate) fn apply(&mut self, input: Input) {
        debug_assert!(self.present.is_none());
        input.apply(&mut self.here.kim);
        self.here.inputs += 1;
        self.log.push_back((self.now(), input));
    }

    /// Makes this moment the present, if it is not. Returns how many of the half periods that the
    /// deck has taken are now never to have been.
    pub(crate) fn abandon_future(&mut self) -> Option<usize> {
        let lost = self.future_sound();
        let present = self.present.take()?;
        let now = self.now();
        self.log.truncate(self.here.inputs - self.forgotten);
        self.checkpoints.retain(|then| then.kim.now() <= now);
        let untaken = lost.min(self.sound.len());
        self.sound.truncate(self.sound.len() - untaken);
        // Nobody is going to let go of these now.
        for key in kim1_board::Key::ALL {
            if self.keys().contains(key) && !present.kim.keys().contains(key) {
                self.apply(Input::Key(key, false));
            }
        }
        Some(lost - untaken)
    }

    /// Runs towards this time, or replays if it has been wound back. Returns what was printed for
    /// the first time.
    pub(crate) fn run(&mut self, deadline: Cycles, probe: Option<&mut dyn Probe>) -> Vec<u8> {
        if let Some(present) = self.present() {
            let next = self.log.get(self.here.inputs - self.forgotten);
            let until = next.map_or(present, |&(time, _)| time).min(deadline);
            _ = self.here.replay(until, probe);
            apply_due(&self.log, self.forgotten, &mut self.here);
            self.rejoin_present();
            return Vec::new();
        }
        let due = self.checkpoints[self.checkpoints.len() - 1].kim.now() + self.history.interval();
        let Output { printed, recorded } = self.here.run(deadline.min(due), probe).1;
        self.sound.extend(recorded);
        if self.now() >= due {
            self.add_checkpoint();
        }
        printed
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
            if !self.keeps_all_inputs {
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
            let then = self.moment_at(time);
            let left = std::mem::replace(&mut self.here, then);
            self.present.get_or_insert(left);
            self.rejoin_present();
        }
    }

    /// The present machine is the one that the observers have followed all along.
    fn rejoin_present(&mut self) {
        let now = self.now();
        if let Some(present) = self.present.take_if(|present| present.kim.now() <= now) {
            self.here = present;
        }
    }

    /// A copy of the machine as it was, after that cycle's inputs.
    pub(crate) fn moment_at(&self, time: Cycles) -> Moment {
        let after = self
            .checkpoints
            .partition_point(|then| then.kim.now() <= time);
        let mut moment = self.checkpoints[after.saturating_sub(1)].clone();
        _ = self.replay(&mut moment, time, None);
        moment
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
            let probe = probe.as_mut().map(|probe| &mut **probe as &mut dyn Probe);
            let flow = moment.replay(pause, probe);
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
        input.apply(&mut moment.kim);
        moment.inputs += 1;
    }
}
