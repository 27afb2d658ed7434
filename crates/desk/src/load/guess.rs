//! Works out what a program needs that neither its files nor the user have said.
//!
//! A published program is looked up in a table. Any other is tried on copies of the machine: the
//! plain plan first, and something else only if that fails.

mod code;
mod known;
mod placing;
mod recognition;
mod starts;
mod trial;
mod workshop;

use std::ops::RangeInclusive;

use kim1_board::Processor;
use kim1_board::monitor::ROM;
use kim1_formats::Image;
use kim1_workbench::{Notice, Remedy};

use super::card::Card;
use super::needs::Needs;
use super::order::{Guessing, Source, Wishes};
use super::plan::{Plan, StartFrom, guess_start, places};
use super::program::{Placement, Program};
use super::ram;
pub(super) use code::jump_targets;
use known::Known;
pub(crate) use known::card_in;
use placing::Part;
use recognition::Recognition;
use workshop::{Fitting, Subject, Workshop};

/// What was worked out.
pub(super) struct Guess {
    /// Where each program goes. Empty if all stay as they were read.
    pub placements: Vec<Placement>,
    /// The user's, and whatever else the programs need.
    pub wishes: Wishes,
    pub start_from: StartFrom,
    /// Other starts that run as well.
    pub other_starts: Vec<u16>,
    /// That of the known program.
    pub card: Option<Card>,
    /// The ranges that it needs, if it comes in parts.
    pub parts: &'static [RangeInclusive<u16>],
    pub notices: Vec<Notice>,
}

impl Guess {
    /// Improves on a plain plan.
    pub(super) fn new(plain: &Plan) -> Guess {
        let mut guess = Guess::unchanged(plain);
        let is_bundled = |program: &Program| program.as_bundled().is_some();
        let is_needless = plain.programs.is_empty() || plain.programs.iter().any(is_bundled);
        if is_needless || guess.wishes.guessing == Guessing::Off {
            return guess;
        }
        let Wishes {
            setup,
            has_processor,
            ..
        } = &mut guess.wishes;
        if plain.programs.iter().any(Program::names_65c02) && !*has_processor && !setup.traps {
            setup.processor = Processor::Cmos;
        }
        Needs::of_files(&plain.programs).fit(setup);
        if let ([only], StartFrom::Guess) = (&plain.programs[..], plain.start_from)
            && let Some(bundled) = only.copy_of()
        {
            (setup.start, guess.start_from) = (Some(bundled.start), StartFrom::Known);
        }
        let named = plain.order.sources.iter().filter_map(Source::as_named);
        let parts = Vec::from_iter(plain.programs.iter().zip(named).map(Part::from));
        match recognition::recognise(&parts, &mut guess.notices) {
            Recognition::One(known, placements) => guess.follow(known, placements, plain, &parts),
            Recognition::Collection => return guess,
            Recognition::None => guess.try_out(plain, &parts),
        }
        guess
    }

    fn unchanged(plain: &Plan) -> Guess {
        let mut wishes = plain.order.wishes.clone();
        wishes.setup.start = plain.setup.start;
        Guess {
            placements: Vec::new(),
            wishes,
            start_from: plain.start_from,
            other_starts: Vec::new(),
            card: None,
            parts: &[],
            notices: Vec::new(),
        }
    }

    /// Sets the machine up for a known program, unless that is only a helper of another.
    fn follow(&mut self, known: &'static Known, to: Vec<Placement>, plain: &Plan, parts: &[Part]) {
        let image = combined(&to);
        let rival = plain.setup.start.filter(|&start| start != known.start);
        let is_stated = plain.start_from == StartFrom::File && starts::is_named(&plain.programs);
        let is_another = |start: u16| recognition::is_elsewhere(known, start, &to);
        let rival = rival.filter(|&start| {
            let subject = || Subject::new(image.clone(), &self.wishes);
            plain.start_from != StartFrom::Option
                && (is_stated || is_another(start))
                && (Workshop::new(&self.wishes, &image).fit(&subject(), start))
                    .is_some_and(|fitting| fitting.trial.is_convincing())
        });
        if rival.is_some_and(is_another) {
            return self.try_out(plain, parts);
        }
        if rival.is_none() && plain.start_from != StartFrom::Option {
            (self.wishes.setup.start, self.start_from) = (Some(known.start), StartFrom::Known);
        }
        let may_close_jumper = self.wishes.guessing == Guessing::All;
        let Wishes { setup, ram, .. } = &mut self.wishes;
        setup.tty |= known.tty && may_close_jumper;
        setup.k1008 = setup.k1008.or(known.k1008);
        (setup.switches, setup.dac) = (setup.switches || known.switches, setup.dac || known.dac);
        setup.timer_to = setup.timer_to.or(known.timer_to);
        setup.pokes = overlaid([&known.pokes, &setup.pokes]);
        let enough = || ram::needed(&image, setup.k1008, known.ram.as_slice());
        *ram = Some(ram.take().unwrap_or_else(enough));

        let (card, missing) = (known.card(), known.missing_from(&image));
        if !missing.is_empty() {
            self.notices.push(Notice::warning(format!(
                "{} comes in parts, and nothing is loaded at {}; open its other files too",
                card.title(),
                places(&missing)
            )));
        }
        if known.tty && !setup.tty && self.wishes.baud.is_none() {
            let warning = Notice::warning(format!("{} uses the teletype; ", card.title()));
            self.notices.push(warning.then(Remedy::ConnectTeletype));
        }
        self.notices.extend(known.hardware_notices());
        (self.card, self.parts, self.placements) = (Some(card), &known.needs, to);
    }

