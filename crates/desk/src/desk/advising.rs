//! Keeping the advice in the status line true.

use super::Desk;
use crate::controls::Focus;
use crate::status::{self, While};
use crate::view::RunState;

impl Desk {
    /// Says something that is true for only so long.
    pub(super) fn say_while(&mut self, holds: While, text: impl Into<String>) {
        self.say(text);
        self.limit_status(holds);
    }

    /// Marks what has just been said as true for only so long.
    pub(super) fn limit_status(&mut self, holds: While) {
        self.status.advice = Some((self.status.text.clone(), holds));
    }

    /// Replaces advice that has stopped being true. The news before and after it stays.
    pub(super) fn review_advice(&mut self) {
        let Some((advice, holds)) = &self.status.advice else {
            return;
        };
        let is_true = match holds {
            While::Untouched | While::Offered => self.is_untouched(),
            While::Unstarted => self.started.is_none(),
            While::Listing => self.focus() == Focus::Files,
            While::Sending => self.backlog() > 0,
            While::Recording => self.bench.tape_status().is_some_and(|tape| tape.recording),
            While::Paused => self.state == RunState::Paused,
            While::TabUndoes => self.regrets_tab(),
            While::Standing => *advice == self.standing_advice(),
        };
        if !is_true {
            self.status
                .offer
                .take_if(|_| matches!(holds, While::Offered));
            self.give_standing_advice();
        }
    }

    /// A game has moved on. Whatever else has been said since the last key stays in front.
    pub(super) fn advise_player(&mut self) {
        if !self.is_untouched() {
            self.say("");
        }
        self.give_standing_advice();
    }

    /// A lesson has moved on, so what was said before the last key gives way to its advice.
    pub(super) fn advise_learner(&mut self) {
        if !self.is_untouched() {
            self.say_while(While::Standing, self.standing_advice());
        }
    }

    fn is_untouched(&self) -> bool {
        self.work.label.keys == self.status.keys
    }

    fn give_standing_advice(&mut self) {
        let (new, status) = (self.standing_advice(), &mut self.status);
        status.text = match &status.advice {
            Some((old, _)) => status.text.replacen(old, &new, 1),
            None if status.text.is_empty() => new.clone(),
            None => format!("{}. {new}", status.text.trim_end_matches('.')),
        };
        status.advice = Some((new, While::Standing));
        self.edition += 1;
    }

    /// What can be done now, when there is nothing else to say.
    pub(super) fn standing_advice(&self) -> String {
        if self.debugging.stop.is_some() && self.lesson.is_none() {
            return status::STOPPED.into();
        }
        let is_blank = self.work.is_empty() && self.started.is_none();
        let own = self.lesson_advice().or(self.playing.advice.clone());
        own.filter(|_| !self.jumper)
            .unwrap_or_else(|| status::usual_advice(is_blank, self.jumper, self.front))
    }
}
