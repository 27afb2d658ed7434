//! A lesson that is being taken: which step it is at, and how that is going.

use std::rc::Rc;

use kim1_board::{Cycles, Key};
use kim1_workbench::{HostError, SetAside, Workbench};

use super::lesson::{Goal, Lesson, Step};
use super::route::{Move, Route, Style, route};
use super::sight::Sight;
use super::slip::Slip;
use crate::controls::{Action, LessonAction};

/// How long after a key comes up its work is looked at. The next can't go down so soon.
const SETTLING: Cycles = Cycles::millis(20);
/// How often the machine is looked at between keys.
const INTERVAL: Cycles = Cycles::millis(100);
/// How long a program has to bring a step's outcomes about. A tape takes half of this.
const PATIENCE: Cycles = Cycles::seconds(20);
/// How long the outcomes may take once the program has ended.
/// The recorder takes a moment to see that a record is over.
const GRACE: Cycles = Cycles::millis(800);

#[derive(Clone)]
pub(crate) struct Course {
    pub lesson: &'static Lesson,
    /// The step, counted from 0.
    pub place: usize,
    /// The id of the machine that was put aside for the lessons.
    pub displaced: Option<String>,
    /// How each step so far began.
    beginnings: Vec<Beginning>,
    pub(super) attempt: Attempt,
    /// The machine's time at the last glance, and when it is next to be looked at closely.
    seen: Cycles,
    due: Cycles,
    /// The key that has gone down since the last close look.
    pressed: Option<Key>,
}

#[derive(Clone)]
struct Beginning {
    place: usize,
    time: Cycles,
    machine: Rc<SetAside>,
}

/// How a step is going.
#[derive(Clone, Default)]
pub(super) struct Attempt {
    /// The machine at the last close look, unless it has jumped since.
    sight: Option<Sight>,
    pub route: Route,
    /// What went wrong at the last key, or at the first of a run of wrong digits.
    pub slip: String,
    /// Whether that key was a digit.
    is_digit_slip: bool,
    /// Whether the keys have left those of the step's text.
    has_strayed: bool,
    /// How often the marked keys have not done what they should.
    failures: u32,
    /// When the goal's last key set the program going, and when that was last seen to run.
    launch: Option<(Cycles, Cycles)>,
}

impl Course {
    pub(crate) fn new(lesson: &'static Lesson, place: usize) -> Course {
        Course {
            lesson,
            place: place.min(lesson.steps.len() - 1),
            displaced: None,
            beginnings: Vec::new(),
            attempt: Attempt::default(),
            seen: Cycles(0),
            due: Cycles(0),
            pressed: None,
        }
    }

    pub(super) fn step(&self) -> &'static Step {
        &self.lesson.steps[self.place]
    }

    /// Takes the machine back to where this step began.
    pub(crate) fn undo_step(&mut self, bench: &mut Workbench) -> Result<(), HostError> {
        if let Some(beginning) = self.beginnings.last() {
            bench.put_back(&beginning.machine)?;
        }
        self.attempt = Attempt {
            failures: self.attempt.failures,
            ..Attempt::default()
        };
        self.seen = bench.machine().now();
        Ok(())
    }

    /// Goes on with a machine that has been wound back or restored, from the step of its time.
    pub(crate) fn follow_jump(&mut self, bench: &Workbench) {
        self.seen = bench.machine().now();
        while self.beginnings.len() > 1
            && self
                .beginnings
                .pop_if(|last| last.time > self.seen)
                .is_some()
        {}
        self.place = self.beginnings.last().map_or(self.place, |last| last.place);
        let launch = self.attempt.launch.filter(|launch| launch.0 <= self.seen);
        self.attempt = Attempt {
            has_strayed: true,
            launch,
            ..Attempt::default()
        };
        let mut earlier = self.lesson.steps[..self.place].iter();
        if let Some(place) = earlier.position(|step| step.lacks_record(bench)) {
            self.place = place;
            self.beginnings.retain(|it| it.place < place);
            self.attempt.slip = "The practice tape was not kept, so record it again.".into();
        }
    }

    /// Glances at the keys, and returns whether the machine was then looked at closely. Call this
    /// every few emulated milliseconds. `is_touched` says that it may have been changed from outside.
    pub(crate) fn glance(&mut self, bench: &mut Workbench, is_touched: bool) -> bool {
        if bench.machine().now() < self.seen {
            self.follow_jump(bench);
        }
        let kim = bench.machine();
        self.seen = kim.now();
        let down = Key::ALL.into_iter().find(|&key| kim.keys().contains(key));
        let done = match &self.attempt.sight {
            None => None,
            Some(_) if down.is_some() => {
                (self.pressed, self.due) = (down, self.seen + SETTLING);
                return false;
            }
            Some(_) if self.pressed.is_some() && self.seen < self.due => return false,
            Some(_) if self.pressed.is_some() => self.pressed.map(Action::Press),
            Some(sight) if sight.sst != kim.sst() => Some(Action::Sst),
            Some(sight) if sight.jumper != kim.jumper() => Some(Action::Jumper),
            Some(_) if self.seen < self.due && !is_touched => return false,
            Some(_) => None,
        };
        (self.pressed, self.due) = (None, self.seen + INTERVAL);
        let mut is_done = self.look(done, bench);
        while is_done {
            (self.place, self.attempt) = (self.place + 1, Attempt::default());
            is_done = self.look(None, bench);
        }
        true
    }

    /// Returns whether the step is done.
    fn look(&mut self, done: Option<Action>, bench: &mut Workbench) -> bool {
        if self
            .beginnings
            .last()
            .is_none_or(|it| it.place != self.place)
        {
            self.beginnings.push(Beginning {
                place: self.place,
                time: self.seen,
                machine: Rc::new(bench.set_aside()),
            });
        }
        let (step, attempt) = (self.step(), &mut self.attempt);
        let sight = Sight::of(bench, step);
        let before = attempt.sight.replace(sight.clone());
        let is_done = match (&before, &done) {
            _ if step.goal.is_none() => return false,
            (Some(before), Some(done)) => attempt.take_move(step, done, (before, &sight), bench),
            _ if attempt.launch.is_some() || before.as_ref() == Some(&sight) => false,
            _ => {
                // Only the step's first look finds the machine as its text expects.
                attempt.has_strayed |= before.is_some();
                attempt.plan(step, &sight)
            }
        };
        is_done || attempt.await_outcomes(step, &sight, bench)
    }
}

