//! Taking the whole bench back in time.

use kim1_board::Cycles;

use crate::Workbench;
use crate::timeline::Input;

impl Workbench {
    /// Goes back by this much, or as far as history reaches, and returns how far that was. What
    /// came after is forgotten, and so is anything still waiting to be pressed or typed.
    pub fn wind_back(&mut self, time: Cycles) -> Cycles {
        let from = self.kim.now();
        self.go_back_to(from - time);
        self.abandon_future();
        if self.kim.teletype().unsent() > 0 && self.kim.now() < from {
            self.input(Input::CancelTyping);
        }
        from - self.kim.now()
    }

    /// Goes back, to replay from there unless something new is done.
    pub(crate) fn go_back_to(&mut self, time: Cycles) {
        self.kim.wind_back_to(time);
        self.paper.wind_to(self.kim.here().printed);
    }

    /// If the machine stands in its past, makes that the present.
    pub(crate) fn abandon_future(&mut self) {
        let (keys, now) = (self.kim.keys(), self.kim.now());
        let Some(half_periods) = self.kim.abandon_future() else {
            return;
        };
        self.paper.tear_off_future();
        self.deck.take_back(self.kim.now(), half_periods);
        self.deck.reconnect(&mut self.kim);
        self.kim.observers().set_listening(self.listening);
        if let Some(key) = self.fingers.withdraw() {
            self.move_key(key, false);
        }
        if self.kim.keys() != keys {
            self.fingers.rest(now);
        }
        if self.is_before_recording() {
            self.restart_recording();
        }
    }
}