    /// Tries the plain plan, then the files in other places, and then other starts.
    fn try_out(&mut self, plain: &Plan, parts: &[Part]) {
        let wishes = self.wishes.clone();
        let subject = Subject::new(plain.setup.image.clone(), &wishes);
        let is_fixed = starts::is_fixed(plain);
        let Some(mut first) = wishes.setup.start.filter(|start| !ROM.contains(start)) else {
            return;
        };
        if !is_fixed && !subject.code.has(first) {
            first = guess_start(&plain.setup.image).unwrap_or(first);
            self.start_from = StartFrom::Guess;
        }
        let mut workshop = Workshop::new(&wishes, &plain.setup.image);
        let Some(as_it_is) = workshop.fit(&subject, first) else {
            return;
        };
        let is_vetoed = as_it_is.is_vetoed(&subject);
        let fixed = is_fixed.then_some(first);

        let is_in_doubt = || placing::is_one_buried(parts) || subject.has_loose_end(first);
        if is_vetoed || parts.iter().any(Part::lacks_address) && is_in_doubt() {
            let is_bold = is_vetoed && parts.iter().any(Part::lacks_address);
            if let Some(moved) = elsewhere(&mut workshop, parts, fixed, is_bold) {
                let (placements, subject, fitting) = moved;
                self.placements = placements;
                return self.adopt(&mut workshop, &subject, fitting, is_fixed, true);
            }
        }
        if is_vetoed && !is_fixed {
            let others = starts::instead_of(first, &subject, &plain.programs);
            if let Some(fitting) = workshop.first_convincing(&subject, others) {
                return self.adopt(&mut workshop, &subject, fitting, false, true);
            }
        }
        if is_vetoed {
            // It goes wrong as it would have, where the diagnoses can explain it.
            self.wishes.setup.start = Some(first);
            self.wishes.setup.tty |= as_it_is.tty && subject.code.opens_well(first);
        } else {
            let is_settled = self.start_from != StartFrom::Guess;
            self.adopt(&mut workshop, &subject, as_it_is, is_settled, false);
        }
    }

    /// `is_settled` says that the start is beyond question, and `is_new` that a trial found it.
    fn adopt(
        &mut self,
        workshop: &mut Workshop,
        subject: &Subject,
        fitting: Fitting,
        is_settled: bool,
        is_new: bool,
    ) {
        if !is_settled {
            let usual = starts::usual(subject).into_iter();
            let others = usual.filter(|&start| start != fitting.start);
            self.other_starts = workshop.all_convincing(subject, others);
            if is_new {
                self.start_from = StartFrom::Trial;
            }
        }
        fitting.add_to(&mut self.wishes);
    }
}

/// Another arrangement of the files in which they run. Unless one `is_bold`, every jump must land.
fn elsewhere(
    workshop: &mut Workshop,
    parts: &[Part],
    fixed_start: Option<u16>,
    is_bold: bool,
) -> Option<(Vec<Placement>, Subject, Fitting)> {
    placing::arrangements(parts).into_iter().find_map(|to| {
        let subject = Subject::new(combined(&to), workshop.wishes);
        let stated = to.iter().find_map(|placement| placement.image.start);
        let starts: Box<dyn Iterator<Item = u16>> = match fixed_start {
            Some(start) => Box::new([start].into_iter()),
            None => Box::new(stated.into_iter().chain(starts::all(&subject))),
        };
        let starts = starts.filter(|&start| is_bold || !subject.has_loose_end(start));
        let fitting = workshop.first_convincing(&subject, starts)?;
        Some((to, subject, fitting))
    })
}

/// Where the lowest byte of a plan's one program must go for it to run, if that is not where it is.
pub(super) fn built_for(plan: &Plan) -> Option<u16> {
    let ([Program { image, .. }], None) = (&plan.programs[..], plan.card) else {
        return None;
    };
    let (wishes, start) = (&plan.order.wishes, plan.setup.start?);
    let subject = Subject::new(image.clone(), wishes);
    let mut workshop = Workshop::new(wishes, image);
    if !subject.has_loose_end(start) && !workshop.fit(&subject, start)?.is_vetoed(&subject) {
        return None;
    }
    elsewhere(&mut workshop, &[Part::free(image)], None, false)?.0[0].at
}

fn combined(placements: &[Placement]) -> Image {
    overlaid(placements.iter().map(|placement| &placement.image))
}

/// Later ones lie on top.
fn overlaid<'a>(images: impl IntoIterator<Item = &'a Image>) -> Image {
    let mut all = Image::default();
    for segment in images.into_iter().flat_map(Image::segments) {
        _ = all.insert(segment.address(), segment.bytes());
    }
    all
}