/// Judging the learner's keys. Each method that returns a `bool` returns whether the step is done.
impl Attempt {
    fn plan(&mut self, step: &Step, sight: &Sight) -> bool {
        let style = match self.has_strayed {
            true => Style::WholeNumbers,
            false => Style::AsTaught,
        };
        self.route = route(step, sight, style);
        self.route.is_empty()
    }

    fn take_move(
        &mut self,
        step: &Step,
        done: &Action,
        (before, after): (&Sight, &Sight),
        bench: &Workbench,
    ) -> bool {
        let marked = self.route.front().map(|next| next.action.clone());
        let slip = Slip {
            done,
            marked: marked.as_ref(),
            before,
            after,
        };
        let stops = matches!(done, Action::Press(Key::Rs | Key::St));
        if self.launch.is_some() {
            if !stops && matches!(done, Action::Press(_)) {
                return false;
            }
            self.launch = None;
            return self.stray(step, &slip, bench);
        }
        let earlier = std::mem::take(&mut self.slip);
        let [was, is] = [before, after].map(|sight| route(step, sight, Style::Shortest));
        let is_last_key = was.len() == 1 && was[0].action == *done;
        if is_last_key && launches(step, done, before) {
            let now = bench.machine().now();
            (self.launch, self.route) = (Some((now, now)), Route::new());
            return false;
        }
        let has_stopped = stops && before.monitor.is_none() && after.monitor.is_some();
        if marked.as_ref() == Some(done)
            || has_stopped && !matches!(step.goal, Some(Goal::Press(..)))
        {
            self.route.pop_front();
            let is_reset = *done == Action::Press(Key::Rs) && after.monitor.is_some();
            return match self.route.len() {
                0 if is.is_empty() => true,
                0 if before != after || is_reset => self.plan(step, after),
                left if is.len() <= left => false,
                _ => self.fail("The KIM-1 did not answer that key as it should."),
            };
        }
        if slip.is_harmless() {
            return false;
        }
        // Another way to the same goal is no slip. A GO that ends nearer to it has only been lucky.
        let is_nearer = after.monitor.is_some() && is.len() < was.len();
        if is.is_empty() || is_nearer && *done != Action::Press(Key::Go) {
            (self.route, self.has_strayed) = (is, true);
            return self.route.is_empty();
        }
        // People key a whole number before they look up, and its first digit shows what went wrong.
        if self.is_digit_slip && slip.is_digit() && !earlier.is_empty() {
            self.slip = earlier;
            return self.plan(step, after);
        }
        self.stray(step, &slip, bench)
    }

    fn stray(&mut self, step: &Step, slip: &Slip, bench: &Workbench) -> bool {
        (self.slip, self.has_strayed) = (slip.account(step, bench.machine()), true);
        self.is_digit_slip = slip.is_digit();
        self.plan(step, slip.after)
    }

    fn await_outcomes(&mut self, step: &Step, sight: &Sight, bench: &Workbench) -> bool {
        let Some((began, last_running)) = &mut self.launch else {
            return false;
        };
        let now = bench.machine().now();
        if sight.monitor.is_none() {
            *last_running = now;
        }
        if step.outcomes.iter().all(|it| it.holds(sight, bench)) {
            return true;
        }
        let is_late = now > *began + PATIENCE || now > *last_running + GRACE;
        is_late && self.fail("The program did not do what it should.")
    }

    /// Something is amiss that a sight does not show, so each remedy is stronger than the last.
    fn fail(&mut self, slip: &str) -> bool {
        self.failures += 1;
        self.is_digit_slip = false;
        (self.slip, self.has_strayed, self.launch) = (slip.into(), true, None);
        self.route = Route::from([match self.failures {
            1 => Move::new(Action::Press(Key::Rs), "to reset it, and try again"),
            2 => Move::new(Action::Lesson(LessonAction::UndoStep), "to try again"),
            _ => Move::new(
                Action::Lesson(LessonAction::StartOver),
                "for a fresh machine",
            ),
        }]);
        false
    }
}

/// Whether this key leaves the rest of a step to the program.
fn launches(step: &Step, done: &Action, before: &Sight) -> bool {
    match (&step.goal, done) {
        (Some(Goal::Run(_) | Goal::Step(_)), Action::Press(Key::Go)) => true,
        (Some(Goal::Press(wanted, _)), Action::Press(key)) => {
            key == wanted && before.monitor.is_none()
        }
        _ => false,
    }
}
