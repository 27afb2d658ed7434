//! Fits a machine out for a program, by one trial after another, within a budget of cycles.

use kim1_board::{Cycles, Teletype};
use kim1_formats::Image;
use kim1_workbench::{Ram, Setup};

use super::code::{Code, jump_targets};
use super::trial::{Fate, GLANCE, Trial, is_for_teletype};
use crate::load::order::{Guessing, Wishes};
use crate::load::ram;

/// How long a program that shows nothing is watched, in case it is sizing memory or unpacking.
const PATIENCE: Cycles = Cycles::millis(1500);

/// The cycles for all the trials of a program, and as many more for each of its bytes.
const BUDGET: (u64, u64) = (3_000_000, 100);
/// What switching on is charged, in the same way.
const SWITCHING_ON: (u64, u64) = (40_000, 2);

/// Each of the teletype, the RAM and the card may take a trial more, and the RAM may grow again.
const MOST_TRIALS: usize = 6;

/// Some loaded bytes, to be tried.
pub(super) struct Subject {
    pub image: Image,
    pub code: Code,
    /// The user's choice, or the least that holds it.
    ram: Ram,
}

impl Subject {
    pub(super) fn new(image: Image, wishes: &Wishes) -> Subject {
        let least = || ram::needed(&image, wishes.setup.k1008, &[]);
        let cards = wishes.setup.rom_cards.iter().map(|(_, card)| card);
        let all = Vec::from_iter([&image, &wishes.setup.pokes].into_iter().chain(cards));
        Subject {
            code: Code::new(&all, wishes.setup.processor),
            ram: wishes.ram.clone().unwrap_or_else(least),
            image,
        }
    }

    /// Whether some path from here jumps to where nothing is loaded.
    pub(super) fn has_loose_end(&self, start: u16) -> bool {
        self.code.reach([start]).has_loose_end
    }
}

/// A machine for a program, and how that ran on it.
pub(super) struct Fitting {
    pub start: u16,
    pub tty: bool,
    ram: Ram,
    k1008: Option<u16>,
    pub trial: Trial,
}

impl Fitting {
    /// Whether the run speaks against this start.
    pub(super) fn is_vetoed(&self, subject: &Subject) -> bool {
        match self.trial.fate {
            Fate::Crashed => true,
            Fate::Left => !self.trial.did_something(),
            Fate::Ended => !self.trial.is_convincing(),
            Fate::Busy | Fate::Waiting => {
                self.trial.ran_undocumented && !subject.code.opens_well(self.start)
            }
        }
    }

    pub(super) fn add_to(self, wishes: &mut Wishes) {
        wishes.ram = Some(self.ram);
        let setup = &mut wishes.setup;
        (setup.start, setup.k1008) = (Some(self.start), self.k1008);
        setup.tty |= self.tty && wishes.baud.is_none();
    }
}

pub(super) struct Workshop<'a> {
    pub wishes: &'a Wishes,
    budget: Cycles,
    switching_on: Cycles,
}

impl Workshop<'_> {
    pub(super) fn new<'a>(wishes: &'a Wishes, image: &Image) -> Workshop<'a> {
        let for_image = |(base, each): (u64, u64)| Cycles(base + each * image.len() as u64);
        Workshop {
            wishes,
            budget: for_image(BUDGET),
            switching_on: for_image(SWITCHING_ON),
        }
    }

    /// Gives a start whatever it turns out to need. `None` if the budget is spent.
    pub(super) fn fit(&mut self, subject: &Subject, start: u16) -> Option<Fitting> {
        self.fit_within(subject, start, PATIENCE)
    }

    pub(super) fn first_convincing(
        &mut self,
        subject: &Subject,
        starts: impl Iterator<Item = u16>,
    ) -> Option<Fitting> {
        let mut fittings = starts.map_while(|start| self.fit(subject, start));
        fittings.find(|fitting| fitting.trial.is_convincing())
    }

    pub(super) fn all_convincing(
        &mut self,
        subject: &Subject,
        starts: impl Iterator<Item = u16>,
    ) -> Vec<u16> {
        let starts = starts.filter(|&start| subject.code.opens_well(start));
        let fittings = starts.map_while(|start| self.fit_within(subject, start, GLANCE));
        let convincing = fittings.filter(|fitting| fitting.trial.is_convincing());
        convincing.map(|fitting| fitting.start).collect()
    }

    fn fit_within(&mut self, subject: &Subject, start: u16, patience: Cycles) -> Option<Fitting> {
        if self.budget == Cycles(0) {
            return None;
        }
        let mut fitting = Fitting {
            start,
            tty: self.wishes.setup.tty || self.wishes.baud.is_some(),
            ram: subject.ram.clone(),
            k1008: self.wishes.setup.k1008,
            trial: Trial::default(),
        };
        for _ in 0..MOST_TRIALS {
            let setup = self.setup(subject, &fitting);
            fitting.trial = Trial::run(&setup, &subject.code, patience.min(self.budget));
            let cost = fitting.trial.time + self.switching_on;
            self.budget = Cycles(self.budget.0.saturating_sub(cost.0));
            if !self.mend(subject, &mut fitting) {
                break;
            }
        }
        Some(fitting)
    }

    /// Adds one thing that the trial showed to be lacking, and returns whether there was one.
    fn mend(&self, subject: &Subject, fitting: &mut Fitting) -> bool {
        let Fitting { trial, start, .. } = &*fitting;
        let is_ram_free = self.wishes.ram.is_none();
        let card = trial.swept_card().filter(|base| start & 0xE000 != *base);
        let more_ram = ram::with_room_at(&fitting.ram, fitting.k1008, &trial.lacking());
        // A large program may have more to do before its first word than a trial has time for.
        let may_talk_later = || {
            (trial.fate, trial.used_panel, fitting.k1008) == (Fate::Busy, false, None)
                && jump_targets(&subject.image).any(is_for_teletype)
        };
        if card.is_some() && fitting.k1008.is_none() {
            fitting.k1008 = card;
            if is_ram_free {
                fitting.ram = ram::needed(&subject.image, card, &[]);
            }
        } else if is_ram_free && more_ram != fitting.ram {
            fitting.ram = more_ram;
        } else if self.wishes.guessing == Guessing::All
            && !fitting.tty
            && (trial.used_teletype || may_talk_later())
        {
            fitting.tty = true;
        } else {
            return false;
        }
        true
    }

    fn setup(&self, subject: &Subject, fitting: &Fitting) -> Setup {
        let mut setup = self.wishes.setup.clone();
        (setup.image, setup.start) = (subject.image.clone(), Some(fitting.start));
        setup.expansion = ram::expansion(&fitting.ram, fitting.k1008);
        setup.baud = self.wishes.baud.unwrap_or(Teletype::DEFAULT_BAUD);
        (setup.tty, setup.keeps_17f3, setup.diagnoses) = (fitting.tty, true, false);
        setup
    }
}
