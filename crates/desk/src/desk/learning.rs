//! Taking a lesson.

use std::time::Duration;

use kim1_workbench::Ram;

use super::Desk;
use crate::controls::{Action, Front, LessonAction};
use crate::error::Error;
use crate::keeping::Label;
use crate::lessons::{Course, find_lesson};
use crate::load::{Guessing, Order, Plan, Program, Wishes};
use crate::pacer::Speed;
use crate::status::{Offer, PUT_IT_BACK, Step, While};
use crate::view::RunState;

/// The notes of a lesson's machine are this and the step's number, so that an autosave goes on
/// from that step.
const STEP: &str = "step ";

impl Desk {
    /// Puts the machine aside, and begins the lesson of this name or number on a stock KIM-1 with
    /// the user's ROM.
    pub fn learn(&mut self, name: &str) -> Result<(), Error> {
        let lesson = find_lesson(name)?;
        let name = Label::name_for(lesson);
        let mut wishes = Wishes::new(&self.wishes.setup.rom);
        (wishes.ram, wishes.guessing) = (Some(Ram::Stock), Guessing::Off);
        let order = Order::new([], wishes);
        let program = (lesson.program.clone()).map(|it| Program::assembled(name.clone(), it));
        let mut plan = Plan::new(order.clone(), Vec::from_iter(program.transpose()?));
        // Opening the program's address is part of the lesson.
        plan.setup.start = None;

        let displaced = self.work.course.as_ref().map(|it| it.displaced.clone());
        let latest = |desk: &Desk| Some(desk.keeper.shelf.latest()?.work.label.id.clone());
        let older = latest(self);
        self.carry_out((Ok(plan), Vec::new()), &order);
        let mut course = Course::new(lesson, 0);
        course.displaced =
            displaced.unwrap_or(latest(self).filter(|id| Some(id) != older.as_ref()));
        (self.work.label.name, self.work.course) = (name, Some(course));
        (self.speed, self.instrument, self.debugging.shown) = (Speed::TRUE, None, None);
        // A learner would take "Put it back" for help with a slip, so it is offered on leaving.
        self.undo_until = Duration::ZERO;
        self.bench.use_practice_tape(true);
        self.follow_jumper();
        self.dialogs.close_all();
        self.follow_lesson(true);
        self.say_while(While::Standing, self.standing_advice());
        Ok(())
    }

    /// Goes on with the lesson, if there is one, of a machine that has just been restored.
    pub(super) fn take_up_lesson(&mut self) {
        let work = &mut self.work;
        work.course = work.course.take().or_else(|| noted_in(&work.label));
        self.bench.use_practice_tape(work.course.is_some());
        if let Some(course) = &mut work.course {
            course.follow_jump(&self.bench);
        }
        self.follow_lesson(true);
    }

    pub(super) fn work_lesson(&mut self, action: LessonAction) -> Result<(), Error> {
        if action == LessonAction::UndoStep && self.lesson.is_some() {
            self.keep_the_future();
        }
        let Some(course) = &mut self.work.course else {
            return Ok(());
        };
        match action {
            LessonAction::Onward => {
                let card = self.lesson.as_ref().filter(|it| it.page.onward.is_some());
                let next = card.and_then(|card| card.next.clone());
                next.map_or(Ok(()), |next| self.try_to_act(next))?;
            }
            LessonAction::UndoStep => {
                course.undo_step(&mut self.bench)?;
                self.started = None;
                self.set_state(RunState::Running);
                self.say_while(
                    While::Untouched,
                    "The KIM-1 is as it was when this step began.",
                );
            }
            LessonAction::StartOver => {
                let name = course.lesson.name;
                self.learn(name)?;
            }
            LessonAction::Leave => {
                let displaced = course.displaced.take();
                // A record that is being written ends on the practice tape.
                self.bench.finish()?;
                (self.work.course, self.work.label.notes) = (None, String::new());
                self.take_up_lesson();
                self.say("You have left the lesson, and can go on with its KIM-1.");
                if let Some(id) = displaced.filter(|id| self.keeper.shelf.get(id).is_some()) {
                    self.add_to_status(" The one from before the lessons is put aside.");
                    self.status.offer =
                        Some(Offer::new(PUT_IT_BACK, Step::Act(Action::PutBack(id))));
                }
            }
        }
        Ok(())
    }

    /// Glances at the machine, and brings the lesson's card up to date. `is_touched` says that more
    /// than time may have changed the machine.
    pub(super) fn follow_lesson(&mut self, is_touched: bool) {
        let Some(course) = &mut self.work.course else {
            self.lesson = None;
            return;
        };
        if !course.glance(&mut self.bench, is_touched) && !is_touched {
            return;
        }
        let notes = format!("{STEP}{}", course.place + 1);
        if self.work.label.notes != notes {
            (self.work.label.notes, self.verdict) = (notes, self.bench.verdict());
        }
        let card = Some(course.card(self.front, self.state == RunState::Paused, &self.verdict));
        if self.lesson != card {
            self.lesson = card;
            self.edition += 1;
            if self.state == RunState::Running {
                self.advise_learner();
            }
        }
    }

    /// What the status line says during a lesson. The debugger's pane covers the card.
    pub(super) fn lesson_advice(&self) -> Option<String> {
        let page = &self.lesson.as_ref()?.page;
        let click = self.front.click();
        Some(match self.front {
            Front::Page => format!("{click} the keys, or type them."),
            _ if self.is_debugging() => {
                format!("The lesson goes on behind the debugger. {}", page.prompt)
            }
            _ => format!("{click} the keys, or type them. Brackets give the key on your keyboard."),
        })
    }
}

fn noted_in(label: &Label) -> Option<Course> {
    let step: usize = label.notes.strip_prefix(STEP)?.parse().ok()?;
    Some(Course::new(label.lesson()?, step.checked_sub(1)?))
}
